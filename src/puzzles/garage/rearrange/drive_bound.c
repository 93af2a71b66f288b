/* Every misplaced car moves once. On top of that come *landmarks*: sets of cars, one of which must
 * make an extra move. Each car has a cost for that: 2 if it stands in the only spot where it may
 * end, and otherwise 1. A landmark adds the least cost among its cars and takes as much off each,
 * so no move is counted twice, and a car whose cost is used up is no longer in anyone's way. This
 * is the LM-cut heuristic, with two ways to find landmarks. */
#include "puzzles/garage/rearrange/drive_bound.h"

#define NO_TARGET ROADS_UNREACHED

DriveBound drive_bound_open(const GarageProblem *problem, Arena *arena)
{
    const Garage *garage = problem->garage;
    DriveBound bound = {
        .problem = problem,
        .targets = arena_take(arena, garage->kind_count, sizeof *bound.targets),
        .car_counts = arena_take_zeroed(arena, garage->kind_count, sizeof *bound.car_counts),
        .area = area_open(garage->roads, arena),
        .costs = arena_take(arena, garage->spot_count, sizeof *bound.costs),
        .needs = arena_take_zeroed(arena, garage->kind_count, sizeof *bound.needs),
        .wrong = arena_take(arena, garage->spot_count, sizeof *bound.wrong),
        .misplaced = arena_take(arena, garage->spot_count, sizeof *bound.misplaced),
        .landmark = arena_take(arena, garage->spot_count, sizeof *bound.landmark),
        .parents = arena_take(arena, garage->spot_count, sizeof *bound.parents),
        .is_in_landmark =
            arena_take_zeroed(arena, garage->spot_count, sizeof *bound.is_in_landmark),
    };
    if (arena->failed)
        return bound;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        bound.car_counts[garage->initial[spot]]++;
        bound.targets[garage->initial[spot]] = NO_TARGET;
    }
    return bound;
}

static bool charge(DriveBound *bound)
{
    const uint64_t work = bound->work + area_take_work(&bound->area);
    bound->work = 0;
    return effort_spend(bound->problem->effort, work);
}

/* Returns the least cost among the cars, and takes it off each. */
static int pay_for(DriveBound *bound, const uint32_t *spots, uint32_t count)
{
    uint32_t least = 2;
    for (uint32_t i = 0; i < count; i++)
        least = bound->costs[spots[i]] < least ? bound->costs[spots[i]] : least;
    for (uint32_t i = 0; i < count; i++)
        bound->costs[spots[i]] -= least;
    return (int)least;
}

/* ---- Cars that are parked and must give way ---- */

/* Whether the area could do its part of the job if its border never moved. */
static bool is_self_sufficient(DriveBound *bound, const uint32_t *kinds)
{
    const uint32_t *final = bound->final, *spots = bound->area.spots;
    const uint32_t count = bound->area.count;
    bool has_enough = true, has_empty = false;
    for (uint32_t i = 0; i < count; i++) {
        bound->needs[kinds[spots[i]]]--;
        has_empty |= kinds[spots[i]] == GARAGE_EMPTY;
    }
    for (uint32_t i = 0; i < count; i++)
        has_enough &= final[spots[i]] == GARAGE_ANY || ++bound->needs[final[spots[i]]] <= 0;
    for (uint32_t i = 0; i < count; i++)
        bound->needs[kinds[spots[i]]] =
            bound->needs[final[spots[i]] == GARAGE_ANY ? 0 : final[spots[i]]] = 0;
    bound->work += count / 2;
    return has_enough && has_empty;
}

/* The border of an area that is not self-sufficient is a landmark. The largest area waits for the
 * others, because its long border would use up the cost of theirs.  */
static int cost_of_giving_way(DriveBound *bound, const uint32_t *kinds, int enough)
{
    Area *area = &bound->area;
    const uint32_t *wrong = bound->wrong;
    int total = 0;
    for (int before = -1; total > before && total <= enough && charge(bound);) {
        before = total;
        const uint64_t stamp = area->stamp;
        uint32_t largest = NO_TARGET, largest_size = 0;
        for (uint32_t i = 0; i < bound->wrong_count; i++) {
            if (area_has_met(area, wrong[i], stamp))
                continue;
            area_spread(area, bound->costs, wrong[i]);
            if (is_self_sufficient(bound, kinds))
                continue;
            if (area->count > largest_size) {
                const uint32_t smaller = largest;
                largest = wrong[i];
                largest_size = area->count;
                if (smaller == NO_TARGET)
                    continue;
                area_spread(area, bound->costs, smaller);
                if (is_self_sufficient(bound, kinds))
                    continue;
            }
            total += pay_for(bound, area->border, area->border_count);
        }
        if (total == before && largest != NO_TARGET) {
            area_spread(area, bound->costs, largest);
            total += pay_for(bound, area->border, area->border_count);
        }
    }
    return total;
}

/* ---- Misplaced cars that wait for each other ---- */

/* The spots that cost nothing are open, and `parents` joins those that are connected. */
static uint32_t root_of(DriveBound *bound, uint32_t spot)
{
    uint32_t *parents = bound->parents;
    while (parents[spot] != spot)
        spot = parents[spot] = parents[parents[spot]];
    return spot;
}

static void open_spot(DriveBound *bound, uint32_t spot)
{
    const Roads *roads = bound->problem->garage->roads;
    bound->costs[spot] = 0;
    FOR_EACH_NEIGHBOUR (next, roads, spot)
        if (bound->costs[next] == 0)
            bound->parents[root_of(bound, spot)] = root_of(bound, next);
    bound->work += 1 + roads_degree(roads, spot) / 4;
}

