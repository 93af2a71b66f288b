#include "puzzles/garage/plan/beam.h"

#include "puzzles/garage/plan/shorten.h"

#include <string.h>

enum {
    UNFILLED_COST = COST_UNIT,     /* for each target from the first unfilled one on */
    DRAW_COST = 3 * COST_UNIT / 2, /* for each lane between there and the nearest empty spot */
    MOST_EMPTY_DRAWN = 8,          /* with more, one is always near */

    CANDIDATES_PER_LEAF = 4, /* room for them, beyond which the worst are dropped early */
    SEEN_PER_LEAF = 32,
    FEWEST_SEEN = 4096,
    MOST_SEEN = 1 << 20,
    MOST_BUCKETS = 1024,
    LEVELS_PER_TRUNK = 8, /* between looks for moves that all leaves share */
    PATIENCE = 120,       /* levels without a cheaper arrangement, after which it is stuck */
};

/* The tree is kept as the list of steps that go round it: down a move, and later up it again. */
typedef struct {
    uint32_t from, to : 30;
    enum { STEP_DOWN, STEP_UP, STEP_LEAF } way : 2; /* a leaf is a move down and straight up */
} Step;

typedef struct {
    uint64_t cost, hash;
    GarageMove move;
    uint32_t parent; /* the leaf that it follows */
    uint32_t filled; /* how many targets are, from the start of the order */
} Node;

typedef struct {
    Node *items;
    size_t count;
} Nodes;

typedef struct {
    Step *items;
    size_t count, capacity;
} Steps;

struct Beam {
    Costs *costs;
    const Roads *roads;
    BeamJob job;
    uint32_t *empty_costs; /* of an empty spot, in each spot */
    uint32_t *places;      /* of each target in the order */
    uint32_t depth;
    uint64_t work; /* not yet spent */
    bool is_over;

    /* The arrangement that is walked round. A spot holds its car's target, or else `first_empty`
     * plus its index among the empty spots. `spot_of` finds either. */
    uint32_t *at, *spot_of;
    uint32_t first_empty, empty_count;
    GaragePlan path; /* that leads to it */
    size_t trunk;    /* how many of those moves all the leaves share, and the steps leave out */
    size_t path_capacity;

    GaragePlan best;
    uint64_t best_cost;
    size_t best_trunk; /* how many of its moves are known to be the path's */

    Steps steps, next_steps;
    Nodes leaves, candidates; /* both in the order of the tree */
    size_t checked;           /* how many candidates are known to be new */
    uint64_t cutoff;          /* a candidate must cost less */
    uint32_t *seen;           /* hashes; a newer one takes an older one's slot */
    size_t seen_count;

    /* For drives: a stretch of empty spots, and the cars beside it. */
    uint32_t *stretch, *drivers;
    uint64_t *marks, mark;
};

Beam *beam_open(Costs *costs, const Garage *garage, Effort *effort, Arena *arena)
{
    const uint32_t count = garage->spot_count;
    Beam *beam = arena_take(arena, 1, sizeof *beam);
    if (beam)
        *beam = (Beam){
            .costs = costs,
            .roads = garage->roads,
            .at = arena_take(arena, count + 1, sizeof *beam->at),
            .spot_of = arena_take(arena, 2 * count + 1, sizeof *beam->spot_of),
            .first_empty = count + 1,
            .empty_costs = arena_take(arena, count, sizeof *beam->empty_costs),
            .places = arena_take(arena, count, sizeof *beam->places),
            .stretch = arena_take(arena, count, sizeof *beam->stretch),
            .drivers = arena_take(arena, count, sizeof *beam->drivers),
            .marks = arena_take_zeroed(arena, count, sizeof *beam->marks),
        };
    if (costs_open(costs, garage, effort, arena))
        return beam;
    effort_halt(effort, HALT_MEMORY);
    return NULL;
}

