#include "puzzles/lot/backward/agenda.h"

#include <sys/param.h>

typedef struct {
    Job *jobs;
    size_t count, capacity;
} Stack;

typedef struct AgendaLayer {
    Stack *by_depth;
    int depths; /* the stacks from here on are empty */
} Layer;

static Layer *layer_for(Agenda *agenda, int cost)
{
    if (cost >= agenda->layer_count && !ARENA_RESIZE(agenda->arena, agenda->layers, cost + 1))
        return NULL;
    while (agenda->layer_count <= cost)
        agenda->layers[agenda->layer_count++] = (Layer){0};
    Layer *layer = &agenda->layers[cost];
    if (!layer->by_depth)
        layer->by_depth = arena_take_zeroed(agenda->arena, cost + 1, sizeof(Stack));
    return layer->by_depth ? layer : NULL;
}

bool agenda_push(Agenda *agenda, int cost, int depth, Job job)
{
    Layer *layer = layer_for(agenda, MAX(cost, agenda->bound));
    if (!layer)
        return false;
    Stack *stack = &layer->by_depth[depth];
    if (stack->count == stack->capacity) {
        const size_t capacity = 32 + stack->capacity * 2;
        if (!ARENA_RESIZE(agenda->arena, stack->jobs, capacity))
            return false;
        stack->capacity = capacity;
    }
    stack->jobs[stack->count++] = job;
    layer->depths = MAX(layer->depths, depth + 1);
    return true;
}

bool agenda_settle(Agenda *agenda)
{
    for (; agenda->bound < agenda->layer_count; agenda->bound++) {
        Layer *layer = &agenda->layers[agenda->bound];
        while (layer->depths > 0 && layer->by_depth[layer->depths - 1].count == 0)
            layer->depths--;
        if (layer->depths > 0)
            return true;
        for (int depth = 0; layer->by_depth && depth <= agenda->bound; depth++)
            arena_release(agenda->arena, layer->by_depth[depth].jobs);
        arena_release(agenda->arena, layer->by_depth);
    }
    return false;
}

Job agenda_pop(Agenda *agenda)
{
    const Layer *layer = &agenda->layers[agenda->bound];
    Stack *stack = &layer->by_depth[layer->depths - 1];
    return stack->jobs[--stack->count];
}
