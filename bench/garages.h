/* Requests about garages with lanes, made from a seed. They last until `client_forget`. */
#pragma once

#include "search/random.h"

typedef struct {
    int rows, cols, pillars;
    int least_empty, most_empty;
    int wanted; /* cars to retrieve */
    int drives;
} GarageShape;

typedef struct {
    const char *body;
    int distances; /* on a grid: the sum of the cars' distances from their places, around nothing */
} GarageRequest;

typedef GarageRequest GarageMaker(GarageShape shape, Random *random);

/* On a grid. The exit is the first spot. */
GarageMaker shuffled_grid, swapped_neighbours, retrieval_from_grid;

/* A random tree of `cols` spots, and half as many lanes again. */
GarageMaker shuffled_lanes;

/* The first row is an empty aisle, with the exit at one end, and the other rows are three quarters
 * full. In stacks, each column opens only on the aisle. */
GarageMaker valet_stacks, valet_grid;

/* Every car in a row of `cols` spots moves one along. */
GarageMaker shifted_path;

/* A square of tiles as numbers, whose goal is 0, 1, 2 and so on; or a grid such as "o.#/oTo", out
 * of which T must get by the first spot. */
const char *garage_of_line(const char *line);
