#include "api/expect.h"
#include "puzzles/garage/garage.h"
#include "puzzles/lot/lot.h"

/* Spot 0 is empty, and the first `moved` cars each go one spot down. */
static json_t *shifting_garage(int spots, int moved)
{
    json_t *initial = json_pack("[i]", 0);
    json_t *final = json_array();
    for (int spot = 1; spot < spots; spot++) {
        json_t *car = keep(json_sprintf("a name that starts like every other %06d", spot));
        json_array_append(initial, car);
        json_array_append(final, car);
    }
    json_array_insert_new(final, (size_t)moved, json_integer(0));
    return json_pack("{s:o, s:o}", "initial", initial, "final", final);
}

START_TEST(the_largest_garage_is_solved_without_its_states)
{
    const int moves = GARAGE_MAX_SPOTS - 1;
    EXPECT(post("garage", shifting_garage(GARAGE_MAX_SPOTS, moves)), "{s:i, s:n, s:b}", "moves",
           moves, "states", "states_omitted", true);
}
END_TEST

START_TEST(a_larger_garage_is_refused)
{
    EXPECT(post("garage", shifting_garage(GARAGE_MAX_SPOTS + 1, 0)), "{s:s}", "code", "too_large");
}
END_TEST

START_TEST(states_are_left_out_only_past_16_mib)
{
    enum { SPOTS = 1000 };
    const json_t *state = json_object_get(keep(shifting_garage(SPOTS, 0)), "initial");
    const int fitting = (int)((16 << 20) / (body_of(state).size + 1));
    const json_t *reply = post("garage", shifting_garage(SPOTS, fitting - 1));
    ck_assert_uint_eq(json_array_size(json_object_get(reply, "states")), fitting);
    EXPECT(reply, "{s:n}", "states_omitted");
    EXPECT(post("garage", shifting_garage(SPOTS, fitting)), "{s:n, s:b}", "states",
           "states_omitted", true);
}
END_TEST

START_TEST(states_that_are_left_out_take_no_memory)
{
    const Text body = body_of(keep(shifting_garage(1000, 999)));
    const Question question = {.endpoint = "garage", .body = body, .memory = 2 << 20};
    EXPECT(ask(question), "{s:b}", "states_omitted", true);
}
END_TEST

static json_t *board_of_cars(int count)
{
    json_t *cars = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(cars, json_pack("{s:i, s:i, s:i, s:i, s:s}", "id", i, "row", i / 8,
                                              "col", i % 8 * 2, "length", 2, "orientation", "h"));
    return json_pack("{s:o, s:i, s:i, s:i}", "cars", cars, "rows", LOT_MAX_SIDE, "cols",
                     LOT_MAX_SIDE, "target", 7);
}

START_TEST(a_board_holds_128_cars_and_no_more)
{
    EXPECT(post("solve", board_of_cars(LOT_MAX_CARS)), "{s:i}", "steps", 16);
    for (int more = 1; more <= 2; more++)
        EXPECT(post("solve", board_of_cars(LOT_MAX_CARS + more)), "{s:s}", "code", "too_large");
}
END_TEST

START_TEST(a_cars_id_has_256_bytes_and_no_more)
{
    const char *id = json_string_value(keep(json_sprintf("%0*d", 256 + _i, 1)));
    const char *code = _i > 0 ? "too_large" : NULL;
    json_t *garage = json_pack("{s:[s,i], s:[i,s]}", "initial", id, 0, "final", 0, id);
    EXPECT(post("garage", garage), "{s:s?}", "code", code);
    EXPECT(post("solve", json_sprintf("A,A,.\n%s,%s,.", id, id)), "{s:s?}", "code", code);
}
END_TEST

static json_t *shuttling(int moves)
{
    json_t *actions = json_array();
    for (int i = 0; i < moves; i++)
        json_array_append_new(actions, json_string(i % 2 ? "A-1" : "A+1"));
    return json_pack("{s:s, s:o}", "board", "AA./", "actions", actions);
}

START_TEST(a_check_takes_10000_moves_and_no_more)
{
    EXPECT(post("check", shuttling(10000)), "{s:i}", "moves", 10000);
    EXPECT(post("check", shuttling(10001)), "{s:s}", "code", "too_large");
}
END_TEST

START_TEST(bytes_that_are_not_utf8_are_refused)
{
    const Text good = text_of("AA./");
    const Question questions[] = {
        {"solve", .body = text_of("AA./\xE9\xE9.")},
        {"solve", .body = text_of("{\"id\": \"\xED\xA0\x80\"}")},
        {"solve", .body = good, .query = text_of("id=\xFF")},
    };
    for (int i = 0; i < COUNT_OF(questions); i++)
        EXPECT(ask(questions[i]), "{s:i, s:s}", "http", 400, "detail", "UTF-8");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_largest_garage_is_solved_without_its_states);
    tcase_add_test(tests, a_larger_garage_is_refused);
    tcase_add_test(tests, states_are_left_out_only_past_16_mib);
    tcase_add_test(tests, states_that_are_left_out_take_no_memory);
    tcase_add_test(tests, a_board_holds_128_cars_and_no_more);
    tcase_add_loop_test(tests, a_cars_id_has_256_bytes_and_no_more, 0, 2);
    tcase_add_test(tests, a_check_takes_10000_moves_and_no_more);
    tcase_add_test(tests, bytes_that_are_not_utf8_are_refused);
}
