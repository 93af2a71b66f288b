/* The requests in cases/, each with what its reply must hold.
 *
 * A case has a `name`, a `body` (a string is sent as it is) and a `reply`. It may have `to` (the
 * endpoint, by default "solve"), a `query`, a batch's `line`, and `text` to ask for a drawing. */
#pragma once

#include "api/ask.h"

typedef struct {
    const char *name;
    Question question;
    const json_t *reply;
} Case;

int case_count(void);
Case case_at(int index);
