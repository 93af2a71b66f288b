/* A best-first search among sets of cars. A census tells how far each state of a set is from
 * solved, so the set is as good as its hardest state.
 *
 * The best sets so far are the parents. Each step edits the one with the highest priority, and each
 * edit lowers that priority a little, so the search moves on to the next best when a parent has
 * nothing more to give. A crowded lot allows few edits, and the same ones come up again and again,
 * so the sets that have been judged are remembered. */
#include "puzzles/lot/generator/climb.h"

#include "puzzles/lot/forward/census.h"
#include "puzzles/lot/generator/fingerprint.h"

#include <string.h>
#include <sys/param.h>

enum {
    FIRST_EMPTY_CELLS = 11,
    /* A parent loses a move's worth of priority by so many edits, or by having twice the states. */
    EDITS_PER_MOVE = 30,
    WORK_PER_EDIT = 60,
    WORK_PER_CENSUS = 200,
};

static void start_afresh(CensusClimb *climb)
{
    climb->record = climb->parent_count = 0;
    climb->since_record = 0;
    memset(climb->judged, 0, sizeof climb->judged);
}

void census_climb_start(CensusClimb *climb, const Recipe *recipe, uint64_t seed)
{
    climb->recipe = *recipe;
    climb->random = (Random){seed};
    start_afresh(climb);
}

/* Starts solved, since on some shapes of grid almost no crowded lot is solvable. */
static Lot crowded_lot(CensusClimb *climb)
{
    Lot lot = sketch_begin(&climb->recipe, &climb->random);
    lot.start.of[0] = lot.goal_first;
    int empty = lot.rows * lot.cols - climb->recipe.walls - lot.cars[0].length;
    while (empty > FIRST_EMPTY_CELLS && sketch_add_car(&lot, &climb->recipe, NULL, &climb->random))
        empty -= lot.cars[lot.car_count - 1].length;
    return lot;
}

static bool is_beside(const Lot *lot, int index, const Cells *cells)
{
    const Car car = lot->cars[index];
    for (int k = 0; k < car.length; k++) {
        const Cell cell = car_cell(car, lot->start.of[index] + k);
        const uint32_t above = cell.row > 0 ? cells->rows[cell.row - 1] : 0;
        const uint32_t below = cell.row + 1 < lot->rows ? cells->rows[cell.row + 1] : 0;
        const uint32_t level = cells->rows[cell.row];
        if ((above | below | level << 1 | level >> 1) >> cell.col & 1)
            return true;
    }
    return false;
}

/* Removes cars that stand side by side, and returns the cells that they leave. */
static Cells dig_hole(Lot *lot, int cars, Random *random)
{
    enum { TRIES_TO_BE_BESIDE = 20 };
    Cells hole = {0};
    for (int removed = 0; removed < cars && lot->car_count > 1; removed++) {
        int car = 0, tries = removed > 0 ? TRIES_TO_BE_BESIDE : 1;
        do
            car = random_between(random, 1, lot->car_count - 1);
        while (--tries > 0 && !is_beside(lot, car, &hole));
        cells_add_run(&hole, lot->cars[car], lot->start.of[car], lot->cars[car].length);
        sketch_remove_car(lot, car);
    }
    return hole;
}

/* Two changes far apart seldom both help, so the larger edits tile one hole anew. */
static Lot edited_lot(CensusClimb *climb, const Parent *parent)
{
    static const struct {
        int removed, added;
        bool is_in_hole;
    } edits[] = {{0, 1, false}, {0, 1, false}, {0, 1, false}, {1, 0, false}, {1, 1, false},
                 {1, 2, false}, {1, 2, false}, {1, 1, true},  {2, 1, true},  {2, 2, true},
                 {2, 2, true},  {2, 3, true},  {2, 3, true},  {3, 3, true}};
    Random *random = &climb->random;
    Lot lot = parent->lot;
    lot.start = parent->starts[random_below(random, STARTS_PER_PARENT)];
    const int edit = random_below(random, sizeof edits / sizeof *edits);
    const Cells hole = dig_hole(&lot, edits[edit].removed, random);
    sketch_perhaps_move_wall(&lot, &climb->recipe, random);
    for (int i = 0; i < edits[edit].added; i++)
        sketch_add_car(&lot, &climb->recipe, edits[edit].is_in_hole ? &hole : NULL, random);
    return lot;
}

/* True the first time that it is asked about a set of cars. */
static bool is_new(CensusClimb *climb, const Lot *lot)
{
    const uint64_t hash = lot_hash_as_it_lies(lot);
    uint32_t *slot = &climb->judged[hash % JUDGED_SLOTS];
    const uint32_t before = *slot;
    *slot = hash >> 32;
    return *slot != before;
}

/* A hard lot's states lie along a narrow path. One whose states multiply quickly is slow to judge
 * and seldom harder, so it is dropped as soon as that shows. */
