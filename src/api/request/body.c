#include "api/request/body.h"

#include "api/request/document.h"
#include "api/request/members.h"

static bool read_object(Request *request, Text text, FieldSet known)
{
    json_t *root = document_parse(text, "The body", &request->pool, &request->problem);
    if (!root)
        return false;
    /* The id goes first, so that a refusal of any other field can echo it. */
    json_t *id = json_object_get(root, "id");
    return (!id || fields_read_member(request, "id", id, known, &request->fields)) &&
           fields_read_object(request, root, known, &request->fields);
}

/* Where an endpoint takes both puzzles, a garage shows by its query or by its first word. */
static Field field_for_text(const Request *request, Text content, FieldSet known)
{
    const Text label = text_of("initial");
    const bool is_garage = request->fields.given & GARAGE_FIELDS ||
                           text_starts_with_any_case(content, label) ||
                           !(known & ONLY(FIELD_BOARD));
    return is_garage && known & ONLY(FIELD_INITIAL) ? FIELD_INITIAL : FIELD_BOARD;
}

bool read_body(Request *request, FieldSet known)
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
