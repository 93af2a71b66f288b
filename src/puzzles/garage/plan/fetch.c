/* Retrieves cars by pushing each in turn through the others to an exit. */
#include "puzzles/garage/plan/construct.h"
#include "search/random.h"

typedef struct {
    Draft *draft;
    uint32_t *first_of_kind, *next_of_kind; /* lists of the cars that have not left; 0 ends them */
    uint32_t *closed;                       /* the spots that the car at hand failed to enter */
    uint32_t closed_count;
} Fetching;

/* Sets `route` to lead from everywhere to the nearest exit, round the closed spots. */
static void find_routes(const Fetching *fetching)
{
    Draft *draft = fetching->draft;
    Flood *route = &draft->route;
    flood_start(route);
    for (uint32_t i = 0; i < fetching->closed_count; i++)
        flood_block(route, fetching->closed[i]);
    for (uint32_t spot = 0; spot < draft->garage->spot_count; spot++)
        if (draft->garage->is_exit[spot])
            flood_add(route, spot, spot);
    while (draft_next(draft, route) != NO_SPOT) {
    }
    effort_spend(draft->effort, draft->garage->spot_count / 8);
}

/* A spot that the car cannot enter, even by a swap, is out of its reach for good. */
static bool fetch_car(Fetching *fetching, uint32_t car)
{
    Draft *draft = fetching->draft;
    const size_t before = draft->count;
    if (fetching->closed_count > 0) {
        fetching->closed_count = 0;
        find_routes(fetching);
    }
    while (!draft_is_halted(draft) && flood_has(&draft->route, draft->spot_of[car])) {
        if (advance_by_swaps(draft, car, 0, SIZE_MAX)) {
            draft_move(draft, draft->spot_of[car], GARAGE_OUT);
            return true;
        }
        fetching->closed[fetching->closed_count++] = draft->route.spots[draft->spot_of[car]].from;
        draft_rewind(draft, before);
        find_routes(fetching);
    }
    return false;
}

/* The cars of a kind are tried nearest an exit first, or on a later attempt in a random order. */
static void list_cars(Fetching *fetching, uint32_t attempt)
{
    const Draft *draft = fetching->draft;
    find_routes(fetching);
    Random random = {attempt};
    uint32_t *order = fetching->closed; /* which is empty for now */
    for (uint32_t i = 0; i < draft->route.count; i++) {
        const uint32_t place = attempt > 0 ? (uint32_t)random_between(&random, 0, (int)i) : i;
        if (place < i)
            order[i] = order[place];
        order[place] = draft->car_at[draft->route.queue[i]];
    }
    for (uint32_t i = draft->route.count; i-- > 0;) {
        const uint32_t car = order[i];
        fetching->next_of_kind[car] = fetching->first_of_kind[draft->kind_of[car]];
        fetching->first_of_kind[draft->kind_of[car]] = car;
    }
}

static bool fetch_all(Fetching *fetching)
{
    Draft *draft = fetching->draft;
    const Garage *garage = draft->garage;
    const size_t before = draft->count;
    for (; draft->left_count < garage->wanted_count; draft->left_count++) {
        if (draft_must_stop(draft, before))
            return false;
        uint32_t *car = &fetching->first_of_kind[garage->wanted[draft->left_count]];
        while (*car != 0 && !fetch_car(fetching, *car))
            car = &fetching->next_of_kind[*car];
        if (*car == 0)
            return false;
        *car = fetching->next_of_kind[*car];
    }
    return !draft_is_halted(draft);
}

bool finish_by_fetching(Draft *draft, uint32_t attempt)
{
    const Garage *garage = draft->garage;
    Arena arena = {.budget = draft->effort->budget};
    Fetching fetching = {
        .draft = draft,
        .first_of_kind = arena_take_zeroed(&arena, garage->kind_count, sizeof(uint32_t)),
        .next_of_kind = arena_take(&arena, garage->spot_count + 1, sizeof(uint32_t)),
        .closed = arena_take(&arena, garage->spot_count, sizeof(uint32_t)),
    };
    if (!arena.failed)
        list_cars(&fetching, attempt);
    const bool is_done =
        arena.failed ? effort_halt(draft->effort, HALT_MEMORY) : fetch_all(&fetching);
    arena_release_all(&arena);
    return is_done;
}
