/* /generate/pack: many distinct puzzles, easiest first.
 *
 * A pack is made in parts. Each part is drafted from a seed of its own, on any worker. The drafts
 * are then written one at a time and in order, and that step replaces any puzzle that the pack
 * already has. So the pack does not depend on how many workers there are. */
#pragma once

#include "api/reply/reply.h"
#include "search/effort.h"

/* Names the columns of a pack that is written as text, which can then be read as a batch. */
#define PACK_HEADER "id\tstatus\tmoves\tboard\ttarget\texit\tfingerprint\tmetric\n"

typedef struct Pack Pack;
typedef struct PackPart PackPart;

/* Quick. NULL, with the problem in `refusal`, if the call is refused. The call outlives the pack.
 */
Pack *pack_open(const Call *call, Budget *budget, Reply *refusal);
void pack_close(Pack *pack);

size_t pack_size(const Pack *pack);
size_t pack_part_count(const Pack *pack);

/* These two give each puzzle the call's time limit, within the effort's deadline. */

/* The part is taken from `arena`. NULL if memory runs out. */
PackPart *pack_draft(const Pack *pack, size_t index, Effort *effort, Arena *arena);
/* Appends a line for each puzzle. False if the pack ends early, with a line that says why. */
bool pack_write(Pack *pack, PackPart *part, Effort *effort, Reply *reply);
