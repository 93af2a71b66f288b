#include "visitors.h"

#include "api/endpoints/operations.h"

#include <check.h>
#include <sys/socket.h>
#include <unistd.h>

static const Sample *pick(const Soak *soak, Random *random)
{
    return &soak->samples[random_below(random, SAMPLE_COUNT)];
}

/* Large requests share memory with long searches, and may be refused. */
static void expect_unless_overloaded(Response response, const char *part)
{
    ck_assert_holds(response.body, response.status == 503 ? "overloaded" : part);
}

static const char *batch_of_samples(const Soak *soak, int count)
{
    Buffer body = new_buffer();
    for (int i = 0; i < count; i++)
        buffer_format(&body, "%s\n", soak->samples[i % SAMPLE_COUNT].board);
    return string_of(&body);
}

/* Small requests are never refused. */
static void ask_in_the_crowd(const Soak *soak, Random *random)
{
    enum { AT_ONCE = 20 };
    const int *sockets = &soak->crowd[random_below(random, CROWD / AT_ONCE) * AT_ONCE];
    const Sample *asked[AT_ONCE];
    for (int i = 0; i < AT_ONCE; i++) {
        asked[i] = pick(soak, random);
        ck_assert(raw_send_post(sockets[i], "/solve", asked[i]->board));
    }
    for (int i = 0; i < AT_ONCE; i++)
        ck_assert_holds(raw_receive(sockets[i]).body, asked[i]->answer);
}

static void send_a_batch(const Soak *soak, Random *random)
{
    const int count = random_between(random, 1, 2000);
    const Response response =
        http_post(&soak->server, "/solve/batch", batch_of_samples(soak, count));
    expect_unless_overloaded(response, "{\"line\":1,");
    const char *reply = response.body;
    for (int i = 0; response.status == 200 && i < count; i++) {
        const Sentence wanted =
            say("{\"line\":%d,%s", i + 1, soak->samples[i % SAMPLE_COUNT].answer);
        if (strncmp(reply, wanted.text, strlen(wanted.text)))
            ck_abort_msg("wanted %s at %.200s", wanted.text, reply);
        reply = strchr(reply, '\n') + 1;
    }
}

static void order_a_pack(const Soak *soak, Random *random)
{
    const int count = random_between(random, 1, 300);
    const Sentence order =
        say("{\"moves\":[3,12],\"count\":%d,\"seed\":%d}", count, random_below(random, 1000));
    expect_unless_overloaded(http_post(&soak->server, "/generate/pack", order.text),
                             say("{\"line\":%d,\"status\":\"solved\"", count).text);
}

typedef struct {
    const char *operation, *body, *part_of_reply;
} Question;

/* It goes by the table of operations, so a new one cannot be left out. */
static void ask_every_endpoint(const Soak *soak, Random *random)
{
    const Sample *sample = pick(soak, random);
    const Question questions[] = {
        {"solve", sample->board, sample->answer},
        {"garage", shifted_garage(20), "\"moves\":19,"},
        {"check", "{\"board\":\"" EASY_BOARD "\",\"actions\":\"B+1 A+1\"}", "\"solved\":true"},
        {"hint", sample->board, sample->answer},
        {"analyze", sample->board, sample->answer},
        {"generate", "{\"moves\":5}", "\"moves\":5,"},
        {"parse", sample->board, "\"cars\""},
        {"picture", sample->board, "</svg>"},
        {"", "", ""},
    };
    const Question *question = questions;
    for (const Operation *operation = operations; operation->name; operation++, question++) {
        ck_assert_str_eq(question->operation, operation->name);
        for (int is_batch = 0; is_batch <= operation->has_batch; is_batch++) {
            const Sentence path = say("/%s%s", operation->name, is_batch ? "/batch" : "");
            expect_unless_overloaded(http_post(&soak->server, path.text, question->body),
                                     question->part_of_reply);
        }
    }
    expect_unless_overloaded(
        http_get(&soak->server, say("/picture?solve=true&board=%s", sample->board).text), "</svg>");
}

