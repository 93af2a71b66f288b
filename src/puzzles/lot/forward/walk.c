#include "puzzles/lot/forward/walk.h"

#include "puzzles/lot/forward/effects.h"
#include "search/compiler.h"

#include <string.h>

/* A larger queue is in fresh memory, which costs page faults and cache misses. */
enum { WORDS_IN_CACHE = 1 << 15, WEIGHT_OUT_OF_CACHE = 3 };
enum { WORDS_PER_BATCH = 1 << 13, MOST_UNROLLED = 3, SHORT_REACH = 4 };

/* The note on a state is the first two sets of its cars' effects, and then this one: the placements
 * that are held or one move away. */
enum { REACHED = LOW_END_TAKEN + 1, NOTE_SETS };

/* The states being expanded. `words` and `reach` are constants in the common cases. */
typedef struct {
    size_t first, end;
    size_t words;
    int reach;
} Batch;

static void measure_ranges(Walk *walk)
{
    const Placements *placements = walk->placements;
    const Lot *lot = placements->lot;
    for (int car = 0; car < lot->car_count; car++) {
        const Range range = placements->ranges[car];
        const uint64_t own = range_mask(range);
        walk->enterable[range_word(range)] |= own & own << 1;
        walk->enterable[placements->words + range_word(range)] |= own & own >> 1;
        walk->most_moves += range.count - 1;
        if (lot->metric == METRIC_MOVES && range.count - 1 > walk->reach)
            walk->reach = range.count - 1;
    }
}

bool walk_open(Walk *walk, const Placements *placements, const uint64_t *start,
               const uint64_t *stops, const uint64_t *wanted, Effort *effort)
{
    static const uint64_t nothing[MAX_PLACEMENT_WORDS];
    const size_t words = placements->words;
    *walk = (Walk){.placements = placements,
                   .bfs = bfs_open(words, effort),
                   .wanted = wanted ? wanted : nothing,
                   .last_state = BFS_NONE,
                   .reach = placements->lot->metric == METRIC_MOVES ? SHORT_REACH : 1,
                   .batch = WORDS_PER_BATCH / (words * words * WORD_BITS) + 1};
    if (!effort_spend(effort, walk_set_up_work(placements)))
        return false;
    Arena *arena = &walk->bfs.arena;
    walk->effects = effects_tabulate(placements, arena);
    walk->enterable = arena_take_zeroed(arena, 2 * words, sizeof(uint64_t));
    walk->stops = arena_take(arena, words, sizeof(uint64_t));
    walk->worth_trying = arena_take(arena, walk->batch * words, sizeof(uint64_t));
    if (arena->failed)
        return effort_halt(effort, HALT_MEMORY);
    memcpy(walk->stops, stops, words * sizeof *stops);
    measure_ranges(walk);
    return bfs_add_root(&walk->bfs, start);
}

void walk_close(Walk *walk)
{
    bfs_close(&walk->bfs);
}

bool walk_restart_from_solved(Walk *walk)
{
    walk->is_from_solved = true;
    return bfs_restart_from(&walk->bfs, walk->placements->goal);
}

/* Every car's destinations at once, by flooding from the held placements through the open ones.
 * Upwards the carry of an addition does it; downwards each round doubles the distance. */
SPECIALISED uint64_t destinations(uint64_t held, uint64_t open_up, uint64_t open_down, int reach)
{
    uint64_t up = held << 1 & open_up, down = held >> 1 & open_down;
    if (reach > 1)
        up = open_up & ~(open_up + up);
    for (int distance = 1; distance < reach; distance *= 2) {
        down |= down >> distance & open_down;
        open_down &= open_down >> distance;
    }
    return up | down;
}

/* Of the lowest placement among the bits of a word. */
SPECIALISED const uint64_t *effect_of(const Walk *walk, size_t word, uint64_t bits, size_t words)
{
    return &walk->effects[(word * WORD_BITS + (unsigned)__builtin_ctzll(bits)) * EFFECT_SETS *
                          words];
}

/* One word of the placements that have a car on their last cell, and on their first. */
typedef struct {
    uint64_t high, low;
} EndsTaken;

SPECIALISED EndsTaken gather_ends(const Walk *walk, const uint64_t *state, size_t w, size_t words)
{
    EndsTaken ends = {0};
    for (size_t word = 0; word < words; word++)
        for (uint64_t bits = state[word]; bits; bits &= bits - 1) {
            const uint64_t *effect = effect_of(walk, word, bits, words);
            ends.high |= effect[HIGH_END_TAKEN * words + w];
            ends.low |= effect[LOW_END_TAKEN * words + w];
        }
    return ends;
}

SPECIALISED uint64_t legal_moves(const Walk *walk, Batch batch, size_t w, uint64_t held,
                                 EndsTaken ends)
{
    return walk->stops[w] & destinations(held, walk->enterable[w] & ~ends.high,
                                         walk->enterable[batch.words + w] & ~ends.low, batch.reach);
}

