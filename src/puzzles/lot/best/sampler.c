#include "puzzles/lot/best/sampler.h"

#include <sys/param.h>

enum {
    FIRST_ROUNDS = 10,
    MOST_SPARE_ROUNDS = 8,
    WANDERING_PERCENT = 25,
    MOST_EXCESS = 2, /* times as many rounds as are known to be too few */
    FIRST_WORK_PER_ROUND = 60000,
    WORK_PER_ADVANCE = 20000,
};

bool sampler_open(Sampler *sampler, const Pairs *pairs)
{
    *sampler = (Sampler){.wanted = FIRST_ROUNDS, .work_per_round = FIRST_WORK_PER_ROUND};
    return rounds_open(&sampler->rounds, pairs);
}

void sampler_close(Sampler *sampler)
{
    rounds_close(&sampler->rounds);
}

/* The solver tries first to leave each car in one place: its start, or for some a random one. */
static void choose_preferences(Sampler *sampler)
{
    const Rounds *rounds = &sampler->rounds;
    for (int car = 0; car < rounds->lot->car_count; car++) {
        const Track *track = &rounds->tracks[car];
        const int home = random_below(&sampler->random, 100) < WANDERING_PERCENT
                             ? random_between(&sampler->random, track->lowest, track->highest)
                             : rounds->lot->start.of[car];
        for (int round = 1; round <= rounds->count; round++) {
            const Place *place = rounds_place(rounds, round, car);
            for (int position = track->lowest + 1; position <= track->highest; position++)
                cdcl_prefer(rounds->cdcl, position <= home ? place_from(place, position)
                                                           : place_below(place, position));
        }
    }
}

/* Just too few rounds and just enough are the hardest questions, so it soon allows more. If far
 * more do not help either, it starts again and allows more work. */
static void allow_more_rounds(Sampler *sampler)
{
    const int fewest = MAX(sampler->too_few, FIRST_ROUNDS), most = sampler->rounds.most;
    if (sampler->wanted >= MIN(most, MOST_EXCESS * fewest)) {
        sampler->wanted = fewest;
        sampler->work_per_round *= 3;
    }
    sampler->wanted = MIN(sampler->wanted + sampler->wanted / 8 * 2, most);
}

/* Left as it is, the solver would find much the same solution again. And the shortest solutions
 * may take more rounds than the first that it found. */
static void vary(Sampler *sampler)
{
    if (!sampler->enough)
        sampler->enough = sampler->wanted;
    const int spare = 2 * random_between(&sampler->random, 0, MOST_SPARE_ROUNDS / 2);
    sampler->wanted = MIN(sampler->enough + spare, sampler->rounds.most);
    cdcl_shuffle(sampler->rounds.cdcl, &sampler->random);
}

Plan sampler_advance(Sampler *sampler)
{
    Rounds *rounds = &sampler->rounds;
    if (rounds->count < sampler->wanted) {
        rounds_add(rounds);
        return (Plan){0};
    }
    if (!sampler->is_asking) {
        rounds_ask(rounds, sampler->wanted, ALWAYS);
        choose_preferences(sampler);
        sampler->spent = 0;
    }
    const uint64_t before = rounds->effort->work;
    const Verdict verdict = cdcl_solve(rounds->cdcl, WORK_PER_ADVANCE);
    sampler->spent += rounds->effort->work - before;
    sampler->is_asking =
        verdict == UNDECIDED && sampler->spent < sampler->wanted * sampler->work_per_round;
    if (verdict == SATISFIABLE) {
        const Plan plan = rounds_read_plan(rounds);
        vary(sampler);
        return plan;
    }
    if (verdict == UNSATISFIABLE)
        sampler->too_few = sampler->wanted;
    if (!sampler->is_asking && !sampler_is_exhausted(sampler))
        allow_more_rounds(sampler);
    return (Plan){0};
}
