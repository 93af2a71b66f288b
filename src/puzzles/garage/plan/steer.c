#include "puzzles/garage/plan/steer.h"

#include "puzzles/garage/queue.h"
#include "puzzles/garage/state_map.h"

#include <string.h>

enum {
    GREED = 8,        /* the weight of the cars' distances against the moves made */
    EMPTY_WEIGHT = 2, /* of the empty spot's distance, which keeps it from wandering off */
    WORK_PER_NODE = 8,
};

/* The cars are alike, so their spots are kept sorted. */
typedef struct {
    uint32_t cars[STEER_MOST_CARS], empty;
} Position;

enum { POSITION_WORDS = (sizeof(Position) + sizeof(uint64_t) - 1) / sizeof(uint64_t) };

typedef struct {
    Position position;
    uint32_t parent, first_step, cost;
} Node;

typedef struct {
    Draft *draft;
    SteeringJob job;
    StateMap nodes; /* by position */
    Queue queue;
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

static Node *node_at(const Steering *steering, uint32_t index)
{
    return (Node *)steering->nodes.values + index;
}

/* Returns its index: BFS_NONE if its position is known already, or at a limit. */
static uint32_t add_node(Steering *steering, Node node)
{
    uint64_t key[POSITION_WORDS] = {0};
    memcpy(key, &node.position, sizeof node.position);
    if (state_map_find(&steering->nodes, key) != BFS_NONE)
        return BFS_NONE;
    const uint32_t index = state_map_add(&steering->nodes, key);
    if (index != BFS_NONE)
        *node_at(steering, index) = node;
    return index;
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
    if (!effort_spend(steering->draft->effort, WORK_PER_NODE))
        return;
    const uint32_t index = add_node(steering, node);
    if (index == BFS_NONE)
        return;
    uint64_t priority = node.cost;
    for (uint32_t i = 0;
         i < steering->job.cars.count && steering->job.overlap == steering->job.cars.count; i++)
        if (draft_extend_route(steering->draft, cars[i]))
            priority += GREED * steering->draft->route.spots[cars[i]].distance;
    if (draft_extend_route(steering->draft, node.position.empty))
        priority += EMPTY_WEIGHT * steering->draft->route.spots[node.position.empty].distance;
    queue_push(&steering->queue, priority, (QueueEntry){index, node.cost});
}

static void expand(Steering *steering, uint32_t index)
{
    const Layout *layout = steering->draft->layout;
    const Node parent = *node_at(steering, index);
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

static void play_path(Steering *steering, uint32_t last)
{
    uint32_t first = 0; /* the links to parents are turned round, to lead from the start */
    while (last != 0) {
        const uint32_t parent = node_at(steering, last)->parent;
        node_at(steering, last)->parent = first;
        first = last;
        last = parent;
    }
    uint32_t empty = node_at(steering, 0)->position.empty;
    for (uint32_t index = first; index != 0; index = node_at(steering, index)->parent)
        for (uint32_t next = node_at(steering, index)->first_step; next != NO_SPOT;) {
            const uint32_t previous = empty;
            draft_move(steering->draft, next, empty);
            empty = next;
            next = forced_step(steering, previous, empty);
        }
}

bool steer(Draft *draft, SteeringJob job)
{
    Steering steering = {draft, job,
                         .nodes = state_map_open(POSITION_WORDS, sizeof(Node), draft->effort),
                         .queue = {.arena = &steering.nodes.states.arena, .effort = draft->effort}};
    flood_start(&draft->route);
    for (uint32_t i = 0; i < job.targets.count; i++)
        flood_add(&draft->route, job.targets.spots[i], job.targets.spots[i]);
    Node start = {.position.empty = draft_nearest_empty(draft, job.junction)};
    memcpy(start.position.cars, job.cars.spots, job.cars.count * sizeof *job.cars.spots);
    visit(&steering, start);
    bool is_found = false;
    while (!is_found && steering.queue.count > 0 &&
           steering.nodes.states.count < job.most_positions && !draft_is_halted(draft)) {
        const uint32_t index = queue_pop(&steering.queue).state;
        const Position *position = &node_at(&steering, index)->position;
        is_found =
            position->empty == job.junction && count_overlap(&steering, position) == job.overlap;
        if (is_found)
            play_path(&steering, index);
        else
            expand(&steering, index);
    }
    state_map_close(&steering.nodes);
    return is_found;
}
