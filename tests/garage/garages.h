/* Garages to test on: drawn by hand, or seeded. */
#pragma once

#include "puzzles/garage/solve.h"
#include "search/random.h"

enum { EXAMPLE_SPOTS = 1024 };

/* Holds all that `garage` points to, so it is never copied. Start with a zeroed one, make any
 * number of garages in it, and close it. */
typedef struct {
    Garage garage;
    uint32_t initial[EXAMPLE_SPOTS], final[EXAMPLE_SPOTS], wanted[EXAMPLE_SPOTS];
    bool is_exit[EXAMPLE_SPOTS];
    Roads roads;
    Arena arena;
} Example;

void example_close(Example *example);

/* A full grid of the cars 1, 2, ... and then the empty spots, with `final` the same. */
void example_grid(Example *example, uint32_t rows, uint32_t cols, uint32_t empty_count);

/* Replaces the lanes, leaving out those of pillars. */
void example_set_lanes(Example *example, const Lane *lanes, size_t count);

/* Makes the job a retrieval of the first kinds in `wanted`, with no exits yet. */
void example_ask_for(Example *example, uint32_t wanted_count);

/* A grid such as "ab./c#d": '.' is empty, '#' a pillar, '*' anything and a letter a kind of car. */
void example_rearranging(Example *example, const char *initial, const char *final);
/* `wanted` lists letters, and `exits` is a grid with 'E' at each. */
void example_retrieving(Example *example, const char *initial, const char *wanted,
                        const char *exits);

/* What a seeded garage may have. Each is then drawn at random. */
enum {
    WITH_FINAL = 1,
    WITH_RETRIEVAL = 2,
    WITH_GRID = 4,
    WITH_LANES = 8, /* not always connected */
    WITH_NO_LANES = 16,
    WITH_ANY = 32,
    WITH_DRIVE = 64,
    WITH_EVERYTHING = 127,
};

/* Up to `most_spots`, with duplicates, pillars and from none to many empty spots. The naive search
 * is quick up to about 9 spots. */
void example_seeded(Example *example, Random *random, uint32_t most_spots, unsigned features);

void shuffle_spots(Random *random, uint32_t *spots, uint32_t count);
