/* Tells whether two lots are one puzzle in disguise. */
#pragma once

#include "puzzles/lot/lot.h"

/* The same for lots that differ only by the order of their cars, by mirroring or turning, or by
 * where cars stand along their lines. Users keep these, so the function must never change. */
uint64_t lot_fingerprint(const Lot *lot);
