#include "puzzles/lot/best/learn.h"

#include "search/compiler.h"

#include <limits.h>
#include <string.h>

enum {
    MAX_FENCES = 2 * LOT_MAX_CARS,
    USE_WEIGHT = 1 << 16,
    USE_MEMORY = 128, /* a use fades over about this many boxes */
    BLOCKED = INT_MAX,
};

typedef struct {
    uint8_t car;
    int8_t way;    /* -1 for the fence below the car, 1 for the one above */
    int16_t at;    /* the last placement inside */
    int16_t limit; /* the furthest that it may be moved */
    int16_t end;   /* of the car's range, where no fence is needed */
} Fence;

/* A box in the making. */
typedef struct {
    Cube inside;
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

static void move_out(Cube *inside, Fence *fence, int to)
{
    while (fence->at != to)
        bits_add(inside->words, fence->at += fence->way);
}

bool learner_reset(Learner *learner, Random *random)
{
    const Placements *placements = learner->pairs->placements;
    const Lot *lot = placements->lot;
    boxes_close(&learner->boxes);
    /* Chance breaks the first ties, so that each fresh start leads somewhere else. */
    for (int i = 0; i < 2 * lot->car_count; i++)
        learner->uses[i] = random_below(random, USE_WEIGHT);
    Cube inside = learner->pairs->start;
    for (int car = 0; car < lot->car_count; car++)
        for (int way = -1; way <= 1; way += 2) {
            Fence fence =
                tight_fence(placements, placement_of(placements, car, lot->start.of[car]), way);
            move_out(&inside, &fence, fence.limit);
        }
    return boxes_add(&learner->boxes, &inside, 1);
}

/* Finds the cube that the step between two neighbouring placements lands in: the other cars keep
 * what can stand with both. False if that leaves one of them nothing, so the step is blocked. */
SPECIALISED bool step_lands(const Pairs *pairs, const Cube *cube, size_t from, size_t to,
                            Cube *landing, size_t vectors)
{
    const Vector *before = &pairs->rows[from * vectors], *after = &pairs->rows[to * vectors];
    Vector missing = {0};
    for (size_t v = 0; v < vectors; v++) {
        const Vector word_numbers = (Vector){0, 1, 2, 3} + v * VECTOR_WORDS;
        const Vector mover = (Vector)(word_numbers == to / WORD_BITS) & UINT64_C(1)
                                                                            << to % WORD_BITS;
        const Vector tops = pairs->tops.vectors[v];
        landing->vectors[v] = (cube->vectors[v] & before[v] & after[v]) | mover;
        missing |= CARS_IN(landing->vectors[v], pairs->lowers.vectors[v], tops) ^ tops;
    }
    return !vector_has_any(&missing);
}

/* The height of a box that holds all the states reached by stepping over the fence: the highest,
 * or the first that is `enough`. BLOCKED if no such step is possible; 0 if no box holds them. */
SPECIALISED int height_beyond(const Surroundings *around, const Cube *inside, Fence fence,
                              int enough, size_t vectors)
{
    const Pairs *pairs = around->pairs;
    Cube landing;
    const bool lands = step_lands(pairs, inside, fence.at, fence.at + fence.way, &landing, vectors);
    size_t tests = 3;
    int height = lands ? 0 : BLOCKED;
    const int lists[] = {around->nearby->missing[fence.car], around->nearby->holding};
    const Box *items = around->boxes->items;
    for (int i = 0; i < 2; i++)
        for (int box = lists[i]; box != NO_BOX && height < enough; box = items[box].next_near) {
            tests++;
            if (cube_is_within(landing.vectors, &around->boxes->cubes[box * vectors], vectors) &&
                items[box].height > height)
                height = items[box].height;
        }
    pairs->effort->work += tests * (vectors + 16) / 36;
    return height;
}

/* Moves out each fence that leads nowhere known, until none does. False if one meets its limit. */
SPECIALISED bool settle_of_size(const Surroundings *around, Draft *draft, size_t vectors)
{
    for (int i = 0, firm = 0; firm < draft->count; i = i + 1 < draft->count ? i + 1 : 0) {
        Fence *fence = &draft->fences[i];
        firm++;
        while (fence->at != fence->end &&
               !height_beyond(around, &draft->inside, *fence, 1, vectors)) {
            if (fence->at == fence->limit)
                return false;
            move_out(&draft->inside, fence, fence->at + fence->way);
            firm = 1;
        }
    }
    return true;
}

PER_PROCESSOR static bool settle(const Surroundings *around, Draft *draft)
{
    return SPECIALISE_FOR_WORDS(around->pairs->vectors, settle_of_size, around, draft);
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
        move_out(&wider.inside, fence, to);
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
        /* It must stay, so later tries may fail as soon as they would take it down. */
        Fence *fence = &draft->fences[first];
        if (fence->limit == fence->end)
            fence->limit -= fence->way;
        return;
    }
    const int middle = first + (end - first) / 2;
    take_down(around, draft, middle, end);
    take_down(around, draft, first, middle);
}

/* A fence that has failed to move will fail again in any wider box, so each is tried once. */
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

bool learner_raise(Learner *learner, const Cube *state, const Nearby *nearby)
{
    const Placements *placements = learner->pairs->placements;
    const Surroundings around = {learner->pairs, &learner->boxes, nearby};
    Draft draft = {.inside = *state};
    for (size_t w = 0; w < placements->words; w++)
        FOR_EACH_BIT (low, state->words[w])
            for (int way = -1; way <= 1; way += 2)
                add_fence(learner, &draft, tight_fence(placements, w * WORD_BITS + low, way));
    widen(&around, &draft);

    for (int i = 0; i < 2 * placements->lot->car_count; i++)
        learner->uses[i] -= learner->uses[i] / USE_MEMORY;
    int lowest = nearby->height + 1; /* caps the height of a box with no way out */
    for (int i = 0; i < draft.count; i++) {
        const Fence fence = draft.fences[i];
        if (fence.at == fence.end)
            continue;
        *uses_of(learner, fence) += USE_WEIGHT;
        const int height =
            height_beyond(&around, &draft.inside, fence, lowest, around.pairs->vectors);
        lowest = height < lowest ? height : lowest;
    }
    boxes_drop_within(&learner->boxes, nearby->holding, &draft.inside, lowest + 1);
    return boxes_add(&learner->boxes, &draft.inside, lowest + 1);
}
