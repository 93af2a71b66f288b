/* Times /garage on a real server, which keeps nothing from one request to the next. */
#include "baseline.h"
#include "bench.h"
#include "garages.h"
#include "timing.h"

#include <check.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

enum { LIMIT = 10000, SECOND = 1000, MOST_GARAGES = 1000 };

typedef struct {
    const char *name;
    GarageMaker *make;
    GarageShape shape;
    int count, time_limit_ms;
} Set;

static const Set sets[] = {
    {"tiles: 15-puzzles", shuffled_grid, {4, 4, 0, 1, 1, 0, 0}, 50, LIMIT},
    {"retrieve: 10x10, 4-20 empty", retrieval_from_grid, {10, 10, 0, 4, 20, 1, 0}, 200, SECOND},
    {"retrieve: and 8 pillars", retrieval_from_grid, {10, 10, 8, 4, 20, 1, 0}, 50, SECOND},
    {"retrieve: and drive", retrieval_from_grid, {10, 10, 0, 4, 20, 1, 1}, 20, SECOND},
    {"retrieve: 16x16, 4-40 empty", retrieval_from_grid, {16, 16, 0, 4, 40, 1, 0}, 20, SECOND},
    {"retrieve: 32x32, 1 empty", retrieval_from_grid, {32, 32, 0, 1, 1, 1, 0}, 20, SECOND},
    {"retrieve: 3 cars, 6x6, 2-8 empty", retrieval_from_grid, {6, 6, 0, 2, 8, 3, 0}, 20, SECOND},
    {"retrieve: 5 cars, 10x10, 4-20", retrieval_from_grid, {10, 10, 0, 4, 20, 5, 0}, 10, SECOND},
    {"retrieve: 3 drivers, 10x10, 4-20", retrieval_from_grid, {10, 10, 0, 4, 20, 3, 1}, 10, SECOND},
    {"list: 25 cars, 10x10, 10-40", retrieval_from_grid, {10, 10, 0, 10, 40, 25, 0}, 5, SECOND},
    {"list: and drive", retrieval_from_grid, {10, 10, 0, 10, 40, 25, 1}, 5, SECOND},
    {"valet: 8 stacks of 4, 10 cars", valet_stacks, {5, 8, 0, 0, 0, 10, 1}, 200, LIMIT},
    {"valet: the same, open sideways", valet_grid, {5, 8, 0, 0, 0, 10, 1}, 200, LIMIT},
    {"swap: 10x10, 3 empty, a plan", swapped_neighbours, {10, 10, 0, 3, 3, 0, 0}, 20, 10},
    {"swap: the proof", swapped_neighbours, {10, 10, 0, 3, 3, 0, 0}, 20, LIMIT},
    {"shuffle: 5x5", shuffled_grid, {5, 5, 0, 1, 1, 0, 0}, 10, LIMIT},
    {"shuffle: 10x10", shuffled_grid, {10, 10, 0, 1, 1, 0, 0}, 5, LIMIT},
    {"plan: 32x32, 1 empty", shuffled_grid, {32, 32, 0, 1, 1, 0, 0}, 5, SECOND},
    {"plan: 20 pillars, 1-20 empty", shuffled_grid, {32, 32, 20, 1, 20, 0, 0}, 5, SECOND},
    {"plan: 1,024 spots on lanes", shuffled_lanes, {1, 1024, 0, 4, 20, 0, 0}, 5, SECOND},
    {"roomy: 32x32, half empty", shuffled_grid, {32, 32, 0, 512, 512, 0, 0}, 5, SECOND},
    {"roomy: and drive", shuffled_grid, {32, 32, 0, 512, 512, 0, 1}, 5, SECOND},
    {"path: 30,000 spots", shifted_path, {1, 30000, 0, 0, 0, 0, 0}, 1, LIMIT},
};

typedef struct {
    int count, solved, planned;
    double cpu, slowest, moves, bounds, distances;
} Totals;

static Timing post(const Bench *bench, const char *body, int time_limit_ms)
{
    Buffer path = new_buffer();
    buffer_format(&path, "/garage?time_limit_ms=%d", time_limit_ms);
    return bench_post(bench, string_of(&path), "*/*", body);
}

/* The optimum, UNSOLVABLE or GAVE_UP. */
static int optimum_in(Response response)
{
    if (strstr(response.body, "\"status\":\"solved\""))
        return (int)number_in(response, "\"moves\":");
    return strstr(response.body, "\"status\":\"unsolvable\"") ? UNSOLVABLE : GAVE_UP;
}

