#include "baseline.h"
#include "bench.h"
#include "board_file.h"
#include "puzzles/lot/solve.h"
#include "timing.h"
#include "work/memory.h"

#include <check.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    /* The contestants take turns, so that a change in the machine's speed hits them alike. */
    BOARDS_PER_TURN = 500,
    MOST_LISTED = 200,
    LONGEST_TO_ANALYZE = 6 * 6 + 5, /* with slashes */
    TIME_LIMIT_MS = 10000,
    NEAR_PERCENT = 10, /* of `best` above the bound */
};

typedef struct {
    double baseline, baseline_states, search, request, batch, analyze, analyzed_states, hint;
    double confirmation, search_of_confirmed, widest_gap;
    size_t solved, unsolvable, open, with_best, with_near_best, unconfirmed;
    bool has_large_board; /* whose states are too many to count */
} Totals;

typedef struct {
    Result result;
    int lower_bound, best; /* `best` is GAVE_UP without a plan */
} Ours;

static Ours search(const char *board, const Strategy *strategy)
{
    const Lot lot = read_lot(board);
    Budget budget = {.limit = SIZE_MAX};
    Arena arena = {.budget = &budget};
    const double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    Effort effort = {&budget, .deadline_ns = monotonic_ns() + (int64_t)TIME_LIMIT_MS * NS_PER_MS};
    const LotAnswer answer = lot_solve_by(&lot, strategy, &effort, &arena);
    arena_release_all(&arena);
    const double seconds = seconds_on(CLOCK_THREAD_CPUTIME_ID) - start;
    ck_assert_msg(effort.halt != HALT_FAULT, "%s: %s", board, effort.fault);
    const int moves[] = {[OUTCOME_SOLVED] = answer.bounds.lower_bound,
                         [OUTCOME_UNSOLVABLE] = UNSOLVABLE,
                         [OUTCOME_LIMIT_REACHED] = GAVE_UP};
    return (Ours){{moves[answer.bounds.outcome], (double)effort.states, seconds},
                  answer.bounds.lower_bound,
                  answer.bounds.has_plan ? answer.bounds.cost : GAVE_UP};
}

/* For each board, the fastest of those that settle it. */
static void run_baselines(char *const *commands, int baseline_count, char *const *boards,
                          size_t count, Result *best)
{
    Result results[BOARDS_PER_TURN];
    for (int c = 0; c < baseline_count; c++) {
        run_baseline(commands[c], boards, count, results);
        for (size_t i = 0; i < count; i++)
            if (best[i].moves == GAVE_UP ||
                (results[i].moves != GAVE_UP && results[i].seconds < best[i].seconds))
                best[i] = results[i];
    }
}

static void list_board(size_t number, Ours ours, Result baseline)
{
    printf("%4zu  %10.3f ms", number, ours.result.seconds * 1e3);
    if (baseline.moves != GAVE_UP)
        printf("  %8.1fx", baseline.seconds / ours.result.seconds);
    if (ours.result.moves == UNSOLVABLE)
        puts("  unsolvable");
    else if (ours.result.moves != GAVE_UP)
        printf("  %d moves\n", ours.result.moves);
    else if (ours.best != GAVE_UP)
        printf("  %d to %d moves\n", ours.lower_bound, ours.best);
    else
        printf("  at least %d moves\n", ours.lower_bound);
}

static void count_board(Totals *totals, const char *board, Ours ours, Result baseline)
{
    const int moves = ours.result.moves;
    ck_assert_msg(moves == baseline.moves || moves == GAVE_UP || baseline.moves == GAVE_UP,
                  "%s: we say %d, the baseline %d", board, moves, baseline.moves);
    totals->baseline += baseline.seconds;
    totals->baseline_states += baseline.states;
    totals->search += ours.result.seconds;
    totals->solved += moves >= 0;
    totals->unsolvable += moves == UNSOLVABLE;
    totals->open += moves == GAVE_UP;
    if (moves == GAVE_UP && ours.best != GAVE_UP) {
        const double gap = 100.0 * (ours.best - ours.lower_bound) / ours.lower_bound;
        totals->with_best++;
        totals->with_near_best += gap <= NEAR_PERCENT;
        totals->widest_gap = MAX(totals->widest_gap, gap);
    }
}

/* Where it gives up, the time that it took until then counts. */
static Result confirm(Totals *totals, const char *board, Result ours)
{
    const Result theirs = run_confirmation(getenv("CONFIRM"), board, ours.moves);
    totals->confirmation += theirs.seconds;
    totals->search_of_confirmed += ours.seconds;
    totals->unconfirmed += theirs.moves == GAVE_UP;
    return theirs;
}

