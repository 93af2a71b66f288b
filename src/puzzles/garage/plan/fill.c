/* Plans as a person would: one car after another is pushed through the rest, and then left alone.
 *
 * A car can be pushed anywhere as long as the unfinished spots are joined by circuits. So the
 * garage is thought of as built up from ears, each a path with both ends on what was there before,
 * and the ears are filled in the opposite order. On a grid most are one spot, and those at a corner
 * two. */
#include "puzzles/garage/plan/construct.h"

#include <string.h>

enum { CHEAP_SWAP = 40 }; /* moves */

/* Its spots run from the one beside `entry` to the one beside `exit`. A spot beyond a bridge, and a
 * path that ends where it began, have no exit. */
typedef struct {
    const uint32_t *spots;
    uint32_t length, entry, exit;
} Ear;

typedef struct {
    Draft *draft;
    uint32_t other_kind;
    uint32_t *order; /* of all spots, ear by ear */
    Ear *ears;
    uint32_t ear_count;
    uint32_t *goal; /* the true goal, with its empty spots moved to the first ears */

    bool *is_listed; /* in `order` */
    bool *is_needed; /* the kinds that the ear at hand asks for */
} Filling;

/* ---- One car ---- */

/* A blocked car swaps its way on while that is cheap, and then goes the rest in one long swap. */
static void swap_into(Draft *draft, uint32_t car, uint32_t spot)
{
    for (size_t cost = 0; draft->spot_of[car] != spot;) {
        if (cost > CHEAP_SWAP && draft->car_at[spot] != 0) {
            swap_cars(draft, car, draft->car_at[spot]);
            return;
        }
        const uint32_t distance = draft->route.spots[draft->spot_of[car]].distance;
        const size_t before = draft->count;
        if (!advance_by_swaps(draft, car, distance - 1, SIZE_MAX))
            return;
        cost = draft->count - before;
    }
}

/* With one empty spot it takes a third car, which must be unfinished and of the same block. */
static void cycle_into(Draft *draft, uint32_t car, uint32_t spot)
{
    const Layout *layout = draft->layout;
    if (draft->car_at[spot] == 0)
        draft_move(draft, draft->route.queue[1], spot);
    const uint32_t empty = draft_nearest_empty(draft, spot);
    if (empty == NO_SPOT)
        return;
    const uint32_t block = layout_block_towards(layout, spot, empty);
    const BlockShape shape = layout->spots[block].shape;
    if ((shape != BLOCK_BIPARTITE && shape != BLOCK_GENERAL) ||
        layout_block_towards(layout, draft->spot_of[car], empty) != block)
        return;
    flood_start_at(&draft->near, spot);
    for (uint32_t at; (at = draft_next(draft, &draft->near)) != NO_SPOT;)
        if (at != spot && at != empty && draft->car_at[at] != car &&
            layout_block_towards(layout, at, empty) == block) {
            cycle_cars(draft, block, (uint32_t[]){car, draft->car_at[spot], draft->car_at[at]});
            return;
        }
}

/* Brings the nearest unfinished car of a kind to the spot; for GARAGE_ANY, one that the ear does
 * not need. It is only pushed, unless `exchanges`. */
static bool bring(Filling *filling, uint32_t kind, uint32_t spot, bool exchanges)
{
    Draft *draft = filling->draft;
    flood_start_at(&draft->route, spot);
    for (uint32_t at; (at = draft_next(draft, &draft->route)) != NO_SPOT;) {
        const uint32_t car = draft->car_at[at], found = draft->kind_of[car];
        if (car == 0 || (kind == GARAGE_ANY ? filling->is_needed[found] : found != kind))
            continue;
        const bool has_room = draft->empty_below[draft->layout->spots[spot].root] > 1;
        if (!draft_advance(draft, car, 0) && exchanges && !draft_is_halted(draft))
            (has_room ? swap_into : cycle_into)(draft, car, spot);
        return draft->spot_of[car] == spot;
    }
    return false;
}

/* ---- One ear ---- */

static uint32_t kind_for(const Filling *filling, uint32_t spot)
{
    const uint32_t kind = filling->goal[spot];
    return kind == GARAGE_ANY && filling->other_kind != 0 ? filling->other_kind : kind;
}

static void flag_cars(Draft *draft, Ear ear, uint8_t flags)
{
    for (uint32_t i = 0; i < ear.length; i++)
        draft->flags[draft->car_at[ear.spots[i]]] = flags;
    draft->flags[0] = 0;
}

