/* Builds a pattern database in a few sweeps over bit sets, not a placement at a time.
 *
 * A placement's value is the sum of its cars' distances from home, plus an excess that is small.
 * Going backwards from the goal, a move that takes a car farther from home adds no excess, one that
 * keeps its distance adds 1, and one that brings it nearer adds 2. So the placements of each excess
 * follow from those of the two before, and one sweep finds them all if it takes each car's spots
 * nearest first.
 *
 * Two cars of the group are handled in parallel. A *plane* is a square of bits, whose column is the
 * first car's spot and whose row is the second's. A *block* has a plane for each place of the empty
 * spot, or just one if that is not tracked. There is a block for each placement of the other,
 * *outer* cars. */
#include "puzzles/garage/rearrange/pattern_table.h"

#include "search/compiler.h"

#include <string.h>

typedef uint64_t Vector __attribute__((vector_size(32), may_alias));

enum {
    COLUMN_CAR,
    ROW_CAR,
    FIRST_OUTER_CAR,
    VECTOR_BITS = 256,
    EXCESSES = 3, /* a move adds 0, 1 or 2 */
    /* Sweeps end when one adds less than this fraction of the placements found so far. */
    NEGLIGIBLE_FRACTION = 4,
    OPERATIONS_PER_WORK = 18,
};

typedef struct {
    uint8_t from, to;
} Shift;

/* The moves of one car that add the same excess, by the distance of `from`. */
typedef struct {
    Shift *shifts;
    int count;
} Shifts;

typedef struct {
    const SmallRoads *roads;
    const PatternGroup *group;
    PatternTable *table;
    Effort *effort;
    int row_bits, vectors, planes; /* in a row, a plane and a block */
    size_t block_count, block_strides[PATTERN_MAX_CARS];
    int lane_ends;
    uint8_t distances[PATTERN_MAX_CARS][PATTERN_MAX_SPOTS];
    uint8_t nearest_first[PATTERN_MAX_CARS][PATTERN_MAX_SPOTS];
    Shifts shifts[FIRST_OUTER_CAR][EXCESSES];
    Shifts wanderings; /* of the empty spot, if it is tracked */

    /* Planes, one each or one for each spot. */
    Vector *apart, *at_home;      /* the two cars are in different spots; both are at home */
    Vector *columns, *avoids;     /* the first car is in the spot; neither is */
    Vector *sum_ones, *sum_twos;  /* the low bits of the two cars' distances plus 0, 1, 2 and 3 */
    Vector *block, *free, *valid; /* of the block in hand: the cars avoid the outer cars */

    int excess;
    /* The placements with at most this excess, one less, and two less. Where no move adds 1 these
     * are one array, because a sweep reads nearer blocks after it writes them and farther before.
     */
    Vector *reached[EXCESSES];
    int *grown_at; /* for each block, the last excess that added to it */
    uint64_t found;
} Builder;

/* The outer cars' placement. */
typedef struct {
    size_t index;
    uint64_t taken;
    int distance;
    uint8_t spots[PATTERN_MAX_CARS];
} Block;

void small_roads_measure(const SmallRoads *roads, uint64_t sources, uint8_t *distances)
{
    int distance = 0;
    uint64_t seen = 0;
    for (uint64_t layer = sources; layer; distance++) {
        uint64_t next = 0;
        FOR_EACH_BIT (spot, layer) {
            distances[spot] = distance;
            next |= roads->neighbours[spot];
        }
        seen |= layer;
        layer = next & ~seen;
    }
    for (int spot = 0; spot < roads->spot_count; spot++)
        if (!(seen >> spot & 1))
            distances[spot] = distance;
}

/* ---- Sizes ---- */

static Builder lay_out(const SmallRoads *roads, int car_count)
{
    const int spots = roads->spot_count;
    Builder builder = {.roads = roads, .row_bits = 16, .block_count = 1};
    while (builder.row_bits < spots)
        builder.row_bits *= 2;
    builder.vectors = (spots * builder.row_bits + VECTOR_BITS - 1) / VECTOR_BITS;
    builder.planes = roads->empty_goals ? spots : 1;
    for (int car = FIRST_OUTER_CAR; car < car_count; car++) {
        builder.block_strides[car] = builder.block_count;
        builder.block_count *= spots;
    }
    for (int spot = 0; spot < spots; spot++)
        builder.lane_ends += __builtin_popcountll(roads->neighbours[spot]);
    return builder;
}

static size_t vectors_in_all(const Builder *builder)
{
    return builder->block_count * builder->planes * builder->vectors;
}

