/* Finds short plans for retrievals that are too large to prove, by beam search: breadth first, but
 * keeping only the most promising arrangements of each layer.
 *
 * An arrangement is promising if the next few cars are near the exits, or near the way of one that
 * leaves earlier, and empty spots are near the next. That is a guess, so it proves nothing. Each
 * search is twice as wide as the last, and every other one looks a car further down the list. */
#include "puzzles/garage/engines.h"
#include "puzzles/garage/plan/costs.h"
#include "puzzles/garage/retrieve/states.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    MOVE_SCORE = 10,
    UNLISTED_SCORE = 1 << 24, /* for each car past the horizon, so that leaving always pays */
    NEAR_HOLES = 3,
    MOUTH = 3,                      /* the levels that later cars should leave to the next */
    MOST_CANDIDATE_WORDS = 1 << 18, /* so that sorting a layer cannot miss a deadline */
    MOST_HORIZON = 8,
    PATIENCE = 24, /* layers that come no nearer, after which a search is stuck */
};

/* What each adds to an arrangement's score. */
typedef struct {
    int car;               /* that is listed */
    int level;             /* of such a car */
    int next_level;        /* of the next car, on top of that */
    int fresh_way;         /* a lane of a car's way that no earlier car takes */
    int intrusion;         /* a level of the mouth that a later car has entered */
    int holes[NEAR_HOLES]; /* a lane between a hole and the next car's way, nearest hole first */
    int reach;             /* a level of the best spot that the next car could drive to now */
    int room;              /* an empty spot that it lacks to drive all the way */
} Weights;

/* The best found by hill climbing, on grids of 5x5 to 10x10 with one to 25 wanted cars. */
static const Weights stepping = {20, 20, 5, 15, 18, {4, 1, 1}, 0, 0},
                     driving = {500, 4, 0, 5, 15, {4, 3, 3}, 22, 14};

typedef struct {
    int64_t score;
    uint32_t arrival; /* breaks ties */
    uint32_t parent, depth;
    uint64_t state[];
} Candidate;

typedef struct {
    States states;
    const Weights *weights;
    Costs costs; /* for its distances */

    size_t width;
    size_t head, layer_start; /* the next state to expand, and the first of its layer */
    uint32_t *depths;         /* of that layer's states, in moves */
    char *candidates;         /* for the next layer */
    size_t candidate_size, candidate_count;
    uint32_t arrivals;
    int64_t cutoff;      /* the candidates are many enough without any that score this or more */
    int64_t least_rest;  /* of any state in this search */
    int fruitless_count; /* of layers since that fell */

    uint32_t cars[MOST_HORIZON]; /* the spots of the listed cars, in the order that they leave */
    Flood near;
} Beam;

/* ---- Scores ---- */

/* Of several cars of a kind, the one nearest an exit goes first. False if one can reach none. */
static bool find_cars(Beam *beam, uint32_t count)
{
    GarageState *at = &beam->states.at;
    const Blockers *blockers = &beam->states.blockers;
    const uint32_t *wanted = at->garage->wanted + at->left_count;
    unsigned missing = low_bits((int)count);
    uint32_t looked = 0;
    for (; missing && looked < blockers->reachable; looked++) {
        const uint32_t spot = blockers->by_level[looked], kind = at->spots[spot];
        /* The car that has just come within the horizon is not listed yet. */
        if (!beam->states.is_listed[kind] && kind != wanted[count - 1])
            continue;
        FOR_EACH_BIT (turn, missing)
            if (wanted[turn] == kind) {
                beam->cars[turn] = spot;
                missing &= ~(1U << turn);
                break;
            }
    }
    at->work += looked / 8 + 2 * count;
    return !missing;
}

/* How far a car must go until it is on the way of one that leaves before it, or at an exit. */
static uint32_t fresh_way(Beam *beam, uint32_t turn)
{
    const uint32_t *levels = beam->states.blockers.levels, car = beam->cars[turn];
    const Remoteness *row = turn > 0 ? costs_row(&beam->costs, car) : NULL;
    uint32_t least = levels[car];
    for (const uint32_t *leader = beam->cars; row && leader < beam->cars + turn; leader++)
        least = MIN(least, (row[*leader].distance + levels[car] - levels[*leader]) / 2);
    return least;
}

static bool is_open(const Beam *beam, uint32_t spot)
{
    return kind_is_open(beam->states.at.garage, beam->states.at.spots[spot]);
}

