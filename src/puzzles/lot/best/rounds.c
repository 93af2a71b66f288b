#include "puzzles/lot/best/rounds.h"

#include "puzzles/lot/sat/track.h"

#include <sys/param.h>

enum {
    FIRST_ROUNDS = 8,
    MOST_SPARE_ROUNDS = 10,
    MOST_EXCESS = 2, /* times as many rounds as are known to be too few */
    /* Keeps the formula to some tens of MiB: rounds times placements. */
    MOST_PLACEMENT_ROUNDS = 50000,
    FIRST_PATIENCE = 130000,
    WORK_PER_ADVANCE = 20000,
};

/* Two cars are never both within these positions. */
typedef struct {
    uint8_t car[2], first[2], last[2];
} Mutex;

struct Rounds {
    const Pairs *pairs;
    const Lot *lot;
    Arena arena;
    Cdcl *cdcl;
    Random random;
    Track tracks[LOT_MAX_CARS];
    Mutex *mutexes;
    size_t mutex_count, mutex_room;

    Place *places; /* of each car at the start, and then after each round */
    Slide *slides;
    int count, most; /* of the rounds in the formula */
    int enough;      /* so many gave the first solution */
    int too_few;     /* so many are proven not to do */
    int asked;       /* how many the present question allows */
    Literal goal[2];
    uint64_t spent;    /* on this question */
    uint64_t patience; /* work that a question may take for each of its rounds */
    bool is_asking, is_exhausted;
};

static Place *place_after(const Rounds *rounds, int round, int car)
{
    return &rounds->places[round * rounds->lot->car_count + car];
}

/* The other car's positions that cannot stand with this one's position, as bits. */
static uint64_t clashes(const Rounds *rounds, int car, int position, int other)
{
    const Placements *placements = rounds->pairs->placements;
    const Track *track = &rounds->tracks[other];
    const int first = placement_of(placements, other, track->lowest);
    const uint64_t *row = pairs_with(rounds->pairs, placement_of(placements, car, position));
    return (~row[first / WORD_BITS] >> first % WORD_BITS &
            low_bits(track->highest - track->lowest + 1))
           << track->lowest;
}

static bool add_mutex(Rounds *rounds, Mutex mutex)
{
    if (rounds->mutex_count == rounds->mutex_room) {
        if (!ARENA_RESIZE(&rounds->arena, rounds->mutexes, 2 * rounds->mutex_count + 256))
            return false;
        rounds->mutex_room = 2 * rounds->mutex_count + 256;
    }
    rounds->mutexes[rounds->mutex_count++] = mutex;
    return true;
}

/* Covers the pairs of two cars that the table lacks with a few rectangles. */
static bool find_mutexes(Rounds *rounds, int car, int other)
{
    const Track *track = &rounds->tracks[car];
    uint64_t rows[LOT_MAX_SIDE] = {0}, covered[LOT_MAX_SIDE] = {0};
    for (int position = track->lowest; position <= track->highest; position++)
        rows[position] = clashes(rounds, car, position, other);
    for (int position = track->lowest; position <= track->highest; position++)
        for (uint64_t left = rows[position], run = 0; left; left ^= run) {
            run = left & ~(left + (left & -left)); /* the lowest bits that are next to each other */
            if ((covered[position] & run) == run)
                continue;
            int first = position, last = position;
            while (first > track->lowest && (rows[first - 1] & run) == run)
                first--;
            while (last < track->highest && (rows[last + 1] & run) == run)
                covered[++last] |= run;
            if (!add_mutex(
                    rounds,
                    (Mutex){{car, other}, {first, __builtin_ctzll(run)}, {last, highest_bit(run)}}))
                return false;
        }
    rounds->pairs->effort->work += 1 + track->highest - track->lowest;
    return true;
}

