/* Takes the plain waste out of a legal plan whose moves each follow one lane. */
#pragma once

#include "puzzles/garage/garage.h"
#include "search/effort.h"

/* Cuts the plan where the job is first done, drops moves that are only taken back and stretches
 * that end as they began, and joins a car's moves into drives where those are allowed. False if a
 * halt left the plan broken, which happens only to a long one. */
bool shorten_plan(const Garage *garage, GaragePlan *plan, Effort *effort);

/* The term of one spot in the hash of an arrangement, which is the sum of them all. */
static inline uint64_t hash_term(uint32_t spot, uint32_t kind)
{
    uint64_t bits = ((uint64_t)kind << 32 | spot) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 32) * 0xBF58476D1CE4E5B9U;
    return bits ^ bits >> 29;
}
