/* The colours of cars, the same in a terminal, in a picture and in the playground. */
#pragma once

#include "api/id.h"
#include "api/reply/buffer.h"

typedef struct {
    const char *hex;  /* "#5aa9f5" */
    const char *ansi; /* the escape for black on the nearest of a terminal's 256 colours */
} Paint;

/* The target, or a car to be fetched, is red. Any other car's colour follows from its id. */
const Paint *paint_of(Id id, bool is_target);

/* These add nothing unless the buffer takes colour. */
void begin_paint(Buffer *out, const Paint *paint);
void end_paint(Buffer *out);