uint64_t pattern_table_bytes(const SmallRoads *roads, int car_count)
{
    const Builder builder = lay_out(roads, car_count);
    return vectors_in_all(&builder) * sizeof(Vector);
}

/* Of one pass over a block's lanes. */
static uint64_t work_per_pass(const Builder *builder)
{
    const int shifts = builder->lane_ends * (builder->planes > 1 ? 2 : 1);
    return 1 + shifts * (3 + builder->vectors) / OPERATIONS_PER_WORK;
}

uint64_t pattern_table_work(const SmallRoads *roads, int car_count)
{
    enum { USUAL_PASSES = 13 };
    const Builder builder = lay_out(roads, car_count);
    uint64_t blocks = 1;
    for (int car = FIRST_OUTER_CAR; car < car_count; car++)
        blocks *= roads->spot_count + FIRST_OUTER_CAR - car;
    return (blocks + 2) * USUAL_PASSES * work_per_pass(&builder);
}

/* ---- Preparing ---- */

static void order_spots(Builder *builder, int car)
{
    const int spots = builder->roads->spot_count;
    small_roads_measure(builder->roads, builder->group->goals[car], builder->distances[car]);
    for (int distance = 0, count = 0; count < spots; distance++)
        for (int spot = 0; spot < spots; spot++)
            if (builder->distances[car][spot] == distance)
                builder->nearest_first[car][count++] = spot;
}

static int excess_of(const Builder *builder, int car, int from, int to)
{
    return 1 + builder->distances[car][from] - builder->distances[car][to];
}

/* Lists the inner cars' moves. Returns whether any car has a move that adds 1. */
static bool list_shifts(Builder *builder)
{
    bool has_odd_excess = false;
    for (int car = 0; car < builder->group->car_count; car++)
        for (int i = 0; i < builder->roads->spot_count; i++) {
            const int from = builder->nearest_first[car][i];
            FOR_EACH_BIT (to, builder->roads->neighbours[from]) {
                const int excess = excess_of(builder, car, from, to);
                has_odd_excess |= excess == 1;
                if (car < FIRST_OUTER_CAR) {
                    Shifts *list = &builder->shifts[car][excess];
                    list->shifts[list->count++] = (Shift){from, to};
                }
            }
        }
    return has_odd_excess;
}

/* Up the spots and then down, which on a grid goes most of the way in one pass. */
static void list_wanderings(Builder *builder)
{
    const SmallRoads *roads = builder->roads;
    Shift *shifts = builder->wanderings.shifts;
    int count = 0;
    for (int to = 0; roads->empty_goals && to < roads->spot_count; to++)
        FOR_EACH_BIT (from, roads->neighbours[to] & low_bits(to)) {
            shifts[count] = (Shift){from, to};
            shifts[builder->lane_ends - ++count] = (Shift){to, from};
        }
    builder->wanderings.count = 2 * count;
}

static void mark(const Builder *builder, Vector *planes, int plane, int bit, bool is_set)
{
    uint64_t *words = (uint64_t *)&planes[plane * builder->vectors];
    words[bit / WORD_BITS] |= (uint64_t)is_set << bit % WORD_BITS;
}

static void draw_planes(const Builder *builder)
{
    const int spots = builder->roads->spot_count, vectors = builder->vectors;
    for (int row = 0; row < spots; row++)
        for (int column = 0; column < spots; column++) {
            const int bit = row * builder->row_bits + column;
            const int sum =
                builder->distances[ROW_CAR][row] + builder->distances[COLUMN_CAR][column];
            mark(builder, builder->apart, 0, bit, row != column);
            mark(builder, builder->at_home, 0, bit, sum == 0);
            mark(builder, builder->columns, column, bit, true);
            mark(builder, builder->avoids, column, bit, true);
            mark(builder, builder->avoids, row, bit, true);
            mark(builder, builder->sum_ones, 0, bit, sum & 1);
            mark(builder, builder->sum_twos, 0, bit, sum & 2);
        }
    for (int i = 0; i < spots * vectors; i++)
        builder->avoids[i] = ~builder->avoids[i];
    for (int i = vectors; i < 4 * vectors; i++) {
        builder->sum_ones[i] = ~builder->sum_ones[i - vectors];
        builder->sum_twos[i] = builder->sum_twos[i - vectors] ^ builder->sum_ones[i - vectors];
    }
}

