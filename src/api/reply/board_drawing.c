#include "api/reply/board.h"

#include "api/reply/paint.h"

typedef struct {
    const Board *board;
    const Slide *slides;
    Positions positions;
    size_t cell_width;
    Text labels[LOT_MAX_CARS];
    size_t label_widths[LOT_MAX_CARS];
} Drawing;

/* One long id would otherwise widen every cell. */
static Text label_of(Id id)
{
    enum { MOST_CHARACTERS = 24 };
    size_t size = 0;
    for (int i = 0; i < MOST_CHARACTERS && size < id.text.size; i++)
        text_next(id.text, &size);
    return text_slice(id.text, 0, size);
}

static void begin_drawing(Drawing *drawing, const Board *board, const Positions *positions)
{
    *drawing = (Drawing){.board = board, .positions = *positions, .cell_width = 1};
    for (int car = 0; car < board->lot.car_count; car++) {
        drawing->labels[car] = label_of(board->ids[car]);
        drawing->label_widths[car] = text_width(drawing->labels[car]);
        if (drawing->label_widths[car] > drawing->cell_width)
            drawing->cell_width = drawing->label_widths[car];
    }
}

static char ground_symbol(const Board *board, Cell cell)
{
    if (lot_has_wall(&board->lot, cell))
        return '#';
    return board->has_goal && cell_equals(cell, board->goal) ? '@' : '.';
}

static void draw_cell(Buffer *out, const Drawing *drawing, const CarMap *map, Cell cell)
{
    const Board *board = drawing->board;
    const int car = map->at[cell.row][cell.col];
    const bool is_last = cell.col == board->lot.cols - 1;
    size_t width = 1;
    if (car == NO_CAR) {
        buffer_add_char(out, ground_symbol(board, cell));
    } else {
        begin_paint(out, paint_of(board->ids[car], car == board->lot.target));
        buffer_add_printable(out, drawing->labels[car]);
        width = drawing->label_widths[car];
    }
    /* Paint fills a car's cells to their full width, so that they join. */
    const bool is_painted = car != NO_CAR && out->takes_colour;
    for (; (!is_last || is_painted) && width <= drawing->cell_width; width++)
        buffer_add_char(out, ' ');
    if (car != NO_CAR)
        end_paint(out);
}

static void draw_cells(Buffer *out, const Drawing *drawing)
{
    const Lot *lot = &drawing->board->lot;
    CarMap map;
    map_cars(lot, &drawing->positions, &map);
    for (int row = 0; row < lot->rows; row++) {
        for (int col = 0; col < lot->cols; col++)
            draw_cell(out, drawing, &map, (Cell){row, col});
        buffer_add_char(out, '\n');
    }
}

void draw_board(Buffer *out, const Board *board, const Positions *positions)
{
    Drawing drawing;
    begin_drawing(&drawing, board, positions);
    draw_cells(out, &drawing);
}

void draw_board_on_one_line(Buffer *out, const Board *board)
{
    CarMap map;
    map_cars(&board->lot, &board->lot.start, &map);
    for (int row = 0; row < board->lot.rows; row++) {
        buffer_add(out, row > 0 ? "/" : "");
        for (int col = 0; col < board->lot.cols; col++) {
            const int car = map.at[row][col];
            buffer_add_printable(out, car == NO_CAR ? board->ground[row][col].text
                                                    : board->ids[car].text);
        }
    }
}

void draw_slide(Buffer *out, const Board *board, Slide slide)
{
    buffer_add_printable(out, board->ids[slide.car].text);
    buffer_add_char(out, ' ');
    buffer_add(out, direction_names[slide_direction(&board->lot, slide)]);
    buffer_add_char(out, ' ');
    buffer_add_integer(out, slide_distance(slide));
}

void draw_plan(Buffer *out, const Board *board, Plan plan)
{
    for (size_t i = 0; i < plan.count; i++) {
        if (i > 0)
            buffer_add(out, ", ");
        draw_slide(out, board, plan.slides[i]);
    }
}

static void draw_action(Buffer *out, const Board *board, const Slide *slides, size_t index)
{
    buffer_add_integer(out, (int64_t)index + 1);
    buffer_add(out, ". ");
    draw_slide(out, board, slides[index]);
    buffer_add_char(out, '\n');
}

static void draw_next_state(Buffer *out, void *context, size_t index)
{
    Drawing *drawing = context;
    buffer_add_char(out, '\n');
    if (index > 0) {
        const Slide slide = drawing->slides[index - 1];
        drawing->positions.of[slide.car] = slide.to;
        draw_action(out, drawing->board, drawing->slides, index - 1);
    }
    draw_cells(out, drawing);
}

void draw_board_play(Buffer *out, const BoardPlay *play)
{
    if (play->with_states) {
        Drawing drawing;
        begin_drawing(&drawing, play->board, &play->board->lot.start);
        drawing.slides = play->plan.slides;
        if (add_states(out, play->plan.count + 1, draw_next_state, &drawing))
            return;
        draw_states_omitted(out);
    }
    for (size_t i = 0; i < play->plan.count && !out->failed; i++)
        draw_action(out, play->board, play->plan.slides, i);
}

Sentence costs_name(Plan plan)
{
    return say("%s (%s)", count_of(plan_cost(plan, METRIC_MOVES), "move").text,
               count_of(plan_cost(plan, METRIC_STEPS), "step").text);
}
