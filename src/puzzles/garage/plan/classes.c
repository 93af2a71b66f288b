#include "puzzles/garage/plan/classes.h"

bool classes_open(Classes *classes, const Layout *layout, Arena *arena)
{
    const uint32_t count = layout->roads->spot_count;
    *classes = (Classes){
        .layout = layout,
        .is_empty = arena_take_zeroed(arena, count, sizeof *classes->is_empty),
        .sums = arena_take_zeroed(arena, count + 1, sizeof *classes->sums),
        .groups = arena_take(arena, count, sizeof *classes->groups),
    };
    return !arena->failed;
}

void classes_set_empty(Classes *classes, uint32_t spot, bool is_empty)
{
    const Layout *layout = classes->layout;
    if (classes->is_empty[spot] == is_empty)
        return;
    classes->is_empty[spot] = is_empty;
    for (uint32_t i = layout->spots[spot].rank + 1; i <= layout->roads->spot_count; i += i & -i)
        classes->sums[i] += is_empty ? 1 : -1;
}

static uint32_t empty_before(const Classes *classes, uint32_t rank)
{
    uint32_t count = 0;
    for (; rank > 0; rank &= rank - 1)
        count += classes->sums[rank];
    return count;
}

uint32_t classes_count_empty(const Classes *classes, uint32_t spot)
{
    const LayoutSpot *at = &classes->layout->spots[spot];
    return empty_before(classes, at->rank + at->size) - empty_before(classes, at->rank);
}

static uint32_t empty_in_region(const Classes *classes, uint32_t spot)
{
    return classes_count_empty(classes, classes->layout->spots[spot].root);
}

void classes_load(Classes *classes, uint32_t root, const uint32_t *kinds)
{
    const LayoutSpot *spots = classes->layout->spots;
    FOR_EACH_IN_REGION (spot, classes->layout, root)
        classes_set_empty(classes, spot, kinds[spot] == GARAGE_EMPTY);
    const uint32_t empty_count = classes_count_empty(classes, root);
    FOR_EACH_IN_REGION (spot, classes->layout, root) {
        const LayoutSpot *at = &spots[spot];
        /* To hold both ends of a corridor in turn, a car needs it clear and a spot beyond each. */
        const bool is_near = at->depth > 0 && at->depth - spots[at->top].depth + 2 <= empty_count;
        classes->groups[spot] = at->shape != BLOCK_BRIDGE ? classes->groups[at->parent]
                                : at->is_hub && is_near   ? classes->groups[at->top]
                                                          : spot;
    }
}

/* For a car in `spot`, in or at an end of the corridor that has the bridge above `corridor`. */
static Reach reach_along(const Classes *classes, uint32_t corridor, uint32_t spot,
                         uint32_t empty_below)
{
    const LayoutSpot *spots = classes->layout->spots;
    const uint32_t top = spots[corridor].top, bottom = spots[corridor].bottom;
    const uint32_t to_bottom = spots[bottom].depth - spots[spot].depth;
    if (empty_below > to_bottom)
        return (Reach){.spot = bottom};
    if (empty_in_region(classes, spot) - empty_below > spots[spot].depth - spots[top].depth)
        return (Reach){.spot = top};
    return (Reach){true, classes->layout->order[spots[bottom].rank - to_bottom + empty_below]};
}

static Reach reach_facing(const Classes *classes, uint32_t hub, uint32_t neighbour)
{
    const uint32_t block = layout_block_between(classes->layout, hub, neighbour);
    if (classes->layout->spots[block].shape != BLOCK_BRIDGE)
        return (Reach){.spot = hub};
    return reach_along(classes, block, hub, block == hub ? 0 : empty_in_region(classes, hub));
}

/* The hub's neighbour on the tree's way to all the empty spots, or NO_SPOT. */
static uint32_t way_to_all_empty(const Classes *classes, uint32_t hub)
{
    const LayoutSpot *spots = classes->layout->spots;
    const uint32_t empty_count = empty_in_region(classes, hub);
    if (classes_count_empty(classes, hub) == 0)
        return spots[hub].parent;
    FOR_EACH_NEIGHBOUR (next, classes->layout->roads, hub)
        if (spots[next].parent == hub && classes_count_empty(classes, next) == empty_count)
            return next;
    return NO_SPOT;
}

Reach classes_reach(const Classes *classes, uint32_t spot)
{
    if (empty_in_region(classes, spot) == 0)
        return (Reach){true, spot};
    if (!classes->layout->spots[spot].is_hub)
        return reach_along(classes, spot, spot, classes_count_empty(classes, spot));
    const uint32_t way = way_to_all_empty(classes, spot);
    return way == NO_SPOT ? (Reach){.spot = spot} : reach_facing(classes, spot, way);
}

static uint32_t class_of(const Classes *classes, Reach reach)
{
    const Layout *layout = classes->layout;
    return reach.is_trapped ? layout->roads->spot_count + layout->spots[reach.spot].rank
                            : classes->groups[reach.spot];
}

uint32_t class_in_corridor(const Classes *classes, uint32_t spot, uint32_t empty_below)
{
    return class_of(classes, reach_along(classes, spot, spot, empty_below));
}

uint32_t class_facing(const Classes *classes, uint32_t hub, uint32_t neighbour)
{
    const Reach reach = reach_facing(classes, hub, neighbour);
    /* With one empty spot, a car stays in the block that lies between the two. */
    if (!reach.is_trapped && empty_in_region(classes, hub) == 1)
        return layout_block_between(classes->layout, hub, neighbour);
    return class_of(classes, reach);
}

uint32_t class_at(const Classes *classes, uint32_t spot)
{
    if (classes->layout->spots[spot].is_hub && empty_in_region(classes, spot) == 1)
        return class_facing(classes, spot, way_to_all_empty(classes, spot));
    return class_of(classes, classes_reach(classes, spot));
}