/* With exchanges it goes on past a spot that fails, since all is sorted out at the end. */
static bool fill_one_by_one(Filling *filling, Ear ear, bool exchanges)
{
    Draft *draft = filling->draft;
    for (uint32_t i = ear.length; i-- > 0 && filling->goal[ear.spots[i]] != GARAGE_EMPTY;) {
        const uint32_t spot = ear.spots[i];
        if (!bring(filling, kind_for(filling, spot), spot, exchanges) && !exchanges)
            return false;
        flag_cars(draft, (Ear){&spot, .length = 1}, CAR_FINISHED);
    }
    return true;
}

static uint32_t first_gap(const Draft *draft, Ear ear)
{
    uint32_t gap = 0;
    while (gap < ear.length && draft->car_at[ear.spots[gap]] != 0)
        gap++;
    return gap;
}

/* Pushes a car of the kind in at the entry, and so the last one out unless there is a gap. */
static bool feed(Filling *filling, Ear ear, uint32_t kind)
{
    Draft *draft = filling->draft;
    flag_cars(draft, ear, CAR_FINISHED);
    const bool takes_any = first_gap(draft, ear) < ear.length && draft->car_at[ear.entry] != 0;
    if (!takes_any && !bring(filling, kind, ear.entry, true))
        return false;
    const uint32_t car = draft->car_at[ear.entry];
    uint32_t gap = first_gap(draft, ear);
    if (gap == ear.length) {
        draft->flags[car] = CAR_PINNED;
        const bool has_room = draft_vacate(draft, ear.exit);
        draft->flags[car] = 0;
        if (!has_room)
            return false;
        draft->flags[draft->car_at[ear.spots[--gap]]] = 0;
        draft_move(draft, ear.spots[gap], ear.exit);
    }
    for (; gap > 0; gap--)
        draft_move(draft, ear.spots[gap - 1], ear.spots[gap]);
    draft_move(draft, ear.entry, ear.spots[0]);
    return !draft_is_halted(draft);
}

/* Feeds the ear its cars, the farthest first, like a conveyor. If one of them is inside, the ear is
 * flushed with others and it starts again. */
static bool fill_by_feeding(Filling *filling, Ear ear)
{
    for (uint32_t i = 0; i < ear.length && first_gap(filling->draft, ear) < ear.length; i++)
        if (!feed(filling, ear, GARAGE_ANY))
            return false;
    for (int attempt = 0; attempt < 2; attempt++) {
        for (uint32_t i = 0; i < attempt * ear.length; i++)
            if (!feed(filling, ear, GARAGE_ANY))
                return false;
        uint32_t left = ear.length;
        while (left > 0 && feed(filling, ear, kind_for(filling, ear.spots[left - 1])))
            left--;
        if (left == 0)
            return true;
    }
    return false;
}

static void mark_needed(Filling *filling, Ear ear, bool is_needed)
{
    for (uint32_t i = 0; i < ear.length; i++)
        if (filling->goal[ear.spots[i]] != GARAGE_ANY)
            filling->is_needed[filling->goal[ear.spots[i]]] = is_needed;
}

static void fill_ear(Filling *filling, Ear ear)
{
    Draft *draft = filling->draft;
    if (ear.length > 1 && ear.exit != NO_SPOT && filling->goal[ear.spots[0]] != GARAGE_EMPTY) {
        const size_t before = draft->count;
        if (fill_one_by_one(filling, ear, false))
            return;
        flag_cars(draft, ear, 0);
        draft_rewind(draft, before);
        mark_needed(filling, ear, true);
        const bool is_fed = fill_by_feeding(filling, ear);
        mark_needed(filling, ear, false);
        flag_cars(draft, ear, 0);
        if (!is_fed)
            draft_rewind(draft, before);
    }
    fill_one_by_one(filling, ear, true);
}

/* ---- The ears ---- */

