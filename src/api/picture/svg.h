/* The parts of a picture, as SVG in the playground's style. It needs no script, style sheet or font
 * file, so it works in an <img> and in converters. A cell of a lot is 100 units wide. */
#pragma once

#include "api/board.h"
#include "api/reply/buffer.h"

enum { SVG_CELL = 100, SVG_KERB = 40 };

typedef struct {
    int x, y;
} Point;

typedef struct {
    Id id;
    int half_cells; /* its length */
    Direction facing;
    bool is_target;
    Point centre;
} Vehicle;

/* The way of one vehicle on one move. */
typedef struct {
    size_t vehicle;
    const Point *points; /* ends included */
    size_t point_count;
    bool leaves; /* it fades out on the way */
} Trip;

/* `size` is that of all the grounds together, without their kerb. */
void svg_open(Buffer *out, Point size, const char *title);
void svg_close(Buffer *out);

void svg_ground(Buffer *out, Point corner, Point size);
void svg_wall(Buffer *out, Point centre);
void svg_goal(Buffer *out, Point centre);
/* An opening in the kerb, at a point on the edge of the ground. */
void svg_gate(Buffer *out, Point at, Direction way);
/* Pale words on the ground. */
void svg_marking(Buffer *out, Point centre, const char *words);

/* The vehicles make the trips one after another, over and over. Scratch memory is the buffer's. */
void svg_traffic(Buffer *out, const Vehicle *vehicles, size_t count, const Trip *trips,
                 size_t trip_count);
