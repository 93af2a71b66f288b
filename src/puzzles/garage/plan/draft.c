#include "puzzles/garage/plan/draft.h"

#include "search/compiler.h"

#include <assert.h>
#include <string.h>

enum { FIRST_CAPACITY = 256 };

bool draft_open(Draft *draft, const Garage *garage, const Layout *layout, Effort *effort,
                Arena *arena)
{
    const uint32_t count = garage->spot_count;
    *draft = (Draft){
        .garage = garage,
        .layout = layout,
        .effort = effort,
        .arena = arena,
        .car_at = arena_take(arena, count, sizeof *draft->car_at),
        .spot_of = arena_take(arena, count + 1, sizeof *draft->spot_of),
        .kind_of = arena_take(arena, count + 1, sizeof *draft->kind_of),
        .flags = arena_take(arena, count + 1, sizeof *draft->flags),
        .stays_empty = arena_take_zeroed(arena, count, sizeof *draft->stays_empty),
        .moves = arena_take(arena, FIRST_CAPACITY, sizeof *draft->moves),
        .empty_below = arena_take(arena, count, sizeof *draft->empty_below),
        .pause_at = UINT64_MAX,
        .capacity = FIRST_CAPACITY,
        .near = flood_open(count, arena),
        .route = flood_open(count, arena),
        .sites = flood_open(count, arena),
        .path = arena_take(arena, count, sizeof *draft->path),
        .way = arena_take(arena, count, sizeof *draft->way),
    };
    return !arena->failed;
}

void draft_load(Draft *draft, const uint32_t *kinds)
{
    const uint32_t count = draft->garage->spot_count;
    for (uint32_t spot = 0; spot < count; spot++) {
        const uint32_t car = kinds[spot] == GARAGE_EMPTY ? 0 : spot + 1;
        draft->car_at[spot] = car;
        draft->spot_of[car] = spot;
        draft->kind_of[car] = kinds[spot];
        draft->empty_below[spot] = car == 0;
    }
    for (uint32_t rank = count; rank-- > 0;) {
        const uint32_t spot = draft->layout->order[rank],
                       parent = draft->layout->spots[spot].parent;
        draft->empty_below[parent] += parent == spot ? 0 : draft->empty_below[spot];
    }
    draft->kind_of[0] = GARAGE_EMPTY;
    memset(draft->flags, 0, count + 1);
    draft->spared = CAR_PINNED;
    draft->count = draft->left_count = 0;
    draft->is_too_long = false;
    effort_spend(draft->effort, count);
}

void draft_save(const Draft *draft, uint32_t *kinds)
{
    for (uint32_t spot = 0; spot < draft->garage->spot_count; spot++)
        kinds[spot] = draft_kind_at(draft, spot);
}

/* Only a move across a bridge, or out of the garage, changes how many empty spots are beyond it. */
static void count_empty(Draft *draft, uint32_t from, uint32_t to)
{
    const LayoutSpot *spots = draft->layout->spots;
    if (to != GARAGE_OUT) {
        draft->empty_below[from] += spots[from].parent == to;
        draft->empty_below[to] -= spots[to].parent == from;
        return;
    }
    for (; spots[from].depth > 0; from = spots[spots[from].block].parent) {
        draft->empty_below[spots[from].block]++;
        effort_spend(draft->effort, 1);
    }
    draft->empty_below[from]++;
}

/* A swap, so that no car is lost even after a halt. */
static void play(Draft *draft, uint32_t from, uint32_t to)
{
    const uint32_t car = draft->car_at[from];
    const uint32_t other = to == GARAGE_OUT ? 0 : draft->car_at[to];
    assert((car != 0 && other == 0) || draft_is_halted(draft));
    draft->car_at[from] = other;
    draft->spot_of[other] = from;
    draft->spot_of[car] = to;
    if (to != GARAGE_OUT)
        draft->car_at[to] = car;
    count_empty(draft, from, to);
    effort_spend(draft->effort, 1);
}

void draft_move(Draft *draft, uint32_t from, uint32_t to)
{
    play(draft, from, to);
    if (draft->count == draft->capacity && !draft_is_halted(draft)) {
        draft->is_too_long = draft->capacity >= GARAGE_MOST_STEPS;
        if (draft->is_too_long)
            effort_halt(draft->effort, HALT_ALLOWANCE); /* which ends only this construction */
        else if (!ARENA_RESIZE(draft->arena, draft->moves, 2 * draft->capacity))
            effort_halt(draft->effort, HALT_MEMORY);
        else
            draft->capacity *= 2;
    }
    if (draft->count < draft->capacity)
        draft->moves[draft->count++] = (GarageMove){from, to};
}

void draft_rewind(Draft *draft, size_t count)
{
    for (; draft->count > count; draft->count--)
        play(draft, draft->moves[draft->count - 1].to, draft->moves[draft->count - 1].from);
}

void draft_retrace(Draft *draft, size_t first, size_t end)
{
    while (end-- > first)
        draft_move(draft, draft->moves[end].to, draft->moves[end].from);
}

void draft_reverse(Draft *draft, const GarageMove *moves, size_t count)
{
    while (count-- > 0)
        draft_move(draft, moves[count].to, moves[count].from);
}

static bool is_spared(const Draft *draft, uint32_t spot)
{
    return draft->flags[draft->car_at[spot]] & draft->spared;
}

