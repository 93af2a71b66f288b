/* The backward engine: A* from the goal to the start, over cubes of states.
 * docs/large-boards.md explains the method, and proves each bound and pruning rule. */
#pragma once

#include "puzzles/lot/answer.h"
#include "puzzles/lot/backward/agenda.h"
#include "puzzles/lot/backward/covers.h"
#include "puzzles/lot/departures.h"

enum { MAX_GUIDES = 128 };

/* A landmark that sharpens the estimates: no solution avoids all its departures, and nor does any
 * plan to a state outside the table. */
typedef struct {
    Departures departures;
    Pairs without;
} Guide;

typedef struct {
    const Pairs *pairs; /* holds every state that the allowed departures reach */
    Departures allowed;
    const Guide *guides; /* no two share a departure */
    size_t guide_count;
} Course;

typedef struct {
    Course course;
    Arena arena;
    Agenda agenda;
    Covers covers;
    struct BackwardNode *nodes; /* those that have been expanded */
    Vector *cubes;              /* one for each node */
    size_t count, capacity;
} Backward;

/* The start is not solved. Close it whether or not this succeeds. */
bool backward_open(Backward *backward, const Course *course);
void backward_close(Backward *backward);

typedef enum {
    BACKWARD_UNFINISHED,
    BACKWARD_MATCHED,   /* no plan of the allowed departures is cheaper than the answer's */
    BACKWARD_EXHAUSTED, /* there is no such plan at all */
} BackwardResult;

/* Searches for about `work` more units, and offers the answer a cheapest plan of the allowed
 * departures if it finds one. Until then, `agenda.bound` is a lower bound on such plans. */
BackwardResult backward_search(Backward *backward, uint64_t work, LotAnswer *answer);

/* As above, and adds what it proves to the answer. Every departure is allowed. */
void backward_run(Backward *backward, uint64_t work, LotAnswer *answer);
