/* A reader for each form of board. Each sets the size and the form, and lays out the draft. */
#pragma once

#include "api/request/board/draft.h"

bool read_grid(Draft *draft, const Value *board);
bool read_cars(Draft *draft, const Value *cars);
bool read_pairs(Draft *draft, const Value *state);

bool read_table(Draft *draft, const Value *board);

/* Whether the text has a header row for `read_table`. */
bool is_table_of_cars(Text text);
bool is_header_of_cars(Text line);

/* The first half of `read_grid`, which only copies the cells to the board's ground. */
bool copy_grid(Draft *draft, const Value *board);

/* What `read_cars` shares with `read_table`. */

typedef struct {
    Id id;
    Cell first;
    int length;
    bool vertical;
    Text orientation; /* as written */
} ListedCar;

ListedCar listed_car_of(const Fields *car);
bool lay_listed_car(Draft *draft, const ListedCar *car, size_t item);
bool read_walls(Draft *draft);
