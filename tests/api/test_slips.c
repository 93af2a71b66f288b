/* One wrong, missing or extra character may get an error, but never a board of another size. Nor
 * may a stray blank line or comment in a file of grids. */
#include "api/expect.h"
#include "api/request/records/records.h"
#include "support/lots.h"

#include <stdio.h>

static const struct {
    const char *heading, *between_cells, *between_rows;
    char empty;
} layouts[] = {
    {"", "", "\n", '.'},         {"", "", "/", '.'},         {"", "", "\n", 'o'},
    {"", " ", "\n", '.'},        {"", ",", "\n", '.'},       {"", "", "\r\n", '_'},
    {"Card 1\n", "", "\n", '.'}, {"%d %d\n", "", "\n", '.'},
};

static char letter_at(const Lot *lot, Cell cell, char empty)
{
    for (int car = 0; car < lot->car_count; car++)
        for (int i = 0; i < lot->cars[car].length && lot->cars[car].length > 1; i++) {
            const Cell own = car_cell(lot->cars[car], lot->start.of[car] + i);
            if (own.row == cell.row && own.col == cell.col)
                return (char)(car == lot->target ? '*' : 'A' + car);
        }
    return (char)(lot_has_wall(lot, cell) ? '#' : empty);
}

static void write_board(const Lot *lot, int layout, char *text)
{
    if (layouts[layout].heading[0] == '%')
        text += sprintf(text, "%d %d\n", lot->rows, lot->cols);
    else
        text += sprintf(text, "%s", layouts[layout].heading);
    for (int row = 0; row < lot->rows; row++)
        for (int col = 0; col < lot->cols; col++) {
            const char *before =
                col > 0 ? layouts[layout].between_cells : layouts[layout].between_rows;
            text += sprintf(text, "%s%c", row + col > 0 ? before : "",
                            letter_at(lot, (Cell){row, col}, layouts[layout].empty));
        }
}

static Lot writable_lot(Random *random, int rows, int cols, int percent)
{
    Lot lot;
    do
        lot = random_lot(random, rows, cols, percent);
    while (lot.car_count == 0 || lot.cars[lot.target].length < 2 || lot.cars[lot.target].vertical ||
           lot.cars[lot.target].length == cols);
    return lot;
}

/* Whether the text was read. */
static bool require_size(const Lot *lot, Text text, const char *file)
{
    const json_t *reply = ask((Question){.endpoint = "parse", .body = text});
    const bool is_read = integer_at(reply, "http") == 200;
    if (is_read &&
        (integer_at(reply, "rows") != lot->rows || integer_at(reply, "cols") != lot->cols))
        ck_abort_msg("read at another size:\n%s", file);
    forget_all();
    return is_read;
}

START_TEST(no_slip_changes_the_size)
{
    static const char *const slips[] = {"",  " ", ":", "#", ",", ";", "\t", "/", "\n",
                                        ".", "K", ">", "v", "6", "a", "B",  "\""};
    Random random = {_i};
    const int rows = random_between(&random, 3, 7);
    const Lot lot = writable_lot(&random, rows, random_between(&random, 3, 7), 70);
    char text[256];
    write_board(&lot, _i % COUNT_OF(layouts), text);
    ck_assert_msg(require_size(&lot, text_of(text), text), "not read:\n%s", text);

    for (int at = 0; at <= (int)strlen(text); at++)
        for (int slip = 0; slip < COUNT_OF(slips); slip++)
            for (int lost = 0; lost <= (text[at] != '\0'); lost++) {
                char slipped[sizeof text + 1];
                snprintf(slipped, sizeof slipped, "%.*s%s%s", at, text, slips[slip],
                         text + at + lost);
                require_size(&lot, text_of(slipped), slipped);
            }
}
END_TEST

/* How many records are read, each at the size of the lot. */
static int count_read(const Lot *lot, const char *file)
{
    Records records = records_of(text_of(file), false);
    int count = 0;
    for (BatchRecord record; records_next(&records, &record);)
        count += !record.doubtful_line && require_size(lot, record.text, file);
    return count;
}

START_TEST(no_stray_line_splits_a_grid)
{
    static const char *const strays[] = {"\n", "  \n\n", "# a note of mine\n"};
    const int layout = _i % COUNT_OF(layouts), count = 1 + _i % 3;
    Random random = {_i};
    const int rows = random_between(&random, 3, 8), cols = random_between(&random, 3, 8);
    const Lot size = {.rows = rows, .cols = cols};
    char file[1024] = "";
    for (int i = 0; i < count; i++) {
        const Lot lot = writable_lot(&random, rows, cols, random_between(&random, 20, 70));
        write_board(&lot, layout, strchr(file, '\0'));
        memcpy(strchr(file, '\0'), "\n\n", sizeof "\n\n");
    }
    ck_assert_msg(count_read(&size, file) == count, "not read:\n%s", file);

    for (const char *end = file; (end = strchr(end, '\n')); end++) {
        char slipped[sizeof file + 32];
        const char *stray = strays[random_between(&random, 0, COUNT_OF(strays) - 1)];
        snprintf(slipped, sizeof slipped, "%.*s%s%s", (int)(end + 1 - file), file, stray, end + 1);
        const bool is_sure = stray[0] != '#' && rows == cols;
        if (count_read(&size, slipped) < count && is_sure)
            ck_abort_msg("not read:\n%s", slipped);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, no_slip_changes_the_size, 0, 12 * COUNT_OF(layouts));
    tcase_add_loop_test(tests, no_stray_line_splits_a_grid, 0, 100 * COUNT_OF(layouts));
}
