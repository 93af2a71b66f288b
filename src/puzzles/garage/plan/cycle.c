/* With one empty spot, the smallest change is a cycle of three cars.
 *
 * A trip round a square of four spots makes one. Where there is no square, three paths join two
 * junctions, and the empty spot goes down or up each in turn, twice over: that undoes itself but at
 * the paths' ends, where it cycles three cars or swaps two pairs. Two such double swaps that share
 * just one spot, played in turn twice, cycle three cars. */
#include "puzzles/garage/plan/construct.h"
#include "puzzles/garage/plan/steer.h"

#include <string.h>

enum {
    SPOTS_SEARCHED_FOR_SQUARE = 64,
    FEWEST_POSITIONS = 1 << 10,
    MOST_POSITIONS = 1 << 22,
};

/* A round trip of the empty spot, which is tried out as the draft's moves from `first` on. */
typedef struct {
    Draft *draft;
    uint32_t block, junction;
    size_t first;
    SpotSet changed; /* the spots whose cars it changes */
} Tour;

static bool start_tour(Tour *tour, uint32_t junction)
{
    const bool is_empty = draft_vacate(tour->draft, junction);
    tour->junction = junction;
    tour->first = tour->draft->count;
    return is_empty;
}

static void find_changed(Tour *tour)
{
    const Draft *draft = tour->draft;
    uint32_t *origins = draft->way;
    for (size_t i = tour->first; i < draft->count; i++)
        origins[draft->moves[i].from] = draft->moves[i].from;
    for (size_t i = tour->first; i < draft->count; i++)
        origins[draft->moves[i].to] = origins[draft->moves[i].from];
    tour->changed.count = 0;
    for (size_t i = tour->first; i < draft->count; i++) {
        const uint32_t spot = draft->moves[i].from;
        if (spot != tour->junction && origins[spot] != spot &&
            tour->changed.count < STEER_MOST_CARS)
            tour->changed.spots[tour->changed.count++] = spot;
        origins[spot] = spot;
    }
}

static bool tour_square(Tour *tour, uint32_t corner)
{
    Draft *draft = tour->draft;
    const Roads *roads = draft->layout->roads;
    flood_start_at(&draft->near, corner);
    FOR_EACH_NEIGHBOUR (side, roads, corner) {
        if (layout_block_between(draft->layout, corner, side) != tour->block)
            continue;
        effort_spend(draft->effort, roads_degree(roads, side));
        FOR_EACH_NEIGHBOUR (far, roads, side) {
            if (far != corner && flood_has(&draft->near, far)) {
                const uint32_t spots[] = {corner, draft->way[far], far, side, corner};
                const bool is_started = start_tour(tour, corner);
                for (int i = 1; i < 5; i++)
                    draft_move(draft, spots[i], spots[i - 1]);
                find_changed(tour);
                return is_started;
            }
            flood_add(&draft->near, far, far);
            draft->way[far] = side;
        }
    }
    return false;
}

/* The three paths leave the junction by `first` and the two neighbours nearest to it. */
static bool tour_theta(Tour *tour, uint32_t junction, uint32_t first)
{
    Draft *draft = tour->draft;
    if (!start_tour(tour, junction))
        return false;
    flood_start_at(&draft->route, junction);
    flood_add(&draft->route, first, first);
    draft->route.taken = draft->route.expanded = 1; /* so no path goes through the junction */
    uint32_t ends[3];
    for (int count = 0; count < 3;) {
        ends[count] = draft_next(draft, &draft->route);
        if (ends[count] == NO_SPOT)
            return false;
        count += roads_join(draft->layout->roads, junction, ends[count]);
    }
    for (int i = 0; i < 6; i += 2) {
        draft_move(draft, ends[i % 3], junction);
        draft_walk_route(draft, ends[i % 3], ends[(i + 1) % 3]);
        draft_move(draft, junction, ends[(i + 1) % 3]);
    }
    find_changed(tour);
    return true;
}

static void repeat(Draft *draft, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        draft_move(draft, draft->moves[i].from, draft->moves[i].to);
}

/* Turns a double swap into a cycle of three. */
static bool commute(Tour *tour)
{
    Draft *draft = tour->draft;
    const size_t setup = draft->count;
    if (!steer(draft, (SteeringJob){tour->block, tour->changed, tour->changed, 1, tour->junction,
                                    MOST_POSITIONS}))
        return false;
    const size_t setup_end = draft->count;
    repeat(draft, tour->first, setup);
    draft_retrace(draft, setup, setup_end);
    repeat(draft, tour->first, draft->count);
    find_changed(tour);
    return true;
}

/* The next spot of `sites` that has three lanes in the block. */
static uint32_t next_junction(const Tour *tour, uint32_t most_spots)
{
    Draft *draft = tour->draft;
    while (draft->sites.taken < most_spots) {
        const uint32_t spot = draft_next(draft, &draft->sites);
        if (spot == NO_SPOT || degree_in_block(draft->layout, tour->block, spot) > 2)
            return spot;
    }
    return NO_SPOT;
}

static bool find_tour(Tour *tour, uint32_t near)
{
    Draft *draft = tour->draft;
    const size_t before = draft->count;
    flood_start_at(&draft->sites, near);
    for (uint32_t spot; (spot = next_junction(tour, SPOTS_SEARCHED_FOR_SQUARE)) != NO_SPOT;)
        if (tour_square(tour, spot))
            return true;
    flood_start_at(&draft->sites, near);
    for (uint32_t spot; (spot = next_junction(tour, NO_SPOT)) != NO_SPOT;)
        FOR_EACH_NEIGHBOUR (first, draft->layout->roads, spot) {
            if (layout_block_between(draft->layout, spot, first) == tour->block &&
                tour_theta(tour, spot, first) && (tour->changed.count == 3 || commute(tour)))
                return true;
            draft_rewind(draft, before);
        }
    return false;
}

