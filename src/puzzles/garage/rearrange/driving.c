/* Iterative-deepening A* for cars that drive.
 *
 * A car can drive to so many spots that the search must go straight for the goal. It first tries
 * the drives that park a car, and lists the others only when those have failed. Its bound is
 * costly, so it keeps what it has learnt of each arrangement, from round to round. */
#include "puzzles/garage/engines.h"
#include "puzzles/garage/packing.h"
#include "puzzles/garage/rearrange/drive_bound.h"
#include "puzzles/garage/rearrange/estimate.h"
#include "puzzles/garage/state_map.h"

enum { MAX_PENDING = 1 << 22, MAX_BYTES = 192 << 20 };

typedef struct {
    uint32_t first_pending;
    bool has_all_drives; /* and not only those that park a car */
} Frame;

typedef struct {
    const GarageProblem *problem;
    const Garage *garage;
    Arena arena;
    Estimate estimate;
    DriveBound bound;
    Area area;

    uint32_t *kinds;
    Packing packing;
    uint64_t *packed;
    int64_t total; /* the estimate */
    int misplaced_count;

    int limit, depth;
    GarageMove *moves; /* of the path */
    Frame *frames;     /* one more: for each arrangement on it */
    GarageMove *pending;
    uint32_t pending_count, pending_capacity;

    /* For each arrangement met, a lower bound on the moves that are left. One on the path has the
     * bound that will be true if this round fails. */
    StateMap known;
} Search;

static int misplaced_change(const Search *search, GarageMove move)
{
    const uint32_t kind = search->kinds[move.from], *final = search->garage->final;
    return garage_suits(final[move.from], kind) - garage_suits(final[move.to], kind);
}

static void play(Search *search, GarageMove move)
{
    const uint32_t kind = search->kinds[move.from];
    search->total += estimate_change(&search->estimate, kind, move);
    search->misplaced_count += misplaced_change(search, move);
    play_packed(search->packing, search->packed, move, kind);
    search->kinds[move.to] = kind;
    search->kinds[move.from] = GARAGE_EMPTY;
}

static void take_back(Search *search)
{
    const GarageMove move = search->moves[--search->depth];
    play(search, (GarageMove){move.to, move.from});
}

/* ---- Listing drives ---- */

/* Lists those drives of one car that the cheap bounds allow. False if there is no room. */
static bool list_car(Search *search, uint32_t from, bool parks)
{
    const Area *area = &search->area;
    if (search->pending_count + area->count > search->pending_capacity) {
        search->pending_capacity = 2 * search->pending_count + area->count + 256;
        if (search->pending_count > MAX_PENDING)
            return false;
        if (!ARENA_RESIZE(&search->arena, search->pending, search->pending_capacity))
            return effort_halt(search->problem->effort, HALT_MEMORY);
    }
    const int left = search->limit - search->depth - 1;
    for (uint32_t i = 0; i < area->count; i++) {
        const GarageMove move = {from, area->spots[i]};
        const int change = misplaced_change(search, move);
        if ((change < 0) == parks && search->misplaced_count + change <= left &&
            search->total + estimate_change(&search->estimate, search->kinds[from], move) <= left)
            search->pending[search->pending_count++] = move;
    }
    return effort_spend(search->problem->effort, 1 + area->count / 4);
}

/* No car needs two drives in a row. */
static bool list_drives(Search *search, bool parks)
{
    Area *area = &search->area;
    const uint64_t stamp = area->stamp;
    const uint32_t last = search->depth > 0 ? search->moves[search->depth - 1].to : NO_SPOT;
    for (uint32_t spot = 0; spot < search->garage->spot_count; spot++) {
        if (search->kinds[spot] != GARAGE_EMPTY || area_has_met(area, spot, stamp))
            continue;
        area_spread(area, search->kinds, spot);
        for (uint32_t i = 0; i < area->border_count; i++) {
            const uint32_t from = area->border[i];
            const bool is_parked = garage_suits(search->garage->final[from], search->kinds[from]);
            if (from != last && !(parks && is_parked) && !list_car(search, from, parks))
                return false;
        }
    }
    return effort_spend(search->problem->effort,
                        area_take_work(area) + search->garage->spot_count / 8);
}

