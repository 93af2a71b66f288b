/* Iterative-deepening A*: a depth-first search that turns back wherever the moves made, plus a
 * lower bound on the rest, pass a limit. Each round that finds nothing proves that plans are
 * longer.
 *
 * It holds one arrangement and changes it in place, so a move costs the same in a garage of any
 * size. The bound starts as the cars' distances. In a small garage, pattern databases take over as
 * soon as the search has cost enough to justify them.
 *
 * Many orders of moves lead to the same arrangement. Of all the shortest plans, only the first in
 * the order of the search has to survive, and two rules drop paths that cannot begin that one:
 * see `is_redundant` and `was_reached`. */
#include "puzzles/garage/engines.h"
#include "puzzles/garage/rearrange/patterns.h"
#include "search/compiler.h"
#include "search/random.h"

#include <assert.h>

#define NO_CAR UINT32_MAX

enum {
    MAX_PENDING = 1 << 22, /* more means many cars and empty spots, which suits other engines */
    MAX_DEPTH = 1 << 20,
    MAX_LOOK_BACK = 12,
    NODES_PER_BATCH = 128,
    PACKED_BITS = 128,
    FIRST_SEEN_BITS = 8,
    MAX_SEEN_BITS = 19,
    /* Few paths meet then, and a table that fits the cache wins. */
    MAX_SEEN_BITS_FOR_ONE_EMPTY = 16,
    WORK_PER_SEEN = 8,
};

typedef unsigned __int128 Packed;

/* A move, and what it does to the bounds. */
typedef struct {
    GarageMove move;
    int8_t change, view_changes[PATTERNS_MAX_VIEWS];
} Step;

typedef struct {
    Step step;
    uint32_t first_pending; /* of the steps that may follow it */
} Frame;

typedef struct {
    uint64_t packed[2];
    uint32_t depth, round;
} Seen;

typedef struct {
    const GarageProblem *problem;
    const Garage *garage;
    Arena arena;
    Estimate estimate;
    Patterns patterns;
    bool patterns_suffice; /* the cars differ and are all named, so the estimate adds nothing */
    uint64_t searched;     /* work, without that of the tables */

    uint32_t *cars; /* in each spot: the spot where that car began, or NO_CAR */
    /* Moves are listed from the empty spots or from the cars, whichever are fewer. */
    uint32_t *movers; /* those spots, in ascending order */
    uint32_t mover_count;
    bool movers_are_cars;
    int64_t total; /* the estimate */
    int64_t wrong; /* how many spots are not as the goal asks */

    int64_t limit;
    int64_t least_excess; /* the least by which a step that was refused passed the limit */
    Frame *path;          /* the first has no move */
    Step *pending;
    uint32_t depth, pending_count, pending_capacity;

    int kind_bits; /* 0 if an arrangement does not fit in `packed` */
    Packed packed;
    uint64_t hash, spot_keys[PACKED_BITS]; /* the sum of each spot's key times its kind */
    Seen *seen;
    int seen_bits;
    uint32_t round;
} Search;

/* What the inner loop is compiled for. */
typedef struct {
    bool has_one_empty, needs_estimate;
    int views;
} Shape;

/* ---- Moving ---- */

static void replace_mover(Search *search, uint32_t old, uint32_t new)
{
    uint32_t *movers = search->movers, at = 0;
    for (uint32_t count = search->mover_count; count > 1; count -= count / 2)
        at += movers[at + count / 2] <= old ? count / 2 : 0;
    assert(movers[at] == old);
    for (; at > 0 && movers[at - 1] > new; at--)
        movers[at] = movers[at - 1];
    for (; at + 1 < search->mover_count && movers[at + 1] < new; at++)
        movers[at] = movers[at + 1];
    movers[at] = new;
}

/* How much a car in the spot adds to `wrong`. */
static inline int wrongness(const Garage *garage, uint32_t spot, uint32_t kind)
{
    return garage_suits(garage->final[spot], GARAGE_EMPTY) -
           garage_suits(garage->final[spot], kind);
}

static inline uint64_t hash_after(const Search *search, uint32_t kind, GarageMove move)
{
    return search->hash + kind * (search->spot_keys[move.to] - search->spot_keys[move.from]);
}

static inline Seen *seen_at(const Search *search, uint64_t hash)
{
    return &search->seen[hash >> (WORD_BITS - search->seen_bits)];
}

