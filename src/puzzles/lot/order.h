/* Puts a plan in the one form that replies use, whichever engine found it. */
#pragma once

#include "puzzles/lot/lot.h"

/* Whether two slides that follow each other may change places. */
bool slides_are_independent(const Lot *lot, Slide one, Slide other);

/* Joins slides of one car that can follow each other, and puts independent slides in the order of
 * their cars. The plan stays legal and costs no more. */
void order_plan(const Lot *lot, Plan *plan);
