#include "http/report/report.h"

#include <math.h>

const double bucket_seconds[DURATION_BUCKETS] = {
    0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05,
    0.1,    0.25,    0.5,    1,     2.5,    5,     10,   60,    INFINITY,
};

static Ending ending_of(const Reply *reply)
{
    static const Ending endings[REPLY_OUTCOME_COUNT] = {
        [REPLY_OK] = ENDING_OK,
        [REPLY_SOLVED] = ENDING_SOLVED,
        [REPLY_UNSOLVABLE] = ENDING_UNSOLVABLE,
        [REPLY_LIMIT_REACHED] = ENDING_LIMIT_REACHED,
        [REPLY_ERROR] = ENDING_REJECTED,
    };
    if (reply->outcome != REPLY_ERROR || reply->status < 500)
        return endings[reply->outcome];
    return reply->status == 500 ? ENDING_FAULT : ENDING_OVERLOADED;
}

void report_reply(Report *report, const Reply *reply)
{
    report->status = reply->status;
    report->problem_code = reply->problem_code;
    report->ending = ending_of(reply);
    report->bytes_out = reply->body.size;
}

void tally_add(Tally *tally, const Report *report)
{
    const double seconds = (double)report->duration_ns / 1e9;
    int bucket = 0;
    while (seconds > bucket_seconds[bucket])
        bucket++;
    tally->durations[bucket]++;
    tally->seconds += seconds;
    tally->endings[report->ending]++;
    tally->lines += report->lines;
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
        [ENDING_FAULT] = "fault",
    };
    return names[ending];
}

size_t count_line_ends(Text text)
{
    size_t count = 0;
    for (size_t at = 0; (at = text_find(text, '\n')) < text.size; count++)
        text = text_from(text, at + 1);
    return count;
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
