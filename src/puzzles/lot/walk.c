#include "puzzles/lot/walk.h"

#include "search/compiler.h"

#include <string.h>

enum { WORDS_PER_BATCH = 1 << 13, UNROLLED_MOVES = 3 };

/* An effect and a note are each a few sets of placements, one after another. */
enum {
    HIGH_END_TAKEN, /* cannot be entered from below, for a car is on their last cell */
    LOW_END_TAKEN,  /* cannot be entered from above */
    CROSSING_AHEAD, /* effects only: cross the car's line, at its position or past it */
    OWN,            /* effects only: the car's own */
    EFFECT_SETS,
    REACHED = CROSSING_AHEAD, /* notes only: held now, or one move away */
    NOTE_SETS,
};

/* For each cell, the placements that end on it, that begin on it, and that cover it going each way.
 */
enum { ENDING, BEGINNING, COVERING, CELL_SETS = COVERING + 2 };

SPECIALISED uint64_t *sets_of_cell(uint64_t *cells, const Lot *lot, Car car, int along,
                                   size_t words)
{
    const Cell cell = car_cell(car, along);
    return &cells[(size_t)(cell.row * lot->cols + cell.col) * CELL_SETS * words];
}

SPECIALISED void index_cells(const Placements *placements, uint64_t *cells, size_t words)
{
    const Lot *lot = placements->lot;
    for (int index = 0; index < lot->car_count; index++) {
        const Car car = lot->cars[index];
        const Range range = placements->ranges[index];
        const uint64_t own = range_mask(range), first = own & -own;
        uint64_t covering = 0;
        for (int i = 0; i < range.count + car.length - 1; i++) {
            uint64_t *sets =
                sets_of_cell(cells, lot, car, range.lowest + i, words) + range_word(range);
            const uint64_t beginning = first << i & own;
            const uint64_t ending = i + 1 < car.length ? 0 : first << (i + 1 - car.length);
            covering |= beginning;
            sets[BEGINNING * words] |= beginning;
            sets[ENDING * words] |= ending;
            sets[(COVERING + car.vertical) * words] |= covering;
            covering &= ~ending;
        }
    }
}

SPECIALISED void tabulate_effects_of_size(Walk *walk, uint64_t *cells, size_t words)
{
    const Placements *placements = walk->placements;
    const Lot *lot = placements->lot;
    index_cells(placements, cells, words);
    for (int index = 0; index < lot->car_count; index++) {
        const Car car = lot->cars[index];
        const Range range = placements->ranges[index];
        for (size_t w = 0; w < words; w++) {
            uint64_t crossing = 0;
            for (int i = range.count - 1; i >= 0; i--) {
                uint64_t high = 0, low = 0;
                for (int k = 0; k < car.length; k++) {
                    const uint64_t *sets =
                        sets_of_cell(cells, lot, car, range.lowest + i + k, words);
                    high |= sets[ENDING * words + w];
                    low |= sets[BEGINNING * words + w];
                    crossing |= sets[(COVERING + !car.vertical) * words + w];
                }
                uint64_t *effect =
                    &walk->effects[(size_t)(range.first_bit + i) * EFFECT_SETS * words + w];
                effect[HIGH_END_TAKEN * words] = high;
                effect[LOW_END_TAKEN * words] = low;
                effect[CROSSING_AHEAD * words] = crossing;
                effect[OWN * words] = w == range_word(range) ? range_mask(range) : 0;
            }
        }
    }
}

PER_PROCESSOR static void tabulate_effects(Walk *walk, uint64_t *cells)
{
    SPECIALISE_FOR_WORDS(walk->bfs.words, tabulate_effects_of_size, walk, cells);
}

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

