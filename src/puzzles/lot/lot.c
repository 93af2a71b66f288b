#include "puzzles/lot/lot.h"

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
