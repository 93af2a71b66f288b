#include "puzzles/lot/sat/rounds.h"

/* Keeps the formula to some tens of MiB: rounds times placements. */
enum { MOST_PLACEMENT_ROUNDS = 100000 };

static bool open_with_room(Rounds *rounds, const Pairs *pairs, int most)
{
    const Lot *lot = pairs->placements->lot;
    *rounds = (Rounds){lot,
                       pairs->effort,
                       {.budget = pairs->effort->budget},
                       cdcl_open(0, pairs->effort),
                       .most = most};
    const size_t room = (size_t)(rounds->most + 1) * lot->car_count;
    rounds->places = arena_take(&rounds->arena, room, sizeof(Place));
    rounds->slides = arena_take(&rounds->arena, room, sizeof(Slide));
    if (!rounds->cdcl || rounds->arena.failed)
        return effort_halt(pairs->effort, HALT_MEMORY);
    for (int car = 0; car < lot->car_count; car++) {
        rounds->tracks[car] = track_of(pairs, car);
        rounds->places[car] = place_fixed_at(lot->start.of[car]);
    }
    return true;
}

bool rounds_open(Rounds *rounds, const Pairs *pairs)
{
    return open_with_room(rounds, pairs,
                          MOST_PLACEMENT_ROUNDS / WORD_BITS / (int)pairs->words / 2 * 2);
}

void rounds_close(Rounds *rounds)
{
    cdcl_close(rounds->cdcl);
    rounds->cdcl = NULL;
    arena_release_all(&rounds->arena);
}

/* While the other car stands on the cell where their lines cross, this one keeps to its side. */
static void keep_to_one_side(Rounds *rounds, int car, int other)
{
    const Track *track = &rounds->tracks[car], *theirs = &rounds->tracks[other];
    const Place *standing = rounds_place(rounds, rounds->count, other);
    for (int i = 0; i < 2; i++)
        CDCL_ADD(rounds->cdcl, place_below(standing, track_first_over(theirs, track->line)),
                 place_from(standing, track->line + 1),
                 place_below(rounds_place(rounds, rounds->count - i, car),
                             track_first_over(track, theirs->line)),
                 place_from(rounds_place(rounds, rounds->count - 1 + i, car), theirs->line + 1));
}

/* Only where they end matters: `rounds_read_plan` finds an order in which both can get there. */
static void keep_behind(Rounds *rounds, int car, int neighbour)
{
    const Track *track = &rounds->tracks[car];
    for (int position = track->lowest; position <= track->highest; position++)
        CDCL_ADD(
            rounds->cdcl, place_below(rounds_place(rounds, rounds->count, car), position),
            place_from(rounds_place(rounds, rounds->count, neighbour), position + track->length));
}

bool rounds_add(Rounds *rounds)
{
    const int cars = rounds->lot->car_count, round = ++rounds->count;
    for (int car = 0; car < cars; car++)
        rounds->places[round * cars + car] =
            rounds_may_slide(rounds, round, car)
                ? place_anywhere_on(&rounds->tracks[car], rounds->cdcl)
                : *rounds_place(rounds, round - 1, car);
    for (int car = 0; car < cars; car++)
        for (int other = 0; other < cars && rounds_may_slide(rounds, round, car); other++)
            if (tracks_cross(&rounds->tracks[car], &rounds->tracks[other]))
                keep_to_one_side(rounds, car, other);
            else if (rounds->tracks[car].neighbour == other)
                keep_behind(rounds, car, other);
    return effort_spend(rounds->effort, cars * cars / 8);
}

/* The other car's positions that cannot stand with this one's position, as bits. */
static uint64_t clashes(const Rounds *rounds, const Pairs *pairs, int car, int position, int other)
{
    const Track *track = &rounds->tracks[other];
    const int first = placement_of(pairs->placements, other, track->lowest);
    const uint64_t *row = pairs_with(pairs, placement_of(pairs->placements, car, position));
    return (~row[first / WORD_BITS] >> first % WORD_BITS &
            low_bits(track->highest - track->lowest + 1))
           << track->lowest;
}

/* Rules out the pairs of two cars that the table lacks, after the last round. Each clause covers a
 * run of one car's positions and a run of the other's. */
static void rule_out_mutexes(Rounds *rounds, const Pairs *pairs, int car, int other)
{
    const Track *track = &rounds->tracks[car];
    const Place *own = rounds_place(rounds, rounds->count, car);
    const Place *theirs = rounds_place(rounds, rounds->count, other);
    uint64_t rows[LOT_MAX_SIDE] = {0}, covered[LOT_MAX_SIDE] = {0};
    for (int position = track->lowest; position <= track->highest; position++)
        rows[position] = clashes(rounds, pairs, car, position, other);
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
            CDCL_ADD(rounds->cdcl, place_below(own, first), place_from(own, last + 1),
                     place_below(theirs, __builtin_ctzll(run)),
                     place_from(theirs, (int)highest_bit(run) + 1));
        }
    effort_spend(rounds->effort, 1 + track->highest - track->lowest);
}

bool rounds_open_lap(Rounds *rounds, const Pairs *pairs)
{
    if (!open_with_room(rounds, pairs, LAP_ROUNDS))
        return false;
    const int cars = rounds->lot->car_count;
    for (int car = 0; car < cars; car++)
        rounds->places[car] = place_anywhere_on(&rounds->tracks[car], rounds->cdcl);
    for (int round = 0; round <= LAP_ROUNDS && (round == 0 || rounds_add(rounds)); round++)
        for (int car = 0; car < cars; car++)
            for (int other = 0; other < car; other++)
                if (round == 0 || rounds_may_slide(rounds, round, car) ||
                    rounds_may_slide(rounds, round, other))
                    rule_out_mutexes(rounds, pairs, car, other);
    return rounds->effort->halt == HALT_NONE;
}

void rounds_ask(Rounds *rounds, int round, Literal condition)
{
    const Place *target = rounds_place(rounds, round, rounds->lot->target);
    rounds->asked = round;
    rounds->question[0] = place_from(target, rounds->lot->goal_first);
    rounds->question[1] = place_below(target, rounds->lot->goal_last + 1);
    rounds->question[2] = condition;
    cdcl_assume(rounds->cdcl, (Literals){rounds->question, 3});
}

/* Of two cars that go the same way along a line, the one in front must go first. */
static int turn_of(Slide slide)
{
    return slide.to > slide.from ? -slide.from : slide.from;
}

Plan rounds_read_plan(Rounds *rounds)
{
    Plan plan = {rounds->slides, 0};
    Positions positions = rounds->lot->start;
    for (int round = 1; round <= rounds->asked; round++) {
        const size_t first = plan.count;
        for (int car = 0; car < rounds->lot->car_count; car++) {
            const Slide slide = {car, positions.of[car],
                                 place_read(rounds_place(rounds, round, car), rounds->cdcl)};
            if (slide.to == slide.from)
                continue;
            positions.of[car] = slide.to;
            size_t slot = plan.count++;
            for (; slot > first && turn_of(plan.slides[slot - 1]) > turn_of(slide); slot--)
                plan.slides[slot] = plan.slides[slot - 1];
            plan.slides[slot] = slide;
        }
    }
    rounds->effort->work += rounds->asked * rounds->lot->car_count;
    return plan;
}
