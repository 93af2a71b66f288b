#include "puzzles/lot/backward/agenda.h"

bool agenda_push(Agenda *agenda, int cost, Job job)
{
    cost = cost > agenda->bound ? cost : agenda->bound;
    if (cost >= agenda->layer_count && !ARENA_RESIZE(agenda->arena, agenda->layers, cost + 1))
        return false;
    while (agenda->layer_count <= cost)
        agenda->layers[agenda->layer_count++] = (Layer){0};
    Layer *layer = &agenda->layers[cost];
    if (layer->count == layer->capacity) {
        const size_t capacity = 64 + layer->capacity * 2;
        if (!ARENA_RESIZE(agenda->arena, layer->jobs, capacity))
            return false;
        layer->capacity = capacity;
    }
    layer->jobs[layer->count++] = job;
    return true;
}

bool agenda_settle(Agenda *agenda)
{
    for (; agenda->bound < agenda->layer_count; agenda->bound++) {
        Layer *layer = &agenda->layers[agenda->bound];
        if (layer->count > 0)
            return true;
        arena_release(agenda->arena, layer->jobs);
        *layer = (Layer){0};
    }
    return false;
}
