/* The backward search's jobs, by the least that a solution through them can cost. Of equals, the
 * deepest comes first, as it is nearest to the start. */
#pragma once

#include "puzzles/lot/backward/entries.h"

typedef struct {
    uint32_t node;
    Entry entry; /* into the node's cube */
} Job;

typedef struct {
    Arena *arena;
    struct AgendaLayer *layers; /* by cost */
    int layer_count;
    int bound; /* the layers below this one are empty */
} Agenda;

/* The depth is at most the cost, and a cost below the bound counts as the bound. False if memory
 * ran out. */
bool agenda_push(Agenda *agenda, int cost, int depth, Job job);

/* Raises the bound to the lowest layer that has a job. False if none has. */
bool agenda_settle(Agenda *agenda);

/* Only after `agenda_settle` has found a job. */
Job agenda_pop(Agenda *agenda);
