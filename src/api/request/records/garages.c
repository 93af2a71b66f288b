#include "api/request/records/garages.h"

#include "api/request/document.h"
#include "api/request/garage_text.h"
#include "api/request/line.h"

#include <stdlib.h>

enum { SAMPLED_CARS = 32 };

/* Lines with no blank one, title or label between them. */
typedef struct {
    size_t line; /* where it begins */
    Field label; /* FIELD_COUNT if it has none */
    bool has_title;
    int rows, width; /* but for any heading, such as a size */
    Text first_row, last_row;
    bool has_empty;
    int64_t sum, names; /* of the cells that are numbers; how many others there are */
    int sampled;
    Text cars[SAMPLED_CARS]; /* the first few */
    bool repeats_a_car;      /* of the paragraph above */
} Paragraph;

/* What has been taken of one garage. */
typedef struct {
    FieldSet labels;
    Field first_label;
    int grids; /* without labels */
    Paragraph last;
    int first_height; /* of the grid above the last, if there are two */
    size_t doubtful_line;
} GarageText;

static int width_of(Text row)
{
    return count_cells(row, separator_of_spots(row));
}

static bool has_empty_spot(Text row)
{
    Text cells[MAX_COLUMNS];
    for (int i = split_columns(row, separator_of_spots(row), cells); i-- > 0;)
        if (cell_spells_empty(cells[i]))
            return true;
    return false;
}

/* The first line below one that starts with '#' that cannot be more of a comment; or none. */
static Text find_line_below(Scanner *scanner, Text line)
{
    enum { MOST_TRIED = 32, ALIKE_IN_A_GRID = 3 };
    Scanner ahead = *scanner;
    Text found = {0};
    const int width = width_of(line);
    for (int i = 0, alike = 0; i < MOST_TRIED && found.size == 0 && !is_at_end(&ahead); i++) {
        const Text next = take_line(&ahead);
        alike += width_of(next) == width;
        if (!python_is_comment(next) || has_empty_spot(next) || alike == ALIKE_IN_A_GRID)
            found = next;
    }
    scanner->is_starved = ahead.is_starved;
    return found;
}

bool is_comment_on_garage(Scanner *scanner, Text line, Text above)
{
    if (!python_is_comment(line) || take_label(&(Text){line.bytes, line.size}) != FIELD_COUNT)
        return false;
    if (line.bytes[0] != '#' || !separator_of(line) || is_remark_on_garage(line))
        return true;
    const Text beside = above.size > 0 ? above : find_line_below(scanner, line);
    if (text_starts_with_one_of(beside, "{[("))
        return true;
    if (beside.size == 0 || text_holds(beside, ':') || text_holds(beside, '='))
        return has_word(line) && (separator_of(line) == ' ' || !has_empty_spot(line));
    /* A row with a slip is left for the reader to refuse. */
    const int difference = abs(width_of(line) - width_of(beside));
    return has_word(line) && (difference > 1 || separator_of(line) != separator_of(beside) ||
                              (difference == 1 && !has_word(beside)));
}

static bool is_sampled(const Paragraph *paragraph, Text car)
{
    for (int i = 0; i < paragraph->sampled; i++)
        if (text_equals(paragraph->cars[i], car))
            return true;
    return false;
}

static void add_cell(Paragraph *paragraph, Text cell, const Paragraph *above)
{
    int64_t number = 0;
    if (text_to_integer(cell, &number) && number >= 0 && number < INT32_MAX)
        paragraph->sum += number;
    else
        paragraph->names++;
    if (cell.size == 0 || cell_spells_empty(cell)) {
        paragraph->has_empty = true;
    } else if (!text_is(cell, "#") && !text_is(cell, "*")) {
        paragraph->repeats_a_car = paragraph->repeats_a_car || is_sampled(above, cell);
        if (paragraph->sampled < SAMPLED_CARS && !is_sampled(paragraph, cell))
            paragraph->cars[paragraph->sampled++] = cell;
    }
}

static void add_row(Paragraph *paragraph, Text row, const Paragraph *above)
{
    Text cells[MAX_GRID_CELLS];
    const int width = split_cells(row, separator_of_spots(row), cells, MAX_GRID_CELLS);
    if (paragraph->rows == 1 && width != paragraph->width)
        paragraph->rows = paragraph->sum = paragraph->names = paragraph->sampled = 0;
    if (paragraph->rows++ == 0) {
        paragraph->first_row = row;
        paragraph->width = width;
    }
    paragraph->last_row = row;
    for (int i = 0; i < width && i < MAX_GRID_CELLS; i++)
        add_cell(paragraph, without_quotes(cells[i]), above);
}

