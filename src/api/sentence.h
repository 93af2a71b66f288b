/* Short texts for people, returned by value so that they need no memory and cannot fail.
 * Use as `quote(name).text`, which lasts to the end of the statement. */
#pragma once

#include "api/text.h"

typedef struct {
    char text[768];
} Sentence;

__attribute__((format(printf, 1, 2))) Sentence say(const char *format, ...);

/* Any bytes from a user, made fit for a message: printable, valid UTF-8 and under 80 bytes. */
Sentence abridge(Text text);

/* The same, in quotes. */
Sentence quote(Text text);

/* As `abridge`, but as long as a sentence may be: for the name of a file. */
Sentence printable(Text text);

/* "1 move" or "2 moves". */
Sentence count_of(int64_t count, const char *noun);

/* Adds item `index` of `count` to a list such as "a, b and c". */
void list_add(Sentence *list, const char *item, int index, int count, const char *conjunction);
