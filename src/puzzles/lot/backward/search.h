/* A* from the goal to the start, over cubes of states.
 *
 * The first cube holds every solved state. Undoing a slide fixes one car and keeps the others out
 * of its way, so a car that never matters never multiplies the cubes. The search ends at a cube
 * that holds the start. docs/large-boards.md proves each bound and pruning rule. */
#pragma once

#include "puzzles/lot/answer.h"
#include "puzzles/lot/backward/open_list.h"
#include "puzzles/lot/backward/subsumption.h"
#include "puzzles/lot/landmarks/finder.h"

enum { MAX_ROOT_LANDMARKS = 128 };

typedef struct {
    const Pairs *pairs; /* holds every state that the allowed departures reach */
    Departures allowed;
    const RootLandmark *root_landmarks; /* no two share a departure */
    size_t root_count;
    const Cube *goal; /* narrowed already; NULL for the solved states */
    /* If set, the search does not end at the start. It calls this for each cube that it expands in
     * which at most one car is away from its start, with the slides that solve the cube. */
    void (*report)(void *listener, const Cube *cube, Plan plan);
    void *listener;
} SearchTask;

typedef struct {
    SearchTask task;
    Arena arena;
    OpenList open;
    Subsumption expanded;
    struct SearchNode *nodes; /* those that have been expanded */
    Vector *cubes;            /* one for each node */
    size_t count, capacity;
} Search;

/* The start is not solved. Close it whether or not this succeeds. */
bool search_open(Search *search, const SearchTask *task);
void search_close(Search *search);

typedef enum {
    SEARCH_UNFINISHED,
    SEARCH_MATCHED,   /* no plan of the allowed departures is cheaper than the answer's */
    SEARCH_EXHAUSTED, /* there is no such plan at all */
} SearchResult;

/* Searches for about `work` more units, and offers the answer a cheapest plan of the allowed
 * departures if it finds one. Until then, `open.bound` is a lower bound on such plans. */
SearchResult search_run(Search *search, uint64_t work, LotAnswer *answer);