static void add_reply(Totals *totals, Timing timing, int distances)
{
    const int optimum = optimum_in(timing.response);
    totals->count++;
    totals->solved += optimum != GAVE_UP;
    totals->cpu += timing.cpu;
    totals->slowest = MAX(totals->slowest, timing.cpu);
    if (strstr(timing.response.body, "\"moves\":")) {
        totals->planned++;
        totals->moves += number_in(timing.response, "\"moves\":");
        totals->bounds += optimum >= 0 ? optimum : number_in(timing.response, "\"lower_bound\":");
        totals->distances += distances;
    }
}

static double peak_mib(const Bench *bench)
{
    Buffer path = new_buffer();
    buffer_format(&path, "/proc/%d/status", (int)bench->server.pid);
    FILE *file = fopen(string_of(&path), "r");
    ck_assert_ptr_nonnull(file);
    char status[4096] = "";
    ck_assert_uint_gt(fread(status, 1, sizeof status - 1, file), 0);
    fclose(file);
    return number_in((Response){.body = status}, "VmHWM:") / 1024;
}

static void print_heading(void)
{
    printf("%-33s %7s %7s %9s %9s %5s %8s %7s %7s\n", "server CPU; moves are means", "proven",
           "planned", "mean ms", "most ms", "MiB", "moves", "/bound", "/dist.");
}

static void print_totals(const char *name, const Totals *totals, const Bench *bench)
{
    printf("%-33.33s %3d/%-3d %7d %9.2f %9.2f %5.0f %8.1f %7.3f", name, totals->solved,
           totals->count, totals->planned, totals->cpu / totals->count * 1e3, totals->slowest * 1e3,
           peak_mib(bench), totals->moves / MAX(totals->planned, 1),
           totals->moves / MAX(totals->bounds, 1));
    if (totals->distances > 0)
        printf(" %7.3f", totals->moves / totals->distances);
    puts("");
}

/* Garages that prove unsolvable, as half of all shuffles do, are drawn again. */
static void time_set(const Set *set, uint64_t seed)
{
    const char *most = getenv("COUNT");
    const int count = most ? MIN((int)strtol(most, NULL, 10), set->count) : set->count;
    Bench bench = bench_start();
    Random random = {seed};
    Totals totals = {0};
    while (totals.count < count) {
        const GarageRequest request = set->make(set->shape, &random);
        const Timing timing = post(&bench, request.body, set->time_limit_ms);
        if (optimum_in(timing.response) != UNSOLVABLE)
            add_reply(&totals, timing, request.distances);
        client_forget();
    }
    print_totals(set->name, &totals, &bench);
    bench_stop(&bench);
}

static void time_file(const char *path, FILE *file, const char *baseline)
{
    static char *garages[MOST_GARAGES];
    static Result theirs[MOST_GARAGES];
    static int optima[MOST_GARAGES];
    Bench bench = bench_start();
    Totals totals = {0};
    char *line = NULL, *rest = NULL;
    for (size_t room = 0; totals.count < MOST_GARAGES && getline(&line, &room, file) > 1;) {
        const int optimum = optima[totals.count] = (int)strtol(line, &rest, 10);
        const char *garage = garages[totals.count] = strndup(rest + 1, strcspn(rest + 1, "\r\n"));
        const Timing timing = post(&bench, garage_of_line(garage), LIMIT);
        const int ours = optimum_in(timing.response);
        ck_assert_msg(ours == optimum || ours == GAVE_UP, "%s: we say %d", line, ours);
        add_reply(&totals, timing, 0);
        client_forget();
    }
    free(line);
    print_totals(path, &totals, &bench);
    bench_stop(&bench);
    if (baseline)
        run_baseline(baseline, garages, totals.count, theirs);
    double seconds = 0;
    for (int i = 0; i < totals.count; i++) {
        ck_assert(!baseline || theirs[i].moves == optima[i] || theirs[i].moves == GAVE_UP);
        seconds += theirs[i].seconds;
        free(garages[i]);
    }
    printf("in all %.3f s\n", totals.cpu);
    if (baseline)
        printf("the baseline takes %.2f s, which is %.1fx\n", seconds, seconds / totals.cpu);
}

void time_garages(char *const *arguments, int count, uint64_t seed)
{
    FILE *file = count > 0 ? fopen(arguments[0], "r") : NULL;
    print_heading();
    if (file) {
        time_file(arguments[0], file, count > 1 ? arguments[1] : NULL);
        fclose(file);
        return;
    }
    bool is_known = false;
    for (size_t i = 0; i < sizeof sets / sizeof *sets; i++)
        if (count == 0 || strstr(sets[i].name, arguments[0])) {
            time_set(&sets[i], seed);
            is_known = true;
        }
    ck_assert_msg(is_known, "'%s' is neither a file nor part of a set's name", arguments[0]);
    printf("SEED=%" PRIu64 "\n", seed);
}
