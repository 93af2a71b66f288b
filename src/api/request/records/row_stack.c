#include "api/request/records/row_stack.h"

#include <sys/param.h>

void stack_begin(RowStack *stack, char separator, int width)
{
    stack->separator = separator;
    stack->width = width;
    stack->count = stack->paragraph = stack->id_count = 0;
    memset(stack->last_row, 0, sizeof stack->last_row);
}

/* Empty for a cell without a car, for a frame's corner or a row's end, and for ids beyond those
 * that a board can have. */
static IdSet car_in(RowStack *stack, Text cell)
{
    if (cell_is_gap_or_wall(cell) || text_is(cell, "+") || text_is(cell, "/"))
        return 0;
    int index = 0;
    while (index < stack->id_count && !text_equals(stack->ids[index], cell))
        index++;
    if (index == LOT_MAX_CARS)
        return 0;
    stack->ids[index] = cell;
    stack->id_count = MAX(stack->id_count, index + 1);
    return (IdSet)1 << index;
}

static bool is_customary_target(const Text *cells, int col)
{
    const Text id = without_quotes(cells[col]);
    /* One 'x' is a wall, but two side by side may be the target. */
    return id.size == 1 && (text_starts_with_one_of(id, "*AXa") ||
                            (id.bytes[0] == 'x' && col > 0 && text_is(cells[col - 1], "x")));
}

bool stack_add(RowStack *stack, Text line, bool begins_paragraph)
{
    enum { ROOM = LOT_MAX_SIDE + LONGEST_EXIT_MARK };
    Text room[ROOM];
    const Text text = text_trim(line);
    const int extra = split_cells(line, stack->separator, room, ROOM) - stack->width;
    const bool is_marked_right =
        text_ends_with_one_of(text, "K>") || text_ends_with(text, text_of("\u2192"));
    const bool is_marked_left =
        text_starts_with_one_of(text, "K<") || text_starts_with(text, text_of("\u2190"));
    if (stack->count == MAX_STACKED_ROWS || stack->width > LOT_MAX_SIDE || extra < 0 ||
        extra > (is_marked_right || is_marked_left ? LONGEST_EXIT_MARK : 0) ||
        text_ends_with_one_of(text, ":") || (!stack->separator && extra == 0 && separator_of(text)))
        return false;

    const Text *cells = room + (is_marked_right ? 0 : extra);
    IdSet in_cell[LOT_MAX_SIDE];
    IdSet cars = 0, horizontal = 0, crossing = 0;
    bool has_target = extra > 0;
    for (int col = 0; col < stack->width; col++) {
        in_cell[col] = car_in(stack, cells[col]);
        horizontal |= cars & in_cell[col];
        cars |= in_cell[col];
        has_target = has_target || is_customary_target(cells, col);
    }
    for (int col = 0; col < stack->width; col++) {
        crossing |= stack->last_row[col] & in_cell[col] & ~horizontal;
        stack->last_row[col] = in_cell[col] & ~horizontal;
    }
    const int row = stack->count++;
    if (row >= 2) /* an id that has changed columns is no vertical car */
        crossing &= ~stack->rows[row - 2].cars | stack->rows[row - 1].crossing;
    stack->rows[row].cars = cars;
    stack->rows[row].crossing = crossing;
    stack->rows[row].begins_paragraph = begins_paragraph;
    stack->rows[row].has_target = has_target;
    stack->paragraph = begins_paragraph ? row : stack->paragraph;
    return true;
}

/* These take the rows from `first` up to, but not including, `end`. */

static IdSet cars_in(const RowStack *stack, int first, int end)
{
    IdSet cars = 0;
    for (int row = first; row < end; row++)
        cars |= stack->rows[row].cars;
    return cars;
}

static bool has_target(const RowStack *stack, int first, int end)
{
    while (first < end && !stack->rows[first].has_target)
        first++;
    return first < end;
}

static bool repeats_a_car_since(const RowStack *stack, int first)
{
    const int paragraph = stack->paragraph;
    return cars_in(stack, first, paragraph) & cars_in(stack, paragraph, stack->count) &
           ~stack->rows[paragraph].crossing;
}

bool stack_repeats_a_car(const RowStack *stack)
{
    return stack->paragraph > 0 && repeats_a_car_since(stack, 0);
}

/* Whether to part the rows above this one would leave one cell of a vertical car by itself. */
static bool cuts_a_car(const RowStack *stack, int row)
{
    const IdSet below = row + 1 < stack->count ? stack->rows[row + 1].crossing : 0;
    return stack->rows[row].crossing & ~(stack->rows[row - 1].crossing & below);
}

int stack_first_grid(const RowStack *stack, bool *is_doubtful)
{
    const int count = stack->count, side = stack->width;
    const int most = stack_repeats_a_car(stack) ? stack->paragraph : count;
    *is_doubtful = false;
    for (int row = 1; row < most; row++) {
        if (!stack->rows[row].begins_paragraph || cuts_a_car(stack, row))
            continue;
        const bool is_puzzle = has_target(stack, 0, row);
        const bool rest_is_puzzle =
            stack->rows[row].crossing || (is_puzzle && has_target(stack, row, most));
        const bool rest_leads_next = most < count && !repeats_a_car_since(stack, row) &&
                                     (is_puzzle || !has_target(stack, row, most));
        if (rest_leads_next && row == side && count - row == side) {
            *is_doubtful = false;
            return row;
        }
        *is_doubtful = *is_doubtful || rest_is_puzzle || rest_leads_next;
    }
    if (most == side && (most == count || count - most >= side))
        *is_doubtful = false;
    return most;
}