static void index_starts(const Builder *builder)
{
    PatternTable *table = builder->table;
    const uint32_t plane_bits = builder->vectors * VECTOR_BITS;
    table->strides[COLUMN_CAR] = 1;
    table->strides[ROW_CAR] = builder->row_bits;
    for (int car = FIRST_OUTER_CAR; car < builder->group->car_count; car++)
        table->strides[car] = builder->block_strides[car] * builder->planes * plane_bits;
    table->empty_stride = builder->roads->empty_goals ? plane_bits : 0;
    for (int i = 0; i < builder->group->start_count; i++) {
        PatternStart *start = &builder->group->starts[i];
        start->value = PATTERN_UNREACHED;
        start->index = start->empty_spot * table->empty_stride;
        for (int car = 0; car < builder->group->car_count; car++)
            start->index += start->spots[car] * table->strides[car];
    }
}

static bool prepare(Builder *builder, Arena *scratch, Arena *arena)
{
    const int spots = builder->roads->spot_count;
    const size_t plane_bytes = builder->vectors * sizeof(Vector), size = vectors_in_all(builder);
    builder->apart = arena_take_zeroed(scratch, 1, plane_bytes);
    builder->at_home = arena_take_zeroed(scratch, 1, plane_bytes);
    builder->columns = arena_take_zeroed(scratch, spots, plane_bytes);
    builder->avoids = arena_take_zeroed(scratch, spots, plane_bytes);
    builder->sum_ones = arena_take_zeroed(scratch, 4, plane_bytes);
    builder->sum_twos = arena_take_zeroed(scratch, 4, plane_bytes);
    builder->block = arena_take(scratch, spots, plane_bytes);
    builder->free = arena_take(scratch, 1, plane_bytes);
    builder->valid = arena_take(scratch, spots, plane_bytes);
    builder->grown_at = arena_take_zeroed(scratch, builder->block_count, sizeof(int));
    builder->wanderings.shifts = arena_take(scratch, builder->lane_ends, sizeof(Shift));
    Shift *shifts =
        arena_take(scratch, FIRST_OUTER_CAR * EXCESSES * builder->lane_ends, sizeof *shifts);
    if (scratch->failed)
        return false;
    for (int i = 0; i < FIRST_OUTER_CAR * EXCESSES; i++)
        builder->shifts[i / EXCESSES][i % EXCESSES].shifts = &shifts[i * builder->lane_ends];
    for (int car = 0; car < builder->group->car_count; car++)
        order_spots(builder, car);
    const bool has_odd_excess = list_shifts(builder);
    for (int age = 0; age < EXCESSES; age++)
        builder->reached[age] = age == 0 || has_odd_excess
                                    ? arena_take_zeroed(scratch, size, sizeof(Vector))
                                    : builder->reached[0];
    builder->table->twos = arena_take_zeroed(arena, size, sizeof(Vector));
    builder->table->ones = has_odd_excess ? arena_take_zeroed(arena, size, sizeof(Vector)) : NULL;
    list_wanderings(builder);
    draw_planes(builder);
    index_starts(builder);
    return !scratch->failed && !arena->failed;
}

/* ---- One block ---- */

/* Where the plane begins in which the empty spot is `spot`. */
SPECIALISED size_t plane_at(const Builder *builder, size_t spot, int vectors)
{
    return builder->planes > 1 ? spot * vectors : 0;
}

/* Adds to the block in hand what a move of either inner car makes of `source`. */
SPECIALISED void move_inner_cars(const Builder *builder, const Vector *source, int excess,
                                 int vectors)
{
    const size_t plane_step = plane_at(builder, 1, vectors);
    Vector *block = builder->block;
    const Vector *free = builder->free, *columns = builder->columns;
    const Shifts sideways = builder->shifts[COLUMN_CAR][excess];
    for (int i = 0; i < sideways.count; i++) {
        const size_t from = sideways.shifts[i].from, to = sideways.shifts[i].to;
        for (int v = 0; v < vectors; v++)
            block[from * plane_step + v] |=
                source[to * plane_step + v] >> from << to & columns[to * vectors + v] & free[v];
    }
    const Shifts upright = builder->shifts[ROW_CAR][excess];
    const size_t row_bits = vectors == 1 ? 16 : builder->row_bits;
    const uint64_t row_mask = UINT64_MAX >> (WORD_BITS - row_bits);
    for (int i = 0; i < upright.count; i++) {
        const size_t from = upright.shifts[i].from, to = upright.shifts[i].to;
        const size_t from_bit = from * row_bits, to_bit = to * row_bits;
        const uint64_t *before = (const uint64_t *)&source[to * plane_step];
        uint64_t *after = (uint64_t *)&block[from * plane_step];
        const uint64_t row = before[from_bit / WORD_BITS] >> from_bit % WORD_BITS & row_mask;
        after[to_bit / WORD_BITS] |=
            row << to_bit % WORD_BITS & ((const uint64_t *)free)[to_bit / WORD_BITS];
    }
}

