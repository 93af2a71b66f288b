#include "puzzles/lot/backward/backward.h"

#include "puzzles/lot/backward/estimate.h"
#include "puzzles/lot/narrow.h"

#include <limits.h>
#include <string.h>

enum { GUIDE_WORDS = MAX_GUIDES / WORD_BITS, MOST_WASTE = 2 };

/* Every reachable state of a node's cube is solved by `depth` slides: its own, then its parent's.
 */
typedef struct BackwardNode {
    uint32_t parent;
    uint16_t from, to;
    int depth;
    uint64_t guides[GUIDE_WORDS]; /* those that still lie between the start and the cube */
} Node;

static void load_cube(const Backward *backward, size_t node, Cube *cube)
{
    const size_t vectors = backward->course.pairs->vectors;
    cube_copy(cube->vectors, &backward->cubes[node * vectors], vectors);
}

static bool push(Backward *backward, int cost, Job job)
{
    return agenda_push(&backward->agenda, cost, job) ||
           effort_halt(backward->course.pairs->effort, HALT_MEMORY);
}

/* Turns a cube into the states from which the slide leads into it. False if there are none. */
SPECIALISED bool step_back(const Pairs *pairs, Job slide, Cube *cube, size_t vectors)
{
    const Range range = pairs->placements->ranges[pairs->placements->car_of[slide.from]];
    const size_t low = slide.from < slide.to ? slide.from : slide.to;
    Cube clear;
    cube_copy(clear.vectors, &pairs->rows[low * vectors], vectors);
    for (size_t at = low + 1; at <= slide.from + slide.to - low; at++)
        for (size_t v = 0; v < vectors; v++)
            clear.vectors[v] &= pairs->rows[at * vectors + v];
    cube->words[range_word(range)] &= ~range_mask(range);
    bits_add(cube->words, slide.from);
    bits_add(clear.words, slide.from);
    return narrow_to(pairs, cube, &clear, vectors);
}

/* A guide is behind the search once a slide makes one of its departures, unless even the states
 * before that slide are out of reach without it. */
SPECIALISED void pass_guides(const Course *course, Node *node, const Cube *cube, size_t vectors)
{
    const Departure departure = {node->from, node->to > node->from};
    for (size_t w = 0; w < GUIDE_WORDS; w++)
        FOR_EACH_BIT (low, node->guides[w]) {
            const Guide *guide = &course->guides[w * WORD_BITS + low];
            if (!departures_has(&guide->departures, departure))
                continue;
            Cube copy;
            cube_copy(copy.vectors, cube->vectors, vectors);
            if (narrow_all(&guide->without, &copy, vectors))
                node->guides[w] ^= UINT64_C(1) << low;
            return;
        }
}

SPECIALISED bool make_child(const Backward *backward, Job job, Node *node, Cube *cube,
                            size_t vectors)
{
    cube_copy(cube->vectors, &backward->cubes[job.node * vectors], vectors);
    if (!step_back(backward->course.pairs, job, cube, vectors))
        return false;
    *node = backward->nodes[job.node];
    node->parent = job.node;
    node->from = job.from;
    node->to = job.to;
    node->depth++;
    pass_guides(&backward->course, node, cube, vectors);
    return true;
}

/* The least cost of a solution through the node, and the departures that this counts. */
SPECIALISED int assess(const Course *course, const Node *node, const Cube *cube,
                       Departures *counted)
{
    const size_t vectors = course->pairs->vectors;
    for (size_t v = 0; v < vectors; v++)
        counted->by_way[WAY_DOWN].vectors[v] = counted->by_way[WAY_UP].vectors[v] = (Vector){0};
    int cost = node->depth;
    for (size_t w = 0; w < GUIDE_WORDS; w++)
        FOR_EACH_BIT (low, node->guides[w]) {
            departures_add_all(counted, &course->guides[w * WORD_BITS + low].departures, vectors);
            cost++;
        }
    const int cuts = estimate_cuts(course->pairs, &course->allowed, cube, counted);
    return cuts == ESTIMATE_UNREACHABLE ? cuts : cost + cuts;
}

