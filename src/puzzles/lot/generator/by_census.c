#include "puzzles/lot/forward/census.h"
#include "puzzles/lot/generator/climb.h"

#include <sys/param.h>

enum {
    FIRST_EMPTY_CELLS = 11,
    MOST_STATES = 8000, /* lots with more are loose, slow to judge, and seldom harder */
    PERCENT_SPARED = 72,
    EDITS_PER_WALL_MOVE = 5,
};

/* Starts solved, since on some shapes of grid almost no crowded lot is solvable. */
static Lot crowded_lot(Climb *climb)
{
    Lot lot = sketch_begin(climb->recipe, &climb->random);
    lot.start.of[0] = lot.goal_first;
    while (sketch_empty_cells(&lot) > FIRST_EMPTY_CELLS && sketch_add_car(&lot, &climb->random)) {
    }
    return lot;
}

static Lot edited_lot(Climb *climb)
{
    static const struct {
        int removed, added;
    } edits[] = {{0, 1}, {0, 1}, {1, 0}, {1, 1}, {1, 1}, {1, 1},
                 {1, 1}, {1, 2}, {2, 1}, {2, 1}, {2, 2}};
    Random *random = &climb->random;
    Lot lot = climb->lot;
    lot.start = climb->starts[random_below(random, CLIMB_STARTS)];
    const int edit = random_below(random, sizeof edits / sizeof *edits);
    for (int i = 0; i < edits[edit].removed; i++)
        sketch_remove_any_car(&lot, random);
    if (climb->recipe->walls > 0 && random_below(random, EDITS_PER_WALL_MOVE) == 0)
        sketch_move_wall(&lot, random);
    for (int i = 0; i < edits[edit].added; i++)
        sketch_add_car(&lot, random);
    return lot;
}

static Positions any_state_at(const Census *census, int distance, Random *random)
{
    return census_state_at(census, distance,
                           random_below(random, (int)census_count_at(census, distance)));
}

/* A car that fits in no hardest state may fit in another, so half of the starts are from anywhere.
 */
static void keep(Climb *climb, const Lot *lot, const Census *census)
{
    Random *random = &climb->random;
    climb->lot = *lot;
    climb->moves = MIN((int)census_layers(census) - 1, climb->recipe->moves);
    climb->lot.start = any_state_at(census, climb->moves, random);
    for (int i = 0; i < CLIMB_STARTS; i++)
        climb->starts[i] = any_state_at(
            census, i % 2 ? climb->moves : random_between(random, 0, climb->moves), random);
}

void climb_by_census(Climb *climb)
{
    const Lot lot = climb->lot.car_count > 0 ? edited_lot(climb) : crowded_lot(climb);
    Census census;
    if (census_open(&census, &lot, climb->effort) && census_take(&census, MOST_STATES) &&
        (int)census_layers(&census) > climb_threshold(climb, PERCENT_SPARED))
        keep(climb, &lot, &census);
    census_close(&census);
}
