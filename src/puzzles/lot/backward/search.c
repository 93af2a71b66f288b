#include "puzzles/lot/backward/search.h"

#include "puzzles/lot/cubes/narrow.h"
#include "puzzles/lot/landmarks/cuts.h"

#include <assert.h>

/* Regression: the slides that lead into a cube, and the cubes that they lead from. */

enum { MAX_ENTRIES = WAYS * MAX_PLACEMENTS };

static Departure departure_of(Entry entry)
{
    return (Departure){entry.from, entry.to > entry.from ? WAY_UP : WAY_DOWN};
}

typedef struct {
    const Pairs *pairs;
    const Departures *allowed;
    const Cube *cube;
    Entry *entries;
    size_t count;
} Listing;

/* Keeps what can stand with the placement. False if some other car is left with nothing. */
SPECIALISED bool make_room(const Pairs *pairs, size_t placement, Cube *others, size_t vectors)
{
    const size_t own = placement / WORD_BITS;
    uint64_t missing = 0;
    for (size_t w = 0; w < vectors * VECTOR_WORDS; w++) {
        others->words[w] &= pairs_with(pairs, placement)[w];
        const uint64_t itself = (uint64_t)(w == own) << placement % WORD_BITS;
        missing |= pairs_cars_missing(pairs, w, others->words[w] | itself);
    }
    pairs->effort->work += vectors;
    return !missing;
}

/* The slides that enter the cube at `to`, from farther and farther back. */
SPECIALISED void list_to(Listing *listing, size_t to, Way way, size_t vectors)
{
    const Placements *placements = listing->pairs->placements;
    const Range range = placements->ranges[placements->car_of[to]];
    const size_t farthest = range.first_bit + (way == WAY_UP ? 0 : range.count - 1);
    Cube others;
    cube_copy(others.vectors, listing->cube->vectors, vectors);
    for (size_t from = to; from != farthest;) {
        from += way == WAY_UP ? -1 : 1;
        if (bits_has(listing->cube->words, from) ||
            !make_room(listing->pairs, from, &others, vectors))
            break;
        if (departures_has(listing->allowed, (Departure){from, way}))
            listing->entries[listing->count++] = (Entry){from, to};
        if (placements->lot->metric == METRIC_STEPS)
            break;
    }
}

SPECIALISED void list(Listing *listing, size_t vectors)
{
    for (size_t w = 0; w < listing->pairs->words; w++) {
        const uint64_t inside = listing->cube->words[w], lowers = listing->pairs->lowers.words[w];
        FOR_EACH_BIT (low, inside & (~inside & lowers) << 1)
            list_to(listing, w * WORD_BITS + low, WAY_UP, vectors);
        FOR_EACH_BIT (low, inside & ~inside >> 1 & lowers)
            list_to(listing, w * WORD_BITS + low, WAY_DOWN, vectors);
    }
}

/* Lists the allowed slides from outside the cube to its nearest placement, but for those that are
 * plainly blocked. Returns how many. */
PER_PROCESSOR static size_t list_entries(const SearchTask *task, const Cube *cube, Entry *entries)
{
    Listing listing = {task->pairs, &task->allowed, cube, entries, 0};
    SPECIALISE_FOR_WORDS(task->pairs->vectors, list, &listing);
    return listing.count;
}

/* Turns a cube into the states from which the slide leads into it; false if there are none. The car
 * is pinned to where it sets out, and the others must stand clear of all that it passes. */
SPECIALISED bool regress(const Pairs *pairs, Entry entry, Cube *cube, size_t vectors)
{
    const Range range = pairs->placements->ranges[pairs->placements->car_of[entry.from]];
    const size_t low = entry.from < entry.to ? entry.from : entry.to;
    Cube clear;
    cube_copy(clear.vectors, &pairs->rows[low * vectors], vectors);
    for (size_t at = low + 1; at <= entry.from + entry.to - low; at++)
        for (size_t v = 0; v < vectors; v++)
            clear.vectors[v] &= pairs->rows[at * vectors + v];
    cube->words[range_word(range)] &= ~range_mask(range);
    bits_add(cube->words, entry.from);
    bits_add(clear.words, entry.from);
    return narrow_to(pairs, cube, &clear, NULL, vectors);
}

