#include "puzzles/garage/rearrange/patterns.h"

#include "puzzles/garage/rearrange/small_garage.h"

enum {
    FIRST_GROUP_SIZE = 3,
    CHEAP_GROUP_SIZE = 5,
    MAX_BYTES = 128 << 20,
    CACHED_BYTES = 1 << 20,
    /* No tables are worth a look until the search has done this much without them. */
    FIRST_DUE = 2000,
};

void patterns_open(Patterns *patterns, const GarageProblem *problem)
{
    const Garage *garage = problem->garage;
    patterns->view_count = patterns->group_size = patterns->cache_misses = 0;
    patterns->problem = problem;
    patterns->arena = (Arena){.budget = problem->effort->budget};
    patterns->small = NULL;
    patterns->due = garage->spot_count <= PATTERN_MAX_SPOTS ? FIRST_DUE : UINT64_MAX;
}

void patterns_close(Patterns *patterns)
{
    arena_release_all(&patterns->arena);
}

/* ---- What to build next, and when ---- */

/* Of one table for each group of this size. */
static uint64_t cost_of_groups(const SmallGarage *small, int size,
                               uint64_t (*cost)(const SmallRoads *, int))
{
    uint64_t total = 0;
    for (int left = small->car_count; left > 0; left -= next_group_size(left, size))
        total += cost(&small->roads, next_group_size(left, size));
    return total;
}

/* Of the tables for this many views. */
static uint64_t bytes_for(const SmallGarage *small, int size, int view_count)
{
    return cost_of_groups(small, size, pattern_table_bytes) * view_count / small->symmetry_count;
}

static int larger_size(const Patterns *patterns)
{
    return patterns->group_size ? patterns->group_size + 1 : FIRST_GROUP_SIZE;
}

/* Small tables soon repay their cost. Large ones gain less, and miss the cache. */
static uint64_t larger_groups_due(const Patterns *patterns)
{
    const SmallGarage *small = patterns->small;
    const int size = larger_size(patterns);
    if (small->car_count < PATTERN_MIN_CARS || patterns->group_size >= small->car_count ||
        size > PATTERN_MAX_CARS || cost_of_groups(small, size, pattern_table_bytes) > MAX_BYTES)
        return UINT64_MAX;
    const uint64_t work = cost_of_groups(small, size, pattern_table_work);
    return size <= CHEAP_GROUP_SIZE ? work / 3 : work * 3;
}

/* Each view gains less than the one before, and slows every step. */
static uint64_t more_views_due(const Patterns *patterns)
{
    const SmallGarage *small = patterns->small;
    const int views_after = patterns->view_count + small->symmetry_count;
    if (patterns->view_count == 0 || patterns->group_size >= small->car_count ||
        views_after > PATTERNS_MAX_VIEWS ||
        bytes_for(small, patterns->group_size, views_after) > MAX_BYTES)
        return UINT64_MAX;
    const uint64_t views = patterns->view_count;
    return cost_of_groups(small, patterns->group_size, pattern_table_work) * views * views * views *
           views / 2;
}

/* ---- Building ---- */

/* The car that a symmetry turns into `image`. */
static int car_before(const Symmetry *symmetry, int image)
{
    int car = 0;
    while (symmetry->cars[car] != image)
        car++;
    return car;
}

/* Builds a group's table, and adds a term for it to a view for each symmetry. */
static bool add_group(Patterns *patterns, PatternView *views, const uint8_t *cars, int count)
{
    const SmallGarage *small = patterns->small;
    Effort *effort = patterns->problem->effort;
    PatternStart starts[MAX_SYMMETRIES];
    uint8_t origins[MAX_SYMMETRIES][PATTERN_MAX_CARS] = {{0}};
    PatternGroup group = {
        .car_count = count, .starts = starts, .start_count = small->symmetry_count};
    for (int s = 0; s < small->symmetry_count; s++) {
        starts[s].empty_spot = small->symmetries[s].spots[small->empty_spot];
        for (int i = 0; i < count; i++) {
            group.goals[i] = small->goals[cars[i]];
            origins[s][i] = small->origins[car_before(&small->symmetries[s], cars[i])];
            starts[s].spots[i] = views[s].spots[origins[s][i]];
        }
    }
    PatternTable table;
    PatternTerm *terms = arena_take(&patterns->arena, small->symmetry_count, sizeof *terms);
    if (!terms)
        return effort_halt(effort, HALT_MEMORY);
    if (!pattern_table_build(&table, &small->roads, &group, effort, &patterns->arena))
        return false;
    for (int s = 0; s < small->symmetry_count; s++) {
        if (starts[s].value == PATTERN_UNREACHED) {
            garage_prove_stuck(patterns->problem, GARAGE_STUCK_EXHAUSTED, 0);
            return false;
        }
        terms[s] = (PatternTerm){table, starts[s].index - starts[s].empty_spot * table.empty_stride,
                                 starts[s].value};
        views[s].total += starts[s].value;
        for (int i = 0; i < count; i++) {
            views[s].terms[origins[s][i]] = &terms[s];
            views[s].strides[origins[s][i]] = table.strides[i];
        }
    }
    return true;
}

static bool add_views(Patterns *patterns, int others)
{
    SmallGarage *small = patterns->small;
    PatternView *views = &patterns->views[patterns->view_count];
    for (int s = 0; s < small->symmetry_count; s++) {
        views[s] = (PatternView){.total = others};
        for (uint32_t spot = 0; spot < patterns->problem->garage->spot_count; spot++)
            views[s].spots[spot] = small->symmetries[s].spots[small->numbers[spot]];
    }
    uint8_t order[PATTERN_MAX_SPOTS];
    small_garage_group(small, patterns->group_size, patterns->view_count > 0, order,
                       patterns->problem->effort);
    for (int first = 0, count = 0; first < small->car_count; first += count) {
        count = next_group_size(small->car_count - first, patterns->group_size);
        if (!add_group(patterns, views, &order[first], count))
            return false;
    }
    patterns->view_count += small->symmetry_count;
    const uint64_t bytes = bytes_for(small, patterns->group_size, patterns->view_count);
    patterns->cache_misses = patterns->view_count * highest_bit(1 + bytes / CACHED_BYTES) / 2;
    return true;
}

static bool build_next(Patterns *patterns, int others)
{
    if (patterns->view_count == 0)
        small_garage_study(patterns->small, patterns->problem->effort);
    if (larger_groups_due(patterns) <= more_views_due(patterns)) {
        patterns->group_size = larger_size(patterns);
        patterns->view_count = 0;
        arena_release_all(&patterns->arena);
    }
    return add_views(patterns, others);
}

bool patterns_grow(Patterns *patterns, int others, Arena *scratch)
{
    if (patterns->small) {
        if (!build_next(patterns, others))
            return false;
    } else {
        patterns->small = arena_take(scratch, 1, sizeof *patterns->small);
        if (!patterns->small)
            return effort_halt(patterns->problem->effort, HALT_MEMORY);
        small_garage_read(patterns->small, patterns->problem);
    }
    const uint64_t larger = larger_groups_due(patterns), more = more_views_due(patterns);
    patterns->due = larger < more ? larger : more;
    return true;
}
