/* A garage is drawn as a grid of spots, with its `final` arrangement, if any, as a second grid. */
#include "api/garage/garage.h"
#include "api/picture/picture.h"

#include <stdlib.h>

enum {
    MOST_SPOTS = 64 * 64,
    MOST_STEPS = 50000,
    SPOTS_IN_A_ROW = 8, /* of a garage that has no rows of its own, unless it is large */
    CAR_HALF_CELLS = 3,
    CAPTION_HEIGHT = 70,
};

typedef struct {
    const NamedGarage *named;
    int rows, cols;
    Point pitch;
    bool shows_lanes; /* they are not simply those of the grid */
    Vehicle *vehicles;
    size_t vehicle_count;
    Trip *trips;
    size_t trip_count;
    Caption caption;
} Scene;

static void lay_out(Scene *scene)
{
    const NamedGarage *named = scene->named;
    const Roads *roads = named->garage.roads;
    const int spots = (int)named->garage.spot_count;
    const int grid_width = roads ? (int)roads->width : 0;
    int cols = named->width ? (int)named->width : grid_width;
    if (cols == 0)
        for (cols = spots < SPOTS_IN_A_ROW ? spots + (spots == 0) : SPOTS_IN_A_ROW;
             cols * cols < spots;)
            cols++;
    scene->cols = cols;
    scene->rows = (spots + cols - 1) / cols;
    scene->shows_lanes = roads && grid_width != cols;
    scene->pitch = scene->shows_lanes ? (Point){200, 170} : (Point){160, 112};
}

static Point size_of_grid(const Scene *scene)
{
    return (Point){scene->cols * scene->pitch.x, scene->rows * scene->pitch.y};
}

static Point centre_of(const Scene *scene, uint32_t spot, bool in_final)
{
    const int row = (int)spot / scene->cols, col = (int)spot % scene->cols;
    const int top = in_final ? size_of_grid(scene).y + CAPTION_HEIGHT : 0;
    return (Point){col * scene->pitch.x + scene->pitch.x / 2,
                   top + row * scene->pitch.y + scene->pitch.y / 2};
}

/* The edge of the grid that a spot lies on. An exit elsewhere is a ramp or a lift. */
static bool find_edge(const Scene *scene, uint32_t spot, Direction *way, Point *edge)
{
    const int row = (int)spot / scene->cols, col = (int)spot % scene->cols;
    const Point centre = centre_of(scene, spot, false), size = size_of_grid(scene);
    *way = col == scene->cols - 1 ? RIGHT : col == 0 ? LEFT : row == 0 ? UP : DOWN;
    const Point edges[] = {[LEFT] = {0, centre.y},
                           [RIGHT] = {size.x, centre.y},
                           [UP] = {centre.x, 0},
                           [DOWN] = {centre.x, size.y}};
    const bool is_on_edge = *way != DOWN || row == scene->rows - 1;
    *edge = is_on_edge ? edges[*way] : centre;
    return is_on_edge;
}

/* A lane between spots that are not side by side bends, so that it shows. */
static void draw_lanes(Buffer *out, const Scene *scene)
{
    const Roads *roads = scene->named->garage.roads;
    buffer_add(out, "<path stroke='#8590a6' stroke-width='8' d='");
    for (uint32_t spot = 0; spot < roads->spot_count; spot++)
        FOR_EACH_NEIGHBOUR (other, roads, spot) {
            const Point from = centre_of(scene, spot, false), to = centre_of(scene, other, false);
            const int across = abs(to.x - from.x) / scene->pitch.x,
                      down = abs(to.y - from.y) / scene->pitch.y;
            if (other > spot)
                buffer_format(
                    out, "M%d %dQ%d %d %d %d", from.x, from.y,
                    (from.x + to.x) / 2 + (across == 0 && down > 1) * (scene->pitch.x - 10),
                    (from.y + to.y) / 2 + (down == 0 && across > 1) * (scene->pitch.y - 10), to.x,
                    to.y);
        }
    buffer_add(out, "'/>");
}

static void draw_spots(Buffer *out, const Scene *scene, bool in_final)
{
    const Garage *garage = &scene->named->garage;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        const Point centre = centre_of(scene, spot, in_final);
        const bool is_exit = !garage->final && garage->is_exit[spot];
        Direction way = RIGHT;
        Point edge;
        if (garage_is_pillar(garage, garage->initial[spot])) {
            svg_wall(out, centre);
            continue;
        }
        buffer_format(out, "<use href='#spot' x='%d' y='%d' stroke='%s'/>", centre.x, centre.y,
                      is_exit ? "#ffd54a" : "#606775");
        svg_marking(out, centre,
                    in_final && garage->final[spot] == GARAGE_ANY ? "any" : say("%u", spot).text);
        if (is_exit && find_edge(scene, spot, &way, &edge))
            svg_gate(out, edge, way);
    }
}

