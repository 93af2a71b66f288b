#include "api/request/open.h"
#include "api/request/document.h"
#include "api/request/garage_text.h"
#include "api/request/values.h"

#include <ctype.h>
#include <sys/param.h>

/* What unpark itself writes around a puzzle, so that its output can be posted as it is. */
static bool is_left_from_reply(const json_t *root, const char *key, FieldSet known)
{
    static const char *const labels[] = {"line", "file", NULL};
    static const char *const findings[] = {"status", "seed",    "fingerprint",    "moves",
                                           "steps",  "actions", "states_omitted", NULL};
    const Text name = text_of(key);
    const bool is_array_of_states =
        text_is(name, "states") && json_is_array(json_object_get(root, key));
    if (field_named(name, known) >= 0 && !is_array_of_states)
        return false;
    const bool is_generated =
        json_object_get(root, "fingerprint") && json_object_get(root, "board");
    return text_choice(name, labels) >= 0 ||
           (is_generated && (is_array_of_states || text_choice(name, findings) >= 0));
}

static bool read_object(Request *request, Text text, FieldSet known)
{
    json_t *root = document_parse(text, "The body", &request->pool, &request->problem);
    if (!root)
        return false;
    /* The id goes first, so that a refusal of any other field can echo it. */
    json_t *id = json_object_get(root, "id");
    if (id && !fields_read_member(request, "id", id, known, &request->fields))
        return false;
    const char *key;
    json_t *value;
    json_object_foreach (root, key, value)
        if (!is_left_from_reply(root, key, known) &&
            !fields_read_member(request, key, value, known, &request->fields))
            return false;
    return true;
}

/* Numbers alone, among which 1 comes once, so that it cannot be a car of a board. */
static bool are_tiles(Text content)
{
    int ones = 0;
    for (size_t at = 0, start = 0; at <= content.size; at++) {
        if (at < content.size && isdigit((uint8_t)content.bytes[at]))
            continue;
        if (at < content.size && !text_starts_with_one_of(text_from(content, at), " \t\r\n,;/[]_"))
            return false;
        ones += text_is(text_slice(content, start, at), "1");
        start = at + 1;
    }
    return ones == 1;
}

/* Where an endpoint takes both puzzles, a garage shows by its query, its labels or its tiles. */
static Field field_for_text(const Request *request, Text content, FieldSet known)
{
    const FieldSet given = request->fields.given;
    const bool is_garage =
        text_shows_garage(content, known, given) ||
        (known & ONLY(FIELD_INITIAL) && !(given & BOARD_FIELDS) && are_tiles(content));
    return is_garage ? FIELD_INITIAL : FIELD_BOARD;
}

/* What a web page sends when it does not turn its request into JSON; or NULL. */
static const char *web_mistake(Text content)
{
    if (text_is(content, "[object Object]"))
        return "a JavaScript object that was not passed through JSON.stringify";
    if (text_starts_with(content, text_of("--")) &&
        memmem(content.bytes, MIN(content.size, 256), "form-data", strlen("form-data")))
        return "a multipart form";
    const size_t sign = text_find(text_slice(content, 0, MIN(content.size, 16)), '=');
    const bool is_form =
        sign < content.size && content.bytes[sign] == '=' &&
        field_named(text_slice(content, 0, sign), FIELDS(FIELD_ID, FIELD_PACK_SIZE)) >= 0 &&
        !text_holds(content, '\n') && !text_holds(content, ' ') && !document_opener(content);
    return is_form ? "a URL-encoded form" : NULL;
}

/* Reads the call's body into the request's fields, over those of the query. An object gives its
 * members. Anything else is one puzzle, as text or as a bare array, and becomes the text of
 * `board` or of `initial`, for that field's own reader to make sense of. */
static bool read_body(Request *request, FieldSet known)
{
    const FieldSet whole_puzzles =
        FIELDS(FIELD_BOARD, FIELD_STATE) | ONLY(FIELD_INITIAL) | ONLY(FIELD_MOVES);
    const Text body = request->call->body;
    if (!text_is_utf8(body))
        return refuse(request, PROBLEM_BAD_REQUEST, NULL,
                      "The body is not UTF-8 text. Save it as UTF-8, not as UTF-16 or in a "
                      "Windows code page.");
    const Text content = text_trim(body);
    if (content.size == 0)
        return request->fields.given & whole_puzzles ||
               refuse(request, PROBLEM_EMPTY_BODY, NULL, "The body is empty. Send a JSON object%s.",
                      known & ONLY(FIELD_BOARD) ? " or the text of a board" : "");
    if (content.bytes[0] == '{' || document_opener(content) == '{')
        return read_object(request, body, known);

    const char *mistake = web_mistake(content);
    if (mistake)
        return refuse(request, PROBLEM_MALFORMED_JSON, NULL,
                      "The body is %s. Send a JSON object, or the text of the puzzle alone.",
                      mistake);
    const Field field = field_for_text(request, content, known);
    if (!(known & ONLY(field)))
        return refuse(request, PROBLEM_MALFORMED_JSON, NULL,
                      "The body is not a JSON object at line 1, column 1: it starts with %s. Send "
                      "an object, with fields from %s.",
                      quote(content).text, field_names(known, "and").text);
    request->fields.of[field] = (Value){.id = id_of(body)};
    request->fields.given |= ONLY(field);
    return true;
}

static bool check_time_limit(Request *request)
{
    const int most = request->call->max_time_limit_ms;
    if (fields_number(&request->fields, FIELD_TIME_LIMIT, 0) <= most)
        return true;
    const Place place = fields_place(&request->fields, FIELD_TIME_LIMIT);
    return refuse(request, PROBLEM_INVALID_FIELD, &place,
                  "`time_limit_ms` may be at most %d on this server.", most);
}

bool request_open_query(Request *request, const Call *call, Effort *effort, Reply *reply,
                        FieldSet known)
{
    /* The rest is too large to clear. */
    request->call = call;
    request->effort = effort;
    request->reply = reply;
    request->fields.given = 0;
    request->fields.parent = NULL;
    request->pool = (Pool){.arena = {.budget = effort->budget}};
    request->findings = (Arena){.budget = effort->budget};

    return fields_read_query(request, known | COMMON_FIELDS, &request->fields) &&
           check_time_limit(request);
}

bool request_open(Request *request, const Call *call, Effort *effort, Reply *reply, FieldSet known)
{
    if (!request_open_query(request, call, effort, reply, known) ||
        !read_body(request, known | COMMON_FIELDS) || !check_time_limit(request))
        return false;
    request_limit_time(request, call->started_ns, effort);
    return true;
}
