#include "api/request/board/margins.h"

#include <ctype.h>

/* Longer ones come first. */
static const char *const exit_marks[][7] = {
    [LEFT] = {"K", "<--", "<-", "<=", "<", "\u2190"},
    [RIGHT] = {"K", "-->", "->", "=>", ">", "\u2192"},
    [UP] = {"K", "^", "\u2191"},
    [DOWN] = {"K", "v", "V", "\u2193"},
};

static bool is_exit_mark(Text text, Direction direction)
{
    for (const char *const *mark = exit_marks[direction]; *mark; mark++)
        if (text_is(text, *mark))
            return true;
    return false;
}

static bool note_exit(Draft *draft, Direction direction, int line)
{
    if (draft->exit.is_marked)
        return refuse(draft->request, PROBLEM_INVALID_EXIT, &draft->place,
                      "The board has two marks for the exit. Keep one.");
    draft->exit = (ExitMark){true, direction, line};
    return true;
}

/* The row that most others are like, or else the last. */
static Row find_model(const Rows *lines)
{
    Row last = lines->of[lines->count - 1];
    if (line_is_board(last.text)) {
        unwrap_database_line(&last.text);
        return last;
    }
    int shapes[MAX_LINES]; /* from the last line up */
    for (int i = 0; i < lines->count; i++) {
        const Text line = lines->of[lines->count - 1 - i].text;
        shapes[i] = count_cells(line, separator_of(line)) << 8 | separator_of(line);
    }
    return lines->of[lines->count - 1 - most_usual(shapes, lines->count)];
}

/* Adds the numbers of a line such as "6 6", "6x6" or "12", unless it could be a row. */
static bool take_numbers(Draft *draft, Text line, Text model)
{
    const char separator = separator_of(model);
    const int width = count_cells(model, separator);
    Text rest = text_trim(line);
    while (text_ends_with_one_of(rest, ",;\t")) /* as a spreadsheet pads it */
        rest.size--;
    const bool is_padded = rest.size < text_trim(line).size || text_ends_with_one_of(line, "\t");
    Stated stated = draft->stated;
    while (rest.size > 0) {
        int number = 0;
        size_t digits = 0;
        for (; digits < MIN(rest.size, 4) && isdigit((uint8_t)rest.bytes[digits]); digits++)
            number = 10 * number + rest.bytes[digits] - '0';
        if (digits == 0 || digits == 4 || stated.count == MOST_STATED)
            return false;
        stated.numbers[stated.count++] = number;
        rest = text_trim(text_from(rest, digits));
        if (rest.size > 1 && text_starts_with_one_of(rest, "xX,;"))
            rest = text_trim(text_from(rest, 1));
    }
    const bool fits_as_size = stated.numbers[0] == width || stated.numbers[1] == width;
    const bool is_row = separator_of(line) == separator && count_cells(line, separator) == width &&
                        !(is_padded && fits_as_size && text_holds(model, '.'));
    if (is_row || stated.count == draft->stated.count)
        return false;
    draft->stated = stated;
    return true;
}

static bool check_remark(Draft *draft, const Row *line)
{
    const char *option = line_option(text_trim(line->text));
    return !option ||
           refuse(draft->request, PROBLEM_INVALID_BOARD, &draft->place,
                  "Line %zu (%s) is not part of a board. Remove it, and give `%s` as an option.",
                  line->number, quote(line->text).text, option);
}

bool note_heading(Draft *draft, Text line, size_t number, Text above, Text below)
{
    if (take_numbers(draft, line, text_of("")))
        return true;
    line = text_trim(line);
    const bool is_comment = text_starts_with(line, text_of("# "));
    if (!is_comment &&
        (line_holds_whole_cars(line) || line_is_row(line, text_trim(above), text_trim(below))))
        return refuse(draft->request, PROBLEM_INVALID_BOARD, &draft->place,
                      "Line %zu (%s) looks like a grid, but a table of cars follows. Send one or "
                      "the other.",
                      number, quote(line).text);
    return check_remark(draft, &(Row){.text = line, .number = number});
}

