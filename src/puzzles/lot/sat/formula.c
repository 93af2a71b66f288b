#include "puzzles/lot/sat/formula.h"

#include "puzzles/lot/sat/track.h"

/* A move of a car, and its stay where that move ends. If the move is not made, the car stays where
 * it was. A list opens with a move that only stands for the start. */
typedef struct Move {
    struct Move *previous, *next; /* of the same car; only a wildcard has no next */
    int car, event;
    Literal is_made, goes[WAYS];
    Place end;
    /* For each cell of the car's line, made when first needed. */
    Literal covers[LOT_MAX_SIDE], sweeps[LOT_MAX_SIDE];
} Move;

/* The departures of one car, in one way, from a run of positions. Landmarks are made of these. */
typedef struct {
    int car, first, last;
    Way way;
    Literal is_made, is_made_by_wildcard;
} Run;

struct Formula {
    const Placements *placements;
    const Lot *lot;
    Effort *effort;
    Cdcl *cdcl;
    Arena *arena;
    Track tracks[LOT_MAX_CARS];
    Move starts[LOT_MAX_CARS], *wildcards[LOT_MAX_CARS], moves[MAX_EVENTS];
    int move_count;
    Run *runs;
    size_t run_count, run_room;
    Literal clause[MAX_PLACEMENTS];
    Slide slides[MAX_EVENTS];
};

static Literal is_before(Formula *formula, const Move *move, const Move *other)
{
    return !move->previous    ? ALWAYS
           : !other->previous ? NEVER
                              : cdcl_before(formula->cdcl, move->event, other->event);
}

static Literal both(Cdcl *cdcl, Literal one, Literal other)
{
    if (one == NEVER || other == ALWAYS)
        return one;
    if (other == NEVER || one == ALWAYS)
        return other;
    const Literal result = cdcl_variable(cdcl);
    CDCL_ADD(cdcl, negated(one), negated(other), result);
    CDCL_ADD(cdcl, negated(result), one);
    CDCL_ADD(cdcl, negated(result), other);
    return result;
}

/* Whether the car is over a cell during its stay. */
static Literal covers(Formula *formula, Move *move, int cell)
{
    if (!move->covers[cell])
        move->covers[cell] =
            both(formula->cdcl,
                 place_from(&move->end, track_first_over(&formula->tracks[move->car], cell)),
                 place_below(&move->end, cell + 1));
    return move->covers[cell];
}

/* True if the move is made and the car is over a cell at some point of it. */
static Literal sweeps(Formula *formula, Move *move, int cell)
{
    if (move->sweeps[cell])
        return move->sweeps[cell];
    Move *from = move->previous;
    if (covers(formula, from, cell) == ALWAYS)
        return move->is_made;
    Cdcl *cdcl = formula->cdcl;
    const int first = track_first_over(&formula->tracks[move->car], cell);
    const Literal swept = move->sweeps[cell] = cdcl_variable(cdcl), idle = negated(move->is_made);
    const Literal reached[] = {place_from(&from->end, first), place_from(&move->end, first)};
    const Literal past[] = {place_from(&from->end, cell + 1), place_from(&move->end, cell + 1)};
    CDCL_ADD(cdcl, idle, negated(covers(formula, from, cell)), swept);
    CDCL_ADD(cdcl, idle, negated(covers(formula, move, cell)), swept);
    CDCL_ADD(cdcl, idle, negated(reached[0]), past[1], swept);
    CDCL_ADD(cdcl, idle, negated(reached[1]), past[0], swept);
    CDCL_ADD(cdcl, negated(swept), reached[0], reached[1]);
    CDCL_ADD(cdcl, negated(swept), negated(past[0]), negated(past[1]));
    return swept;
}

