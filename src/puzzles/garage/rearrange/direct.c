/* In a roomy garage, every car can often go home by a shortest route, and no plan can beat that.
 * The orders and routes are too many to search, but most of them work, so this guesses.
 *
 * A car parks when a route is clear, unless it would cut off another's last route. If a car is in
 * the way, that one is served first. Where cars wait for each other in a circle, one goes a single
 * lane along its route. If none can, the attempt starts again with other random choices.
 *
 * Cars that are alike get their targets from a matching, and never block each other: the one ahead
 * drives on and the one behind takes its place, in as many moves. */
#include "puzzles/garage/engines.h"
#include "puzzles/garage/rearrange/trips.h"
#include "search/random.h"

#include <assert.h>
#include <string.h>

enum {
    NOBODY = 0, /* cars count from 1 */
    MAX_MOVES = 1 << 22,
    MAX_ATTEMPTS = 400,
    FEW_ATTEMPTS = 4,
    FEW_CARS = 16,
};

typedef struct {
    uint32_t kind, spot, target;
    bool must_swerve;
    bool is_waiting; /* for another car, or being served */
} Car;

typedef struct {
    const GarageProblem *problem;
    const Garage *garage;
    Arena arena;
    Random random;

    Trips trips;
    Car *cars; /* one for each trip */
    uint32_t unparked;

    uint32_t *kinds, *movers; /* in each spot; NOBODY moves if the car there is parked */
    GarageMove *moves;
    size_t move_count;
    int attempts;
    uint32_t *order, next;         /* cars are served in turn */
    size_t moves_before;           /* this pass through the order */
    uint32_t *waiting, wait_count; /* each waits for the next, and the last is being served */

    uint32_t *route, route_length; /* the last one found, ends included */
    uint64_t *stamps, stamp;       /* the last search for a route that met each spot */
} Search;

/* ---- Routes ---- */

static bool is_in_the_way(const Search *search, uint32_t car, uint32_t spot)
{
    return search->kinds[spot] != GARAGE_EMPTY && search->kinds[spot] != search->cars[car].kind;
}

/* A new neighbour that is nearer to the car's target, at random but a clear one if possible. */
static uint32_t next_on_route(Search *search, uint32_t car, uint32_t spot, bool must_be_clear)
{
    const int distance = trip_distance(&search->trips, car, spot);
    uint32_t best = spot;
    uint64_t best_score = 0;
    effort_spend(search->problem->effort, 1 + roads_degree(search->garage->roads, spot) / 2);
    FOR_EACH_NEIGHBOUR (next, search->garage->roads, spot) {
        if (search->stamps[next] == search->stamp ||
            trip_distance(&search->trips, car, next) >= distance)
            continue;
        const bool is_clear = !is_in_the_way(search, car, next);
        const uint64_t score = (uint64_t)is_clear << 32 | random_next(&search->random) >> 32 | 1;
        if ((is_clear || (!must_be_clear && search->movers[next] != NOBODY)) &&
            score > best_score) {
            best = next;
            best_score = score;
        }
    }
    return best;
}

/* A shortest route past the parked cars and, if it must be clear, past all the others too. */
static bool find_route(Search *search, uint32_t car, bool must_be_clear)
{
    search->stamp++;
    search->route[0] = search->cars[car].spot;
    for (search->route_length = 1; search->route_length > 0;) {
        const uint32_t spot = search->route[search->route_length - 1];
        if (spot == search->cars[car].target)
            return true;
        search->stamps[spot] = search->stamp;
        const uint32_t next = next_on_route(search, car, spot, must_be_clear);
        if (next == spot)
            search->route_length--;
        else
            search->route[search->route_length++] = next;
    }
    return false;
}

