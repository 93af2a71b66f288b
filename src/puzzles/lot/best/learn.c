#include "puzzles/lot/best/learn.h"

#include "search/compiler.h"

#include <limits.h>
#include <string.h>

enum { MAX_FENCES = 2 * LOT_MAX_CARS, USE_WEIGHT = 1 << 16, USE_MEMORY = 128, BLOCKED = INT_MAX };

typedef struct {
    uint8_t car;
    int8_t way;    /* -1 for the fence below the car, 1 for the one above */
    int16_t at;    /* the last placement inside */
    int16_t limit; /* the furthest that it may be moved */
    int16_t end;   /* of the car's range, where no fence is needed */
} Fence;

/* A box in the making. */
typedef struct {
    uint64_t inside[MAX_PLACEMENT_WORDS];
    int count;
    Fence fences[MAX_FENCES]; /* the most used first */
} Draft;

typedef struct {
    const Pairs *pairs;
    const Boxes *boxes;
    const Nearby *nearby;
} Surroundings;

static uint32_t *uses_of(Learner *learner, Fence fence)
{
    return &learner->uses[2 * fence.car + (fence.way > 0)];
}

/* A fence right beside the car. The one before the goal may never go past it. */
static Fence tight_fence(const Placements *placements, int placement, int way)
{
    const Lot *lot = placements->lot;
    const int car = placements->car_of[placement];
    const Range range = placements->ranges[car];
    const int end = way < 0 ? range.first_bit : range.first_bit + range.count - 1;
    int limit = car == lot->target ? placement : end;
    while (limit != end && !bits_has(placements->goal, limit + way))
        limit += way;
    return (Fence){.car = car, .way = way, .at = placement, .limit = limit, .end = end};
}

static void move_out(uint64_t *inside, Fence *fence, int to)
{
    while (fence->at != to)
        bits_add(inside, fence->at += fence->way);
}

bool learner_reset(Learner *learner)
{
    const Placements *placements = learner->pairs->placements;
    const Lot *lot = placements->lot;
    boxes_close(&learner->boxes);
    memset(learner->uses, 0, sizeof learner->uses);
    uint64_t inside[MAX_PLACEMENT_WORDS];
    placements_encode(placements, &lot->start, inside);
    for (int car = 0; car < lot->car_count; car++)
        for (int way = -1; way <= 1; way += 2) {
            Fence fence =
                tight_fence(placements, placement_of(placements, car, lot->start.of[car]), way);
            move_out(inside, &fence, fence.limit);
        }
    return boxes_add(&learner->boxes, inside, 1);
}

/* The height of a box that holds all the states reached by stepping over the fence: the highest,
 * or the first that is `enough`. BLOCKED if no such step is possible; 0 if no box holds them. */
SPECIALISED int height_beyond(const Surroundings *around, const uint64_t *inside, Fence fence,
                              int enough)
{
    const Pairs *pairs = around->pairs;
    const size_t words = pairs->words;
    const uint64_t *before = pairs_with(pairs, fence.at);
    const uint64_t *after = pairs_with(pairs, fence.at + fence.way);
    const size_t own = (size_t)(fence.at + fence.way) / WORD_BITS;
    const uint64_t own_bit = UINT64_C(1) << (size_t)(fence.at + fence.way) % WORD_BITS;
    uint64_t landing[MAX_PLACEMENT_WORDS], missing = 0;
    for (size_t w = 0; w < words; w++) {
        landing[w] = (inside[w] & before[w] & after[w]) | (w == own ? own_bit : 0);
        missing |= pairs_cars_missing(pairs, w, landing[w]);
    }
    size_t tests = 2;
    int height = missing ? BLOCKED : 0;
    const int lists[] = {around->nearby->missing[fence.car], around->nearby->holding};
    const Box *items = around->boxes->items;
    for (int i = 0; i < 2; i++)
        for (int box = lists[i]; box != NO_BOX && height < enough; box = items[box].next_near) {
            tests++;
            if (!bits_intersect(landing, boxes_outside(around->boxes, box), words) &&
                items[box].height > height)
                height = items[box].height;
        }
    pairs->effort->work += tests * (words + 8) / 32;
    return height;
}

