/* Tells whether two lots are one puzzle in disguise. */
#pragma once

#include "puzzles/lot/lot.h"

/* The same for lots that differ only by the order of their cars, by mirroring or turning, by
 * where cars stand along their lines, or by a ring of walls. Users keep these, so the function must
 * never change. */
uint64_t lot_fingerprint(const Lot *lot);

/* A quicker hash, which sees through only the order of the cars and where they stand. */
uint64_t lot_hash_as_it_lies(const Lot *lot);