static inline void play(Beam *beam, uint32_t from, uint32_t to)
{
    const uint32_t target = beam->at[from], empty = beam->at[to];
    beam->at[to] = target;
    beam->at[from] = empty;
    beam->spot_of[target] = to;
    beam->spot_of[empty] = from;
}

static inline void go_down(Beam *beam, GarageMove move)
{
    play(beam, move.from, move.to);
    beam->path.moves[beam->path.count++] = move;
}

static inline void go_up(Beam *beam)
{
    const GarageMove move = beam->path.moves[--beam->path.count];
    play(beam, move.to, move.from);
}

/* ---- Choosing among the candidates ---- */

static void drop_repeats(Beam *beam)
{
    Node *nodes = beam->candidates.items;
    size_t count = beam->checked;
    for (size_t i = count; i < beam->candidates.count; i++) {
        uint32_t *slot = &beam->seen[nodes[i].hash & (beam->seen_count - 1)];
        const uint32_t check = (uint32_t)(nodes[i].hash >> 32);
        nodes[count] = nodes[i];
        count += *slot != check;
        *slot = check;
    }
    beam->work += beam->candidates.count - beam->checked;
    beam->candidates.count = count;
}

/* Keeps the `width` cheapest in their order, told apart by a histogram of their costs. */
static void keep_cheapest(Beam *beam)
{
    Node *nodes = beam->candidates.items;
    const size_t count = beam->candidates.count;
    uint64_t least = UINT64_MAX, most = 0;
    for (size_t i = 0; i < count; i++) {
        least = nodes[i].cost < least ? nodes[i].cost : least;
        most = nodes[i].cost > most ? nodes[i].cost : most;
    }
    const size_t bucket_count = 8 * count < MOST_BUCKETS ? 8 * count : MOST_BUCKETS;
    int shift = 0;
    while ((most - least) >> shift >= bucket_count)
        shift++;
    uint32_t buckets[MOST_BUCKETS];
    memset(buckets, 0, bucket_count * sizeof *buckets);
    for (size_t i = 0; i < count; i++)
        buckets[(nodes[i].cost - least) >> shift]++;
    uint32_t last = 0, room = beam->job.width; /* in the last bucket that is kept at all */
    while (buckets[last] < room)
        room -= buckets[last++];
    size_t kept = 0;
    for (size_t i = 0, due = 0; i < count; i++) {
        const uint64_t bucket = (nodes[i].cost - least) >> shift;
        /* Ties are kept evenly from all over the tree. */
        due += bucket == last ? room : 0;
        const bool is_due = due >= buckets[last];
        due -= is_due ? buckets[last] : 0;
        nodes[kept] = nodes[i];
        kept += (bucket < last) | is_due;
    }
    beam->candidates.count = kept;
    beam->cutoff = least + ((uint64_t)(last + 1) << shift);
    beam->work += count / 2;
}

static void thin_out(Beam *beam)
{
    drop_repeats(beam);
    if (beam->candidates.count > beam->job.width)
        keep_cheapest(beam);
    beam->checked = beam->candidates.count;
}

static bool spend(Beam *beam)
{
    beam->is_over |= !effort_spend(beam->costs->effort, beam->work);
    beam->work = 0;
    return !beam->is_over;
}

static void end_level(Beam *beam)
{
    thin_out(beam);
    const Nodes leaves = beam->leaves;
    beam->leaves = beam->candidates;
    beam->candidates = (Nodes){leaves.items, 0};
    beam->checked = 0;
    beam->cutoff = UINT64_MAX;
    beam->depth++;
    beam->work += 8;
    beam->is_over = !spend(beam) || beam->leaves.count == 0;
}

/* ---- The moves from one leaf ---- */

