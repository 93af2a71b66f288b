#include "api/expect.h"
#include "api/styles.h"
#include "support/naive.h"

#include <stdlib.h>

static Slide slide_of(const Lot *lot, const Positions *positions, Style style, const json_t *action)
{
    int car = 0;
    while (!json_equal(keep(id_for(style, car)), json_object_get(action, "car")))
        ck_assert_int_lt(++car, lot->car_count);
    const bool vertical = lot->cars[car].vertical;
    const int change = integer_at(action, "delta") / (vertical ? lot->cols : 1);
    const char *const ways[2][2] = {{"left", "right"}, {"up", "down"}};
    EXPECT(action, "{s:s, s:i}", "direction", ways[vertical][change > 0], "distance", abs(change));
    return (Slide){car, positions->of[car], positions->of[car] + change};
}

/* Replays the solution, and posts each state back. Returns the slides. */
static json_t *follow(const Puzzle *puzzle, Style style, json_t *request, const json_t *reply)
{
    const Lot *lot = &puzzle->lot;
    const char *metric = json_string_value(json_object_get(request, "metric"));
    Positions positions = lot->start;
    json_t *slides = keep(json_array());
    int left = integer_at(reply, metric);
    size_t i = 0;
    json_t *state = NULL;
    json_array_foreach (json_object_get(reply, "states"), i, state) {
        if (i > 0) {
            const json_t *action = json_array_get(json_object_get(reply, "actions"), i - 1);
            const Slide slide = slide_of(lot, &positions, style, action);
            ck_assert(naive_is_legal(lot, &positions, slide));
            positions.of[slide.car] = slide.to;
            left -= lot->metric == METRIC_MOVES ? 1 : slide_distance(slide);
            json_array_append_new(slides, json_pack("[i,i]", slide.car, slide.to));
        }
        ck_assert(json_equal(state, write_state(puzzle, &positions, style)));
        EXPECT(post("solve", posting_back(request, field_of(style), state, reply)), "{s:i}", metric,
               left);
    }
    ck_assert(left == 0 && lot_is_goal(lot, positions.of[lot->target]));
    return slides;
}

static void parse_and_check(json_t *request, const json_t *reply)
{
    json_t *parsed = post("parse", json_copy(request));
    json_object_del(parsed, "http");
    json_t *actions = json_object_get(reply, "actions");
    EXPECT(post("solve", json_copy(parsed)), "{s:O}", "actions", actions);

    json_t *answer = json_copy(request);
    json_object_set(answer, "actions", actions);
    EXPECT(post("check", answer), "{s:b, s:b, s:O}", "legal", true, "solved", true, "states",
           json_object_get(reply, "states"));
}

START_TEST(every_form_gets_the_same_shortest_solution)
{
    Random random = {_i};
    const Puzzle puzzle = puzzle_of_at_least(&random, 3 + _i % 4);
    const json_t *first_slides = NULL;
    for (Style style = 0; style < STYLE_COUNT; style++) {
        json_t *request = write_request(&puzzle, style);
        const json_t *reply = post("solve", json_copy(request));
        EXPECT(reply, "{s:i}", json_string_value(json_object_get(request, "metric")),
               puzzle.optimum);
        const json_t *slides = follow(&puzzle, style, request, reply);
        first_slides = first_slides ? first_slides : slides;
        ck_assert(json_equal(slides, first_slides));
        parse_and_check(request, reply);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_form_gets_the_same_shortest_solution, 0, 60);
}
