#include "api/request/records/block.h"

#include "api/request/document.h"
#include "api/request/records/row_stack.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/param.h>

/* A run of lines that may be one puzzle. */
typedef struct {
    int count;
    Text of[MAX_LINES]; /* not trimmed */
    int paragraph_size; /* the lines since the last blank one */
    bool ends_in_blank;
    bool has_text;    /* besides blank rows */
    bool has_content; /* besides comments */
    size_t depth;     /* of brackets, as after `lot = (` */
    Text header;      /* of a table of cars, if this is one */

    /* The latest run of lines that are about as wide as each other. */
    int first_row, rows, width;
    char separator;        /* of its last line that has no mark at the exit */
    bool has_several_rows; /* or an earlier run had */
    bool marks_gaps;       /* so that a spreadsheet's blank row is not a row of empty cells */

    /* Once it is known where the grid ends. */
    size_t last_line;
    size_t doubtful_line;
    bool doubts_next; /* the lines in doubt may be the top of the next grid */
} Block;

/* For a line that is not trimmed, whose outer tabs may only indent it. */
static char separator_of_row(Text line)
{
    const Text text = text_trim(line);
    const char inner = separator_of(text);
    if (inner || !text_holds(line, '\t'))
        return inner;
    return text.size <= 1 || (text_ends_with_one_of(line, "\t") && !text_holds(text, '.')) ? '\t'
                                                                                           : '\0';
}

static bool has_marked_gap(Text line, char separator)
{
    Text cells[LOT_MAX_SIDE];
    const int count = split_cells(line, separator, cells, LOT_MAX_SIDE);
    for (int i = 0; i < MIN(count, LOT_MAX_SIDE); i++)
        if (without_quotes(cells[i]).size == 1 &&
            text_starts_with_one_of(without_quotes(cells[i]), GAP_MARKS))
            return true;
    return false;
}

static bool is_row_with_exit(const Block *block, Text line)
{
    if (block->rows == 0 || !text_ends_with_one_of(line, "K>"))
        return false;
    const int extra = count_cells(line, block->separator) - block->width;
    return 0 < extra && extra <= LONGEST_EXIT_MARK;
}

static void add_to_block(Block *block, Text untrimmed)
{
    const Text line = text_trim(untrimmed);
    block->of[block->count++] = untrimmed;
    block->paragraph_size = block->ends_in_blank ? 1 : block->paragraph_size + 1;
    block->ends_in_blank = false;
    block->has_text = block->has_text || !line_is_blank_row(untrimmed, untrimmed);
    block->has_content = block->has_content || !is_comment(line);
    if (block->depth > 0 || text_holds(line, '=') || text_holds(line, ':') ||
        python_preamble_size(line) > 0)
        follow_brackets(line, '\n', &block->depth);
    if (block->header.size == 0 && is_header_of_cars(line))
        block->header = line;

    const bool stays_in_sheet = block->separator == '\t' && text_holds(untrimmed, '\t');
    const char separator = (char)(stays_in_sheet ? '\t' : separator_of_row(untrimmed));
    const int cells = count_cells(untrimmed, separator);
    const bool is_margin =
        cells < 2 || (cells == 2 && isdigit((uint8_t)untrimmed.bytes[0]) && block->rows < 2) ||
        (text_starts_with(line, text_of("# ")) && !text_ends_with_one_of(line, "#.") &&
         line.size >= (size_t)2 * cells);
    if (is_margin)
        return;
    const bool has_exit = is_row_with_exit(block, line);
    block->separator = (char)(has_exit ? block->separator : separator);
    if (abs(cells - block->width) > 1 && !has_exit) {
        block->first_row = block->count - 1;
        block->rows = 0;
        block->width = cells;
        block->marks_gaps = false;
    }
    block->marks_gaps = block->marks_gaps || has_marked_gap(untrimmed, separator);
    block->has_several_rows = ++block->rows >= 2 || block->has_several_rows;
}

/* A blank line may end a grid, but not its heading, nor a row of a file that is double-spaced. So
 * may a title or a comment, once the grid is as high as it is wide. */
