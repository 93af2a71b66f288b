#include "puzzles/lot/sat/moves.h"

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

struct MoveLists {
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

static Literal is_before(MoveLists *lists, const Move *move, const Move *other)
{
    return !move->previous    ? ALWAYS
           : !other->previous ? NEVER
                              : cdcl_before(lists->cdcl, move->event, other->event);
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
static Literal covers(MoveLists *lists, Move *move, int cell)
{
    if (!move->covers[cell])
        move->covers[cell] = both(
            lists->cdcl, place_from(&move->end, track_first_over(&lists->tracks[move->car], cell)),
            place_below(&move->end, cell + 1));
    return move->covers[cell];
}

/* True if the move is made and the car is over a cell at some point of it. */
static Literal sweeps(MoveLists *lists, Move *move, int cell)
{
    if (move->sweeps[cell])
        return move->sweeps[cell];
    Move *from = move->previous;
    if (covers(lists, from, cell) == ALWAYS)
        return move->is_made;
    Cdcl *cdcl = lists->cdcl;
    const int first = track_first_over(&lists->tracks[move->car], cell);
    const Literal swept = move->sweeps[cell] = cdcl_variable(cdcl), idle = negated(move->is_made);
    const Literal reached[] = {place_from(&from->end, first), place_from(&move->end, first)};
    const Literal past[] = {place_from(&from->end, cell + 1), place_from(&move->end, cell + 1)};
    CDCL_ADD(cdcl, idle, negated(covers(lists, from, cell)), swept);
    CDCL_ADD(cdcl, idle, negated(covers(lists, move, cell)), swept);
    CDCL_ADD(cdcl, idle, negated(reached[0]), past[1], swept);
    CDCL_ADD(cdcl, idle, negated(reached[1]), past[0], swept);
    CDCL_ADD(cdcl, negated(swept), reached[0], reached[1]);
    CDCL_ADD(cdcl, negated(swept), negated(past[0]), negated(past[1]));
    return swept;
}

/* A move that sweeps the cell where two lines cross comes before a stay on it, or after its end. */
static void keep_crossing_clear(MoveLists *lists, Move *move, Move *stay)
{
    if (!move->previous)
        return;
    const Car *cars = lists->lot->cars;
    const Literal is_clear = negated(covers(lists, stay, cars[move->car].line));
    if (is_clear == ALWAYS)
        return;
    const Literal misses = negated(sweeps(lists, move, cars[stay->car].line));
    const Literal is_earlier = is_before(lists, move, stay);
    CDCL_ADD(lists->cdcl, is_clear, misses, is_earlier, stay->next->is_made);
    CDCL_ADD(lists->cdcl, is_clear, misses, is_earlier, is_before(lists, stay->next, move));
}

/* True only if one of the two stays ends before the other begins. */
static Literal are_apart_in_time(MoveLists *lists, const Move *one, const Move *other)
{
    const Literal first[] = {one->next->is_made, is_before(lists, one->next, other)};
    const Literal second[] = {other->next->is_made, is_before(lists, other->next, one)};
    const Literal apart = cdcl_variable(lists->cdcl);
    for (int i = 0; i < 4; i++)
        CDCL_ADD(lists->cdcl, negated(apart), first[i / 2], second[i % 2]);
    return apart;
}

/* Neighbours in one line leave each other room during any two stays that overlap in time. */
static void keep_in_line(MoveLists *lists, const Move *lower, const Move *higher)
{
    const Track *track = &lists->tracks[lower->car];
    Literal apart = 0;
    for (int position = track->lowest; position <= track->highest; position++) {
        const Literal is_short = place_below(&lower->end, position);
        const Literal has_room = place_from(&higher->end, position + track->length);
        if (is_short == ALWAYS || has_room == ALWAYS)
            continue;
        apart = apart ? apart : are_apart_in_time(lists, lower, higher);
        CDCL_ADD(lists->cdcl, is_short, has_room, apart);
    }
}

static void avoid_collisions(MoveLists *lists, Move *move)
{
    const int car = move->car;
    for (int other = 0; other < lists->lot->car_count; other++) {
        const bool crosses = tracks_cross(&lists->tracks[car], &lists->tracks[other]);
        for (Move *theirs = &lists->starts[other]; theirs->next; theirs = theirs->next) {
            if (crosses) {
                keep_crossing_clear(lists, move, theirs);
                keep_crossing_clear(lists, theirs, move);
            } else if (lists->tracks[car].neighbour == other) {
                keep_in_line(lists, move, theirs);
            } else if (lists->tracks[other].neighbour == car) {
                keep_in_line(lists, theirs, move);
            }
        }
    }
}

/* A move that is made goes up or down, by at least one cell; or by just one, if steps count. */
static void spell_out(MoveLists *lists, Move *move)
{
    Cdcl *cdcl = lists->cdcl;
    const Track *track = &lists->tracks[move->car];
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
            if (lists->lot->metric == METRIC_STEPS)
                CDCL_ADD(cdcl, is_low, place_below(&high->end, position + 1));
        }
    }
    CDCL_ADD(cdcl, negated(move->is_made), move->goes[WAY_DOWN], move->goes[WAY_UP]);
    CDCL_ADD(cdcl, negated(move->goes[WAY_DOWN]), negated(move->goes[WAY_UP]));
}

