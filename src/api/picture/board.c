#include "api/picture/picture.h"
#include "api/request/actions/actions.h"
#include "api/request/board/read.h"
#include "puzzles/lot/solve.h"

typedef struct {
    const Board *board;
    const Trip *trips;
    size_t trip_count;
    Caption caption;
} Scene;

static Point centre_of_cell(Cell cell)
{
    return (Point){cell.col * SVG_CELL + SVG_CELL / 2, cell.row * SVG_CELL + SVG_CELL / 2};
}

static Point midpoint(Car car, int first, int last)
{
    const Point one = centre_of_cell(car_cell(car, first)),
                other = centre_of_cell(car_cell(car, last));
    return (Point){(one.x + other.x) / 2, (one.y + other.y) / 2};
}

static Point centre_of_car(Car car, int position)
{
    return midpoint(car, position, position + car.length - 1);
}

/* The target faces its way out. The rest face either way, as in any car park. */
static Direction facing_of(const Board *board, int index)
{
    const Lot *lot = &board->lot;
    const Text id = board->ids[index].text;
    if (index == lot->target && !board->has_goal)
        return board->exit;
    const int sign = index == lot->target ? lot->goal_last - lot->start.of[index]
                                          : -(id.size > 0 && id.bytes[id.size - 1] % 2);
    return direction_along(lot->cars[index].vertical, sign);
}

static void draw_ground(Buffer *out, const Board *board, Point size)
{
    const Lot *lot = &board->lot;
    const Car target = lot->cars[lot->target];
    const int length = lot_line_length(lot, target);
    const Point first = centre_of_cell(car_cell(target, 0)),
                last = centre_of_cell(car_cell(target, length - 1));
    svg_ground(out, (Point){0, 0}, size);
    buffer_format(
        out,
        "<pattern id='grid' x='50' y='50' width='100' height='100' patternUnits='userSpaceOnUse'>"
        "<path d='M41 50h18m-9-9v18' stroke='#606775' stroke-width='3'/></pattern>"
        "<path d='M50 50H%dV%dH50z' fill='url(#grid)'/>"
        "<rect x='%d' y='%d' width='%d' height='%d' rx='12' fill='#fff' opacity='.07'/>",
        size.x - 50, size.y - 50, first.x - 48, first.y - 48, last.x - first.x + 96,
        last.y - first.y + 96);
    for (int row = 0; row < lot->rows; row++)
        for (int col = 0; col < lot->cols; col++)
            if (lot_has_wall(lot, (Cell){row, col}))
                svg_wall(out, centre_of_cell((Cell){row, col}));
    const int edge = direction_sign(board->exit) > 0 ? length : 0;
    if (board->has_goal)
        svg_goal(out, centre_of_cell(board->goal));
    else
        svg_gate(out, midpoint(target, edge - 1, edge), board->exit);
}

static void draw_scene(Buffer *out, const void *result)
{
    const Scene *scene = result;
    const Board *board = scene->board;
    const Lot *lot = &board->lot;
    const Point size = {lot->cols * SVG_CELL, lot->rows * SVG_CELL};
    Vehicle vehicles[LOT_MAX_CARS];
    for (int i = 0; i < lot->car_count; i++)
        vehicles[i] = (Vehicle){board->ids[i], 2 * lot->cars[i].length, facing_of(board, i),
                                i == lot->target, centre_of_car(lot->cars[i], lot->start.of[i])};
    svg_open(out, size,
             say("A %dx%d lot from which to free car %s%s", lot->rows, lot->cols,
                 id_name(board->ids[lot->target]).text, scene->caption.words.text)
                 .text);
    draw_ground(out, board, size);
    svg_traffic(out, vehicles, (size_t)lot->car_count, scene->trips, scene->trip_count);
    svg_close(out);
}

static bool choose_plan(Request *request, const Board *board, Plan *plan, Caption *caption)
{
    if (fields_have(&request->fields, FIELD_ACTIONS)) {
        Verdict verdict;
        return play_board_actions(request, board, plan, &verdict, &(Obstacle){0}) &&
               require_legal(request, &verdict);
    }
    if (fields_number(&request->fields, FIELD_SOLVE, false)) {
        const LotAnswer answer = lot_solve(&board->lot, request->effort, &request->findings);
        *plan = answer.plan;
        *caption = caption_of_search(&answer.bounds);
    }
    return true;
}

bool picture_board(Request *request)
{
    static const Writer writer = {.svg = draw_scene};
    Board board;
    Plan plan = {0};
    Scene scene = {.board = &board};
    if (!read_board(request, &board) || !choose_plan(request, &board, &plan, &scene.caption))
        return false;
    Trip *trips = pool_take(&request->pool, plan.count * sizeof *trips);
    Point *ends = pool_take(&request->pool, 2 * plan.count * sizeof *ends);
    if (!trips || !ends)
        return false;
    for (size_t i = 0; i < plan.count; i++, ends += 2) {
        const Slide slide = plan.slides[i];
        ends[0] = centre_of_car(board.lot.cars[slide.car], slide.from);
        ends[1] = centre_of_car(board.lot.cars[slide.car], slide.to);
        trips[i] = (Trip){slide.car, ends, 2, false};
    }
    scene.trips = trips;
    scene.trip_count = plan.count;
    return request_reply(request, scene.caption.outcome, &writer, &scene);
}
