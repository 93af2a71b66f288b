/* What /generate and /generate/pack share: reading an order for puzzles, and writing one of them.
 */
#pragma once

#include "api/request/request.h"
#include "puzzles/lot/generator/generate.h"

#define ORDER_FIELDS                                                                               \
    (FIELDS(FIELD_ROWS, FIELD_COLS) | ONLY(FIELD_EXIT) | ONLY(FIELD_METRIC) |                      \
     FIELDS(FIELD_MOVES, FIELD_TARGET_LINE))

typedef struct {
    Recipe recipe;
    uint64_t seed;
} Order;

Handler generate_board;

/* Refuses wishes that are known to be impossible. */
bool read_order(Request *request, Order *order);

/* `is_exhausted` says that the limit was not the effort's: no further distinct puzzle was found. */
bool reply_generated(Request *request, const Order *order, const Generated *generated,
                     bool is_exhausted);
