/* The `state` form: pairs of an object and its cell indexes, inside a ring of walls. */
#include "api/request/board/forms.h"
#include "api/request/values.h"

enum { DEFAULT_SIDE = 8 };

static bool read_cell(Draft *draft, json_t *json, const Place *place, Cell *cell)
{
    const int side = draft->board->lot.cols;
    int index = 0;
    if (!read_coordinate(draft->request, json, place, &index))
        return false;
    *cell = (Cell){index / side, index % side};
    return draft_holds(draft, *cell) ||
           refuse(draft->request, PROBLEM_INVALID_BOARD, place,
                  "Cell %d is off the grid, whose cells are 0 to %d. Set `n` to its side, with "
                  "the ring of walls.",
                  index, side * side - 1);
}

static bool read_cells(Draft *draft, Id id, const json_t *cells, const Place *place, size_t item)
{
    const bool is_wall = text_is(id.text, "|");
    const bool is_goal = text_is(id.text, "@");
    Piece *piece = NULL;
    if (!is_wall && !is_goal && !(piece = draft_add_listed(draft, id, item)))
        return false;
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const Place cell_place = place_item(place, i);
        Cell cell;
        if (!read_cell(draft, json_array_get(cells, i), &cell_place, &cell))
            return false;
        if (is_wall)
            draft_add_wall(draft, cell);
        else if (is_goal ? !draft_mark_goal(draft, cell) : !draft_cover(draft, piece, cell))
            return false;
    }
    return true;
}

static bool read_object(Draft *draft, const json_t *pair, size_t item)
{
    const Place place = place_item(&draft->place, item);
    const Place id_place = place_item(&place, 0);
    const Place cells_place = place_item(&place, 1);
    if (json_array_size(pair) != 2)
        return refuse_value(draft->request, pair, &place, "a pair such as [\"*\", [26, 27]]");
    const json_t *cells = json_array_get(pair, 1);
    if (!json_is_array(cells))
        return refuse_value(draft->request, cells, &cells_place, "an array of cell indexes");
    Id id;
    return read_car_id(draft->request, json_array_get(pair, 0), &id_place, &id) &&
           read_cells(draft, id, cells, &cells_place, item);
}

static void add_ring(Draft *draft, int side)
{
    for (int i = 0; i < side; i++) {
        const Cell cells[] = {{0, i}, {side - 1, i}, {i, 0}, {i, side - 1}};
        for (size_t j = 0; j < sizeof cells / sizeof *cells; j++)
            if (cell_equals(cells[j], draft->board->goal))
                draft->board->lot.walls[cells[j].row] &= ~(1U << cells[j].col);
            else
                draft_add_wall(draft, cells[j]);
    }
}

bool read_pairs(Draft *draft, const Value *state)
{
    const Fields *fields = &draft->request->fields;
    Board *board = draft->board;
    const int side = (int)fields_number(fields, FIELD_N, DEFAULT_SIDE);
    board->form = FORM_PAIRS;
    board->lot.rows = board->lot.cols = side;
    for (size_t i = 0; i < json_array_size(state->json); i++)
        if (!read_object(draft, json_array_get(state->json, i), i))
            return false;
    if (!board->has_goal)
        draft_mark_goal(draft, fields_have(fields, FIELD_GOAL) ? fields->of[FIELD_GOAL].cell
                                                               : (Cell){(side - 1) / 2, side - 1});
    add_ring(draft, side);
    return true;
}
