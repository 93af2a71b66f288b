/* Plans as a person would: one car after another is pushed through the rest, and then left alone.
 */
#include "puzzles/garage/plan/construct.h"
#include "puzzles/garage/plan/exchange.h"

typedef struct {
    Draft *draft;
    uint32_t *order; /* of all spots, by their distance from one that ends empty in their region */
    uint32_t *goal;  /* the true goal, with its empty spots moved to the front of that order */
    uint32_t *empty_counts; /* at each root */
} Filling;

/* The nearest unfinished car that is not in `spot` and suits `kind`, or 0. `route` then leads from
 * it to the spot. */
static uint32_t find_car(Draft *draft, uint32_t spot, uint32_t kind)
{
    flood_start_at(&draft->route, spot);
    for (uint32_t at; (at = flood_next(draft, &draft->route)) != NO_SPOT;)
        if (at != spot && draft_kind_at(draft, at) == kind)
            return draft->car_at[at];
    return 0;
}

/* Blocked cars get past by swaps, one after another or all in one, whichever is shorter. */
static void swap_into(Draft *draft, uint32_t car, uint32_t spot)
{
    const size_t before = draft->count;
    const uint32_t occupant = draft->car_at[spot];
    const bool can_swap = occupant != 0 && swap_cars(draft, car, occupant);
    const size_t by_one_swap = can_swap ? draft->count : SIZE_MAX;
    draft_rewind(draft, before);
    if (draft_find_route(draft, car, spot) && advance_by_swaps(draft, car, 0, by_one_swap) &&
        draft->count <= by_one_swap)
        return;
    draft_rewind(draft, before);
    if (can_swap)
        swap_cars(draft, car, occupant);
}

/* With one empty spot it takes a third car, which must be unfinished and of the same block. */
static void cycle_into(Draft *draft, uint32_t car, uint32_t spot)
{
    const Layout *layout = draft->layout;
    if (draft->car_at[spot] == 0) {
        if (!draft_find_route(draft, car, spot))
            return;
        draft_move(draft, draft->route.queue[1], spot);
    }
    const uint32_t empty = draft_nearest_empty(draft, spot);
    if (empty == NO_SPOT || draft->car_at[spot] == car)
        return;
    const uint32_t block = layout_block_towards(layout, spot, empty);
    const BlockShape shape = layout->spots[block].shape;
    if ((shape != BLOCK_BIPARTITE && shape != BLOCK_GENERAL) ||
        layout_block_towards(layout, draft->spot_of[car], empty) != block)
        return;
    flood_start_at(&draft->near, spot);
    for (uint32_t at; (at = flood_next(draft, &draft->near)) != NO_SPOT;)
        if (at != spot && at != empty && draft->car_at[at] != car &&
            layout_block_towards(layout, at, empty) == block) {
            cycle_cars(draft, block, (uint32_t[]){car, draft->car_at[spot], draft->car_at[at]});
            return;
        }
}

static void fill_spot(Filling *filling, uint32_t spot, uint32_t kind)
{
    Draft *draft = filling->draft;
    const uint32_t car = draft_kind_at(draft, spot) == kind ? 0 : find_car(draft, spot, kind);
    if (car != 0 && !draft_advance(draft, car, 0))
        (filling->empty_counts[draft->layout->spots[spot].root] > 1 ? swap_into
                                                                    : cycle_into)(draft, car, spot);
    /* Whatever is left wrong is sorted out at the end. */
    if (draft->car_at[spot] != 0)
        draft->flags[draft->car_at[spot]] = CAR_FINISHED;
}

/* Sets `order` and `empty_counts`, and which spots of `goal` are empty. */
static void order_spots(Filling *filling, const uint32_t *true_goal)
{
    Draft *draft = filling->draft;
    uint32_t count = 0;
    FOR_EACH_REGION(root, draft->layout)
    {
        uint32_t last = root;
        FOR_EACH_IN_REGION(spot, draft->layout, root)
        if (true_goal[spot] == GARAGE_EMPTY) {
            last = spot;
            filling->empty_counts[root]++;
        }
        flood_start_at(&draft->route, last);
        for (uint32_t spot; (spot = flood_next(draft, &draft->route)) != NO_SPOT;) {
            filling->order[count++] = spot;
            filling->goal[spot] =
                draft->route.taken <= filling->empty_counts[root] ? GARAGE_EMPTY : GARAGE_ANY;
        }
    }
}

/* The empty spots are needed to the end, so the spots that are filled last must be the empty ones.
 * `ending` moves them there from the true goal, and its moves in reverse finish the plan. */
static bool fill(Filling *filling, Draft *ending, const uint32_t *true_goal, uint32_t other_kind)
{
    Draft *draft = filling->draft;
    order_spots(filling, true_goal);
    draft_load(ending, true_goal);
    if (draft_is_halted(draft) || !draft_match_empty(ending, filling->goal))
        return false;
    draft_save(ending, filling->goal);
    draft->spared = CAR_PINNED | CAR_FINISHED;
    for (uint32_t i = draft->garage->spot_count; i-- > 0 && !draft_is_halted(draft);) {
        const uint32_t spot = filling->order[i], kind = filling->goal[spot];
        if (kind != GARAGE_EMPTY && (kind != GARAGE_ANY || other_kind != 0))
            fill_spot(filling, spot, kind == GARAGE_ANY ? other_kind : kind);
    }
    draft->spared = CAR_PINNED;
    if (!finish_by_exchanges(draft, filling->goal))
        return false;
    for (size_t i = ending->count; i-- > 0;)
        draft_move(draft, ending->moves[i].to, ending->moves[i].from);
    return !draft_is_halted(draft);
}

bool finish_by_filling(Draft *draft, const uint32_t *goal, uint32_t other_kind)
{
    const uint32_t count = draft->garage->spot_count;
    Arena arena = {.budget = draft->effort->budget};
    Filling filling = {
        .draft = draft,
        .order = arena_take(&arena, count, sizeof *filling.order),
        .goal = arena_take(&arena, count, sizeof *filling.goal),
        .empty_counts = arena_take_zeroed(&arena, count, sizeof *filling.empty_counts),
    };
    Draft ending;
    const bool is_filled = draft_open(&ending, draft->garage, draft->layout, draft->effort, &arena)
                               ? fill(&filling, &ending, goal, other_kind)
                               : effort_halt(draft->effort, HALT_MEMORY);
    arena_release_all(&arena);
    return is_filled;
}
