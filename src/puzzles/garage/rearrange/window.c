#include "puzzles/garage/rearrange/window.h"

#include <string.h>

bool survey_open(Survey *survey, const GarageProblem *problem, bool is_chequered, Arena *arena)
{
    const uint32_t spot_count = problem->garage->spot_count;
    *survey = (Survey){
        .problem = problem,
        .is_chequered = is_chequered,
        .places = arena_take(arena, spot_count, sizeof *survey->places),
        .distances = arena_take(arena, spot_count, sizeof *survey->distances),
        .reached = arena_take(arena, spot_count, sizeof *survey->reached),
        .kinds = arena_take_zeroed(arena, problem->garage->kind_count, sizeof *survey->kinds),
    };
    if (arena->failed)
        return false;
    memset(survey->places, 0xFF, spot_count * sizeof *survey->places);
    memset(survey->distances, 0xFF, spot_count * sizeof *survey->distances);
    return true;
}

static void start_search(Survey *survey, const uint32_t *spots, int count)
{
    while (survey->reached_count > 0)
        survey->distances[survey->reached[--survey->reached_count]] = ROADS_UNREACHED;
    for (int i = 0; i < count; i++)
        survey->distances[survey->reached[survey->reached_count++] = spots[i]] = 0;
}

/* ---- The window itself ---- */

void window_clear(Window *window, Survey *survey)
{
    for (int i = 0; i < window->spot_count + window->gate_count; i++)
        survey->places[window->spots[i]] = ROADS_UNREACHED;
    window->spot_count = window->gate_count = window->source_count = window->least_outside = 0;
}

bool window_add(Window *window, Survey *survey, uint32_t spot)
{
    if (survey->places[spot] != ROADS_UNREACHED)
        return true;
    if (window->spot_count == WINDOW_MAX_SPOTS)
        return false;
    window->spots[survey->places[spot] = window->spot_count++] = spot;
    return true;
}

static bool find_gates(Window *window, Survey *survey)
{
    for (int i = 0; i < window->spot_count; i++)
        FOR_EACH_NEIGHBOUR (spot, survey->problem->garage->roads, window->spots[i]) {
            if (survey->places[spot] != ROADS_UNREACHED)
                continue;
            if (window->gate_count == WINDOW_MAX_GATES)
                return false;
            survey->places[spot] = window->spot_count + window->gate_count++;
            window->spots[survey->places[spot]] = spot;
        }
    return true;
}

static bool draw_lanes(Window *window, const Survey *survey, Arena *arena)
{
    const uint32_t count = window->spot_count + window->gate_count;
    Lane *lanes = arena_take(arena, window->spot_count * count, sizeof *lanes);
    size_t lane_count = 0;
    for (uint32_t i = 0; lanes && i < (uint32_t)window->spot_count; i++)
        FOR_EACH_NEIGHBOUR (spot, survey->problem->garage->roads, window->spots[i])
            if (survey->places[spot] != ROADS_UNREACHED && survey->places[spot] > i)
                lanes[lane_count++] = (Lane){{i, survey->places[spot]}};
    return (lanes && roads_build(&window->roads, count, lanes, lane_count, arena)) ||
           effort_halt(survey->problem->effort, HALT_MEMORY);
}

static void number_kinds(Window *window, Survey *survey, const uint32_t *initial,
                         const uint32_t *final)
{
    uint32_t *numbers = survey->kinds;
    memset(window->counts, 0, sizeof window->counts);
    memset(window->is_plentiful, 0, sizeof window->is_plentiful);
    window->kind_count = WINDOW_OUTSIDER + 1;
    for (int i = 0; i < window->spot_count; i++) {
        const uint32_t kind = initial[window->spots[i]];
        if (kind != GARAGE_EMPTY && numbers[kind] == 0)
            numbers[kind] = window->kind_count++;
        window->counts[window->initial[i] = numbers[kind]]++;
    }
    for (uint32_t spot = 0; window->gate_count > 0 && spot < survey->problem->garage->spot_count;
         spot++)
        if (survey->places[spot] >= (uint32_t)window->spot_count && initial[spot] != GARAGE_EMPTY)
            window
                ->is_plentiful[numbers[initial[spot]] ? numbers[initial[spot]] : WINDOW_OUTSIDER] =
                true;
    for (int i = 0; i < window->spot_count; i++)
        window->final[i] = numbers[final[window->spots[i]]];
    for (int i = 0; i < window->spot_count; i++)
        numbers[initial[window->spots[i]]] = 0;
}

