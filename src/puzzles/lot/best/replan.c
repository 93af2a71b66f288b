#include "puzzles/lot/best/replan.h"

#include "puzzles/lot/lines.h"

#include <string.h>

enum {
    UNREACHABLE = 1 << 14,
    NO_NODE = 0,
    MAX_DETOUR = 64,
    MAX_SUCCESSORS = MAX_FREE_CARS * LOT_MAX_SIDE,
    BASE_NODES = 200,
    NODES_PER_STAGE = 2,
};

/* One free car's line during a stage. */
typedef struct {
    uint32_t taken; /* cells under walls and fixed cars, or off the grid */
    uint32_t swept; /* cells that the slide which ends the stage passes over */
    /* The least that the car must still spend from each position, were it the only free one. */
    uint16_t to_go[LOT_MAX_SIDE];
} Line;

/* The time between two fixed slides that touch a free car's line. */
typedef struct {
    size_t end; /* the index in the plan of the slide that ends it; for the last, the count */
    Line lines[MAX_FREE_CARS];
} Stage;

/* Where the free cars are, and in which stage. */
typedef union {
    struct {
        uint8_t at[MAX_FREE_CARS];
        uint16_t stage;
    };
    uint64_t key;
} State;
_Static_assert(sizeof(State) == sizeof(uint64_t), "the key is the whole state");

typedef struct {
    State state;
    int spent;
    int parent;
    int next;      /* in its bucket */
    bool is_stale; /* the state has since been reached for less */
} Node;

struct Replanner {
    const Lot *lot;
    Effort *effort;
    size_t max_slides;
    Stage *stages;
    Slide *slides;
    Node *nodes; /* from 1 on */
    int *slots;  /* open addressing, by state */

    FreeCars free;
    size_t stage_count;
    int node_count, slot_bits;
    int least, most;         /* the free cars' estimate at the start, and what they spend now */
    int buckets[MAX_DETOUR]; /* stacks of nodes, by how far their estimate exceeds `least` */
};

int free_cars_find(const FreeCars *free, int car)
{
    for (int i = 0; i < free->count; i++)
        if (free->cars[i] == car)
            return i;
    return -1;
}

static uint32_t taken_at_start(const Lot *lot, const FreeCars *free, Car car)
{
    const int length = lot_line_length(lot, car);
    uint64_t taken = ~low_bits(length);
    for (int along = 0; along < length; along++)
        taken |= (uint64_t)lot_has_wall(lot, car_cell(car, along)) << along;
    for (int i = 0; i < lot->car_count; i++) {
        const uint64_t cells =
            cells_on_line_of(car, lot->cars[i], cells_at(lot->cars[i], lot->start.of[i]));
        if (cells && free_cars_find(free, i) < 0)
            taken |= cells;
    }
    return (uint32_t)taken;
}

static size_t split_into_stages(const Lot *lot, Plan plan, const FreeCars *free, Stage *stages)
{
    Stage *stage = stages;
    for (int k = 0; k < free->count; k++)
        stage->lines[k].taken = taken_at_start(lot, free, lot->cars[free->cars[k]]);
    for (size_t i = 0; i < plan.count; i++) {
        const Slide slide = plan.slides[i];
        const Car mover = lot->cars[slide.car];
        if (free_cars_find(free, slide.car) >= 0)
            continue;
        uint32_t touched = 0;
        for (int k = 0; k < free->count; k++) {
            const Car car = lot->cars[free->cars[k]];
            Line *line = &stage->lines[k];
            touched |= line->swept = cells_on_line_of(car, mover, cells_swept(mover, slide));
            stage[1].lines[k].taken = (line->taken & ~line->swept) |
                                      cells_on_line_of(car, mover, cells_at(mover, slide.to));
        }
        if (touched)
            stage++->end = i;
    }
    stage->end = plan.count;
    for (int k = 0; k < free->count; k++)
        stage->lines[k].swept = 0;
    return stage - stages + 1;
}

/* Lowers each cost to that of first sliding to somewhere cheaper, against the given way. */
static void spread(const Lot *lot, Car car, Line *line, int way)
{
    const int last = lot_line_length(lot, car) - car.length;
    const int per_further_step = lot->metric == METRIC_STEPS;
    int by_sliding = UNREACHABLE;
    for (int at = way > 0 ? 0 : last; 0 <= at && at <= last; at += way) {
        const int own = line->to_go[at];
        line->to_go[at] = own < by_sliding ? own : by_sliding;
        by_sliding =
            own + 1 < by_sliding + per_further_step ? own + 1 : by_sliding + per_further_step;
        if (line->taken & cells_at(car, at))
            by_sliding = line->to_go[at] = UNREACHABLE;
    }
}

