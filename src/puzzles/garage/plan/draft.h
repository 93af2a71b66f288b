/* A plan in the making: the moves so far, where they leave the cars, and the simple ways to go on.
 *
 * Once the effort halts, the searches here fail and the moves are of no use, but all stays safe. */
#pragma once

#include "puzzles/garage/answer.h"
#include "puzzles/garage/flood.h"
#include "puzzles/garage/plan/layout.h"

/* Why a car must not be pushed aside. */
enum {
    CAR_PINNED = 1,   /* it is being moved on purpose */
    CAR_FINISHED = 2, /* it is in its final place */
    CAR_SWAPPING = 4, /* it is one of two neighbours on their way to a swap */
};

typedef struct {
    const Garage *garage;
    const Layout *layout;
    Effort *effort;
    Arena *arena;

    /* Cars are numbered from 1, and car 0 stands for every empty spot. */
    uint32_t *car_at, *spot_of, *kind_of;
    uint8_t *flags;    /* of each car */
    uint8_t spared;    /* the flags that floods go round at present */
    bool *stays_empty; /* empty spots that cars may cross, but not end in */
    GarageMove *moves; /* each along one lane */
    size_t count, capacity;
    uint32_t left_count; /* of the wanted cars */
    /* For a bridge, the empty spots below it; for a root, all those of its region. */
    uint32_t *empty_below;

    uint64_t pause_at; /* the work at which a construction should stop, to be called again */
    bool is_paused;
    bool is_too_long; /* it reached GARAGE_MOST_STEPS, which halted its effort */

    Flood near;           /* for an empty spot; most functions here overwrite it */
    Flood route;          /* for a car's way */
    Flood sites;          /* for a place to exchange cars */
    uint32_t *path, *way; /* scratch for lists of spots: the first for draft.c alone */
} Draft;

/* False if memory ran out. */
bool draft_open(Draft *draft, const Garage *garage, const Layout *layout, Effort *effort,
                Arena *arena);
/* Starts again with no moves, from the kinds given. */
void draft_load(Draft *draft, const uint32_t *kinds);
void draft_save(const Draft *draft, uint32_t *kinds);

static inline uint32_t draft_kind_at(const Draft *draft, uint32_t spot)
{
    return draft->kind_of[draft->car_at[spot]];
}

static inline bool draft_is_halted(const Draft *draft)
{
    return draft->effort->halt != HALT_NONE;
}

/* Whether a construction that began with `count` moves must stop. It pauses only once it has made
 * some, so that it always gets on. */
static inline bool draft_must_stop(Draft *draft, size_t count)
{
    draft->is_paused = draft->count > count && draft->effort->work >= draft->pause_at;
    return draft->is_paused || draft_is_halted(draft);
}

void draft_move(Draft *draft, uint32_t from, uint32_t to);
/* Forgets the moves from `count` on. */
void draft_rewind(Draft *draft, size_t count);
/* Adds the reverse of the moves from `first` up to `end`. After a setup and an exchange, this puts
 * every car back but those exchanged. */
void draft_retrace(Draft *draft, size_t first, size_t end);
/* The same for moves that are not the draft's own. */
void draft_reverse(Draft *draft, const GarageMove *moves, size_t count);

/* Adds the spot's neighbours, but those with a spared car. */
void draft_expand(Draft *draft, Flood *flood, uint32_t spot);
/* Takes the next nearest spot, expanding as it must. NO_SPOT at the end. */
uint32_t draft_next(Draft *draft, Flood *flood);

/* NO_SPOT if none can be reached. */
uint32_t draft_nearest_empty(Draft *draft, uint32_t spot);
/* Frees one of the sources of `near`, by shifting cars towards the nearest empty spot that may be
 * filled. Returns which, or NO_SPOT. */
uint32_t draft_vacate_source(Draft *draft);
bool draft_vacate(Draft *draft, uint32_t spot);

/* Floods `route` on until it reaches the spot. False if it does not. */
bool draft_extend_route(Draft *draft, uint32_t spot);
/* Floods `route` afresh, from the target to the car. */
bool draft_find_route(Draft *draft, uint32_t car, uint32_t target);
/* Takes a car along `route`, pushing others aside, until it is at most `distance` from a source.
 * False if it gets blocked on the way. */
bool draft_advance(Draft *draft, uint32_t car, uint32_t distance);
/* Both of the above. */
bool draft_carry(Draft *draft, uint32_t car, uint32_t target);

/* Takes an empty spot from one spot of `route` to another, along the tree of that flood. */
void draft_walk_route(Draft *draft, uint32_t from, uint32_t to);

/* Empties the spots that are empty in `goal`, whichever cars that moves. */
bool draft_match_empty(Draft *draft, const uint32_t *goal);
