#include "puzzles/lot/backward/covers.h"

#include "search/compiler.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { LEAF_CUBES = 16, IS_LEAF = -1 };

typedef struct CoverNode {
    int divider;    /* a placement, or IS_LEAF */
    uint32_t below; /* the child without that placement, and next the one with it; or the leaf */
} Node;

typedef struct CoverLeaf {
    int count;
    int depths[LEAF_CUBES];
} Leaf;

static Vector *union_of(const Covers *covers, size_t node)
{
    return &covers->unions[node * covers->vectors];
}

static Vector *cube_of(const Covers *covers, size_t leaf, int index)
{
    return &covers->cubes[(leaf * LEAF_CUBES + index) * covers->vectors];
}

static bool reserve_two_nodes(Covers *covers)
{
    if (covers->node_count + 2 <= covers->node_capacity)
        return true;
    const size_t nodes = 16 + covers->node_capacity * 3 / 2, leaves = nodes / 2 + 1;
    if (!ARENA_RESIZE(covers->arena, covers->nodes, nodes) ||
        !ARENA_RESIZE(covers->arena, covers->unions, nodes * covers->vectors) ||
        !ARENA_RESIZE(covers->arena, covers->leaves, leaves) ||
        !ARENA_RESIZE(covers->arena, covers->cubes, leaves * LEAF_CUBES * covers->vectors))
        return effort_halt(covers->effort, HALT_MEMORY);
    covers->node_capacity = nodes;
    return true;
}

static void add_leaf_node(Covers *covers, size_t leaf)
{
    memset(union_of(covers, covers->node_count), 0, covers->vectors * sizeof(Vector));
    covers->nodes[covers->node_count++] = (Node){IS_LEAF, leaf};
    covers->leaves[leaf].count = 0;
}

bool covers_open(Covers *covers, size_t vectors, Effort *effort, Arena *arena)
{
    *covers = (Covers){.vectors = vectors, .effort = effort, .arena = arena};
    if (!reserve_two_nodes(covers))
        return false;
    add_leaf_node(covers, covers->leaf_count++);
    return true;
}

/* Puts the cube in the leaf where it belongs below this node, and returns that leaf's node. */
static size_t place(Covers *covers, size_t node, const Vector *cube, int depth)
{
    for (;;) {
        for (size_t v = 0; v < covers->vectors; v++)
            union_of(covers, node)[v] |= cube[v];
        covers->effort->work++;
        const Node at = covers->nodes[node];
        if (at.divider == IS_LEAF) {
            Leaf *leaf = &covers->leaves[at.below];
            cube_copy(cube_of(covers, at.below, leaf->count), cube, covers->vectors);
            leaf->depths[leaf->count++] = depth;
            return node;
        }
        node = at.below + bits_has((const uint64_t *)cube, at.divider);
    }
}

/* The placement nearest to being in half of the leaf's cubes; IS_LEAF if they are all equal. */
static int choose_divider(const Covers *covers, size_t leaf)
{
    const size_t words = covers->vectors * VECTOR_WORDS;
    int divider = IS_LEAF, least_skew = LEAF_CUBES / 2;
    for (size_t w = 0; w < words; w++) {
        uint8_t counts[WORD_BITS] = {0};
        for (int i = 0; i < LEAF_CUBES; i++)
            FOR_EACH_BIT (low, ((const uint64_t *)cube_of(covers, leaf, i))[w])
                counts[low]++;
        for (int low = 0; low < WORD_BITS; low++)
            if (abs(counts[low] - LEAF_CUBES / 2) < least_skew) {
                least_skew = abs(counts[low] - LEAF_CUBES / 2);
                divider = w * WORD_BITS + low;
            }
    }
    covers->effort->work += words * LEAF_CUBES * 2;
    return divider;
}

/* One child reuses the full leaf in place: its writes never overtake the reads. */
static void divide(Covers *covers, size_t node)
{
    const size_t leaf = covers->nodes[node].below;
    const Leaf full = covers->leaves[leaf];
    const int divider = choose_divider(covers, leaf);
    if (divider == IS_LEAF) {
        /* An equal cube comes again only at a lower depth, so the last one serves for all. */
        covers->leaves[leaf] = (Leaf){1, {full.depths[LEAF_CUBES - 1]}};
        return;
    }
    covers->nodes[node] = (Node){divider, covers->node_count};
    add_leaf_node(covers, leaf);
    add_leaf_node(covers, covers->leaf_count++);
    for (int i = 0; i < LEAF_CUBES; i++)
        place(covers, node, cube_of(covers, leaf, i), full.depths[i]);
}

bool covers_add(Covers *covers, const Cube *cube, int depth)
{
    if (!reserve_two_nodes(covers))
        return false;
    const size_t node = place(covers, 0, cube->vectors, depth);
    if (covers->leaves[covers->nodes[node].below].count == LEAF_CUBES)
        divide(covers, node);
    return true;
}

SPECIALISED bool search(const Covers *covers, const Cube *cube, int depth, size_t vectors)
{
    uint32_t waiting[MAX_PLACEMENTS + 1]; /* no placement divides twice on one path */
    size_t count = 0, tests = 0;
    bool found = false;
    for (waiting[count++] = 0; count > 0 && !found; tests++) {
        const size_t node = waiting[--count];
        if (!cube_is_within(cube->vectors, &covers->unions[node * vectors], vectors))
            continue;
        const Node at = covers->nodes[node];
        if (at.divider == IS_LEAF) {
            const Leaf *leaf = &covers->leaves[at.below];
            for (int i = 0; i < leaf->count; i++)
                found |= cube_is_within(cube->vectors, cube_of(covers, at.below, i), vectors) &
                         (leaf->depths[i] <= depth);
            tests += 4;
        } else {
            waiting[count++] = at.below + 1;
            waiting[count] = at.below;
            count += !bits_has(cube->words, at.divider);
        }
    }
    covers->effort->work += tests * (1 + vectors / 4);
    return found;
}

PER_PROCESSOR static bool search_any_size(const Covers *covers, const Cube *cube, int depth)
{
    return SPECIALISE_FOR_WORDS(covers->vectors, search, covers, cube, depth);
}

bool covers_hold(const Covers *covers, const Cube *cube, int depth)
{
    return search_any_size(covers, cube, depth);
}