/* Works back from the end, where the target must be at the goal and any other car may rest. */
static void find_costs(const Lot *lot, int index, int k, Stage *stages, size_t count)
{
    const Car car = lot->cars[index];
    for (int at = 0; at < LOT_MAX_SIDE; at++)
        stages[count - 1].lines[k].to_go[at] =
            index != lot->target || lot_is_goal(lot, at) ? 0 : UNREACHABLE;
    for (size_t t = count; t-- > 0;) {
        Line *line = &stages[t].lines[k];
        if (t + 1 < count) {
            memcpy(line->to_go, stages[t + 1].lines[k].to_go, sizeof line->to_go);
            if (!line->swept)
                continue;
        }
        FOR_EACH_BIT (at, positions_touching(car, line->swept))
            line->to_go[at] = UNREACHABLE;
        spread(lot, car, line, 1);
        spread(lot, car, line, -1);
    }
}

/* The plan as the free cars see it. Writes at most one stage more than it has slides, and returns
 * how many. */
static size_t list_stages(const Lot *lot, Plan plan, const FreeCars *free, Stage *stages)
{
    const size_t count = split_into_stages(lot, plan, free, stages);
    for (int k = 0; k < free->count; k++)
        find_costs(lot, free->cars[k], k, stages, count);
    return count;
}

static size_t node_limit(size_t stage_count)
{
    return BASE_NODES + NODES_PER_STAGE * stage_count;
}

static int slot_bits_for(size_t stage_count)
{
    return WORD_BITS + 1 - __builtin_clzll(node_limit(stage_count) + MAX_SUCCESSORS);
}

Replanner *replanner_take(const Lot *lot, size_t max_slides, Effort *effort, Arena *arena)
{
    Replanner *replanner = arena_take(arena, 1, sizeof *replanner);
    if (!replanner)
        return NULL;
    const size_t stages = max_slides + 1;
    *replanner = (Replanner){
        .lot = lot,
        .effort = effort,
        .max_slides = max_slides,
        .stages = arena_take(arena, stages, sizeof(Stage)),
        .slides = arena_take(arena, max_slides, sizeof(Slide)),
        .nodes = arena_take(arena, node_limit(stages) + MAX_SUCCESSORS + 1, sizeof(Node)),
        .slots = arena_take(arena, (size_t)1 << slot_bits_for(stages), sizeof(int)),
    };
    return arena->failed ? NULL : replanner;
}

static int estimate(const Replanner *search, State state)
{
    int sum = 0;
    for (int k = 0; k < search->free.count; k++)
        sum += search->stages[state.stage].lines[k].to_go[state.at[k]];
    return sum;
}

static void reach(Replanner *search, State state, int spent, int to_go, int parent)
{
    const int detour = spent + to_go - search->least;
    if (spent + to_go > search->most || detour >= MAX_DETOUR)
        return;
    size_t slot = state.key * 0x9E3779B97F4A7C15U >> (WORD_BITS - search->slot_bits);
    while (search->slots[slot] && search->nodes[search->slots[slot]].state.key != state.key)
        slot = (slot + 1) & low_bits(search->slot_bits);
    if (search->slots[slot]) {
        Node *known = &search->nodes[search->slots[slot]];
        if (known->spent <= spent)
            return;
        known->is_stale = true;
    }
    search->nodes[++search->node_count] =
        (Node){state, spent, parent, search->buckets[detour], false};
    search->slots[slot] = search->buckets[detour] = search->node_count;
}

static Car free_car(const Replanner *search, int k)
{
    return search->lot->cars[search->free.cars[k]];
}

