#include "puzzles/garage/retrieve/journeys.h"

#include <string.h>

Distance *far_distances(Floor *floor, size_t count)
{
    Distance *distances = arena_take(&floor->arena, count, sizeof *distances);
    for (size_t i = 0; distances && i < count; i++)
        distances[i] = ROUTE_FAR;
    if (!distances)
        effort_halt(floor->effort, HALT_MEMORY);
    return distances;
}

/* A spot may be lowered more than once, so the queue is a ring. */
void spread_distances(Floor *floor, Distance *distances, size_t count, uint32_t blocked,
                      Distance lowest)
{
    size_t head = 0;
    for (size_t i = 0; i < count; i++)
        floor->is_queued[floor->queue[i]] = true;
    for (; head < count; head++) {
        const uint32_t spot = floor->queue[head % ROUTE_MAX_SPOTS];
        const Distance further = distances[spot] + 1;
        floor->is_queued[spot] = false;
        FOR_EACH_NEIGHBOUR (next, floor->roads, spot)
            if (further < distances[next] && next != blocked && floor->levels[next] >= lowest) {
                distances[next] = further;
                if (!floor->is_queued[next])
                    floor->queue[count++ % ROUTE_MAX_SPOTS] = next;
                floor->is_queued[next] = true;
            }
    }
    floor->effort->work += head;
}

const Distance *distances_around(Floor *floor, uint32_t car, Arc arc)
{
    if (floor->around[arc])
        return floor->around[arc];
    Distance *distances = far_distances(floor, floor->roads->spot_count);
    if (distances) {
        distances[floor->queue[0] = floor->roads->neighbours[arc]] = 0;
        spread_distances(floor, distances, 1, car, 0);
    }
    return floor->around[arc] = distances;
}

bool journeys_begin(Floor *floor, const Route *route, uint32_t step, Distance *journeys)
{
    const Distance *around = distances_around(floor, route->spots[step - 1], route->arcs[step]);
    if (around)
        memcpy(journeys, around, floor->roads->spot_count * sizeof *journeys);
    floor->effort->work += 1 + floor->roads->spot_count / 128;
    return around != NULL;
}

void journeys_rewind(Floor *floor, const Route *route, uint32_t made, Distance *journeys)
{
    const uint32_t freed = route->spots[made], blocked = route->spots[made - 1];
    Distance nearest = ROUTE_FAR - 1, furthest = 0;
    journeys[blocked] = ROUTE_FAR;
    FOR_EACH_NEIGHBOUR (next, floor->roads, freed) {
        nearest = journeys[next] < nearest ? journeys[next] : nearest;
        furthest = next != blocked && journeys[next] > furthest ? journeys[next] : furthest;
    }
    journeys[freed] = nearest + 1;
    floor->effort->work++;
    if (furthest > nearest + 2) {
        floor->queue[0] = freed;
        spread_distances(floor, journeys, 1, blocked, 0);
    }
}

/* The real garage, in which a spot holds one hole at most. */
typedef struct {
    Floor *floor;
    const Route *route;
    bool *is_empty;
    uint8_t *serves;                        /* by spot: the step that its hole is for, or 0 */
    uint32_t hole_for[ROUTE_MAX_STEPS + 1]; /* the reverse, or NO_SPOT */
    Distance *journeys;
    GarageMove *moves;
    size_t count, room;
} Playout;

static void assign(Playout *playout, uint32_t spot, uint8_t step)
{
    playout->serves[spot] = step;
    playout->hole_for[step] = spot;
}

static void add_move(Playout *playout, uint32_t from, uint32_t to)
{
    playout->moves[playout->count++] = (GarageMove){from, to};
    playout->is_empty[from] = true;
    playout->is_empty[to] = false;
}

/* NO_SPOT if the hole has arrived, or must wait for the car. Of the ways that are equally short,
 * one through a car disturbs no other hole. */
static uint32_t next_on_journey(const Playout *playout, uint32_t spot)
{
    uint32_t best = NO_SPOT;
    FOR_EACH_NEIGHBOUR (next, playout->floor->roads, spot)
        if (playout->journeys[next] + 1 == playout->journeys[spot] &&
            (best == NO_SPOT || playout->is_empty[best]))
            best = next;
    return best;
}

/* Takes a step's hole as far as it can go before the car's next step, so that holes spread out to
 * their own spots. A hole that it meets goes on in its place. Returns whether anything changed. */
static bool advance_hole(Playout *playout, uint32_t step, uint32_t made)
{
    uint32_t spot = playout->hole_for[step];
    if (spot == NO_SPOT || !journeys_begin(playout->floor, playout->route, step, playout->journeys))
        return false;
    for (uint32_t time = step - 1; time > made; time--)
        journeys_rewind(playout->floor, playout->route, time, playout->journeys);
    const uint32_t first = spot;
    for (uint32_t next = next_on_journey(playout, spot);
         next != NO_SPOT && playout->count < playout->room; next = next_on_journey(playout, spot)) {
        if (!playout->is_empty[next])
            add_move(playout, next, spot);
        assign(playout, spot, playout->serves[next]);
        assign(playout, next, step);
        spot = next;
    }
    return spot != first;
}

static bool make_step(Playout *playout, uint32_t made, uint32_t length, uint8_t next_use)
{
    enum { MOST_PASSES = 8 };
    bool has_changed = true;
    for (int pass = 0; has_changed && pass < MOST_PASSES; pass++) {
        has_changed = false;
        for (uint32_t step = length; step > made; step--)
            has_changed |= advance_hole(playout, step, made);
    }
    const uint32_t from = playout->route->spots[made], to = playout->route->spots[made + 1];
    if (playout->hole_for[made + 1] != to || playout->count == playout->room)
        return false;
    add_move(playout, from, to);
    playout->serves[to] = 0;
    assign(playout, from, next_use);
    return true;
}

size_t route_offer(Floor *floor, const Route *route, uint32_t length, const uint8_t *serves,
                   const GarageProblem *problem)
{
    const uint32_t spot_count = floor->roads->spot_count;
    Arena arena = {.budget = floor->arena.budget};
    Playout playout = {floor,
                       route,
                       arena_take_zeroed(&arena, spot_count, sizeof *playout.is_empty),
                       arena_take_zeroed(&arena, spot_count, sizeof *playout.serves),
                       .journeys = arena_take(&arena, spot_count, sizeof *playout.journeys),
                       .room = ROUTE_FAR / 4};
    playout.moves = arena_take(&arena, playout.room + 1, sizeof *playout.moves);
    bool is_legal = !arena.failed || effort_halt(floor->effort, HALT_MEMORY);
    memset(playout.hole_for, 0xFF, sizeof playout.hole_for);
    for (uint32_t hole = 0; is_legal && hole < floor->hole_count; hole++) {
        playout.is_empty[floor->holes[hole]] = true;
        assign(&playout, floor->holes[hole], serves[hole]);
    }
    for (uint32_t made = 0; is_legal && made < length; made++)
        is_legal = effort_spend(floor->effort, length) &&
                   make_step(&playout, made, length,
                             made + 1 < length ? serves[hole_left_by(floor, made + 1)] : 0);
    if (is_legal && !problem->garage->final)
        playout.moves[playout.count++] = (GarageMove){route->spots[length], GARAGE_OUT};
    is_legal = is_legal && garage_offer_plan(problem, playout.moves, playout.count);
    arena_release_all(&arena);
    return is_legal ? playout.count : SIZE_MAX;
}
