/* Where a value is in a request. A place points to its parent on the stack, so that it costs next
 * to nothing until an error needs it. */
#pragma once

#include "api/reply/problem.h"

typedef struct Place {
    const struct Place *parent;
    const char *key; /* NULL for an item of an array */
    size_t index;
    bool is_outside_json; /* in the query, or a body of text */
} Place;

static inline Place place_item(const Place *array, size_t index)
{
    return (Place){.parent = array, .index = index};
}

/* "`cars[2].row`" */
Sentence place_name(const Place *place);

/* Sets the problem's JSON pointer, if the place has one and it fits. */
void place_point(const Place *place, Problem *problem);
