/* What the searches that store whole arrangements share: their packing, and the drives from one. */
#pragma once

#include "puzzles/garage/garage.h"
#include "search/bits.h"

/* A packed arrangement has the kind in each spot, in a power of two of bits. */
typedef struct {
    int kind_bits;
    size_t words;
} Packing;

Packing packing_for(const Garage *garage);
void pack_arrangement(Packing packing, uint64_t *packed, const uint32_t *kinds,
                      uint32_t spot_count);

static inline uint32_t packed_kind(Packing packing, const uint64_t *packed, size_t spot)
{
    const size_t bit = spot * packing.kind_bits;
    return packed[bit / WORD_BITS] >> bit % WORD_BITS & low_bits(packing.kind_bits);
}

/* Makes a move of a car of this kind, or takes it back. */
static inline void packed_move(Packing packing, uint64_t *packed, GarageMove move, uint64_t kind)
{
    const size_t from = (size_t)move.from * packing.kind_bits,
                 to = (size_t)move.to * packing.kind_bits;
    packed[from / WORD_BITS] ^= kind << from % WORD_BITS;
    packed[to / WORD_BITS] ^= kind << to % WORD_BITS;
}

/* A connected set of open spots, and the spots on its border. Where the open spots are the empty
 * ones, any car on the border can drive to any of them. */
typedef struct {
    const Roads *roads;
    uint32_t *spots, count;
    uint32_t *border, border_count;
    uint64_t *stamps, stamp; /* the last area that met each spot */
    uint64_t work;           /* done so far, for the caller to charge */
} Area;

/* Of no use if the arena has failed. */
Area area_open(const Roads *roads, Arena *arena);

/* Spreads from `first`, which counts as open, over the spots where `marks` is zero. */
void area_spread(Area *area, const uint32_t *marks, uint32_t first);

/* Whether an area has met the spot since `stamp` was the current one. */
static inline bool area_has_met(const Area *area, uint32_t spot, uint64_t stamp)
{
    return area->stamps[spot] > stamp;
}

static inline uint64_t area_take_work(Area *area)
{
    const uint64_t work = area->work;
    area->work = 0;
    return work;
}
