/* On a roomy floor, each car can go straight to its place once the few in its way have stepped
 * aside. Some of those were parked already, so it takes several passes, each with less to do. */
#include "puzzles/garage/plan/construct.h"

#include "puzzles/garage/queue.h"

enum { SHRINKS_TO_PERCENT = 90 }; /* of the last pass's moves, or the pass is taken back */

/* What a route costs for each car on it, in lanes. One that is parked also has to come back. */
typedef struct {
    uint32_t loose, parked;
} Tolls;

static const Tolls stepping = {1, 2}, driving = {30, 60};

static bool is_parked(const Draft *draft, const uint32_t *goal, uint32_t spot)
{
    return draft_kind_at(draft, spot) == goal[spot];
}

static bool lacks_its_car(const Draft *draft, const uint32_t *goal, uint32_t spot)
{
    return goal[spot] != GARAGE_EMPTY && !garage_suits(goal[spot], draft_kind_at(draft, spot));
}

/* Floods `route` from the target, cheapest first, up to a car of its kind that is not parked.
 * Returns that car's spot, or NO_SPOT. */
static uint32_t find_car(Draft *draft, const uint32_t *goal, uint32_t target, Queue *queue)
{
    const Tolls tolls = draft->garage->drives ? driving : stepping;
    Flood *route = &draft->route;
    while (queue->count > 0)
        queue_pop(queue);
    flood_start_at(route, target);
    queue_push(queue, 0, (QueueEntry){target, 0});
    while (queue->count > 0) {
        const QueueEntry entry = queue_pop(queue);
        if (!effort_spend(draft->effort, 1 + roads_degree(draft->layout->roads, entry.state) / 3))
            break;
        FOR_EACH_NEIGHBOUR (next, draft->layout->roads, entry.state) {
            if (flood_has(route, next))
                continue;
            flood_add(route, next, entry.state);
            uint32_t cost = entry.cost + 1;
            if (draft->car_at[next] != 0 && is_parked(draft, goal, next))
                cost += tolls.parked;
            else if (draft_kind_at(draft, next) == goal[target])
                return next;
            else if (draft->car_at[next] != 0)
                cost += tolls.loose;
            queue_push(queue, cost, (QueueEntry){next, cost});
        }
    }
    return NO_SPOT;
}

static void keep_route_empty(Draft *draft, uint32_t source, bool stays_empty)
{
    const FloodSpot *route = draft->route.spots;
    for (uint32_t spot = source; route[spot].from != spot; spot = route[spot].from)
        draft->stays_empty[route[spot].from] = stays_empty;
}

/* The whole route is cleared first, so that the car needs only one drive. Where that fails, it goes
 * as far as it can. */
static void take_route(Draft *draft, uint32_t source)
{
    const FloodSpot *route = draft->route.spots;
    const uint32_t car = draft->car_at[source];
    draft->flags[car] = CAR_PINNED;
    keep_route_empty(draft, source, true);
    for (uint32_t spot = source; route[spot].from != spot && draft_vacate(draft, route[spot].from);)
        spot = route[spot].from;
    keep_route_empty(draft, source, false);
    for (uint32_t spot = source; route[spot].from != spot && draft->car_at[route[spot].from] == 0;
         spot = route[spot].from)
        draft_move(draft, spot, route[spot].from);
    draft->flags[car] = 0;
}

/* False if it paused or halted. */
static bool finish_pass(Draft *draft, const uint32_t *goal, Parking *parking, size_t count)
{
    Arena arena = {.budget = draft->effort->budget};
    Queue queue = {.arena = &arena, .effort = draft->effort};
    for (; parking->next < draft->garage->spot_count; parking->next++) {
        const uint32_t target = draft->layout->order[parking->next];
        draft->effort->work++;
        if (!lacks_its_car(draft, goal, target))
            continue;
        if (draft_must_stop(draft, count))
            break;
        const uint32_t source = find_car(draft, goal, target, &queue);
        if (source != NO_SPOT)
            take_route(draft, source);
    }
    arena_release_all(&arena);
    return parking->next == draft->garage->spot_count && !draft_is_halted(draft);
}

bool finish_by_parking(Draft *draft, const uint32_t *goal, Parking *parking)
{
    const size_t count = draft->count;
    while (!parking->is_over) {
        if (!finish_pass(draft, goal, parking, count))
            return false;
        const size_t moves = draft->count - parking->first_move;
        if (parking->first_move > 0 && 100 * moves > SHRINKS_TO_PERCENT * parking->moves_before)
            draft_rewind(draft, parking->first_move);
        *parking = (Parking){.first_move = draft->count,
                             .moves_before = moves,
                             .is_over = draft->count == parking->first_move};
    }
    return finish_by_exchanges(draft, goal);
}