/* Floods `near` on through the areas that it starts in, and scores how far a driver would get. */
static int score_drive(Beam *beam, uint32_t car, uint32_t *room)
{
    GarageState *at = &beam->states.at;
    const uint32_t *levels = beam->states.blockers.levels;
    Flood *near = &beam->near;
    for (uint32_t i = 0; i < near->count; i++) {
        *room += at->spots[near->queue[i]] == GARAGE_EMPTY;
        FOR_EACH_NEIGHBOUR (next, at->garage->roads, near->queue[i])
            if (is_open(beam, near->queue[i]) && is_open(beam, next))
                flood_add(near, next, near->queue[i]);
    }
    uint32_t lowest = levels[car];
    for (uint32_t i = 0; i < near->count; i++) {
        const uint32_t spot = near->queue[i];
        if (near->spots[spot].distance < *room && is_open(beam, spot))
            lowest = MIN(lowest, levels[spot]);
        near->spots[spot].distance = !is_open(beam, spot);
    }
    at->work += 2 * near->count;
    return beam->weights->reach * (int)lowest +
           beam->weights->room * (int)(levels[car] - MIN(*room, levels[car]));
}

/* Measures from the spots that would take the car nearer an exit. */
static int score_holes(Beam *beam, uint32_t car)
{
    GarageState *at = &beam->states.at;
    const Roads *roads = at->garage->roads;
    const uint32_t *levels = beam->states.blockers.levels;
    Flood *near = &beam->near;
    flood_start(near);
    flood_block(near, car);
    FOR_EACH_NEIGHBOUR (next, roads, car)
        if (levels[next] < levels[car])
            flood_add(near, next, next);
    uint32_t room = 0;
    int score = at->garage->drives ? score_drive(beam, car, &room) : 0;
    const uint32_t first = at->garage->drives ? near->count : 0;
    const uint32_t count =
        MIN(beam->states.problem->empty_count + at->left_count - room, NEAR_HOLES);
    for (uint32_t i = 0, found = 0; i < near->count && found < count; i++) {
        const uint32_t spot = near->queue[i];
        if (i >= first && at->spots[spot] == GARAGE_EMPTY)
            score += beam->weights->holes[found++] * (int)near->spots[spot].distance;
        at->work += flood_expand(near, roads, spot);
    }
    return score;
}

/* A guess at the moves to come, or -1 if no plan with so many moves made can be the best. */
static int64_t score_rest(Beam *beam, uint32_t depth)
{
    const States *states = &beam->states;
    const Weights *weights = beam->weights;
    const uint32_t *levels = states->blockers.levels;
    const uint32_t waiting = states->at.garage->wanted_count - states->at.left_count;
    const uint32_t count = MIN(waiting, states->horizon);
    if (!find_cars(beam, count))
        return -1;
    int64_t score = (int64_t)(waiting - count) * UNLISTED_SCORE, least = (int64_t)depth + waiting;
    for (uint32_t turn = 0; turn < count; turn++) {
        const int64_t level = levels[beam->cars[turn]];
        const int64_t mouth = turn > 0 ? MIN(levels[beam->cars[0]] + 1, MOUTH) : 0;
        score += weights->car + level * weights->level +
                 (int64_t)fresh_way(beam, turn) * weights->fresh_way +
                 MAX(mouth - level, 0) * weights->intrusion;
        least += states->at.garage->drives ? 0 : level;
    }
    if (!bounds_would_improve(&states->problem->answer->bounds, (int)MIN(least, INT_MAX)))
        return -1;
    return count == 0 ? 0
                      : score + ((int64_t)levels[beam->cars[0]] + 1) * weights->next_level +
                            score_holes(beam, beam->cars[0]);
}

/* ---- Layers ---- */

static Candidate *candidate_at(const Beam *beam, size_t index)
{
    return (Candidate *)(beam->candidates + index * beam->candidate_size);
}

static int compare_candidates(const void *left, const void *right)
{
    const Candidate *one = left, *other = right;
    if (one->score != other->score)
        return one->score < other->score ? -1 : 1;
    return one->arrival < other->arrival ? -1 : 1;
}

/* Many candidates turn out to be states that are known, so more are kept than the beam is wide. */
static size_t kept_candidates(const Beam *beam)
{
    return 4 * beam->width + 16;
}

static void sort_candidates(Beam *beam)
{
    qsort(beam->candidates, beam->candidate_count, beam->candidate_size, compare_candidates);
    beam->states.at.work += (12 + beam->states.bfs.words / 4) * beam->candidate_count;
}

