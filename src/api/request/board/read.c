#include "api/request/board/read.h"

#include "api/request/board/finish.h"
#include "api/request/board/forms.h"
#include "api/request/board/rows.h"

/* No fault of a board is worth naming if the text was never meant as one board. Always false. */
static bool suspect_other_text(Request *request)
{
    const Value *value = &request->fields.of[FIELD_BOARD];
    const Text text = value->id.text;
    if (text.size > 0 && is_database(text))
        return refuse(request, PROBLEM_INVALID_BOARD, NULL,
                      "This looks like a database, with a board on each line. Send one line here, "
                      "or all of them to /solve/batch.");
    if (value->json || !text_holds(text, '{') || !text_holds(text, ':') || !text_holds(text, '}'))
        return false;
    return refuse(request, PROBLEM_INVALID_BOARD, NULL,
                  "The body looks like JSON, but has %s before its '{'. Send the object alone, "
                  "with no quotes, fences or comments around it.",
                  quote(text_trim(text_slice(text, 0, text_find(text, '{')))).text);
}

bool read_board(Request *request, Board *board)
{
    static const struct {
        Field field;
        FieldSet companions;
        bool (*read)(Draft *draft, const Value *value);
    } forms[] = {
        {FIELD_BOARD, 0, read_grid},
        {FIELD_CARS, FIELDS(FIELD_ROWS, FIELD_WALLS), read_cars},
        {FIELD_STATE, ONLY(FIELD_N), read_pairs},
    };
    const Fields *fields = &request->fields;
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        const Field field = forms[i].field;
        if (!fields_have(fields, field))
            continue;
        const FieldSet unwanted =
            FIELDS(FIELD_BOARD, FIELD_N) & ~ONLY(field) & ~forms[i].companions;
        Draft draft;
        draft_begin(&draft, request, board, fields_place(fields, field));
        if (fields_exclude(request, fields, unwanted, field) &&
            forms[i].read(&draft, &fields->of[field]) && draft_finish(&draft))
            return true;
        return field == FIELD_BOARD && suspect_other_text(request);
    }
    return refuse(request, PROBLEM_INVALID_FIELD, NULL, "There is no board. Give one of %s.",
                  field_names(FIELDS(FIELD_BOARD, FIELD_STATE), "and").text);
}

bool read_board_cells(Request *request, Board *board)
{
    const Fields *fields = &request->fields;
    Draft draft;
    draft_begin(&draft, request, board, fields_place(fields, FIELD_BOARD));
    return copy_grid(&draft, &fields->of[FIELD_BOARD]);
}
