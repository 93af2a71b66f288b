/* The list of states that goes with a solution, unless it would be too long. */
#pragma once

#include "api/reply/buffer.h"

enum { MAX_STATES_BYTES = 16 << 20 };

/* Called with each index in turn. State 0 is the start, and each other follows an action. */
typedef void AddState(Buffer *out, void *walk, size_t index);

/* The states of one puzzle are all about as long as the first, which therefore tells whether they
 * would pass 16 MiB. If so, this adds nothing and returns false. */
bool add_states(Buffer *out, size_t count, AddState *add, void *walk);

/* The member `states`, or else `states_omitted`. */
void put_states(Buffer *out, size_t count, AddState *put, void *walk);