/* The car's placements from which a slide this way wastes so many moves. It wastes one if its
 * departure is in no cut, and another if the car must first get there and that is in no cut. */
static uint64_t wasting(const Pairs *pairs, const Departures *counted, Range range, Way way,
                        int waste)
{
    const size_t w = range_word(range);
    const uint64_t start = pairs->start.words[w] & range_mask(range);
    const uint64_t any_way = counted->by_way[WAY_DOWN].words[w] | counted->by_way[WAY_UP].words[w];
    const uint64_t first = ~counted->by_way[way].words[w], second = any_way & start ? 0 : ~start;
    const uint64_t by_waste[MOST_WASTE + 1] = {~first & ~second, first ^ second, first & second};
    return by_waste[waste] & range_mask(range);
}

/* Queues the slides from outside the cube to its nearest placement, of those that waste so many
 * moves, and a job for the next worse ones. Most of those never come due. */
static bool queue_slides(Backward *backward, Job job, const Cube *cube, const Departures *counted,
                         int cost)
{
    const Pairs *pairs = backward->course.pairs;
    const Lot *lot = pairs->placements->lot;
    for (int car = 0; car < lot->car_count; car++)
        for (Way way = 0; way < WAYS; way++) {
            const Range range = pairs->placements->ranges[car];
            const size_t w = range_word(range), first = w * WORD_BITS;
            const uint64_t inside = cube->words[w] & range_mask(range);
            uint64_t froms = wasting(pairs, counted, range, way, job.waste) & ~inside &
                             backward->course.allowed.by_way[way].words[w];
            if (lot->metric == METRIC_STEPS)
                froms &= way == WAY_UP ? inside >> 1 : inside << 1;
            FOR_EACH_BIT (from, froms) {
                const uint64_t ahead = inside & (way == WAY_UP ? ~low_bits(from) : low_bits(from));
                if (!ahead || !pairs_has(pairs, first + from))
                    continue;
                const int to = way == WAY_UP ? __builtin_ctzll(ahead) : highest_bit(ahead);
                if (!push(backward, cost + job.waste, (Job){job.node, first + from, first + to, 0}))
                    return false;
            }
        }
    pairs->effort->work += lot->car_count;
    job.waste++;
    return job.waste > MOST_WASTE || push(backward, cost + job.waste, job);
}

static bool reserve_node(Backward *backward)
{
    if (backward->count < backward->capacity)
        return true;
    const Pairs *pairs = backward->course.pairs;
    const size_t capacity = 64 + backward->capacity * 3 / 2;
    if (capacity > UINT32_MAX || !ARENA_RESIZE(&backward->arena, backward->nodes, capacity) ||
        !ARENA_RESIZE(&backward->arena, backward->cubes, capacity * pairs->vectors))
        return effort_halt(pairs->effort, HALT_MEMORY);
    backward->capacity = capacity;
    return true;
}

static bool expand(Backward *backward, const Node *node, const Cube *cube,
                   const Departures *counted, int cost)
{
    const Pairs *pairs = backward->course.pairs;
    if (!reserve_node(backward) || !covers_add(&backward->covers, cube, node->depth))
        return false;
    const size_t index = backward->count++;
    backward->nodes[index] = *node;
    cube_copy(&backward->cubes[index * pairs->vectors], cube->vectors, pairs->vectors);
    pairs->effort->states++;
    return queue_slides(backward, (Job){.node = index}, cube, counted, cost);
}

static void offer_plan(Backward *backward, const Node *node, LotAnswer *answer)
{
    const Placements *placements = backward->course.pairs->placements;
    Plan plan = {arena_take(&backward->arena, node->depth, sizeof(Slide)), 0};
    for (; plan.slides && node->depth > 0; node = &backward->nodes[node->parent])
        plan.slides[plan.count++] =
            (Slide){placements->car_of[node->from], placement_position(placements, node->from),
                    placement_position(placements, node->to)};
    if (!plan.slides || !answer_offer_plan(answer, placements->lot, plan))
        effort_halt(backward->course.pairs->effort, HALT_MEMORY);
}

