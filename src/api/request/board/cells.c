#include "api/request/board/cells.h"

#include "api/request/board/rows.h"

enum { MAX_CELLS = LOT_MAX_SIDE * LOT_MAX_SIDE };

static Sentence row_name(const Draft *draft, const Rows *rows, int index)
{
    const Row *row = &rows->of[index];
    const Sentence text = quote(text_trim(row->text));
    if (draft->board->form == FORM_ROWS)
        return say("row %zu (%s)", row->number, text.text);
    if (rows->row_separator == '/')
        return say("row %d (%s)", index, text.text);
    return say("line %zu (%s)", row->number, text.text);
}

static const char *separator_name(char separator)
{
    switch (separator) {
    case '\t':
        return "tabs";
    case ';':
        return "semicolons";
    case ',':
        return "commas";
    case ' ':
        return "spaces";
    default:
        return "no separator";
    }
}

/* The first of the rows that are like most others, and the first that is unlike those. */
static void find_odd_row(const int *traits, int count, int *usual, int *odd)
{
    *usual = most_usual(traits, count);
    for (*odd = 0; *odd < count && traits[*odd] == traits[*usual];)
        ++*odd;
}

static bool refuse_uneven_rows(Draft *draft, const Rows *rows)
{
    int separators[LOT_MAX_SIDE];
    int widths[LOT_MAX_SIDE];
    for (int i = 0; i < rows->count; i++) {
        separators[i] = (uint8_t)first_separator(rows->of[i].holds);
        widths[i] = count_cells(rows->of[i].text, rows->cell_separator);
    }
    int usual = 0;
    int odd = 0;
    find_odd_row(separators, rows->count, &usual, &odd);
    const bool is_mixed = odd < rows->count;
    if (!is_mixed)
        find_odd_row(widths, rows->count, &usual, &odd);

    const Sentence difference =
        is_mixed ? say("has %s but %s has %s. Part the cells of every row in the same way",
                       separator_name((char)separators[odd]), row_name(draft, rows, usual).text,
                       separator_name((char)separators[usual]))
                 : say("has %s but %s has %d. Give every row the same width%s",
                       count_of(widths[odd], "cell").text, row_name(draft, rows, usual).text,
                       widths[usual], rows->cell_separator ? " and one kind of separator" : "");
    const Place place = draft->board->form == FORM_ROWS
                            ? place_item(&draft->place, rows->of[odd].number)
                            : draft->place;
    return refuse(draft->request, PROBLEM_INVALID_BOARD, &place,
                  "In the board, %s %s, write '.' for an empty cell, and remove what is not a row.",
                  row_name(draft, rows, odd).text, difference.text);
}

static bool copy_row(Draft *draft, int row, const Text *cells)
{
    Board *board = draft->board;
    const bool has_quotes = separator_has_quotes(board->cell_separator);
    for (int col = 0; col < board->lot.cols; col++) {
        board->ground[row][col] = id_of(cells[col]);
        if (has_quotes && !unquote(&board->ground[row][col].text, &draft->request->pool))
            return false;
    }
    return true;
}

static bool read_square(Draft *draft, const Rows *rows)
{
    Text cells[MAX_CELLS];
    const int count = split_cells(rows->of[0].text, rows->cell_separator, cells, MAX_CELLS);
    int side = 1;
    while (side * side < count)
        side++;
    if (!set_grid_size(draft, (size_t)side, (size_t)side))
        return false;
    if (side * side != count)
        return refuse(draft->request, PROBLEM_INVALID_BOARD, &draft->place,
                      "The board is one line (%s) of %s, which do not make a square. Put '/' or "
                      "a line break between its rows. With curl, --data-binary @FILE keeps line "
                      "breaks and -d @FILE drops them.",
                      quote(rows->of[0].text).text, count_of(count, "cell").text);
    for (int row = 0; row < side; row++)
        if (!copy_row(draft, row, &cells[(ptrdiff_t)row * side]))
            return false;
    return true;
}

static bool read_rectangle(Draft *draft, const Rows *rows)
{
    if (rows->count == 0 || rows->count > LOT_MAX_SIDE)
        return set_grid_size(draft, (size_t)rows->count, 1);
    Text cells[LOT_MAX_SIDE][LOT_MAX_SIDE];
    const int width = split_cells(rows->of[0].text, rows->cell_separator, cells[0], LOT_MAX_SIDE);
    for (int row = 1; row < rows->count; row++)
        if (split_cells(rows->of[row].text, rows->cell_separator, cells[row], LOT_MAX_SIDE) !=
            width)
            return refuse_uneven_rows(draft, rows);
    if (!set_grid_size(draft, (size_t)rows->count, (size_t)width))
        return false;
    for (int row = 0; row < rows->count; row++)
        if (!copy_row(draft, row, cells[row]))
            return false;
    return true;
}

bool read_text_cells(Draft *draft, const Value *board)
{
    const bool is_array = json_is_array(board->json);
    Rows rows;
    draft->board->form = is_array ? FORM_ROWS : FORM_TEXT;
    if (!(is_array ? rows_from_array(draft, board->json, &rows)
                   : rows_from_text(draft, board->id.text, &rows)))
        return false;
    draft->board->cell_separator = rows.cell_separator;
    draft->board->row_separator = rows.row_separator;
    return rows.row_separator ? read_rectangle(draft, &rows) : read_square(draft, &rows);
}
