/* Ranks every legal move by how far it leaves the lot from solved. */
#pragma once

#include "puzzles/lot/answer.h"

Hints lot_hints(const Lot *lot, Effort *effort, Arena *arena);