static bool add_candidate(States *states, int cost)
{
    Beam *beam = (Beam *)states;
    const uint32_t depth = beam->depths[beam->head - beam->layer_start] + cost;
    const int64_t rest = score_rest(beam, depth), score = rest + (int64_t)MOVE_SCORE * depth;
    if (rest < 0 || score >= beam->cutoff)
        return true;
    if (rest < beam->least_rest) {
        beam->least_rest = rest;
        beam->fruitless_count = 0;
    }
    Candidate *candidate = candidate_at(beam, beam->candidate_count++);
    *candidate = (Candidate){score, beam->arrivals++, beam->head, depth};
    states_pack(states, candidate->state);
    if (beam->candidate_count == 2 * kept_candidates(beam)) {
        sort_candidates(beam);
        beam->candidate_count = kept_candidates(beam);
        beam->cutoff = candidate_at(beam, beam->candidate_count)->score;
    }
    return true;
}

static void start_layer(Beam *beam)
{
    beam->layer_start = beam->head;
    beam->candidate_count = beam->arrivals = 0;
    beam->cutoff = INT64_MAX;
}

static bool widen(Beam *beam)
{
    States *states = &beam->states;
    states_restart(states);
    beam->width = MAX(2 * beam->width, 1);
    states->horizon = MIN(1 + highest_bit(beam->width) / 2, MOST_HORIZON);
    if (kept_candidates(beam) * states->bfs.words > MOST_CANDIDATE_WORDS)
        return false;
    if (!ARENA_RESIZE(&states->arena, beam->candidates,
                      2 * kept_candidates(beam) * beam->candidate_size) ||
        !ARENA_RESIZE(&states->arena, beam->depths, beam->width))
        return effort_halt(states->bfs.effort, HALT_MEMORY);
    beam->head = beam->depths[0] = beam->fruitless_count = 0;
    beam->least_rest = INT64_MAX;
    start_layer(beam);
    return states_write(states, BFS_NONE) && bfs_admit(&states->bfs, 1);
}

static bool next_layer(Beam *beam)
{
    Bfs *bfs = &beam->states.bfs;
    sort_candidates(beam);
    for (size_t i = 0; i < beam->candidate_count && bfs->count < beam->head + beam->width; i++) {
        const Candidate *candidate = candidate_at(beam, i);
        if (!bfs_reserve(bfs, 1))
            return false;
        memcpy(bfs_state(bfs, bfs->count), candidate->state, bfs->words * sizeof(uint64_t));
        bfs->parents[bfs->count] = candidate->parent;
        beam->depths[bfs->count - beam->head] = candidate->depth;
        if (!bfs_admit(bfs, 1))
            return false;
    }
    start_layer(beam);
    const bool is_stuck = beam->head == bfs->count || ++beam->fruitless_count > PATIENCE;
    return !is_stuck ? states_have_room(&beam->states) : widen(beam);
}

static bool advance(void *state)
{
    Beam *beam = state;
    States *states = &beam->states;
    if (beam->head == states->bfs.count)
        return next_layer(beam);
    states_visit(states, beam->head);
    if (!garage_is_done(&states->at))
        states_expand(states);
    else if (bounds_would_improve(&states->problem->answer->bounds,
                                  (int)beam->depths[beam->head - beam->layer_start]))
        states_offer_plan(states, beam->head);
    beam->head++;
    return states_spend(states, 1);
}

/* ---- The engine ---- */

static bool run_beam(void *state, uint64_t work)
{
    return engine_run(((Beam *)state)->states.problem, work, advance, state);
}

static void *open_beam(void *context)
{
    const GarageProblem *problem = context;
    const Garage *garage = problem->garage;
    Beam *beam = states_open(problem, sizeof *beam);
    if (!beam)
        return NULL;
    States *states = &beam->states;
    Arena *arena = &states->arena;
    states->expand = garage->drives ? expand_drives : expand_steps;
    states->take = add_candidate;
    beam->weights = garage->drives ? &driving : &stepping;
    beam->candidate_size = sizeof(Candidate) + states->bfs.words * sizeof(uint64_t);
    beam->near = flood_open(garage->spot_count, arena);
    if (!costs_open(&beam->costs, garage, problem->effort, arena)) {
        effort_halt(problem->effort, HALT_MEMORY);
    } else if (widen(beam)) {
        return beam;
    }
    states_close(beam);
    return NULL;
}

const Engine retrieval_beam_engine = {open_beam, run_beam, states_close};
