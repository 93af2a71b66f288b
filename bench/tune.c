/* Tunes by one pass of coordinate descent: doubles or halves each setting in turn, and keeps what
 * helps. It counts work, so a busy machine gives the same result. A run takes under a minute. */
#include "bench.h"
#include "puzzles/lot/solve.h"
#include "support/lots.h"
#include "support/suite.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BOARDS = 60,
    LEAST_WORK = 100000, /* easier boards tell the settings apart no better than chance */
    MOST_WORK = 5000000,
    LEAST_GAIN_PERCENT = 2,
};

static const struct {
    const char *name;
    size_t offset;
} settings[] = {
#define AS_SETTING(name, value) {#name, offsetof(Strategy, name)},
    LOT_SETTINGS(AS_SETTING)};

static int *setting_in(Strategy *strategy, int index)
{
    return (int *)((char *)strategy + settings[index].offset);
}

Strategy chosen_strategy(void)
{
    static const char *const names[ENGINES] = {
        [ENGINE_BEST] = "best",           [ENGINE_BACKWARD] = "backward",
        [ENGINE_LANDMARKS] = "landmarks", [ENGINE_FORWARD] = "forward",
        [ENGINE_SUBLOT] = "sublot",       [ENGINE_CORES] = "cores",
        [ENGINE_ROUNDS] = "rounds"};
    Strategy strategy = lot_strategy;
    const char *engines = getenv("ENGINES");
    for (LotEngine engine = 0; engines && engine < ENGINES; engine++)
        if (!strstr(engines, names[engine]))
            strategy.engines &= ~(1U << engine);
    ck_assert_msg(strategy.engines != 0, "ENGINES names no engine");
    for (const char *at = getenv("SET"); at && *at; at += strspn(at, ",")) {
        const size_t length = strcspn(at, "=");
        int index = 0;
        while (index < COUNT_OF(settings) && (strlen(settings[index].name) != length ||
                                              strncmp(at, settings[index].name, length) != 0))
            index++;
        ck_assert_msg(index < COUNT_OF(settings) && at[length], "SET has no setting at '%s'", at);
        char *end = NULL;
        *setting_in(&strategy, index) = (int)strtol(at + length + 1, &end, 10);
        at = end;
    }
    return strategy;
}

static uint64_t work_on(const Lot *lot, const Strategy *strategy, uint64_t allowance)
{
    Budget budget = {.limit = SIZE_MAX};
    Arena arena = {.budget = &budget};
    Effort effort = {&budget, .allowance = allowance};
    lot_solve_by(lot, strategy, &effort, &arena);
    arena_release_all(&arena);
    ck_assert_msg(effort.halt != HALT_FAULT, "%s", effort.fault);
    return effort.work;
}

/* By square roots, so that the few hardest boards weigh most, but do not decide alone. */
static double cost_of(const Strategy *strategy, const Lot *lots)
{
    double sum = 0;
    for (int i = 0; i < BOARDS; i++)
        sum += sqrt((double)work_on(&lots[i], strategy, 2 * (uint64_t)MOST_WORK));
    return sum * sum / BOARDS / BOARDS;
}

static void make_boards(uint64_t seed, const Strategy *strategy, Lot *lots)
{
    Random random = {seed};
    for (int count = 0; count < BOARDS;) {
        const int side = 7 + count % 6;
        lots[count] = random_lot(&random, side, side, random_between(&random, 65, 82));
        lots[count].metric = count % 5 ? METRIC_MOVES : METRIC_STEPS;
        const uint64_t work = work_on(&lots[count], strategy, MOST_WORK);
        count += work >= LEAST_WORK && work < MOST_WORK;
    }
}

/* Keeps the new value of a setting if that helps. */
static bool try_value(Strategy *strategy, int index, int value, const Lot *lots, double *cost)
{
    Strategy trial = *strategy;
    *setting_in(&trial, index) = value;
    const double tried = value > 0 ? cost_of(&trial, lots) : INFINITY;
    if (tried * 100 > *cost * (100 - LEAST_GAIN_PERCENT))
        return false;
    *strategy = trial;
    *cost = tried;
    return true;
}

void tune_settings(uint64_t seed)
{
    static Lot lots[BOARDS];
    Strategy strategy = chosen_strategy();
    make_boards(seed, &strategy, lots);
    double cost = cost_of(&strategy, lots);
    printf("seed %ju: %.0f units a board\n", (uintmax_t)seed, cost);
    for (int index = 0; index < COUNT_OF(settings); index++) {
        const int old = *setting_in(&strategy, index);
        const bool has_gained = try_value(&strategy, index, old * 2, lots, &cost) ||
                                try_value(&strategy, index, old / 2, lots, &cost);
        printf("%s=%d", settings[index].name, *setting_in(&strategy, index));
        if (has_gained)
            printf(", was %d: %.0f units a board", old, cost);
        putchar('\n');
        fflush(stdout);
    }
}