/* In a round, each cell belongs either to the horizontal cars or to the vertical ones. */
static void claim_path(Rounds *rounds, int car, Literal (*is_vertical)[LOT_MAX_SIDE])
{
    const Car shape = rounds->lot->cars[car];
    const Track *track = &rounds->tracks[car];
    const Place *ends[] = {place_after(rounds, rounds->count - 1, car),
                           place_after(rounds, rounds->count, car)};
    for (int along = track->lowest; along < track->highest + track->length; along++) {
        const Cell cell = car_cell(shape, along);
        Literal *owner = &is_vertical[cell.row][cell.col];
        *owner = *owner ? *owner : cdcl_variable(rounds->cdcl);
        for (int i = 0; i < 4; i++)
            CDCL_ADD(rounds->cdcl, place_below(ends[i / 2], track_first_over(track, along)),
                     place_from(ends[i % 2], along + 1), shape.vertical ? *owner : negated(*owner));
    }
}

/* Neighbours in a line stay clear of both where the other was and where it is. */
static void keep_behind_neighbour(Rounds *rounds, int car)
{
    const Track *track = &rounds->tracks[car];
    for (int i = 0; i < 3 && track->neighbour != NO_NEIGHBOUR; i++) {
        const Place *own = place_after(rounds, rounds->count - i % 2, car);
        const Place *theirs = place_after(rounds, rounds->count - i / 2, track->neighbour);
        for (int position = track->lowest; position <= track->highest; position++)
            CDCL_ADD(rounds->cdcl, place_below(own, position),
                     place_from(theirs, position + track->length));
    }
}

static bool add_round(Rounds *rounds)
{
    const int cars = rounds->lot->car_count;
    const size_t room = (size_t)(rounds->count / 16 + 2) * 16 * cars;
    if (!ARENA_RESIZE(&rounds->arena, rounds->places, room) ||
        !ARENA_RESIZE(&rounds->arena, rounds->slides, room))
        return effort_halt(rounds->pairs->effort, HALT_MEMORY);
    Place *places = place_after(rounds, ++rounds->count, 0);
    for (int car = 0; car < cars; car++)
        places[car] = place_anywhere_on(&rounds->tracks[car], rounds->cdcl);
    Literal is_vertical[LOT_MAX_SIDE][LOT_MAX_SIDE] = {0};
    for (int car = 0; car < cars; car++) {
        claim_path(rounds, car, is_vertical);
        keep_behind_neighbour(rounds, car);
    }
    for (size_t i = 0; i < rounds->mutex_count; i++) {
        const Mutex mutex = rounds->mutexes[i];
        const Place *one = &places[mutex.car[0]], *other = &places[mutex.car[1]];
        CDCL_ADD(rounds->cdcl, place_below(one, mutex.first[0]), place_from(one, mutex.last[0] + 1),
                 place_below(other, mutex.first[1]), place_from(other, mutex.last[1] + 1));
    }
    return true;
}

/* The solver tries first to leave each car in one place: its start, or for some a random one. */
static void choose_preferences(Rounds *rounds)
{
    for (int car = 0; car < rounds->lot->car_count; car++) {
        const Track *track = &rounds->tracks[car];
        const int home = random_below(&rounds->random, 2)
                             ? random_between(&rounds->random, track->lowest, track->highest)
                             : rounds->lot->start.of[car];
        for (int round = 1; round <= rounds->count; round++) {
            const Place *place = place_after(rounds, round, car);
            for (int position = track->lowest + 1; position <= track->highest; position++)
                cdcl_prefer(rounds->cdcl, position <= home ? place_from(place, position)
                                                           : place_below(place, position));
        }
    }
}

static void ask(Rounds *rounds)
{
    const Place *target = place_after(rounds, rounds->asked, rounds->lot->target);
    rounds->goal[0] = place_from(target, rounds->lot->goal_first);
    rounds->goal[1] = place_below(target, rounds->lot->goal_last + 1);
    cdcl_assume(rounds->cdcl, (Literals){rounds->goal, 2});
    choose_preferences(rounds);
    rounds->spent = 0;
    rounds->is_asking = true;
}