/* Returns one with no `line` if the file ends, or a request in JSON comes, first. */
static Paragraph take_paragraph(Scanner *scanner, const Paragraph *above)
{
    Paragraph paragraph = {.label = FIELD_COUNT};
    bool is_after_blank = false;
    for (Scanner ahead = *scanner; !is_at_end(&ahead); *scanner = ahead) {
        const size_t number = ahead.at.line;
        Text row = take_untrimmed_line(&ahead);
        const Text line = text_trim(row);
        const Field label = take_label(&row);
        const bool is_comment = is_comment_on_garage(&ahead, line, text_trim(paragraph.last_row));
        const bool is_title = is_comment || (label == FIELD_COUNT && is_remark_on_garage(line));
        const bool is_blank = line.size == 0 || line_is_blank_row(row, row) || line_is_fence(line);
        scanner->is_starved |= ahead.is_starved;
        if (text_starts_with_one_of(line, "{") || (label != FIELD_COUNT && paragraph.line > 0) ||
            (paragraph.rows > 0 && (is_blank || is_title)))
            return paragraph;
        /* A comment may as well stand inside a grid. */
        paragraph.has_title |= is_title && !is_blank && (is_after_blank || !is_comment);
        is_after_blank |= is_blank;
        if (is_blank || is_title)
            continue;
        if (paragraph.line == 0) {
            paragraph.line = number;
            paragraph.label = label;
        }
        if (text_trim(row).size > 0)
            add_row(&paragraph, row, above);
    }
    scanner->is_starved |= scanner->at.has_more;
    return paragraph;
}

/* Any other garage with these cells fails by itself, whichever way it is cut. */
static bool is_tiles(const Paragraph *grid)
{
    const int64_t spots = (int64_t)grid->rows * grid->width;
    return grid->rows > 1 && grid->names <= 1 && grid->sum == spots * (spots - 1) / 2;
}

/* The same for rows that hold the same cells in any order. */
static uint64_t sum_of_squares(Text row)
{
    uint64_t sum = 0;
    for (size_t at = 0; at < row.size; at++)
        sum += is_visible_ascii(row.bytes[at]) * row.bytes[at] * row.bytes[at];
    return sum;
}

static bool is_two_lines(const Paragraph *grid)
{
    return grid->rows == 2 && sum_of_squares(grid->first_row) == sum_of_squares(grid->last_row);
}

/* Whether the rows need neither a second grid nor a job from elsewhere. */
static bool is_whole(const Paragraph *grid)
{
    return is_tiles(grid) || is_two_lines(grid) ||
           (grid->rows == 2 && text_holds(grid->last_row, '*'));
}

static bool has_job(const GarageText *garage)
{
    return garage->grids > 1 || garage->labels & JOB_FIELDS || is_whole(&garage->last);
}

/* The garages of a file each begin with the same label. Any other that comes twice is a mistake,
 * for the reader to refuse. */
static bool takes_label(const GarageText *garage, Field label, bool query_has_job)
{
    if (garage->labels & ONLY(FIELD_INITIAL))
        return label != FIELD_INITIAL && label != garage->first_label;
    return label != FIELD_INITIAL || garage->grids == 0 || !(query_has_job || has_job(garage));
}

static bool is_left_open(Text row)
{
    row = text_trim(row);
    return text_ends_with_one_of(row, "[(") || text_ends_with(row, text_of("],")) ||
           text_ends_with(row, text_of("),"));
}

/* After a stray blank line the rows name other cars, and in another grid the same ones. Where cars
 * are alike that proves nothing, so floors that differ in height alone are in doubt. */
static bool takes_rows(GarageText *garage, Paragraph *next, bool query_has_job)
{
    const Paragraph *last = &garage->last;
    if ((garage->grids == 0 && !garage->labels) || is_left_open(last->last_row)) {
        garage->grids +=
            !garage->labels && garage->grids == 0 && (next->has_empty || next->rows > 1);
        return true;
    }
    if (next->width != last->width || is_two_lines(last) ||
        (garage->grids > 1 && garage->first_height == last->rows))
        return false;
    if (!next->has_title && !next->repeats_a_car) {
        next->rows += last->rows;
        next->sum += last->sum;
        next->names += last->names;
        next->first_row = last->first_row;
        return true;
    }
    /* Two grids of unlike heights may have been one. */
    if (has_job(garage) && (garage->grids < 2 || garage->first_height + last->rows != next->rows))
        return false;
    if (!query_has_job) {
        garage->grids = 2;
        garage->first_height += last->rows;
        return !is_two_lines(next);
    }
    if (next->has_title || (next->rows == last->rows && next->rows > 1))
        return false;
    garage->doubtful_line = next->line;
    return true;
}

void take_garage(Scanner *scanner, BatchRecord *record)
{
    const Scanner start = *scanner;
    const bool query_has_job = start.at.contents == GARAGES_WITH_JOB;
    GarageText garage = {0};
    for (Scanner ahead = start;; *scanner = ahead) {
        Paragraph next = take_paragraph(&ahead, &garage.last);
        scanner->is_starved |= ahead.is_starved;
        const bool is_labelled = next.label != FIELD_COUNT;
        if (next.line == 0 && garage.last.line == 0) /* titles with nothing below them */
            *scanner = ahead;
        if (next.line == 0 || !(is_labelled ? takes_label(&garage, next.label, query_has_job)
                                            : takes_rows(&garage, &next, query_has_job)))
            break;
        garage.first_label = garage.labels ? garage.first_label : next.label;
        garage.labels |= is_labelled ? ONLY(next.label) : 0;
        garage.last = next;
    }
    *record = (BatchRecord){text_since(&start, scanner), start.at.line,
                            .doubtful_line = garage.doubtful_line};
}

bool label_follows(Scanner *scanner)
{
    Scanner ahead = *scanner;
    Text line = take_line(&ahead);
    if (line.size == 0)
        line = take_line(&ahead);
    scanner->is_starved |= ahead.is_starved;
    const Field label = take_label(&line);
    return label != FIELD_COUNT && label != FIELD_INITIAL;
}
