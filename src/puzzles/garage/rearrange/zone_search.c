/* The estimate is the sum of the cars' distances. An empty spot pays for its shortest way back as
 * soon as it is lent, so the search sees the whole cost of fetching one.
 *
 * An empty spot may come in at any gate, which makes for many successors. A state stores only those
 * that are due at the current bound, and then waits for the bound of the next (partial expansion).
 */
#include "puzzles/garage/rearrange/zone_search.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

enum {
    NO_SOURCE = -1,
    STATE_WORDS = (sizeof(ZoneState) + sizeof(uint64_t) - 1) / sizeof(uint64_t)
};

typedef union {
    ZoneState state;
    uint64_t words[STATE_WORDS];
} Packed;

typedef struct {
    ZoneSearch *search;
    const Zone *zone;
    uint32_t index;
    Packed packed; /* changed for each successor, and put back */
    int cost, estimate;
    int next_bound;
    uint8_t entrants[ZONE_MAX_SPOTS + 2]; /* the kinds that are in the pool */
    int entrant_count;
    int tried;
} Expansion;

/* ---- The queue ---- */

static bool enqueue(ZoneSearch *search, uint32_t state, int bound)
{
    return queue_push(&search->queue, bound, (QueueEntry){state, zone_step(search, state).cost});
}

/* BFS_NONE if no state waits. */
static uint32_t dequeue(ZoneSearch *search)
{
    while (search->queue.count > 0) {
        search->bound = (int)queue_lowest(&search->queue);
        const QueueEntry entry = queue_pop(&search->queue);
        if ((int)entry.cost == zone_step(search, entry.state).cost)
            return entry.state;
    }
    return BFS_NONE;
}

/* Queues a state at the current bound, unless it has been reached as cheaply. */
static void reach(ZoneSearch *search, const Packed *packed, uint32_t parent, ZoneStep step)
{
    StateMap *map = &search->map;
    uint32_t index = state_map_find(map, packed->words);
    if (index != BFS_NONE && zone_step(search, index).cost <= step.cost)
        return;
    if (index == BFS_NONE && (index = state_map_add(map, packed->words)) == BFS_NONE)
        return;
    map->states.parents[index] = parent;
    ((ZoneStep *)map->values)[index] = step;
    enqueue(search, index, search->bound);
}

/* ---- Successors ---- */

/* Stores the state as it now stands, if it is due. `way` is the moves that it took outside. */
static inline void consider(Expansion *expansion, ZoneStep step, int way, int estimate_change)
{
    int32_t *credit = &expansion->packed.state.credit;
    const int prepaid = way < *credit ? way : *credit;
    step.cost = expansion->cost + (step.from != step.to) + way - prepaid;
    const int bound = step.cost + expansion->estimate + estimate_change;
    assert(step.cost >= expansion->cost && expansion->estimate + estimate_change >= 0);
    expansion->tried++;
    if (bound > expansion->search->bound) {
        expansion->next_bound = bound < expansion->next_bound ? bound : expansion->next_bound;
        return;
    }
    *credit -= prepaid;
    reach(expansion->search, &expansion->packed, expansion->index, step);
    *credit += prepaid;
}

static void fill_from_inside(Expansion *expansion, int from, int to)
{
    uint8_t *cells = expansion->packed.state.cells;
    const uint8_t kind = cells[from], *distances = expansion->zone->distances[kind];
    cells[to] = kind;
    cells[from] = GARAGE_EMPTY;
    consider(expansion, (ZoneStep){0, from, to, NO_SOURCE}, 0, distances[to] - distances[from]);
    cells[from] = kind;
    cells[to] = GARAGE_EMPTY;
}

static void fill_from_pool(Expansion *expansion, int gate_place, int to)
{
    const Zone *zone = expansion->zone;
    uint8_t *cells = expansion->packed.state.cells;
    cells[gate_place]++;
    for (int i = 0; i < expansion->entrant_count; i++) {
        const uint8_t *distances = zone->distances[cells[to] = expansion->entrants[i]];
        consider(expansion, (ZoneStep){0, gate_place, to, NO_SOURCE}, 0,
                 distances[to] - distances[zone->spot_count]);
    }
    cells[to] = GARAGE_EMPTY;
    cells[gate_place]--;
}

/* An empty spot goes to each gate by these ways, and a car leaves the zone for it. */
static void come_in(Expansion *expansion, const int *ways, int source)
{
    const Zone *zone = expansion->zone;
    uint8_t *cells = expansion->packed.state.cells;
    const int way_back = source == NO_SOURCE ? 0 : zone->to_nearest_gate[source];
    for (int gate = 0, place = zone->spot_count; gate < zone->gate_count; gate++, place++)
        FOR_EACH_NEIGHBOUR (from, &zone->roads, place) {
            const uint8_t kind = cells[from], *distances = zone->distances[kind];
            if (kind == GARAGE_EMPTY || ways[gate] == ZONE_NO_WAY)
                continue;
            cells[from] = GARAGE_EMPTY;
            consider(expansion, (ZoneStep){0, from, place, source}, ways[gate] + way_back,
                     distances[zone->spot_count] - distances[from]);
            cells[from] = kind;
        }
}

