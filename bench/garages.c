#include "garages.h"

#include "support/client.h"

#include <stdlib.h>

enum { MOST_SPOTS = 30000, PILLAR = -1 };

static int initial[MOST_SPOTS], final[MOST_SPOTS];

static void swap(int *spots, int one, int other)
{
    const int car = spots[one];
    spots[one] = spots[other];
    spots[other] = car;
}

/* Pillars stay where they are. */
static void shuffle(int *spots, int count, Random *random)
{
    for (int spot = 0; spot < count; spot++) {
        int other = spot;
        while (spots[spot] != PILLAR && spots[other = random_between(random, 0, spot)] == PILLAR) {
        }
        swap(spots, spot, other);
    }
}

/* Numbers the cars from 1 and shuffles them. The first spot is never a pillar. */
static void park(int *spots, int count, int empty, int pillars, Random *random)
{
    memset(spots, 0, count * sizeof *spots);
    for (int placed = 0; placed < pillars;) {
        int *spot = &spots[random_between(random, 1, count - 1)];
        placed += *spot != PILLAR;
        *spot = PILLAR;
    }
    for (int spot = 0, car = 1; car <= count - empty - pillars; spot++)
        if (spots[spot] != PILLAR)
            spots[spot] = car++;
    shuffle(spots, count, random);
}

static int park_in_both(GarageShape shape, Random *random)
{
    const int count = shape.rows * shape.cols;
    park(initial, count, random_between(random, shape.least_empty, shape.most_empty), shape.pillars,
         random);
    memcpy(final, initial, count * sizeof *final);
    return count;
}

static void add_rows(Buffer *out, const char *name, const int *spots, GarageShape shape)
{
    buffer_format(out, "\"%s\":[[", name);
    for (int spot = 0; spot < shape.rows * shape.cols; spot++) {
        buffer_add(out, spot == 0 ? "" : spot % shape.cols ? "," : "],[");
        if (spots[spot] == PILLAR)
            buffer_add(out, "\"#\"");
        else
            buffer_add_integer(out, spots[spot]);
    }
    buffer_add(out, "]],");
}

static Buffer begin(GarageShape shape)
{
    Buffer out = new_buffer();
    buffer_add(&out, "{");
    add_rows(&out, "initial", initial, shape);
    if (shape.wanted == 0) {
        add_rows(&out, "final", final, shape);
        return out;
    }
    buffer_add(&out, "\"exits\":[0],\"retrieve\":[1");
    for (int car = 2; car <= shape.wanted; car++)
        buffer_format(&out, ",%d", car);
    buffer_add(&out, "],");
    return out;
}

static GarageRequest end(Buffer *out, GarageShape shape)
{
    buffer_format(out, "\"drive\":%s,\"states\":false}", shape.drives ? "true" : "false");
    return (GarageRequest){.body = string_of(out)};
}

static GarageRequest as_grid(GarageShape shape)
{
    Buffer out = begin(shape);
    return end(&out, shape);
}

GarageRequest shuffled_grid(GarageShape shape, Random *random)
{
    const int count = park_in_both(shape, random), cols = shape.cols;
    shuffle(final, count, random);
    GarageRequest request = as_grid(shape);
    for (int from = 0; from < count; from++)
        for (int to = 0; to < count; to++)
            if (initial[from] > 0 && initial[from] == final[to])
                request.distances += abs(from / cols - to / cols) + abs(from % cols - to % cols);
    return request;
}

GarageRequest swapped_neighbours(GarageShape shape, Random *random)
{
    const int count = park_in_both(shape, random);
    int spot = 0;
    while (spot % shape.cols == 0 || initial[spot] <= 0 || initial[spot - 1] <= 0)
        spot = random_below(random, count);
    swap(final, spot, spot - 1);
    return as_grid(shape);
}

GarageRequest retrieval_from_grid(GarageShape shape, Random *random)
{
    park_in_both(shape, random);
    return as_grid(shape);
}

GarageRequest shuffled_lanes(GarageShape shape, Random *random)
{
    const int count = park_in_both(shape, random);
    shuffle(final, count, random);
    Buffer out = begin(shape);
    buffer_add(&out, "\"lanes\":[[0,1]");
    for (int spot = 2; spot < count; spot++)
        for (int lanes = 1 + spot % 2; lanes > 0; lanes--)
            buffer_format(&out, ",[%d,%d]", spot, random_below(random, spot));
    buffer_add(&out, "],");
    return end(&out, shape);
}

static int park_by_the_aisle(GarageShape shape, Random *random)
{
    const int bays = (shape.rows - 1) * shape.cols;
    memset(initial, 0, shape.cols * sizeof *initial);
    park(initial + shape.cols, bays, bays / 4, 0, random);
    return shape.cols + bays;
}

GarageRequest valet_grid(GarageShape shape, Random *random)
{
    park_by_the_aisle(shape, random);
    return as_grid(shape);
}

GarageRequest valet_stacks(GarageShape shape, Random *random)
{
    const int count = park_by_the_aisle(shape, random);
    Buffer out = begin(shape);
    buffer_add(&out, "\"lanes\":[[0,1]");
    for (int spot = 2; spot < count; spot++)
        buffer_format(&out, ",[%d,%d]", spot, spot - (spot < shape.cols ? 1 : shape.cols));
    buffer_add(&out, "],");
    return end(&out, shape);
}

GarageRequest shifted_path(GarageShape shape, Random *random)
{
    (void)random;
    for (int spot = 0; spot < shape.cols; spot++) {
        initial[spot] = spot;
        final[spot] = (spot + 1) % shape.cols;
    }
    return as_grid(shape);
}

static const char *retrieval_of_line(const char *line)
{
    const int cols = (int)strcspn(line, "/");
    int count = 0;
    for (; *line && count < MOST_SPOTS; line++) {
        const int car = *line == 'T' ? 1 : 2 + count;
        if (*line != '/')
            initial[count++] = *line == '.' ? 0 : *line == '#' ? PILLAR : car;
    }
    return as_grid((GarageShape){count / cols, cols, .wanted = 1}).body;
}

const char *garage_of_line(const char *line)
{
    if (strchr(line, '/'))
        return retrieval_of_line(line);
    int count = 0, side = 1;
    for (char *rest = NULL; count < MOST_SPOTS; line = rest, count++) {
        initial[count] = (int)strtol(line, &rest, 10);
        final[count] = count;
        if (rest == line)
            break;
    }
    while (side * side < count)
        side++;
    return as_grid((GarageShape){.rows = side, .cols = side}).body;
}
