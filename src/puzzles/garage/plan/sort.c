/* Sorts the cars of each class, by exchanges that disturb nothing else. */
#include "puzzles/garage/plan/classes.h"
#include "puzzles/garage/plan/construct.h"
#include "puzzles/garage/plan/wilson.h"

#include <assert.h>

typedef struct {
    Draft *draft;
    const uint32_t *goal;
    size_t count; /* of the draft's moves at the start */
    Classes classes;
    uint32_t *class_of; /* each spot's; no exchange changes it */
    uint32_t *kinds, *spots, *have, *want, *by_kind;
} Sorting;

static bool is_wrong(const Sorting *sorting, uint32_t spot)
{
    return !garage_suits(sorting->goal[spot], draft_kind_at(sorting->draft, spot));
}

/* The nearest car of the spot's class that the goal does not want where it is, other than `taken`.
 * `kind` may be GARAGE_ANY. Returns its spot, or NO_SPOT. */
static uint32_t find_loose_car(Sorting *sorting, uint32_t spot, uint32_t kind, uint32_t taken)
{
    Draft *draft = sorting->draft;
    flood_start_at(&draft->near, spot);
    for (uint32_t at; (at = draft_next(draft, &draft->near)) != NO_SPOT;)
        if (at != spot && at != taken && sorting->class_of[at] == sorting->class_of[spot] &&
            garage_suits(kind, draft_kind_at(draft, at)) &&
            sorting->goal[at] != draft_kind_at(draft, at))
            return at;
    return NO_SPOT;
}

static bool sort_by_swaps(Sorting *sorting, uint32_t root)
{
    Draft *draft = sorting->draft;
    FOR_EACH_IN_REGION (spot, draft->layout, root) {
        if (!is_wrong(sorting, spot))
            continue;
        if (draft_must_stop(sorting->draft, sorting->count))
            return false;
        const uint32_t source = find_loose_car(sorting, spot, sorting->goal[spot], NO_SPOT);
        if (source == NO_SPOT || !swap_cars(draft, draft->car_at[source], draft->car_at[spot]))
            return false;
    }
    return true;
}

/* Lists the spots of a block that hold cars, but for its entrance, with the kinds that they have
 * and want. Returns how many there are. */
static uint32_t list_cars(Sorting *sorting, uint32_t block, uint32_t entrance)
{
    const Draft *draft = sorting->draft;
    const uint32_t spot_count = layout_list_block(draft->layout, block, sorting->spots);
    uint32_t count = 0;
    for (uint32_t i = 0; i < spot_count; i++) {
        const uint32_t spot = sorting->spots[i];
        if (spot == entrance || draft->car_at[spot] == 0)
            continue;
        sorting->spots[count] = spot;
        sorting->have[count] = sorting->kinds[spot] = draft_kind_at(draft, spot);
        sorting->want[count++] = sorting->goal[spot];
    }
    return count;
}

/* Every car of a ring goes to the next one's spot, round after round. */
static bool rotate_ring(Sorting *sorting, uint32_t block, uint32_t entrance)
{
    Draft *draft = sorting->draft;
    const uint32_t count = list_cars(sorting, block, entrance);
    int32_t rotation;
    if (!find_rotation(sorting->have, sorting->want, count, draft->effort, &rotation))
        return false;
    uint32_t *ring = sorting->spots;
    const uint32_t size = layout_list_block(draft->layout, block, ring);
    assert(size > 2);
    const uint32_t ahead = rotation > 0 ? 1 : size - 1, behind = size - ahead;
    uint32_t start = 0; /* an empty spot that follows a car */
    while (rotation != 0 &&
           (draft->car_at[ring[start]] != 0 || draft->car_at[ring[(start + behind) % size]] == 0))
        start++;
    /* That car makes room for the one behind it, and so on round, and then finishes its own trip.
     */
    for (int32_t round = rotation < 0 ? -rotation : rotation; round > 0; round--) {
        uint32_t gap = start, at = gap;
        for (uint32_t moved = 0; moved <= count && !draft_is_halted(draft);) {
            at = (at + behind) % size;
            if (draft->car_at[ring[at]] == 0)
                continue;
            for (uint32_t step = at; step != gap; step = (step + ahead) % size)
                draft_move(draft, ring[step], ring[(step + ahead) % size]);
            gap = at;
            moved++;
        }
    }
    return true;
}