/* True if the job leads back to the start. */
PER_PROCESSOR static bool do_job(Backward *backward, Job job, LotAnswer *answer)
{
    const Course *course = &backward->course;
    Node node;
    Cube cube;
    Departures counted;
    if (job.waste > 0) {
        load_cube(backward, job.node, &cube);
        const int cost = assess(course, &backward->nodes[job.node], &cube, &counted);
        queue_slides(backward, job, &cube, &counted, cost);
        return false;
    }
    if (!SPECIALISE_FOR_WORDS(course->pairs->vectors, make_child, backward, job, &node, &cube))
        return false;
    if (cube_is_within(course->pairs->start.vectors, cube.vectors, course->pairs->vectors)) {
        offer_plan(backward, &node, answer);
        return true;
    }
    if (covers_hold(&backward->covers, &cube, node.depth))
        return false;
    const int cost = assess(course, &node, &cube, &counted);
    if (cost > backward->agenda.bound)
        push(backward, cost, job);
    else if (cost != ESTIMATE_UNREACHABLE)
        expand(backward, &node, &cube, &counted, cost);
    return false;
}

/* The first node holds the solved states. It has every guide before it. */
static bool add_goal(Backward *backward)
{
    const Course *course = &backward->course;
    const Placements *placements = course->pairs->placements;
    const Range range = placements->ranges[placements->lot->target];
    Cube cube = {0};
    memcpy(cube.words, placements->all, sizeof placements->all);
    cube.words[range_word(range)] &= ~range_mask(range) | placements->goal[range_word(range)];
    Node node = {0};
    for (size_t guide = 0; guide < course->guide_count; guide++)
        bits_add(node.guides, guide);
    if (!narrow_all(course->pairs, &cube, course->pairs->vectors))
        return true;
    Departures counted;
    const int cost = assess(course, &node, &cube, &counted);
    return cost == ESTIMATE_UNREACHABLE || expand(backward, &node, &cube, &counted, cost);
}

bool backward_open(Backward *backward, const Course *course)
{
    Effort *effort = course->pairs->effort;
    *backward = (Backward){.course = *course,
                           .arena = {.budget = effort->budget},
                           .agenda = {.arena = &backward->arena}};
    return covers_open(&backward->covers, course->pairs->vectors, effort, &backward->arena) &&
           add_goal(backward);
}

void backward_close(Backward *backward)
{
    arena_release_all(&backward->arena);
}

BackwardResult backward_search(Backward *backward, uint64_t work, LotAnswer *answer)
{
    const Pairs *pairs = backward->course.pairs;
    Effort *effort = pairs->effort;
    const Metric metric = pairs->placements->lot->metric;
    const int cost_to_beat = answer->has_plan ? plan_cost(answer->plan, metric) : INT_MAX;
    /* A job that met a limit may be half done, and then the agenda proves nothing more. */
    for (const uint64_t before = effort->work; effort_spend(effort, 2 + pairs->vectors);) {
        if (!agenda_settle(&backward->agenda))
            return BACKWARD_EXHAUSTED;
        if (backward->agenda.bound >= cost_to_beat)
            return BACKWARD_MATCHED;
        if (effort->work - before >= work)
            break;
        if (do_job(backward, agenda_pop(&backward->agenda), answer))
            return BACKWARD_MATCHED;
    }
    return BACKWARD_UNFINISHED;
}

void backward_run(Backward *backward, uint64_t work, LotAnswer *answer)
{
    if (backward_search(backward, work, answer) == BACKWARD_EXHAUSTED) {
        answer->outcome = OUTCOME_UNSOLVABLE;
        answer->stuck.kind = STUCK_EXHAUSTED;
    } else {
        answer_raise_bound(answer, backward->course.pairs->placements->lot, backward->agenda.bound);
    }
}
