/* A batch of boards. However it is cut up, each line that is not blank gets one reply, in order. */
#include "api/batch.h"
#include "fuzz/fuzz.h"

static void answer_in_pieces(Text body, size_t piece_lines, Reply *reply)
{
    const Batch batch = {endpoint_solve, {.max_time_limit_ms = 60000}, .max_line_bytes = 200};
    const Effort effort = {.budget = reply->body.arena->budget, .allowance = FUZZ_ALLOWANCE};
    for (Lines rest = lines_of(body); rest.text.size > 0;)
        for (Lines piece = lines_cut(&rest, piece_lines); piece.text.size > 0;) {
            Effort easy = effort;
            Effort hard = effort;
            if (!batch_answer_easy(&batch, &piece, &easy, reply))
                batch_answer_hard(&batch, &piece, &hard, reply);
        }
}

static void require_reply_to(json_int_t number, Text *replies)
{
    const Text line = take_line(replies);
    json_t *reply = json_loadb(line.bytes, line.size, JSON_ALLOW_NUL, NULL);
    REQUIRE(json_integer_value(json_object_get(reply, "line")) == number);
    REQUIRE(json_is_string(json_object_get(reply, "status")));
    json_decref(reply);
}

static void require_replies(Text body, Text replies)
{
    const char ending = text_holds(body, '\n') ? '\n' : '\r';
    json_int_t number = 1;
    for (size_t start = 0, end = 0; end <= body.size; end++) {
        if (end < body.size && body.bytes[end] != ending)
            continue;
        if (text_trim(text_slice(body, start, end)).size > 0)
            require_reply_to(number, &replies);
        start = end + 1;
        number++;
    }
    REQUIRE(replies.size == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Text body = {(const char *)data, size};
    Problem problem;
    if (!batch_accepts(body, 50, &problem))
        return 0;
    Arena arena = {.budget = &(Budget){.limit = 1 << 28}};
    Reply reply = {.body = {.arena = &arena}};
    answer_in_pieces(body, 1 + size % 7, &reply);
    require_replies(body, buffer_text(&reply.body));
    arena_release_all(&arena);
    return 0;
}