static void add_wildcard(MoveLists *lists, Move *last)
{
    Cdcl *cdcl = lists->cdcl;
    const Lot *lot = lists->lot;
    const Track *track = &lists->tracks[last->car];
    Move *wildcard = &lists->moves[lists->move_count++];
    lists->wildcards[last->car] = last->next = wildcard;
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
static void pass_on(MoveLists *lists, Run *run, const Move *move)
{
    Cdcl *cdcl = lists->cdcl;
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

bool moves_extend(MoveLists *lists, int car)
{
    if (lists->move_count == MAX_EVENTS)
        return false;
    Move *move = lists->wildcards[car];
    spell_out(lists, move);
    add_wildcard(lists, move);
    avoid_collisions(lists, move);
    for (size_t i = 0; i < lists->run_count; i++)
        if (lists->runs[i].car == car)
            pass_on(lists, &lists->runs[i], move);
    return effort_spend(lists->effort, lists->move_count + lists->run_count / 8);
}

MoveLists *moves_open(const Pairs *pairs, Cdcl *cdcl, Arena *arena)
{
    MoveLists *lists = arena_take_zeroed(arena, 1, sizeof *lists);
    if (!lists)
        return NULL;
    const Lot *lot = lists->lot = pairs->placements->lot;
    lists->placements = pairs->placements;
    lists->effort = pairs->effort;
    lists->cdcl = cdcl;
    lists->arena = arena;
    for (int car = 0; car < lot->car_count; car++) {
        Move *start = &lists->starts[car];
        *start = (Move){.car = car,
                        .event = NO_EVENT,
                        .is_made = ALWAYS,
                        .end = place_fixed_at(lot->start.of[car])};
        lists->tracks[car] = track_of(pairs, car);
        add_wildcard(lists, start);
    }
    return lists;
}

Literal moves_wildcard(const MoveLists *lists, int car)
{
    return lists->wildcards[car]->is_made;
}

static Literal is_run_made(MoveLists *lists, Run run)
{
    lists->effort->work += lists->run_count / 8;
    for (size_t i = 0; i < lists->run_count; i++) {
        const Run *known = &lists->runs[i];
        if (known->car == run.car && known->way == run.way && known->first == run.first &&
            known->last == run.last)
            return known->is_made;
    }
    if (lists->run_count == lists->run_room) {
        if (!ARENA_RESIZE(lists->arena, lists->runs, 2 * lists->run_count + 256)) {
            effort_halt(lists->effort, HALT_MEMORY);
            return ALWAYS;
        }
        lists->run_room = 2 * lists->run_count + 256;
    }
    const Move *first = lists->starts[run.car].next;
    run.is_made = run.is_made_by_wildcard = cdcl_variable(lists->cdcl);
    CDCL_ADD(lists->cdcl, negated(run.is_made), first->is_made);
    for (const Move *move = first; move->next; move = move->next)
        pass_on(lists, &run, move);
    lists->runs[lists->run_count++] = run;
    return run.is_made;
}

static Departure departure_of(const MoveLists *lists, int car, int position, Way way)
{
    return (Departure){placement_of(lists->placements, car, position), way};
}

/* Lists the runs of a car and a way that make up its part of a landmark. Returns how many. */
static size_t list_runs(MoveLists *lists, const Departures *landmark, int car, Way way,
                        Literal *literals)
{
    const Track *track = &lists->tracks[car];
    const int dead_end = way == WAY_UP ? track->highest : track->lowest;
    size_t count = 0;
    for (int first = track->lowest, end = first; first <= track->highest; first = ++end) {
        /* No move leaves the dead end. A run that takes it in has one limit fewer to check. */
        while (end <= track->highest &&
               (end == dead_end || departures_has(landmark, departure_of(lists, car, end, way))))
            end++;
        if (end - first > (first == dead_end))
            literals[count++] = is_run_made(lists, (Run){car, first, end - 1, .way = way});
    }
    return count;
}

void moves_add_landmark(MoveLists *lists, const Departures *landmark)
{
    size_t count = 0;
    for (int car = 0; car < lists->lot->car_count; car++)
        for (Way way = 0; way < WAYS; way++)
            count += list_runs(lists, landmark, car, way, lists->clause + count);
    cdcl_add(lists->cdcl, (Literals){lists->clause, count});
    effort_spend(lists->effort, 32 * lists->placements->words);
}

static bool may_depart(const MoveLists *lists, const Move *move, int position, Way way)
{
    const Cdcl *cdcl = lists->cdcl;
    if (!move->next)
        return !cdcl_is_true(cdcl, negated(move->is_made));
    return !cdcl_is_true(cdcl, negated(move->goes[way])) &&
           !cdcl_is_true(cdcl, place_below(&move->previous->end, position)) &&
           !cdcl_is_true(cdcl, place_from(&move->previous->end, position + 1));
}

Departures moves_possible_departures(const MoveLists *lists)
{
    Departures possible = {0};
    for (const Move *move = lists->moves; move < lists->moves + lists->move_count; move++) {
        const Track *track = &lists->tracks[move->car];
        for (int position = track->lowest; position < track->highest; position++) {
            if (may_depart(lists, move, position, WAY_UP))
                departures_add(&possible, departure_of(lists, move->car, position, WAY_UP));
            if (may_depart(lists, move, position + 1, WAY_DOWN))
                departures_add(&possible, departure_of(lists, move->car, position + 1, WAY_DOWN));
        }
        lists->effort->work += track->highest - track->lowest;
    }
    return possible;
}

Plan moves_read_plan(MoveLists *lists)
{
    Plan plan = {lists->slides, 0};
    int ranks[MAX_EVENTS];
    for (const Move *move = lists->moves; move < lists->moves + lists->move_count; move++) {
        if (!cdcl_is_true(lists->cdcl, move->is_made))
            continue;
        if (!move->next)
            return (Plan){0};
        const int rank = cdcl_rank(lists->cdcl, move->event);
        size_t slot = plan.count++;
        for (; slot > 0 && ranks[slot - 1] > rank; slot--) {
            ranks[slot] = ranks[slot - 1];
            plan.slides[slot] = plan.slides[slot - 1];
        }
        ranks[slot] = rank;
        plan.slides[slot] = (Slide){move->car, place_read(&move->previous->end, lists->cdcl),
                                    place_read(&move->end, lists->cdcl)};
    }
    return plan;
}
