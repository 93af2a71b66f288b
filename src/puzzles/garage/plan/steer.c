#include "puzzles/garage/plan/steer.h"

#include <string.h>

enum {
    GREED = 8,        /* the weight of the cars' distances against the moves made */
    EMPTY_WEIGHT = 2, /* of the empty spot's distance, which keeps it from wandering off */
    FIRST_CAPACITY = 256,
    WORK_PER_NODE = 12,
};

/* The cars are alike, so their spots are kept sorted. */
typedef struct {
    uint32_t cars[STEER_MOST_CARS], empty;
} Position;

typedef struct {
    Position position;
    uint32_t parent, first_step, cost;
} Node;

typedef struct {
    Draft *draft;
    SteeringJob job;
    Arena arena;
    Node *nodes;
    uint32_t node_count, capacity;
    uint32_t *table; /* twice `capacity` slots, each a node plus one */
    uint64_t *heap;  /* priority and node */
    uint32_t heap_count;
} Steering;

uint32_t degree_in_block(const Layout *layout, uint32_t block, uint32_t spot)
{
    uint32_t degree = 0;
    FOR_EACH_NEIGHBOUR (next, layout->roads, spot)
        degree += layout_block_between(layout, spot, next) == block;
    return degree;
}

/* Where the empty spot must go next, or NO_SPOT if it has a choice. */
static uint32_t forced_step(const Steering *steering, uint32_t previous, uint32_t spot)
{
    const Layout *layout = steering->draft->layout;
    uint32_t step = NO_SPOT;
    FOR_EACH_NEIGHBOUR (next, layout->roads, spot)
        if (next != previous && layout_block_between(layout, spot, next) == steering->job.block) {
            if (step != NO_SPOT)
                return NO_SPOT;
            step = next;
        }
    return step;
}

static uint32_t *slot_of(const Steering *steering, const Position *position)
{
    uint64_t hash = position->empty;
    for (int i = 0; i < STEER_MOST_CARS; i++)
        hash = (hash << 17 ^ hash >> 40 ^ position->cars[i]) * 0x9E3779B97F4A7C15U;
    for (uint64_t at = hash >> 32;; at++) {
        uint32_t *slot = &steering->table[at & (2 * steering->capacity - 1)];
        if (*slot == 0 || !memcmp(&steering->nodes[*slot - 1].position, position, sizeof *position))
            return slot;
    }
}

static bool grow(Steering *steering)
{
    Arena *arena = &steering->arena;
    const uint32_t capacity = steering->capacity ? 2 * steering->capacity : FIRST_CAPACITY;

    if (!ARENA_RESIZE(arena, steering->nodes, capacity) ||
        !ARENA_RESIZE(arena, steering->heap, capacity) ||
        !ARENA_RESIZE(arena, steering->table, 2 * capacity))
        return effort_halt(steering->draft->effort, HALT_MEMORY);
    steering->capacity = capacity;
    memset(steering->table, 0, 2 * capacity * sizeof *steering->table);
    for (uint32_t i = 0; i < steering->node_count; i++) {
        *slot_of(steering, &steering->nodes[i].position) = i + 1;
        if (!effort_spend(steering->draft->effort, 2))
            return false;
    }
    return true;
}

static void push(Steering *steering, uint64_t entry)
{
    uint32_t at = steering->heap_count++;
    for (; at > 0 && steering->heap[(at - 1) / 2] > entry; at = (at - 1) / 2)
        steering->heap[at] = steering->heap[(at - 1) / 2];
    steering->heap[at] = entry;
}

