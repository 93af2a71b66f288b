/* Seeded garages whose lanes have the shapes that are hard to plan for. */
#pragma once

#include "garage/garages.h"

/* Corridors of up to `longest` lanes, each of which is a dead end or closes a circuit. */
void draw_corridors(Example *example, Random *random, uint32_t spot_count, int longest,
                    int percent_closed, uint32_t empty_count);

/* A grid in which each spot but the empty ones is a pillar with this chance. */
void draw_pillars(Example *example, Random *random, uint32_t rows, uint32_t cols, int percent,
                  uint32_t empty_count);

/* Makes `final` what random moves lead to from `initial`, so that the job can be done. */
void scramble(Example *example, Random *random, uint32_t moves);

/* Leaves only so many kinds of car. */
void merge_kinds(Example *example, uint32_t kind_count);

/* Lets each spot of `final` take anything, with this chance. */
void loosen(Example *example, Random *random, int percent);

/* Turns the job into fetching up to so many cars. */
void ask_to_fetch(Example *example, Random *random, uint32_t most_cars, int exit_count);