static Plan read_plan(Rounds *rounds)
{
    Plan plan = {rounds->slides, 0};
    Positions positions = rounds->lot->start;
    for (int round = 1; round <= rounds->asked; round++)
        for (int car = 0; car < rounds->lot->car_count; car++) {
            const int to = place_read(place_after(rounds, round, car), rounds->cdcl);
            if (to != positions.of[car])
                plan.slides[plan.count++] = (Slide){car, positions.of[car], to};
            positions.of[car] = to;
        }
    rounds->pairs->effort->work += rounds->asked * rounds->lot->car_count;
    return plan;
}

/* Just too few rounds and just enough are the hardest questions, so it soon allows more. If far
 * more do not help either, it starts again with more patience. */
static void allow_more_rounds(Rounds *rounds)
{
    if (rounds->asked >= MIN(rounds->most, MOST_EXCESS * MAX(rounds->too_few, FIRST_ROUNDS))) {
        rounds->asked = MAX(rounds->too_few, FIRST_ROUNDS);
        rounds->patience *= 3;
    }
    rounds->asked = MIN(rounds->asked + rounds->asked / 4, rounds->most);
}

/* Left as it is, the solver would find much the same solution again. And the shortest solutions
 * may take more rounds than the first that it found. */
static void vary(Rounds *rounds)
{
    if (!rounds->enough)
        rounds->enough = rounds->asked;
    rounds->asked = random_between(&rounds->random, rounds->enough,
                                   MIN(rounds->enough + MOST_SPARE_ROUNDS, rounds->most));
    cdcl_shuffle(rounds->cdcl, &rounds->random);
}

Plan rounds_advance(Rounds *rounds)
{
    Effort *effort = rounds->pairs->effort;
    if (rounds->count < rounds->asked) {
        add_round(rounds);
        return (Plan){0};
    }
    if (!rounds->is_asking)
        ask(rounds);
    const uint64_t before = effort->work;
    const Verdict verdict = cdcl_solve(rounds->cdcl, WORK_PER_ADVANCE);
    rounds->spent += effort->work - before;
    rounds->is_asking = verdict == UNDECIDED && rounds->spent < rounds->asked * rounds->patience;
    if (verdict == SATISFIABLE) {
        const Plan plan = read_plan(rounds);
        vary(rounds);
        return plan;
    }
    rounds->is_exhausted = verdict == UNSATISFIABLE && rounds->asked == rounds->most;
    if (verdict == UNSATISFIABLE)
        rounds->too_few = rounds->asked;
    if (!rounds->is_asking && !rounds->is_exhausted)
        allow_more_rounds(rounds);
    return (Plan){0};
}

bool rounds_are_exhausted(const Rounds *rounds)
{
    return rounds->is_exhausted;
}

Rounds *rounds_open(const Pairs *pairs)
{
    Arena arena = {.budget = pairs->effort->budget};
    const Lot *lot = pairs->placements->lot;
    Rounds *rounds = arena_take(&arena, 1, sizeof *rounds);
    Place *places = arena_take(&arena, lot->car_count, sizeof *places);
    if (arena.failed) {
        arena_release_all(&arena);
        effort_halt(pairs->effort, HALT_MEMORY);
        return NULL;
    }
    *rounds = (Rounds){pairs,
                       lot,
                       arena,
                       cdcl_open(pairs->effort),
                       .places = places,
                       .most = MOST_PLACEMENT_ROUNDS / (pairs->words * WORD_BITS),
                       .asked = FIRST_ROUNDS,
                       .patience = FIRST_PATIENCE};
    bool is_open = rounds->cdcl;
    for (int car = 0; car < lot->car_count; car++) {
        rounds->tracks[car] = track_of(pairs, car);
        places[car] = place_fixed_at(lot->start.of[car]);
        for (int other = 0; is_open && other < car; other++)
            is_open = find_mutexes(rounds, car, other);
    }
    if (is_open)
        return rounds;
    rounds_close(rounds);
    effort_halt(pairs->effort, HALT_MEMORY);
    return NULL;
}

void rounds_close(Rounds *rounds)
{
    if (!rounds)
        return;
    cdcl_close(rounds->cdcl);
    Arena arena = rounds->arena;
    arena_release_all(&arena);
}