/* A move that sweeps the cell where two lines cross comes before a stay on it, or after its end. */
static void keep_crossing_clear(Formula *formula, Move *move, Move *stay)
{
    if (!move->previous)
        return;
    const Car *cars = formula->lot->cars;
    const Literal is_clear = negated(covers(formula, stay, cars[move->car].line));
    if (is_clear == ALWAYS)
        return;
    const Literal misses = negated(sweeps(formula, move, cars[stay->car].line));
    const Literal is_earlier = is_before(formula, move, stay);
    CDCL_ADD(formula->cdcl, is_clear, misses, is_earlier, stay->next->is_made);
    CDCL_ADD(formula->cdcl, is_clear, misses, is_earlier, is_before(formula, stay->next, move));
}

/* True only if one of the two stays ends before the other begins. */
static Literal are_apart_in_time(Formula *formula, const Move *one, const Move *other)
{
    const Literal first[] = {one->next->is_made, is_before(formula, one->next, other)};
    const Literal second[] = {other->next->is_made, is_before(formula, other->next, one)};
    const Literal apart = cdcl_variable(formula->cdcl);
    for (int i = 0; i < 4; i++)
        CDCL_ADD(formula->cdcl, negated(apart), first[i / 2], second[i % 2]);
    return apart;
}

/* Neighbours in one line leave each other room during any two stays that overlap in time. */
static void keep_in_line(Formula *formula, const Move *lower, const Move *higher)
{
    const Track *track = &formula->tracks[lower->car];
    Literal apart = 0;
    for (int position = track->lowest; position <= track->highest; position++) {
        const Literal is_short = place_below(&lower->end, position);
        const Literal has_room = place_from(&higher->end, position + track->length);
        if (is_short == ALWAYS || has_room == ALWAYS)
            continue;
        apart = apart ? apart : are_apart_in_time(formula, lower, higher);
        CDCL_ADD(formula->cdcl, is_short, has_room, apart);
    }
}

static void avoid_collisions(Formula *formula, Move *move)
{
    const int car = move->car;
    for (int other = 0; other < formula->lot->car_count; other++) {
        const bool crosses = tracks_cross(&formula->tracks[car], &formula->tracks[other]);
        for (Move *theirs = &formula->starts[other]; theirs->next; theirs = theirs->next) {
            if (crosses) {
                keep_crossing_clear(formula, move, theirs);
                keep_crossing_clear(formula, theirs, move);
            } else if (formula->tracks[car].neighbour == other) {
                keep_in_line(formula, move, theirs);
            } else if (formula->tracks[other].neighbour == car) {
                keep_in_line(formula, theirs, move);
            }
        }
    }
}

/* A move that is made goes up or down, by at least one cell; or by just one, if steps count. */
static void spell_out(Formula *formula, Move *move)
{
    Cdcl *cdcl = formula->cdcl;
    const Track *track = &formula->tracks[move->car];
    move->end = place_anywhere_on(track, cdcl);
    for (Way way = 0; way < WAYS; way++) {
        const Literal goes = move->goes[way] = cdcl_variable(cdcl);
        const Move *low = way == WAY_UP ? move->previous : move;
        const Move *high = way == WAY_UP ? move : move->previous;
        CDCL_ADD(cdcl, negated(goes), move->is_made);
        for (int position = track->lowest; position <= track->highest; position++) {
            const Literal is_low = place_from(&low->end, position);
            CDCL_ADD(cdcl, goes, is_low, place_below(&high->end, position));
            CDCL_ADD(cdcl, negated(goes), negated(is_low), place_from(&high->end, position + 1));
            if (formula->lot->metric == METRIC_STEPS)
                CDCL_ADD(cdcl, is_low, place_below(&high->end, position + 1));
        }
    }
    CDCL_ADD(cdcl, negated(move->is_made), move->goes[WAY_DOWN], move->goes[WAY_UP]);
    CDCL_ADD(cdcl, negated(move->goes[WAY_DOWN]), negated(move->goes[WAY_UP]));
}

