#include "puzzles/lot/sat/totalizer.h"

#include <sys/param.h>

typedef struct {
    Totalizer *nodes;
    Literal *literals;
} Spare;

static void build(Totalizer *node, const Literal *counted, int size, Spare *spare)
{
    *node = (Totalizer){spare->nodes, size, .known = size == 1, .more_than = spare->literals};
    spare->literals += size;
    if (size == 1) {
        node->more_than[0] = counted[0];
        return;
    }
    spare->nodes += 2;
    build(&node->halves[0], counted, size / 2, spare);
    build(&node->halves[1], counted + size / 2, size - size / 2, spare);
}

Totalizer *totalizer_open(Literals counted, Arena *arena)
{
    const size_t depth = highest_bit(counted.count) + 2;
    Totalizer *root = arena_take(arena, 2 * counted.count, sizeof *root);
    Literal *literals = arena_take(arena, depth * counted.count, sizeof *literals);
    if (!root || !literals)
        return NULL;
    build(root, counted.literals, (int)counted.count, &(Spare){root + 1, literals});
    return root;
}

Literal totalizer_at_least(Totalizer *totalizer, int count, Cdcl *cdcl)
{
    if (count == 0 || count > totalizer->size)
        return count == 0 ? ALWAYS : NEVER;
    while (totalizer->known < count) {
        const Literal sum = totalizer->more_than[totalizer->known++] = cdcl_variable(cdcl);
        Totalizer *halves = totalizer->halves;
        const int total = totalizer->known;
        for (int part = MAX(0, total - halves[1].size); part <= MIN(total, halves[0].size);
             part++) {
            const Literal first = totalizer_at_least(&halves[0], part, cdcl);
            const Literal second = totalizer_at_least(&halves[1], total - part, cdcl);
            CDCL_ADD(cdcl, negated(first), negated(second), sum);
        }
    }
    return totalizer->more_than[count - 1];
}