static bool tour_theta_0(Sorting *sorting, uint32_t block, uint32_t entrance)
{
    Draft *draft = sorting->draft;
    list_cars(sorting, block, entrance);
    Theta0Tour tour;
    if (!find_theta_0_tour(draft->layout, block, entrance, sorting->kinds, sorting->goal,
                           draft->effort, &tour))
        return false;
    for (uint32_t i = 0; i < tour.moves; i++)
        draft_move(draft, tour.spots[i + 1], tour.spots[i]);
    return true;
}

/* Takes the empty spot round the nearest circuit of odd length, which is an odd permutation. */
static bool tour_odd_circuit(Sorting *sorting, uint32_t block, uint32_t entrance)
{
    Draft *draft = sorting->draft;
    const Flood *route = &draft->route;
    flood_start_at(&draft->route, entrance);
    for (uint32_t spot; (spot = draft_next(draft, &draft->route)) != NO_SPOT;)
        FOR_EACH_NEIGHBOUR (next, draft->layout->roads, spot)
            if (flood_has(route, next) &&
                route->spots[next].distance == route->spots[spot].distance &&
                layout_block_between(draft->layout, spot, next) == block) {
                draft_walk_route(draft, entrance, spot);
                draft_move(draft, next, spot);
                draft_walk_route(draft, next, entrance);
                return true;
            }
    return false;
}

/* Does one of the above from the block's entrance, and leaves the other blocks as they were. */
static bool visit_block(Sorting *sorting, uint32_t block, uint32_t empty,
                        bool (*tour)(Sorting *, uint32_t block, uint32_t entrance))
{
    Draft *draft = sorting->draft;
    const uint32_t entrance = layout_entrance(draft->layout, block, empty);
    const size_t setup = draft->count;
    if (!draft_vacate(draft, entrance))
        return false;
    const size_t setup_end = draft->count;
    if (!tour(sorting, block, entrance))
        return false;
    draft_retrace(draft, setup, setup_end);
    return true;
}

static bool cycle_spots(Sorting *sorting, uint32_t first, uint32_t second, uint32_t third)
{
    Draft *draft = sorting->draft;
    const uint32_t cars[] = {draft->car_at[first], draft->car_at[second], draft->car_at[third]};
    return cycle_cars(draft, sorting->class_of[first], cars);
}

/* The last two wrong cars can only be swapped together with two cars that are alike. */
static bool swap_with_twins(Sorting *sorting, uint32_t one, uint32_t other, uint32_t count)
{
    uint32_t first = NO_SPOT, second = NO_SPOT;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t spot = sorting->spots[i];
        uint32_t *seen = &sorting->by_kind[draft_kind_at(sorting->draft, spot)];
        if (*seen != 0) {
            first = *seen - 1;
            second = spot;
        }
        *seen = spot + 1;
    }
    for (uint32_t i = 0; i < count; i++)
        sorting->by_kind[sorting->have[i]] = 0;
    if (first == NO_SPOT)
        return false;
    if (first == one || second == one)
        return cycle_spots(sorting, one, first == one ? second : first, other);
    if (first == other || second == other)
        return cycle_spots(sorting, other, first == other ? second : first, one);
    return cycle_spots(sorting, one, other, first) && cycle_spots(sorting, first, one, second);
}