static void add_wildcard(Formula *formula, Move *last)
{
    Cdcl *cdcl = formula->cdcl;
    const Lot *lot = formula->lot;
    const Track *track = &formula->tracks[last->car];
    Move *wildcard = &formula->moves[formula->move_count++];
    formula->wildcards[last->car] = last->next = wildcard;
    wildcard->previous = last;
    wildcard->car = last->car;
    wildcard->event = cdcl_event(cdcl, last->event);
    wildcard->is_made = track->lowest < track->highest ? cdcl_variable(cdcl) : NEVER;
    CDCL_ADD(cdcl, negated(wildcard->is_made), last->is_made);
    if (last->car == lot->target) {
        CDCL_ADD(cdcl, wildcard->is_made, place_from(&last->end, lot->goal_first));
        CDCL_ADD(cdcl, wildcard->is_made, place_below(&last->end, lot->goal_last + 1));
    }
}

/* What was left to a move as a wildcard is done by that move itself, or left to the next one. */
static void pass_on(Formula *formula, Run *run, const Move *move)
{
    Cdcl *cdcl = formula->cdcl;
    const Literal is_due = run->is_made_by_wildcard;
    const Literal needs[] = {move->goes[run->way], place_from(&move->previous->end, run->first),
                             place_below(&move->previous->end, run->last + 1)};
    if (needs[1] != NEVER && needs[2] != NEVER) {
        const Literal is_later = run->is_made_by_wildcard = cdcl_variable(cdcl);
        for (int i = 0; i < 3; i++)
            CDCL_ADD(cdcl, negated(is_due), is_later, needs[i]);
        CDCL_ADD(cdcl, negated(needs[0]), negated(needs[1]), negated(needs[2]), is_due);
        CDCL_ADD(cdcl, negated(is_later), is_due);
    }
    CDCL_ADD(cdcl, negated(run->is_made_by_wildcard), move->next->is_made);
}

bool formula_extend(Formula *formula, int car)
{
    if (formula->move_count == MAX_EVENTS)
        return false;
    Move *move = formula->wildcards[car];
    spell_out(formula, move);
    add_wildcard(formula, move);
    avoid_collisions(formula, move);
    for (size_t i = 0; i < formula->run_count; i++)
        if (formula->runs[i].car == car)
            pass_on(formula, &formula->runs[i], move);
    return effort_spend(formula->effort, formula->move_count + formula->run_count / 8);
}

Formula *formula_open(const Pairs *pairs, Cdcl *cdcl, Arena *arena)
{
    Formula *formula = arena_take_zeroed(arena, 1, sizeof *formula);
    if (!formula)
        return NULL;
    const Lot *lot = formula->lot = pairs->placements->lot;
    formula->placements = pairs->placements;
    formula->effort = pairs->effort;
    formula->cdcl = cdcl;
    formula->arena = arena;
    for (int car = 0; car < lot->car_count; car++) {
        Move *start = &formula->starts[car];
        *start = (Move){.car = car,
                        .event = NO_EVENT,
                        .is_made = ALWAYS,
                        .end = place_fixed_at(lot->start.of[car])};
        formula->tracks[car] = track_of(pairs, car);
        add_wildcard(formula, start);
    }
    return formula;
}

Literal formula_wildcard(const Formula *formula, int car)
{
    return formula->wildcards[car]->is_made;
}

static Literal is_run_made(Formula *formula, Run run)
{
    formula->effort->work += formula->run_count / 8;
    for (size_t i = 0; i < formula->run_count; i++) {
        const Run *known = &formula->runs[i];
        if (known->car == run.car && known->way == run.way && known->first == run.first &&
            known->last == run.last)
            return known->is_made;
    }
    if (formula->run_count == formula->run_room) {
        if (!ARENA_RESIZE(formula->arena, formula->runs, 2 * formula->run_count + 256)) {
            effort_halt(formula->effort, HALT_MEMORY);
            return ALWAYS;
        }
        formula->run_room = 2 * formula->run_count + 256;
    }
    const Move *first = formula->starts[run.car].next;
    run.is_made = run.is_made_by_wildcard = cdcl_variable(formula->cdcl);
    CDCL_ADD(formula->cdcl, negated(run.is_made), first->is_made);
    for (const Move *move = first; move->next; move = move->next)
        pass_on(formula, &run, move);
    formula->runs[formula->run_count++] = run;
    return run.is_made;
}