/* Moves `filled` past the targets that are filled, and returns what the rest of the order costs. */
static inline uint64_t cost_of_order(Beam *beam, uint32_t *filled)
{
    const BeamJob *job = &beam->job;
    while (*filled < job->order_count && beam->at[job->order[*filled]] == job->order[*filled])
        ++*filled;
    if (*filled == job->order_count)
        return 0;
    const uint32_t target = job->order[*filled];
    uint32_t nearest = 0;
    if (beam->empty_count <= MOST_EMPTY_DRAWN) {
        const Remoteness *row =
            costs_row(beam->costs, job->draws_to_car ? beam->spot_of[target] : target);
        nearest = row ? UINT32_MAX : 0;
        for (uint32_t i = 0; row && i < beam->empty_count; i++) {
            const uint32_t distance = row[beam->spot_of[beam->first_empty + i]].distance;
            nearest = distance < nearest ? distance : nearest;
        }
    }
    return (uint64_t)UNFILLED_COST * (job->order_count - *filled) + (uint64_t)DRAW_COST * nearest;
}

static void note_best(Beam *beam, const Node *node)
{
    const size_t count = beam->path.count;
    memcpy(beam->best.moves + beam->best_trunk, beam->path.moves + beam->best_trunk,
           (count - beam->best_trunk) * sizeof(GarageMove));
    beam->work += (count - beam->best_trunk) / 32;
    beam->best.moves[count] = node->move;
    beam->best.count = count + 1;
    beam->best_trunk = beam->trunk;
    beam->best_cost = node->cost;
}

/* Tries the car in `from` in each of the spots. `parent` costs nothing for the order. */
static inline void try_car(Beam *beam, const Node *parent, uint32_t from, const uint32_t *spots,
                           uint32_t count)
{
    const uint32_t target = beam->at[from];
    const Remoteness *row = costs_row(beam->costs, target);
    if (!row) {
        beam->is_over = true;
        return;
    }
    const uint64_t without = parent->cost + beam->empty_costs[from] - row[from].cost -
                             costs_of_pairs(beam->costs, beam->at, target, from);
    const uint32_t place = target == from ? beam->places[from] : NO_TARGET;
    beam->work += 1 + count / 8;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t to = spots[i];
        Node node = {without + row[to].cost - beam->empty_costs[to], .move = {from, to},
                     parent->parent, place < parent->filled ? place : parent->filled};
        if (node.cost >= beam->cutoff)
            continue;
        play(beam, from, to);
        node.cost +=
            costs_of_pairs(beam->costs, beam->at, target, to) + cost_of_order(beam, &node.filled);
        play(beam, to, from);
        beam->work++;
        if (node.cost >= beam->cutoff)
            continue;
        node.hash = parent->hash - hash_term(from, target) + hash_term(to, target);
        if (node.cost < beam->best_cost)
            note_best(beam, &node);
        beam->candidates.items[beam->candidates.count++] = node;
        if (beam->candidates.count == (size_t)CANDIDATES_PER_LEAF * beam->job.width)
            thin_out(beam);
    }
}

static void try_steps(Beam *beam, const Node *parent)
{
    for (uint32_t i = 0; i < beam->empty_count; i++) {
        const uint32_t to = beam->spot_of[beam->first_empty + i];
        FOR_EACH_NEIGHBOUR (from, beam->roads, to)
            if (beam->at[from] < beam->first_empty &&
                (from != parent->move.to || to != parent->move.from))
                try_car(beam, parent, from, &to, 1);
    }
    beam->work += beam->empty_count;
}

static void try_drives(Beam *beam, const Node *parent)
{
    const uint64_t first_mark = beam->mark + 1;
    for (uint32_t i = 0; i < beam->empty_count; i++) {
        beam->stretch[0] = beam->spot_of[beam->first_empty + i];
        if (beam->marks[beam->stretch[0]] >= first_mark)
            continue;
        uint32_t count = 1, driver_count = 0;
        beam->marks[beam->stretch[0]] = ++beam->mark;
        for (uint32_t k = 0; k < count; k++)
            FOR_EACH_NEIGHBOUR (next, beam->roads, beam->stretch[k]) {
                if (beam->marks[next] == beam->mark)
                    continue;
                beam->marks[next] = beam->mark;
                if (beam->at[next] >= beam->first_empty)
                    beam->stretch[count++] = next;
                else if (next != parent->move.to)
                    beam->drivers[driver_count++] = next;
            }
        beam->work += count;
        for (uint32_t k = 0; k < driver_count && spend(beam); k++)
            try_car(beam, parent, beam->drivers[k], beam->stretch, count);
    }
}