/* The search. */

enum { ROOT_WORDS = MAX_ROOT_LANDMARKS / WORD_BITS };

/* Each state of a node's cube is solved by `depth` slides: the node's own, then its parent's. */
typedef struct SearchNode {
    uint32_t parent;
    Entry entry; /* into the parent's cube */
    int depth;
    uint64_t root_landmarks[ROOT_WORDS]; /* those that still lie between the start and the cube */
} Node;

static bool push(Search *search, int cost, Child child)
{
    return open_list_push(&search->open, cost, search->nodes[child.node].depth, child) ||
           effort_halt(search->task.pairs->effort, HALT_MEMORY);
}

/* A root landmark that has the slide's departure may have been hit by that slide alone. It stays
 * only if the states before the slide are out of reach without it too. */
SPECIALISED void drop_passed_landmarks(const SearchTask *task, Node *node, const Cube *cube,
                                       size_t vectors)
{
    const Departure departure = departure_of(node->entry);
    for (size_t w = 0; w < ROOT_WORDS; w++)
        FOR_EACH_BIT (low, node->root_landmarks[w]) {
            const RootLandmark *root = &task->root_landmarks[w * WORD_BITS + low];
            if (!departures_has(&root->departures, departure))
                continue;
            Cube copy;
            cube_copy(copy.vectors, cube->vectors, vectors);
            if (narrow_all(&root->without, &copy, vectors))
                node->root_landmarks[w] ^= UINT64_C(1) << low;
            return;
        }
}

PER_PROCESSOR static bool make_child(const Search *search, Child child, Node *node, Cube *cube)
{
    const Pairs *pairs = search->task.pairs;
    cube_copy(cube->vectors, &search->cubes[child.node * pairs->vectors], pairs->vectors);
    if (!SPECIALISE_FOR_WORDS(pairs->vectors, regress, pairs, child.entry, cube))
        return false;
    *node = search->nodes[child.node];
    node->parent = child.node;
    node->entry = child.entry;
    node->depth++;
    SPECIALISE_FOR_WORDS(pairs->vectors, drop_passed_landmarks, &search->task, node, cube);
    return true;
}

/* The least cost of a solution through the node, and the departures that this counts. */
PER_PROCESSOR static int estimate(const SearchTask *task, const Node *node, const Cube *cube,
                                  Departures *counted)
{
    const size_t vectors = task->pairs->vectors;
    for (Way way = 0; way < WAYS; way++)
        cube_clear(counted->by_way[way].vectors, vectors);
    int cost = node->depth;
    for (size_t w = 0; w < ROOT_WORDS; w++)
        FOR_EACH_BIT (low, node->root_landmarks[w]) {
            departures_add_all(counted, &task->root_landmarks[w * WORD_BITS + low].departures,
                               vectors);
            cost++;
        }
    const int cuts = cuts_count(task->pairs, &task->allowed, cube, counted);
    return cuts == CUTS_UNREACHABLE ? cuts : cost + cuts;
}

/* How much dearer than its parent a child is at least, known before it is built. The slide is one
 * move more if its departure is in none of the counted landmarks. If it sets out from elsewhere
 * than the car's start, leaving the start is another, unless one of them counts that. */
static int least_rise(const SearchTask *task, const Departures *counted, Entry entry)
{
    const Pairs *pairs = task->pairs;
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
    const Pairs *pairs = search->task.pairs;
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
    const Placements *placements = search->task.pairs->placements;
    Plan plan = {arena_take(&search->arena, node->depth, sizeof(Slide)), 0};
    for (; plan.slides && node->depth > 0; node = &search->nodes[node->parent])
        plan.slides[plan.count++] = (Slide){placements->car_of[node->entry.from],
                                            placement_position(placements, node->entry.from),
                                            placement_position(placements, node->entry.to)};
    if (!plan.slides)
        effort_halt(search->task.pairs->effort, HALT_MEMORY);
    return plan;
}

static bool offer_plan(Search *search, const Node *node, LotAnswer *answer)
{
    const Pairs *pairs = search->task.pairs;
    const Plan plan = plan_from(search, node);
    return (plan.slides && answer_offer_plan(answer, pairs->placements->lot, plan)) ||
           effort_halt(pairs->effort, HALT_MEMORY);
}

