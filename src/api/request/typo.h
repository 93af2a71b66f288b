#pragma once

#include "api/text.h"

/* The lower it is, the likelier that `typed` was meant as `name`, which is in lower case. */
size_t typo_score(Text typed, Text name);
