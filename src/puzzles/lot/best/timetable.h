/* A plan as a few free cars see it: the other cars keep their slides, in order, and so open and
 * close the free cars' lines at fixed times. */
#pragma once

#include "puzzles/lot/answer.h"

enum { MAX_FREE_CARS = 6, UNREACHABLE = 1 << 14 };

typedef struct {
    int count;
    uint8_t cars[MAX_FREE_CARS];
} FreeCars;

/* One free car's line during a stage. */
typedef struct {
    uint32_t taken; /* cells under walls and fixed cars, or off the grid */
    uint32_t swept; /* cells that the slide which ends the stage passes over */
    /* The least that the car must still spend from each position, were it the only free one. */
    uint16_t to_go[LOT_MAX_SIDE];
} Lane;

/* The time between two fixed slides that touch a free car's line. */
typedef struct {
    size_t end; /* the index in the plan of the slide that ends it; for the last, the count */
    Lane lanes[MAX_FREE_CARS];
} Stage;

/* The car's place among the free ones, or -1. */
int free_cars_find(const FreeCars *free, int car);

/* Writes at most one stage more than the plan has slides, and returns how many. */
size_t timetable_build(const Lot *lot, Plan plan, const FreeCars *free, Stage *stages);
