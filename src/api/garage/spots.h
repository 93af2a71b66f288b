/* Lists and rows of spots, from JSON or from text. They are ids as yet, with no meaning. */
#pragma once

#include "api/request/request.h"

typedef struct {
    Id *ids;
    uint32_t count;
    uint32_t width; /* of each row, or 0 for one list */
    Place place;    /* of the whole */
} Spots;

/* The place of one spot. It points into `row`. */
Place spots_place(const Spots *spots, uint32_t spot, Place *row);

/* An array of ids, or of rows of them. */
bool read_spots_of_json(Request *request, const json_t *array, Place place, Spots *spots);

/* The same, or text: a literal, or cells parted by commas, semicolons, tabs or spaces, with
 * rows on lines of their own or parted by " / ". */
bool read_spots_of_field(Request *request, Field field, Spots *spots);

/* Reads `initial` and any `final`. Where `initial` is text it may hold more: lines with labels,
 * which this turns into fields, or both arrangements, one after the other. `final->ids` is NULL if
 * there is none. */
bool read_arrangements(Request *request, Spots *initial, Spots *final);

/* Whether they are rows of the cars 1 to n - 1 and one other id, as in a sliding-tile puzzle. */
bool spots_are_tiles(const Spots *spots, Pool *pool);
