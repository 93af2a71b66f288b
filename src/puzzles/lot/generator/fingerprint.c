/* No move changes a car's line, its length, or its rank among the cars of that line. Those, the
 * walls and the goal are hashed as seen in each of the grid's eight mirror images, and the least
 * hash is the fingerprint. A sum of hashes is the same in any order, so nothing is sorted. */
#include "puzzles/lot/generator/fingerprint.h"

#include "search/bits.h"
#include "search/random.h"

#include <sys/param.h>

typedef enum { FEATURE_GRID, FEATURE_WALL, FEATURE_CAR, FEATURE_TARGET, FEATURE_GOAL } Feature;

typedef struct {
    bool flips_rows, flips_cols, transposes;
} Mirror;

static uint64_t hash(Feature feature, int first, int second, int third, int fourth)
{
    Random bits = {(uint64_t)feature << 32 | (uint64_t)first << 24 | (uint64_t)second << 16 |
                   (uint64_t)third << 8 | (uint64_t)fourth};
    return random_next(&bits);
}

static uint64_t hash_pair(Feature feature, Mirror mirror, int row, int col)
{
    return mirror.transposes ? hash(feature, col, row, 0, 0) : hash(feature, row, col, 0, 0);
}

/* `starts` has a bit for the position of each car on this one's line. */
static uint64_t hash_car(const Lot *lot, Mirror mirror, int index, uint32_t starts)
{
    const Car car = lot->cars[index];
    const bool flips_along = car.vertical ? mirror.flips_rows : mirror.flips_cols;
    const bool flips_across = car.vertical ? mirror.flips_cols : mirror.flips_rows;
    const int last_line = (car.vertical ? lot->cols : lot->rows) - 1;
    const int before = __builtin_popcountll(starts & low_bits(lot->start.of[index]));
    const uint64_t of_car =
        hash(index == lot->target ? FEATURE_TARGET : FEATURE_CAR, car.vertical != mirror.transposes,
             flips_across ? last_line - car.line : car.line, car.length,
             flips_along ? __builtin_popcount(starts) - 1 - before : before);
    if (index != lot->target)
        return of_car;
    const int last = lot_line_length(lot, car) - car.length;
    return of_car + (flips_along
                         ? hash(FEATURE_GOAL, last - lot->goal_last, last - lot->goal_first, 0, 0)
                         : hash(FEATURE_GOAL, lot->goal_first, lot->goal_last, 0, 0));
}

uint64_t lot_fingerprint(const Lot *lot)
{
    uint32_t starts[2][LOT_MAX_SIDE] = {0};
    for (int i = 0; i < lot->car_count; i++)
        starts[lot->cars[i].vertical][lot->cars[i].line] |= 1U << lot->start.of[i];

    uint64_t least = UINT64_MAX;
    for (int image = 0; image < 8; image++) {
        const Mirror mirror = {image & 1, image & 2, image & 4};
        uint64_t sum = hash_pair(FEATURE_GRID, mirror, lot->rows, lot->cols);
        for (int row = 0; row < lot->rows; row++)
            FOR_EACH_BIT (col, lot->walls[row])
                sum +=
                    hash_pair(FEATURE_WALL, mirror, mirror.flips_rows ? lot->rows - 1 - row : row,
                              mirror.flips_cols ? lot->cols - 1 - (int)col : (int)col);
        for (int i = 0; i < lot->car_count; i++)
            sum += hash_car(lot, mirror, i, starts[lot->cars[i].vertical][lot->cars[i].line]);
        least = MIN(least, sum);
    }
    return random_next(&(Random){least}); /* the least of eight would mostly begin with zeros */
}
