/* Numbers the distinct ids of a garage from 1, in the order in which they are met. */
#pragma once

#include "api/id.h"
#include "api/request/pool.h"

typedef struct {
    uint32_t count; /* 1 more than the last kind */
    Id *ids;        /* by kind */
    uint32_t *slots;
    int slot_bits;
} Kinds;

/* Draws the key of the hash, so that no client can choose ids that collide. */
void kinds_init(void);

/* False if memory runs out. */
bool kinds_begin(Kinds *kinds, size_t most, Pool *pool);

uint32_t kinds_number(Kinds *kinds, Id id);
