#include "api/request/typo.h"

#include <ctype.h>

/* The fewest letters to add, drop or change, whatever their case. */
static size_t edit_distance(Text typed, Text name)
{
    enum { LONGEST = 32 };
    size_t row[LONGEST + 1];
    const size_t size = typed.size < LONGEST ? typed.size : LONGEST;
    for (size_t j = 0; j <= size; j++)
        row[j] = j;
    for (size_t i = 0; i < name.size; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < size; j++) {
            const size_t changed = diagonal + (tolower((uint8_t)typed.bytes[j]) != name.bytes[i]);
            const size_t gapped = 1 + (row[j] < row[j + 1] ? row[j] : row[j + 1]);
            diagonal = row[j + 1];
            row[j + 1] = changed < gapped ? changed : gapped;
        }
    }
    return row[size];
}

size_t typo_score(Text typed, Text name)
{
    const size_t distance = edit_distance(typed, name);
    /* A name that was cut short or added to ranks between one slip and two. */
    const bool overlaps = text_starts_with(name, typed) || text_starts_with(typed, name);
    return overlaps && name.size > 1 && distance > 1 ? 3 : 2 * distance;
}
