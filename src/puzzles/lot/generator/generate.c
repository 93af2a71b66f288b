#include "puzzles/lot/generator/generate.h"

#include "puzzles/lot/generator/fence.h"
#include "puzzles/lot/generator/fingerprint.h"

enum {
    /* Between these sizes neither way of climbing suits every shape, so they take turns. */
    FEWEST_CELLS_TO_OBSTRUCT = 50,
    MOST_CELLS_FOR_CENSUS = 80,
    /* Up to this size even a lot with few cars has few states. */
    MOST_CELLS_FOR_ANY_CENSUS = 36,
    /* A census needs a crowded lot, so on a larger grid it ignores the wish for few cars. */
    MOST_CELLS_FOR_LOOSE_CENSUS = 49,
    /* Obstruction uses the whole of a large grid and looks better, so it is tried alone first. */
    WORK_BEFORE_FENCING = 30000000,
    CENSUS_PER_OBSTRUCTION = 3,
    REPEATS_BEFORE_RESTART = 60,
    CLIMBING_PER_FINISHING = 8,
    WORK_BEFORE_FINISHING = 100000,
    WORK_BEFORE_SETTLING = 100000000,
};

void generator_start(Generator *generator, const Recipe *recipe, uint64_t seed)
{
    const Recipe upright = recipe_upright(recipe);
    const int cells = recipe->rows * recipe->cols;
    *generator = (Generator){.recipe = *recipe, .random = {seed}};

    Climber *census = &generator->by_census;
    census->method = climb_by_census;
    census->is_fenced = cells > MOST_CELLS_FOR_CENSUS;
    census->work = census->is_fenced ? CENSUS_PER_OBSTRUCTION * (uint64_t)WORK_BEFORE_FENCING : 0;
    census->climb.recipe = census->is_fenced ? fence_inside(&upright) : upright;
    if (cells > MOST_CELLS_FOR_LOOSE_CENSUS)
        census->climb.recipe.cars = (Interval){0};
    census->climb.random.state = random_next(&generator->random);

    /* Long cars may not fit inside the fence. */
    const Recipe *inside = &census->climb.recipe;
    if (census->is_fenced &&
        (recipe_shortest_car(inside) >= inside->cols || !recipe_can_block(inside)))
        census->work = UINT64_MAX;

    Climber *obstruction = &generator->by_obstruction;
    if (cells >= FEWEST_CELLS_TO_OBSTRUCT ||
        (recipe->cars.high > 0 && cells > MOST_CELLS_FOR_ANY_CENSUS))
        obstruction->method = climb_by_obstruction;
    obstruction->climb.recipe = upright;
    obstruction->climb.random.state = random_next(&generator->random);
}

/* Tries an edit in the climb that has had least for its share. NULL if the edit was not kept. */
static Climber *climb_once(Generator *generator, int moves, Effort *effort)
{
    Climber *climber = &generator->by_obstruction;
    if (!climber->method || generator->by_census.work <= CENSUS_PER_OBSTRUCTION * climber->work)
        climber = &generator->by_census;
    const uint64_t work_before = effort->work;
    const bool is_kept = climber->method(&climber->climb, moves, effort);
    climber->work += effort->work - work_before;
    return is_kept ? climber : NULL;
}

/* A climb's lot, on its way to being finished. */
typedef struct {
    Lot lot;
    int moves;
    bool is_fenced;
} Candidate;

/* False if it was there already. */
static bool remember(Generator *generator, uint64_t fingerprint)
{
    uint64_t *slot = &generator->recent[fingerprint % GENERATOR_MEMORY];
    const bool is_new = *slot != fingerprint;
    *slot = fingerprint;
    return is_new;
}

typedef enum { FINISHED, FAILED, REPEATED } Finish;

static Finish finish(Generator *generator, const Candidate *candidate, Generated *generated,
                     Effort *effort, Arena *arena)
{
    const Recipe upright = recipe_upright(&generator->recipe);
    Lot lot = candidate->lot;
    Puzzle puzzle;
    if (!remember(generator, lot_fingerprint(&lot) + (uint64_t)candidate->moves))
        return REPEATED;
    if ((candidate->is_fenced && !fence_in(&candidate->lot, &upright, &generator->random, &lot)) ||
        !puzzle_finish(&puzzle, &lot, candidate->moves, &generator->recipe, &generator->random,
                       effort, arena))
        return FAILED;
    const bool is_new = remember(generator, ~puzzle.fingerprint - (uint64_t)candidate->moves);
    arena_release(arena, is_new ? generated->puzzle.plan.slides : puzzle.plan.slides);
    if (!is_new)
        return REPEATED;
    generated->puzzle = puzzle;
    generated->has_puzzle = true;
    return FINISHED;
}

/* Aims at `moves.high`, and in the end settles for `moves.low` or more. */
static Generated search(Generator *generator, Interval moves, Effort *effort, Arena *arena)
{
    const uint64_t settle_at = effort->work + WORK_BEFORE_SETTLING;
    Generated generated = {0};
    Candidate hardest = {.moves = 0};
    int nearest = 0; /* the optimum of the puzzle in hand */
    int repeats = 0;
    /* A limit leaves no time to finish a puzzle, so the hardest so far is finished now and then. */
    uint64_t finish_at = effort->work + WORK_BEFORE_FINISHING;
    while (nearest < (effort->work < settle_at ? moves.high : moves.low)) {
        if (effort->halt != HALT_NONE)
            return generated;
        const Climber *climber = climb_once(generator, moves.high, effort);
        const Standpoint *now = climber ? &climber->climb.now : NULL;
        if (now && now->moves > hardest.moves && now->moves <= moves.high)
            hardest = (Candidate){now->lot, now->moves, climber->is_fenced};
        if (hardest.moves == nearest || (hardest.moves < moves.high && effort->work < finish_at))
            continue;
        const uint64_t work_before = effort->work;
        const Finish end = finish(generator, &hardest, &generated, effort, arena);
        nearest = hardest.moves = end == FINISHED ? hardest.moves : nearest;
        finish_at = effort->work + CLIMBING_PER_FINISHING * (effort->work - work_before);
        /* A climb can circle among a few puzzles, though there are many elsewhere. */
        if (end == REPEATED && ++repeats % REPEATS_BEFORE_RESTART == 0) {
            const Recipe recipe = generator->recipe;
            generator_start(generator, &recipe, random_next(&generator->random));
        }
    }
    generated.outcome = OUTCOME_SOLVED;
    return generated;
}

Generated generator_next(Generator *generator, int moves, Effort *effort, Arena *arena)
{
    return search(generator, (Interval){moves, moves}, effort, arena);
}

Generated lot_generate(const Recipe *recipe, uint64_t seed, Effort *effort, Arena *arena)
{
    Generator generator;
    generator_start(&generator, recipe, seed);
    const int aim = random_between(&generator.random, recipe->moves.low, recipe->moves.high);
    return search(&generator, (Interval){recipe->moves.low, aim}, effort, arena);
}
