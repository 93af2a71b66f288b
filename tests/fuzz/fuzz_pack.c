/* An order for a pack. Its lines are numbered in order, no two puzzles share a fingerprint, and
 * only a line that says why may end it early. */
#include "api/generate/pack.h"
#include "fuzz/fuzz.h"

static void require_lines(Text lines, size_t count)
{
    json_t *fingerprints = keep(json_object());
    for (size_t number = 1; number <= count; number++) {
        const Text line = take_line(&lines);
        json_t *reply = keep(json_loadb(line.bytes, line.size, JSON_ALLOW_NUL, NULL));
        REQUIRE(json_integer_value(json_object_get(reply, "line")) == (json_int_t)number);
        if (json_object_get(reply, "limit"))
            break;
        const char *fingerprint = json_string_value(json_object_get(reply, "fingerprint"));
        REQUIRE(fingerprint && !json_object_get(fingerprints, fingerprint));
        json_object_set(fingerprints, fingerprint, reply);
    }
    REQUIRE(lines.size == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Call call = {.body = {(const char *)data, size},
                       .started_ns = monotonic_ns(),
                       .max_time_limit_ms = 60000};
    Budget budget = {.limit = 1 << 28};
    Arena arena = {.budget = &budget};
    Reply reply = {.body = {.arena = &arena}};
    Pack *pack = pack_open(&call, &budget, &reply);
    if (pack) {
        /* One allowance for all of it, since a pack may have a million puzzles. */
        Effort effort = {.budget = &budget, .allowance = (uint64_t)20 * FUZZ_ALLOWANCE};
        bool goes_on = true;
        for (size_t i = 0; i < pack_part_count(pack) && goes_on; i++) {
            PackPart *part = pack_draft(pack, i, &effort, &arena);
            REQUIRE(part);
            goes_on = pack_write(pack, part, &effort, &reply);
        }
        require_lines(buffer_text(&reply.body), pack_size(pack));
        pack_close(pack);
    }
    arena_release_all(&arena);
    REQUIRE(budget.used == 0);
    forget_all();
    return 0;
}
