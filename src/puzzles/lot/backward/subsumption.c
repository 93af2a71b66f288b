#include "puzzles/lot/backward/subsumption.h"

#include "search/compiler.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { LEAF_CUBES = 16, IS_LEAF = -1 };

typedef struct SubsumptionNode {
    int divider;    /* a placement, or IS_LEAF */
    uint32_t below; /* the child without that placement, and next the one with it; or the leaf */
} Node;

typedef struct SubsumptionLeaf {
    int count;
    int depths[LEAF_CUBES];
} Leaf;

static Vector *union_of(const Subsumption *index, size_t node)
{
    return &index->unions[node * index->vectors];
}

static Vector *cube_of(const Subsumption *index, size_t leaf, int slot)
{
    return &index->cubes[(leaf * LEAF_CUBES + slot) * index->vectors];
}

static bool reserve_two_nodes(Subsumption *index)
{
    if (index->node_count + 2 <= index->node_capacity)
        return true;
    const size_t nodes = 16 + index->node_capacity * 3 / 2, leaves = nodes / 2 + 1;
    if (!ARENA_RESIZE(index->arena, index->nodes, nodes) ||
        !ARENA_RESIZE(index->arena, index->unions, nodes * index->vectors) ||
        !ARENA_RESIZE(index->arena, index->leaves, leaves) ||
        !ARENA_RESIZE(index->arena, index->cubes, leaves * LEAF_CUBES * index->vectors))
        return effort_halt(index->effort, HALT_MEMORY);
    index->node_capacity = nodes;
    return true;
}

static void add_leaf_node(Subsumption *index, size_t leaf)
{
    memset(union_of(index, index->node_count), 0, index->vectors * sizeof(Vector));
    index->nodes[index->node_count++] = (Node){IS_LEAF, leaf};
    index->leaves[leaf].count = 0;
}

bool subsumption_open(Subsumption *index, size_t vectors, Effort *effort, Arena *arena)
{
    *index = (Subsumption){.vectors = vectors, .effort = effort, .arena = arena};
    if (!reserve_two_nodes(index))
        return false;
    add_leaf_node(index, index->leaf_count++);
    return true;
}

/* Puts the cube in the leaf where it belongs below this node, and returns that leaf's node. */
static size_t place(Subsumption *index, size_t node, const Vector *cube, int depth)
{
    for (;;) {
        for (size_t v = 0; v < index->vectors; v++)
            union_of(index, node)[v] |= cube[v];
        index->effort->work++;
        const Node at = index->nodes[node];
        if (at.divider == IS_LEAF) {
            Leaf *leaf = &index->leaves[at.below];
            cube_copy(cube_of(index, at.below, leaf->count), cube, index->vectors);
            leaf->depths[leaf->count++] = depth;
            return node;
        }
        node = at.below + bits_has((const uint64_t *)cube, at.divider);
    }
}

/* The placement nearest to being in half of the leaf's cubes; IS_LEAF if they are all equal. */
static int choose_divider(const Subsumption *index, size_t leaf)
{
    const size_t words = index->vectors * VECTOR_WORDS;
    int divider = IS_LEAF, least_skew = LEAF_CUBES / 2;
    for (size_t w = 0; w < words; w++) {
        uint8_t counts[WORD_BITS] = {0};
        for (int i = 0; i < LEAF_CUBES; i++)
            FOR_EACH_BIT (low, ((const uint64_t *)cube_of(index, leaf, i))[w])
                counts[low]++;
        for (int low = 0; low < WORD_BITS; low++)
            if (abs(counts[low] - LEAF_CUBES / 2) < least_skew) {
                least_skew = abs(counts[low] - LEAF_CUBES / 2);
                divider = w * WORD_BITS + low;
            }
    }
    index->effort->work += words * LEAF_CUBES * 2;
    return divider;
}

/* One child reuses the full leaf in place: its writes never overtake the reads. */
static void divide(Subsumption *index, size_t node)
{
    const size_t leaf = index->nodes[node].below;
    const Leaf full = index->leaves[leaf];
    const int divider = choose_divider(index, leaf);
    if (divider == IS_LEAF) {
        /* An equal cube comes again only at a lower depth, so the last one serves for all. */
        index->leaves[leaf] = (Leaf){1, {full.depths[LEAF_CUBES - 1]}};
        return;
    }
    index->nodes[node] = (Node){divider, index->node_count};
    add_leaf_node(index, leaf);
    add_leaf_node(index, index->leaf_count++);
    for (int i = 0; i < LEAF_CUBES; i++)
        place(index, node, cube_of(index, leaf, i), full.depths[i]);
}

bool subsumption_add(Subsumption *index, const Cube *cube, int depth)
{
    if (!reserve_two_nodes(index))
        return false;
    const size_t node = place(index, 0, cube->vectors, depth);
    if (index->leaves[index->nodes[node].below].count == LEAF_CUBES)
        divide(index, node);
    return true;
}

SPECIALISED bool search(const Subsumption *index, const Cube *cube, int depth, size_t vectors)
{
    uint32_t waiting[MAX_PLACEMENTS + 1]; /* no placement divides twice on one path */
    size_t count = 0, tests = 0;
    bool found = false;
    for (waiting[count++] = 0; count > 0 && !found; tests++) {
        const size_t node = waiting[--count];
        if (!cube_is_within(cube->vectors, &index->unions[node * vectors], vectors))
            continue;
        const Node at = index->nodes[node];
        if (at.divider == IS_LEAF) {
            const Leaf *leaf = &index->leaves[at.below];
            for (int i = 0; i < leaf->count; i++)
                found |= cube_is_within(cube->vectors, cube_of(index, at.below, i), vectors) &
                         (leaf->depths[i] <= depth);
            tests += 4;
        } else {
            waiting[count++] = at.below + 1;
            waiting[count] = at.below;
            count += !bits_has(cube->words, at.divider);
        }
    }
    index->effort->work += tests * (1 + vectors / 4);
    return found;
}

PER_PROCESSOR static bool search_any_size(const Subsumption *index, const Cube *cube, int depth)
{
    return SPECIALISE_FOR_WORDS(index->vectors, search, index, cube, depth);
}

bool subsumption_holds(const Subsumption *index, const Cube *cube, int depth)
{
    return search_any_size(index, cube, depth);
}
