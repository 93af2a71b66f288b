/* Holds the SAT solver against trying every assignment and every order of the events. */
#include "puzzles/lot/sat/totalizer.h"
#include "search/random.h"
#include "support/suite.h"

enum { PLAIN = 5, EVENTS = 5, ORDERS = 120, WIDTH = 3, CLAUSES = 60, ASSUMED = 4 };

/* A plain variable if its two numbers are equal, and otherwise "one comes before the other". */
typedef struct {
    int one, other;
    bool is_negated;
} Claim;

typedef struct {
    unsigned values;
    int times[EVENTS];
} World;

typedef struct {
    Cdcl *cdcl;
    Literal plain[PLAIN];
    Claim clauses[CLAUSES][WIDTH];
    int clause_count;
} Puzzle;

static Claim random_claim(Random *random)
{
    const int one = random_below(random, PLAIN);
    return (Claim){one, random_below(random, 4) ? random_below(random, EVENTS) : one,
                   random_below(random, 2)};
}

static Literal literal_of(const Puzzle *puzzle, Claim claim)
{
    const Literal literal = claim.one == claim.other
                                ? puzzle->plain[claim.one]
                                : cdcl_before(puzzle->cdcl, claim.one, claim.other);
    return claim.is_negated ? negated(literal) : literal;
}

static bool holds(const World *world, Claim claim)
{
    return claim.is_negated != (claim.one == claim.other
                                    ? world->values >> claim.one & 1
                                    : world->times[claim.one] < world->times[claim.other]);
}

/* Event 1 follows event 0. */
static bool is_model(const Puzzle *puzzle, const World *world, const Claim *assumed, int count)
{
    bool all = world->times[0] < world->times[1];
    for (int i = 0; all && i < count; i++)
        all = holds(world, assumed[i]);
    for (int i = 0; all && i < puzzle->clause_count; i++) {
        all = false;
        for (int j = 0; j < WIDTH; j++)
            all |= holds(world, puzzle->clauses[i][j]);
    }
    return all;
}

static bool has_model(const Puzzle *puzzle, const Claim *assumed, int count)
{
    for (int order = 0; order < ORDERS; order++) {
        World world = {0};
        for (int event = 0, code = order; event < EVENTS; code /= ++event) {
            world.times[event] = world.times[code % (event + 1)];
            world.times[code % (event + 1)] = event;
        }
        for (; world.values < 1 << PLAIN; world.values++)
            if (is_model(puzzle, &world, assumed, count))
                return true;
    }
    return false;
}

static World world_found(const Puzzle *puzzle)
{
    World world = {0};
    for (int i = 0; i < PLAIN; i++)
        world.values |= (unsigned)cdcl_is_true(puzzle->cdcl, puzzle->plain[i]) << i;
    for (int event = 0; event < EVENTS; event++)
        world.times[event] = cdcl_rank(puzzle->cdcl, event) * EVENTS + event;
    return world;
}

static Verdict check_verdict(const Puzzle *puzzle, Random *random)
{
    Claim assumed[ASSUMED], core[ASSUMED];
    Literal literals[ASSUMED];
    for (int i = 0; i < ASSUMED; i++) {
        assumed[i] = random_claim(random);
        literals[i] = literal_of(puzzle, assumed[i]);
    }
    cdcl_assume(puzzle->cdcl, (Literals){literals, ASSUMED});
    Verdict verdict = UNDECIDED;
    while (verdict == UNDECIDED)
        verdict = cdcl_solve(puzzle->cdcl, 0);
    if (verdict == SATISFIABLE) {
        const World world = world_found(puzzle);
        ck_assert(is_model(puzzle, &world, assumed, ASSUMED));
        return verdict;
    }
    int core_size = 0;
    for (int i = 0; i < ASSUMED; i++)
        if (cdcl_is_in_core(puzzle->cdcl, literals[i]))
            core[core_size++] = assumed[i];
    ck_assert(!has_model(puzzle, core, core_size));
    return verdict;
}

START_TEST(models_and_cores_are_right_as_a_formula_grows)
{
    Random random = {_i};
    Budget budget = {.limit = 1 << 30};
    Effort effort = {.budget = &budget};
    Puzzle puzzle = {.cdcl = cdcl_open(EVENTS, &effort)};
    for (int i = 0; i < PLAIN; i++)
        puzzle.plain[i] = cdcl_variable(puzzle.cdcl);
    for (int event = 0; event < EVENTS; event++)
        ck_assert_int_eq(cdcl_event(puzzle.cdcl, event == 1 ? 0 : NO_EVENT), event);
    int verdicts[3] = {0};
    while (puzzle.clause_count < CLAUSES) {
        for (int i = 0; i < 3; i++)
            verdicts[check_verdict(&puzzle, &random)]++;
        Claim *clause = puzzle.clauses[puzzle.clause_count++];
        Literal literals[WIDTH];
        for (int i = 0; i < WIDTH; i++) {
            clause[i] = random_claim(&random);
            literals[i] = literal_of(&puzzle, clause[i]);
        }
        cdcl_add(puzzle.cdcl, (Literals){literals, WIDTH});
    }
    ck_assert(verdicts[SATISFIABLE] > 0 && verdicts[UNSATISFIABLE] > 0);
    cdcl_close(puzzle.cdcl);
    ck_assert_uint_eq(budget.used, 0);
}
END_TEST

