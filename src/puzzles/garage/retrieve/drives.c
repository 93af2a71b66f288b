/* The successors of an arrangement when cars drive.
 *
 * A car that is in the way can park in many places, and which it takes seldom matters. So the
 * choice is put off: the car is only marked as *moved aside*. Empty spots and marked ones join into
 * *areas*, and a listed car may drive as far through an area as that has empty spots.
 *
 * What happens then makes two searches. Either the marked cars are really parked, which is always
 * possible, and gives plans. Or the marks stay, so that those spots can be cleared again for free,
 * which gives a lower bound. docs/garage-retrieval.md has both proofs. */
#include "puzzles/garage/retrieve/states.h"

#include <assert.h>
#include <sys/param.h>

typedef struct {
    States *states;
    const Roads *roads;
    uint32_t *spots;
    uint32_t mark; /* what it adds to a kind */
    bool is_relaxed;
    Flood *area; /* with the cars on its border */
    uint32_t empty_count;
    Flood *ways; /* from the driver, through the area */
    Flood *parts, *near;
} Drive;

static bool is_open(const Drive *drive, uint32_t spot)
{
    return kind_is_open(drive->states->at.garage, drive->spots[spot]);
}

static bool is_marked(const Drive *drive, uint32_t spot)
{
    return drive->spots[spot] >= drive->mark;
}

/* Floods on from place `first` of the queue, through the open spots of the area. */
static void flood_area(const Drive *drive, Flood *flood, uint32_t first)
{
    for (uint32_t i = first; i < flood->count; i++) {
        FOR_EACH_NEIGHBOUR (next, drive->roads, flood->queue[i])
            if (flood_has(drive->area, next) && is_open(drive, next))
                flood_add(flood, next, flood->queue[i]);
        drive->states->at.work += 1 + roads_degree(drive->roads, flood->queue[i]) / 8;
    }
}

/* ---- Parking the marked cars ---- */

/* `parts` has each spot's distance from the driver's way. */
static uint32_t depth_of(const Drive *drive, uint32_t spot)
{
    return flood_has(drive->parts, spot) ? drive->parts->spots[spot].distance : 0;
}

/* Parks a marked car further from the way, where it cuts off no empty spot, and otherwise as far
 * from the exits as it can. False if there is no such place. */
static bool park(const Drive *drive, uint32_t car)
{
    const uint32_t *levels = drive->states->blockers.levels, depth = depth_of(drive, car);
    Flood *near = drive->near;
    uint32_t best = NO_SPOT;
    flood_start_at(near, car);
    for (uint32_t i = 0; i < near->count; i++) {
        const uint32_t spot = near->queue[i];
        bool is_end = depth_of(drive, spot) > depth;
        FOR_EACH_NEIGHBOUR (next, drive->roads, spot)
            if (drive->spots[next] == GARAGE_EMPTY && depth_of(drive, next) >= depth) {
                flood_add(near, next, spot);
                is_end &= depth_of(drive, next) <= depth_of(drive, spot);
            }
        if (is_end && (best == NO_SPOT || levels[spot] >= levels[best]))
            best = spot;
        drive->states->at.work += 2 + roads_degree(drive->roads, spot) / 4;
    }
    if (best == NO_SPOT)
        return false;
    drive->spots[car] -= drive->mark;
    states_play(drive->states, (GarageMove){car, best});
    return true;
}

/* The farthest marked cars move first, which draws the empty spots to the way. Those then grow
 * along it. */
static void clear_way(const Drive *drive, uint32_t end)
{
    Flood *parts = drive->parts;
    flood_start(parts);
    for (; drive->ways->spots[end].from != end; end = drive->ways->spots[end].from)
        flood_add(parts, end, end);
    const uint32_t length = parts->count;
    flood_area(drive, parts, 0);
    for (uint32_t i = parts->count; i-- > length;)
        if (is_marked(drive, parts->queue[i]) && !park(drive, parts->queue[i]))
            drive->spots[parts->queue[i]] -= drive->mark;
    for (bool has_parked = true; has_parked;) {
        has_parked = false;
        for (uint32_t i = length; i-- > 0;)
            has_parked |= is_marked(drive, parts->queue[i]) && park(drive, parts->queue[i]);
    }
}

/* ---- Keeping the marks ---- */

