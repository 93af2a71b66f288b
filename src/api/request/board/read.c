/* Finds which form a board is in, and hands it to that form's reader. */
#include "api/request/board/read.h"

#include "api/request/board/draft.h"
#include "api/request/board/forms.h"
#include "api/request/document.h"
#include "api/request/values.h"

typedef struct {
    bool (*read)(Draft *draft, const Value *value);
    FieldSet options; /* those that only some forms take */
} Form;

static const Form grid = {read_grid, 0};
static const Form cars = {read_cars, FIELDS(FIELD_ROWS, FIELD_WALLS)};
static const Form table = {read_table, FIELDS(FIELD_ROWS, FIELD_ORIGIN)};
static const Form pairs = {read_pairs, ONLY(FIELD_N)};

/* Text that is an array, or a whole JSON string with escapes, is read as what it holds. */
static bool decode(Draft *draft, Value *value)
{
    Request *request = draft->request;
    const Text text = text_trim(value->id.text);
    const bool is_array =
        document_opener(text) == '[' || (!value->json && text_starts_with_one_of(text, "["));
    const bool is_string = !value->json && text_starts_with_one_of(text, "\"") &&
                           text_ends_with_one_of(text, "\"") && text_holds(text, '\\') &&
                           !text_holds(text, '\n');
    if (!is_array && !is_string)
        return true;
    json_t *json = document_parse(value->id.text, "The board", &request->pool, &request->problem);
    *value = (Value){.json = json, .id = id_of(text_of_json(json))};
    draft->place.is_outside_json = true;
    return json != NULL;
}

static const Form *form_of(const Value *value)
{
    if (!json_is_array(value->json))
        return is_table_of_cars(value->id.text) ? &table : &grid;
    const json_t *first = json_array_get(value->json, 0);
    if (json_is_object(first))
        return &table;
    return json_array_size(first) == 2 && json_is_array(json_array_get(first, 1)) &&
                   !json_is_array(json_array_get(first, 0))
               ? &pairs
               : &grid;
}

static bool read_field(Request *request, Field field, Value value, Place place, Board *board)
{
    Draft draft;
    draft_begin(&draft, request, board, place);
    const Text text = value.id.text;
    if (field == FIELD_BOARD && !json_is_array(value.json) && !decode(&draft, &value)) {
        if (!text_holds(text, '{'))
            explain_other_format(&draft, text);
        return false;
    }
    const Form *form = field == FIELD_CARS    ? &cars
                       : field == FIELD_STATE ? &pairs
                                              : form_of(&value);
    const FieldSet unwanted = FIELDS(FIELD_BOARD, FIELD_N) & ~ONLY(field) & ~form->options;
    if (!fields_exclude(request, &request->fields, unwanted, field))
        return false;
    if (form->read(&draft, &value) && draft_finish(&draft))
        return true;
    if (form == &grid)
        explain_other_format(&draft, text);
    return false;
}

bool read_board(Request *request, Board *board)
{
    const Fields *fields = &request->fields;
    const FieldSet forms = FIELDS(FIELD_BOARD, FIELD_STATE);
    if (!(fields->given & forms))
        return refuse(request, PROBLEM_INVALID_FIELD, NULL, "There is no board. Give one of %s.",
                      field_names(forms, "and").text);
    const Field field = first_field(fields->given & forms);
    return read_field(request, field, fields->of[field], fields_place(fields, field), board);
}

bool read_board_state(Request *request, const Board *start, Value value, Place place, Board *state)
{
    Draft draft;
    draft_begin(&draft, request, state, place);
    if (!json_is_array(value.json) && !decode(&draft, &value))
        return false;
    const Form *form = form_of(&value);
    if (form == &table && json_is_array(value.json))
        form = &cars;

    /* The readers take their options from the request, so it is lent those of the start. */
    Fields *fields = &request->fields;
    const Fields own = *fields;
    fields->given = (own.given & (ONLY(FIELD_WALLS) | ONLY(FIELD_EXIT) | ONLY(FIELD_ORIGIN))) |
                    ONLY(FIELD_TARGET) | ONLY(FIELD_ROWS) | ONLY(FIELD_COLS) | ONLY(FIELD_N) |
                    (start->has_goal ? ONLY(FIELD_GOAL) : 0);
    fields->of[FIELD_TARGET] = (Value){.id = start->ids[start->lot.target]};
    fields->of[FIELD_ROWS] = (Value){.number = start->lot.rows};
    fields->of[FIELD_COLS] = fields->of[FIELD_N] = (Value){.number = start->lot.cols};
    if (start->has_goal)
        fields->of[FIELD_GOAL] = (Value){.cell = start->goal};
    const bool is_read = form->read(&draft, &value) && draft_finish(&draft);
    *fields = own;
    return is_read;
}

bool read_board_cells(Request *request, Board *board)
{
    Value value = request->fields.of[FIELD_BOARD];
    Draft draft;
    draft_begin(&draft, request, board, fields_place(&request->fields, FIELD_BOARD));
    return (json_is_array(value.json) || decode(&draft, &value)) && form_of(&value) == &grid &&
           (copy_grid(&draft, &value) || draft.is_ragged);
}
