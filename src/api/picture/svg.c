#include "api/picture/svg.h"

#include "api/reply/paint.h"

#include <sys/param.h>

#define KERB "#d5dae4"
#define ASPHALT "#384153"
#define SIGNAL "#ffd54a"
#define INK "#141b29"

static const int angles[] = {[LEFT] = 180, [RIGHT] = 0, [UP] = 270, [DOWN] = 90};

/* The start of it that fits so many columns, with an ellipsis if it is cut. */
static Sentence fit_columns(Text text, size_t most)
{
    size_t size = text.size;
    if (text_width(text) > most) {
        size_t next = 0;
        do {
            size = next;
            text_next(text, &next);
        } while (text_width(text_slice(text, 0, next)) < most);
    }
    return say("%.*s%s", (int)size, text.bytes, size < text.size ? "\u2026" : "");
}

/* As text, and never as markup. */
static void add_escaped(Buffer *out, Text text)
{
    for (size_t at = 0, first = 0; at < text.size; first = at) {
        const uint32_t character = text_next(text, &at);
        if (character == '<' || character == '>' || character == '&')
            buffer_format(out, "&#%u;", character);
        else
            buffer_add_printable(out, text_slice(text, first, at));
    }
}

void svg_open(Buffer *out, Point size, const char *title)
{
    enum { PERCENT = 60 }; /* of a pixel, for each unit */
    const Point whole = {size.x + 2 * SVG_KERB, size.y + 2 * SVG_KERB};
    buffer_format(out,
                  "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
                  "viewBox='%d %d %d %d' role='img' fill='none' stroke-linecap='round' "
                  "stroke-linejoin='round' font-family='system-ui,sans-serif' font-weight='700' "
                  "text-anchor='middle'><title>",
                  whole.x * PERCENT / 100, whole.y * PERCENT / 100, -SVG_KERB, -SVG_KERB, whole.x,
                  whole.y);
    add_escaped(out, text_of(title));
    buffer_format(out,
                  "</title><rect x='%d' y='%d' width='%d' height='%d' rx='40' fill='" KERB "'/>",
                  -SVG_KERB, -SVG_KERB, whole.x, whole.y);
}

void svg_close(Buffer *out)
{
    buffer_add(out, "</svg>\n");
}

void svg_ground(Buffer *out, Point corner, Point size)
{
    buffer_format(out, "<rect x='%d' y='%d' width='%d' height='%d' rx='18' fill='" ASPHALT "'/>",
                  corner.x - 8, corner.y - 8, size.x + 16, size.y + 16);
}

void svg_wall(Buffer *out, Point centre)
{
    buffer_format(
        out,
        "<rect x='%d' y='%d' width='92' height='92' rx='12' fill='" KERB "'/>"
        "<path d='M%d %dl28-28m-28 64l64-64m-32 68l36-36' stroke='#8590a6' stroke-width='9'/>",
        centre.x - 46, centre.y - 46, centre.x - 34, centre.y - 6);
}

void svg_goal(Buffer *out, Point centre)
{
    buffer_format(out,
                  "<g transform='translate(%d %d)'><rect x='-43' y='-43' width='86' height='86' "
                  "rx='12' stroke='" SIGNAL
                  "' stroke-width='6'/><path fill='#eee' fill-rule='evenodd' "
                  "d='M-36-36h24v72h-24zM12-36h24v72h-24zM-36-12h72v24h-72z'/></g>",
                  centre.x, centre.y);
}

void svg_gate(Buffer *out, Point at, Direction way)
{
    buffer_format(
        out,
        "<g transform='translate(%d %d) rotate(%d)'><path d='M0-48h41v96H0z' fill='" ASPHALT "'/>"
        "<path d='M12-48H36M12 48H36M4-17l12 17-12 17M20-17l12 17-12 17' stroke='" SIGNAL "' "
        "stroke-width='6'/></g>",
        at.x, at.y, angles[way]);
}

void svg_marking(Buffer *out, Point centre, const char *words)
{
    buffer_format(out, "<text x='%d' y='%d' font-size='28' fill='#8590a6'>%s</text>", centre.x,
                  centre.y + 10, words);
}

/* Shapes face right, centred on the origin, and take their paint from `currentColor`. `nose` is how
 * far the bumpers are from the centre. */