static void time_requests(Bench *bench, char *const *boards, size_t count, Totals *totals)
{
    bench_reconnect(bench);
    for (size_t i = 0; i < count; i++) {
        totals->request += bench_post(bench, "/solve", "*/*", boards[i]).cpu;
        client_forget();
    }
    for (size_t i = 0; i < count; i++) {
        totals->hint += bench_post(bench, "/hint?states=false", "*/*", boards[i]).cpu;
        client_forget();
    }
    for (size_t i = 0; i < count && !totals->has_large_board; i++) {
        const Timing analysis = bench_post(bench, "/analyze", "*/*", boards[i]);
        totals->analyze += analysis.cpu;
        totals->analyzed_states += number_in(analysis.response, "\"reachable\":");
        client_forget();
    }
}

static double time_batch(const Bench *bench, char *const *boards, size_t count)
{
    Buffer lines = new_buffer();
    for (size_t i = 0; i < count; i++)
        buffer_format(&lines, "%s\n", boards[i]);
    return bench_post_batch(bench, "/solve/batch?states=false", string_of(&lines)).wall;
}

static void print_total(const char *name, double seconds, size_t count, double baseline)
{
    if (seconds <= 0)
        return;
    printf("%-28s %10.3f s %12.1f us a board", name, seconds, seconds / (double)count * 1e6);
    if (baseline > 0)
        printf(" %8.1fx", baseline / seconds);
    puts("");
}

static void print_totals(const Totals *totals, size_t count)
{
    printf("%zu solved, %zu unsolvable, %zu open\n", totals->solved, totals->unsolvable,
           totals->open);
    if (totals->open > 0)
        printf(
            "%zu open with a solution: %zu within %d%% of the bound, the farthest %.0f%% above\n",
            totals->with_best, totals->with_near_best, NEAR_PERCENT, totals->widest_gap);
    if (totals->confirmation > 0)
        printf("confirming the optima takes %.2f s, %.1fx the search (%zu left unconfirmed)\n",
               totals->confirmation, totals->confirmation / totals->search_of_confirmed,
               totals->unconfirmed);
    print_total("better baseline, CPU", totals->baseline, count, 0);
    print_total("search, CPU", totals->search, count, totals->baseline);
    print_total("/solve, server CPU", totals->request, count, totals->baseline);
    print_total("/solve/batch, wall", totals->batch, count, totals->baseline);
    print_total("/hint, server CPU", totals->hint, count, 0);
    print_total("/analyze, server CPU", totals->analyze, count, 0);
    if (totals->analyze > 0 && totals->baseline > 0)
        printf("/analyze counts %.1fx as many states a second as the baseline visits\n",
               totals->analyzed_states / totals->analyze /
                   (totals->baseline_states / totals->baseline));
}

void compare_on_file(const char *path, char *const *baselines, int baseline_count)
{
    size_t count = 0;
    char **boards = read_boards(path, &count);
    memory_tune_malloc();
    const Strategy strategy = chosen_strategy();
    bool is_served = !getenv("ENGINES") && !getenv("SET") && !getenv("ONLY_SEARCH");
    Totals totals = {0};
    for (size_t i = 0; i < count; i++)
        totals.has_large_board |= strlen(boards[i]) > LONGEST_TO_ANALYZE;
    Bench bench = bench_start();
    for (size_t first = 0; first < count; first += BOARDS_PER_TURN) {
        const size_t turn = MIN(count - first, BOARDS_PER_TURN);
        Result theirs[BOARDS_PER_TURN];
        for (size_t i = 0; i < turn; i++)
            theirs[i] = (Result){.moves = GAVE_UP};
        run_baselines(baselines, baseline_count, boards + first, turn, theirs);
        for (size_t i = 0; i < turn; i++) {
            const Ours ours = search(boards[first + i], &strategy);
            count_board(&totals, boards[first + i], ours, theirs[i]);
            if (getenv("CONFIRM") && ours.result.moves > 0)
                theirs[i] = confirm(&totals, boards[first + i], ours.result);
            if (count <= MOST_LISTED)
                list_board(first + i + 1, ours, theirs[i]);
        }
        /* Requests that run to their time limit would measure only that. */
        is_served &= totals.open == 0;
        if (is_served)
            time_requests(&bench, boards + first, turn, &totals);
    }
    if (is_served)
        totals.batch = time_batch(&bench, boards, count);
    else
        totals.request = totals.hint = totals.analyze = 0;
    bench_stop(&bench);
    print_totals(&totals, count);
    for (size_t i = 0; i < count; i++)
        free(boards[i]);
    free(boards);
}