static void try_moves(Beam *beam, uint32_t leaf)
{
    Node parent = beam->leaves.items[leaf];
    parent.parent = leaf;
    parent.cost -= cost_of_order(beam, &parent.filled);
    if (spend(beam))
        (beam->costs->garage->drives ? try_drives : try_steps)(beam, &parent);
}

/* ---- Going round the tree ---- */

/* Makes room for the next level. */
static bool reserve(Beam *beam)
{
    Arena *arena = beam->costs->arena;
    Steps *next = &beam->next_steps;
    const size_t step_count = beam->steps.count + 2 * (size_t)beam->job.width;
    if (next->capacity < step_count && ARENA_RESIZE(arena, next->items, 2 * step_count))
        next->capacity = 2 * step_count;
    const size_t length = 2 * (size_t)beam->depth + 64;
    if (beam->path_capacity <= beam->depth && ARENA_RESIZE(arena, beam->path.moves, length) &&
        ARENA_RESIZE(arena, beam->best.moves, length))
        beam->path_capacity = length;
    return !arena->failed || effort_halt(beam->costs->effort, HALT_MEMORY);
}

static bool set_width(Beam *beam, uint32_t width)
{
    Arena *arena = beam->costs->arena;
    if (width == beam->job.width)
        return true;
    beam->seen_count = FEWEST_SEEN;
    while (beam->seen_count < (size_t)SEEN_PER_LEAF * width && beam->seen_count < MOST_SEEN)
        beam->seen_count *= 2;
    return (ARENA_RESIZE(arena, beam->seen, beam->seen_count) &&
            ARENA_RESIZE(arena, beam->leaves.items, (size_t)CANDIDATES_PER_LEAF * width) &&
            ARENA_RESIZE(arena, beam->candidates.items, (size_t)CANDIDATES_PER_LEAF * width)) ||
           effort_halt(beam->costs->effort, HALT_MEMORY);
}

/* Sets up the first arrangement, and returns it as a leaf. */
static Node park_cars(Beam *beam)
{
    const uint32_t count = beam->roads->spot_count;
    Node root = {.move = {NO_TARGET, NO_TARGET}};
    const Remoteness *centre = beam->job.centring ? costs_row(beam->costs, beam->job.centre) : NULL;
    beam->empty_count = 0;
    for (uint32_t spot = 0; spot <= count; spot++)
        beam->at[spot] = count;
    for (uint32_t spot = 0; spot < count; spot++) {
        const uint32_t target = beam->job.target_at[spot];
        beam->at[spot] = target == NO_TARGET ? beam->first_empty + beam->empty_count++ : target;
        beam->spot_of[beam->at[spot]] = spot;
        beam->places[spot] = NO_TARGET;
        beam->empty_costs[spot] = centre && centre[spot].distance < count
                                      ? centre[spot].cost / COST_UNIT * beam->job.centring
                                      : 0;
        if (target == NO_TARGET) {
            root.cost += beam->empty_costs[spot];
            continue;
        }
        const Remoteness *row = target == spot ? NULL : costs_row(beam->costs, target);
        beam->is_over |= target != spot && !row;
        root.cost +=
            (row ? row[spot].cost : 0) + costs_of_pairs(beam->costs, beam->at, target, spot);
    }
    for (uint32_t i = 0; i < beam->job.order_count; i++)
        beam->places[beam->job.order[i]] = i;
    root.cost += cost_of_order(beam, &root.filled);
    return root;
}

