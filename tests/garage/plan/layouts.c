#include "garage/plan/layouts.h"

#include <string.h>

static uint32_t any_spot(const Example *example, Random *random)
{
    return random_below(random, (int)example->garage.spot_count);
}

static bool is_car(const Example *example, uint32_t kind)
{
    return kind != GARAGE_EMPTY && kind != example->garage.pillar_kind;
}

void draw_corridors(Example *example, Random *random, uint32_t spot_count, int longest,
                    int percent_closed, uint32_t empty_count)
{
    example_grid(example, 1, spot_count, empty_count);
    Lane lanes[2 * EXAMPLE_SPOTS];
    size_t count = 0;
    for (uint32_t spot = 1; spot < spot_count;) {
        const int before = (int)spot;
        uint32_t end = random_below(random, before);
        for (int length = random_between(random, 1, longest); length > 0 && spot < spot_count;
             length--) {
            lanes[count++] = (Lane){{end, spot}};
            end = spot++;
        }
        if (random_below(random, 100) < percent_closed)
            lanes[count++] = (Lane){{end, random_below(random, before)}};
    }
    example_set_lanes(example, lanes, count);
    shuffle_spots(random, example->initial, spot_count);
    memcpy(example->final, example->initial, sizeof example->final);
}

void draw_pillars(Example *example, Random *random, uint32_t rows, uint32_t cols, int percent,
                  uint32_t empty_count)
{
    example_grid(example, rows, cols, empty_count);
    Garage *garage = &example->garage;
    shuffle_spots(random, example->initial, garage->spot_count);
    garage->pillar_kind = garage->kind_count++;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        if (example->initial[spot] != GARAGE_EMPTY && random_below(random, 100) < percent)
            example->initial[spot] = garage->pillar_kind;
    memcpy(example->final, example->initial, sizeof example->final);
    Lane lanes[2 * EXAMPLE_SPOTS];
    example_set_lanes(example, lanes, grid_lanes(garage->spot_count, cols, lanes));
}

void scramble(Example *example, Random *random, uint32_t moves)
{
    const Roads *roads = &example->roads;
    uint32_t *kinds = memcpy(example->final, example->initial, sizeof example->final);
    uint32_t empty[EXAMPLE_SPOTS], last[EXAMPLE_SPOTS];
    int count = 0;
    for (uint32_t spot = 0; spot < roads->spot_count; spot++)
        if (kinds[spot] == GARAGE_EMPTY && roads_degree(roads, spot) > 0) {
            last[count] = spot;
            empty[count++] = spot;
        }
    for (uint32_t move = 0; move < moves && count > 0; move++) {
        const int i = random_below(random, count);
        const int degree = (int)roads_degree(roads, empty[i]);
        const uint32_t from =
            roads->neighbours[roads->starts[empty[i]] + random_below(random, degree)];
        /* Seldom turning back gets the empty spots round long circuits. */
        if (kinds[from] == GARAGE_EMPTY || (from == last[i] && random_below(random, 8) > 0))
            continue;
        kinds[empty[i]] = kinds[from];
        kinds[from] = GARAGE_EMPTY;
        last[i] = empty[i];
        empty[i] = from;
    }
}

void merge_kinds(Example *example, uint32_t kind_count)
{
    for (uint32_t spot = 0; spot < example->garage.spot_count; spot++) {
        if (is_car(example, example->initial[spot]))
            example->initial[spot] = 1 + (example->initial[spot] - 1) % kind_count;
        if (is_car(example, example->final[spot]))
            example->final[spot] = 1 + (example->final[spot] - 1) % kind_count;
    }
}

void loosen(Example *example, Random *random, int percent)
{
    for (uint32_t spot = 0; spot < example->garage.spot_count; spot++)
        if (roads_degree(&example->roads, spot) > 0 && random_below(random, 100) < percent)
            example->final[spot] = GARAGE_ANY;
}

void ask_to_fetch(Example *example, Random *random, uint32_t most_cars, int exit_count)
{
    Garage *garage = &example->garage;
    shuffle_spots(random, example->final, garage->spot_count);
    garage->wanted_count = 0;
    for (uint32_t i = 0; i < garage->spot_count && garage->wanted_count < most_cars; i++)
        if (is_car(example, example->final[i]))
            example->wanted[garage->wanted_count++] = example->final[i];
    memset(example->is_exit, 0, sizeof example->is_exit);
    while (exit_count > 0) {
        const uint32_t spot = any_spot(example, random);
        if (example->initial[spot] == GARAGE_EMPTY || is_car(example, example->initial[spot])) {
            example->is_exit[spot] = true;
            exit_count--;
        }
    }
    garage->final = NULL;
    garage->wanted = example->wanted;
    garage->is_exit = example->is_exit;
}