static void take_headings(Draft *draft, Rows *lines, Text model)
{
    int kept = 0;
    for (int i = 0; i < lines->count; i++) {
        const Row line = lines->of[i];
        const bool is_last = i + 1 == lines->count;
        const Text above = kept > 0 ? lines->of[kept - 1].text : text_of("");
        const Text below = is_last ? text_of("") : lines->of[i + 1].text;
        const bool is_heading = kept == 0 && !is_last;
        if (is_heading && take_numbers(draft, line.text, model))
            continue;
        const bool is_remark = (is_heading || text_starts_with_one_of(line.text, "#")) &&
                               !text_equals(line.text, model) &&
                               !(line_is_board(line.text) && !text_holds(line.text, ' ')) &&
                               line_is_remark(line.text, model, above, below);
        if (!is_remark)
            lines->of[kept++] = line;
        draft->has_heading |= kept == 0;
    }
    lines->count = kept;
}

/* The column of the one mark on a line of blanks or of `padding`; otherwise -1. */
static int find_lone_mark(Text line, char separator, Direction direction, const char *padding)
{
    Text cells[LOT_MAX_SIDE];
    const int count = split_cells(line, separator, cells, LOT_MAX_SIDE);
    int found = -1;
    for (int col = 0; col < count && count <= LOT_MAX_SIDE; col++) {
        if (found < 0 && is_exit_mark(cells[col], direction))
            found = col;
        else if (cells[col].size > 0 && !text_is(cells[col], padding))
            return -1;
    }
    return found;
}

/* The column that a mark alone on its line is indented to, or -1. */
static int column_by_indent(const Row *mark, const Row *model)
{
    Text cells[LOT_MAX_SIDE];
    const int count = split_cells(model->text, separator_of(model->text), cells, LOT_MAX_SIDE);
    if (!text_starts_with(mark->indent, model->indent) ||
        text_holds(text_from(mark->indent, model->indent.size), '\t'))
        return -1;
    const int offset = count_characters(text_from(mark->indent, model->indent.size));
    for (int col = 0; col < MIN(count, LOT_MAX_SIDE); col++) {
        const Text before = {model->text.bytes, (size_t)(cells[col].bytes - model->text.bytes)};
        if (count_characters(before) == offset)
            return col;
    }
    return -1;
}

static bool take_exit_line(Draft *draft, Rows *lines, const Row *model, Direction direction)
{
    const char separator = separator_of(model->text);
    if (lines->count < 3 || count_cells(model->text, separator) < 2)
        return true;
    const int index = direction == UP ? 0 : lines->count - 1;
    const Row *line = &lines->of[index];
    const bool is_alone = is_exit_mark(line->text, direction);
    /* A line as wide as a row is one, unless the stated size leaves it out. */
    const bool is_extra = draft->stated.numbers[0] == lines->count - 1;
    const bool is_outside =
        is_extra || (separator && text_holds(model->text, '.') && !text_holds(line->text, '.'));
    const int col = is_alone     ? column_by_indent(line, model)
                    : is_outside ? find_lone_mark(line->text, separator, direction, ".")
                                 : -1;
    if (col < 0)
        return !is_alone || refuse(draft->request, PROBLEM_INVALID_EXIT, &draft->place,
                                   "The exit %s on line %zu is in no column of the grid. Indent "
                                   "it with spaces to the target's column.",
                                   quote(line->text).text, line->number);
    drop_row(lines, index);
    return note_exit(draft, direction, col);
}

static bool is_rule(Text line)
{
    while (text_starts_with_one_of(line, "+-=_ "))
        line = text_from(line, 1);
    return line.size == 0;
}

/* The top and bottom of a drawn frame, whose sides stay as walls. Without an arrow in them those
 * would shut the target in, so the frame is then left to be refused. */
