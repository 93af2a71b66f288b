#include "puzzles/lot/analyze.h"

#include "puzzles/lot/forward/census.h"

static bool describe(Census *census, Analysis *analysis, Arena *arena)
{
    const size_t layers = census_layers(census);
    analysis->distances = arena_take(arena, layers, sizeof *analysis->distances);
    if (!analysis->distances)
        return false;
    analysis->distance_count = layers;
    for (size_t distance = 0; distance < layers; distance++)
        analysis->distances[distance] = census_count_at(census, distance);
    if (layers > (size_t)analysis->start.bounds.lower_bound + 1)
        analysis->hardest = census_state_at(census, layers - 1, 0);
    analysis->solutions = census_count_solutions(census);
    return analysis->solutions >= 0;
}

Analysis lot_analyze(const Lot *lot, Effort *effort, Arena *arena)
{
    Analysis analysis = {.hardest = lot->start};
    Census census;
    census_open(&census, lot, effort);
    analysis.start = census_solve(&census, arena);
    if (census_take(&census, SIZE_MAX) && describe(&census, &analysis, arena))
        analysis.outcome = analysis.start.bounds.outcome;
    else
        effort_halt(effort, HALT_MEMORY); /* unless another cause came first */
    analysis.reachable = census.reachable;
    census_close(&census);
    return analysis;
}
