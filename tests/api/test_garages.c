/* Replies about large garages: what they leave out, and that they can be posted back. */
#include "api/expect.h"
#include "puzzles/garage/garage.h"

static json_t *numbers(int count, int first_car, int flip)
{
    json_t *spots = json_array();
    for (int spot = 0; spot < count; spot++)
        json_array_append_new(spots, json_integer(spot < first_car ? 0 : spot ^ flip));
    return spots;
}

START_TEST(the_longest_answer_without_lanes_can_be_checked)
{
    json_t *garage = keep(json_pack("{s:o, s:o}", "initial", numbers(GARAGE_MAX_SPOTS, 2, 0),
                                    "final", numbers(GARAGE_MAX_SPOTS, 2, 1)));
    const json_t *answer = post("garage", json_incref(garage));
    json_object_set(garage, "actions", json_object_get(answer, "actions"));
    EXPECT(post("check", json_incref(garage)), "{s:b, s:i}", "solved", true, "optimal_moves",
           (GARAGE_MAX_SPOTS - 2) / 2 * 3);
}
END_TEST

START_TEST(actions_are_left_out_past_16_mib)
{
    char id[MAX_CAR_ID_BYTES + 1] = "";
    memset(id, '\1', MAX_CAR_ID_BYTES); /* six bytes each, as JSON */
    json_t *actions = json_array();
    for (int i = 0; i < 11001; i++)
        json_array_append_new(actions, json_pack("[i,i]", i % 2, 1 - i % 2));
    EXPECT(post("check", json_pack("{s:[s,i], s:[i,s], s:o, s:b}", "initial", id, 0, "final", 0, id,
                                   "actions", actions, "states", false)),
           "{s:b, s:i, s:n, s:b}", "solved", true, "moves", 11001, "actions", "actions_omitted",
           true);
}
END_TEST

START_TEST(every_car_of_the_largest_garage_drives_out)
{
    json_t *wanted = numbers(GARAGE_MAX_SPOTS, 0, 0);
    json_array_remove(wanted, 0);
    /* The car at the exit is due last, so it first moves aside. */
    EXPECT(post("garage",
                json_pack("{s:o, s:o, s:[i], s:b}", "initial", numbers(GARAGE_MAX_SPOTS, 1, 0),
                          "retrieve", wanted, "exits", GARAGE_MAX_SPOTS - 1, "drive", true)),
           "{s:i}", "moves", GARAGE_MAX_SPOTS);
}
END_TEST

START_TEST(too_many_moves_are_not_ranked)
{
    json_t *spots = numbers(100, 50, 0);
    EXPECT(post("hint", json_pack("{s:o, s:O}", "initial", spots, "final", spots)), "{s:s}", "code",
           "too_large");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_longest_answer_without_lanes_can_be_checked);
    tcase_add_test(tests, actions_are_left_out_past_16_mib);
    tcase_add_test(tests, every_car_of_the_largest_garage_drives_out);
    tcase_add_test(tests, too_many_moves_are_not_ranked);
}
