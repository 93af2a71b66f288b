/* Each wanted car must leave, and before that every car on its way out must have moved, unless that
 * one has left. Where the way is forced, those cars are known. Where there is a choice, any ring of
 * cars around the wanted one holds a car that must move. The rings are chosen to share no car, so
 * each stands for a move of its own: they are disjoint landmarks.
 *
 * A lane at a time, wanted cars count by their distances instead, and only the others block. */
#include "puzzles/garage/retrieve/blockers.h"

#include <string.h>
#include <sys/param.h>

/* Tarjan's search for cut vertices, from a root that stands for the street and joins every exit. */
typedef struct {
    Blockers *blockers;
    uint32_t *order, count; /* the spots as they were found */
    uint32_t *number, *low; /* from 1; the least number that a spot's subtree has a lane to */
    uint32_t *next_lane;
} GateSearch;

static void enter(GateSearch *search, uint32_t spot, uint32_t parent)
{
    Blockers *blockers = search->blockers;
    const bool is_exit = blockers->garage->is_exit[spot];
    search->order[search->count++] = spot;
    search->number[spot] = search->count;
    search->low[spot] = is_exit ? 0 : search->count;
    search->next_lane[spot] = blockers->garage->roads->starts[spot];
    blockers->gates[spot] = parent;
    blockers->has_choice |= is_exit && parent != NO_SPOT;
}

/* Leaves each spot's parent as its gate. */
static void search_from(GateSearch *search, uint32_t exit)
{
    Blockers *blockers = search->blockers;
    const Roads *roads = blockers->garage->roads;
    enter(search, exit, NO_SPOT);
    for (uint32_t spot = exit; spot != NO_SPOT;) {
        const uint32_t parent = blockers->gates[spot];
        if (search->next_lane[spot] == roads->starts[spot + 1]) {
            if (parent != NO_SPOT)
                search->low[parent] = MIN(search->low[parent], search->low[spot]);
            spot = parent;
            continue;
        }
        const uint32_t next = roads->neighbours[search->next_lane[spot]++];
        if (search->number[next] == 0) {
            enter(search, next, spot);
            spot = next;
        } else if (next != parent) {
            search->low[spot] = MIN(search->low[spot], search->number[next]);
            blockers->has_choice = true;
        }
    }
}

static void find_gates(GateSearch *search)
{
    const Garage *garage = search->blockers->garage;
    uint32_t *gates = search->blockers->gates;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        if (garage->is_exit[spot] && search->number[spot] == 0)
            search_from(search, spot);
    for (uint32_t i = 0; i < search->count; i++) {
        const uint32_t spot = search->order[i], parent = gates[spot];
        if (parent != NO_SPOT && search->low[spot] < search->number[parent])
            gates[spot] = gates[parent];
    }
}

static uint32_t *take_table(Arena *arena, size_t count)
{
    return arena_take_zeroed(arena, count, sizeof(uint32_t));
}

bool blockers_open(Blockers *blockers, const Garage *garage, Arena *arena)
{
    const size_t spots = garage->spot_count, kinds = garage->kind_count;
    *blockers = (Blockers){
        .garage = garage,
        .levels = take_table(arena, spots),
        .gates = take_table(arena, spots),
        .next_turn = take_table(arena, kinds),
        .only_spot = take_table(arena, kinds),
        .lowest_level = take_table(arena, kinds),
        .needed_at = take_table(arena, spots),
        .is_counted = arena_take(arena, spots, sizeof *blockers->is_counted),
        .queue = take_table(arena, 2 * spots),
        .seen_at = take_table(arena, spots),
    };
    if (arena->failed)
        return false;
    find_gates(&(GateSearch){blockers, blockers->queue, 0, blockers->seen_at, blockers->needed_at,
                             blockers->levels});
    size_t count = 0;
    for (uint32_t spot = 0; spot < spots; spot++) {
        blockers->levels[spot] = garage->is_exit[spot] ? 0 : ROADS_UNREACHED;
        if (garage->is_exit[spot])
            blockers->queue[count++] = spot;
    }
    roads_spread(garage->roads, blockers->queue, count, blockers->levels);
    return true;
}

