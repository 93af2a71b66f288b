/* Proves a lot unsolvable by a few of its cars: if they alone cannot let the target out, nor can
 * they with the others in the way. */
#pragma once

#include "puzzles/lot/cubes/pairs.h"
#include "search/bfs.h"

typedef struct {
    uint8_t car;
    uint8_t shift, width; /* of the field of a state that counts along the car's range */
} Member;

typedef struct {
    const Pairs *pairs;
    const uint32_t *uses; /* of each car's two fences, by the descent */
    Bfs bfs;              /* over the members' positions, packed in a word */
    int member_count;
    Member members[WORD_BITS];
    size_t max_states;
    uint32_t solved; /* a state with the target at the goal, or BFS_NONE */
} Jam;

Jam jam_open(const Pairs *pairs, const uint32_t *uses, Effort *effort);
void jam_close(Jam *jam);

/* Searches a little further. True once the lot is proven unsolvable. */
bool jam_advance(Jam *jam);