static void drop_frame(Rows *lines)
{
    if (lines->count < 4 || !is_rule(lines->of[0].text) ||
        !is_rule(lines->of[lines->count - 1].text))
        return;
    int arrows = 0;
    for (int i = 1; i < lines->count - 1; i++) {
        const Text row = lines->of[i].text;
        if (!text_starts_with_one_of(row, "|<") || !text_ends_with_one_of(row, "|>"))
            return;
        arrows += row.bytes[0] == '<' || row.bytes[row.size - 1] == '>';
    }
    if (arrows == 0)
        return;
    lines->count--;
    drop_row(lines, 0);
}

static bool is_bare_grid(const Rows *lines)
{
    for (int i = 0; i < lines->count; i++)
        if (lines->of[i].holds || lines->of[i].text.size != lines->of[0].text.size)
            return false;
    return true;
}

bool take_margins(Draft *draft, Rows *lines)
{
    if (is_bare_grid(lines) && lines->count > 0 && text_holds(lines->of[0].text, '.'))
        return true;
    for (int i = 0; i < lines->count; i++)
        if (!check_remark(draft, &lines->of[i]))
            return false;
    if (lines->count < 2)
        return true;
    const Row model = find_model(lines);
    take_headings(draft, lines, model.text);
    drop_frame(lines);
    return take_exit_line(draft, lines, &model, UP) && take_exit_line(draft, lines, &model, DOWN);
}

static bool are_even(const Rows *rows)
{
    const char separator = first_separator(held_by(rows));
    const int width = count_cells(rows->of[0].text, separator);
    for (int i = 1; i < rows->count; i++)
        if (count_cells(rows->of[i].text, separator) != width)
            return false;
    return true;
}

/* Whether the rows are even without this mark at that side of the row. If so it is taken off. */
static bool take_if_extra(Rows *rows, Row *row, Text mark, Direction side)
{
    const Row whole = *row;
    if (!(side == LEFT ? text_starts_with : text_ends_with)(whole.text, mark))
        return false;
    Text rest = text_trim(side == LEFT ? text_from(whole.text, mark.size)
                                       : text_slice(whole.text, 0, whole.text.size - mark.size));
    if (side == LEFT && text_starts_with_one_of(rest, ",;"))
        rest = text_from(rest, 1);
    rest.size -= side == RIGHT && text_ends_with_one_of(rest, ",;");
    if (rest.size < 2 || are_even(rows))
        return false;
    row->text = rest;
    row->holds = survey(rest);
    if (are_even(rows))
        return true;
    *row = whole;
    return false;
}

bool take_exit_beside(Draft *draft, Rows *rows)
{
    /* Of two rows, the other may as well be too short. */
    if (rows->count < (draft->stated.count > 0 ? 2 : 3) || rows->count > LOT_MAX_SIDE ||
        is_bare_grid(rows))
        return true;
    for (int i = 0; i < rows->count; i++)
        for (Direction side = LEFT; side <= RIGHT; side++)
            for (const char *const *mark = exit_marks[side]; *mark; mark++) {
                const Text text = rows->of[i].text;
                if (!take_if_extra(rows, &rows->of[i], text_of(*mark), side))
                    continue;
                if (side == LEFT && text_ends_with(text, text_of("K")) && **mark == 'K') {
                    rows->of[i].text = text; /* either K may be the car's */
                    return true;
                }
                return note_exit(draft, side, i);
            }
    return true;
}

static Cell edge_cell(const Lot *lot, Direction side, int line)
{
    const bool is_vertical = direction_is_vertical(side);
    const int last = (is_vertical ? lot->rows : lot->cols) - 1;
    const int along = direction_sign(side) > 0 ? last : 0;
    return is_vertical ? (Cell){along, line} : (Cell){line, along};
}

static Text edge_text(const Board *board, Direction side, int line)
{
    const Cell cell = edge_cell(&board->lot, side, line);
    return board->ground[cell.row][cell.col].text;
}

/* Whether all of a side is walls, but for one cell at most. `*opening` is that cell's line, or -1.
 */
static bool is_walled(const Board *board, Direction side, int *opening)
{
    const int length = direction_is_vertical(side) ? board->lot.cols : board->lot.rows;
    *opening = -1;
    for (int line = 0; line < length; line++) {
        const Text text = edge_text(board, side, line);
        if (text.size == 1 && text_starts_with_one_of(text, "|#x"))
            continue;
        if (*opening >= 0)
            return false;
        *opening = line;
    }
    return true;
}