static void survey(Blockers *blockers, const uint32_t *spots, uint32_t left)
{
    const Garage *garage = blockers->garage;
    for (uint32_t kind = 0; kind < garage->kind_count; kind++) {
        blockers->next_turn[kind] = NO_TURN;
        blockers->only_spot[kind] = NO_SPOT;
        blockers->lowest_level[kind] = ROADS_UNREACHED;
    }
    for (uint32_t turn = garage->wanted_count; turn-- > left;)
        blockers->next_turn[garage->wanted[turn]] = turn;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        uint32_t *lowest = &blockers->lowest_level[spots[spot]];
        blockers->needed_at[spot] = blockers->seen_at[spot] = NO_TURN;
        blockers->is_counted[spot] = false;
        if (blockers->levels[spot] != ROADS_UNREACHED)
            blockers->only_spot[spots[spot]] = *lowest == ROADS_UNREACHED ? spot : NO_SPOT;
        *lowest = MIN(*lowest, blockers->levels[spot]);
    }
    blockers->work += 1 + (garage->spot_count + garage->wanted_count) / 4;
}

/* Whether the car in a spot would take a move that is not yet counted, to clear it for a turn. */
static bool blocks(const Blockers *blockers, const uint32_t *spots, uint32_t spot, uint32_t turn)
{
    const uint32_t own_turn = blockers->next_turn[spots[spot]];
    return spots[spot] != GARAGE_EMPTY && !blockers->is_counted[spot] &&
           (blockers->garage->drives ? own_turn > turn : own_turn == NO_TURN);
}

/* An earlier turn that needed a gate has counted all that blocks this one from there on. */
static int count_at_gates(Blockers *blockers, const uint32_t *spots, uint32_t from, uint32_t turn)
{
    int count = 0;
    for (uint32_t gate = blockers->gates[from];
         gate != NO_SPOT && blockers->needed_at[gate] == NO_TURN; gate = blockers->gates[gate]) {
        blockers->needed_at[gate] = turn;
        if (blocks(blockers, spots, gate, turn)) {
            blockers->is_counted[gate] = true;
            count++;
        }
    }
    return count;
}

/* Spreads from the turn's cars, a ring of blockers at a time, until an exit is reached. */
static int count_rings(Blockers *blockers, const uint32_t *spots, uint32_t turn)
{
    const Garage *garage = blockers->garage;
    uint32_t *queue = blockers->queue, *ring = queue + garage->spot_count, count = 0;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        if (spots[spot] == garage->wanted[turn])
            blockers->seen_at[queue[count++] = spot] = turn;
    blockers->work += garage->spot_count / 16;
    for (uint32_t head = 0, rings = 0;; rings++) {
        uint32_t ring_size = 0;
        for (; head < count; head++) {
            if (garage->is_exit[queue[head]])
                return (int)rings;
            blockers->work += 1 + roads_degree(garage->roads, queue[head]) / 4;
            FOR_EACH_NEIGHBOUR (next, garage->roads, queue[head]) {
                if (blockers->seen_at[next] != turn)
                    *(blocks(blockers, spots, next, turn) ? &ring[ring_size++] : &queue[count++]) =
                        next;
                blockers->seen_at[next] = turn;
            }
        }
        for (uint32_t i = 0; i < ring_size; i++)
            blockers->is_counted[queue[count++] = ring[i]] = true;
    }
}

int blockers_count(Blockers *blockers, const uint32_t *spots, uint32_t left)
{
    enum { MOST_RINGED_TURNS = 16 }; /* each may search the whole garage */
    const Garage *garage = blockers->garage;
    survey(blockers, spots, left);
    int64_t count = 0;
    for (uint32_t turn = left; turn < garage->wanted_count; turn++) {
        const uint32_t kind = garage->wanted[turn];
        if (blockers->lowest_level[kind] == ROADS_UNREACHED)
            return BLOCKERS_HOPELESS;
        count += 1 + (garage->drives ? 0 : blockers->lowest_level[kind]);
        if (blockers->only_spot[kind] != NO_SPOT)
            count += count_at_gates(blockers, spots, blockers->only_spot[kind], turn);
    }
    for (uint32_t turn = left; turn < MIN(garage->wanted_count, left + MOST_RINGED_TURNS); turn++)
        if (blockers->has_choice || blockers->only_spot[garage->wanted[turn]] == NO_SPOT)
            count += count_rings(blockers, spots, turn);
    return (int)MIN(count, BLOCKERS_HOPELESS - 1);
}