/* With a `sign` of -1, takes the step back. */
SPECIALISED void take_step(Search *search, const Step *step, int sign, Shape shape)
{
    const GarageMove move = sign > 0 ? step->move : (GarageMove){step->move.to, step->move.from};
    const uint32_t car = search->cars[move.from], kind = search->garage->initial[car];
    search->cars[move.to] = car;
    search->cars[move.from] = NO_CAR;
    if (shape.has_one_empty)
        search->movers[0] = move.from;
    else if (search->movers_are_cars)
        replace_mover(search, move.from, move.to);
    else
        replace_mover(search, move.to, move.from);
    if (search->kind_bits) {
        search->hash = hash_after(search, kind, move);
        search->packed ^= (Packed)kind << move.from * search->kind_bits ^
                          (Packed)kind << move.to * search->kind_bits;
    }
    if (shape.needs_estimate) {
        search->total += sign * step->change;
        search->wrong +=
            wrongness(search->garage, move.to, kind) - wrongness(search->garage, move.from, kind);
    }
    for (int v = 0; v < shape.views; v++) {
        PatternView *view = &search->patterns.views[v];
        view->total += sign * step->view_changes[v];
        if (shape.needs_estimate && !view->terms[car])
            continue;
        view->terms[car]->index = pattern_index_after(view, car, move);
        view->terms[car]->value += sign * step->view_changes[v];
    }
}

/* ---- Pruning ---- */

/* Moves are tried from the highest rank down. */
static inline uint64_t rank_of(const Search *search, GarageMove move)
{
    return search->movers_are_cars ? (uint64_t)move.from << 32 | move.to
                                   : (uint64_t)move.to << 32 | move.from;
}

/* Moves that share no spot can be made in either order. A move is redundant if it could have come
 * before one of lower rank, or if it could have come straight after its own reverse. */
static inline bool is_redundant(const Search *search, GarageMove move)
{
    const uint64_t rank = rank_of(search, move);
    for (uint32_t at = search->depth; at > 0 && at + MAX_LOOK_BACK > search->depth; at--) {
        const GarageMove earlier = search->path[at].step.move;
        if (earlier.to == move.from || earlier.from == move.to)
            return earlier.to == move.from && earlier.from == move.to;
        if (rank_of(search, earlier) < rank)
            return true;
    }
    return false;
}

/* Whether a shorter path, or an earlier one as short, led here. Forgets what it has no room for. */
static inline bool was_reached(Search *search)
{
    const uint64_t low = search->packed, high = search->packed >> WORD_BITS;
    Seen *seen = seen_at(search, search->hash);
    if (seen->packed[0] == low && seen->packed[1] == high &&
        seen->depth < search->depth + (seen->round == search->round))
        return true;
    *seen = (Seen){{low, high}, search->depth, search->round};
    return false;
}

/* ---- Searching ---- */

/* Puts the move among the pending steps if it stays within the limit. */
SPECIALISED void consider(Search *search, GarageMove move, Shape shape)
{
    const uint32_t car = search->cars[move.from];
    Step *step = &search->pending[search->pending_count];
    if (search->kind_bits)
        __builtin_prefetch(seen_at(search, hash_after(search, search->garage->initial[car], move)));
    int64_t bound = 0;
    int change = 0;
    if (shape.needs_estimate) {
        change = estimate_change(&search->estimate, search->garage->initial[car], move);
        bound = search->total + change > 0 ? search->total + change : 0;
    }
    int view_changes[PATTERNS_MAX_VIEWS];
    for (int v = 0; v < shape.views; v++) {
        const PatternView *view = &search->patterns.views[v];
        view_changes[v] =
            shape.needs_estimate && !view->terms[car] ? change : pattern_change(view, car, move);
        bound = view->total + view_changes[v] > bound ? view->total + view_changes[v] : bound;
    }
    assert(change >= -1 && change <= 1 && search->pending_count < search->pending_capacity);
    const int64_t excess = search->depth + 1 + bound - search->limit;
    search->pending_count += excess <= 0;
    /* Unsigned, so that the steps that are kept count for nothing. */
    search->least_excess =
        (uint64_t)excess - 1 < (uint64_t)search->least_excess ? excess : search->least_excess;
    step->move = move;
    step->change = change;
    for (int v = 0; v < shape.views; v++)
        step->view_changes[v] = view_changes[v];
}

/* Returns its work, in quarters of a unit. */
SPECIALISED uint64_t expand(Search *search, Shape shape)
{
    const Roads *roads = search->garage->roads;
    uint64_t work = 0;
    if (shape.has_one_empty) {
        const uint32_t to = search->movers[0], back = search->path[search->depth].step.move.to;
        FOR_EACH_NEIGHBOUR (from, roads, to)
            if (from != back)
                consider(search, (GarageMove){from, to}, shape);
        return roads_degree(roads, to) * (2 + shape.views + shape.needs_estimate);
    }
    for (uint32_t i = 0; i < search->mover_count; i++) {
        const uint32_t spot = search->movers[i];
        work += 1 + 2 * roads_degree(roads, spot);
        FOR_EACH_NEIGHBOUR (other, roads, spot) {
            const GarageMove move =
                search->movers_are_cars ? (GarageMove){spot, other} : (GarageMove){other, spot};
            if ((search->cars[other] == NO_CAR) == search->movers_are_cars &&
                !is_redundant(search, move)) {
                consider(search, move, shape);
                work += 2 + shape.views + shape.needs_estimate;
            }
        }
    }
    return work;
}