static bool take_if_narrow(Census *census, int parent_moves)
{
    enum { STATES_PER_LAYER = 100, FEWEST_STATES = 1200, STATES_PER_MOVE = 80 };
    const size_t most = FEWEST_STATES + (size_t)parent_moves * STATES_PER_MOVE;
    census_keep_to_stops(census);
    for (size_t allowed = STATES_PER_LAYER, before = 0; allowed > before;) {
        if (census_take(census, allowed))
            return true;
        before = allowed;
        allowed = MIN(most, STATES_PER_LAYER * (census->walk.bfs.depth + 1));
    }
    return false;
}

static Positions any_state_at(const Census *census, int distance, Random *random)
{
    return census_state_at(census, distance,
                           random_below(random, (int)census_count_at(census, distance)));
}

static void describe_parent(Parent *parent, const Census *census, int moves, Random *random)
{
    enum { LOOKS = 6 };
    const int farthest = (int)census_layers(census) - 1;
    parent->lot = *census->placements.lot;
    parent->moves = moves;
    /* A level looks best with its target far from the exit. */
    for (int look = 0; look < LOOKS; look++) {
        const Positions start = any_state_at(census, moves, random);
        if (look == 0 || start.of[0] < parent->lot.start.of[0])
            parent->lot.start = start;
    }
    /* A car that fits in no hardest state may fit in another, so half are from anywhere. */
    for (int i = 0; i < STARTS_PER_PARENT; i++)
        parent->starts[i] =
            any_state_at(census, i % 2 ? farthest : random_between(random, 0, farthest), random);
}

/* The index of the greatest priority if `sign` is 1, and of the least if it is -1. */
static int extreme_parent(const CensusClimb *climb, int sign)
{
    int extreme = 0;
    for (int i = 1; i < climb->parent_count; i++)
        extreme = sign * climb->priorities[i] > sign * climb->priorities[extreme] ? i : extreme;
    return extreme;
}

/* Makes a solvable lot a parent, if it is better than the worst of them. */
static const Parent *adopt(CensusClimb *climb, const Census *census, int wanted)
{
    const int moves = MIN((int)census_layers(census) - 1, wanted);
    const int priority = EDITS_PER_MOVE * (moves - highest_bit(census->reachable));
    const bool is_full = climb->parent_count == MOST_PARENTS;
    const int index = is_full ? extreme_parent(climb, -1) : climb->parent_count++;
    if (is_full && priority <= climb->priorities[index])
        return NULL;
    climb->priorities[index] = priority;
    describe_parent(&climb->parents[index], census, moves, &climb->random);
    return &climb->parents[index];
}

static const Parent *judge(CensusClimb *climb, const Lot *lot, int parent_moves, int wanted,
                           Effort *effort)
{
    Census census;
    const bool is_solvable = census_open(&census, lot, effort) &&
                             effort_spend(effort, WORK_PER_CENSUS) &&
                             take_if_narrow(&census, parent_moves) && census_layers(&census) > 0;
    const Parent *adopted = is_solvable ? adopt(climb, &census, wanted) : NULL;
    census_close(&census);
    return adopted;
}

static const Parent *try_edit(CensusClimb *climb, int wanted, Effort *effort)
{
    if (climb->parent_count == 0) {
        const Lot lot = crowded_lot(climb);
        return judge(climb, &lot, 0, wanted, effort);
    }
    const int best = extreme_parent(climb, 1);
    const Parent *parent = &climb->parents[best];
    climb->priorities[best]--;
    const Lot lot = edited_lot(climb, parent);
    const bool has_enough_cars =
        lot.car_count >= MIN(parent->lot.car_count, climb->recipe.cars.low);
    return has_enough_cars && is_new(climb, &lot)
               ? judge(climb, &lot, parent->moves, wanted, effort)
               : NULL;
}

/* Some families of lots lead much higher than others, so one that stops rising is given up. The
 * higher it has come, the longer it may try. */
static uint64_t patience(const CensusClimb *climb)
{
    enum { LEAST_SCALE = 5, WORK_PER_CUBED_MOVE = 60 };
    const uint64_t scale = (uint64_t)climb->record + LEAST_SCALE;
    return WORK_PER_CUBED_MOVE * scale * scale * scale;
}

bool climb_by_census(CensusClimb *climb, int wanted, Effort *effort, Candidate *found)
{
    if (climb->since_record > patience(climb))
        start_afresh(climb);
    const uint64_t work_before = effort->work;
    const Parent *child =
        effort_spend(effort, WORK_PER_EDIT) ? try_edit(climb, wanted, effort) : NULL;
    climb->since_record += effort->work - work_before;
    if (!child)
        return false;
    if (child->moves > climb->record) {
        climb->record = child->moves;
        climb->since_record = 0;
    }
    *found = (Candidate){child->lot, child->moves};
    return true;
}
