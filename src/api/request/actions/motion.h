/* The part of a written move that follows the car: "-3", "L3", "left by 3", "3 cells left". */
#pragma once

#include "api/board.h"

typedef struct {
    Direction direction; /* of a signed distance, LEFT for minus and RIGHT for plus */
    bool is_signed;
    int distance;
} Motion;

/* A bare number, as in "A 3", is read only after a car that is known, or any two words would be a
 * move. */
bool take_motion(Text *text, bool is_car_known, Motion *motion);
