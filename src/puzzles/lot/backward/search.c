#include "puzzles/lot/backward/search.h"

#include "puzzles/lot/backward/cuts.h"
#include "puzzles/lot/cubes/narrow.h"

enum { GUIDE_WORDS = MAX_GUIDES / WORD_BITS };

/* Each state of a node's cube is solved by `depth` slides: the node's own, then its parent's. */
typedef struct SearchNode {
    uint32_t parent;
    Entry entry; /* into the parent's cube */
    int depth;
    uint64_t guides[GUIDE_WORDS]; /* those that still lie between the start and the cube */
} Node;

static bool push(Search *search, int cost, Job job)
{
    return agenda_push(&search->agenda, cost, search->nodes[job.node].depth, job) ||
           effort_halt(search->course.pairs->effort, HALT_MEMORY);
}

/* A guide is behind the search once a slide makes one of its departures, unless even the states
 * before that slide are out of reach without it. */
SPECIALISED void pass_guides(const Course *course, Node *node, const Cube *cube, size_t vectors)
{
    const Departure departure = departure_of(node->entry);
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

PER_PROCESSOR static bool make_child(const Search *search, Job job, Node *node, Cube *cube)
{
    const Pairs *pairs = search->course.pairs;
    cube_copy(cube->vectors, &search->cubes[job.node * pairs->vectors], pairs->vectors);
    if (!entry_step_back(pairs, job.entry, cube))
        return false;
    *node = search->nodes[job.node];
    node->parent = job.node;
    node->entry = job.entry;
    node->depth++;
    SPECIALISE_FOR_WORDS(pairs->vectors, pass_guides, &search->course, node, cube);
    return true;
}

/* The least cost of a solution through the node, and the departures that this counts. */
PER_PROCESSOR static int assess(const Course *course, const Node *node, const Cube *cube,
                                Departures *counted)
{
    const size_t vectors = course->pairs->vectors;
    for (Way way = 0; way < WAYS; way++)
        cube_clear(counted->by_way[way].vectors, vectors);
    int cost = node->depth;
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
static int waste_of(const Course *course, const Departures *counted, Entry entry)
{
    const Pairs *pairs = course->pairs;
    const Range range = pairs->placements->ranges[pairs->placements->car_of[entry.from]];
    const size_t w = range_word(range);
    const uint64_t start = pairs->start.words[w] & range_mask(range);
    const uint64_t either = counted->by_way[WAY_DOWN].words[w] | counted->by_way[WAY_UP].words[w];
    return !departures_has(counted, departure_of(entry)) +
           (!(either & start) && !bits_has(pairs->start.words, entry.from));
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

/* The caller releases the slides. There are none if memory ran out. */
static Plan plan_from(Search *search, const Node *node)
{
    const Placements *placements = search->course.pairs->placements;
    Plan plan = {arena_take(&search->arena, node->depth, sizeof(Slide)), 0};
    for (; plan.slides && node->depth > 0; node = &search->nodes[node->parent])
        plan.slides[plan.count++] = (Slide){placements->car_of[node->entry.from],
                                            placement_position(placements, node->entry.from),
                                            placement_position(placements, node->entry.to)};
    if (!plan.slides)
        effort_halt(search->course.pairs->effort, HALT_MEMORY);
    return plan;
}

static bool offer_plan(Search *search, const Node *node, LotAnswer *answer)
{
    const Pairs *pairs = search->course.pairs;
    const Plan plan = plan_from(search, node);
    return (plan.slides && answer_offer_plan(answer, pairs->placements->lot, plan)) ||
           effort_halt(pairs->effort, HALT_MEMORY);
}

static void report_if_near(Search *search, const Node *node, const Cube *cube)
{
    const Course *course = &search->course;
    int cars_away = 0;
    for (size_t w = 0; w < course->pairs->words; w++)
        cars_away += __builtin_popcountll(course->pairs->start.words[w] & ~cube->words[w]);
    if (cars_away > 1)
        return;
    const Plan plan = plan_from(search, node);
    if (plan.slides)
        course->report(course->listener, cube, plan);
    arena_release(&search->arena, plan.slides);
}

/* Most children never come due, so a child is only a job until then. */
static bool expand(Search *search, const Node *node, const Cube *cube, const Departures *counted,
                   int cost)
{
    const Pairs *pairs = search->course.pairs;
    if (!reserve_node(search) || !covers_add(&search->covers, cube, node->depth))
        return false;
    const size_t index = search->count++;
    search->nodes[index] = *node;
    cube_copy(&search->cubes[index * pairs->vectors], cube->vectors, pairs->vectors);
    pairs->effort->states++;
    if (search->course.report)
        report_if_near(search, node, cube);
    Entry entries[MAX_ENTRIES];
    const size_t count = entries_list(pairs, &search->course.allowed, cube, entries);
    for (size_t i = 0; i < count; i++)
        if (!push(search, cost + waste_of(&search->course, counted, entries[i]),
                  (Job){index, entries[i]}))
            return false;
    return true;
}

/* True if the job leads back to the start, and the answer has been offered its plan. */
static bool do_job(Search *search, Job job, LotAnswer *answer)
{
    const Course *course = &search->course;
    Node node;
    Cube cube;
    Departures counted;
    if (!make_child(search, job, &node, &cube))
        return false;
    if (!course->report &&
        cube_is_within(course->pairs->start.vectors, cube.vectors, course->pairs->vectors))
        return offer_plan(search, &node, answer);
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
    if (course->goal)
        cube = *course->goal;
    else if (!pairs_goal_cube(course->pairs, &cube))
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
    /* A job that met a limit may be half done, and then the agenda proves nothing more. */
    for (const uint64_t before = effort->work; effort_spend(effort, 2 + pairs->vectors);) {
        if (!agenda_settle(&search->agenda))
            return SEARCH_EXHAUSTED;
        if (!bounds_would_improve(&answer->bounds, search->agenda.bound))
            return SEARCH_MATCHED;
        if (effort->work - before >= work)
            break;
        if (do_job(search, agenda_pop(&search->agenda), answer))
            return SEARCH_MATCHED;
    }
    return SEARCH_UNFINISHED;
}
