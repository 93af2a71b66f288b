/* Gives a few cars the cheapest slides that fit around the other cars' slides, by A*.
 *
 * The other cars keep their slides, in order, and so open and close the free cars' lines at fixed
 * times. */
#pragma once

#include "puzzles/lot/answer.h"
#include "search/random.h"

enum { MAX_FREE_CARS = 6 };

typedef struct {
    int count;
    uint8_t cars[MAX_FREE_CARS];
} FreeCars;

/* The car's place among the free ones, or -1. */
int free_cars_find(const FreeCars *free, int car);

typedef struct Replanner Replanner;

/* Serves plans of up to `max_slides`. NULL if memory ran out. */
Replanner *replanner_take(const Lot *lot, size_t max_slides, Effort *effort, Arena *arena);

/* Changes the plan, which has room for `max_slides`, into one that costs no more. Ties fall at
 * random. False, and no change, if the search grows too large. */
bool replan(Replanner *replanner, Plan *plan, const FreeCars *free, Random *random);