/* Completes word `w` of a note, and returns the legal moves. */
SPECIALISED uint64_t write_note(const Walk *walk, Batch batch, uint64_t *note, size_t w,
                                uint64_t held, EndsTaken ends)
{
    const uint64_t legal = legal_moves(walk, batch, w, held, ends);
    note[HIGH_END_TAKEN * batch.words + w] = ends.high;
    note[LOW_END_TAKEN * batch.words + w] = ends.low;
    note[REACHED * batch.words + w] = legal | held;
    return legal;
}

/* From a solved state, only a move of the target can lead to one that is not. */
SPECIALISED void choose_moves_of_roots(const Walk *walk, Batch batch, size_t w)
{
    const size_t words = batch.words;
    const Range target = walk->placements->ranges[walk->placements->lot->target];
    const uint64_t of_target = w == range_word(target) ? range_mask(target) : 0;
    const uint64_t unknown = walk->is_from_solved ? of_target : UINT64_MAX;
    for (size_t i = batch.first; i < batch.end; i++) {
        const uint64_t *state = &walk->bfs.states[i * words];
        uint64_t *note = &walk->notes[0].words[i * NOTE_SETS * words];
        walk->worth_trying[(i - batch.first) * words + w] =
            unknown &
            write_note(walk, batch, note, w, state[w], gather_ends(walk, state, w, words));
    }
}

/* A move that the parent had too leads to a known state, unless it blocks the parent's move or
 * its result is still waiting, as a younger sibling. Goes backwards to collect those siblings. */
SPECIALISED void choose_moves(const Walk *walk, Batch batch)
{
    const Bfs *bfs = &walk->bfs;
    const size_t words = batch.words;
    const size_t layer_start = bfs_layer_start(bfs, bfs->depth);
    const size_t parents_start = bfs_layer_start(bfs, bfs->depth - 1);
    uint64_t *notes = walk->notes[bfs->depth % 2].words;
    const uint64_t *parent_notes = walk->notes[!(bfs->depth % 2)].words;

    uint64_t younger[MAX_PLACEMENT_WORDS];
    uint32_t their_parent = bfs->parents[batch.end - 1];
    for (size_t w = 0; w < words; w++) {
        younger[w] = 0;
        for (size_t i = batch.end; i < bfs->count && bfs->parents[i] == their_parent; i++)
            younger[w] |= bfs->states[i * words + w];
    }
    for (size_t i = batch.end; i-- > batch.first;) {
        const uint32_t parent = bfs->parents[i];
        const uint64_t are_siblings = -(uint64_t)(parent == their_parent);
        their_parent = parent;
        const uint64_t *state = &bfs->states[i * words], *before = &bfs->states[parent * words];
        size_t moved = 0;
        for (size_t w = 1; w < words; w++)
            moved += state[w] != before[w] ? w : 0;
        const uint64_t *from = effect_of(walk, moved, before[moved] & ~state[moved], words);
        const uint64_t *to = effect_of(walk, moved, state[moved] & ~before[moved], words);
        const uint64_t *old = &parent_notes[(parent - parents_start) * NOTE_SETS * words];
        uint64_t *note = &notes[(i - layer_start) * NOTE_SETS * words];
        for (size_t w = 0; w < words; w++) {
            const size_t high = HIGH_END_TAKEN * words + w, low = LOW_END_TAKEN * words + w;
            const size_t crossing = CROSSING_AHEAD * words + w;
            const uint64_t held = state[w], waiting = younger[w] & are_siblings;
            const uint64_t unknown = ~old[REACHED * words + w] | (from[crossing] ^ to[crossing]) |
                                     (waiting & to[OTHER_CARS * words + w]);
            const EndsTaken ends = {old[high] ^ from[high] ^ to[high],
                                    old[low] ^ from[low] ^ to[low]};
            walk->worth_trying[(i - batch.first) * words + w] =
                unknown & write_note(walk, batch, note, w, held, ends);
            younger[w] = waiting | held;
        }
    }
}

/* Writes the state after the lowest of the moves in one word; nonsense if there is none. */
SPECIALISED void write_successor(const Walk *walk, const uint64_t *state, size_t word,
                                 uint64_t moves, uint64_t *successor, size_t words)
{
    const uint64_t *effect = effect_of(walk, word, moves | UINT64_C(1) << 63, words);
    const uint64_t changed = (state[word] & effect[OTHER_CARS * words + word]) | (moves & -moves);
    for (size_t w = 0; w < words; w++)
        successor[w] = state[w];
    successor[word] = changed;
}

