#include "api/ask.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_PARAMETERS = 16, PLENTY = 1 << 30, MAX_TIME_LIMIT_MS = 60000 };

const struct NamedEndpoint endpoints[ENDPOINT_COUNT] = {
    {"solve", endpoint_solve},       {"garage", endpoint_garage}, {"check", endpoint_check},
    {"parse", endpoint_parse},       {"hint", endpoint_hint},     {"analyze", endpoint_analyze},
    {"generate", endpoint_generate},
};

static json_t *kept;

__attribute__((constructor)) static void set_up(void)
{
    endpoints_init();
    kept = json_array();
}

void fail_requirement(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: not so: %s\n", file, line, condition);
    abort();
}

json_t *keep(json_t *json)
{
    REQUIRE(json_array_append_new(kept, json) == 0);
    return json;
}

void forget_all(void)
{
    json_array_clear(kept);
}

static size_t split_query(Text query, QueryParameter *parameters)
{
    size_t count = 0;
    while (query.size > 0 && count < MOST_PARAMETERS) {
        const Text pair = text_slice(query, 0, text_find(query, '&'));
        const size_t equals = text_find(pair, '=');
        parameters[count++] =
            (QueryParameter){text_slice(pair, 0, equals),
                             equals < pair.size ? text_from(pair, equals + 1) : (Text){0}};
        query = text_from(query, pair.size + (pair.size < query.size));
    }
    return count;
}

static json_t *read_reply(const Call *call, const Reply *reply)
{
    const Text body = buffer_text(&reply->body);
    REQUIRE(body.size > 0 && body.bytes[body.size - 1] == '\n');
    REQUIRE((reply->status == 200) == (reply->outcome != REPLY_ERROR));
    json_t *json = NULL;
    if (call->prefers_text) {
        for (size_t at = 0; at < body.size;) {
            const uint32_t character = text_next(body, &at);
            REQUIRE(character == '\n' ||
                    (character >= ' ' && (character < 0x7F || character > 0x9F)));
        }
        json = json_pack("{s:s%}", "text", body.bytes, body.size);
    } else {
        REQUIRE(text_find(body, '\n') == body.size - 1);
        json = json_loadb(body.bytes, body.size, JSON_REJECT_DUPLICATES, NULL);
    }
    REQUIRE(json_object_set_new(json, "http", json_integer(reply->status)) == 0);
    return keep(json);
}

json_t *ask(Question question)
{
    QueryParameter parameters[MOST_PARAMETERS];
    const Call call = {.body = question.body,
                       .query = parameters,
                       .query_count = split_query(question.query, parameters),
                       .prefers_text = question.prefers_text,
                       .line = question.line,
                       .started_ns = monotonic_ns(),
                       .max_time_limit_ms = MAX_TIME_LIMIT_MS};
    Budget budget = {.limit = question.memory ? question.memory : PLENTY};
    Effort effort = {.budget = &budget, .allowance = question.allowance};
    Arena arena = {.budget = &budget};
    Reply reply = {.body = {.arena = &arena}};

    question.endpoint(&call, &effort, &reply);
    json_t *json = reply.body.failed ? NULL : read_reply(&call, &reply);
    arena_release_all(&arena);
    REQUIRE(budget.used == 0);
    return json;
}

Text body_of(const json_t *json)
{
    if (!json_is_string(json)) {
        char *text = json_dumps(json, JSON_COMPACT);
        json = keep(json_string_nocheck(text));
        free(text);
    }
    return (Text){json_string_value(json), json_string_length(json)};
}

json_t *post(Endpoint *endpoint, json_t *request)
{
    return ask((Question){.endpoint = endpoint, .body = body_of(keep(request))});
}

json_t *posting_back(json_t *request, const char *field, json_t *state, const json_t *reply)
{
    json_t *copy = json_copy(request);
    json_object_set(copy, field, state);
    json_object_set(copy, "target", json_object_get(reply, "target"));
    json_object_set(copy, "goal", json_object_get(reply, "goal"));
    return copy;
}
