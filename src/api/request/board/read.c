#include "api/request/board/read.h"

#include "api/request/board/forms.h"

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
        const FieldSet others = FIELDS(FIELD_BOARD, FIELD_N) & ~ONLY(field) & ~forms[i].companions;
        Draft draft;
        draft_begin(&draft, request, board, fields_place(fields, field));
        return fields_exclude(request, fields, others, field) &&
               forms[i].read(&draft, &fields->of[field]) && draft_finish(&draft);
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
