/* Takes words, numbers and signs off the front of a text. What does not match takes nothing. */
#pragma once

#include "api/text.h"

/* Of the letters and digits, in any script, that the text starts with. */
size_t word_size(Text text);

/* Takes a whole run of letters if it is in the list, whatever its case. Its index, or -1. */
int take_word(Text *text, const char *const *words);

/* Takes one character if it is in the UTF-8 string. */
bool take_any(Text *text, const char *characters);

/* White space that stays on the line. */
bool take_blank(Text *text);
void skip_blanks(Text *text);

bool take_digits(Text *text, int *number);

/* The number of an item in a list, with one of the `endings` after it. */
bool take_item_number(Text *text, const char *endings);

/* "Step 1:" or "Move 1." */
bool take_heading(Text *text);