/* Reaches each position that free car `k` can slide to, starting from a random one. */
static void slide_car(Replanner *search, int index, int to_go, int k, Random *random)
{
    const Node node = search->nodes[index];
    const Line *line = &search->stages[node.state.stage].lines[k];
    const Car car = free_car(search, k);
    const int from = node.state.at[k];
    uint64_t taken = line->taken | UINT64_C(1) << LOT_MAX_SIDE;
    for (int other = 0; other < search->free.count; other++) {
        const Car rival = free_car(search, other);
        taken |= cells_on_line_of(car, rival, cells_at(rival, node.state.at[other]));
    }
    const int lowest = clear_back_to(taken, from);
    const int count = from + __builtin_ctzll(taken >> (from + car.length)) - lowest + 1;
    State state = node.state;
    for (int i = 0, offset = random_below(random, count); i < count; i++, offset++) {
        const int to = state.at[k] = lowest + (offset < count ? offset : offset - count);
        const int cost = slide_cost((Slide){0, from, to}, search->lot->metric);
        if (to != from)
            reach(search, state, node.spent + cost, to_go - line->to_go[from] + line->to_go[to],
                  index);
    }
    search->effort->work += 2 + count;
}

static void expand(Replanner *search, int index, int to_go, Random *random)
{
    const Node node = search->nodes[index];
    bool may_wait = node.state.stage + 1U < search->stage_count;
    for (int k = 0; k < search->free.count; k++) {
        slide_car(search, index, to_go, k, random);
        may_wait &= !(search->stages[node.state.stage].lines[k].swept &
                      cells_at(free_car(search, k), node.state.at[k]));
    }
    State later = node.state;
    later.stage++;
    if (may_wait)
        reach(search, later, node.spent, estimate(search, later), index);
}

/* The last node of a cheapest way through all the stages, or NO_NODE. */
static int find_way(Replanner *search, State start, Random *random)
{
    search->node_count = 0;
    search->slot_bits = slot_bits_for(search->stage_count);
    memset(search->slots, 0, sizeof *search->slots << search->slot_bits);
    memset(search->buckets, 0, sizeof search->buckets);
    search->least = estimate(search, start);
    reach(search, start, 0, search->least, NO_NODE);
    for (int detour = 0; detour < MAX_DETOUR; detour++)
        while (search->buckets[detour] &&
               (size_t)search->node_count < node_limit(search->stage_count)) {
            const int index = search->buckets[detour];
            const Node *node = &search->nodes[index];
            const int to_go = search->least + detour - node->spent;
            search->buckets[detour] = node->next;
            if (to_go == 0 && node->state.stage + 1U == search->stage_count)
                return index;
            if (!node->is_stale)
                expand(search, index, to_go, random);
        }
    return NO_NODE;
}

/* Merges the way that was found into the fixed slides, from the last slide back. */
static bool merge(Replanner *search, int last, Plan *plan)
{
    Slide *const end = search->slides + search->max_slides, *first = end;
    size_t unread = plan->count;
    for (const Node *node = &search->nodes[last];; node = &search->nodes[node->parent]) {
        const size_t stage_end = node->parent ? search->stages[node->state.stage].end : 0;
        for (; unread > stage_end; unread--) {
            if (first == search->slides)
                return false;
            if (free_cars_find(&search->free, plan->slides[unread - 1].car) < 0)
                *--first = plan->slides[unread - 1];
        }
        if (!node->parent)
            break;
        const State before = search->nodes[node->parent].state;
        for (int k = 0; k < search->free.count; k++)
            if (before.at[k] != node->state.at[k]) {
                if (first == search->slides)
                    return false;
                *--first = (Slide){search->free.cars[k], before.at[k], node->state.at[k]};
            }
    }
    plan->count = end - first;
    memcpy(plan->slides, first, plan->count * sizeof *first);
    return true;
}

bool replan(Replanner *search, Plan *plan, const FreeCars *free, Random *random)
{
    const Lot *lot = search->lot;
    search->free = *free;
    search->stage_count = list_stages(lot, *plan, free, search->stages);
    search->effort->work += free->count * (lot->car_count / 4 + plan->count / 2 +
                                           search->stage_count * (lot->rows + lot->cols) / 16);
    search->most = 0;
    for (size_t i = 0; i < plan->count; i++)
        if (free_cars_find(free, plan->slides[i].car) >= 0)
            search->most += slide_cost(plan->slides[i], lot->metric);
    State start = {0};
    for (int k = 0; k < free->count; k++)
        start.at[k] = lot->start.of[free->cars[k]];
    const int last = search->most < UNREACHABLE ? find_way(search, start, random) : NO_NODE;
    return last != NO_NODE && merge(search, last, plan);
}
