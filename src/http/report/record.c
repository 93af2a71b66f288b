#include "http/report/record.h"

static Ending ending_of(const Reply *reply)
{
    static const Ending endings[REPLY_OUTCOME_COUNT] = {
        [REPLY_OK] = ENDING_OK,
        [REPLY_SOLVED] = ENDING_SOLVED,
        [REPLY_UNSOLVABLE] = ENDING_UNSOLVABLE,
        [REPLY_LIMIT_REACHED] = ENDING_LIMIT_REACHED,
        [REPLY_ERROR] = ENDING_REJECTED,
    };
    const bool is_our_fault = reply->outcome == REPLY_ERROR && reply->status >= 500;
    return is_our_fault ? ENDING_OVERLOADED : endings[reply->outcome];
}

void record_reply(Record *record, const Reply *reply)
{
    record->status = reply->status;
    record->problem_code = reply->problem_code;
    record->ending = ending_of(reply);
    record->bytes_out = reply->body.size;
}

const char *ending_name(Ending ending)
{
    static const char *const names[ENDING_COUNT] = {
        [ENDING_OK] = "ok",
        [ENDING_SOLVED] = "solved",
        [ENDING_UNSOLVABLE] = "unsolvable",
        [ENDING_LIMIT_REACHED] = "limit_reached",
        [ENDING_REJECTED] = "rejected",
        [ENDING_OVERLOADED] = "overloaded",
        [ENDING_DISCONNECTED] = "disconnected",
        [ENDING_TIMED_OUT] = "timed_out",
    };
    return names[ending];
}

void buffer_add_thousandths(Buffer *buffer, int64_t value)
{
    for (int64_t weight = 100; weight > 0; weight /= 10)
        buffer_add_char(buffer, (char)('0' + value / weight % 10));
}

void buffer_add_milliseconds(Buffer *buffer, int64_t ns)
{
    const int64_t us = ns / 1000;
    buffer_add_integer(buffer, us / 1000);
    buffer_add_char(buffer, '.');
    buffer_add_thousandths(buffer, us % 1000);
}