/* ---- Searching ---- */

/* Where the current arrangement's bound is kept, which is -1 if it is new. NULL if there is no
 * room. */
static int *known_bound(Search *search)
{
    StateMap *known = &search->known;
    uint32_t index = state_map_find(known, search->packed);
    if (index != BFS_NONE)
        return (int *)known->values + index;
    if (state_map_bytes(known) > MAX_BYTES ||
        (index = state_map_add(known, search->packed)) == BFS_NONE)
        return NULL;
    int *bound = (int *)known->values + index;
    *bound = -1;
    return bound;
}

/* False to retire. */
static bool try_drive(Search *search, GarageMove move)
{
    play(search, move);
    search->moves[search->depth++] = move;
    search->frames[search->depth] = (Frame){search->pending_count, false};
    const int left = search->limit - search->depth;
    int unkept = -1, *bound = known_bound(search);
    bound = bound ? bound : &unkept;
    if (*bound < 0)
        *bound = drive_bound(&search->bound, search->kinds, left);
    if (*bound == 0) {
        garage_offer_plan(search->problem, search->moves, search->depth);
        return false;
    }
    if (*bound > left) {
        take_back(search);
        return true;
    }
    *bound = left + 1;
    return list_drives(search, true);
}

static bool start_round(Search *search)
{
    while (search->depth > 0)
        take_back(search);
    search->limit = search->problem->answer->bounds.lower_bound;
    search->pending_count = 0;
    if (!ARENA_RESIZE(&search->arena, search->moves, search->limit) ||
        !ARENA_RESIZE(&search->arena, search->frames, search->limit + 1))
        return effort_halt(search->problem->effort, HALT_MEMORY);
    search->frames[0] = (Frame){0};
    return list_drives(search, true);
}

static bool advance(void *state)
{
    Search *search = state;
    if (search->limit < search->problem->answer->bounds.lower_bound)
        return start_round(search);
    Frame *frame = &search->frames[search->depth];
    if (search->pending_count > frame->first_pending)
        return try_drive(search, search->pending[--search->pending_count]);
    if (!frame->has_all_drives) {
        frame->has_all_drives = true;
        return search->depth + search->misplaced_count >= search->limit ||
               list_drives(search, false);
    }
    if (search->depth > 0)
        take_back(search);
    else
        garage_raise_bound(search->problem, search->limit + 1);
    return true;
}

/* ---- The engine ---- */

static bool run(void *state, uint64_t work)
{
    return engine_run(((Search *)state)->problem, work, advance, state);
}

static void *open_search(void *context)
{
    const GarageProblem *problem = context;
    const Garage *garage = problem->garage;
    Search search = {problem,
                     garage,
                     {.budget = problem->effort->budget},
                     .packing = packing_for(garage->spot_count, garage->kind_count)};
    search.known = state_map_open(search.packing.words, sizeof(int), problem->effort);
    search.bound = drive_bound_open(problem, &search.arena);
    search.area = area_open(garage->roads, &search.arena);
    search.kinds = arena_take(&search.arena, garage->spot_count, sizeof *search.kinds);
    search.packed = arena_take_zeroed(&search.arena, search.packing.words, sizeof *search.packed);
    if (!search.arena.failed &&
        estimate_build(&search.estimate, problem, (EstimateOptions){0}, &search.arena)) {
        for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
            const uint32_t kind = search.kinds[spot] = garage->initial[spot];
            toggle_kind(search.packing, search.packed, spot, kind);
            search.misplaced_count +=
                kind != GARAGE_EMPTY && !garage_suits(garage->final[spot], kind);
        }
        search.total = search.estimate.total;
        garage_raise_bound(problem, search.total);
        garage_raise_bound(problem,
                           drive_bound(&search.bound, search.kinds, (int)(3 * garage->spot_count)));
    }
    return engine_keep(&search, sizeof search, &search.arena, problem->effort);
}

static void close_search(void *state)
{
    Search *search = state;
    state_map_close(&search->known);
    arena_release_all(&search->arena);
}

const Engine driving_engine = {open_search, run, close_search};
