#include "puzzles/lot/best/shorten.h"

#include "puzzles/lot/order.h"

#include <string.h>

enum { FURTHEST_SHUFFLE = 64, TRIES_PER_RECRUIT = 8, SUCCESSES_PER_GROWTH = 4 };

bool shortener_open(Shortener *shortener, const Lot *lot, size_t max_slides, Effort *effort,
                    Arena *arena)
{
    *shortener = (Shortener){.lot = lot,
                             .effort = effort,
                             .replanner = replanner_take(lot, max_slides, effort, arena),
                             .plan.slides = arena_take(arena, max_slides, sizeof(Slide))};
    return !arena->failed || effort_halt(effort, HALT_MEMORY);
}

static int cost_of(const Shortener *shortener)
{
    return plan_cost(shortener->plan, shortener->lot->metric);
}

void shortener_begin(Shortener *shortener, Plan plan)
{
    memcpy(shortener->plan.slides, plan.slides, plan.count * sizeof *plan.slides);
    shortener->plan.count = plan.count;
    shortener->cost_before = cost_of(shortener);
    shortener->next_single = shortener->failures = 0;
    shortener->group_size = 2;
}

/* Moves each slide a random way past those that it does not depend on, all towards one end. */
static void shuffle(Shortener *shortener)
{
    const Plan plan = shortener->plan;
    const ptrdiff_t way = random_below(&shortener->random, 2) ? 1 : -1;
    Slide *const edge = way > 0 ? &plan.slides[plan.count - 1] : plan.slides;
    for (int i = 1; i < (int)plan.count; i++) {
        Slide *at = edge - way * i;
        const Slide slide = *at;
        int room = 0;
        while (room < i && room < FURTHEST_SHUFFLE &&
               slides_are_independent(shortener->lot, slide, at[way * (room + 1)]))
            room++;
        for (int left = random_below(&shortener->random, room + 1); left > 0; left--, at += way)
            *at = at[way];
        *at = slide;
        shortener->effort->work += 1 + room / 2;
    }
}

/* A car that moves, and others that stand in the group's way at random times. */
static FreeCars choose_group(Shortener *shortener)
{
    const Lot *lot = shortener->lot;
    const Plan plan = shortener->plan;
    Random *random = &shortener->random;
    FreeCars group = {1, {plan.slides[random_below(random, (int)plan.count)].car}};
    for (int tries = TRIES_PER_RECRUIT * shortener->group_size;
         tries > 0 && group.count < shortener->group_size; tries--) {
        Positions positions = lot->start;
        for (int i = 0, time = random_between(random, 0, (int)plan.count); i < time; i++)
            positions.of[plan.slides[i].car] = plan.slides[i].to;
        const int car = group.cars[random_below(random, group.count)];
        const Obstacle obstacle = lot_obstacle(
            lot, &positions, car, random_below(random, 2) ? LOT_MAX_SIDE : -LOT_MAX_SIDE);
        if (obstacle.kind == OBSTACLE_CAR && free_cars_find(&group, obstacle.car) < 0)
            group.cars[group.count++] = obstacle.car;
        shortener->effort->work += (plan.count + 4 * lot->car_count) / 16;
    }
    return group;
}

static void replan_group(Shortener *shortener)
{
    const int cost_before = cost_of(shortener);
    shuffle(shortener);
    const FreeCars group = choose_group(shortener);
    /* Groups grow slowly while their searches finish, and shrink at once when one does not. */
    if (!replan(shortener->replanner, &shortener->plan, &group, &shortener->random))
        shortener->group_size -= shortener->group_size > 1;
    else if (shortener->group_size < MAX_FREE_CARS)
        shortener->group_size += random_below(&shortener->random, SUCCESSES_PER_GROWTH) == 0;
    shortener->failures = cost_of(shortener) < cost_before ? 0 : shortener->failures + 1;
}

static void replan_single(Shortener *shortener)
{
    const FreeCars single = {1, {shortener->next_single++}};
    if (plan_moves(shortener->plan, single.cars[0]))
        replan(shortener->replanner, &shortener->plan, &single, &shortener->random);
    if (shortener->next_single == shortener->lot->car_count &&
        cost_of(shortener) < shortener->cost_before) {
        shortener->cost_before = cost_of(shortener);
        shortener->next_single = 0;
        shuffle(shortener);
    }
}

void shortener_advance(Shortener *shortener)
{
    if (shortener->next_single < shortener->lot->car_count)
        replan_single(shortener);
    else
        replan_group(shortener);
}