/* A car that stops in an area splits it into parts, each a run of the queue of `parts`. */
typedef struct {
    GarageMove move;
    uint32_t count;
    uint32_t starts[RELAXED_MOST_LANES + 2];
    uint32_t shares[RELAXED_MOST_LANES + 1]; /* of the empty spots */
} Split;

/* It makes no difference which spots of a part are the empty ones. With none, it is forgotten. */
static void fill_part(const Drive *drive, const uint32_t *spots, uint32_t count, uint32_t share)
{
    const uint32_t rest = drive->states->problem->other_kind + (share > 0 ? drive->mark : 0);
    for (uint32_t i = 0; i < count; i++)
        drive->spots[spots[i]] = i < share ? GARAGE_EMPTY : rest;
    drive->states->at.work += 1 + count / 4;
}

/* Floods `near` from the end of a drive, back along all its shortest ways. */
static void retrace_ways(const Drive *drive, uint32_t end)
{
    const Flood *ways = drive->ways;
    Flood *near = drive->near;
    flood_start_at(near, end);
    for (uint32_t i = 0; i < near->count; i++)
        FOR_EACH_NEIGHBOUR (next, drive->roads, near->queue[i])
            if (flood_has(ways, next) &&
                ways->spots[next].distance < ways->spots[near->queue[i]].distance)
                flood_add(near, next, next);
    drive->states->at.work += near->count;
}

static bool take_split(const Drive *drive, const Split *split)
{
    drive->spots[split->move.to] = drive->spots[split->move.from];
    /* If the car leaves no more empty spots behind than it must, they lie on a shortest way. */
    const bool is_tight = split->shares[0] == drive->ways->spots[split->move.to].distance;
    for (uint32_t part = 0; part < split->count; part++)
        fill_part(drive, drive->parts->queue + split->starts[part],
                  split->starts[part + 1] - split->starts[part],
                  part == 0 && is_tight ? 0 : split->shares[part]);
    if (is_tight) {
        retrace_ways(drive, split->move.to);
        fill_part(drive, drive->near->queue + 1, drive->near->count - 1, split->shares[0]);
    }
    drive->states->clearing = NO_SPOT;
    return states_take(drive->states, 1);
}

/* Tries every way to share the empty spots that are left among the parts from this one on. */
/* NOLINTNEXTLINE(misc-no-recursion): a part for each lane */
static bool share_out(const Drive *drive, Split *split, uint32_t part, uint32_t least,
                      uint32_t left)
{
    if (part == split->count)
        return left > 0 || take_split(drive, split);
    const uint32_t most = MIN(left, split->starts[part + 1] - split->starts[part]);
    for (split->shares[part] = least; split->shares[part] <= most; split->shares[part]++)
        if (!share_out(drive, split, part + 1, 0, left - split->shares[part]))
            return false;
    return true;
}

/* The part behind the car has at least the empty spots that it drove over. */
static bool try_splits(const Drive *drive, GarageMove move)
{
    Flood *parts = drive->parts;
    Split split = {move, .count = 1};
    flood_start_at(parts, move.from);
    flood_block(parts, move.to);
    flood_area(drive, parts, 0);
    FOR_EACH_NEIGHBOUR (next, drive->roads, move.to)
        if (is_open(drive, next) && !flood_has(parts, next)) {
            split.starts[split.count++] = parts->count;
            flood_add(parts, next, next);
            flood_area(drive, parts, parts->count - 1);
        }
    assert(split.count <= RELAXED_MOST_LANES);
    split.starts[split.count] = parts->count;
    return share_out(drive, &split, 0, drive->ways->spots[move.to].distance, drive->empty_count);
}

/* ---- Areas ---- */

static bool try_drive(const Drive *drive, GarageMove move, uint32_t end)
{
    States *states = drive->states;
    if (!states_allow(states, 1 + blockers_change(&states->blockers, move)))
        return true;
    if (drive->is_relaxed && move.to != GARAGE_OUT)
        return try_splits(drive, move);
    if (!drive->is_relaxed)
        clear_way(drive, end);
    states_play(states, move);
    states->clearing = NO_SPOT;
    return states_take(states, 1);
}