void beam_start(Beam *beam, BeamJob job)
{
    beam->depth = 0;
    beam->best_cost = beam->cutoff = UINT64_MAX;
    beam->path.count = beam->best.count = beam->trunk = beam->best_trunk = beam->steps.count = 0;
    beam->is_over = !set_width(beam, job.width);
    beam->job = job;
    beam->is_over = beam->is_over || !reserve(beam);
    if (beam->is_over)
        return;
    memset(beam->seen, 0, beam->seen_count * sizeof *beam->seen);

    beam->work = beam->roads->spot_count + beam->seen_count / 64;
    beam->leaves.items[0] = park_cars(beam);
    if (!beam->is_over)
        beam->best_cost = beam->leaves.items[0].cost;
    try_moves(beam, 0);
    end_level(beam);
}

static bool follows(const Beam *beam, uint32_t leaf, uint32_t parent)
{
    return leaf < beam->leaves.count && beam->leaves.items[leaf].parent == parent;
}

/* Visits the leaves from `leaf` on that follow one parent, and returns the next. */
static uint32_t visit_children(Beam *beam, uint32_t leaf, uint32_t parent)
{
    for (; follows(beam, leaf, parent); leaf++) {
        const GarageMove move = beam->leaves.items[leaf].move;
        beam->next_steps.items[beam->next_steps.count++] = (Step){move.from, move.to, STEP_LEAF};
        go_down(beam, move);
        try_moves(beam, leaf);
        go_up(beam);
    }
    return leaf;
}

/* Plays the moves that lead to every leaf for good, and returns how many they are. */
static size_t extend_trunk(Beam *beam)
{
    const Step *steps = beam->steps.items;
    size_t shared = 0;
    while (shared < beam->steps.count && steps[shared].way == STEP_DOWN)
        shared++;
    for (size_t i = shared, depth = shared, least = shared; i < beam->steps.count; i++) {
        shared = steps[i].way == STEP_UP ? shared : least;
        depth += (steps[i].way == STEP_DOWN) - (steps[i].way == STEP_UP);
        least = depth < least ? depth : least;
    }
    for (size_t i = 0; i < shared; i++)
        go_down(beam, (GarageMove){steps[i].from, steps[i].to});
    beam->trunk = beam->path.count;
    return shared;
}

/* Goes round the tree, trying the moves from each new leaf, and writes the tree's next version:
 * with those leaves, and without the branches that have none. */
static void deepen(Beam *beam)
{
    const Steps steps = beam->steps;
    Steps *next = &beam->next_steps;
    next->count = 0;
    const size_t shared = beam->depth % LEVELS_PER_TRUNK == 0 ? extend_trunk(beam) : 0;
    uint32_t leaf = steps.count == 0 ? visit_children(beam, 0, 0) : 0, parent = 0;
    for (size_t i = shared; i < steps.count - shared; i++) {
        const Step step = steps.items[i];
        if (step.way == STEP_LEAF && !follows(beam, leaf, parent)) {
            parent++;
            continue;
        }
        if (step.way != STEP_UP) {
            go_down(beam, (GarageMove){step.from, step.to});
            next->items[next->count++] = (Step){step.from, step.to, STEP_DOWN};
        }
        if (step.way == STEP_LEAF)
            leaf = visit_children(beam, leaf, parent++);
        if (step.way != STEP_DOWN) {
            go_up(beam);
            if (next->items[next->count - 1].way == STEP_DOWN)
                next->count--;
            else
                next->items[next->count++] = (Step){.way = STEP_UP};
        }
    }
    beam->work += steps.count / 2;
    beam->steps = *next;
    *next = steps;
    end_level(beam);
}

bool beam_run(Beam *beam, size_t most_moves, uint64_t turn_end)
{
    while (!beam->is_over && beam->best_cost > 0 && beam->depth < most_moves &&
           beam->depth < beam->best.count + PATIENCE && reserve(beam)) {
        if (beam->costs->effort->work >= turn_end)
            return false;
        deepen(beam);
    }
    return true;
}

BeamResult beam_result(const Beam *beam)
{
    return (BeamResult){beam->best, beam->best_cost};
}
