#include "samples.h"

#include "api/reply/json.h"
#include "support/client.h"
#include "support/lots.h"
#include "support/naive.h"

/* The spots hold 0, 1, 2, ... at first, and end turned round by `shift`. */
static Buffer begin_garage(int spots, int shift)
{
    Buffer out = new_buffer();
    put_raw(&out, "{");
    for (int is_final = 0; is_final <= 1; is_final++) {
        put_raw(put_key(&out, is_final ? "final" : "initial"), "[");
        for (int spot = 0; spot < spots; spot++)
            put_integer(&out, (spot + is_final * shift) % spots);
        put_end(&out, "]");
    }
    return out;
}

const char *endless_garage(int time_limit_ms)
{
    enum { SIDE = 7, SPOTS = SIDE * SIDE };
    Buffer out = begin_garage(SPOTS, SPOTS / 2);
    put_integer(put_key(&out, "time_limit_ms"), time_limit_ms);
    put_raw(put_key(&out, "lanes"), "[");
    put_pair(&out, 0, SIDE + 1); /* with a triangle, parity rules nothing out */
    for (int spot = 0; spot < SPOTS; spot++) {
        if (spot % SIDE > 0)
            put_pair(&out, spot - 1, spot);
        if (spot >= SIDE)
            put_pair(&out, spot - SIDE, spot);
    }
    put_end(&out, "]}");
    return string_of(&out);
}

int start_endless_search(const Server *server)
{
    const int socket = raw_post(server, "/garage", endless_garage(60000));
    await_metric(server, HEAVY_SEARCHES, 1);
    return socket;
}

const char *shifted_garage(int spots)
{
    Buffer out = begin_garage(spots, 1);
    put_end(&out, "}");
    return string_of(&out);
}

static void place_if_free(char *board, char id, Random *random)
{
    const bool vertical = random_below(random, 2);
    const int length = random_below(random, 4) ? 2 : 3;
    const int line = random_below(random, 6);
    const int along = random_between(random, 0, 6 - length);
    const int step = vertical ? 6 : 1;
    char *first = board + (vertical ? along * 6 + line : line * 6 + along);
    for (int i = 0; i < length; i++)
        if (first[i * step] != '.')
            return;
    for (int i = 0; i < length; i++)
        first[i * step] = id;
}

Sample random_sample(Random *random)
{
    Sample sample = {.board = "............AA......................"};
    for (int id = 'B'; id <= 'W'; id++)
        place_if_free(sample.board, (char)id, random);
    const Lot lot = lot_from_text(sample.board);
    const int optimum = naive_optimum(&lot, 5000);
    if (optimum == NAIVE_GAVE_UP)
        return random_sample(random);
    if (optimum == NAIVE_UNSOLVABLE)
        snprintf(sample.answer, sizeof sample.answer, "\"status\":\"unsolvable\",");
    else
        snprintf(sample.answer, sizeof sample.answer, "\"status\":\"solved\",\"moves\":%d,",
                 optimum);
    return sample;
}