typedef enum { ROUND_GOES_ON, ROUND_FAILED, ROUND_SOLVED } Progress;

/* The caller has made room for the steps. */
SPECIALISED Progress descend_as(Search *search, int nodes, Shape shape)
{
    const uint64_t node_work = 4 + 2 * search->patterns.cache_misses +
                               (search->seen_bits > MAX_SEEN_BITS_FOR_ONE_EMPTY) * 8;
    uint64_t work = 0;
    Progress progress = ROUND_GOES_ON;
    for (; nodes > 0; nodes--) {
        while (search->depth > 0 &&
               search->pending_count == search->path[search->depth].first_pending)
            take_step(search, &search->path[search->depth--].step, -1, shape);
        if (search->pending_count == 0) {
            progress = ROUND_FAILED;
            break;
        }
        const uint32_t top = --search->pending_count;
        assert(search->depth < search->limit);
        Frame *frame = &search->path[++search->depth];
        *frame = (Frame){search->pending[top], top};
        take_step(search, &frame->step, 1, shape);
        if ((shape.needs_estimate ? search->wrong : search->patterns.views[0].total) == 0) {
            progress = ROUND_SOLVED;
            break;
        }
        work += node_work;
        if (!search->kind_bits || !was_reached(search))
            work += expand(search, shape);
        search->problem->effort->states++;
    }
    search->searched += work / 4 + 1;
    effort_spend(search->problem->effort, work / 4 + 1);
    return progress;
}

static Shape shape_of(const Search *search)
{
    const int views = search->patterns.view_count;
    return (Shape){search->problem->empty_count == 1, views == 0 || !search->patterns_suffice,
                   views};
}

PER_PROCESSOR static Progress descend(Search *search, int nodes)
{
    const Shape shape = shape_of(search);
    if (shape.has_one_empty && shape.views == 0)
        return descend_as(search, nodes, (Shape){true, true, 0});
    if (shape.has_one_empty && !shape.needs_estimate && shape.views == 2)
        return descend_as(search, nodes, (Shape){true, false, 2});
    if (!shape.needs_estimate)
        return descend_as(search, nodes, (Shape){shape.has_one_empty, false, shape.views});
    return descend_as(search, nodes, shape);
}

/* ---- Rounds ---- */

static void return_to_start(Search *search)
{
    while (search->depth > 0)
        take_step(search, &search->path[search->depth--].step, -1, shape_of(search));
    search->pending_count = 0;
}

/* How many nodes the pending steps surely have room for. 0 if there is no more room to be had. */
static int make_room(Search *search)
{
    const uint32_t per_node = search->garage->roads->lane_count + 1;
    const int nodes = per_node > NODES_PER_BATCH * 8 ? 1 : NODES_PER_BATCH;
    const uint32_t needed = search->pending_count + nodes * per_node;
    if (needed <= search->pending_capacity)
        return nodes;
    if (search->pending_count > MAX_PENDING)
        return 0;
    search->pending_capacity = needed + search->pending_count + 256;
    if (ARENA_RESIZE(&search->arena, search->pending, search->pending_capacity))
        return nodes;
    return effort_halt(search->problem->effort, HALT_MEMORY);
}

/* The table of arrangements grows with the search, so that a small one never pays for it. */
static bool size_seen(Search *search)
{
    int bits = FIRST_SEEN_BITS;
    const int most =
        search->problem->empty_count == 1 ? MAX_SEEN_BITS_FOR_ONE_EMPTY : MAX_SEEN_BITS;
    while (bits < most && search->searched >> bits > WORK_PER_SEEN)
        bits++;
    if (!search->kind_bits || bits <= search->seen_bits)
        return true;
    arena_release(&search->arena, search->seen);
    search->seen = arena_take_zeroed(&search->arena, (size_t)1 << bits, sizeof *search->seen);
    search->seen_bits = bits;
    effort_spend(search->problem->effort, ((size_t)1 << bits) / 4);
    return search->seen;
}