static bool can_drive_home(DriveBound *bound, uint32_t spot, uint32_t target)
{
    if (bound->costs[target] > 0)
        return false;
    const uint32_t home = root_of(bound, target);
    FOR_EACH_NEIGHBOUR (next, bound->problem->garage->roads, spot)
        if (root_of(bound, next) == home)
            return true;
    return false;
}

/* Takes away each car that could drive home, until all that are left are held up. */
static void send_home(DriveBound *bound, const uint32_t *kinds)
{
    for (uint32_t before = 0; bound->misplaced_count != before && charge(bound);) {
        before = bound->misplaced_count;
        bound->misplaced_count = 0;
        for (uint32_t i = 0; i < before; i++) {
            const uint32_t spot = bound->misplaced[i];
            if (bound->costs[spot] == 0 || can_drive_home(bound, spot, bound->targets[kinds[spot]]))
                open_spot(bound, spot);
            else
                bound->misplaced[bound->misplaced_count++] = spot;
        }
        bound->work += before;
    }
}

static void add_to_landmark(DriveBound *bound, uint32_t spot, uint32_t *count)
{
    if (!bound->is_in_landmark[spot])
        bound->is_in_landmark[bound->landmark[(*count)++] = spot] = true;
}

/* One of these must move before the car can drive home: the car in its target, or else the border
 * around the car or around the target, whichever is shorter. */
static void add_blockers(DriveBound *bound, uint32_t spot, uint32_t target, uint32_t *count)
{
    Area *area = &bound->area;
    if (bound->costs[target] > 0) {
        add_to_landmark(bound, target, count);
        return;
    }
    area_spread(area, bound->costs, target);
    const uint32_t around_target = area->border_count;
    area_spread(area, bound->costs, spot);
    if (area->border_count > around_target)
        area_spread(area, bound->costs, target);
    for (uint32_t i = 0; i < area->border_count; i++)
        add_to_landmark(bound, area->border[i], count);
}

/* Gathers a car that is held up, its blockers, theirs, and so on. Whichever of them moves first
 * does not get home by it. Returns their number, and sets `spot` to the last that is held up. */
static uint32_t gather_landmark(DriveBound *bound, const uint32_t *kinds, uint32_t *spot)
{
    uint32_t count = 0;
    add_to_landmark(bound, *spot, &count);
    for (uint32_t i = 0; i < count && charge(bound); i++) {
        const uint32_t member = bound->landmark[i], target = bound->targets[kinds[member]];
        if (target != NO_TARGET && target != member)
            add_blockers(bound, *spot = member, target, &count);
    }
    for (uint32_t i = 0; i < count; i++)
        bound->is_in_landmark[bound->landmark[i]] = false;
    bound->work += count;
    return count;
}

static int cost_of_waiting(DriveBound *bound, const uint32_t *kinds, int enough)
{
    const uint32_t spot_count = bound->problem->garage->spot_count;
    for (uint32_t i = 0; i < bound->misplaced_count; i++)
        bound->costs[bound->misplaced[i]] = 1;
    for (uint32_t spot = 0; spot < spot_count; spot++)
        bound->parents[spot] = spot;
    for (uint32_t spot = 0; spot < spot_count; spot++)
        if (bound->costs[spot] == 0)
            open_spot(bound, spot);
    int total = 0;
    for (send_home(bound, kinds); bound->misplaced_count > 0 && total <= enough;
         send_home(bound, kinds)) {
        /* Those at the end of the first one's chain make a smaller landmark by themselves. */
        uint32_t spot = bound->misplaced[0];
        gather_landmark(bound, kinds, &spot);
        const uint32_t count = gather_landmark(bound, kinds, &spot);
        if (!charge(bound))
            break;
        total += pay_for(bound, bound->landmark, count);
        for (uint32_t i = 0; i < count; i++)
            if (bound->costs[bound->landmark[i]] == 0)
                open_spot(bound, bound->landmark[i]);
    }
    return total;
}

static int bound_between(DriveBound *bound, const uint32_t *kinds, const uint32_t *final,
                         int enough)
{
    const Garage *garage = bound->problem->garage;
    bound->final = final;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        if (final[spot] != GARAGE_ANY && bound->car_counts[final[spot]] == 1)
            bound->targets[final[spot]] = spot;
    int total = 0;
    bound->misplaced_count = bound->wrong_count = 0;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        const uint32_t kind = kinds[spot];
        const bool suits = garage_suits(final[spot], kind);
        bound->costs[spot] =
            kind == GARAGE_EMPTY || !suits ? 0 : 1 + (bound->targets[kind] == spot);
        if (suits)
            continue;
        bound->wrong[bound->wrong_count++] = spot;
        total += kind != GARAGE_EMPTY;
        if (kind != GARAGE_EMPTY && bound->targets[kind] != NO_TARGET)
            bound->misplaced[bound->misplaced_count++] = spot;
    }
    bound->work += 2 + garage->spot_count / 3;
    total += cost_of_giving_way(bound, kinds, enough - total);
    if (total <= enough)
        total += cost_of_waiting(bound, kinds, enough - total);
    charge(bound);
    return total > 0 ? total : bound->wrong_count > 0;
}

/* A plan played backwards leads from the goal, where other cars are in the way. */
int drive_bound(DriveBound *bound, const uint32_t *kinds, int enough)
{
    const uint32_t *final = bound->problem->garage->final;
    const int forward = bound_between(bound, kinds, final, enough);
    if (forward > enough || bound->problem->has_any)
        return forward;
    const int backward = bound_between(bound, final, kinds, enough);
    return backward > forward ? backward : forward;
}
