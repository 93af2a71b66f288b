#include "puzzles/lot/analyze.h"

#include "puzzles/lot/forward/census.h"
#include "puzzles/lot/solve.h"

static bool describe(const Census *census, Analysis *analysis, Arena *arena)
{
    const size_t layers = census_layers(census);
    analysis->distances = arena_take(arena, layers, sizeof *analysis->distances);
    if (!analysis->distances)
        return false;
    analysis->distance_count = layers;
    for (size_t distance = 0; distance < layers; distance++)
        analysis->distances[distance] = census_count_at(census, distance);
    if (layers > (size_t)analysis->start.lower_bound + 1)
        analysis->hardest = census_state_at(census, layers - 1, 0);
    return true;
}

Analysis lot_analyze(const Lot *lot, Effort *effort, Arena *arena)
{
    Analysis analysis = {.hardest = lot->start};
    Census census;
    bool is_complete = census_open(&census, lot, effort) && census_take_quickly(&census);
    const bool is_quick = is_complete && census_layers(&census) > 0;
    analysis.start = is_quick ? census_answer(&census, arena) : lot_solve(lot, effort, arena);
    is_complete = is_complete || census_take(&census, SIZE_MAX);
    analysis.reachable = census.reachable;
    if (is_complete && describe(&census, &analysis, arena))
        analysis.outcome = analysis.start.outcome;
    else
        effort_halt(effort, HALT_MEMORY); /* unless another cause came first */
    census_close(&census);
    return analysis;
}
