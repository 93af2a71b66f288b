#include "search/bfs.h"

#include "search/bits.h"
#include "search/compiler.h"

#include <assert.h>
#include <string.h>
#include <sys/param.h>

enum {
    FIRST_QUEUE_WORDS = 1 << 14,
    FIRST_SLOT_BITS = 14,
    /* A table this small stays in the cache, where a mispredicted collision is the main cost. */
    CACHED_SLOT_BITS = 18,
    MAX_STATES = 1 << 30,
    STATES_BETWEEN_CHECKS = 1024,
};

Bfs bfs_open(size_t words, Effort *effort)
{
    return (Bfs){.effort = effort, .arena = {.budget = effort->budget}, .words = words};
}

void bfs_close(Bfs *bfs)
{
    bfs->effort->states += bfs->count;
    arena_release_all(&bfs->arena);
    *bfs = bfs_open(bfs->words, bfs->effort);
}

bool bfs_reserve(Bfs *bfs, size_t more)
{
    const size_t needed = bfs->count + more;
    if (needed <= bfs->capacity)
        return true;
    const size_t capacity = needed + needed / 2 + FIRST_QUEUE_WORDS / bfs->words;
    if (needed > MAX_STATES || !ARENA_RESIZE(&bfs->arena, bfs->parents, capacity) ||
        !ARENA_RESIZE(&bfs->arena, bfs->states, capacity * bfs->words))
        return effort_halt(bfs->effort, HALT_MEMORY);
    bfs->capacity = capacity;
    return true;
}

SPECIALISED size_t home_slot(const uint64_t *state, size_t words, int slot_bits)
{
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
    uint64_t hash = state[0];
    for (size_t w = 1; w < words; w++) {
        const __uint128_t product = (__uint128_t)hash * golden_ratio;
        hash = (uint64_t)product ^ (uint64_t)(product >> 64) ^ state[w];
    }
    return hash * golden_ratio >> (64 - slot_bits);
}

/* The slot that holds the state, or the empty one where it belongs. The two cases share a branch,
 * as no processor could predict which it is: an empty slot compares against state 0, in vain. */
SPECIALISED uint32_t *find_slot(const Bfs *bfs, const uint64_t *state, size_t words)
{
    size_t slot = home_slot(state, words, bfs->slot_bits);
    for (;;) {
        const uint64_t is_taken = bfs->slots[slot] != 0;
        const uint64_t *held = &bfs->states[(bfs->slots[slot] - is_taken) * words];
        uint64_t difference = 0;
        for (size_t w = 0; w < words; w++)
            difference |= held[w] ^ state[w];
        if (!UNLIKELY(difference & -is_taken))
            return &bfs->slots[slot];
        slot = (slot + 1) & (((size_t)1 << bfs->slot_bits) - 1);
    }
}

/* Moves the new ones among the states `first` to `end - 1` to the end of the queue. */
SPECIALISED void keep_new_of_size(Bfs *shared, size_t first, size_t end, size_t words)
{
    const Bfs bfs = *shared; /* the compiler cannot know that stores leave `shared` alone */
    if (bfs.slot_bits > CACHED_SLOT_BITS)
        for (size_t i = first; i < end; i++)
            __builtin_prefetch(&bfs.slots[home_slot(&bfs.states[i * words], words, bfs.slot_bits)]);
    size_t count = first;
    for (size_t i = first; i < end; i++) {
        uint32_t *slot = find_slot(&bfs, &bfs.states[i * words], words);
        const uint32_t entry = *slot;
        for (size_t w = 0; w < words; w++)
            bfs.states[count * words + w] = bfs.states[i * words + w];
        bfs.parents[count] = bfs.parents[i];
        count += entry == 0;
        *slot = entry | ((uint32_t)count & -(uint32_t)(entry == 0));
    }
    shared->count = count;
}

PER_PROCESSOR static void keep_new(Bfs *bfs, size_t first, size_t end)
{
    SPECIALISE_FOR_WORDS(bfs->words, keep_new_of_size, bfs, first, end);
}

static size_t states_per_table(int slot_bits)
{
    return (size_t)1 << slot_bits >> (slot_bits <= CACHED_SLOT_BITS ? 2 : 1);
}

/* The first few states would otherwise fault in every page of a large table, between two looks at
 * the clock. */
static bool touch_slots(Bfs *bfs)
{
    enum { SLOTS_PER_HUGE_PAGE = (2 << 20) / sizeof *bfs->slots };
    for (size_t slot = SLOTS_PER_HUGE_PAGE; slot >> bfs->slot_bits == 0;
         slot += SLOTS_PER_HUGE_PAGE) {
        bfs->slots[slot] = 0;
        if (!effort_check(bfs->effort))
            return false;
    }
    return true;
}