static void go_back(Expansion *expansion, int gate)
{
    const Zone *zone = expansion->zone;
    uint8_t *away = expansion->packed.state.away;
    for (int source = 0; source <= ZONE_FAR_SOURCE; source++) {
        if (away[source] == 0 || zone->to_gates[source][gate] == ZONE_NO_WAY)
            continue;
        away[source]--;
        consider(expansion, (ZoneStep){.source = NO_SOURCE},
                 zone->to_gates[source][gate] - zone->to_nearest_gate[source], 0);
        away[source]++;
    }
}

/* A detour by way of a source never helps, so empty spots go back only once the zone is right. */
static void move_outside(Expansion *expansion, bool is_right)
{
    const Zone *zone = expansion->zone;
    ZoneState *state = &expansion->packed.state;
    for (int source = 0; source <= ZONE_FAR_SOURCE; source++) {
        if (zone->to_nearest_gate[source] == ZONE_NO_WAY ||
            state->away[source] == (source == ZONE_FAR_SOURCE ? zone->far_count : 1))
            continue;
        state->away[source]++;
        come_in(expansion, zone->setting_out[source], source);
        state->away[source]--;
    }
    for (int gate = 0; gate < zone->gate_count; gate++) {
        uint8_t *waiting = &state->cells[zone->spot_count + gate];
        if (*waiting == 0)
            continue;
        --*waiting;
        come_in(expansion, zone->between_gates[gate], NO_SOURCE);
        if (is_right)
            go_back(expansion, gate);
        ++*waiting;
    }
}

static void take_stock(Expansion *expansion)
{
    const Zone *zone = expansion->zone;
    const uint8_t *cells = expansion->packed.state.cells;
    uint8_t counts[ZONE_MAX_SPOTS + 2] = {0};
    expansion->estimate = expansion->entrant_count = 0;
    for (int spot = 0; spot < zone->spot_count; spot++) {
        counts[cells[spot]]++;
        expansion->estimate += cells[spot] != GARAGE_EMPTY ? zone->distances[cells[spot]][spot] : 0;
    }
    for (int kind = ZONE_OUTSIDER; kind < zone->kind_count; kind++)
        if (zone->is_plentiful[kind] || counts[kind] < zone->counts[kind]) {
            expansion->entrants[expansion->entrant_count++] = kind;
            expansion->estimate +=
                (zone->counts[kind] - counts[kind]) * zone->distances[kind][zone->spot_count];
        }
}

static bool is_anyone_away(const ZoneState *state)
{
    static const uint8_t nobody[sizeof state->away];
    return memcmp(state->away, nobody, sizeof nobody) != 0;
}

bool zone_search_advance(ZoneSearch *search)
{
    const Zone *zone = search->zone;
    Expansion expansion;
    expansion.index = dequeue(search);
    if (expansion.index == BFS_NONE)
        return false;
    expansion.search = search;
    expansion.zone = zone;
    expansion.cost = zone_step(search, expansion.index).cost;
    expansion.next_bound = INT_MAX;
    expansion.tried = 0;
    memcpy(expansion.packed.words, bfs_state(&search->map.states, expansion.index),
           search->map.states.words * sizeof(uint64_t));
    const ZoneState *state = &expansion.packed.state;
    const bool is_right = !memcmp(state->cells, zone->final, zone->spot_count);
    if (is_right && !is_anyone_away(state)) {
        search->goal = expansion.index;
        return false;
    }
    take_stock(&expansion);
    for (int to = 0; to < zone->spot_count; to++) {
        if (state->cells[to] != GARAGE_EMPTY)
            continue;
        FOR_EACH_NEIGHBOUR (from, &zone->roads, to)
            if ((int)from >= zone->spot_count)
                fill_from_pool(&expansion, (int)from, to);
            else if (state->cells[from] != GARAGE_EMPTY)
                fill_from_inside(&expansion, (int)from, to);
    }
    if (zone->gate_count > 0)
        move_outside(&expansion, is_right);
    return effort_spend(search->map.states.effort,
                        4 + zone->spot_count / 3 + expansion.tried / 2) &&
           (expansion.next_bound == INT_MAX ||
            enqueue(search, expansion.index, expansion.next_bound));
}

void zone_search_open(ZoneSearch *search, const Zone *zone, Effort *effort)
{
    const size_t bytes = offsetof(ZoneState, cells) + zone->spot_count + zone->gate_count;
    *search = (ZoneSearch){
        zone,
        state_map_open((bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t), sizeof(ZoneStep), effort),
        .queue = {.arena = &search->map.states.arena, .effort = effort},
        .bound = zone->least_outside, .goal = BFS_NONE};
    Packed start = {.words = {0}};
    start.state.credit = zone->least_outside;
    memcpy(start.state.cells, zone->initial, zone->spot_count);
    reach(search, &start, BFS_NONE, (ZoneStep){.cost = zone->least_outside, .source = NO_SOURCE});
}

void zone_search_close(ZoneSearch *search)
{
    state_map_close(&search->map);
}
