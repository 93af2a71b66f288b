#include "puzzles/garage/plan/layout.h"

/* What is counted for a block, at its head. A chord is a lane that the tree leaves out. */
typedef struct {
    uint32_t spots_below_top, chords;
    bool has_odd_circuit;
    bool has_other_circuit; /* one whose length is neither 5 nor 6 */
} Tally;

/* Lists the root's region in `order` from `count` on, and returns the new count. */
static uint32_t grow_tree(Layout *layout, uint32_t root, uint32_t count, uint32_t *lanes_tried)
{
    const Roads *roads = layout->roads;
    LayoutSpot *spots = layout->spots;
    spots[root] = (LayoutSpot){.root = root, .parent = root, .rank = count, .size = 1};
    layout->order[count++] = root;
    for (uint32_t spot = root;;) {
        if (lanes_tried[spot] < roads_degree(roads, spot)) {
            const uint32_t next = roads->neighbours[roads->starts[spot] + lanes_tried[spot]++];
            if (spots[next].size > 0)
                continue;
            spots[next] = (LayoutSpot){root, spot, count, spots[spot].depth + 1, .size = 1};
            layout->order[count++] = spot = next;
        } else if (spot != root) {
            spots[spots[spot].parent].size += spots[spot].size;
            spot = spots[spot].parent;
        } else {
            return count;
        }
    }
}

/* A region's root is a junction if it has one, or else the end of its path. So no corridor bends at
 * a root, and only that of a ring has two lanes. */
static void grow_trees(Layout *layout, uint32_t *lanes_tried)
{
    uint32_t count = 0;
    for (int choice = 0; choice < 3; choice++)
        for (uint32_t spot = 0; spot < layout->roads->spot_count; spot++) {
            const uint32_t degree = roads_degree(layout->roads, spot);
            if (layout->spots[spot].size == 0 && choice == (degree > 2 ? 0 : degree < 2 ? 1 : 2))
                count = grow_tree(layout, spot, count, lanes_tried);
        }
}

/* A spot is the head of a block if no lane from its subtree leads above its parent. */
static void find_blocks(Layout *layout, uint32_t *least_depth)
{
    const uint32_t count = layout->roads->spot_count;
    LayoutSpot *spots = layout->spots;
    for (uint32_t rank = count; rank-- > 0;) {
        const uint32_t spot = layout->order[rank];
        least_depth[spot] = spots[spot].depth;
        FOR_EACH_NEIGHBOUR (next, layout->roads, spot) {
            const uint32_t depth =
                spots[next].parent == spot ? least_depth[next] : spots[next].depth;
            if (depth < least_depth[spot])
                least_depth[spot] = depth;
        }
    }
    uint32_t *last_in_block = least_depth; /* at heads, whose depths have been read by then */
    for (uint32_t rank = 0; rank < count; rank++) {
        const uint32_t spot = layout->order[rank];
        const bool is_head = least_depth[spot] + 1 >= spots[spot].depth;
        const uint32_t block = is_head ? spot : spots[spots[spot].parent].block;
        spots[spot].block = block;
        spots[spot].next_in_block = NO_SPOT;
        if (!is_head)
            spots[last_in_block[block]].next_in_block = spot;
        last_in_block[block] = spot;
    }
}

static BlockShape shape_of(const Tally *tally)
{
    if (tally->chords < 2)
        return tally->chords == 0 ? BLOCK_BRIDGE : BLOCK_RING;
    if (!tally->has_odd_circuit)
        return BLOCK_BIPARTITE;
    return tally->spots_below_top == 6 && tally->chords == 2 && !tally->has_other_circuit
               ? BLOCK_THETA_0
               : BLOCK_GENERAL;
}

static void find_shapes(Layout *layout, Tally *tallies)
{
    LayoutSpot *spots = layout->spots;
    for (uint32_t spot = 0; spot < layout->roads->spot_count; spot++) {
        Tally *tally = &tallies[spots[spot].block];
        tally->spots_below_top++;
        FOR_EACH_NEIGHBOUR (next, layout->roads, spot)
            if (spots[next].depth + 1 < spots[spot].depth) {
                const uint32_t length = spots[spot].depth - spots[next].depth + 1;
                tally->chords++;
                tally->has_odd_circuit |= length % 2 == 1;
                tally->has_other_circuit |= length != 5 && length != 6;
            }
    }
    for (uint32_t spot = 0; spot < layout->roads->spot_count; spot++) {
        const uint32_t degree = roads_degree(layout->roads, spot);
        spots[spot].shape = shape_of(&tallies[spots[spot].block]);
        spots[spot].is_hub = degree > 2 || spots[spot].shape != BLOCK_BRIDGE ||
                             (degree == 2 && spots[spot].root == spot);
    }
}

static void find_corridors(Layout *layout)
{
    const uint32_t count = layout->roads->spot_count;
    LayoutSpot *spots = layout->spots;
    for (uint32_t rank = 0; rank < count; rank++) {
        LayoutSpot *spot = &spots[layout->order[rank]];
        const LayoutSpot *parent = &spots[spot->parent];
        spot->top = parent->is_hub || parent->depth == 0 ? spot->parent : parent->top;
    }
    for (uint32_t rank = count; rank-- > 0;) {
        LayoutSpot *spot = &spots[layout->order[rank]];
        const bool is_end = spot->is_hub || spot->size == 1;
        spot->bottom = is_end ? layout->order[rank] : spots[layout->order[rank + 1]].bottom;
    }
}

bool layout_build(Layout *layout, const Roads *roads, Arena *arena)
{
    *layout = (Layout){
        .roads = roads,
        .spots = arena_take_zeroed(arena, roads->spot_count, sizeof *layout->spots),
        .order = arena_take(arena, roads->spot_count, sizeof *layout->order),
    };
    uint32_t *numbers = arena_take_zeroed(arena, roads->spot_count, sizeof *numbers);
    Tally *tallies = arena_take_zeroed(arena, roads->spot_count, sizeof *tallies);
    if (arena->failed)
        return false;
    grow_trees(layout, numbers);
    find_blocks(layout, numbers);
    find_shapes(layout, tallies);
    find_corridors(layout);
    arena_release(arena, numbers);
    arena_release(arena, tallies);
    return true;
}

uint32_t layout_block_towards(const Layout *layout, uint32_t spot, uint32_t other)
{
    FOR_EACH_NEIGHBOUR (next, layout->roads, spot)
        if (layout->spots[next].parent == spot && layout_is_below(layout, other, next))
            return layout->spots[next].block;
    return layout->spots[spot].block;
}

uint32_t layout_entrance(const Layout *layout, uint32_t block, uint32_t spot)
{
    uint32_t entrance = layout->spots[block].parent;
    for (uint32_t at = block; at != NO_SPOT; at = layout->spots[at].next_in_block)
        if (layout_is_below(layout, spot, at))
            entrance = at;
    return entrance;
}

uint32_t layout_list_block(const Layout *layout, uint32_t block, uint32_t *spots)
{
    uint32_t count = 0;
    spots[count++] = layout->spots[block].parent;
    for (uint32_t at = block; at != NO_SPOT; at = layout->spots[at].next_in_block)
        spots[count++] = at;
    return count;
}