/* The pool is one more spot, beside all that have a gate. */
static void measure_kind(Window *window, int kind)
{
    const int pool = window->spot_count;
    uint8_t *distances = window->distances[kind], queue[WINDOW_MAX_SPOTS + 1];
    int count = 0;
    for (int i = 0; i <= pool; i++) {
        distances[i] = UINT8_MAX;
        if (i < pool ? window->final[i] == kind : window->is_plentiful[kind])
            distances[queue[count++] = i] = 0;
    }
    for (int head = 0; head < count; head++) {
        const int spot = queue[head], last = spot < pool ? spot : pool + window->gate_count - 1;
        for (uint32_t at = window->roads.starts[spot]; at < window->roads.starts[last + 1]; at++) {
            const int next =
                (int)window->roads.neighbours[at] < pool ? (int)window->roads.neighbours[at] : pool;
            if (distances[next] == UINT8_MAX)
                distances[queue[count++] = next] = distances[spot] + 1;
        }
    }
}

bool window_draw_closed(Window *window, Survey *survey, const uint32_t *initial,
                        const uint32_t *final, Arena *arena)
{
    if (!draw_lanes(window, survey, arena))
        return false;
    number_kinds(window, survey, initial, final);
    for (int kind = WINDOW_OUTSIDER; kind < window->kind_count; kind++)
        measure_kind(window, kind);
    return effort_spend(survey->problem->effort,
                        window->kind_count * window->roads.lane_count / 2 + 100);
}

/* ---- The ways outside ---- */

bool window_is_far_source(const Window *window, const Survey *survey, uint32_t spot)
{
    for (int source = 0; source < window->source_count; source++)
        if (window->sources[source] == spot)
            return false;
    return survey->problem->garage->initial[spot] == GARAGE_EMPTY;
}

void survey_outside(Survey *survey, const Window *window, int gate, int far_count)
{
    const Garage *garage = survey->problem->garage;

    int near_left = window->gate_count + window->source_count,
        far_left = far_count < window->far_count ? far_count : window->far_count;
    start_search(survey, &window->spots[window->spot_count + gate], 1);
    for (uint32_t head = 0; head < survey->reached_count && (near_left > 0 || far_left > 0);
         head++) {
        const uint32_t spot = survey->reached[head];
        near_left -= survey->places[spot] != ROADS_UNREACHED;
        if (garage->initial[spot] == GARAGE_EMPTY)
            --*(window_is_far_source(window, survey, spot) ? &far_left : &near_left);
        FOR_EACH_NEIGHBOUR (next, garage->roads, spot)
            if (survey->distances[next] == ROADS_UNREACHED &&
                survey->places[next] >= (uint32_t)window->spot_count)
                survey->distances[survey->reached[survey->reached_count++] = next] =
                    survey->distances[spot] + 1;
        effort_spend(survey->problem->effort, 1 + roads_degree(garage->roads, spot) / 8);
    }
}

static int way_to(const Survey *survey, uint32_t spot)
{
    return survey->distances[spot] == ROADS_UNREACHED ? WINDOW_NO_WAY
                                                      : (int)survey->distances[spot];
}