static void report_if_near(Search *search, const Node *node, const Cube *cube)
{
    const SearchTask *task = &search->task;
    int cars_away = 0;
    for (size_t w = 0; w < task->pairs->words; w++)
        cars_away += __builtin_popcountll(task->pairs->start.words[w] & ~cube->words[w]);
    if (cars_away > 1)
        return;
    const Plan plan = plan_from(search, node);
    if (plan.slides)
        task->report(task->listener, cube, plan);
    arena_release(&search->arena, plan.slides);
}

/* Most children never come due, so each waits as a slide, and gets its cube only then. */
static bool expand(Search *search, const Node *node, const Cube *cube, const Departures *counted,
                   int cost)
{
    const Pairs *pairs = search->task.pairs;
    if (!reserve_node(search) || !subsumption_add(&search->expanded, cube, node->depth))
        return false;
    assert(node->depth <= cost);
    const size_t index = search->count++;
    search->nodes[index] = *node;
    cube_copy(&search->cubes[index * pairs->vectors], cube->vectors, pairs->vectors);
    pairs->effort->states++;
    if (search->task.report)
        report_if_near(search, node, cube);
    Entry entries[MAX_ENTRIES];
    const size_t count = list_entries(&search->task, cube, entries);
    for (size_t i = 0; i < count; i++)
        if (!push(search, cost + least_rise(&search->task, counted, entries[i]),
                  (Child){index, entries[i]}))
            return false;
    return true;
}

/* True if the child leads back to the start, and the answer has been offered its plan. */
static bool visit(Search *search, Child child, LotAnswer *answer)
{
    const SearchTask *task = &search->task;
    Node node;
    Cube cube;
    Departures counted;
    if (!make_child(search, child, &node, &cube))
        return false;
    if (!task->report &&
        cube_is_within(task->pairs->start.vectors, cube.vectors, task->pairs->vectors))
        return offer_plan(search, &node, answer);
    if (subsumption_holds(&search->expanded, &cube, node.depth))
        return false;
    const int cost = estimate(task, &node, &cube, &counted);
    if (cost > search->open.bound)
        push(search, cost, child);
    else if (cost != CUTS_UNREACHABLE)
        expand(search, &node, &cube, &counted, cost);
    return false;
}

/* The first node holds the solved states. Every root landmark lies before it. */
static bool add_goal(Search *search)
{
    const SearchTask *task = &search->task;
    Cube cube;
    if (task->goal)
        cube = *task->goal;
    else if (!pairs_goal_cube(task->pairs, &cube))
        return true;
    Node node = {0};
    for (size_t root = 0; root < task->root_count; root++)
        bits_add(node.root_landmarks, root);
    Departures counted;
    const int cost = estimate(task, &node, &cube, &counted);
    return cost == CUTS_UNREACHABLE || expand(search, &node, &cube, &counted, cost);
}

bool search_open(Search *search, const SearchTask *task)
{
    Effort *effort = task->pairs->effort;
    *search = (Search){
        .task = *task, .arena = {.budget = effort->budget}, .open = {.arena = &search->arena}};
    return subsumption_open(&search->expanded, task->pairs->vectors, effort, &search->arena) &&
           add_goal(search);
}

void search_close(Search *search)
{
    arena_release_all(&search->arena);
}

SearchResult search_run(Search *search, uint64_t work, LotAnswer *answer)
{
    const Pairs *pairs = search->task.pairs;
    Effort *effort = pairs->effort;
    /* A child that met a limit may be half done, and then the open list proves nothing more. */
    for (const uint64_t before = effort->work; effort_spend(effort, 2 + pairs->vectors);) {
        if (!open_list_settle(&search->open))
            return SEARCH_EXHAUSTED;
        if (!bounds_would_improve(&answer->bounds, search->open.bound))
            return SEARCH_MATCHED;
        if (effort->work - before >= work)
            break;
        if (visit(search, open_list_pop(&search->open), answer))
            return SEARCH_MATCHED;
    }
    return SEARCH_UNFINISHED;
}
