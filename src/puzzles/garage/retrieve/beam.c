/* Finds short plans for retrievals that are too large to prove, by beam search: breadth first, but
 * keeping only the most promising arrangements after each move. Each search is twice as wide as
 * the last.
 *
 * An arrangement is promising if the wanted cars are near the exits, and empty spots are near the
 * way of the next. That is a guess and not a bound, so this engine proves nothing. */
#include "puzzles/garage/retrieve/engines.h"
#include "puzzles/garage/retrieve/levels.h"
#include "puzzles/garage/retrieve/states.h"
#include "search/random.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { NEAR_HOLES = 3, STAGE_BITS = 14 };

/* What a lane of each distance adds to an arrangement's score. */
typedef struct {
    int next_car;          /* from an exit */
    int later_car;         /* the same; less, so that it is pushed aside when it is in the way */
    int drive;             /* of the next car's way, which it could drive at once */
    int holes[NEAR_HOLES]; /* from the spot that the next car needs, nearest first */
    int delay;             /* for each move since the stage was first reached */
} Weights;

/* The best of some twenty tried, on 6x6 and 10x10 grids with one to five wanted cars. */
static const Weights stepping = {28, 14, 0, {8, 3, 1}, 8}, driving = {24, 6, 2, {8, 4, 2}, 2};

/* Arrangements that agree in the wanted cars and the nearest hole are at one stage. To linger at a
 * stage is penalised, or far-off holes would shuffle for ever when every useful move looks bad. */
typedef struct {
    uint32_t stage, depth;
} Arrival;

typedef struct {
    int64_t score;
    uint32_t stage; /* a hash */
    uint32_t parent;
    GarageMove move;
} Candidate;

typedef struct {
    States states;
    const Weights *weights;
    size_t width, depth;
    size_t head, layer_end; /* of the states still to expand */
    Candidate *candidates;  /* for the next layer */
    size_t candidate_count;
    int64_t cutoff; /* the candidates are many enough without any that score this or more */

    Arrival arrivals[1 << STAGE_BITS]; /* a cache, by stage */
    uint32_t nearest_hole;             /* as `score_holes` last found */

    /* By turn: what the later cars will gain by becoming the next, judged from where they start.
     * Without it the score would jump when a car leaves, and the beam would put that off. */
    int64_t *to_come;
    uint32_t *levels;            /* by spot: lanes to the nearest exit */
    uint32_t *nearest, *demand;  /* by kind: its car nearest an exit, and how many are to leave */
    uint32_t *queue, *distances; /* all ROADS_UNREACHED between uses */
} Beam;

/* Where the next car could get to now that is nearest an exit. */
static uint32_t furthest_reach(Beam *beam, uint32_t car)
{
    GarageState *at = &beam->states.at;
    uint32_t best = car;
    for (uint32_t i = at->garage->drives ? garage_destinations(at, car) : 0; i-- > 0;)
        if (beam->levels[at->reached[i]] <= beam->levels[best])
            best = at->reached[i];
    return best;
}

/* Spreads from the spots that would take the car nearer an exit, and around the car. */
static int score_holes(Beam *beam, uint32_t car)
{
    GarageState *at = &beam->states.at;
    const Roads *roads = at->garage->roads;
    const int wanted = (int)MIN(NEAR_HOLES, beam->states.problem->empty_count + at->left_count);
    uint32_t count = 0, distance = 0;
    FOR_EACH_NEIGHBOUR (next, roads, car)
        if (beam->levels[next] < beam->levels[car])
            beam->distances[beam->queue[count++] = next] = 0;
    beam->distances[car] = 0;
    int score = 0, found = 0;
    beam->nearest_hole = NO_SPOT;
    for (uint32_t head = 0; head < count && found < wanted; head++) {
        const uint32_t spot = beam->queue[head];
        distance = beam->distances[spot];
        if (at->spots[spot] == GARAGE_EMPTY) {
            beam->nearest_hole = found == 0 ? spot : beam->nearest_hole;
            score += beam->weights->holes[found++] * (int)distance;
        }
        FOR_EACH_NEIGHBOUR (next, roads, spot)
            if (beam->distances[next] == ROADS_UNREACHED)
                beam->distances[beam->queue[count++] = next] = distance + 1;
    }
    /* A car that has shut out the holes it needs must come back for them. */
    if (found == 0 && count > 0)
        score = 4 * beam->weights->next_car;
    beam->distances[car] = ROADS_UNREACHED;
    for (uint32_t i = 0; i < count; i++)
        beam->distances[beam->queue[i]] = ROADS_UNREACHED;
    at->work += 2 + count;
    return score;
}