bool is_walled_in(const Board *board)
{
    int opening = -1;
    for (Direction side = LEFT; side <= DOWN; side++)
        if (!is_walled(board, side, &opening) || opening >= 0)
            return false;
    return true;
}

/* A mark in the ring that goes on inwards is a car. */
static bool is_in_ring(const Board *board, Direction side, int line)
{
    const Lot *lot = &board->lot;
    const Text mark = edge_text(board, side, line);
    if (lot->rows < 3 || lot->cols < 3 || !is_exit_mark(mark, side))
        return false;
    Cell inner = edge_cell(lot, side, line);
    *(direction_is_vertical(side) ? &inner.row : &inner.col) -= direction_sign(side);
    return !text_equals(board->ground[inner.row][inner.col].text, mark);
}

bool place_exit(Draft *draft)
{
    Board *board = draft->board;
    for (Direction side = LEFT; side <= DOWN; side++) {
        int line = -1;
        if (!is_walled(board, side, &line) || line < 0 || !is_in_ring(board, side, line))
            continue;
        const Cell cell = edge_cell(&board->lot, side, line);
        board->ground[cell.row][cell.col] = id_of(text_of("@"));
        if (!note_exit(draft, side, line))
            return false;
    }
    return !draft->exit.is_marked ||
           draft_mark_goal(draft, edge_cell(&board->lot, draft->exit.side, draft->exit.line));
}

/* How many rows or columns a ring of walls adds between these sides. */
static int ring_size(const Board *board, Direction side, Direction opposite)
{
    int opening = -1;
    return 2 * (!board_is_list(board) && is_walled(board, side, &opening) &&
                is_walled(board, opposite, &opening));
}

/* The size may be given either way round, and with or without a ring of walls. */
static bool has_size(const Board *board, int a, int b)
{
    for (int rings = 0; rings <= 1; rings++) {
        const int rows = board->lot.rows - rings * ring_size(board, UP, DOWN);
        const int cols = board->lot.cols - rings * ring_size(board, LEFT, RIGHT);
        if ((a == rows && b == cols) || (a == cols && b == rows))
            return true;
    }
    return false;
}

bool check_stated_size(Draft *draft)
{
    const Board *board = draft->board;
    const int count = draft->stated.count;
    const int *numbers = draft->stated.numbers;
    if (count == 0 || (count == 2 && has_size(board, numbers[0], numbers[1])))
        return true;
    const int cars = draft->piece_count - (draft->x != NULL);
    const int stated_cars = numbers[count - 1];
    const bool cars_agree = count == 1 || stated_cars == cars || stated_cars == cars - 1;
    const bool size_agrees = has_size(board, numbers[0], numbers[count == 3]);
    if (size_agrees && cars_agree)
        return true;
    if (!size_agrees && board_is_list(board))
        return refuse(draft->request, PROBLEM_INVALID_BOARD, &draft->place,
                      "The size above the table is %d, but the cars were put on a grid of %d by "
                      "%d. Set `rows` and `cols` to the size.",
                      numbers[0], board->lot.rows, board->lot.cols);
    if (size_agrees && count == 3)
        return refuse(draft->request, PROBLEM_INVALID_BOARD, &draft->place,
                      "The count above the grid is %d, but the grid has %s, or %d without the "
                      "target. Correct the count or the grid.",
                      stated_cars, count_of(cars, "car").text, cars - 1);
    return refuse(
        draft->request, PROBLEM_INVALID_BOARD, &draft->place,
        "The size above the grid is %s, but the grid has %s, %s and %s. Correct the "
        "size or the grid, or remove numbers that are neither a size nor a count of cars.",
        count == 1 ? say("%d", numbers[0]).text : say("%d and %d", numbers[0], numbers[1]).text,
        count_of(board->lot.rows, "row").text, count_of(board->lot.cols, "column").text,
        count_of(cars, "car").text);
}
