#include "search/arena.h"
#include "support/suite.h"

#include <stdint.h>
#include <string.h>

static const size_t mib = 1 << 20;

START_TEST(a_block_keeps_its_bytes_as_it_grows_from_small_to_mapped)
{
    Budget budget = {.limit = 64 * mib};
    Arena arena = {.budget = &budget};
    char *neighbour = arena_take(&arena, 1, 1);
    char *bytes = NULL;
    for (size_t size = 1, filled = 0; size <= 16 * mib; filled = size, size *= 4) {
        bytes = arena_resize(&arena, bytes, size, 1);
        ck_assert_ptr_nonnull(bytes);
        ck_assert_uint_eq((uintptr_t)bytes % ARENA_ALIGNMENT, 0);
        ck_assert(filled == 0 || (bytes[0] == 'u' && bytes[filled - 1] == 'u'));
        memset(bytes, 'u', size);
    }
    arena_release(&arena, neighbour);
    ck_assert_uint_eq(budget.used, 16 * mib + ARENA_ALIGNMENT);
    arena_release_all(&arena);
    ck_assert_uint_eq(budget.used, 0);
}
END_TEST

START_TEST(a_refusal_leaves_the_block_and_the_budget_alone)
{
    Budget budget = {.limit = 4 * mib};
    Arena arena = {.budget = &budget};
    char *bytes = arena_take_zeroed(&arena, 3, mib);
    const size_t used = budget.used;
    ck_assert(!arena.failed);
    ck_assert_ptr_null(arena_resize(&arena, bytes, 5, mib));
    ck_assert_ptr_null(arena_take(&arena, SIZE_MAX / 2, 4));
    ck_assert(arena.failed);
    ck_assert_uint_eq(budget.used, used);
    ck_assert_int_eq(bytes[3 * mib - 1], 0);
    arena_release_all(&arena);
}
END_TEST

START_TEST(an_arena_can_release_the_block_that_holds_it)
{
    Budget budget = {.limit = 64 * mib};
    Arena first = {.budget = &budget};
    Arena *arena = arena_take(&first, 3, mib); /* mapped, so any use after its release crashes */
    *arena = first;
    ck_assert_ptr_nonnull(arena_take(arena, 1, 1));
    arena_release_all(arena);
    ck_assert_uint_eq(budget.used, 0);
}
END_TEST

START_TEST(a_share_is_bound_by_its_own_limit_and_its_parents)
{
    Budget whole = {.limit = 100};
    Budget share = {.limit = 60, .parent = &whole};
    ck_assert(!budget_take(&share, 61));
    ck_assert(budget_take(&whole, 50));
    ck_assert(!budget_take(&share, 51));
    ck_assert(budget_take(&share, 50));
    ck_assert_uint_eq(whole.used, 100);
    budget_give(&share, 50);
    ck_assert_uint_eq(share.used, 0);
    ck_assert_uint_eq(whole.used, 50);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_block_keeps_its_bytes_as_it_grows_from_small_to_mapped);
    tcase_add_test(tests, a_refusal_leaves_the_block_and_the_budget_alone);
    tcase_add_test(tests, an_arena_can_release_the_block_that_holds_it);
    tcase_add_test(tests, a_share_is_bound_by_its_own_limit_and_its_parents);
}