/* Beyond what the next car would score as a later one. */
static int64_t score_next_car(Beam *beam, uint32_t car, uint32_t reach)
{
    const Weights *weights = beam->weights;
    return (int64_t)beam->levels[reach] * (weights->next_car - weights->drive) +
           (int64_t)beam->levels[car] * (weights->drive - weights->later_car) +
           score_holes(beam, reach);
}

/* Finds the wanted cars, and scores them all as later ones. */
static int64_t score_cars(Beam *beam)
{
    GarageState *at = &beam->states.at;
    const Garage *garage = at->garage;
    memset(beam->demand, 0, garage->kind_count * sizeof *beam->demand);
    memset(beam->nearest, 0xFF, garage->kind_count * sizeof *beam->nearest);
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        uint32_t *nearest = &beam->nearest[at->spots[spot]];
        if (*nearest == NO_SPOT || beam->levels[spot] < beam->levels[*nearest])
            *nearest = spot;
    }
    int64_t lanes = 0;
    for (uint32_t turn = at->left_count; turn < garage->wanted_count; turn++) {
        beam->demand[garage->wanted[turn]]++;
        lanes += 1 + (int64_t)beam->levels[beam->nearest[garage->wanted[turn]]];
    }
    at->work += (garage->spot_count + garage->wanted_count) / 2;
    return lanes * beam->weights->later_car + beam->to_come[at->left_count];
}

static int compare_candidates(const void *left, const void *right)
{
    const Candidate *one = left, *other = right;
    if (one->score != other->score)
        return one->score < other->score ? -1 : 1;
    if (one->parent != other->parent)
        return one->parent < other->parent ? -1 : 1;
    return memcmp(&one->move, &other->move, sizeof one->move);
}

/* Many candidates turn out to be states that are known, so more are kept than the beam is wide. */
static size_t kept_candidates(const Beam *beam)
{
    return 4 * beam->width + 16;
}

static void sort_candidates(Beam *beam)
{
    qsort(beam->candidates, beam->candidate_count, sizeof *beam->candidates, compare_candidates);
    beam->states.at.work += 12 * beam->candidate_count;
}

static Arrival *arrival_at(Beam *beam, uint32_t stage)
{
    return &beam->arrivals[stage >> (32 - STAGE_BITS)];
}

/* `score` is that of the cars, and `next` is where the next one is after the move. */
static void add_candidate(Beam *beam, int64_t score, uint32_t next, GarageMove move)
{
    const uint32_t reach = furthest_reach(beam, next);
    Random hash = {(uint64_t)score << 40 ^ (uint64_t)reach << 20};
    score += score_next_car(beam, next, reach);
    hash.state ^= beam->nearest_hole;
    const uint32_t stage = (uint32_t)random_next(&hash);
    const Arrival first = *arrival_at(beam, stage);
    if (first.stage == stage)
        score += (int64_t)(beam->depth - first.depth) * beam->weights->delay;
    if (score >= beam->cutoff)
        return;
    beam->candidates[beam->candidate_count++] = (Candidate){score, stage, beam->head, move};
    if (beam->candidate_count == 2 * kept_candidates(beam)) {
        sort_candidates(beam);
        beam->candidate_count = kept_candidates(beam);
        beam->cutoff = beam->candidates[beam->candidate_count].score;
    }
}

static void try_move(Beam *beam, int64_t score, GarageMove move)
{
    GarageState *at = &beam->states.at;
    const uint32_t kind = at->spots[move.from];
    uint32_t next = beam->nearest[at->garage->wanted[at->left_count]];
    if (beam->nearest[kind] == move.from)
        score += ((int64_t)beam->levels[move.to] - beam->levels[move.from]) * beam->demand[kind] *
                 beam->weights->later_car;
    next = next == move.from ? move.to : next;
    garage_play(at, move);
    add_candidate(beam, score, next, move);
    garage_play(at, (GarageMove){move.to, move.from});
}

static void expand(Beam *beam)
{
    States *states = &beam->states;
    GarageState *at = &states->at;
    const Garage *garage = at->garage;
    const int64_t score = score_cars(beam);
    const uint32_t next = beam->nearest[garage->wanted[at->left_count]];
    if (states_may_leave(states, next)) {
        add_candidate(beam, score - beam->weights->later_car, next, (GarageMove){next, GARAGE_OUT});
        return;
    }
    uint32_t *destinations = beam->queue + garage->spot_count;
    for (uint32_t from = 0; from < garage->spot_count; from++) {
        const uint32_t count = garage_destinations(at, from);
        memcpy(destinations, at->reached, count * sizeof *destinations);
        for (uint32_t i = 0; i < count && states_spend(states, 1); i++)
            try_move(beam, score, (GarageMove){from, destinations[i]});
    }
}

