#include "garage/garages.h"

#include "support/suite.h"

#include <string.h>

enum { PILLAR = 63, LETTER_KINDS = 64 };

static Budget budget = {.limit = SIZE_MAX / 2};

void example_close(Example *example)
{
    arena_release_all(&example->arena);
}

static void begin(Example *example, uint32_t spot_count, uint32_t kind_count)
{
    example_close(example);
    example->arena.budget = &budget;
    example->garage = (Garage){.spot_count = spot_count,
                               .kind_count = kind_count,
                               .initial = example->initial,
                               .final = example->final};
}

static bool is_pillar(const Example *example, uint32_t spot)
{
    return garage_is_pillar(&example->garage, example->initial[spot]);
}

void example_set_lanes(Example *example, const Lane *lanes, size_t count)
{
    Lane *open = arena_take(&example->arena, count, sizeof *open);
    const size_t kept =
        garage_open_lanes(&example->garage, memcpy(open, lanes, count * sizeof *open), count);
    ck_assert(
        roads_build(&example->roads, example->garage.spot_count, open, kept, &example->arena));
    example->garage.roads = &example->roads;
}

static void set_grid(Example *example, uint32_t cols)
{
    Lane lanes[2 * EXAMPLE_SPOTS];
    example_set_lanes(example, lanes, grid_lanes(example->garage.spot_count, cols, lanes));
}

void example_grid(Example *example, uint32_t rows, uint32_t cols, uint32_t empty_count)
{
    const uint32_t cars = rows * cols - empty_count;
    begin(example, rows * cols, cars + 1);
    for (uint32_t spot = 0; spot < rows * cols; spot++)
        example->initial[spot] = example->final[spot] = spot < cars ? spot + 1 : GARAGE_EMPTY;
    set_grid(example, cols);
}

static uint32_t read_kinds(const char *marks, uint32_t *kinds)
{
    uint32_t count = 0;
    for (; *marks; marks++)
        if (*marks != '/')
            kinds[count++] = *marks == '.'   ? GARAGE_EMPTY
                             : *marks == '#' ? PILLAR
                             : *marks == '*' ? GARAGE_ANY
                                             : (uint32_t)(*marks - 'A' + 1);
    return count;
}

void example_rearranging(Example *example, const char *initial, const char *final)
{
    begin(example, read_kinds(initial, example->initial), LETTER_KINDS);
    read_kinds(final, example->final);
    example->garage.pillar_kind = strchr(initial, '#') ? PILLAR : 0;
    set_grid(example, (uint32_t)strcspn(initial, "/"));
}

void example_ask_for(Example *example, uint32_t wanted_count)
{
    example->garage.final = NULL;
    example->garage.wanted = example->wanted;
    example->garage.wanted_count = wanted_count;
    example->garage.is_exit = memset(example->is_exit, 0, sizeof example->is_exit);
}

void example_retrieving(Example *example, const char *initial, const char *wanted,
                        const char *exits)
{
    example_rearranging(example, initial, exits);
    example_ask_for(example, read_kinds(wanted, example->wanted));
    for (uint32_t spot = 0; spot < example->garage.spot_count; spot++)
        example->is_exit[spot] = example->final[spot] == 'E' - 'A' + 1;
}

void shuffle_spots(Random *random, uint32_t *spots, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        const int other = random_between(random, 0, (int)i);
        const uint32_t kind = spots[i];
        spots[i] = spots[other];
        spots[other] = kind;
    }
}

/* One of the bits in both sets. */
static unsigned pick(Random *random, unsigned features, unsigned among)
{
    unsigned bit = 0;
    while (!(bit & features & among))
        bit = 1U << random_below(random, 8);
    return bit;
}

static void park_cars(Example *example, Random *random, uint32_t count, bool has_pillars)
{
    begin(example, count, PILLAR + 1);
    const uint32_t kinds = count > 7 || random_below(random, 2) ? random_between(random, 2, 4) : 7;
    const int most_empty = random_below(random, 4) ? 3 : (int)count - 1;
    const uint32_t empty = random_below(random, 16) ? random_between(random, 1, most_empty) : 0;
    for (uint32_t i = 0; i < count; i++)
        example->initial[i] = i < empty && i + 1 < count ? GARAGE_EMPTY : 1 + i % kinds;
    for (uint32_t i = empty + 1; has_pillars && i < count && i <= empty + 1 + count / 8; i++)
        example->initial[i] = example->garage.pillar_kind = PILLAR;
    shuffle_spots(random, example->initial, count);
}

static void draw_lanes(Example *example, Random *random)
{
    Lane lanes[2 * EXAMPLE_SPOTS];
    size_t count = 0;
    const int extra = random_below(random, 4);
    for (int spot = 1; spot < (int)example->garage.spot_count; spot++) {
        if (random_below(random, 24))
            lanes[count++] =
                (Lane){{spot, random_below(random, 2) ? spot - 1 : random_below(random, spot)}};
        if (random_below(random, 4) < extra)
            lanes[count++] = (Lane){{random_below(random, spot), spot}};
    }
    example_set_lanes(example, lanes, count);
}

static void draw_job(Example *example, Random *random, unsigned features)
{
    const uint32_t count = example->garage.spot_count;
    uint32_t movable[EXAMPLE_SPOTS], movable_count = 0;
    for (uint32_t spot = 0; spot < count; spot++)
        if (!is_pillar(example, spot))
            movable[movable_count++] = spot;
    shuffle_spots(random, movable, movable_count);
    if (pick(random, features, WITH_FINAL | WITH_RETRIEVAL) == WITH_FINAL) {
        const int loose = features & WITH_ANY ? 2 * random_below(random, 3) : 0;
        for (uint32_t spot = 0, i = 0; spot < count; spot++) {
            const bool stays = is_pillar(example, spot);
            const uint32_t kind = example->initial[stays ? spot : movable[i++]];
            example->final[spot] = !stays && random_below(random, 5) < loose ? GARAGE_ANY : kind;
        }
        return;
    }
    example_ask_for(example, 0);
    for (uint32_t i = 0, most = random_between(random, 1, 4); i < movable_count; i++)
        if (example->initial[movable[i]] != GARAGE_EMPTY && example->garage.wanted_count < most)
            example->wanted[example->garage.wanted_count++] = example->initial[movable[i]];
    for (int exits = random_between(random, 1, 2); exits > 0; exits--)
        example->is_exit[movable[random_below(random, (int)movable_count)]] = true;
}

void example_seeded(Example *example, Random *random, uint32_t most_spots, unsigned features)
{
    const unsigned form = pick(random, features, WITH_GRID | WITH_LANES | WITH_NO_LANES);
    uint32_t rows = 0, cols = 0;
    while (rows * cols < 3 || rows * cols > most_spots || 2 * rows * cols < most_spots) {
        rows = form == WITH_GRID ? random_between(random, 1, 32) : 1;
        cols = random_between(random, 2, form == WITH_GRID ? 32 : (int)most_spots);
        if (form == WITH_GRID && rows == 1 && random_below(random, 4))
            rows = 0;
    }
    park_cars(example, random, rows * cols, form != WITH_NO_LANES && random_below(random, 4) == 0);
    if (form == WITH_GRID)
        set_grid(example, cols);
    if (form == WITH_LANES)
        draw_lanes(example, random);
    draw_job(example, random, features);
    example->garage.drives = features & WITH_DRIVE && random_below(random, 5) < 2;
}
