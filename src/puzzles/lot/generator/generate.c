#include "puzzles/lot/generator/generate.h"

#include "puzzles/lot/generator/fence.h"

enum {
    /* Between these sizes neither way of climbing suits every shape, so they take turns. */
    FEWEST_CELLS_TO_OBSTRUCT = 50,
    MOST_CELLS_FOR_CENSUS = 81,
    /* Obstruction uses the whole of a large grid and looks better, so it is tried alone first. */
    WORK_BEFORE_FENCING = 30000000,
    CENSUS_PER_OBSTRUCTION = 3,
    CLIMBING_PER_FINISHING = 8,
    WORK_BEFORE_FINISHING = 100000,
    WORK_BEFORE_SETTLING = 100000000,
};

void generator_start(Generator *generator, const Recipe *recipe, uint64_t seed)
{
    const Recipe upright = recipe_upright(recipe);
    const int cells = recipe->rows * recipe->cols;
    const bool is_fenced = cells > MOST_CELLS_FOR_CENSUS;
    const Recipe inside = is_fenced ? fence_inside(&upright) : upright;
    generator->recipe = *recipe;
    generator->random = (Random){seed};

    census_climb_start(&generator->by_census, &inside, random_next(&generator->random));
    generator->census_work = is_fenced ? WORK_BEFORE_FENCING : 0;
    /* Long cars may not fit inside the fence. */
    if (is_fenced && (recipe_shortest_car(&inside) >= inside.cols || !recipe_can_block(&inside)))
        generator->census_work = UINT64_MAX;

    generator->by_obstruction =
        (ObstructionClimb){upright, .random = {random_next(&generator->random)}};
    generator->obstruction_work = cells >= FEWEST_CELLS_TO_OBSTRUCT ? 0 : UINT64_MAX;
}

/* Tries an edit in the climb whose turn it is. False if the edit was not kept. */
static bool climb_once(Generator *generator, int moves, Effort *effort, Candidate *found)
{
    const uint64_t work_before = effort->work;
    bool is_kept = false;
    if (generator->census_work <= generator->obstruction_work) {
        is_kept = climb_by_census(&generator->by_census, moves, effort, found);
        generator->census_work += (effort->work - work_before) / CENSUS_PER_OBSTRUCTION;
    } else {
        is_kept = climb_by_obstruction(&generator->by_obstruction, moves, effort, found);
        generator->obstruction_work += effort->work - work_before;
    }
    return is_kept;
}

/* On success the candidate replaces the puzzle in hand. */
static bool finish(Generator *generator, const Candidate *candidate, Generated *generated,
                   Effort *effort, Arena *arena)
{
    const Recipe upright = recipe_upright(&generator->recipe);
    Lot lot = candidate->lot;
    const bool needs_fence = lot.rows < upright.rows || lot.cols < upright.cols;
    Puzzle puzzle;
    if ((needs_fence && !fence_in(&candidate->lot, &upright, &generator->random, &lot)) ||
        !puzzle_finish(&puzzle, &lot, candidate->moves, &generator->recipe, &generator->random,
                       effort, arena))
        return false;
    arena_release(arena, generated->puzzle.plan.slides);
    generated->puzzle = puzzle;
    generated->has_puzzle = true;
    return true;
}

/* Aims at `moves.high`, and in the end settles for `moves.low` or more. */
static Generated search(Generator *generator, Interval moves, Effort *effort, Arena *arena)
{
    const uint64_t settle_at = effort->work + WORK_BEFORE_SETTLING;
    Generated generated = {0};
    Candidate hardest = {.moves = 0};
    int nearest = 0; /* the optimum of the puzzle in hand */
    /* A limit leaves no time to finish a puzzle, so the hardest so far is finished now and then. */
    uint64_t finish_at = effort->work + WORK_BEFORE_FINISHING;
    while (nearest < (effort->work < settle_at ? moves.high : moves.low)) {
        if (effort->halt != HALT_NONE)
            return generated;
        Candidate found;
        if (climb_once(generator, moves.high, effort, &found) && found.moves > hardest.moves)
            hardest = found;
        if (hardest.moves == nearest || (hardest.moves < moves.high && effort->work < finish_at))
            continue;
        const uint64_t work_before = effort->work;
        if (finish(generator, &hardest, &generated, effort, arena))
            nearest = hardest.moves;
        hardest.moves = nearest;
        finish_at = effort->work + CLIMBING_PER_FINISHING * (effort->work - work_before);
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