static bool try_drives(const Drive *drive, uint32_t car)
{
    const GarageState *at = &drive->states->at;
    Flood *ways = drive->ways;
    flood_start_at(ways, car);
    flood_area(drive, ways, 0);
    bool may_leave = drive->spots[car] == at->garage->wanted[at->left_count];
    for (uint32_t i = 1; i < ways->count; i++) {
        const uint32_t end = ways->queue[i];
        if (ways->spots[end].distance > drive->empty_count)
            break;
        if (may_leave && at->garage->is_exit[end]) {
            may_leave = false;
            if (!try_drive(drive, (GarageMove){car, GARAGE_OUT}, end))
                return false;
        }
        if (!try_drive(drive, (GarageMove){car, end}, end))
            return false;
    }
    return states_spend(drive->states, ways->count / 4);
}

static bool try_marking(const Drive *drive, uint32_t car)
{
    States *states = drive->states;
    if (!states_allow(states, 1 - blockers_counts(&states->blockers, car)))
        return true;
    drive->spots[car] += drive->mark;
    states->clearing = MIN(states->clearing, car);
    return states_take(states, 1);
}

static bool expand_area(Drive *drive, uint32_t first)
{
    Flood *area = drive->area;
    flood_start_at(area, first);
    drive->empty_count = 0;
    for (uint32_t i = 0; i < area->count; i++) {
        drive->empty_count += drive->spots[area->queue[i]] == GARAGE_EMPTY;
        if (is_open(drive, area->queue[i]))
            drive->states->at.work += flood_expand(area, drive->roads, area->queue[i]);
    }
    for (uint32_t i = 0; i < area->count; i++) {
        const uint32_t car = area->queue[i];
        if (states_holds_other(drive->states, car)
                ? !try_marking(drive, car)
                : states_holds_listed(drive->states, car) && !try_drives(drive, car))
            return false;
    }
    return true;
}

/* A way is cleared outwards from the car that will take it, and one way at a time. */
static bool expand(States *states, bool is_relaxed)
{
    Flood *floods = states->floods;
    const Roads *roads = states->at.garage->roads;
    Drive drive = {states,
                   roads,
                   states->at.spots,
                   states->at.garage->kind_count,
                   is_relaxed,
                   floods,
                   0,
                   floods + 1,
                   floods + 2,
                   floods + 3};
    if (states->clearing != NO_SPOT)
        return expand_area(&drive, states->clearing);
    const uint32_t round_before = drive.area->round;
    for (uint32_t car = 0; car < roads->spot_count; car++)
        if (states_holds_listed(states, car))
            FOR_EACH_NEIGHBOUR (next, roads, car) {
                const bool is_new = drive.area->spots[next].round <= round_before;
                if (is_new && (is_open(&drive, next) ? !expand_area(&drive, next)
                                                     : states_holds_other(states, next) &&
                                                           !try_marking(&drive, next)))
                    return false;
            }
    return true;
}

bool expand_drives(States *states)
{
    return expand(states, false);
}

bool expand_relaxed(States *states)
{
    return expand(states, true);
}

/* ---- Single moves, with no marks ---- */

/* A dead end is a stack: a car that could drive further in loses nothing by doing so. */
static bool stops_short(const States *states, GarageMove move)
{
    const uint32_t deeper = states->blockers.deeper[move.to];
    return deeper != NO_SPOT && (deeper == move.from || states->at.spots[deeper] == GARAGE_EMPTY);
}

/* Whether a plan of the current length might move this car, or any if it is NO_SPOT. */
static bool may_move(States *states, uint32_t mover)
{
    return blockers_allow(&states->blockers, states->spare, mover) ||
           states_allow(states, states->spare + 1);
}

bool expand_moves(States *states)
{
    GarageState *at = &states->at;
    if (!may_move(states, NO_SPOT))
        return true;
    for (uint32_t from = 0; from < at->garage->spot_count; from++) {
        const uint32_t count = garage_destinations(at, from);
        const bool is_mover = count > 0 && may_move(states, from);
        for (uint32_t i = 0; is_mover && i < count; i++) {
            const GarageMove move = {from, at->reached[i]};
            if (stops_short(states, move) ||
                !states_allow(states, 1 + blockers_change(&states->blockers, move)))
                continue;
            states_play(states, move);
            if (!states_take(states, 1))
                return false;
        }
        if (!states_spend(states, count))
            return false;
    }
    return true;
}