static uint32_t pop(Steering *steering)
{
    uint64_t *heap = steering->heap;
    const uint64_t top = heap[0], last = heap[--steering->heap_count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < steering->heap_count; at = child, child = 2 * at + 1) {
        child += child + 1 < steering->heap_count && heap[child + 1] < heap[child];
        if (last <= heap[child])
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return (uint32_t)top;
}

static void visit(Steering *steering, Node node)
{
    uint32_t *cars = node.position.cars;
    for (uint32_t i = 1; i < steering->job.cars.count; i++)
        for (uint32_t k = i; k > 0 && cars[k - 1] > cars[k]; k--) {
            const uint32_t spot = cars[k];
            cars[k] = cars[k - 1];
            cars[k - 1] = spot;
        }
    if (!effort_spend(steering->draft->effort, WORK_PER_NODE) ||
        (steering->node_count == steering->capacity && !grow(steering)))
        return;
    uint32_t *slot = slot_of(steering, &node.position);
    if (*slot != 0)
        return;
    uint64_t priority = node.cost;
    for (uint32_t i = 0;
         i < steering->job.cars.count && steering->job.overlap == steering->job.cars.count; i++)
        if (draft_extend_route(steering->draft, cars[i]))
            priority += GREED * steering->draft->route.spots[cars[i]].distance;
    if (draft_extend_route(steering->draft, node.position.empty))
        priority += EMPTY_WEIGHT * steering->draft->route.spots[node.position.empty].distance;
    push(steering, priority << 32 | steering->node_count);
    steering->nodes[steering->node_count++] = node;
    *slot = steering->node_count;
}

static void expand(Steering *steering, uint32_t index)
{
    const Layout *layout = steering->draft->layout;
    const Node parent = steering->nodes[index];
    FOR_EACH_NEIGHBOUR (first, layout->roads, parent.position.empty) {
        if (layout_block_between(layout, parent.position.empty, first) != steering->job.block)
            continue;
        Node child = {parent.position, index, first, parent.cost + 1};
        uint32_t length = 0;
        for (uint32_t next = first; next != NO_SPOT; length++) {
            const uint32_t previous = child.position.empty;
            for (uint32_t i = 0; i < steering->job.cars.count; i++)
                if (child.position.cars[i] == next)
                    child.position.cars[i] = previous;
            child.position.empty = next;
            next = forced_step(steering, previous, next);
        }
        child.cost += length / 8;
        effort_spend(steering->draft->effort, length);
        visit(steering, child);
    }
}

static uint32_t count_overlap(const Steering *steering, const Position *position)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < steering->job.cars.count; i++)
        for (uint32_t k = 0; k < steering->job.targets.count; k++)
            count += position->cars[i] == steering->job.targets.spots[k];
    return count;
}

static void play_path(Steering *steering, uint32_t index)
{
    uint32_t count = 0; /* the heap is done with, and takes the path */
    for (; index != 0; index = steering->nodes[index].parent)
        steering->heap[count++] = steering->nodes[index].first_step;
    for (uint32_t empty = steering->nodes[0].position.empty; count-- > 0;)
        for (uint32_t next = (uint32_t)steering->heap[count]; next != NO_SPOT;) {
            const uint32_t previous = empty;
            draft_move(steering->draft, next, empty);
            empty = next;
            next = forced_step(steering, previous, empty);
        }
}

bool steer(Draft *draft, SteeringJob job)
{
    Steering steering = {draft, job, .arena = {.budget = draft->effort->budget}};
    flood_start(&draft->route);
    for (uint32_t i = 0; i < job.targets.count; i++)
        flood_add(&draft->route, job.targets.spots[i], job.targets.spots[i]);
    Node start = {.position.empty = draft_nearest_empty(draft, job.junction)};
    memcpy(start.position.cars, job.cars.spots, job.cars.count * sizeof *job.cars.spots);
    visit(&steering, start);
    bool is_found = false;
    while (!is_found && steering.heap_count > 0 && steering.node_count < job.most_positions &&
           !draft_is_halted(draft)) {
        const uint32_t index = pop(&steering);
        const Position *position = &steering.nodes[index].position;
        is_found =
            position->empty == job.junction && count_overlap(&steering, position) == job.overlap;
        if (is_found)
            play_path(&steering, index);
        else
            expand(&steering, index);
    }
    arena_release_all(&steering.arena);
    return is_found;
}
