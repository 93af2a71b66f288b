/* Without lanes, nothing stands in a wanted car's way but a car at the exit. Once one car has left,
 * its exit stays free, so at most one car is ever moved aside, and only at the start. */
#include "puzzles/garage/no_lanes/no_lanes.h"

typedef struct {
    const Garage *garage;
    uint32_t *first; /* for each kind, a list of the spots that hold it, exits first */
    uint32_t *next;
} Lists;

static void push(Lists *lists, uint32_t kind, uint32_t spot)
{
    lists->next[spot] = lists->first[kind];
    lists->first[kind] = spot;
}

static void list_spots(Lists *lists, GarageMove aside)
{
    const Garage *garage = lists->garage;
    for (uint32_t kind = 0; kind < garage->kind_count; kind++)
        lists->first[kind] = NO_SPOT;
    for (int is_exit = 0; is_exit <= 1; is_exit++)
        for (uint32_t spot = garage->spot_count; spot-- > 0;) {
            const uint32_t origin = spot == aside.to     ? aside.from
                                    : spot == aside.from ? aside.to
                                                         : spot;
            if (garage->is_exit[spot] == is_exit)
                push(lists, garage->initial[origin], spot);
        }
}

/* Frees an exit, if possible of a car that need not come back to one. */
static GarageMove move_aside(const Lists *lists, int32_t *spare_at_exits)
{
    const Garage *garage = lists->garage;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        spare_at_exits[garage->initial[spot]] += garage->is_exit[spot];
    for (uint32_t i = 0; i < garage->wanted_count; i++)
        spare_at_exits[garage->wanted[i]]--;
    GarageMove move = {NO_SPOT, lists->first[GARAGE_EMPTY]};
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        if (garage->is_exit[spot] &&
            (move.from == NO_SPOT ||
             spare_at_exits[garage->initial[spot]] > spare_at_exits[garage->initial[move.from]]))
            move.from = spot;
    return move;
}

static bool is_at_exit(const Lists *lists, uint32_t kind)
{
    return lists->first[kind] != NO_SPOT && lists->garage->is_exit[lists->first[kind]];
}

void retrieve_without_lanes(const GarageProblem *problem, Arena *scratch)
{
    const Garage *garage = problem->garage;
    Lists lists = {garage, arena_take(scratch, garage->kind_count, sizeof *lists.first),
                   arena_take(scratch, garage->spot_count, sizeof *lists.next)};
    int32_t *counts = arena_take_zeroed(scratch, garage->kind_count, sizeof *counts);
    GarageMove *moves = arena_take(scratch, 2 * (size_t)garage->wanted_count + 1, sizeof *moves);
    if (scratch->failed)
        return;
    size_t count = 0;
    list_spots(&lists, (GarageMove){NO_SPOT, NO_SPOT});
    if (!is_at_exit(&lists, garage->wanted[0]) && !is_at_exit(&lists, GARAGE_EMPTY)) {
        moves[count++] = move_aside(&lists, counts);
        list_spots(&lists, moves[0]);
    }
    uint32_t free_exit = lists.first[GARAGE_EMPTY];
    for (uint32_t i = 0; i < garage->wanted_count; i++) {
        uint32_t spot = lists.first[garage->wanted[i]];
        lists.first[garage->wanted[i]] = lists.next[spot];
        if (garage->is_exit[spot]) {
            free_exit = spot;
        } else if (!garage->drives) {
            moves[count++] = (GarageMove){spot, free_exit};
            spot = free_exit;
        }
        moves[count++] = (GarageMove){spot, GARAGE_OUT};
    }
    if (garage_offer_plan(problem, moves, count))
        garage_rule_out_the_rest(problem);
}
