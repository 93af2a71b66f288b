/* Two cars swap at a junction as trains do: with one in it, the other beside it and two more of its
 * neighbours empty, each pulls into a siding and they come out in the other order. */
#include "puzzles/garage/plan/construct.h"

enum { SWAP_MOVES = 6, MOST_SIDINGS_TRIED = 3 };

static bool is_junction(const Draft *draft, uint32_t spot)
{
    return roads_degree(draft->layout->roads, spot) > 2;
}

/* Frees up to two of a junction's neighbours, and returns how many. */
static int clear_sidings(Draft *draft, uint32_t junction, uint32_t sidings[2])
{
    int count = 0;
    for (; count < 2; count++) {
        flood_start(&draft->near);
        FOR_EACH_NEIGHBOUR (next, draft->layout->roads, junction)
            if (!draft->stays_empty[next] && !(draft->flags[draft->car_at[next]] & CAR_SWAPPING))
                flood_add(&draft->near, next, next);
        effort_spend(draft->effort, draft->near.count / 2);
        sidings[count] = draft_vacate_source(draft);
        if (sidings[count] == NO_SPOT)
            break;
        draft->stays_empty[sidings[count]] = true;
    }
    for (int i = 0; i < count; i++)
        draft->stays_empty[sidings[i]] = false;
    return count;
}

/* Moves two neighbours on by one spot. */
static bool pull(Draft *draft, uint32_t leader, uint32_t follower, uint32_t to)
{
    const uint32_t from = draft->spot_of[leader];
    if (!draft_vacate(draft, to))
        return false;
    draft_move(draft, from, to);
    draft_move(draft, draft->spot_of[follower], from);
    return true;
}

/* Swaps at the leader's spot, with the last SWAP_MOVES of the moves that it adds. */
static bool swap_here(Draft *draft, uint32_t leader, uint32_t follower)
{
    const uint32_t junction = draft->spot_of[leader], beside = draft->spot_of[follower];
    uint32_t sidings[2];
    if (!is_junction(draft, junction) || clear_sidings(draft, junction, sidings) < 2)
        return false;
    draft_move(draft, junction, sidings[0]);
    draft_move(draft, beside, junction);
    draft_move(draft, junction, sidings[1]);
    draft_move(draft, sidings[0], junction);
    draft_move(draft, junction, beside);
    draft_move(draft, sidings[1], junction);
    return true;
}

/* Swaps at the junction next to the leader. Empty spots cannot get from one branch to another once
 * the leader is in it, so sidings are cleared before: the nearest two, or else each one in turn. */
static bool swap_ahead(Draft *draft, uint32_t leader, uint32_t follower, uint32_t junction)
{
    const Roads *roads = draft->layout->roads;
    const size_t before = draft->count;
    for (uint32_t i = 0; i <= roads_degree(roads, junction); i++) {
        if (!draft_vacate(draft, junction))
            return false;
        uint32_t sidings[2];
        draft->stays_empty[junction] = true;
        const bool has_siding =
            i == 0 ? clear_sidings(draft, junction, sidings) > 0
                   : draft_vacate(draft, roads->neighbours[roads->starts[junction] + i - 1]);
        draft->stays_empty[junction] = false;
        if (pull(draft, leader, follower, junction) && swap_here(draft, leader, follower))
            return true;
        draft_rewind(draft, before);
        if (i == 0 && !has_siding)
            break;
    }
    return false;
}

static bool swap_close_by(Draft *draft, uint32_t leader, uint32_t follower)
{
    const size_t before = draft->count;
    if (swap_here(draft, leader, follower))
        return true;
    draft_rewind(draft, before);
    const uint32_t spot = draft->spot_of[leader];
    FOR_EACH_NEIGHBOUR (next, draft->layout->roads, spot)
        if (is_junction(draft, next) && swap_ahead(draft, leader, follower, next))
            return true;
    return false;
}

static bool is_near_junction(const Draft *draft, uint32_t spot)
{
    FOR_EACH_NEIGHBOUR (next, draft->layout->roads, spot)
        if (is_junction(draft, spot) || is_junction(draft, next))
            return true;
    return false;
}

/* Pulls two neighbours along `sites`, from their spots, until one is in `site`. */
static bool pull_to(Draft *draft, uint32_t one, uint32_t other, uint32_t site, uint32_t *way)
{
    const Flood *sites = &draft->sites;
    const uint32_t distance = sites->spots[site].distance;
    for (uint32_t i = distance + 1; i-- > 0; site = sites->spots[site].from)
        way[i] = site;
    const bool leads = draft->spot_of[one] == way[0];
    for (uint32_t i = 1; i <= distance; i++)
        if (!pull(draft, leads ? one : other, leads ? other : one, way[i]))
            return false;
    return true;
}

/* Retraces only those moves of a swap's setup that move a flagged car, or follow on from one that
 * does. The others have brought empty spots near, where the next swap will want them. */
static void restore_flagged(Draft *draft, size_t setup, uint8_t flags)
{
    const size_t end = draft->count;
    Flood *touched = &draft->near; /* the spots of such moves */
    uint32_t *first_touch = draft->way;
    flood_start(touched);
    draft_rewind(draft, setup);
    for (uint32_t i = setup; i < end; i++) {
        const uint32_t ends[] = {draft->moves[i].from, draft->moves[i].to};
        const bool counts = flood_has(touched, ends[0]) || flood_has(touched, ends[1]) ||
                            draft->flags[draft->car_at[ends[0]]] & flags;
        for (int k = 0; k < 2 && counts; k++) {
            first_touch[ends[k]] = flood_has(touched, ends[k]) ? first_touch[ends[k]] : i;
            flood_add(touched, ends[k], ends[k]);
        }
        draft_move(draft, ends[0], ends[1]);
    }
    for (size_t i = end - SWAP_MOVES; i-- > setup;) {
        const GarageMove move = draft->moves[i];
        if (flood_has(touched, move.from) && first_touch[move.from] <= i)
            draft_move(draft, move.to, move.from);
    }
}

