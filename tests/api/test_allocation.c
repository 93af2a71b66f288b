/* The linker sends each of the arena's calls on the system through the wrappers here. */
#include "api/cases.h"
#include "api/expect.h"

#include <sys/mman.h>

static long allocations, doomed = -1;

static bool is_doomed(void)
{
    return allocations++ == doomed;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
void *__real_aligned_alloc(size_t alignment, size_t size);
void *__wrap_aligned_alloc(size_t alignment, size_t size);
void *__real_mmap64(void *at, size_t size, int access, int flags, int fd, off_t offset);
void *__wrap_mmap64(void *at, size_t size, int access, int flags, int fd, off_t offset);
void *__real_mremap(void *at, size_t size, size_t new_size, int flags);
void *__wrap_mremap(void *at, size_t size, size_t new_size, int flags);

void *__wrap_aligned_alloc(size_t alignment, size_t size)
{
    return is_doomed() ? NULL : __real_aligned_alloc(alignment, size);
}

void *__wrap_mmap64(void *at, size_t size, int access, int flags, int fd, off_t offset)
{
    return is_doomed() ? MAP_FAILED : __real_mmap64(at, size, access, flags, fd, offset);
}

void *__wrap_mremap(void *at, size_t size, size_t new_size, int flags)
{
    return is_doomed() ? MAP_FAILED : __real_mremap(at, size, new_size, flags);
}
// NOLINTEND(bugprone-reserved-identifier)

/* A reply may be missing, or stop at the memory limit, or still be right; but never wrong. */
static void expect_honesty(const char *name, const json_t *reply, const json_t *whole)
{
    if (!reply || json_object_get(reply, "text"))
        return;
    if (json_object_get(reply, "limit")) {
        EXPECT(reply, "{s:s, s:s}", "status", "limit_reached", "limit", "memory");
        return;
    }
    static const char *const facts[] = {"http", "code", "status", "legal", "solved", "reachable"};
    for (int i = 0; i < COUNT_OF(facts); i++)
        expect(name, reply, keep(json_pack("{s:O?}", facts[i], json_object_get(whole, facts[i]))));
    const char *optimum = json_object_get(whole, "legal") ? "optimal_moves" : "moves";
    if (json_is_integer(json_object_get(reply, optimum)))
        ck_assert_int_eq(integer_at(reply, optimum), integer_at(whole, optimum));
}

/* `ask` checks that nothing leaks. */
static void fail_each_allocation(const char *name, Question question)
{
    allocations = 0;
    doomed = -1;
    const json_t *whole = ask(question);
    const long count = allocations;
    int missing = 0;
    for (doomed = 0; doomed < count; doomed++) {
        allocations = 0;
        const json_t *reply = ask(question);
        missing += !reply;
        expect_honesty(name, reply, whole);
    }
    ck_assert_msg(missing > 0, "%s: no failure was felt", name);
}

START_TEST(each_case_survives_each_failure)
{
    const Case test = case_at(_i);
    fail_each_allocation(test.name, test.question);
}
END_TEST

/* Large enough for blocks that are mapped, and that grow. */
START_TEST(a_long_string_survives_each_failure)
{
    static char id[3 << 20];
    memset(id, 'n', sizeof id - 1);
    json_t *request =
        json_pack("{s:s, s:[i,i], s:[i,i]}", "id", id, "initial", 1, 0, "final", 0, 1);
    fail_each_allocation(__func__, (Question){"garage", .body = body_of(keep(request))});
}
END_TEST

/* jansson aborts if it is refused memory in the middle of a number. */
START_TEST(a_long_number_survives_each_failure)
{
    const json_t *request = keep(json_sprintf("{\"board\": \"AA./\", \"id\": 1.%09999d}", 1));
    fail_each_allocation(__func__, (Question){"solve", .body = body_of(request)});
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_case_survives_each_failure, 0, case_count());
    tcase_add_test(tests, a_long_string_survives_each_failure);
    tcase_add_test(tests, a_long_number_survives_each_failure);
}
