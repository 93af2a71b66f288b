#include "puzzles/lot/backward/open_list.h"

#include <assert.h>
#include <sys/param.h>

typedef struct {
    Child *children;
    size_t count, capacity;
} Stack;

typedef struct OpenLayer {
    Stack *by_depth;
    int depths; /* the stacks from here on are empty */
} Layer;

static Layer *layer_for(OpenList *open, int cost)
{
    if (cost >= open->layer_count && !ARENA_RESIZE(open->arena, open->layers, cost + 1))
        return NULL;
    while (open->layer_count <= cost)
        open->layers[open->layer_count++] = (Layer){0};
    Layer *layer = &open->layers[cost];
    if (!layer->by_depth)
        layer->by_depth = arena_take_zeroed(open->arena, cost + 1, sizeof(Stack));
    return layer->by_depth ? layer : NULL;
}

bool open_list_push(OpenList *open, int cost, int depth, Child child)
{
    assert(depth <= MAX(cost, open->bound));
    Layer *layer = layer_for(open, MAX(cost, open->bound));
    if (!layer)
        return false;
    Stack *stack = &layer->by_depth[depth];
    if (stack->count == stack->capacity) {
        const size_t capacity = 32 + stack->capacity * 2;
        if (!ARENA_RESIZE(open->arena, stack->children, capacity))
            return false;
        stack->capacity = capacity;
    }
    stack->children[stack->count++] = child;
    layer->depths = MAX(layer->depths, depth + 1);
    return true;
}

bool open_list_settle(OpenList *open)
{
    for (; open->bound < open->layer_count; open->bound++) {
        Layer *layer = &open->layers[open->bound];
        while (layer->depths > 0 && layer->by_depth[layer->depths - 1].count == 0)
            layer->depths--;
        if (layer->depths > 0)
            return true;
        for (int depth = 0; layer->by_depth && depth <= open->bound; depth++)
            arena_release(open->arena, layer->by_depth[depth].children);
        arena_release(open->arena, layer->by_depth);
    }
    return false;
}

Child open_list_pop(OpenList *open)
{
    const Layer *layer = &open->layers[open->bound];
    Stack *stack = &layer->by_depth[layer->depths - 1];
    assert(stack->count > 0);
    return stack->children[--stack->count];
}
