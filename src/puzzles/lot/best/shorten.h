/* Shortens a plan by replanning a few cars at a time, until that stops paying. */
#pragma once

#include "puzzles/lot/best/replan.h"

typedef struct {
    const Lot *lot;
    Effort *effort;
    Replanner *replanner;
    Random random;
    Plan plan;       /* always legal, and never dearer than it was */
    int next_single; /* the next car to replan alone; the count of cars once that gains nothing */
    int cost_before; /* of the plan when this pass over single cars began */
    int group_size, failures;
} Shortener;

/* Serves plans of up to `max_slides`, from the arena. False if memory ran out. */
bool shortener_open(Shortener *shortener, const Lot *lot, size_t max_slides, Effort *effort,
                    Arena *arena);

/* Takes a copy of a solution that is not empty. */
void shortener_begin(Shortener *shortener, Plan plan);

/* Replans once. `failures` counts the groups in a row that gained nothing. */
void shortener_advance(Shortener *shortener);