bool walk_open(Walk *walk, const Placements *placements, const uint64_t *wanted, Effort *effort)
{
    static const uint64_t nothing[MAX_PLACEMENT_WORDS];
    const size_t words = placements->words;
    const size_t cell_count = (size_t)placements->lot->rows * placements->lot->cols;
    *walk = (Walk){.placements = placements,
                   .bfs = bfs_open(words, effort),
                   .wanted = wanted ? wanted : nothing,
                   .last_state = BFS_NONE,
                   .reach = 1,
                   .batch = WORDS_PER_BATCH / (words * words * WORD_BITS) + 1};
    Arena *arena = &walk->bfs.arena;
    const size_t set_size = words * sizeof(uint64_t);
    walk->effects = arena_take(arena, words * WORD_BITS * EFFECT_SETS, set_size);
    walk->enterable = arena_take_zeroed(arena, 2, set_size);
    walk->worth_trying = arena_take(arena, walk->batch, set_size);
    uint64_t *cells = arena_take_zeroed(arena, cell_count * CELL_SETS, set_size);
    if (arena->failed)
        return effort_halt(effort, HALT_MEMORY);
    measure_ranges(walk);
    tabulate_effects(walk, cells);
    arena_release(arena, cells);
    uint64_t start[MAX_PLACEMENT_WORDS];
    placements_encode(placements, &placements->lot->start, start);
    return bfs_add_root(&walk->bfs, start) && effort_spend(effort, words * words * WORD_BITS);
}

void walk_close(Walk *walk)
{
    bfs_close(&walk->bfs);
}

/* Every car's destinations at once: floods up and down from the held placements through the open
 * ones, doubling the distance in each round. */
SPECIALISED uint64_t destinations(uint64_t held, uint64_t open_up, uint64_t open_down, int reach)
{
    uint64_t up = held << 1 & open_up, down = held >> 1 & open_down;
    for (int distance = 1; distance < reach; distance *= 2) {
        up |= up << distance & open_up;
        down |= down >> distance & open_down;
        open_up &= open_up << distance;
        open_down &= open_down >> distance;
    }
    return up | down;
}

SPECIALISED const uint64_t *effect_of(const Walk *walk, size_t word, uint64_t bits, size_t words)
{
    return &walk->effects[(word * WORD_BITS + __builtin_ctzll(bits)) * EFFECT_SETS * words];
}

/* Completes word `w` of a note from the ends that are taken, and returns the legal moves. */
SPECIALISED uint64_t write_note(const Walk *walk, uint64_t *note, size_t w, uint64_t held,
                                uint64_t high, uint64_t low, size_t words)
{
    const uint64_t legal = destinations(held, walk->enterable[w] & ~high,
                                        walk->enterable[words + w] & ~low, walk->reach);
    note[HIGH_END_TAKEN * words + w] = high;
    note[LOW_END_TAKEN * words + w] = low;
    note[REACHED * words + w] = legal | held;
    return legal;
}

SPECIALISED void choose_moves_of_roots(const Walk *walk, size_t first, size_t end, size_t words)
{
    for (size_t i = first; i < end; i++) {
        const uint64_t *state = &walk->bfs.states[i * words];
        uint64_t *note = &walk->notes[0].words[i * NOTE_SETS * words];
        for (size_t w = 0; w < words; w++) {
            uint64_t high = 0, low = 0;
            for (size_t word = 0; word < words; word++)
                for (uint64_t bits = state[word]; bits; bits &= bits - 1) {
                    high |= effect_of(walk, word, bits, words)[HIGH_END_TAKEN * words + w];
                    low |= effect_of(walk, word, bits, words)[LOW_END_TAKEN * words + w];
                }
            walk->worth_trying[(i - first) * words + w] =
                write_note(walk, note, w, state[w], high, low, words);
        }
    }
}

/* A move that the parent had too leads to a known state, unless it blocks the parent's move or
 * its result is still waiting, as a younger sibling. Goes backwards to collect those siblings. */