/* Eight pigeons take enough conflicts for restarts and for clauses to be forgotten. */
static Verdict house_pigeons(Effort *effort, int holes)
{
    enum { PIGEONS = 8 };
    Cdcl *cdcl = cdcl_open(0, effort);
    if (!cdcl)
        return UNDECIDED;
    Literal sits[PIGEONS][PIGEONS];
    for (int pigeon = 0; pigeon < PIGEONS; pigeon++) {
        for (int hole = 0; hole < holes; hole++) {
            sits[pigeon][hole] = cdcl_variable(cdcl);
            for (int other = 0; other < pigeon; other++)
                CDCL_ADD(cdcl, negated(sits[pigeon][hole]), negated(sits[other][hole]));
        }
        cdcl_add(cdcl, (Literals){sits[pigeon], holes});
    }
    const Verdict verdict = cdcl_solve(cdcl, UINT64_MAX);
    cdcl_close(cdcl);
    return verdict;
}

START_TEST(a_long_search_is_right_or_runs_out_of_memory_cleanly)
{
    Verdict verdict = UNDECIDED;
    for (size_t limit = 100000; verdict == UNDECIDED; limit += 150000) {
        Budget budget = {.limit = limit};
        Effort effort = {.budget = &budget};
        verdict = house_pigeons(&effort, 7 + _i);
        ck_assert_int_eq(effort.halt, verdict == UNDECIDED ? HALT_MEMORY : HALT_NONE);
        ck_assert_uint_eq(budget.used, 0);
    }
    ck_assert_int_eq(verdict, _i ? SATISFIABLE : UNSATISFIABLE);
}
END_TEST

/* The questions take enough conflicts for clauses to be vivified. */
START_TEST(nothing_learned_rules_out_a_planted_model)
{
    enum { VARIABLES = 150, PLANTED_CLAUSES = 630, QUESTIONS = 60, DENIED = 8 };
    Random random = {_i};
    Budget budget = {.limit = 1 << 30};
    Effort effort = {.budget = &budget};
    Cdcl *cdcl = cdcl_open(0, &effort);
    Literal model[VARIABLES], literals[DENIED];
    for (int i = 0; i < VARIABLES; i++)
        model[i] = cdcl_variable(cdcl);
    for (int i = 0; i < PLANTED_CLAUSES; i++) {
        const unsigned signs = random_below(&random, (1 << WIDTH) - 1);
        for (int j = 0; j < WIDTH; j++)
            literals[j] = model[random_below(&random, VARIABLES)] ^ (signs >> j & 1);
        cdcl_add(cdcl, (Literals){literals, WIDTH});
    }
    for (int i = 0; i < QUESTIONS; i++) {
        for (int j = 0; j < DENIED; j++)
            literals[j] = negated(model[random_below(&random, VARIABLES)]);
        cdcl_assume(cdcl, (Literals){literals, DENIED});
        ck_assert_int_ne(cdcl_solve(cdcl, UINT64_MAX), UNDECIDED);
    }
    cdcl_assume(cdcl, (Literals){model, VARIABLES});
    ck_assert_int_eq(cdcl_solve(cdcl, UINT64_MAX), SATISFIABLE);
    cdcl_close(cdcl);
}
END_TEST

START_TEST(a_totalizer_forbids_just_the_counts_above_its_limit)
{
    enum { MOST = 7 };
    const int size = _i;
    Budget budget = {.limit = 1 << 30};
    Effort effort = {.budget = &budget};
    Arena arena = {.budget = &budget};
    Cdcl *cdcl = cdcl_open(0, &effort);
    Literal counted[MOST], assumed[MOST + 1];
    for (int i = 0; i < size; i++)
        counted[i] = cdcl_variable(cdcl);
    Totalizer *totalizer = totalizer_of_each((Literals){counted, size}, &arena);
    for (int count = 0; count <= size + 1; count++)
        for (unsigned values = 0; values < 1U << size; values++) {
            for (int i = 0; i < size; i++)
                assumed[i] = values >> i & 1 ? counted[i] : negated(counted[i]);
            assumed[size] = negated(totalizer_at_least(totalizer, count, cdcl));
            cdcl_assume(cdcl, (Literals){assumed, size + 1});
            ck_assert_int_eq(cdcl_solve(cdcl, UINT64_MAX),
                             __builtin_popcount(values) < count ? SATISFIABLE : UNSATISFIABLE);
        }
    cdcl_close(cdcl);
    arena_release_all(&arena);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, models_and_cores_are_right_as_a_formula_grows, 0, 40);
    tcase_add_loop_test(tests, a_long_search_is_right_or_runs_out_of_memory_cleanly, 0, 2);
    tcase_add_loop_test(tests, nothing_learned_rules_out_a_planted_model, 0, 3);
    tcase_add_loop_test(tests, a_totalizer_forbids_just_the_counts_above_its_limit, 1, 8);
}
