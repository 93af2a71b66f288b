/* The parts of a reply about a garage. They play on its `spots`. */
#pragma once

#include "api/garage/named.h"
#include "api/reply/buffer.h"

/* Past this, a reply has `actions_omitted` in place of its actions. */
enum { MAX_ACTIONS_BYTES = 16 << 20 };

/* One id for each spot, in the shape that the request had. */
void put_garage_spots(Buffer *out, const NamedGarage *named, const Id *spots);
void draw_garage_spots(Buffer *out, const NamedGarage *named, const Id *spots);

/* The members `car`, `from`, `to` and `path`. `path` may be NULL. */
void put_garage_move(Buffer *out, Id car, GarageMove move, const uint32_t *path, size_t length);
void draw_garage_move(Buffer *out, Id car, GarageMove move);

/* The members `moves`, `steps`, `actions` and `states`. */
void put_garage_play(Buffer *out, const GaragePlay *play);
void draw_garage_play(Buffer *out, const GaragePlay *play);
/* On one line: "5->2 2->out". */
void draw_garage_plan(Buffer *out, GaragePlan plan);

Sentence garage_stuck_reason(const NamedGarage *named, const GarageAnswer *answer);
