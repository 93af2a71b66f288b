#include "puzzles/garage/rules.h"

#include <string.h>
#include <sys/param.h>

bool garage_start(GarageState *state, const Garage *garage, Arena *arena)
{
    const size_t count = garage->spot_count;
    uint32_t *tables = arena_take(arena, 4 * count + 3, sizeof *tables);
    if (!tables)
        return false;
    *state = (GarageState){.garage = garage,
                           .spots = tables,
                           .came_from = tables + count,
                           .reached = tables + 2 * count,
                           .path = tables + 3 * count + 1};
    memset(state->came_from, 0xFF, count * sizeof *tables);
    garage_restart(state);
    return true;
}

bool garage_measure_levels(GarageState *state, Arena *arena)
{
    const Garage *garage = state->garage;
    if (garage->final || !garage->drives || !garage->roads)
        return true;
    uint32_t *levels = arena_take(arena, garage->spot_count, sizeof *levels);
    if (levels)
        roads_measure(garage->roads, garage->is_exit, state->reached, levels);
    state->levels = levels;
    return levels != NULL;
}

void garage_restart(GarageState *state)
{
    for (uint32_t spot = 0; spot < state->garage->spot_count; spot++)
        state->spots[spot] = state->garage->initial[spot];
    state->left_count = 0;
}

bool garage_is_done(const GarageState *state)
{
    const Garage *garage = state->garage;
    if (!garage->final)
        return state->left_count == garage->wanted_count;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        if (!garage_suits(garage->final[spot], state->spots[spot]))
            return false;
    return true;
}

static bool holds_pillar(const GarageState *state, uint32_t spot)
{
    return garage_is_pillar(state->garage, state->spots[spot]);
}

static bool is_next(const GarageState *state, uint32_t spot)
{
    return state->left_count < state->garage->wanted_count &&
           state->spots[spot] == state->garage->wanted[state->left_count];
}

static bool are_joined(const Garage *garage, uint32_t one, uint32_t other)
{
    return garage->roads ? roads_join(garage->roads, one, other) : one != other;
}

static bool arrives(const Garage *garage, uint32_t spot, uint32_t to)
{
    return to == GARAGE_OUT ? garage->is_exit[spot] : spot == to;
}

static void trace_path(GarageState *state, uint32_t from, uint32_t end)
{
    state->path_length = 1;
    for (uint32_t spot = end; spot != from; spot = state->came_from[spot])
        state->path_length++;
    for (uint32_t i = state->path_length, spot = end; i-- > 0; spot = state->came_from[spot])
        state->path[i] = spot;
}

static void forget_search(GarageState *state, uint32_t from, uint32_t count)
{
    state->came_from[from] = ROADS_UNREACHED;
    for (uint32_t i = 0; i < count; i++)
        state->came_from[state->reached[i]] = ROADS_UNREACHED;
}

/* Lists in `reached` the empty spots that the car can get to, until it arrives at `to`, and returns
 * how many. If it does arrive, sets the path. */
static uint32_t spread(GarageState *state, uint32_t from, uint32_t to)
{
    const Garage *garage = state->garage;
    const Roads *roads = garage->roads;
    uint32_t count = 0;
    state->path_length = 0;
    state->came_from[from] = from;
    for (uint32_t head = 0, spot = from; state->path_length == 0; spot = state->reached[head++]) {
        const uint32_t degree = roads ? roads_degree(roads, spot) : garage->spot_count;
        state->work += 1 + degree / 4;
        for (uint32_t i = 0; i < degree && state->path_length == 0; i++) {
            const uint32_t next = roads ? roads->neighbours[roads->starts[spot] + i] : i;
            if (state->spots[next] != GARAGE_EMPTY || state->came_from[next] != ROADS_UNREACHED)
                continue;
            state->came_from[next] = spot;
            state->reached[count++] = next;
            if (arrives(garage, next, to))
                trace_path(state, from, next);
        }
        if (head == count || !garage->drives || !roads)
            break;
    }
    forget_search(state, from, count);
    return count;
}

/* Looks, depth first, for a path that comes nearer an exit with every lane. None could be shorter,
 * and on a roomy floor it is found at little more than its length. */
static void descend(GarageState *state, uint32_t from, uint32_t to)
{
    const Garage *garage = state->garage;
    const uint32_t *levels = state->levels, lowest = to == GARAGE_OUT ? 0 : levels[to];
    uint32_t *waiting = state->path, waiting_count = 1, count = 0;
    state->came_from[from] = waiting[0] = from;
    while (waiting_count > 0) {
        const uint32_t spot = waiting[--waiting_count];
        if (arrives(garage, spot, to)) {
            trace_path(state, from, spot);
            break;
        }
        state->work += 1 + roads_degree(garage->roads, spot) / 4;
        FOR_EACH_NEIGHBOUR (next, garage->roads, spot)
            if (levels[next] < levels[spot] && levels[next] >= lowest &&
                state->spots[next] == GARAGE_EMPTY && state->came_from[next] == ROADS_UNREACHED) {
                state->came_from[next] = spot;
                state->reached[count++] = waiting[waiting_count++] = next;
            }
    }
    forget_search(state, from, count);
}