/* False if the lane is a bridge with no empty spot beyond it. */
static bool may_lead_to_empty(const Draft *draft, uint32_t from, uint32_t to)
{
    const LayoutSpot *spots = draft->layout->spots;
    if (spots[to].parent == from)
        return spots[to].shape != BLOCK_BRIDGE || draft->empty_below[to] > 0;
    return spots[from].parent != to || spots[from].shape != BLOCK_BRIDGE ||
           draft->empty_below[from] < draft->empty_below[spots[from].root];
}

SPECIALISED bool expand(Draft *draft, Flood *flood, uint32_t spot, bool seeks_empty)
{
    const Roads *roads = draft->layout->roads;
    FOR_EACH_NEIGHBOUR (next, roads, spot)
        if (!flood_has(flood, next) && !is_spared(draft, next) &&
            (!seeks_empty || may_lead_to_empty(draft, spot, next)))
            flood_add(flood, next, spot);
    return effort_spend(draft->effort, 1 + roads_degree(roads, spot) / 3);
}

void draft_expand(Draft *draft, Flood *flood, uint32_t spot)
{
    expand(draft, flood, spot, false);
}

/* Neighbours are added only once they are needed, which matters where spots have many. */
SPECIALISED uint32_t take_next(Draft *draft, Flood *flood, bool seeks_empty)
{
    while (flood->taken == flood->count)
        if (flood->expanded == flood->count ||
            !expand(draft, flood, flood->queue[flood->expanded++], seeks_empty))
            return NO_SPOT;
    return flood->queue[flood->taken++];
}

uint32_t draft_next(Draft *draft, Flood *flood)
{
    return take_next(draft, flood, false);
}

static uint32_t next_empty(Draft *draft)
{
    uint32_t spot;
    do
        spot = take_next(draft, &draft->near, true);
    while (spot != NO_SPOT && (draft->car_at[spot] != 0 || draft->stays_empty[spot]));
    return spot;
}

uint32_t draft_nearest_empty(Draft *draft, uint32_t spot)
{
    flood_start_at(&draft->near, spot);
    return next_empty(draft);
}

uint32_t draft_vacate_source(Draft *draft)
{
    const Flood *near = &draft->near;
    uint32_t spot = next_empty(draft);
    if (spot == NO_SPOT)
        return NO_SPOT;
    /* Each car on the way goes to where the one before it stood, so only the two ends change. */
    for (uint32_t gap = 0;; gap++) {
        draft->path[gap] = spot;
        if (draft->car_at[spot] != 0) {
            for (; gap > 0; gap--)
                draft_move(draft, draft->path[gap], draft->path[gap - 1]);
            draft->path[0] = spot;
        }
        if (near->spots[spot].from == spot)
            return spot;
        spot = near->spots[spot].from;
    }
}

bool draft_vacate(Draft *draft, uint32_t spot)
{
    if (draft->car_at[spot] == 0 || is_spared(draft, spot))
        return draft->car_at[spot] == 0;
    flood_start_at(&draft->near, spot);
    return draft_vacate_source(draft) != NO_SPOT;
}

bool draft_extend_route(Draft *draft, uint32_t spot)
{
    while (!flood_has(&draft->route, spot))
        if (draft_next(draft, &draft->route) == NO_SPOT)
            return false;
    return true;
}

bool draft_find_route(Draft *draft, uint32_t car, uint32_t target)
{
    flood_start_at(&draft->route, target);
    return draft_extend_route(draft, draft->spot_of[car]);
}

bool draft_advance(Draft *draft, uint32_t car, uint32_t distance)
{
    const Flood *route = &draft->route;
    const uint8_t flags = draft->flags[car];
    draft->flags[car] |= CAR_PINNED;
    uint32_t spot = draft->spot_of[car];
    while (spot != NO_SPOT && route->spots[spot].distance > distance) {
        /* Take the nearer spot that is easiest to free. On a grid, this zigzags. */
        flood_start(&draft->near);
        FOR_EACH_NEIGHBOUR (next, draft->layout->roads, spot)
            if (flood_has(route, next) && !is_spared(draft, next) &&
                route->spots[next].distance < route->spots[spot].distance)
                flood_add(&draft->near, next, next);
        effort_spend(draft->effort, roads_degree(draft->layout->roads, spot) / 8);
        spot = draft_vacate_source(draft);
        if (spot != NO_SPOT)
            draft_move(draft, draft->spot_of[car], spot);
    }
    draft->flags[car] = flags;
    return spot != NO_SPOT;
}

bool draft_carry(Draft *draft, uint32_t car, uint32_t target)
{
    return draft_find_route(draft, car, target) && draft_advance(draft, car, 0);
}

void draft_walk_route(Draft *draft, uint32_t from, uint32_t to)
{
    const FloodSpot *tree = draft->route.spots;
    uint32_t count = 0;
    for (uint32_t rising = to; from != rising;)
        if (tree[from].distance > tree[rising].distance) {
            draft_move(draft, tree[from].from, from);
            from = tree[from].from;
        } else {
            draft->path[count++] = rising;
            rising = tree[rising].from;
        }
    for (; count-- > 0; from = draft->path[count])
        draft_move(draft, draft->path[count], from);
}

bool draft_match_empty(Draft *draft, const uint32_t *goal)
{
    const uint32_t count = draft->garage->spot_count;
    for (uint32_t spot = 0; spot < count; spot++)
        draft->stays_empty[spot] = goal[spot] == GARAGE_EMPTY;
    bool is_matched = true;
    for (uint32_t spot = 0; spot < count && is_matched; spot++)
        is_matched = !draft->stays_empty[spot] || draft_vacate(draft, spot);
    memset(draft->stays_empty, false, count);
    return is_matched;
}
