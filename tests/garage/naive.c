#include "garage/naive.h"

#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STATES = 1 << 19, SLOTS = 2 * MOST_STATES };

typedef struct {
    uint8_t spots[NAIVE_SPOTS], left;
} State;

/* Marks the spots that the car in `spot` can stop at. */
static void mark_reach(const Garage *garage, const uint32_t *spots, uint32_t spot, bool *reach)
{
    const Roads *roads = garage->roads;
    const uint32_t count = roads ? roads_degree(roads, spot) : garage->spot_count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t next = roads ? roads->neighbours[roads->starts[spot] + i] : i;
        if (spots[next] == GARAGE_EMPTY && !reach[next]) {
            reach[next] = true;
            if (garage->drives && roads)
                mark_reach(garage, spots, next, reach);
        }
    }
}

static bool is_car(const Garage *garage, uint32_t kind)
{
    return kind != GARAGE_EMPTY && kind != garage->pillar_kind;
}

static bool may_leave(const Garage *garage, const uint32_t *spots, uint32_t left, uint32_t from,
                      const bool *reach)
{
    if (left == garage->wanted_count || garage->wanted[left] != spots[from])
        return false;
    for (uint32_t spot = 0; garage->drives && spot < garage->spot_count; spot++)
        if (reach[spot] && garage->is_exit[spot])
            return true;
    return garage->is_exit[from];
}

static bool is_done(const Garage *garage, const uint32_t *spots, uint32_t left)
{
    for (uint32_t spot = 0; garage->final && spot < garage->spot_count; spot++)
        if (garage->final[spot] != GARAGE_ANY && garage->final[spot] != spots[spot])
            return false;
    return left == garage->wanted_count;
}

static State states[MOST_STATES];
static uint32_t slots[SLOTS], slot_of[MOST_STATES], state_count;

static void add(State state)
{
    uint32_t slot = 0;
    for (size_t i = 0; i < sizeof state; i++)
        slot = (slot ^ ((uint8_t *)&state)[i]) * 16777619;
    for (slot = (slot ^ slot >> 15) % SLOTS; slots[slot]; slot = (slot + 1) % SLOTS)
        if (memcmp(&states[slots[slot] - 1], &state, sizeof state) == 0)
            return;
    if (state_count < MOST_STATES) {
        states[state_count] = state;
        slot_of[state_count] = slot;
        slots[slot] = ++state_count;
    }
}

static void add_moves(const Garage *garage, State state, const uint32_t *spots, uint32_t from)
{
    bool reach[NAIVE_SPOTS] = {0};
    mark_reach(garage, spots, from, reach);
    state.spots[from] = GARAGE_EMPTY;
    for (uint32_t to = 0; to < garage->spot_count; to++)
        if (reach[to]) {
            State after = state;
            after.spots[to] = spots[from];
            add(after);
        }
    if (may_leave(garage, spots, state.left++, from, reach))
        add(state);
}

int naive_garage_optimum(const Garage *garage)
{
    ck_assert_uint_le(garage->spot_count, NAIVE_SPOTS);
    while (state_count > 0)
        slots[slot_of[--state_count]] = 0;
    State start = {0};
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        start.spots[spot] = garage->initial[spot];
    add(start);
    for (uint32_t head = 0, layer_end = 1, depth = 0; head < state_count; head++) {
        if (state_count == MOST_STATES)
            return NAIVE_GAVE_UP;
        if (head == layer_end) {
            layer_end = state_count;
            depth++;
        }
        uint32_t spots[NAIVE_SPOTS];
        for (uint32_t spot = 0; spot < NAIVE_SPOTS; spot++)
            spots[spot] = states[head].spots[spot];
        if (is_done(garage, spots, states[head].left))
            return (int)depth;
        for (uint32_t from = 0; from < garage->spot_count; from++)
            if (is_car(garage, spots[from]))
                add_moves(garage, states[head], spots, from);
    }
    return NAIVE_UNSOLVABLE;
}

bool naive_garage_replays(const Garage *garage, GaragePlan plan)
{
    const size_t count = garage->spot_count;
    uint32_t *spots = calloc(count, sizeof *spots), left = 0;
    bool *reach = calloc(count, sizeof *reach), is_legal = true;
    memcpy(spots, garage->initial, count * sizeof *spots);
    for (size_t i = 0; is_legal && i < plan.count; i++) {
        const GarageMove move = plan.moves[i];
        if (garage->roads || move.to == GARAGE_OUT)
            mark_reach(garage, spots, move.from, memset(reach, 0, count));
        is_legal = is_car(garage, spots[move.from]) &&
                   (move.to == GARAGE_OUT ? may_leave(garage, spots, left++, move.from, reach)
                    : garage->roads       ? reach[move.to]
                                          : spots[move.to] == GARAGE_EMPTY);
        if (move.to != GARAGE_OUT)
            spots[move.to] = spots[move.from];
        spots[move.from] = GARAGE_EMPTY;
    }
    is_legal = is_legal && is_done(garage, spots, left);
    free(spots);
    free(reach);
    return is_legal;
}

int any_share(const void *problem)
{
    return problem != NULL;
}

Bounds expect_true_answer(const Garage *garage, GarageOptions options, uint64_t allowance,
                          int optimum)
{
    Budget budget = {.limit = 1 << 30};
    Arena arena = {.budget = &budget};
    Effort effort = {.budget = &budget, .allowance = allowance};
    const GarageAnswer answer = garage_solve(garage, options, &effort, &arena);
    const Bounds bounds = answer.bounds;
    ck_assert_msg(effort.halt != HALT_FAULT, "%s", effort.fault);
    if (bounds.has_plan) {
        ck_assert_int_ne(optimum, NAIVE_UNSOLVABLE);
        ck_assert_int_eq(bounds.cost, answer.plan.count);
        ck_assert(naive_garage_replays(garage, answer.plan));
    }
    if (optimum >= 0) {
        ck_assert_int_ne(bounds.outcome, OUTCOME_UNSOLVABLE);
        ck_assert_int_le(bounds.lower_bound, optimum);
    }
    arena_release_all(&arena);
    ck_assert_uint_eq(budget.used, 0);
    return bounds;
}

void expect_clean_refusals(const Garage *garage, EngineRow row, int optimum)
{
    for (size_t limit = 0;; limit += 64 + limit / 16) {
        Budget budget = {.limit = limit};
        Arena arena = {.budget = &budget};
        Effort effort = {.budget = &budget};
        const GarageOptions options = {.engines = &row, .engine_count = 1};
        const Bounds bounds = garage_solve(garage, options, &effort, &arena).bounds;
        arena_release_all(&arena);
        ck_assert_uint_eq(budget.used, 0);
        ck_assert_int_le(bounds.lower_bound, optimum);
        if (bounds.outcome == OUTCOME_SOLVED)
            break;
        ck_assert_int_eq(bounds.outcome, OUTCOME_LIMIT_REACHED);
        ck_assert_int_eq(effort.halt, HALT_MEMORY);
        ck_assert_uint_lt(limit, 1 << 24);
    }
}
