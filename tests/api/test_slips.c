/* One wrong, missing or extra character may get an error, but never a board of another size. */
#include "api/expect.h"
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

/* Whether the text was read. */
static bool require_size(const Lot *lot, const char *text)
{
    const json_t *reply = ask((Question){.endpoint = endpoint_parse, .body = text_of(text)});
    const bool is_read = integer_at(reply, "http") == 200;
    if (is_read &&
        (integer_at(reply, "rows") != lot->rows || integer_at(reply, "cols") != lot->cols))
        ck_abort_msg("read at another size:\n%s", text);
    forget_all();
    return is_read;
}

START_TEST(no_slip_changes_the_size)
{
    static const char *const slips[] = {"",  " ", ":", "#", ",", ";", "\t", "/", "\n",
                                        ".", "K", ">", "v", "6", "a", "B",  "\""};
    Random random = {_i};
    Lot lot;
    do
        lot = random_lot(&random, random_between(&random, 3, 7), random_between(&random, 3, 7), 70);
    while (lot.car_count == 0 || lot.cars[lot.target].length < 2 || lot.cars[lot.target].vertical);
    char text[256];
    write_board(&lot, _i % COUNT_OF(layouts), text);
    ck_assert_msg(require_size(&lot, text), "not read:\n%s", text);

    for (int at = 0; at <= (int)strlen(text); at++)
        for (int slip = 0; slip < COUNT_OF(slips); slip++)
            for (int lost = 0; lost <= (text[at] != '\0'); lost++) {
                char slipped[sizeof text + 1];
                snprintf(slipped, sizeof slipped, "%.*s%s%s", at, text, slips[slip],
                         text + at + lost);
                require_size(&lot, slipped);
            }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, no_slip_changes_the_size, 0, 24 * COUNT_OF(layouts));
}