/* Moves out each fence that leads nowhere known, until none does. False if one meets its limit. */
PER_PROCESSOR static bool settle(const Surroundings *around, Draft *draft)
{
    for (int i = 0, firm = 0; firm < draft->count; i = i + 1 < draft->count ? i + 1 : 0) {
        Fence *fence = &draft->fences[i];
        firm++;
        while (fence->at != fence->end && !height_beyond(around, draft->inside, *fence, 1)) {
            if (fence->at == fence->limit)
                return false;
            move_out(draft->inside, fence, fence->at + fence->way);
            firm = 1;
        }
    }
    return true;
}

/* Moves fences `first` to `end - 1` out by at most `distance`, if the box can bear it. */
static bool try_moving(const Surroundings *around, Draft *draft, int first, int end, int distance)
{
    Draft wider;
    const size_t size = offsetof(Draft, fences) + draft->count * sizeof(Fence);
    memcpy(&wider, draft, size);
    for (Fence *fence = &wider.fences[first]; fence < &wider.fences[end]; fence++) {
        const int room = (fence->end - fence->at) * fence->way;
        const int to = room > distance ? fence->at + distance * fence->way : fence->end;
        if ((to - fence->limit) * fence->way > 0)
            return false;
        move_out(wider.inside, fence, to);
    }
    if (!settle(around, &wider))
        return false;
    memcpy(draft, &wider, size);
    return true;
}

/* Takes down all of these fences that can go, the least used first. Most can, so it halves. */
static void take_down(const Surroundings *around, Draft *draft, int first, int end)
{
    if (try_moving(around, draft, first, end, LOT_MAX_SIDE))
        return;
    if (end - first == 1) {
        Fence *fence = &draft->fences[first];
        if (fence->limit == fence->end)
            fence->limit -= fence->way;
        return;
    }
    const int middle = first + (end - first) / 2;
    take_down(around, draft, middle, end);
    take_down(around, draft, first, middle);
}

static void widen(const Surroundings *around, Draft *draft)
{
    take_down(around, draft, 0, draft->count);
    for (int i = draft->count; i-- > 0;) {
        Fence *fence = &draft->fences[i];
        while (fence->at != fence->limit && try_moving(around, draft, i, i + 1, 1)) {
        }
        fence->limit = fence->at;
    }
}

static void add_fence(Learner *learner, Draft *draft, Fence fence)
{
    if (fence.at == fence.end)
        return;
    int place = draft->count++;
    for (; place > 0 && *uses_of(learner, draft->fences[place - 1]) < *uses_of(learner, fence);
         place--)
        draft->fences[place] = draft->fences[place - 1];
    draft->fences[place] = fence;
}

bool learner_raise(Learner *learner, const uint64_t *state, const Nearby *nearby)
{
    const Placements *placements = learner->pairs->placements;
    const Surroundings around = {learner->pairs, &learner->boxes, nearby};
    Draft draft = {0};
    memcpy(draft.inside, state, placements->words * sizeof *state);
    for (size_t w = 0; w < placements->words; w++)
        FOR_EACH_BIT (low, state[w])
            for (int way = -1; way <= 1; way += 2)
                add_fence(learner, &draft, tight_fence(placements, w * WORD_BITS + low, way));
    widen(&around, &draft);

    for (int i = 0; i < 2 * placements->lot->car_count; i++)
        learner->uses[i] -= learner->uses[i] / USE_MEMORY;
    int lowest = nearby->height + 1;
    for (int i = 0; i < draft.count; i++) {
        const Fence fence = draft.fences[i];
        if (fence.at == fence.end)
            continue;
        *uses_of(learner, fence) += USE_WEIGHT;
        const int height = height_beyond(&around, draft.inside, fence, lowest);
        lowest = height < lowest ? height : lowest;
    }
    boxes_drop_within(&learner->boxes, nearby->holding, draft.inside, lowest + 1);
    return boxes_add(&learner->boxes, draft.inside, lowest + 1);
}
