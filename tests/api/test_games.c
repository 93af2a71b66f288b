/* The endpoints for games must agree with each other and with /solve. */
#include "api/expect.h"
#include "api/styles.h"

static int optimum_of(json_t *request, Style style, json_t *state, const json_t *reply)
{
    return integer_at(post("solve", posting_back(request, field_of(style), state, reply)),
                      json_string_value(json_object_get(request, "metric")));
}

START_TEST(each_hint_can_be_played_and_leaves_what_it_says)
{
    Random random = {_i};
    const Style style = _i;
    const Puzzle puzzle = puzzle_of_at_least(&random, 4);
    json_t *request = write_request(&puzzle, style);
    const json_t *reply = post("hint", json_copy(request));
    EXPECT(reply, "{s:i, s:s}", "moves", puzzle.optimum, "status", "solved");
    const json_t *hints = json_object_get(reply, "hints");
    ck_assert_int_lt(integer_at(json_array_get(hints, 0), "moves_left"), puzzle.optimum);

    size_t i = 0;
    json_t *hint = NULL;
    json_array_foreach (hints, i, hint) {
        json_t *play = json_copy(request);
        json_object_set_new(play, "actions", json_pack("[O]", hint));
        json_t *after = json_array_get(json_object_get(post("check", play), "states"), 1);
        ck_assert_int_eq(optimum_of(request, style, after, reply), integer_at(hint, "moves_left"));
    }
}
END_TEST

START_TEST(the_hardest_state_is_as_hard_as_the_analysis_says)
{
    Random random = {100 + _i};
    const Style style = _i;
    const Puzzle puzzle = puzzle_of_at_least(&random, 4);
    json_t *request = write_request(&puzzle, style);
    const json_t *reply = post("analyze", json_copy(request));
    const json_t *hardest = json_object_get(reply, "hardest");
    ck_assert_int_eq(integer_at(reply, "moves"), puzzle.optimum);
    ck_assert_int_eq(optimum_of(request, style, json_object_get(hardest, "state"), reply),
                     integer_at(hardest, "moves"));
}
END_TEST

START_TEST(a_generated_puzzle_comes_with_a_shortest_solution)
{
    json_t *recipe = keep(json_pack("{s:i, s:i, s:i, s:i, s:i}", "moves", 3 + _i, "rows",
                                    5 + _i % 3, "cols", 6, "walls", _i % 2, "seed", _i));
    const json_t *made = post("generate", json_copy(recipe));
    EXPECT(post("check", json_pack("{s:O, s:O}", "board", json_object_get(made, "board"), "actions",
                                   json_object_get(made, "actions"))),
           "{s:b, s:i, s:i, s:O, s:O}", "solved", true, "optimal_moves", 3 + _i, "moves", 3 + _i,
           "steps", json_object_get(made, "steps"), "states", json_object_get(made, "states"));
}
END_TEST

START_TEST(the_seed_that_was_picked_makes_the_puzzle_again)
{
    const json_t *first = post("generate", json_pack("{s:i}", "moves", 4));
    json_t *again = json_pack("{s:i, s:O}", "moves", 4, "seed", json_object_get(first, "seed"));
    ck_assert(json_equal(post("generate", again), first));
}
END_TEST

START_TEST(a_puzzle_that_cannot_be_made_gives_the_nearest)
{
    const Text recipe = text_of("{\"moves\": 500, \"rows\": 4, \"cols\": 4, \"seed\": 1}");
    const json_t *reply = ask((Question){"generate", recipe, .allowance = 1000000});
    EXPECT(reply, "{s:s, s:i, s:n, s:{s:s, s:i}}", "status", "limit_reached", "seed", 1, "board",
           "best", "board", "...", "moves", integer_at(reply, "lower_bound"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_hint_can_be_played_and_leaves_what_it_says, 0, STYLE_COUNT);
    tcase_add_loop_test(tests, the_hardest_state_is_as_hard_as_the_analysis_says, 0, STYLE_COUNT);
    tcase_add_loop_test(tests, a_generated_puzzle_comes_with_a_shortest_solution, 0, 8);
    tcase_add_test(tests, the_seed_that_was_picked_makes_the_puzzle_again);
    tcase_add_test(tests, a_puzzle_that_cannot_be_made_gives_the_nearest);
}
