/* The backward search's jobs, in layers by the least that a solution through them can cost. */
#pragma once

#include "search/arena.h"

#include <stdint.h>

typedef struct {
    uint32_t node;
    uint16_t from, to; /* a slide that ends in the node's cube, as placements */
    /* If above zero, the job is instead to queue the node's slides that waste this many moves. */
    uint8_t waste;
} Job;

typedef struct {
    Job *jobs;
    size_t count, capacity;
} Layer;

typedef struct {
    Arena *arena;
    Layer *layers;
    int layer_count;
    int bound; /* the layers below this one are empty */
} Agenda;

/* A cost below the bound counts as the bound. False if memory ran out. */
bool agenda_push(Agenda *agenda, int cost, Job job);

/* Raises the bound to the lowest layer that has a job. False if none has. */
bool agenda_settle(Agenda *agenda);

/* The newest job of the bound's layer, which is not empty. */
static inline Job agenda_pop(Agenda *agenda)
{
    Layer *layer = &agenda->layers[agenda->bound];
    return layer->jobs[--layer->count];
}
