/* Board text. Each state of a solution, posted back, must be the same board with cars moved. */
#include "fuzz/fuzz.h"

static void post_back(json_t *state, const json_t *solution, const json_t *start)
{
    const bool is_cars = json_is_object(json_array_get(state, 0));
    json_t *size = json_pack("{s:O, s:O}", "rows", json_object_get(start, "rows"), "cols",
                             json_object_get(start, "cols"));
    if (!is_cars)
        json_object_clear(size);
    const json_t *parsed =
        post("parse", posting_back(keep(size), is_cars ? "cars" : "board", state, solution));
    static const char *const constants[] = {"http", "rows", "cols", "walls", "target"};
    for (size_t i = 0; i < sizeof constants / sizeof *constants; i++)
        REQUIRE(json_equal(json_object_get(parsed, constants[i]),
                           json_object_get(start, constants[i])));
    REQUIRE(json_array_size(json_object_get(parsed, "cars")) ==
            json_array_size(json_object_get(start, "cars")));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Text text = {(const char *)data, size};
    const json_t *start = ask((Question){.endpoint = "parse", .body = text});
    if (json_object_get(start, "cars") && !text_holds(text, '{')) {
        const json_t *solution =
            ask((Question){.endpoint = "solve", .body = text, .allowance = FUZZ_ALLOWANCE});
        const json_t *states = json_object_get(solution, "states");
        for (size_t i = 0; i < json_array_size(states); i++)
            post_back(json_array_get(states, i), solution, start);
    }
    forget_all();
    return 0;
}
