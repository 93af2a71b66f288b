#include "puzzles/lot/backward/search.h"

#include "puzzles/lot/backward/cuts.h"
#include "puzzles/lot/narrow.h"

#include <limits.h>

enum { GUIDE_WORDS = MAX_GUIDES / WORD_BITS };

/* Every reachable state of a node's cube is solved by `depth` slides: its own, then its parent's.
 */
typedef struct SearchNode {
    uint32_t parent;
    uint16_t from, to;
    int depth;
    uint64_t guides[GUIDE_WORDS]; /* those that still lie between the start and the cube */
} Node;

typedef struct {
    uint32_t node;
    const Cube *cube;
    const Departures *counted;
    int cost;
} Expansion;

static bool push(Search *search, int cost, Job job)
{
    return agenda_push(&search->agenda, cost, search->nodes[job.node].depth, job) ||
           effort_halt(search->course.pairs->effort, HALT_MEMORY);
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

SPECIALISED bool make_child(const Search *search, Job job, Node *node, Cube *cube, size_t vectors)
{
    cube_copy(cube->vectors, &search->cubes[job.node * vectors], vectors);
    if (!step_back(search->course.pairs, job, cube, vectors))
        return false;
    *node = search->nodes[job.node];
    node->parent = job.node;
    node->from = job.from;
    node->to = job.to;
    node->depth++;
    pass_guides(&search->course, node, cube, vectors);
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
    if (course->is_blind)
        return cost;
    for (size_t w = 0; w < GUIDE_WORDS; w++)
        FOR_EACH_BIT (low, node->guides[w]) {
            departures_add_all(counted, &course->guides[w * WORD_BITS + low].departures, vectors);
            cost++;
        }
    const int cuts = cuts_count(course->pairs, &course->allowed, cube, counted);
    return cuts == CUTS_UNREACHABLE ? cuts : cost + cuts;
}

/* How much dearer than its parent a slide makes the estimate, at least. It wastes one move if its
 * departure is in no cut, and one if the car must first get there and its start is in no cut. */
SPECIALISED int waste_of(const Pairs *pairs, const Departures *counted, Range range,
                         Departure departure)
{
    const size_t w = range_word(range);
    const uint64_t start = pairs->start.words[w] & range_mask(range);
    const uint64_t either = counted->by_way[WAY_DOWN].words[w] | counted->by_way[WAY_UP].words[w];
    return !departures_has(counted, departure) +
           (!(either & start) && !bits_has(pairs->start.words, departure.placement));
}

/* Queues the slides that enter the cube at `to`, from as far away as the other cars may allow. */
SPECIALISED bool queue_slides_to(Search *search, const Expansion *parent, size_t to, Way way,
                                 size_t vectors)
{
    const Pairs *pairs = search->course.pairs;
    const Range range = pairs->placements->ranges[pairs->placements->car_of[to]];
    const size_t last = range.first_bit + !way * (range.count - 1);
    Cube others;
    cube_copy(others.vectors, parent->cube->vectors, vectors);
    for (size_t from = to; from != last;) {
        from += way == WAY_UP ? -1 : 1;
        uint64_t missing = bits_has(parent->cube->words, from);
        for (size_t w = 0; w < vectors * VECTOR_WORDS; w++) {
            others.words[w] &= pairs_with(pairs, from)[w];
            missing |= pairs_cars_missing(
                pairs, w, others.words[w] | (w == range_word(range) ? range_mask(range) : 0));
        }
        pairs->effort->work += vectors;
        if (missing)
            break;
        const Departure departure = {from, way};
        if (departures_has(&search->course.allowed, departure) &&
            !push(search,
                  parent->cost + (search->course.is_blind
                                      ? 1
                                      : waste_of(pairs, parent->counted, range, departure)),
                  (Job){parent->node, from, to}))
            return false;
        if (pairs->placements->lot->metric == METRIC_STEPS)
            break;
    }
    return true;
}

SPECIALISED bool queue_slides(Search *search, const Expansion *parent, size_t vectors)
{
    const Pairs *pairs = search->course.pairs;
    bool is_queued = true;
    for (size_t w = 0; w < pairs->words; w++) {
        const uint64_t inside = parent->cube->words[w], lowers = pairs->lowers.words[w];
        FOR_EACH_BIT (low, inside & (~inside & lowers) << 1)
            is_queued &= queue_slides_to(search, parent, w * WORD_BITS + low, WAY_UP, vectors);
        FOR_EACH_BIT (low, inside & ~inside >> 1 & lowers)
            is_queued &= queue_slides_to(search, parent, w * WORD_BITS + low, WAY_DOWN, vectors);
    }
    return is_queued;
}

static bool reserve_node(Search *search)
{
    if (search->count < search->capacity)
        return true;
    const Pairs *pairs = search->course.pairs;
    const size_t capacity = 64 + search->capacity * 3 / 2;
    if (capacity > UINT32_MAX || !ARENA_RESIZE(&search->arena, search->nodes, capacity) ||
        !ARENA_RESIZE(&search->arena, search->cubes, capacity * pairs->vectors))
        return effort_halt(pairs->effort, HALT_MEMORY);
    search->capacity = capacity;
    return true;
}

PER_PROCESSOR static bool expand(Search *search, const Node *node, const Cube *cube,
                                 const Departures *counted, int cost)
{
    const Pairs *pairs = search->course.pairs;
    if (!reserve_node(search) || !covers_add(&search->covers, cube, node->depth))
        return false;
    const size_t index = search->count++;
    search->nodes[index] = *node;
    cube_copy(&search->cubes[index * pairs->vectors], cube->vectors, pairs->vectors);
    pairs->effort->states++;
    const Expansion parent = {index, cube, counted, cost};
    return SPECIALISE_FOR_WORDS(pairs->vectors, queue_slides, search, &parent);
}

static void offer_plan(Search *search, const Node *node, LotAnswer *answer)
{
    const Placements *placements = search->course.pairs->placements;
    Plan plan = {arena_take(&search->arena, node->depth, sizeof(Slide)), 0};
    for (; plan.slides && node->depth > 0; node = &search->nodes[node->parent])
        plan.slides[plan.count++] =
            (Slide){placements->car_of[node->from], placement_position(placements, node->from),
                    placement_position(placements, node->to)};
    if (!plan.slides || !answer_offer_plan(answer, placements->lot, plan))
        effort_halt(search->course.pairs->effort, HALT_MEMORY);
}

/* True if the job leads back to the start. */
PER_PROCESSOR static bool do_job(Search *search, Job job, LotAnswer *answer)
{
    const Course *course = &search->course;
    Node node;
    Cube cube;
    Departures counted;
    if (!SPECIALISE_FOR_WORDS(course->pairs->vectors, make_child, search, job, &node, &cube))
        return false;
    if (cube_is_within(course->pairs->start.vectors, cube.vectors, course->pairs->vectors)) {
        offer_plan(search, &node, answer);
        return true;
    }
    if (covers_hold(&search->covers, &cube, node.depth))
        return false;
    const int cost = assess(course, &node, &cube, &counted);
    if (cost > search->agenda.bound)
        push(search, cost, job);
    else if (cost != CUTS_UNREACHABLE)
        expand(search, &node, &cube, &counted, cost);
    return false;
}

/* The first node holds the solved states. It has every guide before it. */
static bool add_goal(Search *search)
{
    const Course *course = &search->course;
    Cube cube;
    if (!pairs_goal_cube(course->pairs, &cube))
        return true;
    Node node = {0};
    for (size_t guide = 0; guide < course->guide_count; guide++)
        bits_add(node.guides, guide);
    Departures counted;
    const int cost = assess(course, &node, &cube, &counted);
    return cost == CUTS_UNREACHABLE || expand(search, &node, &cube, &counted, cost);
}

bool search_open(Search *search, const Course *course)
{
    Effort *effort = course->pairs->effort;
    *search = (Search){.course = *course,
                       .arena = {.budget = effort->budget},
                       .agenda = {.arena = &search->arena}};
    return covers_open(&search->covers, course->pairs->vectors, effort, &search->arena) &&
           add_goal(search);
}

void search_close(Search *search)
{
    arena_release_all(&search->arena);
}

SearchResult search_run(Search *search, uint64_t work, LotAnswer *answer)
{
    const Pairs *pairs = search->course.pairs;
    Effort *effort = pairs->effort;
    const Metric metric = pairs->placements->lot->metric;
    const int cost_to_beat = answer->has_plan ? plan_cost(answer->plan, metric) : INT_MAX;
    /* A job that met a limit may be half done, and then the agenda proves nothing more. */
    for (const uint64_t before = effort->work; effort_spend(effort, 2 + pairs->vectors);) {
        if (!agenda_settle(&search->agenda))
            return SEARCH_EXHAUSTED;
        if (search->agenda.bound >= cost_to_beat)
            return SEARCH_MATCHED;
        if (effort->work - before >= work)
            break;
        if (do_job(search, agenda_pop(&search->agenda), answer))
            return SEARCH_MATCHED;
    }
    return SEARCH_UNFINISHED;
}
