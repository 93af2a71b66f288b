/* Numbers the distinct ids of a garage from 1, in the order in which they are met. */
#pragma once

#include "api/garage/named_garage.h"
#include "api/request/pool.h"

typedef struct {
    uint32_t count; /* 1 more than the last kind */
    Id *ids;        /* by kind */
    uint32_t *slots;
    uint32_t slot_mask;
} Kinds;

/* Draws the key of the hash, so that no client can choose ids that collide. */
void kinds_init(void);

/* False if memory runs out. */
bool kinds_begin(Kinds *kinds, size_t most, Pool *pool);

/* Sets the kind of each spot, which is GARAGE_EMPTY for 0 and null. */
void kinds_number(Kinds *kinds, const Id *ids, size_t count, uint32_t *spots);
