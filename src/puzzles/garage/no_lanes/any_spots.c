/* Decides what the "any car" spots of a garage without lanes should end with.
 *
 * As few of them as possible change. One is opened for each car, or empty spot, that the named
 * spots lack, and gets one that they have too many of. Which gets which is free, so the choice
 * chains all those exchanges into one circuit (see circuits.c), through an empty spot if it can. */
#include "puzzles/garage/no_lanes/no_lanes.h"

/* Kinds that a wrong spot links are in one group, kept as a union-find forest. */
typedef struct {
    int32_t surplus; /* in the named spots, less what they should hold */
    uint32_t parent;
    uint32_t next_place; /* of a root: where its group's next entry goes in a sorted list */
} Kind;

static uint32_t group_of(Kind *kinds, uint32_t kind)
{
    while (kinds[kind].parent != kind)
        kind = kinds[kind].parent = kinds[kinds[kind].parent].parent;
    return kind;
}

static void count_surplus(const Garage *garage, Kind *kinds)
{
    for (uint32_t kind = 0; kind < garage->kind_count; kind++)
        kinds[kind] = (Kind){.parent = kind};
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        const uint32_t held = garage->initial[spot], wanted = garage->final[spot];
        if (wanted == GARAGE_ANY)
            continue;
        kinds[held].surplus++;
        kinds[wanted].surplus--;
        const uint32_t group = group_of(kinds, wanted);
        kinds[group_of(kinds, held)].parent = group;
    }
}

/* Lists the kinds that are left over, group by group, and returns how many there are. A group lacks
 * as many as it has left over, so its `next_place` is left at the end of its run in the list. */
static uint32_t list_surplus(const Garage *garage, Kind *kinds, uint32_t *surplus)
{
    for (uint32_t kind = 0; kind < garage->kind_count; kind++)
        if (kinds[kind].surplus > 0)
            kinds[group_of(kinds, kind)].next_place += kinds[kind].surplus;
    uint32_t count = 0;
    for (uint32_t kind = 0; kind < garage->kind_count; kind++) {
        const uint32_t size = kinds[kind].next_place;
        kinds[kind].next_place = count;
        count += size;
    }
    for (uint32_t kind = 0; kind < garage->kind_count; kind++)
        for (; kinds[kind].surplus > 0; kinds[kind].surplus--)
            surplus[kinds[group_of(kinds, kind)].next_place++] = kind;
    return count;
}

const uint32_t *settle_any_spots(const Garage *garage, Arena *arena)
{
    Kind *kinds = arena_take(arena, garage->kind_count, sizeof *kinds);
    uint32_t *surplus = arena_take(arena, garage->spot_count + 1, sizeof *surplus);
    uint32_t *opened = arena_take(arena, garage->spot_count + 1, sizeof *opened);
    uint32_t *final = arena_take(arena, garage->spot_count, sizeof *final);
    if (arena->failed)
        return NULL;
    count_surplus(garage, kinds);
    uint32_t count = list_surplus(garage, kinds, surplus), spare = NO_SPOT;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        const uint32_t held = garage->initial[spot];
        final[spot] = garage->final[spot] == GARAGE_ANY ? held : garage->final[spot];
        if (garage->final[spot] != GARAGE_ANY)
            continue;
        if (kinds[held].surplus < 0) {
            kinds[held].surplus++;
            opened[--kinds[group_of(kinds, held)].next_place] = spot;
        } else if (held == GARAGE_EMPTY) {
            spare = spot;
        }
    }
    if (spare != NO_SPOT) {
        opened[count] = spare;
        surplus[count++] = GARAGE_EMPTY;
    }
    /* Shifting by one joins each group to the next. */
    for (uint32_t i = 0; i < count; i++)
        final[opened[i]] = surplus[(i + 1) % count];
    return final;
}
