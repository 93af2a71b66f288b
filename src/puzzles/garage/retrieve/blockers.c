/* Each wanted car must leave, and before that every car on its way out must have moved, unless that
 * one has left. Where the way is forced, those cars are known. Where there is a choice, any cordon
 * of cars around the wanted one holds a car that must move. The cordons are chosen to share no car,
 * so each stands for a move of its own: they are disjoint landmarks.
 *
 * Cordons are quick to count but overlook much. `blockers_allow` branches on them, to find whether
 * any set of cars of a given size would do.
 *
 * A lane at a time, wanted cars count by their distances instead, and only the others block. */
#include "puzzles/garage/retrieve/blockers.h"

#include "search/bits.h"

#include <string.h>
#include <sys/param.h>

enum {
    MAX_CORDONED_TURNS = 16, /* each may search the whole garage */
    /* Past these, the search for a set of cars to move gives up, and allows anything. */
    MAX_BRANCHES = 12,
    MAX_CHOICES = 12,
    MAX_CHOOSING_WORK = 500000,
};

/* Tarjan's search for cut vertices, from a root that stands for the street and joins every exit. */
typedef struct {
    Blockers *blockers;
    uint32_t *order, count; /* the spots as they were found */
    uint32_t *number, *low; /* from 1; the least number that a spot's subtree has a lane to */
    uint32_t *next_lane;
} BottleneckSearch;

static void enter(BottleneckSearch *search, uint32_t spot, uint32_t parent)
{
    Blockers *blockers = search->blockers;
    const bool is_exit = blockers->garage->is_exit[spot];
    search->order[search->count++] = spot;
    search->number[spot] = search->count;
    search->low[spot] = is_exit ? 0 : search->count;
    search->next_lane[spot] = blockers->garage->roads->starts[spot];
    blockers->bottlenecks[spot] = parent;
    blockers->has_choice |= is_exit && parent != NO_SPOT;
}

