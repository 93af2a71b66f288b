#include "puzzles/lot/lot.h"

#include <string.h>

static bool covers(Car car, int position, Cell cell)
{
    const int line = car.vertical ? cell.col : cell.row;
    const int along = car.vertical ? cell.row : cell.col;
    return line == car.line && position <= along && along < position + car.length;
}

Obstacle lot_obstacle(const Lot *lot, const Positions *positions, int car, int distance)
{
    const Car moving = lot->cars[car];
    const int way = distance < 0 ? -1 : 1;
    int along = positions->of[car] + (way > 0 ? moving.length : -1);
    for (; distance != 0; distance -= way, along += way) {
        if (along < 0 || along >= lot_line_length(lot, moving))
            return (Obstacle){.kind = OBSTACLE_EDGE};
        const Cell cell = car_cell(moving, along);
        if (lot_has_wall(lot, cell))
            return (Obstacle){.kind = OBSTACLE_WALL, .cell = cell};
        for (int other = 0; other < lot->car_count; other++)
            if (covers(lot->cars[other], positions->of[other], cell))
                return (Obstacle){.kind = OBSTACLE_CAR, .cell = cell, .car = other};
    }
    return (Obstacle){.kind = OBSTACLE_NONE};
}

/* `taken` has a bit for each wall and each cell of a car, laid out as the lot's walls are. */
static void flip(uint32_t *taken, Cell cell)
{
    taken[cell.row] ^= 1U << cell.col;
}

/* A cell at a time: the car's front takes a free cell, and its back gives one up. */
static bool drive(uint32_t *taken, Car car, Slide slide)
{
    const int way = slide.to > slide.from ? 1 : -1;
    int back = slide.from + (way > 0 ? 0 : car.length - 1);
    for (int left = slide_distance(slide); left > 0; left--, back += way) {
        const Cell ahead = car_cell(car, back + way * car.length);
        if (taken[ahead.row] >> ahead.col & 1)
            return false;
        flip(taken, ahead);
        flip(taken, car_cell(car, back));
    }
    return true;
}

Replay lot_replay(const Lot *lot, const Slide *slides, size_t count)
{
    uint32_t taken[LOT_MAX_SIDE];
    memcpy(taken, lot->walls, sizeof taken);
    Positions positions = lot->start;
    for (int car = 0; car < lot->car_count; car++)
        for (int i = 0; i < lot->cars[car].length; i++)
            flip(taken, car_cell(lot->cars[car], positions.of[car] + i));

    for (size_t i = 0; i < count; i++) {
        const Slide slide = slides[i];
        if (slide.car >= lot->car_count || slide.from != positions.of[slide.car] ||
            slide.to == slide.from)
            return (Replay){.played = i};
        const Car car = lot->cars[slide.car];
        if (slide.to + car.length > lot_line_length(lot, car) || !drive(taken, car, slide))
            return (Replay){.played = i};
        positions.of[slide.car] = slide.to;
    }
    return (Replay){count, lot_is_goal(lot, positions.of[lot->target])};
}