static void add_chassis(Buffer *out, int nose, bool is_target)
{
    const int flank = 2 * nose - 52, axle = nose > SVG_CELL / 2 ? nose - 42 : 18;
    buffer_format(
        out,
        "<path d='M%d-38h20m0 76h-20M%d-38h20m0 76h-20' stroke='#10141d' stroke-width='8'/>"
        "<path d='M%d-38h%dc24 0 32 12 32 38s-8 38-32 38h%dc-16 0-20-10-20-38s4-38 20-38z' "
        "fill='currentColor' stroke='#000' stroke-opacity='.3' stroke-width='2'/>"
        "<path d='M%d-31q7 3 9 12m0 38q-2 9-9 12' stroke='#fffbe0' stroke-width='6'/>"
        "<path d='M%d-30q-3 4-4 12m0 36q1 8 4 12' stroke='#a51d25' stroke-width='5'/>",
        -axle - 10, axle - 12, 20 - nose, flank, -flank, nose - 15, 8 - nose);
    if (is_target)
        buffer_format(
            out,
            "<path d='M%d-7H%dM%d 7H%d' stroke='#fff' stroke-width='8' stroke-linecap='butt'/>",
            3 - nose, nose - 2, 3 - nose, nose - 2);
}

static void add_roof(Buffer *out, const char *outline, bool is_target)
{
    if (!is_target)
        buffer_format(out, "<path d='%s' fill='currentColor'/>", outline);
    buffer_format(out, "<path d='%s' fill='#fff'%s/>", outline, is_target ? "" : " opacity='.28'");
}

static void add_cabin(Buffer *out, int half_cells, bool is_target)
{
    buffer_format(
        out,
        "<g transform='scale(%s 1)'><path fill='#1b2638' "
        "d='M-58-27q4-4 20-4h62q14 0 18 3q14 28 0 56q-4 3-18 3h-62q-16 0-20-4q-9-27 0-54z'/>"
        "<path d='M30-37l-4-6M30 37l-4 6M-59-29l17 7M-59 29l17-7M41-30l-23 8M41 30l-23-8"
        "M-12-32v64' stroke='currentColor' stroke-width='4'/>",
        half_cells == 2   ? ".56"
        : half_cells == 3 ? ".8"
                          : "1");
    add_roof(out, "M-42-24h58q6 0 7 6q3 18 0 36q-1 6-7 6h-58q-4-24 0-48z", is_target);
    buffer_add(out, "</g>");
}

static void add_cargo(Buffer *out, int nose, bool is_target)
{
    const int width = 2 * nose - 76;
    buffer_format(out, "<path d='M%d-30h16q13 30 0 60h-16z' fill='#1b2638'/>", nose - 50);
    add_roof(out,
             say("M%d-29h20q7 0 7 7v44q0 7-7 7h-20zM%d-40h%dv80h%dq-7 0-7-7v-66q0-7 7-7z",
                 nose - 70, 7 - nose, width - 7, 7 - width)
                 .text,
             is_target);
    buffer_format(out, "<path d='M%d-27h%dm0 54h%d' stroke='currentColor' stroke-width='5'/>",
                  14 - nose, width - 28, 28 - width);
}

static void define_shape(Buffer *out, const Vehicle *vehicle)
{
    const int nose = vehicle->half_cells * SVG_CELL / 4 - 8;
    buffer_format(out, "<g id='%c%d'>", vehicle->is_target ? 't' : 'v', vehicle->half_cells);
    add_chassis(out, nose, vehicle->is_target);
    if (vehicle->half_cells > 4)
        add_cargo(out, nose, vehicle->is_target);
    else
        add_cabin(out, vehicle->half_cells, vehicle->is_target);
    buffer_add(out, "</g>");
}

static void define_shapes(Buffer *out, const Vehicle *vehicles, size_t count)
{
    bool is_defined[2][2 * LOT_MAX_SIDE + 1] = {0};
    buffer_add(out, "<defs>");
    for (const Vehicle *vehicle = vehicles; vehicle < vehicles + count; vehicle++) {
        if (!is_defined[vehicle->is_target][vehicle->half_cells])
            define_shape(out, vehicle);
        is_defined[vehicle->is_target][vehicle->half_cells] = true;
    }
    buffer_add(out, "</defs>");
}

