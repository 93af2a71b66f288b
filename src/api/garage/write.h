/* The parts of a reply about a garage. Each leaves the garage at its start. */
#pragma once

#include "api/garage/named_garage.h"
#include "api/reply/buffer.h"

typedef struct {
    NamedGarage *named;
    const GarageMove *moves;
    size_t count;
    bool with_states;
} GaragePlay;

/* The members `moves`, `steps`, `actions` and `states`. */
void put_garage_play(Buffer *out, const GaragePlay *play);
void draw_garage_play(Buffer *out, const GaragePlay *play);

Sentence garage_stuck_reason(const GarageAnswer *answer);
