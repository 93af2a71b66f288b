/* The children that wait to be built, by the least that a solution through them can cost. Of
 * equals, the deepest comes first, as it is nearest to the start. */
#pragma once

#include "search/arena.h"

#include <stdint.h>

/* A slide into a cube, from one placement to another. */
typedef struct {
    uint16_t from, to;
} Entry;

typedef struct {
    uint32_t node;
    Entry entry; /* into the node's cube */
} Child;

typedef struct {
    Arena *arena;
    struct OpenLayer *layers; /* by cost */
    int layer_count;
    int bound; /* the layers below this one are empty */
} OpenList;

/* The depth is at most the cost, and a cost below the bound counts as the bound. False if memory
 * ran out. */
bool open_list_push(OpenList *open, int cost, int depth, Child child);

/* Raises the bound to the lowest layer that has a child. False if none has. */
bool open_list_settle(OpenList *open);

/* Only after `open_list_settle` has found a child. */
Child open_list_pop(OpenList *open);
