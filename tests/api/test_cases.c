#include "api/cases.h"
#include "api/expect.h"

START_TEST(each_case_gets_its_reply)
{
    const Case test = case_at(_i);
    expect(test.name, ask(test.question), test.reply);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_case_gets_its_reply, 0, case_count());
}
