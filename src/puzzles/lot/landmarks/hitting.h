/* Finds a few departures that include one of every landmark, or proves that so few cannot. */
#pragma once

#include "puzzles/lot/departures.h"

enum { MAX_LANDMARKS = 1024, MAX_MEMBERS = 1024 };

typedef struct {
    uint64_t words[MAX_LANDMARKS / WORD_BITS];
} LandmarkSet;

typedef struct {
    Effort *effort;
    size_t landmark_count, member_count;
    /* A member is a departure that is in some landmark. */
    Departure members[MAX_MEMBERS];
    LandmarkSet hit_by[MAX_MEMBERS];
    uint64_t members_of[MAX_LANDMARKS][MAX_MEMBERS / WORD_BITS];
} Hitting;

typedef enum { HITTING_FOUND, HITTING_IMPOSSIBLE, HITTING_UNDECIDED } HittingResult;

/* Start with a zeroed Hitting and its effort. False if it is full. */
bool hitting_add(Hitting *hitting, const Departures *landmark, size_t words);

/* Looks for at most `size` departures, for at most `work` units. */
HittingResult hitting_find(Hitting *hitting, int size, uint64_t work, Departures *found);