static void measure_ways(Window *window, Survey *survey)
{
    for (int source = 0; source <= WINDOW_FAR_SOURCE; source++)
        window->to_nearest_gate[source] = WINDOW_NO_WAY;
    for (int gate = 0; gate < window->gate_count && survey->problem->effort->halt == HALT_NONE;
         gate++) {
        survey_outside(survey, window, gate, 1);
        for (int other = 0; other < window->gate_count; other++)
            window->between_gates[gate][other] =
                way_to(survey, window->spots[window->spot_count + other]);
        uint32_t far = 0;
        while (far < survey->reached_count &&
               !window_is_far_source(window, survey, survey->reached[far]))
            far++;
        for (int source = 0; source <= WINDOW_FAR_SOURCE; source++) {
            int way = WINDOW_NO_WAY;
            if (source == WINDOW_FAR_SOURCE && far < survey->reached_count)
                way = way_to(survey, survey->reached[far]);
            else if (source < WINDOW_FAR_SOURCE && source < window->source_count)
                way = way_to(survey, window->sources[source]);
            window->to_gates[source][gate] = way;
            if (way < window->to_nearest_gate[source])
                window->to_nearest_gate[source] = way;
        }
    }
}

/* Takes the nearest empty spots, but not some of a crowd that is all as near. The survey holds the
 * distances from the window. */
static void choose_sources(Window *window, const Survey *survey)
{
    for (uint32_t i = window->spot_count; i < survey->reached_count; i++) {
        const uint32_t spot = survey->reached[i];
        if (survey->problem->garage->initial[spot] != GARAGE_EMPTY)
            continue;
        if (window->source_count == WINDOW_MAX_SOURCES) {
            while (window->source_count > 0 &&
                   survey->distances[window->sources[window->source_count - 1]] ==
                       survey->distances[spot])
                window->source_count--;
            return;
        }
        window->sources[window->source_count++] = spot;
    }
}

/* ---- What a swap costs outside ---- */

/* Whether the window's cars, which all differ, need an odd number of swaps and its empty spots
 * none. */
static bool is_odd(const Window *window)
{
    int swaps = 0;
    uint8_t kinds[WINDOW_MAX_SPOTS];
    memcpy(kinds, window->initial, sizeof kinds);
    for (int i = 0; i < window->spot_count; i++) {
        if (kinds[i] == window->final[i])
            continue;
        if (kinds[i] == GARAGE_EMPTY || window->final[i] == GARAGE_EMPTY)
            return false;
        *(uint8_t *)memchr(&kinds[i], window->final[i], window->spot_count - i) = kinds[i];
        swaps++;
    }
    return swaps % 2 == 1;
}

/* One empty spot that ends where it began cannot swap two cars of a chequered garage. So the edge
 * of any region of distinct cars around an odd window is crossed four times, or twice if the region
 * holds one empty spot. The regions here are the spots within each distance of the window. */
static int crossings_outside(const Window *window, Survey *survey)
{
    const uint32_t *initial = survey->problem->garage->initial;
    int crossings = 0, empty_count = 0;
    uint32_t count = 0;
    for (; count < survey->reached_count && empty_count < 2; count++) {
        const uint32_t spot = survey->reached[count];
        if (survey->distances[spot] > 1 &&
            survey->distances[spot] > survey->distances[survey->reached[count - 1]])
            crossings += 4 - 2 * empty_count;
        if (initial[spot] == GARAGE_EMPTY)
            empty_count++;
        else if (survey->kinds[initial[spot]]++ > 0)
            break;
    }
    while (count > 0)
        survey->kinds[initial[survey->reached[--count]]] = 0;
    return crossings > 0 && is_odd(window) ? crossings : 0;
}

bool window_draw(Window *window, Survey *survey, Arena *arena)
{
    const Garage *garage = survey->problem->garage;
    if (!find_gates(window, survey) ||
        !window_draw_closed(window, survey, garage->initial, garage->final, arena))
        return false;
    start_search(survey, window->spots, window->spot_count);
    survey->reached_count =
        roads_spread(garage->roads, survey->reached, survey->reached_count, survey->distances);
    choose_sources(window, survey);
    window->far_count =
        (int)survey->problem->empty_count - window->counts[GARAGE_EMPTY] - window->source_count;
    window->least_outside = survey->is_chequered ? crossings_outside(window, survey) : 0;
    measure_ways(window, survey);
    return effort_spend(survey->problem->effort,
                        garage->spot_count + garage->roads->lane_count / 4);
}
