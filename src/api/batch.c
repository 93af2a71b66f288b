#include "api/batch.h"

enum { ENOUGH_TO_SEND = 256 << 10, ENOUGH_WORK = 1000000 };

static bool is_blank(Text line)
{
    return text_trim(line).size == 0;
}

/* Without its ending. There must be a line left. */
static Text take_line(Lines *lines)
{
    const Text text = lines->text;
    const size_t end = text_find(text, lines->ending);
    lines->text = text_from(text, end < text.size ? end + 1 : end);
    lines->number++;
    return text_slice(text, 0, end);
}

Lines lines_of(Text body)
{
    return (Lines){.text = body, .number = 1, .ending = text_holds(body, '\n') ? '\n' : '\r'};
}

Lines lines_cut(Lines *lines, size_t count)
{
    Lines front = *lines;
    for (; count > 0 && lines->text.size > 0; count--)
        take_line(lines);
    front.text.size -= lines->text.size;
    return front;
}

/* Other bytes that are not UTF-8 spoil only their own line, but UTF-16 has no lines to spare. */
static bool is_utf16(Text body)
{
    const Text start = text_slice(body, 0, body.size < 2 ? body.size : 2);
    return text_is(start, "\xFF\xFE") || text_is(start, "\xFE\xFF") || text_holds(start, '\0');
}

bool batch_accepts(Text body, size_t max_requests, Problem *problem)
{
    if (is_utf16(body))
        return problem_set(problem, PROBLEM_BAD_REQUEST,
                           "The body is not UTF-8; it looks like UTF-16. Save it as UTF-8.");
    size_t requests = 0;
    for (Lines lines = lines_of(body); lines.text.size > 0 && requests <= max_requests;)
        requests += !is_blank(take_line(&lines));
    if (requests == 0)
        return problem_set(problem, PROBLEM_EMPTY_BODY,
                           "The batch is empty. Send one request on each line.");
    if (requests > max_requests)
        return problem_set(problem, PROBLEM_BODY_TOO_LARGE,
                           "The batch has more than %zu lines. Split it into smaller ones.",
                           max_requests);
    return true;
}

static Call take_call(const Batch *batch, Lines *lines)
{
    Call call = batch->call;
    call.line = lines->number;
    call.body = take_line(lines);
    return call;
}

static void answer(const Batch *batch, Call *call, Effort *effort, Reply *reply)
{
    if (is_blank(call->body))
        return;
    if (call->body.size <= batch->max_line_bytes) {
        call->started_ns = monotonic_ns();
        batch->endpoint(call, effort, reply);
        return;
    }
    Problem problem;
    problem_set(&problem, PROBLEM_BODY_TOO_LARGE,
                "The line is longer than %zu bytes. Send a smaller puzzle.", batch->max_line_bytes);
    problem_write(&problem, call, reply);
}

bool batch_answer_easy(const Batch *batch, Lines *lines, Effort *effort, Reply *reply)
{
    const Effort fresh = *effort;
    while (lines->text.size > 0 && reply->body.size < ENOUGH_TO_SEND &&
           effort->work < ENOUGH_WORK) {
        const size_t size_before = reply->body.size;
        Lines after = *lines;
        Call call = take_call(batch, &after);
        Effort own = fresh;
        answer(batch, &call, &own, reply);
        effort->work += own.work;
        effort->states += own.states;
        if (own.halt == HALT_ALLOWANCE || own.halt == HALT_MEMORY || reply->body.failed) {
            buffer_rewind(&reply->body, size_before);
            return false;
        }
        *lines = after;
    }
    return true;
}

void batch_answer_hard(const Batch *batch, Lines *lines, Effort *effort, Reply *reply)
{
    const size_t size_before = reply->body.size;
    Call call = take_call(batch, lines);
    answer(batch, &call, effort, reply);
    if (!reply->body.failed)
        return;
    Problem problem;
    problem_set(&problem, PROBLEM_OVERLOADED,
                "The server had no memory left for this line. Send it again in a moment.");
    buffer_rewind(&reply->body, size_before);
    problem_write(&problem, &call, reply);
}
