/* No move changes a car's line, its length, or its rank among the cars of that line. Those, the
 * walls and the goal are hashed as seen in each of the grid's eight mirror images, and the least
 * hash is the fingerprint. A sum of hashes is the same in any order, so nothing is sorted.
 *
 * Walls around the grid are cut off first, as they change nothing about the puzzle. */
#include "puzzles/lot/generator/fingerprint.h"

#include "search/bits.h"
#include "search/random.h"

#include <sys/param.h>

typedef enum { FEATURE_GRID, FEATURE_WALL, FEATURE_CAR, FEATURE_TARGET, FEATURE_GOAL } Feature;

typedef struct {
    bool flips_rows, flips_cols, transposes;
} Mirror;

static uint64_t hash(Feature feature, uint8_t first, uint8_t second, uint8_t third, uint8_t fourth)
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

static uint64_t hash_image(const Lot *lot, Mirror mirror)
{
    uint32_t starts[2][LOT_MAX_SIDE] = {0};
    for (int i = 0; i < lot->car_count; i++)
        starts[lot->cars[i].vertical][lot->cars[i].line % LOT_MAX_SIDE] |= 1U << lot->start.of[i];
    uint64_t sum = hash_pair(FEATURE_GRID, mirror, lot->rows, lot->cols);
    for (int row = 0; row < lot->rows; row++)
        FOR_EACH_BIT (col, lot->walls[row])
            sum += hash_pair(FEATURE_WALL, mirror, mirror.flips_rows ? lot->rows - 1 - row : row,
                             mirror.flips_cols ? lot->cols - 1 - (int)col : (int)col);
    for (int i = 0; i < lot->car_count; i++)
        sum += hash_car(lot, mirror, i,
                        starts[lot->cars[i].vertical][lot->cars[i].line % LOT_MAX_SIDE]);
    return sum;
}

uint64_t lot_hash_as_it_lies(const Lot *lot)
{
    return hash_image(lot, (Mirror){0});
}

/* Where the cells without a wall are, seen from the target. */
typedef struct {
    uint64_t lines;  /* the target's line, and those parallel to it, that have such a cell */
    uint64_t own;    /* the places of those on its line */
    uint64_t beside; /* the places of those on other lines */
} Floor;

static Floor floor_of(const Lot *lot)
{
    const Car target = lot->cars[lot->target];
    Floor floor = {0};
    for (int row = 0; row < lot->rows; row++)
        FOR_EACH_BIT (col, ~lot->walls[row] & low_bits(lot->cols)) {
            const uint64_t line = target.vertical ? col : (uint64_t)row;
            const uint64_t along = target.vertical ? (uint64_t)row : col;
            floor.lines |= UINT64_C(1) << line;
            *(line == target.line ? &floor.own : &floor.beside) |= UINT64_C(1) << along;
        }
    return floor;
}

/* Keeps the rows and columns from the lowest to the highest bit of each set. Cars keep their
 * positions, of which only the order is used. */
static void crop(Lot *lot, uint64_t rows, uint64_t cols)
{
    const int top = __builtin_ctzll(rows), left = __builtin_ctzll(cols);
    lot->rows = highest_bit(rows) + 1 - top;
    lot->cols = highest_bit(cols) + 1 - left;
    for (int row = 0; row < lot->rows; row++)
        lot->walls[row] = lot->walls[top + row] >> left & low_bits(lot->cols);
    for (int i = 0; i < lot->car_count; i++)
        lot->cars[i].line -= lot->cars[i].vertical ? left : top;
}

/* A gap in the ring that holds the goal goes too, and the goal becomes the edge. */
static Lot without_ring(const Lot *lot)
{
    const Car target = lot->cars[lot->target];
    const Floor floor = floor_of(lot);
    const uint64_t all = floor.own | floor.beside;
    int low = __builtin_ctzll(all), high = highest_bit(all);
    int goal_first = MAX(lot->goal_first, low);
    int goal_last = MIN(lot->goal_last, high + 1 - target.length);
    const bool is_at_low = goal_last == low, is_at_high = goal_first == high + 1 - target.length;
    /* A wall on the target's line is part of the puzzle, wherever it stands. */
    const uint64_t inside = floor.beside | (low_bits(high) & ~low_bits(low) & ~floor.own);
    if (floor.beside && goal_first == goal_last && is_at_low != is_at_high) {
        low = is_at_low ? __builtin_ctzll(inside) : low;
        high = is_at_high ? highest_bit(inside) : high;
        goal_first = goal_last = is_at_low ? low : high + 1 - target.length;
    }
    Lot bare = *lot;
    bare.goal_first = goal_first - low;
    bare.goal_last = goal_last - low;
    const uint64_t along = UINT64_C(1) << low | UINT64_C(1) << high;
    crop(&bare, target.vertical ? along : floor.lines, target.vertical ? floor.lines : along);
    return bare;
}

uint64_t lot_fingerprint(const Lot *lot)
{
    const Lot bare = without_ring(lot);
    uint64_t least = UINT64_MAX;
    for (int image = 0; image < 8; image++) {
        const uint64_t sum = hash_image(&bare, (Mirror){image & 1, image & 2, image & 4});
        least = MIN(least, sum);
    }
    return random_next(&(Random){least}); /* the least of eight would mostly begin with zeros */
}
