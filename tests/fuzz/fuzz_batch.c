/* A file of boards or of garages. Each record gets one reply, and the records are the same when the
 * file comes in two parts. */
#include "api/endpoints/batch.h"
#include "fuzz/fuzz.h"

static void require_reply(const BatchRecord *record, Contents contents)
{
    const Batch batch = {operation_named(contents == BOARDS ? "solve" : "garage"),
                         {.max_time_limit_ms = 60000},
                         .max_line_bytes = 400};
    Arena arena = {.budget = &(Budget){.limit = 1 << 28}};
    Reply reply = {.body = {.arena = &arena}};
    batch_answer(&batch, record, &(Effort){.budget = arena.budget, .allowance = FUZZ_ALLOWANCE},
                 &reply);
    Text rest = buffer_text(&reply.body);
    const Text line = take_line(&rest);
    json_t *json = json_loadb(line.bytes, line.size, JSON_ALLOW_NUL, NULL);
    REQUIRE(rest.size == 0 && json_is_string(json_object_get(json, "status")));
    REQUIRE(json_integer_value(json_object_get(json, "line")) == (json_int_t)record->line);
    json_decref(json);
    arena_release_all(&arena);
}

static void require_records(const uint8_t *data, size_t size, Contents contents)
{
    const Text file = {(const char *)data, size};
    const size_t first_part = size > 0 ? data[size - 1] % size : 0;
    Records whole = records_of(file, false);
    whole.contents = contents;
    Records parts = whole;
    parts.text.size = first_part;
    parts.has_more = true;
    size_t line = 1;
    for (BatchRecord record, again; records_next(&whole, &record); line = record.line) {
        if (!records_next(&parts, &again)) {
            REQUIRE(parts.has_more);
            parts.text.size += size - first_part;
            parts.has_more = false;
            REQUIRE(records_next(&parts, &again));
        }
        REQUIRE(record.line >= line && record.line == again.line);
        REQUIRE(text_equals(record.text, again.text));
        require_reply(&record, contents);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    require_records(data, size, BOARDS);
    require_records(data, size, size % 2 ? GARAGES : GARAGES_WITH_JOB);
    return 0;
}
