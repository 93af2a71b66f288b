#include "puzzles/garage/rearrange/front.h"

#include "search/bits.h"

#include <string.h>

enum { STATES_PER_BATCH = 64, WORDS_PER_ADMISSION = 1 << 12 };

/* One state's expansion. */
typedef struct {
    Front *front;
    uint32_t parent;
    size_t length; /* the state's depth plus its estimate */
    size_t written;
} Expansion;

static uint32_t kind_in(const Front *front, const uint64_t *state, size_t spot)
{
    const size_t bit = spot * front->kind_bits;
    return state[bit / WORD_BITS] >> bit % WORD_BITS & low_bits(front->kind_bits);
}

/* Puts a car into an empty spot, or takes it out again. */
static void toggle(const Front *front, uint64_t *state, size_t spot, uint64_t kind)
{
    const size_t bit = spot * front->kind_bits;
    state[bit / WORD_BITS] ^= kind << bit % WORD_BITS;
}

bool front_open(Front *front, const Garage *garage, const Roads *roads, bool is_backward,
                Effort *effort, Arena *arena)
{
    int kind_bits = 1;
    while (low_bits(kind_bits) < garage->kind_count - 1)
        kind_bits *= 2;
    const size_t words = ((size_t)garage->spot_count * kind_bits + WORD_BITS - 1) / WORD_BITS;
    *front = (Front){.garage = garage,
                     .roads = roads,
                     .start = is_backward ? garage->final : garage->initial,
                     .kind_bits = kind_bits,
                     .spots = arena_take(arena, garage->spot_count, sizeof *front->spots),
                     .packed = arena_take(arena, words, sizeof *front->packed),
                     .bfs = bfs_open(words, effort)};
    if (!front->spots || !front->packed)
        return effort_halt(effort, HALT_MEMORY);
    const uint32_t *wanted = is_backward ? garage->initial : garage->final;
    if (!estimate_build(&front->estimate, garage, wanted, roads, effort, arena))
        return false;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        front->start_estimate += estimate_car(&front->estimate, front->start[spot], spot);
    return true;
}

void front_close(Front *front)
{
    bfs_close(&front->bfs);
}

bool front_restart(Front *front, size_t bound)
{
    bfs_close(&front->bfs);
    front->bound = bound;
    front->least_left_out = SIZE_MAX;
    memset(front->packed, 0, front->bfs.words * sizeof *front->packed);
    for (uint32_t spot = 0; spot < front->garage->spot_count; spot++)
        toggle(front, front->packed, spot, front->start[spot]);
    return bfs_add_root(&front->bfs, front->packed);
}

static bool admit_written(Expansion *expansion)
{
    const size_t written = expansion->written;
    expansion->written = 0;
    return bfs_admit(&expansion->front->bfs, written);
}

static bool try_move(Expansion *expansion, uint32_t from, uint32_t to)
{
    Front *front = expansion->front;
    Bfs *bfs = &front->bfs;
    const uint32_t kind = front->spots[from];
    if (kind == GARAGE_EMPTY)
        return true;
    const size_t length = expansion->length + 1 + estimate_car(&front->estimate, kind, to) -
                          estimate_car(&front->estimate, kind, from);
    if (length > front->bound) {
        front->least_left_out = length < front->least_left_out ? length : front->least_left_out;
        return true;
    }
    if (!bfs_reserve(bfs, expansion->written + 1))
        return false;
    const size_t index = bfs->count + expansion->written++;
    uint64_t *successor =
        memcpy(bfs_state(bfs, index), front->packed, bfs->words * sizeof *successor);
    toggle(front, successor, from, kind);
    toggle(front, successor, to, kind);
    bfs->parents[index] = expansion->parent;
    return expansion->written * bfs->words < WORDS_PER_ADMISSION || admit_written(expansion);
}

static bool fill_by_lanes(Expansion *expansion, uint32_t to)
{
    const Roads *roads = expansion->front->roads;
    for (uint32_t i = roads->starts[to]; i < roads->starts[to + 1]; i++)
        if (!try_move(expansion, roads->neighbours[i], to))
            return false;
    return true;
}

/* The car that belongs in the spot goes first, so that the first shortest solution is the one that
 * the linear method gives. */
static bool fill_from_anywhere(Expansion *expansion, uint32_t to)
{
    const Front *front = expansion->front;
    const uint32_t spot_count = front->garage->spot_count;
    for (int belongs = 1; belongs >= 0; belongs--)
        for (uint32_t from = 0; from < spot_count; from++)
            if ((front->spots[from] == front->estimate.wanted[to]) == belongs &&
                !try_move(expansion, from, to))
                return false;
    return effort_spend(front->bfs.effort, spot_count / 2);
}

static bool expand_state(Expansion *expansion, size_t index)
{
    Front *front = expansion->front;
    const uint32_t spot_count = front->garage->spot_count;
    memcpy(front->packed, bfs_state(&front->bfs, index), front->bfs.words * sizeof *front->packed);
    size_t length = front->bfs.depth;
    for (uint32_t spot = 0; spot < spot_count; spot++) {
        front->spots[spot] = kind_in(front, front->packed, spot);
        length += estimate_car(&front->estimate, front->spots[spot], spot);
    }
    expansion->parent = index;
    expansion->length = length;
    for (uint32_t to = 0; to < spot_count; to++)
        if (front->spots[to] == GARAGE_EMPTY &&
            !(front->roads ? fill_by_lanes(expansion, to) : fill_from_anywhere(expansion, to)))
            return false;
    return effort_spend(front->bfs.effort, 2 + (spot_count + (front->roads ? front->roads->lane_count : 0)) / 8);
}

static bool expand(void *puzzle, size_t first, size_t end)
{
    Expansion expansion = {.front = puzzle};
    for (size_t index = first; index < end; index++)
        if (!expand_state(&expansion, index))
            return false;
    return admit_written(&expansion);
}

bool front_expand_layer(Front *front)
{
    const size_t depth = front->bfs.depth;
    while (bfs_advance(&front->bfs, STATES_PER_BATCH, expand, front) && front->bfs.depth == depth) {
    }
    return front->bfs.effort->halt == HALT_NONE;
}

GarageMove front_move(const Front *front, size_t from_state, size_t to_state)
{
    const uint64_t *before = bfs_state(&front->bfs, from_state);
    const uint64_t *after = bfs_state(&front->bfs, to_state);
    GarageMove move = {0};
    for (size_t w = 0; w < front->bfs.words; w++) {
        const uint64_t emptied = before[w] & ~after[w], filled = after[w] & ~before[w];
        if (emptied)
            move.from = (w * WORD_BITS + __builtin_ctzll(emptied)) / front->kind_bits;
        if (filled)
            move.to = (w * WORD_BITS + __builtin_ctzll(filled)) / front->kind_bits;
    }
    return move;
}