/* Leaves each spot's parent as its bottleneck. */
static void search_from(BottleneckSearch *search, uint32_t exit)
{
    Blockers *blockers = search->blockers;
    const Roads *roads = blockers->garage->roads;
    enter(search, exit, NO_SPOT);
    for (uint32_t spot = exit; spot != NO_SPOT;) {
        const uint32_t parent = blockers->bottlenecks[spot];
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

static void find_bottlenecks(BottleneckSearch *search)
{
    const Garage *garage = search->blockers->garage;
    uint32_t *bottlenecks = search->blockers->bottlenecks;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        if (garage->is_exit[spot] && search->number[spot] == 0)
            search_from(search, spot);
    for (uint32_t i = 0; i < search->count; i++) {
        const uint32_t spot = search->order[i], parent = bottlenecks[spot];
        if (parent != NO_SPOT && search->low[spot] < search->number[parent])
            bottlenecks[spot] = bottlenecks[parent];
    }
}

static void find_dead_ends(const Garage *garage, uint32_t *deeper)
{
    const Roads *roads = garage->roads;
    memset(deeper, 0xFF, garage->spot_count * sizeof *deeper);
    for (uint32_t end = 0; end < garage->spot_count; end++) {
        if (roads_degree(roads, end) != 1 || garage->is_exit[end])
            continue;
        uint32_t last = end, spot = roads->neighbours[roads->starts[end]];
        while (roads_degree(roads, spot) == 2 && !garage->is_exit[spot]) {
            const uint32_t *ends = &roads->neighbours[roads->starts[spot]];
            const uint32_t next = ends[ends[0] == last];
            deeper[spot] = last;
            last = spot;
            spot = next;
        }
    }
}

static uint32_t *take_table(Arena *arena, size_t count)
{
    return arena_take_zeroed(arena, count, sizeof(uint32_t));
}

bool blockers_open(Blockers *blockers, const GarageProblem *problem, Arena *arena)
{
    const Garage *garage = problem->garage;
    const size_t spots = garage->spot_count, kinds = kinds_with_marks(garage);
    *blockers = (Blockers){
        .garage = garage,
        .empty_count = problem->empty_count,
        .levels = take_table(arena, spots),
        .by_level = take_table(arena, spots),
        .bottlenecks = take_table(arena, spots),
        .deeper = take_table(arena, spots),
        .next_turn = take_table(arena, kinds),
        .only_spot = take_table(arena, kinds),
        .lowest_level = take_table(arena, kinds),
        .needed_at = take_table(arena, spots),
        .fates = arena_take(arena, spots, sizeof *blockers->fates),
        .is_cordoned = arena_take_zeroed(arena, spots, sizeof(bool)),
        .is_cordoned_in_trial = arena_take(arena, spots, sizeof(bool)),
        .queue = take_table(arena, 2 * spots),
        .seen_at = take_table(arena, spots),
    };
    if (arena->failed)
        return false;
    find_bottlenecks(&(BottleneckSearch){blockers, blockers->queue, 0, blockers->seen_at,
                                         blockers->needed_at, blockers->levels});
    find_dead_ends(garage, blockers->deeper);
    blockers->reachable =
        roads_measure(garage->roads, garage->is_exit, blockers->by_level, blockers->levels);
    blockers_count(blockers, garage->initial, 0); /* so that every table is set */
    return true;
}

static void survey(Blockers *blockers)
{
    const uint32_t *spots = blockers->spots;
    blockers->visit = 0;
    const Garage *garage = blockers->garage;
    for (uint32_t kind = 0; kind < kinds_with_marks(garage); kind++) {
        /* What is never in the way is as a car that has left. */
        blockers->next_turn[kind] = kind_is_open(garage, kind) ? 0 : NO_TURN;
        blockers->only_spot[kind] = NO_SPOT;
        blockers->lowest_level[kind] = ROADS_UNREACHED;
    }
    for (uint32_t turn = garage->wanted_count; turn-- > blockers->left;)
        blockers->next_turn[garage->wanted[turn]] = turn;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        uint32_t *lowest = &blockers->lowest_level[spots[spot]];
        blockers->needed_at[spot] = NO_TURN;
        blockers->seen_at[spot] = 0;
        blockers->fates[spot] = FATE_OPEN;
        if (blockers->levels[spot] != ROADS_UNREACHED)
            blockers->only_spot[spots[spot]] = *lowest == ROADS_UNREACHED ? spot : NO_SPOT;
        *lowest = MIN(*lowest, blockers->levels[spot]);
    }
    blockers->work += 1 + (garage->spot_count + garage->wanted_count) / 4;
}

/* Whether the car in a spot would take a move that is not yet counted, to clear it for a turn. */
static bool blocks(const Blockers *blockers, uint32_t spot, uint32_t turn)
{
    const uint32_t own_turn = blockers->next_turn[blockers->spots[spot]];
    return blockers->fates[spot] != FATE_MOVES &&
           (blockers->garage->drives ? own_turn > turn : own_turn == NO_TURN);
}

/* An earlier turn that needed a bottleneck has counted all that blocks this one from there on. */
static int count_at_bottlenecks(Blockers *blockers, uint32_t from, uint32_t turn)
{
    int count = 0;
    for (uint32_t bottleneck = blockers->bottlenecks[from];
         bottleneck != NO_SPOT && blockers->needed_at[bottleneck] == NO_TURN;
         bottleneck = blockers->bottlenecks[bottleneck]) {
        blockers->needed_at[bottleneck] = turn;
        if (blocks(blockers, bottleneck, turn)) {
            blockers->fates[bottleneck] = FATE_MOVES;
            count++;
        }
    }
    return count;
}

/* The cordons found in one pass over the turns. */
typedef struct {
    bool *is_cordoned; /* by spot */
    int count;         /* BLOCKERS_HOPELESS if cars that stay leave no way out */
    unsigned turns; /* a bit for each turn, from the next, that may need a cordon; cleared if not */
    uint32_t smallest[MAX_BRANCHES], smallest_size;
} Cordons;

static uint32_t start_spreading(Blockers *blockers, uint32_t kind)
{
    const uint32_t only = blockers->only_spot[kind];
    const uint32_t first = only == NO_SPOT ? 0 : only;
    const uint32_t end = only == NO_SPOT ? blockers->garage->spot_count : only + 1;
    uint32_t count = 0;
    blockers->visit++;
    for (uint32_t spot = first; spot < end; spot++)
        if (blockers->spots[spot] == kind)
            blockers->seen_at[blockers->queue[count++] = spot] = blockers->visit;
    blockers->work += 1 + (end - first) / 16;
    return count;
}

/* Spreads from the turn's cars, a cordon of blockers at a time, until an exit is reached. */
static void add_cordons(Blockers *blockers, uint32_t turn, Cordons *cordons)
{
    const Garage *garage = blockers->garage;
    uint32_t *queue = blockers->queue, *cordon = queue + garage->spot_count;
    uint32_t count = start_spreading(blockers, garage->wanted[turn]);
    bool is_clear = true;
    for (uint32_t head = 0;; cordons->count++) {
        uint32_t size = 0;
        for (; head < count; head++) {
            is_clear &= !cordons->is_cordoned[queue[head]];
            if (garage->is_exit[queue[head]]) {
                cordons->turns &= ~((unsigned)is_clear << (turn - blockers->left));
                return;
            }
            blockers->work += 1 + roads_degree(garage->roads, queue[head]) / 8;
            FOR_EACH_NEIGHBOUR (next, garage->roads, queue[head]) {
                if (blockers->seen_at[next] == blockers->visit)
                    continue;
                blockers->seen_at[next] = blockers->visit;
                if (cordons->is_cordoned[next] || !blocks(blockers, next, turn))
                    queue[count++] = next;
                else if (blockers->fates[next] != FATE_STAYS)
                    cordon[size++] = next;
            }
        }
        if (size == 0) {
            cordons->count = BLOCKERS_HOPELESS;
            return;
        }
        if (size < cordons->smallest_size) {
            cordons->smallest_size = size;
            memcpy(cordons->smallest, cordon, size * sizeof *cordon);
        }
        for (uint32_t i = 0; i < size; i++)
            cordons->is_cordoned[queue[count++] = cordon[i]] = true;
    }
}

/* Stops early once there are more than `most`. */
static Cordons find_cordons(Blockers *blockers, bool *is_cordoned, unsigned turns, int most)
{
    Cordons cordons = {memset(is_cordoned, 0, blockers->garage->spot_count), .turns = turns,
                       .smallest_size = MAX_BRANCHES + 1};
    blockers->work += 1 + blockers->garage->spot_count / 256;
    FOR_EACH_BIT (turn, turns)
        if (cordons.count <= most)
            add_cordons(blockers, blockers->left + turn, &cordons);
    return cordons;
}

static int count_extra_drives(const Blockers *blockers)
{
    const Garage *garage = blockers->garage;
    const uint32_t longest = blockers->empty_count + blockers->left;
    if (!garage->drives || blockers->left == garage->wanted_count || longest == 0)
        return 0;
    return (int)((MAX(blockers->lowest_level[garage->wanted[blockers->left]], 1) - 1) / longest);
}

int blockers_count(Blockers *blockers, const uint32_t *spots, uint32_t left)
{
    const Garage *garage = blockers->garage;
    blockers->spots = spots;
    blockers->left = left;
    survey(blockers);
    int64_t count = 0;
    unsigned turns = 0;
    for (uint32_t turn = left; turn < garage->wanted_count; turn++) {
        const uint32_t kind = garage->wanted[turn], spot = blockers->only_spot[kind];
        if (blockers->lowest_level[kind] == ROADS_UNREACHED)
            return BLOCKERS_HOPELESS;
        count += 1 + (garage->drives ? 0 : blockers->lowest_level[kind]);
        if (spot != NO_SPOT)
            count += count_at_bottlenecks(blockers, spot, turn);
        if (turn - left < MAX_CORDONED_TURNS && (blockers->has_choice || spot == NO_SPOT))
            turns |= 1U << (turn - left);
    }
    const Cordons cordons = find_cordons(blockers, blockers->is_cordoned, turns, BLOCKERS_HOPELESS);
    blockers->cordoned_turns = cordons.turns;
    blockers->cordon_count = cordons.count;
    blockers->extra_drives = count_extra_drives(blockers);
    return (int)MIN(count + cordons.count + blockers->extra_drives, BLOCKERS_HOPELESS - 1);
}

/* One car of the smallest cordon must move. Tries each, and has those before it stay. */
/* NOLINTNEXTLINE(misc-no-recursion): at most MAX_CHOICES deep */
static bool can_choose(Blockers *blockers, unsigned turns, int most, uint64_t work_end)
{
    const Cordons cordons = find_cordons(blockers, blockers->is_cordoned_in_trial, turns, most);
    if (cordons.count > most)
        return false;
    if (cordons.count == 0 || cordons.smallest_size > MAX_BRANCHES || blockers->work > work_end)
        return true;
    bool is_possible = false;
    for (uint32_t i = 0; i < cordons.smallest_size && !is_possible; i++) {
        blockers->fates[cordons.smallest[i]] = FATE_MOVES;
        is_possible = can_choose(blockers, cordons.turns, most - 1, work_end);
        blockers->fates[cordons.smallest[i]] = FATE_STAYS;
    }
    for (uint32_t i = 0; i < cordons.smallest_size; i++)
        blockers->fates[cordons.smallest[i]] = FATE_OPEN;
    return is_possible;
}

bool blockers_allow(Blockers *blockers, int spare, uint32_t mover)
{
    const unsigned turns = blockers->cordoned_turns;
    const int most = blockers->cordon_count + spare;
    const uint64_t work_end = blockers->work + MAX_CHOOSING_WORK;
    /* For one car, the cordons are exact. */
    if (!blockers->garage->drives || (turns & (turns - 1)) == 0 || most > MAX_CHOICES)
        return true;
    if (mover == NO_SPOT || blockers_counts_drive(blockers, mover))
        return can_choose(blockers, turns, most, work_end);
    if (blockers->fates[mover] == FATE_MOVES)
        return true;
    blockers->fates[mover] = FATE_MOVES;
    const bool is_possible = can_choose(blockers, turns, most - 1, work_end);
    blockers->fates[mover] = FATE_OPEN;
    return is_possible;
}
