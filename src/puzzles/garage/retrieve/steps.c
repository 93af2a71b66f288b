/* The successors of an arrangement when cars move a lane at a time.
 *
 * Picture the empty spots as holes that travel, at one move a lane. A hole can nearly always wait
 * until a listed car is about to step into it, and then come by a shortest way. So a successor is
 * one such journey and its step, and holes that are of no use never move.
 *
 * The exception is a hole whose way leads through the spot that the car is about to take. It may
 * gain by passing first, and that is a successor too. docs/garage-retrieval.md has the proof that a
 * shortest plan needs nothing else. */
#include "puzzles/garage/retrieve/states.h"

#include <sys/param.h>

enum { NEAR_HOLES = 3 }; /* the most that may serve a step, in a search that need not be complete */

typedef struct {
    States *states;
    const Roads *roads;
    Flood *sources; /* from the spot ahead of the car, round the listed cars */
    Flood *hidden;  /* those of them that have a hole on some shortest way to the spot ahead */
    Flood *sinks;   /* from the spot ahead too, over empty spots */
    Flood *detour;
    GarageMove step;
    int rise; /* of the cost and the bound together, if a hole were there */
} Step;

/* Moves a hole along the ways of a flood to its source. */
static void bring_hole(States *states, const Flood *flood, uint32_t hole)
{
    for (; flood->spots[hole].from != hole; hole = flood->spots[hole].from)
        states_play(states, (GarageMove){flood->spots[hole].from, hole});
}

/* Whether a hole's journey would be no longer than `length` once the car has stepped. */
static bool can_wait(const Step *step, uint32_t hole, uint32_t sink, uint32_t length)
{
    States *states = step->states;
    Flood *detour = step->detour;
    flood_start_at(detour, sink);
    flood_block(detour, step->step.to);
    for (uint32_t i = 0; i < detour->count && !flood_has(detour, hole); i++) {
        const uint32_t spot = detour->queue[i];
        if (detour->spots[spot].distance < length &&
            (spot == step->step.from || !states_holds_listed(states, spot)))
            states->at.work += flood_expand(detour, step->roads, spot);
    }
    return flood_has(detour, hole);
}

/* The hole passes the spot ahead, and any empty spots beyond it, and stops at the first car. */
static bool try_passes(const Step *step, uint32_t hole)
{
    States *states = step->states;
    const uint32_t ahead = step->step.to, distance = step->sources->spots[hole].distance;
    Flood *sinks = step->sinks;
    if (!states_allow(states, (int)distance))
        return true;
    flood_start_at(sinks, ahead);
    for (uint32_t i = 0; i < sinks->count && states_spend(states, 1); i++) {
        const uint32_t sink = sinks->queue[i], length = distance + sinks->spots[sink].distance;
        if (sink == ahead || states->at.spots[sink] == GARAGE_EMPTY) {
            states->at.work += flood_expand(sinks, step->roads, sink);
            continue;
        }
        if (!states_holds_other(states, sink) ||
            !states_allow(states, (int)length - blockers_counts(&states->blockers, sink)) ||
            can_wait(step, hole, sink, length))
            continue;
        /* The spot ahead ends as it began, so if it is empty it is filled first. */
        const bool is_empty = states->at.spots[ahead] == GARAGE_EMPTY;
        if (!is_empty)
            bring_hole(states, step->sources, hole);
        for (uint32_t spot = sink; spot != ahead; spot = sinks->spots[spot].from)
            states_play(states, (GarageMove){spot, sinks->spots[spot].from});
        if (is_empty)
            bring_hole(states, step->sources, hole);
        if (!states_take(states, (int)length))
            return false;
    }
    return true;
}

static bool try_hole(const Step *step, uint32_t hole)
{
    States *states = step->states;
    const int distance = (int)step->sources->spots[hole].distance;
    const bool serves = hole == step->step.to || states->at.spots[step->step.to] != GARAGE_EMPTY;
    if (serves && states_allow(states, step->rise + distance)) {
        bring_hole(states, step->sources, hole);
        states_play(states, step->step);
        if (!states_take(states, distance + 1))
            return false;
    }
    return hole == step->step.to || !states->is_complete || try_passes(step, hole);
}

static void spread(const Step *step, uint32_t spot, bool hides)
{
    Flood *sources = step->sources;
    FOR_EACH_NEIGHBOUR (next, step->roads, spot) {
        if (!states_holds_listed(step->states, next))
            flood_add(sources, next, spot);
        if (hides && flood_has(sources, next) &&
            sources->spots[next].distance > sources->spots[spot].distance)
            flood_add(step->hidden, next, next);
    }
    step->states->at.work += 2 + roads_degree(step->roads, spot) / 4;
}

/* A hole never comes past another: the nearer can serve, and the farther take its place later. */
static bool try_step(const Step *step)
{
    States *states = step->states;
    Flood *sources = step->sources, *hidden = step->hidden;
    const uint32_t ahead = step->step.to, *spots = states->at.spots;
    uint32_t holes_left = states->problem->empty_count + states->at.left_count;
    if (!states->is_complete)
        holes_left = MIN(holes_left, spots[ahead] == GARAGE_EMPTY ? 1 : NEAR_HOLES);
    flood_start_at(sources, ahead);
    flood_start(hidden);
    for (uint32_t i = 0, in_sight = 0; in_sight < sources->count - hidden->count; i++) {
        const uint32_t spot = sources->queue[i];
        const bool is_hole = spots[spot] == GARAGE_EMPTY, is_hidden = flood_has(hidden, spot);
        in_sight += !is_hidden;
        if (is_hole && !is_hidden && !try_hole(step, spot))
            return false;
        if (is_hole && --holes_left == 0)
            break;
        if (states_allow(states, (int)sources->spots[spot].distance + 1 + MIN(step->rise, 0)))
            spread(step, spot, is_hidden || (is_hole && spot != ahead));
    }
    return states_spend(states, 2);
}

bool expand_steps(States *states)
{
    const Roads *roads = states->at.garage->roads;
    Flood *floods = states->floods;
    Step step = {states, roads, floods, floods + 1, floods + 2, floods + 3, {0}, 0};
    for (uint32_t car = 0; car < roads->spot_count; car++) {
        if (!states_holds_listed(states, car))
            continue;
        FOR_EACH_NEIGHBOUR (ahead, roads, car) {
            step.step = (GarageMove){car, ahead};
            step.rise = 1 + blockers_change(&states->blockers, step.step) -
                        blockers_counts(&states->blockers, ahead);
            if (!states_holds_listed(states, ahead) && !try_step(&step))
                return false;
        }
    }
    return true;
}