/* Sets the path to a shortest one, or its length to 0. */
static void find_path(GarageState *state, uint32_t from, uint32_t to)
{
    state->path_length = 0;
    if (state->levels)
        descend(state, from, to);
    if (state->path_length == 0)
        spread(state, from, to);
}

uint32_t garage_destinations(GarageState *state, uint32_t from)
{
    if (state->spots[from] == GARAGE_EMPTY || holds_pillar(state, from))
        return 0;
    return spread(state, from, from);
}

static void take_lane(GarageState *state, uint32_t from, uint32_t to)
{
    state->path[0] = from;
    state->path[1] = to;
    state->path_length = 2;
}

static GarageMoveFault judge_leaving(GarageState *state, uint32_t from)
{
    const Garage *garage = state->garage;
    if (!is_next(state, from))
        return GARAGE_MOVE_NOT_NEXT;
    if (garage->is_exit[from]) {
        state->path[0] = from;
        state->path_length = 1;
    } else if (!garage->drives) {
        return GARAGE_MOVE_NO_EXIT;
    } else if (!garage->roads && garage->is_exit[state->last_exit] &&
               state->spots[state->last_exit] == GARAGE_EMPTY) {
        take_lane(state, from, state->last_exit);
    } else {
        find_path(state, from, GARAGE_OUT);
    }
    if (state->path_length == 0)
        return GARAGE_MOVE_NO_PATH;
    state->last_exit = state->path[state->path_length - 1];
    return GARAGE_MOVE_LEGAL;
}

GarageMoveFault garage_judge(GarageState *state, GarageMove move)
{
    const Garage *garage = state->garage;
    const bool leaves = move.to == GARAGE_OUT;
    state->work++;
    if (move.from >= garage->spot_count || (!leaves && move.to >= garage->spot_count))
        return GARAGE_MOVE_NO_SPOT;
    if (holds_pillar(state, move.from) || (!leaves && holds_pillar(state, move.to)))
        return GARAGE_MOVE_PILLAR;
    if (state->spots[move.from] == GARAGE_EMPTY)
        return GARAGE_MOVE_NO_CAR;
    if (leaves)
        return judge_leaving(state, move.from);
    if (state->spots[move.to] != GARAGE_EMPTY)
        return GARAGE_MOVE_SPOT_TAKEN;
    if (are_joined(garage, move.from, move.to)) {
        take_lane(state, move.from, move.to);
        return GARAGE_MOVE_LEGAL;
    }
    if (!garage->drives)
        return GARAGE_MOVE_NO_LANE;
    find_path(state, move.from, move.to);
    return state->path_length > 0 ? GARAGE_MOVE_LEGAL : GARAGE_MOVE_NO_PATH;
}

GarageMoveFault garage_judge_path(GarageState *state, GarageMove move, const uint32_t *path,
                                  size_t length)
{
    const Garage *garage = state->garage;
    const bool leaves = move.to == GARAGE_OUT;
    bool is_open = length > 0 && path[0] == move.from && move.from < garage->spot_count &&
                   state->spots[move.from] != GARAGE_EMPTY && !holds_pillar(state, move.from) &&
                   (leaves ? is_next(state, move.from) : length > 1) &&
                   (garage->drives || length + leaves == 2);
    for (size_t i = 1; is_open && i < length; i++)
        is_open = path[i] < garage->spot_count && state->spots[path[i]] == GARAGE_EMPTY &&
                  are_joined(garage, path[i - 1], path[i]);
    if (is_open && arrives(garage, path[length - 1], move.to))
        return GARAGE_MOVE_LEGAL;
    const GarageMoveFault fault = garage_judge(state, move);
    return fault == GARAGE_MOVE_LEGAL ? GARAGE_MOVE_WRONG_PATH : fault;
}

void garage_play(GarageState *state, GarageMove move)
{
    if (move.to == GARAGE_OUT)
        state->left_count++;
    else
        state->spots[move.to] = state->spots[move.from];
    state->spots[move.from] = GARAGE_EMPTY;
}

static bool add_path(GaragePaths *paths, const uint32_t *path, size_t length, Arena *arena)
{
    enum { MAX_PATH_SPOTS = 8 << 20 }; /* each takes two bytes or more in a reply */
    const size_t first = paths->count;
    paths->count += 1 + length;
    if (paths->count > MAX_PATH_SPOTS) {
        arena_release(arena, paths->spots);
        paths->spots = NULL;
        return true;
    }
    if (paths->count > paths->room) {
        paths->room = MIN(2 * paths->count + 64, MAX_PATH_SPOTS);
        if (!ARENA_RESIZE(arena, paths->spots, paths->room))
            return false;
    }
    paths->spots[first] = (uint32_t)length;
    memcpy(&paths->spots[first + 1], path, length * sizeof *path);
    return true;
}

bool garage_play_along(GarageState *state, GarageMove move, const uint32_t *path, size_t length,
                       GaragePaths *paths, Arena *arena)
{
    garage_play(state, move);
    paths->steps += (int64_t)length - (move.to != GARAGE_OUT);
    return !state->garage->drives || add_path(paths, path, length, arena);
}
