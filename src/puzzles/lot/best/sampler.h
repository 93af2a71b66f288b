/* Finds solutions of deep, crowded lots with the SAT solver, without counting their moves.
 *
 * Whether so many rounds are enough is a far easier question than whether so many moves are. The
 * solutions have many needless slides, but each is a fresh start for the shortener. */
#pragma once

#include "puzzles/lot/sat/rounds.h"

typedef struct {
    Rounds rounds;
    Random random;
    int enough;              /* so many rounds gave the first solution */
    int too_few;             /* so many are proven not to do, and so neither do so many moves */
    int wanted;              /* how many the next question allows */
    uint64_t spent;          /* on this question */
    uint64_t work_per_round; /* work that a question may take for each of its rounds */
    bool is_asking;
} Sampler;

/* The start is not solved. Close it whether or not this succeeds. */
bool sampler_open(Sampler *sampler, const Pairs *pairs);
void sampler_close(Sampler *sampler);

/* Searches a little further. Returns a solution, which lasts until the next call, or else an empty
 * plan. Each solution is unlike the last. */
Plan sampler_advance(Sampler *sampler);

/* Whether it has proven that a solution would take more rounds than it has room for. */
static inline bool sampler_is_exhausted(const Sampler *sampler)
{
    return sampler->too_few > 0 && sampler->too_few == sampler->rounds.most;
}
