#include "puzzles/lot/sat/totalizer.h"

#include <string.h>
#include <sys/param.h>

static Totalizer *take(int size, Arena *arena)
{
    Totalizer *node = arena_take_zeroed(arena, 1, sizeof *node + size * sizeof(Literal));
    if (node)
        node->size = size;
    return node;
}

Totalizer *totalizer_of_number(Literals more_than, Arena *arena)
{
    Totalizer *number = take((int)more_than.count, arena);
    if (number)
        memcpy(number->more_than, more_than.literals, more_than.count * sizeof(Literal));
    return number;
}

Totalizer *totalizer_of_sum(Totalizer *one, Totalizer *other, Arena *arena)
{
    Totalizer *sum = one && other ? take(one->size + other->size, arena) : NULL;
    if (sum) {
        sum->parts[0] = one;
        sum->parts[1] = other;
    }
    return sum;
}

Totalizer *totalizer_of_each(Literals counted, Arena *arena)
{
    if (counted.count == 1)
        return totalizer_of_number(counted, arena);
    const size_t half = counted.count / 2;
    Totalizer *first = totalizer_of_each((Literals){counted.literals, half}, arena);
    const Literals rest = {counted.literals + half, counted.count - half};
    return totalizer_of_sum(first, totalizer_of_each(rest, arena), arena);
}

Literal totalizer_at_least(Totalizer *totalizer, int count, Cdcl *cdcl)
{
    if (count == 0 || count > totalizer->size)
        return count == 0 ? ALWAYS : NEVER;
    Literal *sum = &totalizer->more_than[count - 1];
    if (*sum)
        return *sum;
    *sum = cdcl_variable(cdcl);
    Totalizer **parts = totalizer->parts;
    for (int part = MAX(0, count - parts[1]->size); part <= MIN(count, parts[0]->size); part++) {
        const Literal first = totalizer_at_least(parts[0], part, cdcl);
        const Literal second = totalizer_at_least(parts[1], count - part, cdcl);
        CDCL_ADD(cdcl, negated(first), negated(second), *sum);
    }
    return *sum;
}