static Departure departure_of(const Formula *formula, int car, int position, Way way)
{
    return (Departure){placement_of(formula->placements, car, position), way};
}

/* Lists the runs of a car and a way that make up its part of a landmark. Returns how many. */
static size_t list_runs(Formula *formula, const Departures *landmark, int car, Way way,
                        Literal *literals)
{
    const Track *track = &formula->tracks[car];
    const int dead_end = way == WAY_UP ? track->highest : track->lowest;
    size_t count = 0;
    for (int first = track->lowest, end = first; first <= track->highest; first = ++end) {
        /* No move leaves the dead end. A run that takes it in has one limit fewer to check. */
        while (end <= track->highest &&
               (end == dead_end || departures_has(landmark, departure_of(formula, car, end, way))))
            end++;
        if (end - first > (first == dead_end))
            literals[count++] = is_run_made(formula, (Run){car, first, end - 1, .way = way});
    }
    return count;
}

void formula_add_landmark(Formula *formula, const Departures *landmark)
{
    size_t count = 0;
    for (int car = 0; car < formula->lot->car_count; car++)
        for (Way way = 0; way < WAYS; way++)
            count += list_runs(formula, landmark, car, way, formula->clause + count);
    cdcl_add(formula->cdcl, (Literals){formula->clause, count});
    effort_spend(formula->effort, 32 * formula->placements->words);
}

static bool may_depart(const Formula *formula, const Move *move, int position, Way way)
{
    const Cdcl *cdcl = formula->cdcl;
    if (!move->next)
        return !cdcl_is_true(cdcl, negated(move->is_made));
    return !cdcl_is_true(cdcl, negated(move->goes[way])) &&
           !cdcl_is_true(cdcl, place_below(&move->previous->end, position)) &&
           !cdcl_is_true(cdcl, place_from(&move->previous->end, position + 1));
}

Departures formula_possible_departures(const Formula *formula)
{
    Departures possible = {0};
    for (const Move *move = formula->moves; move < formula->moves + formula->move_count; move++) {
        const Track *track = &formula->tracks[move->car];
        for (int position = track->lowest; position < track->highest; position++) {
            if (may_depart(formula, move, position, WAY_UP))
                departures_add(&possible, departure_of(formula, move->car, position, WAY_UP));
            if (may_depart(formula, move, position + 1, WAY_DOWN))
                departures_add(&possible, departure_of(formula, move->car, position + 1, WAY_DOWN));
        }
        formula->effort->work += track->highest - track->lowest;
    }
    return possible;
}

Plan formula_read_plan(Formula *formula)
{
    Plan plan = {formula->slides, 0};
    int ranks[MAX_EVENTS];
    for (const Move *move = formula->moves; move < formula->moves + formula->move_count; move++) {
        if (!cdcl_is_true(formula->cdcl, move->is_made))
            continue;
        if (!move->next)
            return (Plan){0};
        const int rank = cdcl_rank(formula->cdcl, move->event);
        size_t slot = plan.count++;
        for (; slot > 0 && ranks[slot - 1] > rank; slot--) {
            ranks[slot] = ranks[slot - 1];
            plan.slides[slot] = plan.slides[slot - 1];
        }
        ranks[slot] = rank;
        plan.slides[slot] = (Slide){move->car, place_read(&move->previous->end, formula->cdcl),
                                    place_read(&move->end, formula->cdcl)};
    }
    return plan;
}
