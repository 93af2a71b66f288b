/* Replies to searches that reach a limit. The linker puts a wrapper round lot_solve, which forgets
 * the proof of its answer, so that these tests do not depend on how strong the engines are. */
#include "api/expect.h"
#include "puzzles/lot/solve.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
LotAnswer __real_lot_solve(const Lot *lot, Effort *effort, Arena *arena);
LotAnswer __wrap_lot_solve(const Lot *lot, Effort *effort, Arena *arena);

LotAnswer __wrap_lot_solve(const Lot *lot, Effort *effort, Arena *arena)
{
    LotAnswer answer = __real_lot_solve(lot, effort, arena);
    answer.bounds.outcome = OUTCOME_LIMIT_REACHED;
    answer.bounds.lower_bound = 1;
    effort_halt(effort, HALT_TIME);
    return answer;
}
// NOLINTEND(bugprone-reserved-identifier)

static const char board[] = "..B/AAB/.../...";

START_TEST(the_best_solution_comes_with_the_bound)
{
    const json_t *reply = ask((Question){"solve", .body = text_of(board)});
    EXPECT(reply, "{s:s, s:s, s:i, s:s, s:n}", "status", "limit_reached", "limit", "time",
           "lower_bound", 1, "target", "A", "moves");
    EXPECT(json_object_get(reply, "best"), "{s:i, s:i, s:[{s:s},{s:s}], s:[s,s,s]}", "moves", 2,
           "steps", 3, "actions", "car", "B", "car", "A", "states", board, ".../AA./..B/..B",
           ".../.AA/..B/..B");
}
END_TEST

START_TEST(the_best_solution_is_drawn)
{
    EXPECT(ask((Question){"solve", text_of(board), text_of("states=false"), .prefers_text = true}),
           "{s:s}", "text",
           "The search reached its time limit. A solution takes at least 1 move.\n"
           "The best one found takes 2 moves (3 steps).\n1. B down 2\n2. A right 1\n");
}
END_TEST

START_TEST(a_check_needs_no_optimum)
{
    EXPECT(post("check", json_pack("{s:s, s:s}", "board", board, "actions", "B+2")), "{s:b, s:n}",
           "legal", true, "optimal_moves");
}
END_TEST

START_TEST(a_count_that_is_cut_short_is_not_passed_off_as_whole)
{
    const Text roomy = text_of("CC......../BB......../AA......../DD......../EE......../FF........");
    const json_t *reply = ask((Question){"analyze", roomy, .allowance = 1000});
    EXPECT(reply, "{s:s, s:n, s:n}", "status", "limit_reached", "reachable", "distances");
    ck_assert_int_le(integer_at(reply, "reachable_at_least"), 9 * 9 * 9 * 9 * 9 * 9);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_best_solution_comes_with_the_bound);
    tcase_add_test(tests, the_best_solution_is_drawn);
    tcase_add_test(tests, a_check_needs_no_optimum);
    tcase_add_test(tests, a_count_that_is_cut_short_is_not_passed_off_as_whole);
}
