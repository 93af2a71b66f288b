/* Whether the wanted cars can leave in their order.
 *
 * Every move but leaving can be taken back. So whatever was done to get a car out, the others can
 * reach just what they could if it had vanished from where it started. It is enough to go down the
 * list, ask whether each car can reach an exit from there, and count its spot as empty. */
#include "puzzles/garage/plan/classes.h"
#include "puzzles/garage/plan/feasible.h"

enum {
    NEVER = 2 * GARAGE_MAX_SPOTS,
    WORK_PER_SPOT = 8,
    MOST_LOOKS = 4 * GARAGE_MAX_SPOTS, /* a long list of one kind would take quadratic time */
};

typedef struct {
    uint32_t first;    /* spot of those whose car has not vanished */
    uint32_t released; /* cars that have, less those that have been asked for */
} KindList;

typedef struct {
    uint32_t to_exit_above;
    uint32_t empty_needed; /* for a car that holds this hub to reach an exit, if 2 or more */
    uint32_t next_of_kind; /* the next spot that starts with the same kind */
    bool block_has_exit;   /* at the block's head */
} ExitSpot;

typedef struct {
    const Garage *garage;
    const Layout *layout;
    Classes classes;
    ExitSpot *spots;
    uint32_t *only_empty; /* at a root: the region's empty spot, if it has just one */
} Exits;

static void lower(uint32_t *value, uint32_t other)
{
    *value = other < *value ? other : *value;
}

/* A car that holds a hub can drive as far into a corridor as there are empty spots, less one. */
static void find_nearby_exits(Exits *exits, uint32_t spot)
{
    const LayoutSpot *spots = exits->layout->spots, *at = &spots[spot];
    const bool *is_exit = exits->garage->is_exit;
    ExitSpot *found = exits->spots;
    found[spot].to_exit_above = is_exit[spot]    ? 0
                                : at->depth == 0 ? NEVER
                                                 : found[at->parent].to_exit_above + 1;
    found[at->block].block_has_exit |= is_exit[spot] || is_exit[at->parent];
    if (is_exit[spot])
        found[spot].empty_needed = 0;
    if (at->shape != BLOCK_BRIDGE || at->depth == 0)
        return;
    if (is_exit[spot])
        lower(&found[at->top].empty_needed, at->depth - spots[at->top].depth + 1);
    if (found[spot].to_exit_above <= at->depth - spots[at->top].depth)
        lower(&found[spot].empty_needed, found[spot].to_exit_above + 1);
}

/* Lets a hub and the next one above it use each other's ways out. */
static void share_exits(Exits *exits, uint32_t hub)
{
    const LayoutSpot *spots = exits->layout->spots, *at = &spots[hub];
    if (!at->is_hub)
        return;
    const bool is_bridged = at->shape == BLOCK_BRIDGE;
    const uint32_t crossing = is_bridged ? at->depth - spots[at->top].depth + 2 : 0;
    uint32_t *here = &exits->spots[hub].empty_needed;
    uint32_t *above = &exits->spots[is_bridged ? at->top : at->parent].empty_needed;
    lower(above, *here > crossing ? *here : crossing);
    lower(here, *above > crossing ? *above : crossing);
}

static void survey(Exits *exits)
{
    const Layout *layout = exits->layout;
    const uint32_t count = exits->garage->spot_count;
    for (uint32_t spot = 0; spot < count; spot++)
        exits->spots[spot] = (ExitSpot){.empty_needed = NEVER};
    for (uint32_t rank = 0; rank < count; rank++)
        find_nearby_exits(exits, layout->order[rank]);
    for (uint32_t rank = count; rank-- > 0;)
        share_exits(exits, layout->order[rank]);
    for (uint32_t rank = 0; rank < count; rank++)
        share_exits(exits, layout->order[rank]);
}

static void mark_empty(Exits *exits, uint32_t spot)
{
    classes_set_empty(&exits->classes, spot, true);
    exits->only_empty[exits->layout->spots[spot].root] = spot;
}

static bool can_leave(const Exits *exits, uint32_t spot)
{
    const uint32_t root = exits->layout->spots[spot].root;
    const uint32_t empty_count = classes_count_empty(&exits->classes, root);
    const Reach reach = classes_reach(&exits->classes, spot);
    if (reach.is_trapped)
        return exits->spots[reach.spot].to_exit_above <= empty_count;
    if (empty_count > 1)
        return exits->spots[reach.spot].empty_needed <= empty_count;
    const uint32_t block = layout_block_towards(exits->layout, spot, exits->only_empty[root]);
    return exits->spots[block].block_has_exit;
}

/* Which of several cars of a kind leaves is a choice. More room never hurts, so for a proof it is
 * safe to let all vanish that could. Returns how many cars it looked at. */
static uint32_t release_cars(Exits *exits, KindList *list)
{
    uint32_t count = 0, leaving = NO_SPOT;
    for (uint32_t *link = &list->first; *link != NO_SPOT; count++) {
        const uint32_t spot = *link;
        if (can_leave(exits, spot)) {
            *link = exits->spots[spot].next_of_kind;
            exits->spots[spot].next_of_kind = leaving;
            leaving = spot;
        } else {
            link = &exits->spots[spot].next_of_kind;
        }
    }
    for (; leaving != NO_SPOT; leaving = exits->spots[leaving].next_of_kind) {
        mark_empty(exits, leaving);
        list->released++;
    }
    return count;
}

static Feasibility follow_list(Exits *exits, KindList *lists, Effort *effort)
{
    const Garage *garage = exits->garage;
    for (uint32_t kind = 0; kind < garage->kind_count; kind++)
        lists[kind] = (KindList){NO_SPOT, 0};
    for (uint32_t spot = garage->spot_count; spot-- > 0;) {
        exits->spots[spot].next_of_kind = lists[garage->initial[spot]].first;
        lists[garage->initial[spot]].first = spot;
        if (garage->initial[spot] == GARAGE_EMPTY)
            mark_empty(exits, spot);
    }
    Feasibility result = {.is = FEASIBLE};
    for (uint32_t i = 0, looks = 0; i < garage->wanted_count; i++) {
        KindList *list = &lists[garage->wanted[i]];
        const uint32_t count = release_cars(exits, list);
        if (list->released == 0)
            return (Feasibility){INFEASIBLE, GARAGE_STUCK_CONFINED, list->first};
        if (--list->released > 0)
            result.is = FEASIBILITY_OPEN;
        looks += count;
        if (!effort_spend(effort, WORK_PER_SPOT * count) || looks > MOST_LOOKS)
            return (Feasibility){0};
    }
    return result;
}

Feasibility decide_retrieval(const Garage *garage, const Layout *layout, Effort *effort)
{
    Arena arena = {.budget = effort->budget};
    Exits exits = {
        .garage = garage,
        .layout = layout,
        .spots = arena_take(&arena, garage->spot_count, sizeof *exits.spots),
        .only_empty = arena_take(&arena, garage->spot_count, sizeof *exits.only_empty),
    };
    KindList *lists = arena_take(&arena, garage->kind_count, sizeof *lists);
    Feasibility result = {0};
    if (!classes_open(&exits.classes, layout, &arena)) {
        effort_halt(effort, HALT_MEMORY);
    } else if (effort_spend(effort, WORK_PER_SPOT * garage->spot_count)) {
        survey(&exits);
        result = follow_list(&exits, lists, effort);
    }
    arena_release_all(&arena);
    return result;
}