/* A short id stands upright on the roof; a longer one lies along the vehicle, on a plate. */
static void add_label(Buffer *out, const Vehicle *vehicle)
{
    const size_t most = (size_t)MIN(5 * vehicle->half_cells / 2 - 1, 14);
    const Sentence label = fit_columns(vehicle->id.text, most);
    const int columns = (int)text_width(text_of(label.text));
    const bool is_vertical = direction_is_vertical(vehicle->facing);
    if (columns <= 2) {
        const int behind = vehicle->half_cells > 4 ? 38 : 2 * vehicle->half_cells + 2;
        const int roof = -direction_sign(vehicle->facing) * behind;
        buffer_format(out, "<text x='%d' y='%d' font-size='30' fill='" INK "'>",
                      is_vertical ? 0 : roof, 11 + (is_vertical ? roof : 0));
    } else {
        const char *turn = is_vertical ? " transform='rotate(-90)'" : "";
        buffer_format(out,
                      "<rect x='%d' y='-18' width='%d' height='36' rx='7' fill='#fff' stroke='" INK
                      "'%s/>"
                      "<text y='9' font-size='26' font-family='monospace' fill='" INK "'%s>",
                      -8 * columns - 7, 16 * columns + 14, turn, turn);
    }
    add_escaped(out, text_of(label.text));
    buffer_add(out, "</text>");
}

/* Time is counted in trips. The traffic rests before the first and after the last. */
typedef struct {
    const Trip *trips;
    size_t count;
    size_t *next; /* for each trip, its vehicle's following one; or `count` */
} Timetable;

enum { REST = 2 };

/* The share of the whole loop that has passed at a point of a trip. */
static double time_at(const Timetable *timetable, size_t trip, size_t point)
{
    const double driving = 0.8 * (double)point / (double)(timetable->trips[trip].point_count - 1);
    return ((double)(REST + trip) + driving) / (double)(timetable->count + REST + REST);
}

static void end_animation(Buffer *out, const Timetable *timetable)
{
    const double trips = (double)(timetable->count + REST + REST);
    const double seconds_each = MAX(0.1, MIN(0.6, 60 / trips));
    buffer_format(out, "' dur='%.1fs' repeatCount='indefinite'/>", trips * seconds_each);
}

static void add_motion(Buffer *out, const Timetable *timetable, size_t first)
{
    const Point *at = timetable->trips[first].points;
    size_t last = first;
    buffer_format(out, "<animateTransform attributeName='transform' type='translate' values='%d %d",
                  at->x, at->y);
    for (size_t trip = first; trip < timetable->count; last = trip, trip = timetable->next[trip])
        for (size_t point = 0; point < timetable->trips[trip].point_count; point++) {
            at = &timetable->trips[trip].points[point];
            buffer_format(out, ";%d %d", at->x, at->y);
        }
    buffer_format(out, ";%d %d' keyTimes='0", at->x, at->y);
    for (size_t trip = first; trip < timetable->count; trip = timetable->next[trip])
        for (size_t point = 0; point < timetable->trips[trip].point_count; point++)
            buffer_format(out, ";%.*f", timetable->count < 100 ? 4 : 7,
                          time_at(timetable, trip, point));
    buffer_add(out, ";1");
    end_animation(out, timetable);
    if (!timetable->trips[last].leaves)
        return;
    const size_t end = timetable->trips[last].point_count - 1;
    buffer_format(out, "<animate attributeName='opacity' values='1;1;0;0' keyTimes='0;%.7f;%.7f;1",
                  time_at(timetable, last, end - 1), time_at(timetable, last, end));
    end_animation(out, timetable);
}

void svg_traffic(Buffer *out, const Vehicle *vehicles, size_t count, const Trip *trips,
                 size_t trip_count)
{
    size_t *firsts = arena_take(out->arena, count + trip_count, sizeof *firsts);
    if (!firsts) {
        out->failed = true;
        return;
    }
    const Timetable timetable = {trips, trip_count, firsts + count};
    for (size_t i = 0; i < count; i++)
        firsts[i] = trip_count;
    for (size_t trip = trip_count; trip-- > 0;) {
        timetable.next[trip] = firsts[trips[trip].vehicle];
        firsts[trips[trip].vehicle] = trip;
    }
    define_shapes(out, vehicles, count);
    for (size_t i = 0; i < count; i++) {
        const Vehicle *vehicle = &vehicles[i];
        buffer_format(out, "<g transform='translate(%d %d)'><use href='#%c%d' color='%s'",
                      vehicle->centre.x, vehicle->centre.y, vehicle->is_target ? 't' : 'v',
                      vehicle->half_cells, paint_of(vehicle->id, vehicle->is_target)->hex);
        if (vehicle->facing != RIGHT)
            buffer_format(out, " transform='rotate(%d)'", angles[vehicle->facing]);
        buffer_add(out, "/>");
        add_label(out, vehicle);
        if (firsts[i] < trip_count)
            add_motion(out, &timetable, firsts[i]);
        buffer_add(out, "</g>");
    }
    arena_release(out->arena, firsts);
}
