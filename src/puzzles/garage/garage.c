#include "puzzles/garage/garage.h"

#include "puzzles/garage/circuits.h"
#include "puzzles/garage/plan/invariants.h"
#include "puzzles/garage/rearrange/meet.h"

static void solve_with_lanes(const Garage *garage, Effort *effort, Arena *scratch, Arena *arena,
                             GarageAnswer *answer)
{
    Roads roads;
    if (!roads_build(&roads, garage, scratch))
        return;
    check_invariants(garage, &roads, scratch, answer);
    if (answer->outcome != OUTCOME_UNSOLVABLE && !scratch->failed)
        solve_by_meeting(garage, &roads, effort, scratch, arena, answer);
}

GarageAnswer garage_solve(const Garage *garage, GarageMethod method, Effort *effort, Arena *arena)
{
    size_t misplaced = 0, empty = 0;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        const uint32_t kind = garage->initial[spot];
        empty += kind == GARAGE_EMPTY;
        misplaced += kind != GARAGE_EMPTY && kind != garage->final[spot];
    }
    if (misplaced == 0)
        return (GarageAnswer){.outcome = OUTCOME_SOLVED};
    if (empty == 0)
        return (GarageAnswer){.outcome = OUTCOME_UNSOLVABLE, .stuck = GARAGE_STUCK_FULL};

    GarageAnswer answer = {.lower_bound = misplaced};
    Arena scratch = {.budget = effort->budget};
    if (garage->has_lanes)
        solve_with_lanes(garage, effort, &scratch, arena, &answer);
    else if (method == GARAGE_METHOD_BFS)
        solve_by_meeting(garage, NULL, effort, &scratch, arena, &answer);
    else
        solve_by_circuits(garage, &scratch, arena, &answer);
    arena_release_all(&scratch);
    /* Any other cause of an open answer is on record already. */
    if (answer.outcome == OUTCOME_LIMIT_REACHED)
        effort_halt(effort, HALT_MEMORY);
    return answer;
}

static GarageMoveFault fault_of(const Roads *roads, const uint32_t *spots, GarageMove move)
{
    if (spots[move.from] == GARAGE_EMPTY)
        return GARAGE_MOVE_NO_CAR;
    if (spots[move.to] != GARAGE_EMPTY)
        return GARAGE_MOVE_SPOT_TAKEN;
    return !roads || roads_join(roads, move.from, move.to) ? GARAGE_MOVE_LEGAL
                                                           : GARAGE_MOVE_NO_LANE;
}

size_t garage_play(const Garage *garage, uint32_t *spots, const GarageMove *moves, size_t count,
                   Arena *arena, GarageMoveFault *fault)
{
    Roads roads;
    if (garage->has_lanes && !roads_build(&roads, garage, arena))
        return SIZE_MAX;
    *fault = GARAGE_MOVE_LEGAL;
    for (size_t i = 0; i < count; i++) {
        *fault = fault_of(garage->has_lanes ? &roads : NULL, spots, moves[i]);
        if (*fault != GARAGE_MOVE_LEGAL)
            return i;
        spots[moves[i].to] = spots[moves[i].from];
        spots[moves[i].from] = GARAGE_EMPTY;
    }
    return count;
}