/* The shortest ear that begins with the lane from `entry` to `first`. */
static Ear find_ear(Filling *filling, uint32_t entry, uint32_t first, uint32_t *spots)
{
    Draft *draft = filling->draft;
    const Layout *layout = draft->layout;
    const uint32_t block = layout_block_between(layout, entry, first);
    bool is_block_new = true;
    FOR_EACH_NEIGHBOUR (next, layout->roads, entry)
        is_block_new &=
            !filling->is_listed[next] || layout_block_between(layout, entry, next) != block;
    Flood *near = &draft->near;
    flood_start_at(near, first);
    uint32_t last = first, exit = NO_SPOT;
    while (exit == NO_SPOT && near->taken < near->count) {
        last = near->queue[near->taken++];
        effort_spend(draft->effort, roads_degree(layout->roads, last) / 8);
        FOR_EACH_NEIGHBOUR (next, layout->roads, last)
            if (!filling->is_listed[next] && layout_block_between(layout, last, next) == block)
                flood_add(near, next, last);
            else if (filling->is_listed[next] && (next != entry || (is_block_new && last != first)))
                exit = next;
    }
    effort_spend(draft->effort, 2 * near->taken + roads_degree(layout->roads, entry) / 4);
    const uint32_t length = near->spots[last].distance + 1;
    for (uint32_t i = length; i-- > 0; last = near->spots[last].from) {
        spots[i] = last;
        filling->is_listed[last] = true;
    }
    return (Ear){spots, length, entry, exit == entry ? NO_SPOT : exit};
}

/* Builds a region up from a spot that ends empty, nearest ears first. */
static void list_ears(Filling *filling, uint32_t root, const uint32_t *true_goal)
{
    Draft *draft = filling->draft;
    uint32_t *order = filling->order + draft->layout->spots[root].rank, count = 1;
    order[0] = root;
    FOR_EACH_IN_REGION (spot, draft->layout, root)
        if (true_goal[spot] == GARAGE_EMPTY) {
            order[0] = spot > order[0] || true_goal[order[0]] != GARAGE_EMPTY ? spot : order[0];
        }
    filling->is_listed[order[0]] = true;
    flood_start_at(&draft->route, order[0]);
    for (uint32_t spot;
         !draft_is_halted(draft) && (spot = draft_next(draft, &draft->route)) != NO_SPOT;)
        if (!filling->is_listed[spot]) {
            const Ear ear = find_ear(filling, draft->route.spots[spot].from, spot, order + count);
            filling->ears[filling->ear_count++] = ear;
            count += ear.length;
        }
    for (uint32_t i = 0; i < count; i++)
        filling->goal[order[i]] = i < draft->empty_below[root] ? GARAGE_EMPTY : GARAGE_ANY;
}

/* The empty spots are needed to the end, so the spots that are filled last must be the empty ones.
 * `ending` moves them there from the true goal, and its moves in reverse finish the plan. */
static bool fill(Filling *filling, Draft *ending, const uint32_t *true_goal)
{
    Draft *draft = filling->draft;
    FOR_EACH_REGION (root, draft->layout)
        list_ears(filling, root, true_goal);
    draft_load(ending, true_goal);
    if (draft_is_halted(draft) || !draft_match_empty(ending, filling->goal))
        return false;
    draft_save(ending, filling->goal);
    draft->spared = CAR_PINNED | CAR_FINISHED;
    const size_t before = draft->count;
    uint32_t left = filling->ear_count;
    for (; left > 0 && !draft_must_stop(draft, before); left--)
        fill_ear(filling, filling->ears[left - 1]);
    draft->spared = CAR_PINNED;
    memset(draft->flags, 0, draft->garage->spot_count + 1);
    if (left > 0)
        return false;
    draft->pause_at = UINT64_MAX; /* starting again would undo what the exchanges have done */
    if (!finish_by_exchanges(draft, filling->goal))
        return false;
    draft_reverse(draft, ending->moves, ending->count);
    return !draft_is_halted(draft);
}

bool finish_by_filling(Draft *draft, const uint32_t *goal, uint32_t other_kind)
{
    const uint32_t count = draft->garage->spot_count;
    Arena arena = {.budget = draft->effort->budget};
    Filling filling = {
        .draft = draft,
        .other_kind = other_kind,
        .order = arena_take(&arena, count, sizeof *filling.order),
        .ears = arena_take(&arena, count, sizeof *filling.ears),
        .goal = arena_take(&arena, count, sizeof *filling.goal),

        .is_listed = arena_take_zeroed(&arena, count, sizeof(bool)),
        .is_needed = arena_take_zeroed(&arena, draft->garage->kind_count, sizeof(bool)),
    };
    Draft ending;
    const bool is_filled = draft_open(&ending, draft->garage, draft->layout, draft->effort, &arena)
                               ? fill(&filling, &ending, goal)
                               : effort_halt(draft->effort, HALT_MEMORY);
    arena_release_all(&arena);
    return is_filled;
}