/* Enters the queue's states in a new table, with room for `needed` in all. */
static bool rebuild_table(Bfs *bfs, size_t needed)
{
    int slot_bits = FIRST_SLOT_BITS;
    while (states_per_table(slot_bits) < needed)
        slot_bits += slot_bits < CACHED_SLOT_BITS ? 2 : 1;
    arena_release(&bfs->arena, bfs->slots);
    bfs->slots = arena_take_zeroed(&bfs->arena, (size_t)1 << slot_bits, sizeof *bfs->slots);
    if (!bfs->slots)
        return effort_halt(bfs->effort, HALT_MEMORY);
    bfs->slot_bits = slot_bits;
    if (!touch_slots(bfs))
        return false;
    Bfs refilled = *bfs;
    for (size_t first = 0; first < bfs->count; first += STATES_BETWEEN_CHECKS) {
        const size_t end = MIN(first + STATES_BETWEEN_CHECKS, bfs->count);
        keep_new(&refilled, first, end);
        if (!effort_spend(bfs->effort, (end - first) * bfs->words / 2))
            return false;
    }
    return true;
}

bool bfs_admit(Bfs *bfs, size_t written)
{
    const size_t end = bfs->count + written;
    assert(end <= bfs->capacity);
    if ((!bfs->slots || end > states_per_table(bfs->slot_bits)) && !rebuild_table(bfs, end))
        return false;
    keep_new(bfs, bfs->count, end);
    const size_t cache_misses = bfs->slot_bits > CACHED_SLOT_BITS ? 3 * written : 0;
    return effort_spend(bfs->effort, written * bfs->words / 4 + cache_misses);
}

bool bfs_add_root(Bfs *bfs, const uint64_t *state)
{
    if (!bfs_reserve(bfs, 1))
        return false;
    memcpy(bfs_state(bfs, bfs->count), state, bfs->words * sizeof *state);
    bfs->parents[bfs->count] = BFS_NONE;
    return bfs_admit(bfs, 1);
}

/* Moves the wanted states to the queue's first places, of which `kept` are taken. */
SPECIALISED size_t keep_as_roots(Bfs bfs, size_t first, size_t end, size_t kept,
                                 const uint64_t *wanted, size_t words)
{
    for (size_t i = first; i < end; i++) {
        const bool is_wanted = bits_intersect(&bfs.states[i * words], wanted, words);
        for (size_t w = 0; w < words; w++)
            bfs.states[kept * words + w] = bfs.states[i * words + w];
        bfs.parents[kept] = BFS_NONE;
        kept += is_wanted;
    }
    return kept;
}

bool bfs_restart_from(Bfs *bfs, const uint64_t *wanted)
{
    const size_t found = bfs->count;
    size_t kept = 0;
    for (size_t first = 0; first < found; first += STATES_BETWEEN_CHECKS) {
        const size_t end = MIN(first + STATES_BETWEEN_CHECKS, found);
        kept = SPECIALISE_FOR_WORDS(bfs->words, keep_as_roots, *bfs, first, end, kept, wanted);
        if (!effort_spend(bfs->effort, (end - first) / 8))
            return false;
    }
    bfs->effort->states += found;
    bfs->count = kept;
    bfs->head = bfs->depth = 0;
    return rebuild_table(bfs, found);
}

/* The states that are waiting now make up the layer at `depth`. */
static bool begin_layer(Bfs *bfs, size_t depth)
{
    enum { FIRST_LAYERS = 64 };
    const bool is_full = (depth & (depth - 1)) == 0;
    if (is_full && !ARENA_RESIZE(&bfs->arena, bfs->layer_ends,
                                 depth < FIRST_LAYERS ? FIRST_LAYERS : 2 * depth))
        return effort_halt(bfs->effort, HALT_MEMORY);
    bfs->layer_ends[depth] = bfs->count;
    bfs->depth = depth;
    return true;
}

bool bfs_advance(Bfs *bfs, size_t batch, BfsExpand *expand, void *puzzle)
{
    if (bfs->head == bfs->count || (bfs->head == 0 && !begin_layer(bfs, 0)))
        return false;
    const size_t layer_end = bfs->layer_ends[bfs->depth];
    const size_t end = MIN(bfs->head + batch, layer_end);
    if (!expand(puzzle, bfs->head, end))
        return false;
    bfs->head = end;
    return end < layer_end || (end < bfs->count && begin_layer(bfs, bfs->depth + 1));
}

uint32_t bfs_find(const Bfs *bfs, const uint64_t *state)
{
    return *find_slot(bfs, state, bfs->words) - 1;
}

size_t bfs_depth_of(const Bfs *bfs, size_t index)
{
    size_t depth = 0;
    for (; bfs->parents[index] != BFS_NONE; index = bfs->parents[index])
        depth++;
    return depth;
}
