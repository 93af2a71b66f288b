#include "puzzles/lot/best/replan.h"

#include "puzzles/lot/lines.h"

#include <string.h>

enum {
    NO_NODE = 0,
    MAX_DETOUR = 64,
    MAX_SUCCESSORS = MAX_FREE_CARS * LOT_MAX_SIDE,
    BASE_NODES = 200,
    NODES_PER_STAGE = 2,
};

typedef union {
    struct {
        uint8_t at[MAX_FREE_CARS];
        uint16_t stage;
    };
    uint64_t key;
} Moment;
_Static_assert(sizeof(Moment) == sizeof(uint64_t), "the key is the whole moment");

typedef struct {
    Moment moment;
    int spent;
    int parent;
    int next;      /* in its bucket */
    bool is_stale; /* the moment has since been reached for less */
} Node;

struct Replanner {
    const Lot *lot;
    Effort *effort;
    size_t max_slides;
    Stage *stages;
    Slide *slides;
    Node *nodes; /* from 1 on */
    int *slots;  /* open addressing, by moment */

    FreeCars free;
    size_t stage_count;
    int node_count, slot_bits;
    int least, most;         /* the free cars' estimate at the start, and what they spend now */
    int buckets[MAX_DETOUR]; /* stacks of nodes, by how far their estimate exceeds `least` */
};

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

static int estimate(const Replanner *search, Moment moment)
{
    int sum = 0;
    for (int k = 0; k < search->free.count; k++)
        sum += search->stages[moment.stage].lanes[k].to_go[moment.at[k]];
    return sum;
}

static void reach(Replanner *search, Moment moment, int spent, int to_go, int parent)
{
    const int detour = spent + to_go - search->least;
    if (spent + to_go > search->most || detour >= MAX_DETOUR)
        return;
    size_t slot = moment.key * 0x9E3779B97F4A7C15U >> (WORD_BITS - search->slot_bits);
    while (search->slots[slot] && search->nodes[search->slots[slot]].moment.key != moment.key)
        slot = (slot + 1) & low_bits(search->slot_bits);
    if (search->slots[slot]) {
        Node *known = &search->nodes[search->slots[slot]];
        if (known->spent <= spent)
            return;
        known->is_stale = true;
    }
    search->nodes[++search->node_count] =
        (Node){moment, spent, parent, search->buckets[detour], false};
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
    const Lane *lane = &search->stages[node.moment.stage].lanes[k];
    const Car car = free_car(search, k);
    const int from = node.moment.at[k];
    uint64_t taken = lane->taken | UINT64_C(1) << LOT_MAX_SIDE;
    for (int other = 0; other < search->free.count; other++) {
        const Car rival = free_car(search, other);
        taken |= cells_on_line_of(car, rival, cells_at(rival, node.moment.at[other]));
    }
    const int lowest = clear_back_to(taken, from);
    const int count = from + __builtin_ctzll(taken >> (from + car.length)) - lowest + 1;
    Moment moment = node.moment;
    for (int i = 0, offset = random_below(random, count); i < count; i++, offset++) {
        const int to = moment.at[k] = lowest + (offset < count ? offset : offset - count);
        const int cost = plan_cost((Plan){&(Slide){0, from, to}, 1}, search->lot->metric);
        if (to != from)
            reach(search, moment, node.spent + cost, to_go - lane->to_go[from] + lane->to_go[to],
                  index);
    }
    search->effort->work += 2 + count;
}

static void expand(Replanner *search, int index, int to_go, Random *random)
{
    const Node node = search->nodes[index];
    bool may_wait = node.moment.stage + 1U < search->stage_count;
    for (int k = 0; k < search->free.count; k++) {
        slide_car(search, index, to_go, k, random);
        may_wait &= !(search->stages[node.moment.stage].lanes[k].swept &
                      cells_at(free_car(search, k), node.moment.at[k]));
    }
    Moment later = node.moment;
    later.stage++;
    if (may_wait)
        reach(search, later, node.spent, estimate(search, later), index);
}

/* The last node of a cheapest way through all the stages, or NO_NODE. */
static int find_way(Replanner *search, Moment start, Random *random)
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
            if (to_go == 0 && node->moment.stage + 1U == search->stage_count)
                return index;
            if (!node->is_stale)
                expand(search, index, to_go, random);
        }
    return NO_NODE;
}

/* Weaves the way that was found into the fixed slides, from the last slide back. */
static bool weave(Replanner *search, int last, Plan *plan)
{
    Slide *const end = search->slides + search->max_slides, *first = end;
    size_t unread = plan->count;
    for (const Node *node = &search->nodes[last];; node = &search->nodes[node->parent]) {
        const size_t stage_end = node->parent ? search->stages[node->moment.stage].end : 0;
        for (; unread > stage_end; unread--) {
            if (first == search->slides)
                return false;
            if (free_cars_find(&search->free, plan->slides[unread - 1].car) < 0)
                *--first = plan->slides[unread - 1];
        }
        if (!node->parent)
            break;
        const Moment before = search->nodes[node->parent].moment;
        for (int k = 0; k < search->free.count; k++)
            if (before.at[k] != node->moment.at[k]) {
                if (first == search->slides)
                    return false;
                *--first = (Slide){search->free.cars[k], before.at[k], node->moment.at[k]};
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
    search->stage_count = timetable_build(lot, *plan, free, search->stages);
    search->effort->work += free->count * (lot->car_count / 4 + plan->count / 2 +
                                           search->stage_count * (lot->rows + lot->cols) / 16);
    search->most = 0;
    for (size_t i = 0; i < plan->count; i++)
        if (free_cars_find(free, plan->slides[i].car) >= 0)
            search->most += plan_cost((Plan){&plan->slides[i], 1}, lot->metric);
    Moment start = {0};
    for (int k = 0; k < free->count; k++)
        start.at[k] = lot->start.of[free->cars[k]];
    const int last = search->most < UNREACHABLE ? find_way(search, start, random) : NO_NODE;
    return last != NO_NODE && weave(search, last, plan);
}
