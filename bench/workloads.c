#include "bench.h"
#include "bodies.h"
#include "puzzles/lot/generator/generate.h"
#include "support/lots.h"
#include "support/suite.h"
#include "timing.h"

#include <inttypes.h>
#include <sys/param.h>

enum { INPUTS = 20, GENERATOR_WORK = 20000000 };

typedef struct Workload Workload;
typedef const char *BodyMaker(const Workload *workload, Random *random);

struct Workload {
    const char *name, *path;
    BodyMaker *make_body;
    int rows, cols; /* of a garage, `rows` is the spots */
    int level;      /* moves; for a crowded lot, the percentage that is full */
    int batch_lines;
    LotWriter *write;
    Fleet fleet;
    bool is_drawn;
};

static const char *puzzle(const Workload *workload, Random *random)
{
    Arena *arena = new_buffer().arena;
    const Recipe recipe = recipe_usual(workload->rows, workload->cols, workload->level);
    Effort effort = {.budget = arena->budget, .allowance = GENERATOR_WORK};
    const Lot lot = lot_generate(&recipe, random_next(random), &effort, arena).puzzle.lot;
    return workload->write(&lot);
}

static const char *crowded(const Workload *workload, Random *random)
{
    const Lot lot = random_lot(random, workload->rows, workload->cols, workload->level);
    return as_cars(&lot);
}

static const char *recipe(const Workload *workload, Random *random)
{
    Buffer out = new_buffer();
    buffer_format(&out, "{\"rows\":%d,\"cols\":%d,\"moves\":%d,\"seed\":%d}", workload->rows,
                  workload->cols, workload->level, random_below(random, INT32_MAX));
    return string_of(&out);
}

static const char *garage(const Workload *workload, Random *random)
{
    return shuffled_garage(random, workload->rows, workload->fleet);
}

static const char *tiles(const Workload *workload, Random *random)
{
    return scrambled_tiles(random, workload->rows, workload->level);
}

#define QUICKLY "?time_limit_ms=1000"

static const Workload workloads[] = {
    {"6x6, 1 move", "/solve", puzzle, 6, 6, 1, .write = as_text},
    {"6x6, 20 moves", "/solve", puzzle, 6, 6, 20, .write = as_text},
    {"  as a spreadsheet", "/solve", puzzle, 6, 6, 20, .write = as_spreadsheet},
    {"  as arrays of cells", "/solve", puzzle, 6, 6, 20, .write = as_cells},
    {"  as a Python literal", "/solve", puzzle, 6, 6, 20, .write = as_python},
    {"  as a table of cars", "/solve", puzzle, 6, 6, 20, .write = as_table},
    {"  as cars", "/solve", puzzle, 6, 6, 20, .write = as_cars},
    {"  as pairs", "/solve", puzzle, 6, 6, 20, .write = as_pairs},
    {"  drawn as text", "/solve", puzzle, 6, 6, 20, .write = as_text, .is_drawn = true},
    {"  in steps", "/solve?metric=steps", puzzle, 6, 6, 20, .write = as_text},
    {"  parsed", "/parse", puzzle, 6, 6, 20, .write = as_text},
    {"  checked", "/check", puzzle, 6, 6, 20, .write = with_solution},
    {"  hints", "/hint", puzzle, 6, 6, 20, .write = as_text},
    {"  analysis", "/analyze", puzzle, 6, 6, 20, .write = as_text},
    {"  a picture", "/picture", puzzle, 6, 6, 20, .write = as_text},
    {"  a picture, solving", "/picture?solve=true", puzzle, 6, 6, 20, .write = as_text},
    {"  1,000 times", "/solve/batch", puzzle, 6, 6, 20, .write = as_text, .batch_lines = 1000},
    {"  10,000 times", "/solve/batch", puzzle, 6, 6, 20, .write = as_text, .batch_lines = 10000},
    {"  1,000 checked", "/check/batch", puzzle, 6, 6, 20, .write = with_solution,
     .batch_lines = 1000},
    {"  1,000 hints", "/hint/batch", puzzle, 6, 6, 20, .write = as_text, .batch_lines = 1000},
    {"  1,000 analyses", "/analyze/batch", puzzle, 6, 6, 20, .write = as_text, .batch_lines = 1000},
    {"7x7, 30 moves", "/solve", puzzle, 7, 7, 30, .write = as_text},
    {"8x8, 25 moves", "/solve", puzzle, 8, 8, 25, .write = as_text},
    {"  in steps", "/solve?metric=steps", puzzle, 8, 8, 25, .write = as_text},
    {"  hints", "/hint", puzzle, 8, 8, 25, .write = as_text},
    {"12x12, 15 moves", "/solve", puzzle, 12, 12, 15, .write = as_text},
    {"  in steps", "/solve" QUICKLY "&metric=steps", puzzle, 12, 12, 15, .write = as_text},
    {"  hints", "/hint" QUICKLY, puzzle, 12, 12, 15, .write = as_text},
    {"4x32, 20 moves", "/solve", puzzle, 4, 32, 20, .write = as_text},
    {"random 8x8, 75% full", "/solve" QUICKLY, crowded, 8, 8, .level = 75},
    {"random 12x12, 70% full", "/solve" QUICKLY, crowded, 12, 12, .level = 70},
    {"random 5x32, 60% full", "/solve" QUICKLY, crowded, 5, 32, .level = 60},
    {"random 32x32, 128 cars", "/solve" QUICKLY, crowded, 32, 32, .level = 50},
    {"  a picture", "/picture", crowded, 32, 32, .level = 50},
    {"generate 6x6, 20 moves", "/generate", recipe, 6, 6, .level = 20},
    {"generate 6x6, 30 moves", "/generate", recipe, 6, 6, .level = 30},
    {"generate 6x6, 40 moves", "/generate", recipe, 6, 6, .level = 40},
    {"generate 8x8, 30 moves", "/generate", recipe, 8, 8, .level = 30},
    {"generate 12x12, 15 moves", "/generate", recipe, 12, 12, .level = 15},
    {"  with 45 cars", "/generate?cars=45", recipe, 12, 12, .level = 15},
    {"garage, 10 spots", "/garage", garage, .rows = 10},
    {"  1,000 times", "/garage/batch", garage, .rows = 10, .batch_lines = 1000},
    {"garage, 10,000 spots", "/garage", garage, .rows = 10000},
    {"garage, 100,000 spots", "/garage", garage, .rows = 100000},
    {"  with names", "/garage", garage, .rows = 100000, .fleet = NAMED_CARS},
    {"  with duplicates", "/garage", garage, .rows = 100000, .fleet = TEN_KINDS_OF_CAR},
    {"8-puzzle, shuffled", "/garage", tiles, .rows = 3, .level = 1000},
    {"  hints", "/hint", tiles, .rows = 3, .level = 1000},
    {"  a picture, solving", "/picture?solve=true", tiles, .rows = 3, .level = 1000},
    {"15-puzzle, 60 random moves", "/garage", tiles, .rows = 4, .level = 60},
    {"  hints", "/hint", tiles, .rows = 4, .level = 60},
};

