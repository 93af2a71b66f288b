#include "puzzles/lot/generator/climb.h"
#include "puzzles/lot/solve.h"

#include <sys/param.h>

enum { WORK_PER_TRIAL = 1000000, PERCENT_SPARED = 10, MOST_ADDED = 2 };

static Lot edited_lot(Climb *climb)
{
    Random *random = &climb->random;
    Lot lot = climb->lot;
    if (lot.car_count == GENERATE_MAX_CARS || random_below(random, 2))
        sketch_remove_any_car(&lot, random);
    for (int tries = 0, left = random_between(random, 1, MOST_ADDED);
         left > 0 && tries < climb->in_the_way_count; tries++)
        left -= sketch_add_car_on(
            &lot, climb->in_the_way[random_below(random, climb->in_the_way_count)], random);
    return lot;
}

/* An edit that is slow to judge is dropped, by a count of work so that a seed always gives the same
 * puzzle. */
static LotAnswer judge(const Lot *lot, Effort *effort, Arena *arena)
{
    Effort trial = effort_share(effort, WORK_PER_TRIAL);
    const LotAnswer answer = lot_solve(lot, &trial, arena);
    effort_settle(effort, &trial);
    return answer;
}

static void keep(Climb *climb, const Lot *lot, Plan plan)
{
    climb->lot = *lot;
    climb->moves = MIN((int)plan.count, climb->recipe->moves);
    climb->in_the_way_count = 0;
    for (size_t i = 0; i < plan.count; i++) {
        const Slide slide = plan.slides[i];
        const Car car = lot->cars[slide.car];
        /* Any tail of a shortest solution is a shortest solution. */
        if (i + climb->moves < plan.count)
            climb->lot.start.of[slide.car] = slide.to;
        const int first = slide.to > slide.from ? slide.from + car.length : slide.to;
        for (int k = 0; k < slide_distance(slide) && climb->in_the_way_count < CLIMB_OBSTRUCTABLE;
             k++)
            climb->in_the_way[climb->in_the_way_count++] = car_cell(car, first + k);
    }
}

void climb_by_obstruction(Climb *climb)
{
    const Lot lot =
        climb->lot.car_count > 0 ? edited_lot(climb) : sketch_begin(climb->recipe, &climb->random);
    Arena arena = {.budget = climb->effort->budget};
    const LotAnswer answer = judge(&lot, climb->effort, &arena);
    if (answer.outcome == OUTCOME_SOLVED &&
        answer.lower_bound >= climb_threshold(climb, PERCENT_SPARED))
        keep(climb, &lot, answer.plan);
    arena_release_all(&arena);
}
