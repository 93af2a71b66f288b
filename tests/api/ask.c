#include "api/ask.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_PARAMETERS = 16, PLENTY = 1 << 30, MAX_TIME_LIMIT_MS = 60000 };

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

/* Takes a tag, whose attributes must be well formed, off the front. Returns its name. */
static Text take_tag(Text *xml, bool *is_empty)
{
    const size_t end = text_find(*xml, '>');
    REQUIRE(end > 1 && end < xml->size);
    *is_empty = xml->bytes[end - 1] == '/';
    Text rest = text_slice(*xml, 1, end - *is_empty);
    REQUIRE(!text_holds(rest, '<') && !text_holds(rest, '&'));
    const Text name = text_slice(rest, 0, text_find(rest, ' '));
    for (rest = text_from(rest, name.size); rest.size > 0;) {
        const size_t open = text_find(rest, '\'');
        REQUIRE(rest.bytes[0] == ' ' && open < rest.size && rest.bytes[open - 1] == '=');
        rest = text_from(rest, open + 1);
        REQUIRE(text_holds(rest, '\''));
        rest = text_from(rest, text_find(rest, '\'') + 1);
    }
    *xml = text_from(*xml, end + 1);
    return name;
}

/* Takes an element off the front. Only those that show words hold text, and they hold nothing else,
 * so an id that became markup would be noticed. */
static void take_element(Text *xml)
{
    bool is_empty;
    REQUIRE(text_starts_with_one_of(*xml, "<"));
    const Text name = take_tag(xml, &is_empty);
    if (is_empty)
        return;
    if (text_is(name, "title") || text_is(name, "text")) {
        for (; xml->size > 0 && xml->bytes[0] != '<'; *xml = text_from(*xml, 1))
            REQUIRE(xml->bytes[0] != '>' && !text_starts_with(*xml, text_of("\xEF\xBF\xBE")) &&
                    !text_starts_with(*xml, text_of("\xEF\xBF\xBF")) &&
                    (xml->bytes[0] != '&' || text_starts_with(*xml, text_of("&#"))));
    } else {
        while (!text_starts_with(*xml, text_of("</")))
            take_element(xml);
    }
    REQUIRE(text_starts_with(*xml, text_of("</")));
    REQUIRE(text_equals(text_from(take_tag(xml, &is_empty), 1), name));
}

static json_t *read_reply(const Call *call, const Reply *reply)
{
    const Text body = buffer_text(&reply->body);
    REQUIRE(body.size > 0 && body.bytes[body.size - 1] == '\n');
    REQUIRE((reply->status == 200) == (reply->outcome != REPLY_ERROR));
    json_t *json = NULL;
    const bool is_picture = strcmp(reply->content_type, "image/svg+xml") == 0;
    if (is_picture) {
        Text xml = body;
        take_element(&xml);
        REQUIRE(text_is(xml, "\n"));
    }
    if (call->format != FORMAT_JSON || is_picture) {
        for (size_t at = 0; at < body.size;) {
            const uint32_t character = text_next(body, &at);
            REQUIRE(character == '\n' ||
                    (character >= ' ' && (character < 0x7F || character > 0x9F)));
        }
        json = json_pack("{s:s%}", is_picture ? "svg" : "text", body.bytes, body.size);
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
                       .format = question.prefers_text ? FORMAT_TEXT : FORMAT_JSON,
                       .line = question.line,
                       .started_ns = monotonic_ns(),
                       .max_time_limit_ms = MAX_TIME_LIMIT_MS};
    Budget budget = {.limit = question.memory ? question.memory : PLENTY};
    Effort effort = {.budget = &budget, .allowance = question.allowance};
    Arena arena = {.budget = &budget};
    Reply reply = {.body = {.arena = &arena}};

    operation_serve(operation_named(question.endpoint), &call, &effort, &reply);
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

json_t *post(const char *endpoint, json_t *request)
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
