/* The `cars` form: a list of cars, with `rows`, `cols` and `walls`. */
#include "api/request/board/forms.h"
#include "api/request/value.h"

ListedCar listed_car_of(const Fields *car)
{
    return (ListedCar){.id = car->of[CAR_ID].id,
                       .first = {(int)car->of[CAR_ROW].number, (int)car->of[CAR_COL].number},
                       .length = (int)car->of[CAR_LENGTH].number,
                       .vertical = car->of[CAR_ORIENTATION].number % 2,
                       .orientation = car->of[CAR_ORIENTATION].id.text};
}

bool lay_listed_car(Draft *draft, const ListedCar *car, size_t item)
{
    Piece *piece = draft_add_listed(draft, car->id, item);
    if (!piece)
        return false;
    if (draft->piece_count <= LOT_MAX_CARS)
        draft->board->listed_orientations[draft->piece_count - 1] = car->orientation;
    piece->is_declared_vertical = car->vertical;
    Cell cell = car->first;
    for (int i = 0; i < car->length; i++) {
        if (!draft_cover(draft, piece, cell))
            return false;
        ++*(car->vertical ? &cell.row : &cell.col);
    }
    return true;
}

static bool read_car(Draft *draft, json_t *json, size_t item)
{
    const FieldSet members = FIELDS(CAR_ID, CAR_ORIENTATION);
    const Place place = place_item(&draft->place, item);
    Fields fields;
    if (!fields_read_nested(draft->request, json, &place, members, &fields) ||
        !fields_require(draft->request, &fields, members))
        return false;
    const ListedCar car = listed_car_of(&fields);
    return lay_listed_car(draft, &car, item);
}

bool read_walls(Draft *draft)
{
    const Fields *fields = &draft->request->fields;
    const Place place = fields_place(fields, FIELD_WALLS);
    const json_t *walls = fields_have(fields, FIELD_WALLS) ? fields->of[FIELD_WALLS].json : NULL;
    for (size_t i = 0; i < json_array_size(walls); i++) {
        const Place item = place_item(&place, i);
        int pair[2];
        if (!read_pair(draft->request, json_array_get(walls, i), &item, "[row, col]", pair))
            return false;
        const Cell cell = {pair[0], pair[1]};
        if (!draft_holds(draft, cell))
            return refuse(draft->request, PROBLEM_INVALID_BOARD, &item,
                          "The wall at %s is off the grid. Count from 0, or set `rows` and `cols`.",
                          cell_name(cell).text);
        draft_add_wall(draft, cell);
    }
    return true;
}

bool read_cars(Draft *draft, const Value *cars)
{
    const Fields *fields = &draft->request->fields;
    draft->board->form = FORM_CARS;
    draft->board->lot.rows = (int)fields_number(fields, FIELD_ROWS, BOARD_DEFAULT_SIDE);
    draft->board->lot.cols = (int)fields_number(fields, FIELD_COLS, BOARD_DEFAULT_SIDE);
    for (size_t i = 0; i < json_array_size(cars->json); i++)
        if (!read_car(draft, json_array_get(cars->json, i), i))
            return false;
    return read_walls(draft);
}
