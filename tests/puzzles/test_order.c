#include "puzzles/lot/order.h"
#include "support/lots.h"
#include "support/naive.h"
#include "support/suite.h"

enum { MOST_SLIDES = 40 };

static Plan wander(Random *random, const Lot *lot, Slide *slides, Positions *end)
{
    Plan plan = {slides, 0};
    *end = lot->start;
    for (int tries = 0; tries < 2000 && plan.count < MOST_SLIDES; tries++) {
        const int car = random_below(random, lot->car_count);
        const Slide slide = {car, end->of[car], random_below(random, 9)};
        if (naive_is_legal(lot, end, slide)) {
            slides[plan.count++] = slide;
            end->of[car] = slide.to;
        }
    }
    return plan;
}

static bool can_swap(const Lot *lot, Positions positions, Slide first, Slide second)
{
    if (!naive_is_legal(lot, &positions, second))
        return false;
    positions.of[second.car] = second.to;
    return naive_is_legal(lot, &positions, first);
}

START_TEST(an_ordered_plan_is_legal_ends_alike_and_cannot_be_ordered_further)
{
    Random random = {_i};
    for (int round = 0; round < 50; round++) {
        const Lot lot = random_lot(&random, 5 + _i % 4, 6 + _i % 3, 40);
        Slide slides[MOST_SLIDES];
        Positions end;
        Plan plan = wander(&random, &lot, slides, &end);
        const int steps = plan_cost(plan, METRIC_STEPS);
        order_plan(&lot, &plan);
        ck_assert_int_le(plan_cost(plan, METRIC_STEPS), steps);
        Positions positions = lot.start;
        for (size_t i = 0; i < plan.count; i++) {
            ck_assert(naive_is_legal(&lot, &positions, slides[i]));
            ck_assert(i + 1 == plan.count || slides[i].car < slides[i + 1].car ||
                      (slides[i].car > slides[i + 1].car &&
                       !can_swap(&lot, positions, slides[i], slides[i + 1])));
            positions.of[slides[i].car] = slides[i].to;
        }
        ck_assert_mem_eq(&positions, &end, sizeof end);
    }
}
END_TEST

START_TEST(steps_of_one_car_are_joined_across_an_independent_slide)
{
    const Lot lot = lot_from_text("AA..../....../BB....");
    Slide slides[] = {{1, 0, 1}, {0, 0, 1}, {1, 1, 2}, {0, 1, 4}};
    Plan plan = {slides, COUNT_OF(slides)};
    order_plan(&lot, &plan);
    const Slide wanted[] = {{0, 0, 4}, {1, 0, 2}};
    ck_assert_uint_eq(plan.count, 2);
    ck_assert_mem_eq(slides, wanted, sizeof wanted);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_ordered_plan_is_legal_ends_alike_and_cannot_be_ordered_further, 0,
                        12);
    tcase_add_test(tests, steps_of_one_car_are_joined_across_an_independent_slide);
}
