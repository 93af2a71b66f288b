/* An arrangement can be reached exactly if each of its spots asks for a kind that the spot's class
 * has, and the few blocks that limit the order within a class allow it.
 *
 * Which class a spot belongs to depends on where the empty spots end up, and "*" leaves that open.
 * Each named spot then bounds the number of empty spots in a subtree or two, and one pass up the
 * tree and one down find a placing within all the bounds. That settles it unless a kind is spread
 * over classes or a block objects; then other placings are tried. */
#include "puzzles/garage/plan/feasible.h"

#include "puzzles/garage/plan/classes.h"
#include "puzzles/garage/plan/wilson.h"
#include "search/random.h"

#include <stdlib.h>

enum {
    WORK_PER_SPOT = 8,             /* to look up its class, or to sort it */
    MOST_SPOTS_TO_CHECK = 1 << 21, /* over all the placings that are tried */
    MOST_RING_STARTS = 64,
};

typedef struct {
    int32_t least, most;
} Range;

typedef struct {
    const Layout *layout;
    const uint32_t *now, *final;
    uint32_t *goal;
    Effort *effort;
    Classes classes;

    /* The region at hand. */
    uint32_t root, empty_count;
    uint64_t *cars; /* kind and class, sorted */
    uint32_t car_count;
    uint32_t *open_spots; /* where `final` takes anything */
    uint32_t open_count;
    uint32_t spare_count; /* of empty spots that `final` does not name */
    Range *ranges;        /* of the empty spots that each subtree may end with */

    uint32_t unserved_count; /* of named spots whose class lacks their car, at the last check */

    /* Scratch. */
    int32_t *counts;
    uint32_t *by_kind, *spots, *have, *want, *shifted, *chosen;
} Decision;

static const Feasibility feasible = {.is = FEASIBLE};

static uint32_t region_size(const Decision *decision)
{
    return decision->layout->spots[decision->root].size;
}

static bool is_named_car(uint32_t final)
{
    return final != GARAGE_EMPTY && final != GARAGE_ANY;
}

/* Blames a car that `final` wants in `target`. */
static Feasibility out_of_order(const Decision *decision, uint32_t target)
{
    uint32_t blamed = target;
    FOR_EACH_IN_REGION (spot, decision->layout, decision->root)
        if (decision->now[spot] == decision->final[target] &&
            (blamed == target || decision->now[spot] != decision->final[spot]))
            blamed = spot;
    return (Feasibility){INFEASIBLE, GARAGE_STUCK_ORDER, blamed};
}

static Feasibility block_out_of_order(const Decision *decision, uint32_t count)
{
    uint32_t target = decision->spots[0];
    for (uint32_t i = count; i-- > 0;) {
        const uint32_t spot = decision->spots[i];
        if (is_named_car(decision->final[spot]) && decision->final[spot] != decision->now[spot])
            target = spot;
    }
    return out_of_order(decision, target);
}

/* ---- The region's cars ---- */

static uint64_t car_key(uint32_t kind, uint32_t class)
{
    return (uint64_t)kind << 32 | class;
}

static int compare_keys(const void *left, const void *right)
{
    const uint64_t *a = left, *b = right;
    return (*a > *b) - (*a < *b);
}