/* A car that would have no route left if this one parked. */
static uint32_t cut_off_by(Search *search, uint32_t car)
{
    const Trips *trips = &search->trips;
    const uint32_t target = search->cars[car].target;
    uint32_t victim = NOBODY;
    search->kinds[target] = search->cars[car].kind;
    for (uint32_t other = 1; other <= search->trips.count && victim == NOBODY; other++) {
        const uint32_t spot = search->cars[other].spot;
        if (other != car && spot != search->cars[other].target &&
            trip_distance(trips, car, spot) + trip_distance(trips, other, target) <=
                trip_distance(trips, other, spot) &&
            !find_route(search, other, false))
            victim = other;
    }
    search->kinds[target] = GARAGE_EMPTY;
    effort_spend(search->problem->effort, search->trips.count);
    return victim;
}

/* Takes the car along the first lanes of the route, to an empty spot. */
static void follow_route(Search *search, uint32_t car, uint32_t lanes)
{
    const uint32_t *route = search->route, from = route[0], to = route[lanes];
    assert(search->kinds[to] == GARAGE_EMPTY &&
           (int64_t)(search->move_count + lanes) <= search->trips.length);
    for (uint32_t end = lanes, start = lanes; end > 0; end = start) {
        do
            start--;
        while (search->kinds[route[start]] == GARAGE_EMPTY);
        for (uint32_t i = start; i < end; i++)
            search->moves[search->move_count++] = (GarageMove){route[i], route[i + 1]};
    }
    search->kinds[to] = search->kinds[from];
    search->kinds[from] = GARAGE_EMPTY;
    search->movers[to] = to == search->cars[car].target ? NOBODY : car;
    search->movers[from] = NOBODY;
    search->cars[car].spot = to;
    search->unparked -= to == search->cars[car].target;
}

/* ---- Attempts ---- */

/* Parks the car, or returns the car that it has to wait for: itself if it has no route at all. The
 * first attempt saves time by not asking whom it cuts off. */
static uint32_t try_to_park(Search *search, uint32_t car)
{
    const uint32_t target = search->cars[car].target;
    if (search->movers[target] != NOBODY)
        return search->movers[target];
    const uint32_t victim = search->attempts > 1 ? cut_off_by(search, car) : NOBODY;
    if (victim != NOBODY)
        return victim;
    if (find_route(search, car, true)) {
        follow_route(search, car, search->route_length - 1);
        return NOBODY;
    }
    if (find_route(search, car, false))
        for (uint32_t i = 1; i < search->route_length; i++)
            if (is_in_the_way(search, car, search->route[i]))
                return search->movers[search->route[i]];
    return car;
}

/* Any lane that leads no nearer to the target opens other routes. */
static bool swerve(Search *search, uint32_t car)
{
    if (!search->cars[car].must_swerve)
        return false;
    const uint32_t spot = search->route[0] = search->cars[car].spot;
    int choices = 0;
    FOR_EACH_NEIGHBOUR (next, search->garage->roads, spot)
        if (search->kinds[next] == GARAGE_EMPTY &&
            trip_distance(&search->trips, car, next) >= trip_distance(&search->trips, car, spot) &&
            random_below(&search->random, ++choices) == 0)
            search->route[1] = next;
    if (choices > 0)
        follow_route(search, car, 1);
    search->cars[car].must_swerve = choices == 0;
    return choices > 0;
}

static bool edge_forward(Search *search, uint32_t car)
{
    if (swerve(search, car))
        return true;
    if (!find_route(search, car, false) || search->route_length < 3 ||
        search->kinds[search->route[1]] != GARAGE_EMPTY)
        return false;
    follow_route(search, car, 1);
    return true;
}

static void wait_for(Search *search, uint32_t car)
{
    search->cars[car].is_waiting = true;
    search->waiting[search->wait_count++] = car;
}

static uint32_t stop_waiting(Search *search)
{
    const uint32_t car = search->waiting[--search->wait_count];
    search->cars[car].is_waiting = false;
    return car;
}

static void serve(Search *search)
{
    const uint32_t awaited = try_to_park(search, search->waiting[search->wait_count - 1]);
    if (awaited == NOBODY)
        stop_waiting(search);
    else if (!search->cars[awaited].is_waiting)
        wait_for(search, awaited);
    else
        while (search->wait_count > 0 && !edge_forward(search, stop_waiting(search))) {
        }
}