/* Starts a round at the best lower bound that any engine has, counting in `proven`. */
static bool start_round(Search *search, int64_t proven)
{
    const GarageProblem *problem = search->problem;
    return_to_start(search);
    if (problem->answer->bounds.lower_bound > proven)
        proven = problem->answer->bounds.lower_bound;
    search->limit = round_to_parity(proven, search->estimate.parity);
    garage_raise_bound(problem, search->limit);
    if (!garage_is_open(problem) || search->limit > MAX_DEPTH)
        return false;
    if (!ARENA_RESIZE(&search->arena, search->path, search->limit + 1) || !size_seen(search))
        return effort_halt(problem->effort, HALT_MEMORY);
    if (!make_room(search))
        return false;
    search->round++;
    search->least_excess = INT64_MAX;
    search->path[0] = (Frame){.step.move = {NO_CAR, NO_CAR}};
    expand(search, shape_of(search));
    return true;
}

static bool grow_patterns(Search *search)
{
    Patterns *patterns = &search->patterns;
    if (!patterns->small)
        return patterns_grow(patterns, 0, &search->arena);
    return_to_start(search);
    if (!patterns_grow(patterns, search->estimate.other_total, &search->arena))
        return false;
    int proven = 0;
    for (int v = 0; v < patterns->view_count; v++)
        proven = patterns->views[v].total > proven ? patterns->views[v].total : proven;
    return start_round(search, proven);
}

static void offer_path(Search *search)
{
    GarageMove *moves = arena_take(&search->arena, search->depth, sizeof *moves);
    if (!moves) {
        effort_halt(search->problem->effort, HALT_MEMORY);
        return;
    }
    for (uint32_t i = 0; i < search->depth; i++)
        moves[i] = search->path[i + 1].step.move;
    garage_offer_plan(search->problem, moves, search->depth);
}

/* False to retire. */
static bool advance(void *state)
{
    Search *search = state;
    if (search->limit < search->problem->answer->bounds.lower_bound)
        return start_round(search, 0);
    if (search->searched >= search->patterns.due)
        return grow_patterns(search);
    const int nodes = make_room(search);
    if (nodes == 0)
        return false;
    const Progress progress = descend(search, nodes);
    if (progress == ROUND_GOES_ON)
        return true;
    if (progress == ROUND_SOLVED)
        offer_path(search);
    else if (search->least_excess == INT64_MAX)
        garage_rule_out_the_rest(search->problem);
    else
        return start_round(search, search->limit + search->least_excess);
    return false;
}

/* ---- The engine ---- */

static bool run(void *state, uint64_t work)
{
    return engine_run(((Search *)state)->problem, work, advance, state);
}

static void close_search(void *state)
{
    Search *search = state;
    patterns_close(&search->patterns);
    arena_release_all(&search->arena);
}

static void place_cars(Search *search)
{
    const Garage *garage = search->garage;
    const uint32_t empty_count = search->problem->empty_count;
    search->movers_are_cars = empty_count > 1 && empty_count > garage->spot_count / 2;
    search->kind_bits = highest_bit(garage->kind_count - 1) + 1;
    if (garage->spot_count * search->kind_bits > PACKED_BITS)
        search->kind_bits = 0;
    uint32_t movable = 0;
    bool is_stranded = false; /* a spot without lanes is wrong, and the tables leave those out */
    Random random = {0};
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        const uint32_t kind = garage->initial[spot];
        search->cars[spot] = kind == GARAGE_EMPTY ? NO_CAR : spot;
        if ((kind != GARAGE_EMPTY) == search->movers_are_cars)
            search->movers[search->mover_count++] = spot;
        search->wrong += !garage_suits(garage->final[spot], kind);
        if (search->kind_bits) {
            search->packed |= (Packed)kind << spot * search->kind_bits;
            search->spot_keys[spot] = random_next(&random);
        }
        is_stranded |= roads_degree(garage->roads, spot) == 0 && garage->final[spot] != kind;
        movable += kind != GARAGE_EMPTY && kind != garage->pillar_kind;
    }
    search->patterns_suffice = !search->problem->has_any && !is_stranded &&
                               movable == garage->kind_count - 1 - (garage->pillar_kind != 0);
    search->total = search->estimate.total;
}

static void *open_search(void *context)
{
    const GarageProblem *problem = context;
    const Garage *garage = problem->garage;
    Search search = {
        .problem = problem, .garage = garage, .arena = {.budget = problem->effort->budget}};
    search.cars = arena_take(&search.arena, garage->spot_count, sizeof *search.cars);
    search.movers = arena_take(&search.arena, garage->spot_count, sizeof *search.movers);
    patterns_open(&search.patterns, problem);
    if (!search.arena.failed &&
        estimate_build(&search.estimate, problem, (EstimateOptions){0}, &search.arena)) {
        place_cars(&search);
        start_round(&search, search.estimate.total);
    }
    return engine_keep(&search, sizeof search, &search.arena, problem->effort);
}

const Engine deepening_engine = {open_search, run, close_search};