/* Tries the junctions, nearest first, that the pair can be pulled to. */
static bool swap_neighbours(Draft *draft, uint32_t one, uint32_t other, bool restores_all)
{
    const uint8_t spared = draft->spared;
    draft->spared = CAR_SWAPPING;
    draft->flags[one] ^= CAR_SWAPPING;
    draft->flags[other] ^= CAR_SWAPPING;
    Flood *sites = &draft->sites;
    flood_start_at(sites, draft->spot_of[one]);
    flood_add(sites, draft->spot_of[other], draft->spot_of[other]);
    const size_t setup = draft->count;
    bool is_swapped = false;
    while (!is_swapped && sites->taken < sites->count && !draft_is_halted(draft)) {
        const uint32_t site = sites->queue[sites->taken++];
        bool is_reached = true;
        if (sites->spots[site].distance <= 1 || is_near_junction(draft, site)) {
            is_reached = pull_to(draft, one, other, site, draft->way);
            is_swapped = is_reached &&
                         (swap_close_by(draft, one, other) || swap_close_by(draft, other, one));
            if (!is_swapped)
                draft_rewind(draft, setup);
        }
        if (is_reached)
            draft_expand(draft, sites, site);
    }
    is_swapped &= !draft_is_halted(draft);
    if (is_swapped && restores_all)
        draft_retrace(draft, setup, draft->count - SWAP_MOVES);
    else if (is_swapped)
        restore_flagged(draft, setup, spared | CAR_SWAPPING);
    draft->spared = spared;
    draft->flags[one] ^= CAR_SWAPPING;
    draft->flags[other] ^= CAR_SWAPPING;
    return is_swapped;
}

bool advance_by_swaps(Draft *draft, uint32_t car, uint32_t distance, size_t most_moves)
{
    const FloodSpot *route = draft->route.spots;
    while (!draft_advance(draft, car, distance)) {
        const uint32_t blocker = draft->car_at[route[draft->spot_of[car]].from];
        if (draft_is_halted(draft) || draft->count >= most_moves ||
            !swap_neighbours(draft, car, blocker, false))
            return false;
    }
    return true;
}

/* Brings `car` beside `other`, which stays where it is. */
static bool approach(Draft *draft, uint32_t car, uint32_t other, size_t most_moves)
{
    const uint8_t flags = draft->flags[other];
    draft->flags[other] = CAR_PINNED;
    const bool is_there = draft_find_route(draft, car, draft->spot_of[other]) &&
                          advance_by_swaps(draft, car, 1, most_moves);
    draft->flags[other] = flags;
    return is_there;
}

/* Once the car is at the junction, nothing can get out of a dead end. So that is cleared first. */
static bool pull_in(Draft *draft, uint32_t car, uint32_t siding)
{
    const size_t before = draft->count;
    if (draft_carry(draft, car, siding))
        return true;
    draft_rewind(draft, before);
    if (!draft_vacate(draft, siding))
        return false;
    draft->stays_empty[siding] = true;
    const bool is_beside = draft_find_route(draft, car, siding) && draft_advance(draft, car, 1);
    draft->stays_empty[siding] = false;
    return is_beside && draft_advance(draft, car, 0);
}

/* On a long circuit, pushing one car moves the other too, and swaps are dear. So one waits in a
 * siding while the other comes round. Returns a siding for which that works, or NO_SPOT. */
static uint32_t find_siding(Draft *draft, uint32_t one, uint32_t other, size_t *count)
{
    const Roads *roads = draft->layout->roads;
    const size_t before = draft->count;
    flood_start_at(&draft->near, draft->spot_of[one]);
    uint32_t junction;
    do
        junction = draft_next(draft, &draft->near);
    while (junction != NO_SPOT && !is_junction(draft, junction));
    for (uint32_t i = 0; junction != NO_SPOT && i < MOST_SIDINGS_TRIED; i++) {
        const uint32_t siding = roads->neighbours[roads->starts[junction] + i];
        const bool works = pull_in(draft, one, siding) && approach(draft, other, one, 0);
        *count = draft->count;
        draft_rewind(draft, before);
        if (works)
            return siding;
    }
    *count = SIZE_MAX;
    return NO_SPOT;
}

static bool bring_together(Draft *draft, uint32_t one, uint32_t other)
{
    const size_t before = draft->count;
    if (approach(draft, one, other, 0))
        return true;
    draft_rewind(draft, before);
    size_t by_siding;
    const uint32_t siding = find_siding(draft, one, other, &by_siding);
    if (approach(draft, one, other, by_siding) && draft->count <= by_siding)
        return true;
    draft_rewind(draft, before);
    return siding != NO_SPOT && pull_in(draft, one, siding) && approach(draft, other, one, 0);
}

bool swap_cars(Draft *draft, uint32_t one, uint32_t other)
{
    const uint8_t spared = draft->spared;
    draft->spared = CAR_PINNED;
    const size_t setup = draft->count;
    const bool are_together = bring_together(draft, one, other);
    const size_t setup_end = draft->count;
    const bool is_swapped = are_together && swap_neighbours(draft, one, other, true);
    if (is_swapped)
        draft_retrace(draft, setup, setup_end);
    else
        draft_rewind(draft, setup);
    draft->spared = spared;
    return is_swapped;
}