static bool may_begin_another(const Block *block, Text line)
{
    if (block->count == 0 || block->depth > 0)
        return false;
    const Text last = text_trim(block->of[block->count - 1]);
    if (text_ends_with_one_of(last, ":"))
        return false;
    if (block->last_line > 0 && (block->ends_in_blank || text_starts_with_one_of(line, "#")))
        return true;
    if (block->ends_in_blank)
        return block->has_several_rows && block->paragraph_size >= 2;
    return block->rows >= MAX(3, block->width) &&
           (text_starts_with_one_of(line, "#") || survey(line) & ~survey(last) & HOLDS_SPACE ||
            text_ends_with_one_of(line, ":")) &&
           line_is_remark(line, last, last, text_of(""));
}

/* In these three, `ahead` is at the line that may begin another puzzle. */

/* Whether the line gives an option of the board above it. */
static bool adds_to_puzzle(const Block *block, Scanner *ahead)
{
    const Text line = take_line(ahead);
    return line_option(line) && (!block->ends_in_blank || take_line(ahead).size == 0);
}

/* A table of cars goes on if a car comes before the next header, past a few other lines. */
static bool table_goes_on(const Block *block, Scanner *ahead)
{
    enum { MOST_BETWEEN = 8 };
    for (int i = 0; i <= MOST_BETWEEN; i++) {
        const Text line = take_line(ahead);
        if (is_header_of_cars(line) || (line.size > 0 && stands_alone(line)))
            return false;
        const char separator = separator_in_table(block->header);
        const bool is_padded_title =
            text_ends_with(line, (Text){(char[]){separator, separator, separator}, 3});
        if (separator_in_table(line) == separator &&
            count_cells(line, separator) >= CAR_COLUMN_COUNT && !python_is_comment(line) &&
            !line_is_filler(line) && !is_padded_title)
            return true;
    }
    return false;
}

/* Returns a row that has no mark at the exit, if there is one. */
static Text stack_block(const Block *block, RowStack *stack)
{
    Text model = block->of[block->count - 1];
    for (int i = block->first_row; i < block->count; i++) {
        const Text line = text_trim(block->of[i]);
        if (line.size >= 2 && !line_is_blank_row(line, line) &&
            !text_starts_with_one_of(line, "K<") && !text_starts_with(line, text_of("# ")) &&
            !text_ends_with_one_of(line, "K>"))
            model = block->of[i];
    }
    stack_begin(stack, block->separator, count_cells(model, block->separator));
    for (int i = block->first_row; i < block->count; i++) {
        const Text line = block->of[i];
        const bool is_title = stack->count == 0 && i + 1 < block->count &&
                              line_is_remark(text_trim(line), model, text_of(""), block->of[i + 1]);
        if (!is_title && !(block->marks_gaps && line_is_blank_row(line, model)))
            stack_add(stack, line, false);
    }
    return model;
}

/* Reads on through the paragraphs of rows that could belong to the block's grid, and notes where
 * that ends. */
static bool grid_goes_on(Block *block, Scanner *ahead)
{
    RowStack stack;
    size_t line_numbers[MAX_STACKED_ROWS];
    /* A sheet's row with one id, in its last cell, looks indented until a fuller row follows. */
    Scanner next = *ahead;
    if (!block->separator && text_holds(block->of[block->count - 1], '\t') &&
        separator_of_row(take_untrimmed_line(&next)) == '\t')
        block->separator = '\t';
    const Text model = stack_block(block, &stack);
    const int rows_above = stack.count;
    if (rows_above == 0 || rows_above >= LOT_MAX_SIDE)
        return false;
    bool is_after_break = true;
    for (int i = 0; i < MAX_LINES && !is_at_end(ahead); i++) {
        const size_t number = ahead->at.line;
        const Text untrimmed = take_untrimmed_line(ahead), line = text_trim(untrimmed);
        const bool may_be_comment = text_starts_with_one_of(line, "#");
        const bool is_blank =
            line_is_blank_row(untrimmed, model) ? block->marks_gaps : line.size == 0;
        const bool has_words = may_be_comment && line.size >= (size_t)2 * stack.width &&
                               line_is_remark(line, model, model, model);
        const bool is_row = !is_blank && !has_words && stack_add(&stack, untrimmed, is_after_break);
        if (is_row)
            line_numbers[stack.count - 1] = number;
        else if (!(is_blank || may_be_comment) || stack_repeats_a_car(&stack))
            break;
        is_after_break = !is_row;
    }
    bool is_doubtful = false;
    const int rows = stack_first_grid(&stack, &is_doubtful);
    if (rows == rows_above)
        return false;
    block->last_line = line_numbers[rows - 1];
    block->doubtful_line = is_doubtful ? line_numbers[rows_above] : block->doubtful_line;
    block->doubts_next = is_doubtful && rows < stack.count;
    return true;
}

