#include "support/lots.h"
#include "support/naive.h"
#include "support/suite.h"

#include <limits.h>

START_TEST(the_nearest_obstacle_is_named)
{
    const Lot lot = lot_from_text("....B./.AA.Bx/..x.CC");
    const Obstacle car = lot_obstacle(&lot, &lot.start, 0, INT_MAX);
    ck_assert_int_eq(car.kind, OBSTACLE_CAR);
    ck_assert_int_eq(car.car, 1);
    ck_assert_int_eq(car.cell.col, 4);
    const Obstacle wall = lot_obstacle(&lot, &lot.start, 2, -2);
    ck_assert_int_eq(wall.kind, OBSTACLE_WALL);
    ck_assert_int_eq(wall.cell.col, 2);
    ck_assert_int_eq(lot_obstacle(&lot, &lot.start, 0, INT_MIN).kind, OBSTACLE_EDGE);
}
END_TEST

START_TEST(a_slide_meets_nothing_exactly_when_it_is_legal)
{
    Random random = {_i};
    const Lot lot = random_lot(&random, 3 + _i, 12 - _i, 50);
    for (int car = 0; car < lot.car_count; car++)
        for (int to = 0; to < 14; to++) {
            const Slide slide = {car, lot.start.of[car], to};
            const Obstacle obstacle = lot_obstacle(&lot, &lot.start, car, to - slide.from);
            ck_assert_int_eq(obstacle.kind == OBSTACLE_NONE,
                             to == slide.from || naive_is_legal(&lot, &lot.start, slide));
        }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_nearest_obstacle_is_named);
    tcase_add_loop_test(tests, a_slide_meets_nothing_exactly_when_it_is_legal, 0, 10);
}