static Timing send_once(const Bench *bench, const Workload *workload, Random *random)
{
    const char *body = workload->make_body(workload, random);
    if (workload->batch_lines == 0)
        return bench_post(bench, workload->path, workload->is_drawn ? "text/plain" : "*/*", body);
    Buffer line = new_buffer();
    buffer_format(&line, "%s\n", body);
    return bench_post_batch(bench, workload->path,
                            repeated(string_of(&line), workload->batch_lines));
}

/* Each starts from the same seed, so the rows for one kind of board time the same boards. */
static void time_workload(const Bench *bench, const Workload *workload, Random random)
{
    double wall[INPUTS], cpu[INPUTS], moves[INPUTS], slowest = 0;
    int unsolvable = 0, at_limit = 0;
    for (int i = 0; i < INPUTS; i++) {
        const Timing timing = send_once(bench, workload, &random);
        wall[i] = timing.wall;
        cpu[i] = timing.cpu;
        moves[i] = number_in(timing.response, "\"moves\":");
        slowest = MAX(slowest, timing.wall);
        unsolvable += strstr(timing.response.body, "\"unsolvable\"") != NULL;
        at_limit += strstr(timing.response.body, "\"limit_reached\"") != NULL;
        client_forget();
    }
    printf("%-28s %10.3f %10.3f %10.3f %7.0f %11d %9d\n", workload->name,
           median_of(cpu, INPUTS) * 1e3, median_of(wall, INPUTS) * 1e3, slowest * 1e3,
           median_of(moves, INPUTS), unsolvable, at_limit);
}

void time_workloads(uint64_t seed)
{
    printf("Seed %" PRIu64 ", %d inputs each, in milliseconds\n", seed, INPUTS);
    printf("%-28s %10s %10s %10s %7s %11s %9s\n", "", "median CPU", "median", "slowest", "moves",
           "unsolvable", "at limit");
    Bench bench = bench_start();
    for (int i = 0; i < COUNT_OF(workloads); i++)
        time_workload(&bench, &workloads[i], (Random){seed});
    bench_stop(&bench);
}