SPECIALISED void choose_moves(const Walk *walk, size_t first, size_t end, size_t words)
{
    const Bfs *bfs = &walk->bfs;
    const size_t layer_start = bfs_layer_start(bfs, bfs->depth);
    const size_t parents_start = bfs_layer_start(bfs, bfs->depth - 1);
    uint64_t *notes = walk->notes[bfs->depth % 2].words;
    const uint64_t *parent_notes = walk->notes[!(bfs->depth % 2)].words;

    uint64_t younger[MAX_PLACEMENT_WORDS];
    uint32_t their_parent = bfs->parents[end - 1];
    for (size_t w = 0; w < words; w++) {
        younger[w] = 0;
        for (size_t i = end; i < bfs->count && bfs->parents[i] == their_parent; i++)
            younger[w] |= bfs->states[i * words + w];
    }
    for (size_t i = end; i-- > first;) {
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
                                     (waiting & ~to[OWN * words + w]);
            walk->worth_trying[(i - first) * words + w] =
                unknown & write_note(walk, note, w, held, old[high] ^ from[high] ^ to[high],
                                     old[low] ^ from[low] ^ to[low], words);
            younger[w] = waiting | held;
        }
    }
}

/* Writes the state with the car of the lowest of `moves` moved there. */
SPECIALISED void write_successor(const Walk *walk, const uint64_t *state, size_t word,
                                 uint64_t moves, uint64_t *successor, size_t words)
{
    const uint64_t own =
        effect_of(walk, word, moves | UINT64_C(1) << 63, words)[OWN * words + word];
    const uint64_t changed = (state[word] & ~own) | (moves & -moves);
    for (size_t w = 0; w < words; w++)
        successor[w] = state[w];
    successor[word] = changed;
}

/* Returns how many were written. A few are written whether they exist or not, to be overwritten:
 * that costs less than a loop whose length the processor cannot predict. */
SPECIALISED size_t write_successors(const Walk *walk, size_t first, size_t end, size_t words)
{
    const Bfs *bfs = &walk->bfs;
    const int unrolled = words == 1 ? UNROLLED_MOVES : words <= 3 ? 2 : 0;
    size_t next = bfs->count;
    for (size_t i = first; i < end; i++) {
        uint64_t state[MAX_PLACEMENT_WORDS];
        for (size_t w = 0; w < words; w++)
            state[w] = bfs->states[i * words + w];
        for (size_t word = 0; word < words; word++) {
            uint64_t moves = walk->worth_trying[(i - first) * words + word];
            size_t at = next;
            next += __builtin_popcountll(moves);
            for (int k = 0; k < unrolled || moves; k++, at++, moves &= moves - 1) {
                write_successor(walk, state, word, moves, &bfs->states[at * words], words);
                bfs->parents[at] = i;
            }
        }
    }
    return next - bfs->count;
}

/* The first move that is wanted is never one that is skipped, as its result would be known. */
SPECIALISED bool find_wanted(Walk *walk, size_t first, size_t end, size_t words)
{
    uint64_t any = 0;
    for (size_t i = 0; i < end - first; i++)
        for (size_t w = 0; w < words; w++)
            any |= walk->worth_trying[i * words + w] & walk->wanted[w];
    if (!any)
        return false;
    for (size_t at = 0;; at++) {
        const uint64_t moves = walk->worth_trying[at] & walk->wanted[at % words];
        if (!moves)
            continue;
        uint64_t successor[MAX_PLACEMENT_WORDS];
        walk->last_state = first + at / words;
        const uint64_t *state = bfs_state(&walk->bfs, walk->last_state);
        write_successor(walk, state, at % words, moves, successor, words);
        walk->last_slide = placements_slide(walk->placements, state, successor);
        return true;
    }
}

SPECIALISED bool expand_of_size(Walk *walk, size_t first, size_t end, size_t words)
{
    const Walk fixed = *walk; /* the compiler cannot know that stores leave `walk` alone */
    if (walk->bfs.depth == 0)
        choose_moves_of_roots(&fixed, first, end, words);
    else
        choose_moves(&fixed, first, end, words);
    return !find_wanted(walk, first, end, words) &&
           bfs_admit(&walk->bfs, write_successors(&fixed, first, end, words));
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
    return reserve_notes(walk) &&
           bfs_reserve(bfs, (end - first) * walk->most_moves + UNROLLED_MOVES) &&
           effort_spend(bfs->effort, (end - first) * bfs->words / 2 + 1) &&
           SPECIALISE_FOR_WORDS(bfs->words, expand_of_size, walk, first, end);
}

bool walk_advance(Walk *walk)
{
    return bfs_advance(&walk->bfs, walk->batch, expand, walk);
}
