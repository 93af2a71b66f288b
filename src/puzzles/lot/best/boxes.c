#include "puzzles/lot/best/boxes.h"

#include <string.h>

Boxes boxes_open(const Pairs *pairs)
{
    return (Boxes){.pairs = pairs, .arena = {.budget = pairs->effort->budget}};
}

void boxes_close(Boxes *boxes)
{
    arena_release_all(&boxes->arena);
    *boxes = boxes_open(boxes->pairs);
}

static uint64_t *group_of(const Boxes *boxes, size_t box)
{
    return &boxes->groups[(box - box % WORD_BITS) * boxes->pairs->words];
}

static bool grow(Boxes *boxes)
{
    const size_t words = boxes->pairs->words, capacity = 2 * boxes->capacity + WORD_BITS;
    if (!ARENA_RESIZE(&boxes->arena, boxes->items, capacity) ||
        !ARENA_RESIZE(&boxes->arena, boxes->cubes, capacity * boxes->pairs->vectors) ||
        !ARENA_RESIZE(&boxes->arena, boxes->groups, capacity * words))
        return effort_halt(boxes->pairs->effort, HALT_MEMORY);
    boxes->capacity = capacity;
    return true;
}

bool boxes_add(Boxes *boxes, const Cube *inside, int height)
{
    if (boxes->count == boxes->capacity && !grow(boxes))
        return false;
    const size_t words = boxes->pairs->words, box = boxes->count++;
    uint64_t *group = group_of(boxes, box);
    if (box % WORD_BITS == 0)
        memset(group, 0, words * WORD_BITS * sizeof *group);
    boxes->items[box].height = height;
    cube_copy(&boxes->cubes[box * boxes->pairs->vectors], inside->vectors, boxes->pairs->vectors);
    for (size_t w = 0; w < words; w++)
        FOR_EACH_BIT (low, inside->words[w])
            group[w * WORD_BITS + low] |= UINT64_C(1) << box % WORD_BITS;
    return true;
}

void boxes_drop_within(Boxes *boxes, int list, const Cube *inside, int height)
{
    for (int box = list; box != NO_BOX; box = boxes->items[box].next_near)
        if (boxes->items[box].height <= height &&
            cube_is_within(boxes_cube(boxes, box), inside->vectors, boxes->pairs->vectors))
            boxes->items[box].height = 0;
}

/* Links into one list the boxes that miss at most one car and may be high enough, and finds the
 * state's height. */
static int link_candidates(Boxes *boxes, const uint64_t *state, int *height)
{
    uint16_t stands_at[LOT_MAX_CARS];
    size_t cars = 0;
    for (size_t w = 0; w < boxes->pairs->words; w++)
        FOR_EACH_BIT (low, state[w])
            stands_at[cars++] = w * WORD_BITS + low;
    int list = NO_BOX;
    for (size_t first = 0; first < boxes->count; first += WORD_BITS) {
        const uint64_t *group = group_of(boxes, first);
        uint64_t miss_none = UINT64_MAX, miss_one_at_most = UINT64_MAX;
        for (size_t car = 0; car < cars; car++) {
            miss_one_at_most = (miss_one_at_most & group[stands_at[car]]) | miss_none;
            miss_none &= group[stands_at[car]];
        }
        FOR_EACH_BIT (low, miss_one_at_most) {
            if (first + low >= boxes->count || boxes->items[first + low].height < *height)
                continue;
            if (miss_none >> low & 1)
                *height = boxes->items[first + low].height;
            boxes->items[first + low].next_near = list;
            list = (int)(first + low);
        }
    }
    boxes->pairs->effort->work += cars + boxes->count * cars / 512;
    return list;
}

static int *list_for(const Boxes *boxes, int box, const uint64_t *state, Nearby *nearby)
{
    const uint8_t *car_of = boxes->pairs->placements->car_of;
    const uint64_t *inside = (const uint64_t *)boxes_cube(boxes, box);
    for (size_t w = 0; w < boxes->pairs->words; w++)
        if (state[w] & ~inside[w])
            return &nearby->missing[car_of[w * WORD_BITS + __builtin_ctzll(state[w] & ~inside[w])]];
    return &nearby->holding;
}

void boxes_find_nearby(Boxes *boxes, const uint64_t *state, Nearby *nearby)
{
    nearby->height = 0;
    nearby->holding = NO_BOX;
    for (int car = 0; car < boxes->pairs->placements->lot->car_count; car++)
        nearby->missing[car] = NO_BOX;
    for (int box = link_candidates(boxes, state, &nearby->height), next; box != NO_BOX;
         box = next) {
        next = boxes->items[box].next_near;
        if (boxes->items[box].height < nearby->height)
            continue;
        int *list = list_for(boxes, box, state, nearby);
        boxes->items[box].next_near = *list;
        *list = box;
    }
}
