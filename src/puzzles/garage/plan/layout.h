/* How a garage's lanes hang together: its regions, blocks, hubs and corridors.
 *
 * A region is a set of spots that lanes join. A block is a largest part of it that the loss of one
 * spot would not split; a bridge is a block of one lane. A hub is a spot that has three or more
 * lanes or lies on a circuit, and a corridor is a chain of bridges with no hub but at its ends.
 *
 * All of them are read off a depth-first tree of each region, in which a corridor runs straight
 * down. "Above" and "below" refer to that tree. */
#pragma once

#include "puzzles/garage/roads.h"

/* The cases of Wilson's theorem, which says what one empty spot can do in a block. */
typedef enum {
    BLOCK_BRIDGE,    /* nothing */
    BLOCK_RING,      /* rotations */
    BLOCK_THETA_0,   /* a hexagon with a spot in its middle, joined to two opposite corners */
    BLOCK_BIPARTITE, /* the even permutations */
    BLOCK_GENERAL,   /* every permutation */
} BlockShape;

typedef struct {
    uint32_t root, parent; /* a root is its own parent, and a hub if its region has one */
    uint32_t rank;         /* in `order` */
    uint32_t depth;
    uint32_t size; /* of its subtree */
    /* The block of the lane to the parent. It is named by its head: the child of its top spot. */
    uint32_t block;
    uint32_t next_in_block;
    BlockShape shape;     /* of that block */
    uint32_t top, bottom; /* the ends of the corridor, if that block is a bridge */
    bool is_hub;
} LayoutSpot;

typedef struct {
    const Roads *roads;
    LayoutSpot *spots;
    uint32_t *order; /* depth first, so that each subtree and each corridor is a run of it */
} Layout;

/* Runs the statement with `spot` set to each one of a region's spots, parents first. */
#define FOR_EACH_IN_REGION(spot, layout, root)                                                     \
    for (uint32_t spot##_rank = (layout)->spots[root].rank,                                        \
                  spot##_end = spot##_rank + (layout)->spots[root].size, (spot) = 0;               \
         spot##_rank < spot##_end && ((spot) = (layout)->order[spot##_rank], true); spot##_rank++)

#define FOR_EACH_REGION(root, layout)                                                              \
    for (uint32_t root##_rank = 0, (root) = 0; root##_rank < (layout)->roads->spot_count &&        \
                                               ((root) = (layout)->order[root##_rank], true);      \
         root##_rank += (layout)->spots[root].size)

/* False if memory ran out. */
bool layout_build(Layout *layout, const Roads *roads, Arena *arena);

static inline bool layout_is_below(const Layout *layout, uint32_t spot, uint32_t ancestor)
{
    return layout->spots[spot].rank - layout->spots[ancestor].rank < layout->spots[ancestor].size;
}

/* The block of the lane between two neighbours. */
static inline uint32_t layout_block_between(const Layout *layout, uint32_t one, uint32_t other)
{
    return layout->spots[layout->spots[one].rank > layout->spots[other].rank ? one : other].block;
}

/* Whether the whole region is one ring. */
static inline bool layout_is_ring(const Layout *layout, uint32_t root)
{
    return roads_degree(layout->roads, root) == 2;
}

/* The block at `spot` through which the way to another spot of its region leads. */
uint32_t layout_block_towards(const Layout *layout, uint32_t spot, uint32_t other);

/* The block's spot that is nearest to `spot`. */
uint32_t layout_entrance(const Layout *layout, uint32_t block, uint32_t spot);

/* Writes a block's spots, those of a ring in their order round it, and returns how many. */
uint32_t layout_list_block(const Layout *layout, uint32_t block, uint32_t *spots);