/* Lets the empty spot wander among the cars that are not in the group. */
SPECIALISED void move_empty_spot(const Builder *builder, int vectors)
{
    Vector *block = builder->block;
    const Vector *valid = builder->valid;
    const Shifts wanderings = builder->wanderings;
    for (int i = 0; i < wanderings.count; i++) {
        const size_t from = wanderings.shifts[i].from, to = wanderings.shifts[i].to;
        for (int v = 0; v < vectors; v++)
            block[to * vectors + v] |= block[from * vectors + v] & valid[to * vectors + v];
    }
}

SPECIALISED uint64_t count_bits(const Vector *set, size_t vectors)
{
    uint64_t count = 0;
    for (size_t i = 0; i < vectors; i++)
        for (int w = 0; w < VECTOR_BITS / WORD_BITS; w++)
            count += __builtin_popcountll(set[i][w]);
    return count;
}

/* Whether the last two sweeps, or this one, added to the block or to one that is a move away. */
static inline bool may_grow(const Builder *builder, const Block *block)
{
    const int since = builder->excess - 2;
    if (builder->grown_at[block->index] >= since)
        return true;
    for (int car = FIRST_OUTER_CAR; car < builder->group->car_count; car++)
        FOR_EACH_BIT (from, builder->roads->neighbours[block->spots[car]] & ~block->taken)
            if (builder->grown_at[block->index + (from - block->spots[car]) *
                                                     builder->block_strides[car]] >= since)
                return true;
    return false;
}

SPECIALISED void take_in_hand(const Builder *builder, const Block *block, int vectors)
{
    const int planes = builder->planes;
    const Vector *before = &builder->reached[1][block->index * planes * vectors];
    for (int v = 0; v < vectors; v++) {
        Vector free = builder->apart[v];
        FOR_EACH_BIT (spot, block->taken)
            free &= builder->avoids[spot * vectors + v];
        builder->free[v] = free;
        for (int plane = 0; plane < planes; plane++) {
            builder->block[plane * vectors + v] = before[plane * vectors + v];
            builder->valid[plane * vectors + v] = free & builder->avoids[plane * vectors + v];
        }
        FOR_EACH_BIT (spot, block->taken)
            builder->valid[spot * vectors + v] = (Vector){0};
        if (block->distance > 0)
            continue;
        if (planes == 1)
            builder->block[v] |= builder->at_home[v] & free;
        FOR_EACH_BIT (spot, builder->roads->empty_goals)
            builder->block[spot * vectors + v] |=
                builder->at_home[v] & builder->valid[spot * vectors + v];
    }
}

SPECIALISED void move_outer_cars(const Builder *builder, const Block *block, int vectors)
{
    const size_t size = builder->planes * vectors;
    for (int car = FIRST_OUTER_CAR; car < builder->group->car_count; car++) {
        const size_t to = block->spots[car];
        FOR_EACH_BIT (from, builder->roads->neighbours[to] & ~block->taken) {
            const size_t other = block->index + (from - to) * builder->block_strides[car];
            const Vector *source = &builder->reached[excess_of(builder, car, from, to)]
                                                    [other * size + plane_at(builder, to, vectors)];
            for (int v = 0; v < vectors; v++)
                builder->block[plane_at(builder, from, vectors) + v] |=
                    source[v] & builder->free[v];
        }
    }
}

/* Gives the placements in hand that are new the current excess. */
SPECIALISED void record(const Builder *builder, const Block *block, int vectors)
{
    const size_t first = block->index * builder->planes * vectors;
    const size_t sum = (block->distance + builder->excess) % 4 * vectors;
    const Vector *before = &builder->reached[1][first], *in_hand = builder->block;
    Vector *after = &builder->reached[0][first];
    Vector *twos = (Vector *)builder->table->twos, *ones = (Vector *)builder->table->ones;
    for (int plane = builder->planes; plane-- > 0;)
        for (int v = 0; v < vectors; v++) {
            const size_t i = plane * vectors + v;
            const Vector fresh = in_hand[i] & ~before[i];
            after[i] = in_hand[i];
            twos[first + i] |= fresh & builder->sum_twos[sum + v];
            if (ones)
                ones[first + i] |= fresh & builder->sum_ones[sum + v];
        }
}

