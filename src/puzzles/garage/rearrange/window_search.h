/* A* search for the shortest plan of a window and its outline. */
#pragma once

#include "puzzles/garage/rearrange/state_map.h"
#include "puzzles/garage/rearrange/window.h"

/* A state of the search. Only as many `cells` are kept as the window has spots and gates. */
typedef struct {
    /* The moves outside that `least_outside` has paid for in advance, and that are not yet made. */
    int32_t credit;
    uint8_t away[WINDOW_MAX_SOURCES + 1]; /* how many empty spots each source has lent */
    /* The kind in each spot, then how many empty spots wait at each gate. */
    uint8_t cells[WINDOW_MAX_SPOTS + WINDOW_MAX_GATES];
} WindowState;

/* How a state was last reached. */
typedef struct {
    int cost;
    uint8_t from, to; /* of the car that moved; the same if an empty spot only went back */
    int8_t source;    /* that lent the empty spot for this move, or -1 */
} WindowStep;

typedef struct {
    const Window *window;
    StateMap map; /* to a WindowStep */

    /* The states that wait, as a stack for each estimated length. */
    struct WindowEntry *entries;
    uint32_t entry_count, entry_capacity, free_entries;
    uint32_t *stacks;
    size_t stack_count, waiting_count;

    int bound;     /* no plan is shorter */
    uint32_t goal; /* the state that ends a shortest plan; BFS_NONE until it is found */
} WindowSearch;

/* Close it whether or not it halts the effort. */
void window_search_open(WindowSearch *search, const Window *window, Effort *effort);
void window_search_close(WindowSearch *search);

/* Expands one state. False at the goal, at a limit, or if there is no plan. */
bool window_search_advance(WindowSearch *search);

static inline WindowStep window_step(const WindowSearch *search, size_t state)
{
    return ((const WindowStep *)search->map.values)[state];
}