/* Pushes the cars one by one to the tour's spots, taken in one of their six orders, or as near as
 * they get. Returns how many lanes they fall short by. */
static uint32_t line_up(const Tour *tour, const uint32_t cars[3], int order)
{
    Draft *draft = tour->draft;
    uint8_t flags[3];
    uint32_t short_by = 0;
    for (int i = 0; i < 3; i++) {
        const uint32_t spot = tour->changed.spots[(order + (order < 3 ? i : 2 * i)) % 3];
        if (!draft_find_route(draft, cars[i], spot)) {
            draft->spared = 0;
            draft_find_route(draft, cars[i], spot);
            draft->spared = CAR_PINNED;
        }
        if (!draft_is_halted(draft) && !draft_advance(draft, cars[i], 0))
            short_by += draft->route.spots[draft->spot_of[cars[i]]].distance;
        flags[i] = draft->flags[cars[i]];
        draft->flags[cars[i]] = CAR_PINNED;
    }
    short_by += !draft_vacate(draft, tour->junction);
    for (int i = 0; i < 3; i++)
        draft->flags[cars[i]] = flags[i];
    return short_by;
}

/* Brings the cars to the tour's three spots, in any order, and the empty spot to its junction. */
static bool gather(const Tour *tour, const uint32_t cars[3], uint32_t most_positions)
{
    Draft *draft = tour->draft;
    const size_t before = draft->count;
    int best = 0;
    for (uint32_t order = 0, least = UINT32_MAX; order < 6; order++) {
        const uint32_t short_by = line_up(tour, cars, (int)order);
        if (short_by == 0)
            return !draft_is_halted(draft);
        best = short_by < least ? (int)order : best;
        least = short_by < least ? short_by : least;
        draft_rewind(draft, before);
    }
    line_up(tour, cars, best);
    const uint32_t empty = draft_nearest_empty(draft, tour->junction);
    if (empty == NO_SPOT)
        return false;
    if (degree_in_block(draft->layout, tour->block, empty) == 0)
        draft_vacate(draft, layout_entrance(draft->layout, tour->block, empty));
    const SpotSet spots = {
        {draft->spot_of[cars[0]], draft->spot_of[cars[1]], draft->spot_of[cars[2]]}, 3};
    return steer(
        draft, (SteeringJob){tour->block, spots, tour->changed, 3, tour->junction, most_positions});
}

/* Plays the moves forwards or backwards, whichever takes the first car to the second's spot. */
static void play_towards(Draft *draft, GaragePlan plan, const uint32_t cars[3])
{
    const size_t before = draft->count;
    const uint32_t target = draft->spot_of[cars[1]];
    for (size_t i = 0; i < plan.count; i++)
        draft_move(draft, plan.moves[i].from, plan.moves[i].to);
    if (draft->spot_of[cars[0]] == target)
        return;
    draft_rewind(draft, before);
    draft_reverse(draft, plan.moves, plan.count);
}

static bool cycle_near(Draft *draft, uint32_t block, const uint32_t cars[3], uint32_t near,
                       uint32_t most_positions)
{
    const size_t setup = draft->count;
    Tour tour = {.draft = draft, .block = block};
    GaragePlan plan = {0};
    if (find_tour(&tour, near) && !draft_is_halted(draft)) {
        plan.count = draft->count - tour.first;
        plan.moves = arena_take(draft->arena, plan.count, sizeof *plan.moves);
        if (plan.moves)
            memcpy(plan.moves, draft->moves + tour.first, plan.count * sizeof *plan.moves);
        else
            effort_halt(draft->effort, HALT_MEMORY);
    }
    draft_rewind(draft, setup);
    const bool is_gathered = plan.moves && gather(&tour, cars, most_positions);
    if (is_gathered) {
        const size_t setup_end = draft->count;
        play_towards(draft, plan, cars);
        draft_retrace(draft, setup, setup_end);
    } else {
        draft_rewind(draft, setup);
    }
    arena_release(draft->arena, plan.moves);
    return is_gathered;
}

/* Gathering is hard where the cars that have arrived block the only circuit that the next can come
 * by. So when it takes long, it is tried in another order and farther off, with twice the patience.
 */
bool cycle_cars(Draft *draft, uint32_t block, const uint32_t cars[3])
{
    const uint8_t spared = draft->spared;
    draft->spared = CAR_PINNED;
    bool is_cycled = false;
    for (int attempt = 0; !is_cycled && FEWEST_POSITIONS << attempt <= MOST_POSITIONS; attempt++) {
        const uint32_t turned[] = {cars[attempt % 3], cars[(attempt + 1) % 3],
                                   cars[(attempt + 2) % 3]};
        uint32_t near = draft->spot_of[turned[1]];
        flood_start_at(&draft->sites, near);
        for (int i = 0; i < 8 * attempt * attempt; i++) {
            const uint32_t spot = draft_next(draft, &draft->sites);
            near = spot != NO_SPOT && draft->layout->spots[spot].block == block ? spot : near;
        }
        is_cycled = cycle_near(draft, block, turned, near, FEWEST_POSITIONS << attempt);
    }
    draft->spared = spared;
    return is_cycled;
}