/* Returns how many passes over the lanes it took. */
SPECIALISED int grow_block_of(Builder *builder, const Block *block, int vectors)
{
    const size_t size = builder->planes * vectors;
    take_in_hand(builder, block, vectors);
    move_outer_cars(builder, block, vectors);
    const uint64_t old_count = count_bits(&builder->reached[1][block->index * size], size);
    for (int excess = 1; excess < EXCESSES && excess <= builder->excess; excess++)
        move_inner_cars(builder, &builder->reached[excess][block->index * size], excess, vectors);
    move_empty_spot(builder, vectors);
    int passes = 2;
    uint64_t count = count_bits(builder->block, size);
    for (uint64_t before = UINT64_MAX; count != before; passes++) {
        before = count;
        move_inner_cars(builder, builder->block, 0, vectors);
        move_empty_spot(builder, vectors);
        count = count_bits(builder->block, size);
    }
    record(builder, block, vectors);
    builder->found += count - old_count;
    if (count > old_count)
        builder->grown_at[block->index] = builder->excess;
    return passes;
}

PER_PROCESSOR static bool grow_block(Builder *builder, const Block *block)
{
    if (!may_grow(builder, block))
        return effort_spend(builder->effort, 2);
    const int passes = builder->vectors == 1 ? grow_block_of(builder, block, 1)
                                             : grow_block_of(builder, block, builder->vectors);
    return effort_spend(builder->effort, passes * work_per_pass(builder));
}

/* No placement that is left has less than the current excess. */
PER_PROCESSOR static bool fill_block(Builder *builder, const Block *block)
{
    memset(builder->block, 0xFF, builder->planes * builder->vectors * sizeof(Vector));
    record(builder, block, builder->vectors);
    return effort_spend(builder->effort, 1 + builder->planes * builder->vectors / 4);
}

/* ---- Sweeps ---- */

typedef bool BlockVisit(Builder *builder, const Block *block);

/* Places the outer cars from `car` down in every way, each one's nearest spots first. */
static bool sweep(Builder *builder, Block block, int car, BlockVisit *visit)
{
    if (car < FIRST_OUTER_CAR)
        return visit(builder, &block);
    for (int i = 0; i < builder->roads->spot_count; i++) {
        const int spot = builder->nearest_first[car][i];
        if (block.taken >> spot & 1)
            continue;
        Block placed = block;
        placed.index += spot * builder->block_strides[car];
        placed.taken |= UINT64_C(1) << spot;
        placed.distance += builder->distances[car][spot];
        placed.spots[car] = spot;
        if (!sweep(builder, placed, car - 1, visit))
            return false;
    }
    return true;
}

/* Returns whether every start has its value. */
static bool value_starts(const Builder *builder)
{
    bool has_all = true;
    for (int i = 0; i < builder->group->start_count; i++) {
        PatternStart *start = &builder->group->starts[i];
        if (start->value != PATTERN_UNREACHED)
            continue;
        if (!bits_has((const uint64_t *)builder->reached[0], start->index)) {
            has_all = false;
            continue;
        }
        start->value = builder->excess;
        for (int car = 0; car < builder->group->car_count; car++)
            start->value += builder->distances[car][start->spots[car]];
    }
    return has_all;
}

static bool sweep_until_done(Builder *builder)
{
    const int last_car = builder->group->car_count - 1;
    for (int fruitful = 0;;) {
        const uint64_t before = builder->found;
        if (!sweep(builder, (Block){0}, last_car, grow_block))
            return false;
        const uint64_t fresh = builder->found - before;
        const bool has_starts = value_starts(builder);
        fruitful = fresh > 0 ? builder->excess : fruitful;
        if (builder->excess >= fruitful + 2)
            return true;
        Vector *oldest = builder->reached[2];
        builder->reached[2] = builder->reached[1];
        builder->reached[1] = builder->reached[0];
        builder->reached[0] = oldest;
        const bool is_even = builder->excess % 2 == 0;
        builder->excess += builder->table->ones ? 1 : 2;
        if (has_starts && is_even && fresh < builder->found / NEGLIGIBLE_FRACTION)
            return sweep(builder, (Block){0}, last_car, fill_block);
    }
}

bool pattern_table_build(PatternTable *table, const SmallRoads *roads, const PatternGroup *group,
                         Effort *effort, Arena *arena)
{
    Builder builder = lay_out(roads, group->car_count);
    builder.group = group;
    builder.table = table;
    builder.effort = effort;
    Arena scratch = {.budget = effort->budget};
    const bool is_built = prepare(&builder, &scratch, arena)
                              ? effort_spend(effort, roads->spot_count * roads->spot_count) &&
                                    sweep_until_done(&builder)
                              : effort_halt(effort, HALT_MEMORY);
    arena_release_all(&scratch);
    return is_built;
}