/* The cars that were left over last time go first. */
static void reorder(Search *search)
{
    uint32_t *order = search->order;
    for (uint32_t i = 0, left_over = 0; i < search->trips.count; i++) {
        const bool is_first_attempt = search->attempts == 0;
        const uint32_t car = is_first_attempt ? i + 1 : order[i];
        if (!is_first_attempt && search->cars[car].spot == search->cars[car].target)
            continue;
        order[i] = order[left_over++];
        const int other = random_below(&search->random, (int)left_over);
        order[left_over - 1] = order[other];
        order[other] = car;
    }
}

static void start_attempt(Search *search)
{
    const Garage *garage = search->garage;
    Trips *trips = &search->trips;
    reorder(search);
    if (search->attempts++ == 1)
        trips_find_conflicts(trips);
    search->move_count = search->moves_before = search->next = 0;
    search->unparked = trips->count;
    memcpy(search->kinds, garage->initial, garage->spot_count * sizeof *search->kinds);
    memset(search->movers, 0, garage->spot_count * sizeof *search->movers);
    for (uint32_t car = 1; car <= trips->count; car++) {
        const Trip trip = trips->list[car];
        search->cars[car] =
            (Car){garage->initial[trip.origin], trip.origin, trip.target, trip.swerves, false};
        search->movers[trip.origin] = car;
    }
    for (uint32_t car = 1; car <= trips->count; car++)
        if (random_below(&search->random, 2))
            swerve(search, car);
    effort_spend(search->problem->effort, trips->count + garage->spot_count / 16);
}

static bool advance(void *state)
{
    Search *search = state;
    const GarageProblem *problem = search->problem;
    if (search->attempts == 0 || search->attempts > MAX_ATTEMPTS ||
        problem->answer->bounds.lower_bound > search->trips.length)
        return false;
    if (search->unparked == 0) {
        garage_offer_plan(problem, search->moves, search->move_count);
        return false;
    }
    if (search->wait_count > 0) {
        serve(search);
    } else if (search->next < search->trips.count) {
        const uint32_t car = search->order[search->next++];
        if (search->cars[car].spot != search->cars[car].target)
            wait_for(search, car);
    } else if (search->move_count > search->moves_before) {
        search->moves_before = search->move_count;
        search->next = 0;
    } else if (search->attempts >= FEW_ATTEMPTS &&
               search->unparked > FEW_CARS + search->trips.count / 2) {
        return false; /* far too crowded */
    } else {
        start_attempt(search);
    }
    return effort_spend(problem->effort, 1);
}

/* ---- The engine ---- */

static bool run(void *state, uint64_t work)
{
    return engine_run(((Search *)state)->problem, work, advance, state);
}

static void *open_search(void *context)
{
    const GarageProblem *problem = context;
    const uint32_t spot_count = problem->garage->spot_count;
    Search search = {.problem = problem,
                     .garage = problem->garage,
                     .arena = {.budget = problem->effort->budget}};
    Arena *arena = &search.arena;
    if (trips_choose(&search.trips, problem, arena) && search.trips.length <= MAX_MOVES) {
        const uint32_t count = search.trips.count;
        search.cars = arena_take(arena, count + 1, sizeof *search.cars);
        search.kinds = arena_take(arena, spot_count, sizeof *search.kinds);
        search.movers = arena_take(arena, spot_count, sizeof *search.movers);
        search.moves = arena_take(arena, search.trips.length + 2 * count, sizeof *search.moves);
        search.order = arena_take_zeroed(arena, count, sizeof *search.order);
        search.waiting = arena_take(arena, count, sizeof *search.waiting);
        search.route = arena_take(arena, spot_count + 1, sizeof *search.route);
        search.stamps = arena_take_zeroed(arena, spot_count, sizeof *search.stamps);
        if (!arena->failed)
            start_attempt(&search);
    }
    return engine_keep(&search, sizeof search, arena, problem->effort);
}

static void close_search(void *state)
{
    arena_release_all(&((Search *)state)->arena);
}

const Engine direct_engine = {open_search, run, close_search};