size_t walk_find_neighbours(const Walk *walk, size_t index, uint32_t *found)
{
    const Bfs *bfs = &walk->bfs;
    const Batch one = {index, index + 1, bfs->words, walk->reach};
    const uint64_t *state = bfs_state(bfs, index);
    size_t count = 0;
    for (size_t w = 0; w < one.words; w++) {
        const EndsTaken ends = gather_ends(walk, state, w, one.words);
        for (uint64_t moves = legal_moves(walk, one, w, state[w], ends); moves;
             moves &= moves - 1) {
            uint64_t next[MAX_PLACEMENT_WORDS];
            write_successor(walk, state, w, moves, next, one.words);
            found[count] = bfs_find(bfs, next);
            count += found[count] != BFS_NONE;
            bfs->effort->work += one.words;
        }
    }
    bfs->effort->work += walk->placements->lot->car_count * one.words / 4;
    return count;
}

/* Returns how many were written. A few are written at a time whether they exist or not, to be
 * overwritten: that costs less than a loop whose length the processor cannot predict. */
SPECIALISED size_t write_successors(const Walk *walk, Batch batch)
{
    const Bfs *bfs = &walk->bfs;
    const size_t words = batch.words;
    const size_t unrolled = words == 1 ? MOST_UNROLLED : 1;
    size_t next = bfs->count;
    for (size_t i = batch.first; i < batch.end; i++) {
        uint64_t state[MAX_PLACEMENT_WORDS];
        for (size_t w = 0; w < words; w++)
            state[w] = bfs->states[i * words + w];
        for (size_t word = 0; word < words; word++) {
            uint64_t moves = walk->worth_trying[(i - batch.first) * words + word];
            size_t at = next;
            next += __builtin_popcountll(moves);
            for (bool is_due = words <= 3 || moves; is_due; is_due = UNLIKELY(moves))
                for (size_t k = 0; k < unrolled; k++, at++, moves &= moves - 1) {
                    write_successor(walk, state, word, moves, &bfs->states[at * words], words);
                    bfs->parents[at] = i;
                }
        }
    }
    return next - bfs->count;
}

/* The first move that is wanted is never one that is skipped, as its result would be known. */
SPECIALISED bool find_wanted(Walk *walk, Batch batch)
{
    const size_t words = batch.words;
    uint64_t any = 0;
    for (size_t i = 0; i < batch.end - batch.first; i++)
        for (size_t w = 0; w < words; w++)
            any |= walk->worth_trying[i * words + w] & walk->wanted[w];
    if (!any)
        return false;
    size_t at = 0;
    while (!(walk->worth_trying[at] & walk->wanted[at % words]))
        at++;
    walk->last_state = batch.first + at / words;
    const uint64_t *state = bfs_state(&walk->bfs, walk->last_state);
    uint64_t successor[MAX_PLACEMENT_WORDS];
    write_successor(walk, state, at % words, walk->worth_trying[at] & walk->wanted[at % words],
                    successor, words);
    walk->last_slide = placements_slide(walk->placements, state, successor);
    return true;
}

SPECIALISED bool expand_batch(Walk *walk, size_t first, size_t end, int reach, size_t words)
{
    const Batch batch = {first, end, words, reach};
    const Walk fixed = *walk; /* the compiler cannot know that stores leave `walk` alone */
    if (walk->bfs.depth > 0)
        choose_moves(&fixed, batch);
    else
        for (size_t w = 0; w < words; w++)
            choose_moves_of_roots(&fixed, batch, w);
    return !find_wanted(walk, batch) && bfs_admit(&walk->bfs, write_successors(&fixed, batch));
}

static bool reserve_notes(Walk *walk)
{
    enum { FIRST_NOTES = 512 };
    Bfs *bfs = &walk->bfs;
    LayerNotes *notes = &walk->notes[bfs->depth % 2];
    const size_t needed = bfs->layer_ends[bfs->depth] - bfs_layer_start(bfs, bfs->depth);
    if (needed <= notes->capacity)
        return true;
    arena_release(&bfs->arena, notes->words);
    notes->capacity = needed + needed / 4 + FIRST_NOTES;
    notes->words =
        arena_take(&bfs->arena, notes->capacity * NOTE_SETS * bfs->words, sizeof(uint64_t));
    return notes->words || effort_halt(bfs->effort, HALT_MEMORY);
}

PER_PROCESSOR static bool expand(void *puzzle, size_t first, size_t end)
{
    Walk *walk = puzzle;
    Bfs *bfs = &walk->bfs;
    const size_t weight = bfs->count * bfs->words > WORDS_IN_CACHE ? WEIGHT_OUT_OF_CACHE : 1;
    if (!reserve_notes(walk) ||
        !bfs_reserve(bfs, (end - first) * walk->most_moves + MOST_UNROLLED) ||
        !effort_spend(bfs->effort, (end - first) * bfs->words * weight / 2 + 1))
        return false;
    if (bfs->words == 1 && walk->reach == SHORT_REACH)
        return expand_batch(walk, first, end, SHORT_REACH, 1);
    return SPECIALISE_FOR_WORDS(bfs->words, expand_batch, walk, first, end, walk->reach);
}

bool walk_advance(Walk *walk)
{
    return bfs_advance(&walk->bfs, walk->batch, expand, walk);
}