static bool restart(Beam *beam)
{
    enum { MOST_WIDTH = 1 << 14 }; /* so that sorting a layer cannot miss a deadline */
    Bfs *bfs = &beam->states.bfs;
    bfs_close(bfs);
    beam->width = MAX(2 * beam->width, 1);
    beam->depth = beam->head = beam->candidate_count = 0;
    beam->layer_end = 1;
    memset(beam->arrivals, 0, sizeof beam->arrivals);
    beam->cutoff = INT64_MAX;
    if (beam->width > MOST_WIDTH)
        return false;
    if (!ARENA_RESIZE(&beam->states.arena, beam->candidates, 2 * kept_candidates(beam)))
        return effort_halt(bfs->effort, HALT_MEMORY);
    return states_write_start(&beam->states) && bfs_admit(bfs, 1);
}

static bool next_layer(Beam *beam)
{
    Bfs *bfs = &beam->states.bfs;
    sort_candidates(beam);
    for (size_t i = 0; i < beam->candidate_count && bfs->count < beam->head + beam->width; i++) {
        const Candidate candidate = beam->candidates[i];
        if (!states_write_move(&beam->states, candidate.parent, candidate.move) ||
            !bfs_admit(bfs, 1))
            return false;
        Arrival *first = arrival_at(beam, candidate.stage);
        if (first->stage != candidate.stage)
            *first = (Arrival){candidate.stage, beam->depth};
    }
    beam->layer_end = bfs->count;
    beam->candidate_count = 0;
    beam->cutoff = INT64_MAX;
    const bool can_improve = ++beam->depth < (size_t)beam->states.problem->answer->bounds.cost;
    return can_improve && beam->head < beam->layer_end ? states_have_room(&beam->states)
                                                       : restart(beam);
}

static bool take_next_state(Beam *beam)
{
    if (beam->head == beam->layer_end)
        return next_layer(beam);
    states_unpack(&beam->states, beam->head);
    if (garage_is_done(&beam->states.at)) {
        states_offer_plan(&beam->states, beam->head);
        return restart(beam);
    }
    expand(beam);
    beam->head++;
    return true;
}

static bool advance(void *state)
{
    Beam *beam = state;
    return take_next_state(beam) && states_spend(&beam->states, 1);
}

static bool run_beam(void *state, uint64_t work)
{
    return engine_run(((Beam *)state)->states.problem, work, advance, state);
}

static void estimate_turns(Beam *beam)
{
    const Garage *garage = beam->states.at.garage;
    const Weights *weights = beam->weights;
    memset(beam->to_come, 0, garage->wanted_count * sizeof *beam->to_come);
    score_cars(beam);
    for (uint32_t turn = garage->wanted_count; turn-- > 1;)
        beam->to_come[turn - 1] =
            beam->to_come[turn] + (int64_t)beam->levels[beam->nearest[garage->wanted[turn]]] *
                                      (weights->next_car + weights->holes[0] - weights->later_car);
}

static void *open_beam(void *context)
{
    const GarageProblem *problem = context;
    const Garage *garage = problem->garage;
    Beam *beam = states_open(problem, sizeof *beam);
    if (!beam)
        return NULL;
    Arena *arena = &beam->states.arena;
    beam->weights = garage->drives ? &driving : &stepping;
    beam->levels = arena_take(arena, garage->spot_count, sizeof *beam->levels);
    beam->to_come = arena_take(arena, garage->wanted_count, sizeof *beam->to_come);
    beam->nearest = arena_take(arena, garage->kind_count, sizeof *beam->nearest);
    beam->demand = arena_take(arena, garage->kind_count, sizeof *beam->demand);
    beam->queue = arena_take(arena, garage->spot_count, 2 * sizeof *beam->queue);
    beam->distances = arena_take(arena, garage->spot_count, sizeof *beam->distances);
    if (arena->failed) {
        effort_halt(problem->effort, HALT_MEMORY);
    } else if (restart(beam)) {
        measure_levels(garage, beam->levels, beam->queue);
        memset(beam->distances, 0xFF, garage->spot_count * sizeof *beam->distances);
        estimate_turns(beam);
        return beam;
    }
    states_close(beam);
    return NULL;
}

const Engine retrieval_beam_engine = {open_beam, run_beam, states_close};

/* It needs a plan to beat, which also ends a search that is going nowhere. */
int retrieval_beam_share(const void *context)
{
    enum { NARROW_GAP = 6 }; /* moves, within which a proof is likely */
    const Bounds *bounds = &((const GarageProblem *)context)->answer->bounds;
    if (!bounds->has_plan)
        return 0;
    return bounds->cost - bounds->lower_bound > NARROW_GAP ? 100 : 10;
}