static void draw_scene(Buffer *out, const void *result)
{
    const Scene *scene = result;
    const Garage *garage = &scene->named->garage;
    const Point size = size_of_grid(scene);
    svg_open(out, (Point){size.x, garage->final ? 2 * size.y + CAPTION_HEIGHT : size.y},
             say("A garage of %s %s%s", count_of(garage->spot_count, "spot").text,
                 garage->final ? "to rearrange" : "from which to fetch the red cars",
                 scene->caption.words.text)
                 .text);
    buffer_add(out, "<defs><rect id='spot' x='-75' y='-51' width='150' height='102' rx='14' "
                    "fill='#384153' stroke-width='3'/></defs>");
    svg_ground(out, (Point){0, 0}, size);
    if (scene->shows_lanes)
        draw_lanes(out, scene);
    draw_spots(out, scene, false);
    if (garage->final) {
        svg_marking(out, (Point){size.x / 2, size.y + CAPTION_HEIGHT / 2}, "Goal");
        svg_ground(out, (Point){0, size.y + CAPTION_HEIGHT}, size);
        draw_spots(out, scene, true);
    }
    svg_traffic(out, scene->vehicles, scene->vehicle_count, scene->trips, scene->trip_count);
    svg_close(out);
}

/* Notes in `standing` which vehicle is on each spot. */
static void park_vehicles(Scene *scene, const uint32_t *kinds, const bool *is_wanted,
                          size_t *standing)
{
    const Garage *garage = &scene->named->garage;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        const uint32_t kind = kinds[spot];
        if (kind == GARAGE_EMPTY || kind == GARAGE_ANY || garage_is_pillar(garage, kind))
            continue;
        if (standing)
            standing[spot] = scene->vehicle_count;
        scene->vehicles[scene->vehicle_count++] =
            (Vehicle){scene->named->ids[kind], CAR_HALF_CELLS, RIGHT, is_wanted[kind],
                      centre_of(scene, spot, !standing)};
    }
}

static void plan_trips(Scene *scene, const GaragePlay *play, size_t *standing, Point *points)
{
    const uint32_t *path = play->paths;
    for (size_t i = 0; i < play->plan.count; i++) {
        const GarageMove move = play->plan.moves[i];
        const bool leaves = move.to == GARAGE_OUT;
        const uint32_t ends[] = {move.from, move.to};
        const uint32_t *spots = path ? path + 1 : ends;
        size_t count = path ? *path : 2 - (size_t)leaves;
        for (size_t k = 0; k < count; k++)
            points[k] = centre_of(scene, spots[k], false);
        path = path ? spots + count : NULL;
        Direction way = RIGHT;
        if (leaves) {
            find_edge(scene, spots[count - 1], &way, &points[count]);
            count++;
        } else {
            standing[move.to] = standing[move.from];
        }
        scene->trips[i] = (Trip){standing[move.from], points, count, leaves};
        points += count;
    }
    scene->trip_count = play->plan.count;
}

static bool choose_play(Request *request, const NamedGarage *named, GaragePlay *play,
                        Caption *caption)
{
    if (fields_have(&request->fields, FIELD_ACTIONS)) {
        Verdict verdict;
        return play_garage_actions(request, named, play, &verdict) &&
               require_legal(request, &verdict);
    }
    if (!fields_number(&request->fields, FIELD_SOLVE, false))
        return true;
    const GarageAnswer answer =
        garage_solve(&named->garage, (GarageOptions){.method = named->method}, request->effort,
                     &request->findings);
    *caption = caption_of_search(&answer.bounds);
    *play = play_of_answer(request, named, &answer);
    return true;
}

bool picture_garage(Request *request)
{
    static const Writer writer = {.svg = draw_scene};
    NamedGarage named;
    if (!read_garage(request, &named))
        return false;
    const Garage *garage = &named.garage;
    if (garage->spot_count > MOST_SPOTS)
        return refuse(request, PROBLEM_TOO_LARGE, NULL, "A picture shows at most %d spots.",
                      MOST_SPOTS);
    GaragePlay play = {0};
    Scene scene = {.named = &named};
    if (!choose_play(request, &named, &play, &scene.caption))
        return false;
    if (play.steps > MOST_STEPS)
        return refuse(request, PROBLEM_TOO_LARGE, NULL,
                      "A picture plays at most %d steps, and this would take %s.", MOST_STEPS,
                      count_of(play.steps, "step").text);

    Pool *pool = &request->pool;
    scene.vehicles = pool_take(pool, 2 * sizeof *scene.vehicles * garage->spot_count);
    scene.trips = pool_take(pool, play.plan.count * sizeof *scene.trips);
    Point *points = pool_take(pool, ((size_t)play.steps + play.plan.count) * sizeof *points);
    size_t *standing = pool_take(pool, garage->spot_count * sizeof *standing);
    bool *is_wanted = pool_take(pool, garage->kind_count);
    if (pool->arena.failed)
        return false;
    memset(is_wanted, 0, garage->kind_count);
    for (uint32_t i = 0; i < garage->wanted_count; i++)
        is_wanted[garage->wanted[i]] = true;
    lay_out(&scene);
    park_vehicles(&scene, garage->initial, is_wanted, standing);
    if (garage->final)
        park_vehicles(&scene, garage->final, is_wanted, NULL);
    plan_trips(&scene, &play, standing, points);
    return request_reply(request, scene.caption.outcome, &writer, &scene);
}
