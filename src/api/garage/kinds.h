/* Numbers the distinct ids of a garage from 1, in the order in which they are met. */
#pragma once

#include "api/garage/named.h"
#include "api/request/pool.h"

typedef struct {
    uint32_t count; /* 1 more than the last kind */
    Id *ids;        /* by kind */
    uint32_t *slots;
    uint32_t slot_mask;
} Kinds;

/* Draws the key of the hash, so that no client can choose ids that collide. */
void kinds_init(void);

/* `empty` stands for an empty spot, besides 0 and null. False if memory runs out. */
bool kinds_begin(Kinds *kinds, size_t most, Id empty, Pool *pool);

/* Sets the kind of each spot. */
void kinds_number(Kinds *kinds, const Id *ids, size_t count, uint32_t *spots);

/* The kind of a car that has been numbered, or 0. */
uint32_t kinds_find(const Kinds *kinds, Id id);