static bool block_ends_before(Block *block, Scanner *scanner)
{
    Scanner ahead = *scanner;
    const Text line = take_line(&ahead);
    if (block->header.size > 0 && is_header_of_cars(line))
        return true;
    if (scanner->at.line <= block->last_line || !may_begin_another(block, line))
        return false;
    Scanner past_option = *scanner;
    ahead = *scanner;
    const bool goes_on =
        adds_to_puzzle(block, &past_option) ||
        (block->header.size > 0 ? table_goes_on(block, &ahead)
                                : block->last_line == 0 && grid_goes_on(block, &ahead));
    scanner->is_starved |= ahead.is_starved || past_option.is_starved;
    block->ends_in_blank = block->ends_in_blank && !goes_on;
    return !goes_on;
}

static bool begins_list(const Block *block, Text line)
{
    const bool is_in_table =
        block->header.size > 0 && separator_in_table(line) == separator_in_table(block->header);
    return block->depth == 0 && !is_in_table && stands_alone(line);
}

/* Whether the lines are small boards or comments, and not one puzzle. */
static bool is_list(const Block *block)
{
    if (!block->has_text || (!block->has_content && block->count < 3))
        return true;
    Text lines[MAX_LINES];
    for (int i = 0; i < block->count; i++)
        lines[i] = text_trim(block->of[i]);
    return are_small_boards(lines, block->count);
}

bool take_block(Scanner *scanner, BatchRecord *record)
{
    const Scanner start = *scanner;
    Scanner ahead = start;
    Block block = {0};
    bool meets_list = false;
    while (!meets_list && !is_at_end(&ahead)) {
        Scanner before = ahead;
        const Text untrimmed = take_untrimmed_line(&ahead), line = text_trim(untrimmed);
        const bool is_blank_in_sheet =
            line_is_blank_row(untrimmed, block.count > 0 ? block.of[block.count - 1] : untrimmed);
        if (is_blank_in_sheet ? block.marks_gaps : line.size == 0 || line_is_fence(line)) {
            block.ends_in_blank = true;
            *scanner = is_blank_in_sheet ? ahead : *scanner;
            continue;
        }
        const bool is_end = block_ends_before(&block, &before);
        ahead.is_starved |= before.is_starved;
        if (is_end)
            break;
        if (enter_table(&ahead, untrimmed)) {
            *scanner = ahead;
            return false;
        }
        meets_list = block.count == MAX_LINES || begins_list(&block, line);
        if (!meets_list) {
            add_to_block(&block, untrimmed);
            *scanner = ahead;
        }
    }
    const bool is_listed = meets_list || is_list(&block);
    if (is_listed) {
        *scanner = start;
        scanner->at.listed_until = ahead.at.line;
    } else {
        scanner->at.doubtful_line = block.doubts_next ? block.doubtful_line : 0;
    }
    scanner->is_starved |= ahead.is_starved;
    *record = (BatchRecord){text_since(&start, scanner), start.at.line,
                            .doubtful_line = MAX(block.doubtful_line, start.at.doubtful_line)};
    return !is_listed;
}