static void take_all_the_memory(const Soak *soak, Random *random)
{
    (void)random;
    expect_unless_overloaded(http_post(&soak->server, "/analyze?time_limit_ms=3000", ROOMY_BOARD),
                             "limit_reached");
}

static void ask_for_too_much(const Soak *soak, Random *random)
{
    const char *body = endless_garage(random_between(random, 1, 1500));
    expect_unless_overloaded(http_post(&soak->server, "/garage", body), "limit_reached");
}

static void send_a_large_garage(const Soak *soak, Random *random)
{
    const int spots = random_below(random, 2) ? 100000 : random_between(random, 2, 1800);
    expect_unless_overloaded(http_post(&soak->server, "/garage", shifted_garage(spots)),
                             spots < 100000 ? say("\"moves\":%d,", spots - 1).text : "\"status\"");
}

static void send_an_oversized_body(const Soak *soak, Random *random)
{
    const Request request = {
        .path = "/solve",
        .body = repeated(repeated(" ", 1 << 10), 17 << 10),
        .headers = {random_below(random, 2) ? "Expect:" : "Transfer-Encoding: chunked"},
    };
    ck_assert_int_eq(http_send(&soak->server, request).status, 413);
}

static void send_slowly(const Soak *soak, Random *random)
{
    const Sample *sample = pick(soak, random);
    const int socket = raw_connect(&soak->server);
    raw_send(socket, "POST /solve HTTP/1.1\r\nHost: test\r\nContent-Length: 36\r\n\r\n");
    for (const char *byte = sample->board; *byte; byte++) {
        sleep_ms(20);
        ck_assert(raw_send(socket, (char[]){*byte, '\0'}));
    }
    ck_assert_holds(raw_receive(socket).body, sample->answer);
    close(socket);
}

static void read_slowly(const Soak *soak, Random *random)
{
    const int socket = random_below(random, 2)
                           ? raw_post(&soak->server, "/garage", shifted_garage(1500))
                           : raw_post(&soak->server, "/solve/batch", batch_of_samples(soak, 30000));
    char bytes[4096];
    for (int i = random_below(random, 100); i > 0 && !soak->is_over; i--) {
        recv(socket, bytes, sizeof bytes, MSG_DONTWAIT);
        sleep_ms(100);
    }
    close(socket);
}

/* Leaves during its upload, its search or its batch, with or without a reset. */
static void vanish(const Soak *soak, Random *random)
{
    const int socket = raw_connect(&soak->server);
    const int kind = random_below(random, 5);
    if (kind == 0)
        raw_send(socket, "POST /solve HTTP/1.1\r\nHost: test\r\nContent-Length: 900000\r\n\r\n{");
    else if (kind == 1)
        raw_send_post(socket, "/garage", endless_garage(60000));
    else if (kind == 3)
        raw_send_post(socket, "/generate/pack", "{\"moves\":[3,30],\"count\":10000}");
    else if (kind == 2)
        raw_send_post(socket, "/solve/batch", batch_of_samples(soak, 500));
    else
        raw_send_post(socket, "/solve", pick(soak, random)->board);
    sleep_ms(random_below(random, 2) * random_below(random, 20));
    const struct linger reset = {.l_onoff = random_below(random, 2)};
    setsockopt(socket, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
    close(socket);
}

static void get_a_page(const Soak *soak, Random *random)
{
    static const char *const paths[] = {"/healthz", "/readyz", "/", "/openapi.json"};
    ck_assert_int_eq(http_get(&soak->server, paths[random_below(random, 4)]).status, 200);
}

const Visitor visitors[VISITOR_COUNT] = {
    {"20 of the crowd", ask_in_the_crowd, 20},
    {"batch", send_a_batch, 1000},
    {"pack", order_a_pack, 2000},
    {"every endpoint", ask_every_endpoint, 200},
    {"greedy search", take_all_the_memory, 10000},
    {"endless search", ask_for_too_much, 5000},
    {"large garage", send_a_large_garage, 1000},
    {"oversized body", send_an_oversized_body, 1000},
    {"slow sender", send_slowly, 0},
    {"slow reader", read_slowly, 0},
    {"vanishing client", vanish, 50},
    {"page", get_a_page, 100},
};