static uint32_t cars_before(const Decision *decision, uint32_t kind, uint32_t class)
{
    uint32_t low = 0;
    for (uint32_t high = decision->car_count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (decision->cars[middle] < car_key(kind, class))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool class_has(const Decision *decision, uint32_t class, uint32_t kind)
{
    const uint32_t at = cars_before(decision, kind, class);
    return at < decision->car_count && decision->cars[at] == car_key(kind, class);
}

/* Whether the region has the cars and the empty spots that `final` names in it. */
static bool has_what_is_named(Decision *decision)
{
    bool has_all = true;
    FOR_EACH_IN_REGION (spot, decision->layout, decision->root)
        decision->by_kind[decision->now[spot]]++;
    decision->empty_count = decision->by_kind[GARAGE_EMPTY];
    decision->open_count = 0;
    FOR_EACH_IN_REGION (spot, decision->layout, decision->root) {
        const uint32_t final = decision->goal[spot] = decision->final[spot];
        if (final == GARAGE_ANY)
            decision->open_spots[decision->open_count++] = spot;
        else if (decision->by_kind[final] > 0)
            decision->by_kind[final]--;
        else
            has_all = false;
    }
    decision->spare_count = decision->by_kind[GARAGE_EMPTY];
    FOR_EACH_IN_REGION (spot, decision->layout, decision->root)
        decision->by_kind[decision->now[spot]] = 0;
    return has_all;
}

static bool list_cars(Decision *decision)
{
    classes_load(&decision->classes, decision->root, decision->now);
    decision->car_count = 0;
    FOR_EACH_IN_REGION (spot, decision->layout, decision->root)
        if (decision->now[spot] != GARAGE_EMPTY)
            decision->cars[decision->car_count++] =
                car_key(decision->now[spot], class_at(&decision->classes, spot));
    if (!effort_spend(decision->effort, WORK_PER_SPOT * region_size(decision)))
        return false;
    qsort(decision->cars, decision->car_count, sizeof *decision->cars, compare_keys);
    return effort_spend(decision->effort, WORK_PER_SPOT * decision->car_count);
}

/* ---- A goal that names all its empty spots ---- */

static Feasibility check_classes(Decision *decision)
{
    classes_load(&decision->classes, decision->root, decision->goal);
    int32_t *taken = decision->counts;
    for (uint32_t i = 0; i < decision->car_count; i++)
        taken[i] = 0;
    uint32_t unserved = NO_SPOT;
    decision->unserved_count = 0;
    FOR_EACH_IN_REGION (spot, decision->layout, decision->root) {
        const uint32_t kind = decision->goal[spot];
        if (!is_named_car(kind))
            continue;
        const uint32_t class = class_at(&decision->classes, spot);
        const uint32_t first = cars_before(decision, kind, class);
        const uint32_t at =
            class_has(decision, class, kind) ? first + taken[first]++ : decision->car_count;
        if (at >= decision->car_count || decision->cars[at] != car_key(kind, class)) {
            unserved = unserved == NO_SPOT ? spot : unserved;
            decision->unserved_count++;
        }
    }
    return unserved == NO_SPOT ? feasible : out_of_order(decision, unserved);
}

/* `kinds` has the cars of the block's class in its spots, but for the entrance. */
static Feasibility check_block(Decision *decision, uint32_t block, uint32_t entrance,
                               const uint32_t *kinds)
{
    const Layout *layout = decision->layout;
    const uint32_t spot_count = layout_list_block(layout, block, decision->spots);
    uint32_t count = 0;
    for (uint32_t i = 0, wanted = 0; i < spot_count; i++) {
        const uint32_t spot = decision->spots[i];
        if (spot != entrance && kinds[spot] != GARAGE_EMPTY)
            decision->have[count++] = kinds[spot];
        if (spot != entrance && decision->goal[spot] != GARAGE_EMPTY)
            decision->want[wanted++] = decision->goal[spot];
    }
    const BlockShape shape = layout->spots[block].shape;
    int32_t rotation;
    Theta0Tour tour;
    if (shape == BLOCK_BIPARTITE &&
        needs_odd_permutation(decision->have, decision->want, count, decision->by_kind))
        return (Feasibility){INFEASIBLE, GARAGE_STUCK_PARITY, block};
    if ((shape == BLOCK_RING &&
         !find_rotation(decision->have, decision->want, count, decision->effort, &rotation)) ||
        (shape == BLOCK_THETA_0 && !find_theta_0_tour(layout, block, entrance, kinds,
                                                      decision->goal, decision->effort, &tour)))
        return block_out_of_order(decision, spot_count);
    return feasible;
}

/* Fills `shifted` with the cars as they stand once the only empty spot has gone along the tree to
 * its place in the goal, and returns that. */
static uint32_t shift_empty_spot(Decision *decision)
{
    const Layout *layout = decision->layout;
    uint32_t from = 0, to = 0;
    FOR_EACH_IN_REGION (spot, layout, decision->root) {
        decision->shifted[spot] = decision->now[spot];
        from = decision->now[spot] == GARAGE_EMPTY ? spot : from;
        to = decision->goal[spot] == GARAGE_EMPTY ? spot : to;
    }
    for (; !layout_is_below(layout, to, from); from = layout->spots[from].parent)
        decision->shifted[from] = decision->now[layout->spots[from].parent];
    for (uint32_t spot = to; spot != from; spot = layout->spots[spot].parent)
        decision->shifted[layout->spots[spot].parent] = decision->now[spot];
    decision->shifted[to] = GARAGE_EMPTY;
    return to;
}

static Feasibility check_goal(Decision *decision)
{
    const Layout *layout = decision->layout;
    const uint32_t root = decision->root;
    effort_spend(decision->effort, WORK_PER_SPOT * region_size(decision));
    Feasibility result = check_classes(decision);
    if (result.is != FEASIBLE || decision->empty_count == 0)
        return result;
    if (layout_is_ring(layout, root))
        return check_block(decision, layout->order[layout->spots[root].rank + 1], NO_SPOT,
                           decision->now);
    if (decision->empty_count > 1)
        return result;
    const uint32_t empty = shift_empty_spot(decision);
    FOR_EACH_IN_REGION (spot, layout, root)
        if (result.is == FEASIBLE && layout->spots[spot].block == spot &&
            layout->spots[spot].shape != BLOCK_BRIDGE)
            result = check_block(decision, spot, layout_entrance(layout, spot, empty),
                                 decision->shifted);
    return result;
}

/* ---- Where the spare empty spots may end ---- */

static void narrow(Range *range, int32_t least, int32_t most)
{
    range->least = least > range->least ? least : range->least;
    range->most = most < range->most ? most : range->most;
}

/* As the number of empty spots below a spot of a corridor grows, its class runs from that of the
 * hub above, through those of trapped cars, to that of the hub below. */
static void bound_corridor_spot(Decision *decision, uint32_t spot, uint32_t kind)
{
    const LayoutSpot *spots = decision->layout->spots, *at = &spots[spot];
    const int32_t all = (int32_t)decision->empty_count;
    const int32_t to_top = (int32_t)(at->depth - spots[at->top].depth);
    const int32_t to_bottom = (int32_t)(spots[at->bottom].depth - at->depth);
    Range trapped = {0, all}, hull = {all + 1, -1};
    narrow(&trapped, all - to_top, to_bottom);
    if (trapped.least <= trapped.most) {
        const uint32_t base =
            class_in_corridor(&decision->classes, spot, trapped.least) - trapped.least;
        const uint32_t first = cars_before(decision, kind, base + trapped.least);
        const uint32_t end = cars_before(decision, kind, base + trapped.most + 1);
        if (first < end)
            hull = (Range){(int32_t)((uint32_t)decision->cars[first] - base),
                           (int32_t)((uint32_t)decision->cars[end - 1] - base)};
    }
    if (all > to_top && class_has(decision, decision->classes.groups[at->top], kind))
        hull = (Range){0, hull.most < 0 ? all - to_top - 1 : hull.most};
    if (all > to_bottom && class_has(decision, decision->classes.groups[at->bottom], kind))
        hull = (Range){hull.least > all ? to_bottom + 1 : hull.least, all};
    narrow(&decision->ranges[spot], hull.least, hull.most);
}

/* Demands or forbids that all the empty spots lie beyond one of a hub's bridges. */
static void bound_bridge(Decision *decision, uint32_t hub, uint32_t bridge, bool has_all)
{
    const int32_t all = (int32_t)decision->empty_count;
    if (bridge == hub)
        narrow(&decision->ranges[hub], has_all ? 0 : 1, has_all ? 0 : all);
    else
        narrow(&decision->ranges[bridge], has_all ? all : 0, has_all ? all : all - 1);
}

static void bound_hub(Decision *decision, uint32_t hub, uint32_t kind)
{
    const Layout *layout = decision->layout;
    bool may_be_held =
        decision->empty_count > 1 && class_has(decision, decision->classes.groups[hub], kind);
    uint32_t bridge = NO_SPOT, bridge_count = 0;
    FOR_EACH_NEIGHBOUR (next, layout->roads, hub) {
        const uint32_t block = layout_block_between(layout, hub, next);
        const bool suits = class_has(decision, class_facing(&decision->classes, hub, next), kind);
        if (layout->spots[block].shape != BLOCK_BRIDGE) {
            may_be_held |= suits;
        } else if (suits) {
            bridge = block;
            bridge_count++;
        } else {
            bound_bridge(decision, hub, block, false);
        }
    }
    effort_spend(decision->effort, WORK_PER_SPOT * roads_degree(layout->roads, hub));
    if (!may_be_held && bridge_count == 1)
        bound_bridge(decision, hub, bridge, true);
    else if (!may_be_held && bridge_count == 0)
        decision->ranges[hub].most = -1;
}

/* Sets `ranges`. If they leave no placing, it blames a named spot near the clash. */
static Feasibility bound_subtrees(Decision *decision)
{
    const Layout *layout = decision->layout;
    const int32_t all = (int32_t)decision->empty_count;
    const uint32_t first = layout->spots[decision->root].rank;
    FOR_EACH_IN_REGION (spot, layout, decision->root)
        decision->ranges[spot] = (Range){spot == decision->root ? all : 0, all};
    uint32_t named = NO_SPOT;
    FOR_EACH_IN_REGION (spot, layout, decision->root)
        if (is_named_car(decision->final[spot])) {
            (layout->spots[spot].is_hub ? bound_hub : bound_corridor_spot)(decision, spot,
                                                                           decision->final[spot]);
            named = spot;
        }
    for (uint32_t rank = first + region_size(decision); rank-- > first;) {
        const uint32_t spot = layout->order[rank], final = decision->final[spot];
        Range sum = {final == GARAGE_EMPTY, !is_named_car(final)};
        FOR_EACH_NEIGHBOUR (next, layout->roads, spot)
            if (layout->spots[next].parent == spot) {
                sum.least += decision->ranges[next].least;
                sum.most += decision->ranges[next].most;
            }
        named = is_named_car(final) ? spot : named;
        narrow(&decision->ranges[spot], sum.least, sum.most);
        if (decision->ranges[spot].least > decision->ranges[spot].most)
            return out_of_order(decision, named);
    }
    return feasible;
}

/* Moves `count` towards `wish` as far as the range allows, and returns by how much. */
static int32_t approach(int32_t *count, int32_t wish, Range range)
{
    const int32_t before = *count;
    *count = wish < range.least ? range.least : wish > range.most ? range.most : wish;
    return *count - before;
}

/* Empties the `chosen` open spots in `goal`, or others where the ranges demand it. */
static void place_empty_spots(Decision *decision)
{
    const Layout *layout = decision->layout;
    const uint32_t first = layout->spots[decision->root].rank;
    int32_t *counts = decision->counts;
    FOR_EACH_IN_REGION (spot, layout, decision->root)
        decision->goal[spot] = decision->final[spot];
    for (uint32_t i = 0; i < decision->spare_count; i++)
        decision->goal[decision->open_spots[decision->chosen[i]]] = GARAGE_EMPTY;
    FOR_EACH_IN_REGION (spot, layout, decision->root)
        counts[spot] = decision->goal[spot] == GARAGE_EMPTY;
    for (uint32_t rank = first + region_size(decision); --rank > first;)
        counts[layout->spots[layout->order[rank]].parent] += counts[layout->order[rank]];
    FOR_EACH_IN_REGION (spot, layout, decision->root) {
        int32_t own = decision->goal[spot] == GARAGE_EMPTY, left = counts[spot] - own;
        FOR_EACH_NEIGHBOUR (next, layout->roads, spot)
            if (layout->spots[next].parent == spot) {
                approach(&counts[next], counts[next], decision->ranges[next]);
                left -= counts[next];
            }
        if (decision->final[spot] == GARAGE_ANY) {
            left -= approach(&own, own + left, (Range){0, 1});
            decision->goal[spot] = own ? GARAGE_EMPTY : GARAGE_ANY;
        }
        FOR_EACH_NEIGHBOUR (next, layout->roads, spot)
            if (layout->spots[next].parent == spot)
                left -= approach(&counts[next], counts[next] + left, decision->ranges[next]);
    }
}

/* Parks the cars of a ring in their order, from the car and the named spot given. An open spot
 * stays empty whenever the next car suits the next named spot. */
static bool park_round_ring(Decision *decision, uint32_t first_car, uint32_t first_spot)
{
    const uint32_t size = region_size(decision), count = decision->car_count;
    const uint32_t *ring = decision->layout->order + decision->layout->spots[decision->root].rank;
    uint32_t parked = 0, named = 0;
    for (uint32_t i = 0; i < size; i++) {
        while (named < size &&
               (named < i || !is_named_car(decision->final[ring[(first_spot + named) % size]])))
            named++;
        const uint32_t spot = ring[(first_spot + i) % size];
        const uint32_t next = decision->have[(first_car + parked) % count];
        const bool waits =
            parked == count ||
            (named < size && next == decision->final[ring[(first_spot + named) % size]]);
        if (named == i && (parked == count || !waits))
            return false;
        decision->goal[spot] = named > i && waits ? GARAGE_EMPTY : decision->final[spot];
        parked += decision->goal[spot] != GARAGE_EMPTY;
    }
    return parked == count;
}

/* If no named kind has a second car, there is only one way to try. */
static Feasibility fill_ring(Decision *decision)
{
    uint32_t count = 0, first = NO_SPOT, tries = MOST_RING_STARTS;
    bool has_twins = false;
    FOR_EACH_IN_REGION (spot, decision->layout, decision->root) {
        const uint32_t kind = decision->final[spot];
        if (decision->now[spot] != GARAGE_EMPTY)
            decision->have[count++] = decision->now[spot];
        if (is_named_car(kind)) {
            first = spot;
            has_twins |= cars_before(decision, kind + 1, 0) - cars_before(decision, kind, 0) > 1;
        }
    }
    for (uint32_t car = 0; first != NO_SPOT && car < count && tries > 0; car++)
        if (decision->have[car] == decision->final[first]) {
            if (park_round_ring(decision, car, decision->layout->spots[first].depth))
                return feasible;
            effort_spend(decision->effort, region_size(decision));
            tries--;
        }
    return first == NO_SPOT || has_twins ? (Feasibility){0} : out_of_order(decision, first);
}

/* Steps `chosen` on to the next combination. False after the last. */
static bool choose_next(Decision *decision)
{
    uint32_t *chosen = decision->chosen, i = decision->spare_count;
    while (i > 0 && chosen[i - 1] == decision->open_count - decision->spare_count + i - 1)
        i--;
    if (i == 0)
        return false;
    for (chosen[i - 1]++; i < decision->spare_count; i++)
        chosen[i] = chosen[i - 1] + 1;
    return true;
}

static void swap_open_spots(Decision *decision, uint32_t one, uint32_t other)
{
    const uint32_t spot = decision->open_spots[one];
    decision->open_spots[one] = decision->open_spots[other];
    decision->open_spots[other] = spot;
}

/* The open spots that are empty now come first, so that a small job stays small. */
static void choose_least_change(Decision *decision)
{
    for (uint32_t i = 0, count = 0; i < decision->open_count; i++) {
        decision->chosen[i] = i;
        if (decision->now[decision->open_spots[i]] == GARAGE_EMPTY)
            swap_open_spots(decision, count++, i);
    }
}

static bool has_few_placings(const Decision *decision)
{
    const uint32_t rest = decision->open_count - decision->spare_count;
    const uint32_t fewer = rest < decision->spare_count ? rest : decision->spare_count;
    uint64_t checks = region_size(decision);
    for (uint32_t i = 1; i <= fewer && checks <= MOST_SPOTS_TO_CHECK; i++)
        checks = checks * (decision->open_count - i + 1) / i;
    return checks <= MOST_SPOTS_TO_CHECK;
}

static bool try_placing(Decision *decision)
{
    effort_spend(decision->effort, region_size(decision));
    place_empty_spots(decision);
    return check_goal(decision).is == FEASIBLE;
}

/* Moves one spare empty spot at a time, at random, and keeps each change that is no worse. */
static bool climb(Decision *decision)
{
    Random random = {0};
    const int spare = (int)decision->spare_count, open = (int)decision->open_count;
    uint32_t fewest = UINT32_MAX;
    for (uint32_t tries = MOST_SPOTS_TO_CHECK / region_size(decision);
         tries > 0 && decision->effort->halt == HALT_NONE; tries--) {
        const int one = random_below(&random, spare);
        const int other = random_between(&random, spare, open - 1);
        swap_open_spots(decision, one, other);
        if (try_placing(decision))
            return true;
        if (decision->unserved_count <= fewest)
            fewest = decision->unserved_count;
        else
            swap_open_spots(decision, one, other);
    }
    return false;
}

static Feasibility try_placings(Decision *decision)
{
    choose_least_change(decision);
    place_empty_spots(decision);
    const Feasibility first = check_goal(decision);
    if (first.is == FEASIBLE)
        return first;
    if (layout_is_ring(decision->layout, decision->root)) {
        const Feasibility result = fill_ring(decision);
        if (result.is != FEASIBILITY_OPEN)
            return result;
    }
    if (!has_few_placings(decision))
        return climb(decision) ? feasible : (Feasibility){0};
    while (decision->effort->halt == HALT_NONE && choose_next(decision))
        if (try_placing(decision))
            return feasible;
    return first;
}

static Feasibility decide_region(Decision *decision)
{
    if (!has_what_is_named(decision)) {
        uint32_t lowest = decision->root;
        FOR_EACH_IN_REGION (spot, decision->layout, decision->root)
            lowest = spot < lowest ? spot : lowest;
        return (Feasibility){INFEASIBLE, GARAGE_STUCK_CUT_OFF, lowest};
    }
    if (!list_cars(decision))
        return (Feasibility){0};
    if (decision->spare_count == 0)
        return check_goal(decision);
    const Feasibility bounded = bound_subtrees(decision);
    return bounded.is == INFEASIBLE ? bounded : try_placings(decision);
}

Feasibility decide_rearranging(const Garage *garage, const Layout *layout, const uint32_t *now,
                               uint32_t *goal, Effort *effort)
{
    const uint32_t count = garage->spot_count;
    Arena arena = {.budget = effort->budget};
    Decision decision = {
        .layout = layout,
        .now = now,
        .final = garage->final,
        .effort = effort,
        .cars = arena_take(&arena, count, sizeof(uint64_t)),
        .open_spots = arena_take(&arena, count, sizeof(uint32_t)),
        .ranges = arena_take(&arena, count, sizeof(Range)),
        .counts = arena_take(&arena, count, sizeof(int32_t)),
        .by_kind = arena_take_zeroed(&arena, garage->kind_count, sizeof(uint32_t)),
        .spots = arena_take(&arena, count, sizeof(uint32_t)),
        .have = arena_take(&arena, count, sizeof(uint32_t)),
        .want = arena_take(&arena, count, sizeof(uint32_t)),
        .shifted = arena_take(&arena, count, sizeof(uint32_t)),
        .chosen = arena_take(&arena, count, sizeof(uint32_t)),
    };
    decision.goal = goal;
    if (!classes_open(&decision.classes, layout, &arena))
        effort_halt(effort, HALT_MEMORY);
    Feasibility result = feasible;
    FOR_EACH_REGION (root, layout) {
        if (result.is == INFEASIBLE || !effort_spend(effort, 1))
            break;
        decision.root = root;
        const Feasibility region = decide_region(&decision);
        result = region.is == FEASIBLE ? result : region;
    }
    arena_release_all(&arena);
    return effort->halt == HALT_NONE ? result : (Feasibility){0};
}