static bool sort_by_cycles(Sorting *sorting, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t spot = sorting->spots[i];
        if (!is_wrong(sorting, spot))
            continue;
        if (draft_must_stop(sorting->draft, sorting->count))
            return false;
        const uint32_t source = find_loose_car(sorting, spot, sorting->goal[spot], NO_SPOT);
        if (source == NO_SPOT)
            return false;
        /* The third is the car that belongs in `source` if possible, to put two right at once. */
        uint32_t third = find_loose_car(sorting, source, sorting->goal[source], spot);
        if (third == NO_SPOT)
            third = find_loose_car(sorting, spot, GARAGE_ANY, source);
        if (third == NO_SPOT ? !swap_with_twins(sorting, source, spot, count)
                             : !cycle_spots(sorting, source, spot, third))
            return false;
    }
    return true;
}

static bool sort_block(Sorting *sorting, uint32_t block, uint32_t empty)
{
    const Layout *layout = sorting->draft->layout;
    const uint32_t count = list_cars(sorting, block, layout_entrance(layout, block, empty));
    bool is_sorted = true;
    for (uint32_t i = 0; i < count; i++)
        is_sorted &= !is_wrong(sorting, sorting->spots[i]);
    const BlockShape shape = layout->spots[block].shape;
    if (is_sorted || shape == BLOCK_BRIDGE)
        return is_sorted;
    if (shape == BLOCK_RING || shape == BLOCK_THETA_0)
        return visit_block(sorting, block, empty, shape == BLOCK_RING ? rotate_ring : tour_theta_0);
    if (needs_odd_permutation(sorting->have, sorting->want, count, sorting->by_kind) &&
        !visit_block(sorting, block, empty, tour_odd_circuit))
        return false;
    return sort_by_cycles(sorting, count);
}

static bool sort_region(Sorting *sorting, uint32_t root)
{
    Draft *draft = sorting->draft;
    const Layout *layout = draft->layout;
    classes_load(&sorting->classes, root, sorting->goal);
    uint32_t empty = NO_SPOT;
    FOR_EACH_IN_REGION (spot, layout, root) {
        const bool is_empty = sorting->goal[spot] == GARAGE_EMPTY;
        sorting->class_of[spot] = is_empty ? NO_SPOT : class_at(&sorting->classes, spot);
        empty = is_empty ? spot : empty;
    }
    const uint32_t empty_count = classes_count_empty(&sorting->classes, root);
    if (empty_count > 1 && layout_is_ring(layout, root))
        return rotate_ring(sorting, layout->order[layout->spots[root].rank + 1], NO_SPOT);
    if (empty_count != 1)
        return sort_by_swaps(sorting, root);
    FOR_EACH_IN_REGION (spot, layout, root)
        if (spot != root && layout->spots[spot].block == spot && !sort_block(sorting, spot, empty))
            return false;
    return true;
}

bool finish_by_exchanges(Draft *draft, const uint32_t *goal)
{
    const uint32_t count = draft->garage->spot_count;
    Arena arena = {.budget = draft->effort->budget};
    Sorting sorting = {
        .draft = draft,
        .goal = goal,
        .count = draft->count,
        .class_of = arena_take(&arena, count, sizeof(uint32_t)),
        .kinds = arena_take_zeroed(&arena, count, sizeof(uint32_t)),
        .spots = arena_take(&arena, count, sizeof(uint32_t)),
        .have = arena_take(&arena, count, sizeof(uint32_t)),
        .want = arena_take(&arena, count, sizeof(uint32_t)),
        .by_kind = arena_take_zeroed(&arena, draft->garage->kind_count, sizeof(uint32_t)),
    };
    if (!classes_open(&sorting.classes, draft->layout, &arena))
        effort_halt(draft->effort, HALT_MEMORY);
    bool is_sorted = effort_spend(draft->effort, 8 * count) && draft_match_empty(draft, goal);
    FOR_EACH_REGION (root, draft->layout)
        is_sorted = is_sorted && sort_region(&sorting, root);
    arena_release_all(&arena);
    return is_sorted && !draft_is_halted(draft);
}
