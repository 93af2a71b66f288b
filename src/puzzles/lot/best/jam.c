#include "puzzles/lot/best/jam.h"

#include "puzzles/lot/sat/rounds.h"

#include <sys/param.h>

enum {
    MAX_LAPS = 128,
    MAX_BOUNDS = 2 * LOT_MAX_CARS,
    /* Each question leaves a dead variable in the solver, so it is renewed now and then. */
    QUESTIONS_PER_SOLVER = 2000,
    /* How many other lemmas may be learned, so that a region can do without one bound. */
    MOST_SIDE_LEMMAS = 2,
    USE_WEIGHT = 1 << 16,
    USE_MEMORY = 50, /* a use fades over about this many lemmas */
};

/* Bound 2 * car is the car's lowest position, and the next is its highest. */
typedef struct {
    uint8_t bounds[MAX_BOUNDS];
} Region;

typedef struct {
    Region region;
    int laps; /* so many do not reach it */
    /* A state from which one more lap does, for all that was known when that was last asked. */
    bool has_origin;
    Region origin;
} Lemma;

struct Jam {
    const Pairs *pairs;
    Effort *effort;
    Arena arena;
    int bound_count;
    Region everywhere, start, goal;

    Rounds rounds;            /* one lap, from any state */
    Literal within[MAX_LAPS]; /* item i: that state keeps to all that is known about i laps */
    int questions;
    Literal assumptions[MAX_BOUNDS + 3], clause[MAX_BOUNDS + 1];
    Region origin; /* the state from which the last lap that was found set out */

    Lemma *lemmas;
    size_t lemma_count, lemma_room;
    uint32_t uses[LOT_MAX_CARS]; /* by recent lemmas */
    uint8_t order[MAX_BOUNDS];   /* of the bounds, those of the most used cars first */

    /* Item `laps` is the goal, and each before it, down to `nearest`, leads to the next. */
    Region suspects[MAX_LAPS];
    int laps, nearest;
    int extended; /* once the goal is ruled out: up to how many laps the lemmas have been retried */
};

static bool has_bound(const Jam *jam, const Region *region, int bound)
{
    return region->bounds[bound] != jam->everywhere.bounds[bound];
}

static Literal keeps_bound(const Jam *jam, int round, const Region *region, int bound)
{
    const Place *place = rounds_place(&jam->rounds, round, bound / 2);
    return bound % 2 ? place_below(place, region->bounds[bound] + 1)
                     : place_from(place, region->bounds[bound]);
}

static bool is_within(const Jam *jam, const Region *inner, const Region *outer)
{
    for (int i = 0; i < jam->bound_count; i += 2)
        if (inner->bounds[i] < outer->bounds[i] || inner->bounds[i + 1] > outer->bounds[i + 1])
            return false;
    return true;
}

/* If the condition holds, the lap does not set out from the region. */
static void rule_out(Jam *jam, const Region *region, Literal condition)
{
    size_t count = 0;
    jam->clause[count++] = negated(condition);
    for (int bound = 0; bound < jam->bound_count; bound++)
        if (has_bound(jam, region, bound))
            jam->clause[count++] = negated(keeps_bound(jam, 0, region, bound));
    cdcl_add(jam->rounds.cdcl, (Literals){jam->clause, count});
}

static void add_within(Jam *jam, int laps)
{
    jam->within[laps] = cdcl_variable(jam->rounds.cdcl);
    if (laps > 0)
        CDCL_ADD(jam->rounds.cdcl, negated(jam->within[laps - 1]), jam->within[laps]);
}

static bool renew_solver(Jam *jam)
{
    rounds_close(&jam->rounds);
    if (!rounds_open_lap(&jam->rounds, jam->pairs))
        return false;
    for (int laps = 0; laps <= jam->laps; laps++)
        add_within(jam, laps);
    for (int bound = 0; bound < jam->bound_count; bound++)
        CDCL_ADD(jam->rounds.cdcl, negated(jam->within[0]),
                 keeps_bound(jam, 0, &jam->start, bound));
    for (size_t i = 0; i < jam->lemma_count; i++)
        rule_out(jam, &jam->lemmas[i].region, jam->within[jam->lemmas[i].laps]);
    jam->questions = 0;
    return true;
}

/* Whether the last of so many laps cannot enter the region. If it can, `origin` says from where. */
static bool is_out_of_reach(Jam *jam, const Region *region, int laps)
{
    Cdcl *cdcl = jam->rounds.cdcl;
    const Literal is_asking = cdcl_variable(cdcl);
    rule_out(jam, region, is_asking);
    size_t count = 0;
    jam->assumptions[count++] = jam->within[laps - 1];
    jam->assumptions[count++] = laps > 1 ? negated(jam->within[laps - 2]) : ALWAYS;
    jam->assumptions[count++] = is_asking;
    for (int i = 0; i < jam->bound_count; i++)
        if (has_bound(jam, region, jam->order[i]))
            jam->assumptions[count++] = keeps_bound(jam, LAP_ROUNDS, region, jam->order[i]);
    cdcl_assume(cdcl, (Literals){jam->assumptions, count});
    const Verdict verdict = cdcl_solve(cdcl, UINT64_MAX);
    for (int bound = 0; verdict == SATISFIABLE && bound < jam->bound_count; bound++)
        jam->origin.bounds[bound] = place_read(rounds_place(&jam->rounds, 0, bound / 2), cdcl);
    CDCL_ADD(cdcl, negated(is_asking));
    jam->questions++;
    jam->effort->work += jam->bound_count;
    return verdict == UNSATISFIABLE;
}

/* The same for a region that lacks the start. It then loses the bounds that the proof did not need,
 * but for one that keeps out the start. */
static bool refute(Jam *jam, Region *region, int laps)
{
    if (is_within(jam, &jam->start, region) || !is_out_of_reach(jam, region, laps))
        return false;
    for (int i = jam->bound_count; i-- > 0;) {
        const int bound = jam->order[i], old = region->bounds[bound];
        if (cdcl_is_in_core(jam->rounds.cdcl, keeps_bound(jam, LAP_ROUNDS, region, bound)))
            continue;
        region->bounds[bound] = jam->everywhere.bounds[bound];
        if (region->bounds[bound] != old && is_within(jam, &jam->start, region))
            region->bounds[bound] = old;
    }
    return true;
}

/* Lemmas that speak of the same few cars are the likeliest to support each other. */
static void note_use(Jam *jam, const Region *region)
{
    for (int bound = 0; bound < jam->bound_count; bound++) {
        uint32_t *uses = &jam->uses[bound / 2];
        *uses += has_bound(jam, region, bound) * USE_WEIGHT - *uses / (2 * USE_MEMORY);
    }
}

static void sort_bounds(Jam *jam)
{
    for (int bound = 0; bound < jam->bound_count; bound++) {
        int slot = bound;
        for (; slot > 0 && jam->uses[jam->order[slot - 1] / 2] < jam->uses[bound / 2]; slot--)
            jam->order[slot] = jam->order[slot - 1];
        jam->order[slot] = bound;
    }
}

/* Makes a lemma of a region that is out of reach, for as many laps as it stays so. */
static void add_lemma(Jam *jam, const Region *region, int laps)
{
    while (laps < jam->laps && is_out_of_reach(jam, region, laps + 1))
        laps++;
    for (size_t i = jam->lemma_count; i-- > 0;)
        if (jam->lemmas[i].laps <= laps && is_within(jam, &jam->lemmas[i].region, region))
            jam->lemmas[i] = jam->lemmas[--jam->lemma_count];
    if (jam->lemma_count == jam->lemma_room) {
        if (!ARENA_RESIZE(&jam->arena, jam->lemmas, 2 * jam->lemma_count + 64)) {
            effort_halt(jam->effort, HALT_MEMORY);
            return;
        }
        jam->lemma_room = 2 * jam->lemma_count + 64;
    }
    jam->lemmas[jam->lemma_count++] = (Lemma){*region, laps, laps < jam->laps, jam->origin};
    jam->effort->work += 2 * jam->lemma_count;
    rule_out(jam, region, jam->within[laps]);
    note_use(jam, region);
}

static void learn(Jam *jam, Region region, int laps, int side_lemmas);

/* Where a wider region seems within reach, the state that leads to it may itself be out of reach.
 */
static bool refute_with_help(Jam *jam, Region *region, int laps, int side_lemmas)
{
    while (!refute(jam, region, laps)) {
        Region origin = jam->origin;
        if (side_lemmas-- == 0 || laps == 1 || is_within(jam, &jam->start, region) ||
            !refute(jam, &origin, laps - 1))
            return false;
        learn(jam, origin, laps - 1, 0);
    }
    return true;
}

/* Widens a region for as long as it stays out of reach: drops bounds, then moves out the rest. */
static void learn(Jam *jam, Region region, int laps, int side_lemmas)
{
    for (int i = jam->bound_count; i-- > 0;) {
        const int bound = jam->order[i];
        Region wider = region;
        wider.bounds[bound] = jam->everywhere.bounds[bound];
        if (has_bound(jam, &region, bound) && refute_with_help(jam, &wider, laps, side_lemmas))
            region = wider;
    }
    for (int i = 0; i < jam->bound_count; i++)
        for (const int bound = jam->order[i]; has_bound(jam, &region, bound);) {
            Region wider = region;
            wider.bounds[bound] += bound % 2 ? 1 : -1;
            if (!has_bound(jam, &wider, bound) || !refute(jam, &wider, laps))
                break;
            region = wider;
        }
    add_lemma(jam, &region, laps);
}

/* Rules out the suspect that is nearest to the start, or else finds one that leads to it. */
static JamResult try_suspect(Jam *jam)
{
    Region suspect = jam->suspects[jam->nearest];
    sort_bounds(jam);
    if (refute(jam, &suspect, jam->nearest))
        learn(jam, suspect, jam->nearest++, MOST_SIDE_LEMMAS);
    else if (jam->nearest == 1 || is_within(jam, &jam->start, &suspect))
        return JAM_GIVEN_UP;
    else
        jam->suspects[--jam->nearest] = jam->origin;
    return JAM_UNDECIDED;
}

/* Then there is no need to ask the solver again. */
static bool is_origin_still_possible(Jam *jam, const Lemma *lemma)
{
    jam->effort->work += jam->lemma_count;
    for (const Lemma *other = jam->lemmas; other < jam->lemmas + jam->lemma_count; other++)
        if (other->laps >= lemma->laps && is_within(jam, &lemma->origin, &other->region))
            return false;
    return true;
}

/* Tries each lemma of so many laps for one more. True if all of them hold. */
static bool extend_lemmas(Jam *jam, int laps)
{
    bool all_hold = true;
    for (size_t i = 0; i < jam->lemma_count && effort_spend(jam->effort, 1); i++) {
        Lemma *lemma = &jam->lemmas[i];
        if (lemma->laps != laps)
            continue;
        if (!lemma->has_origin || !is_origin_still_possible(jam, lemma)) {
            lemma->has_origin = !is_out_of_reach(jam, &lemma->region, laps + 1);
            lemma->origin = jam->origin;
        }
        if (lemma->has_origin)
            all_hold = false;
        else
            rule_out(jam, &lemma->region, jam->within[++lemma->laps]);
    }
    return all_hold && jam->effort->halt == HALT_NONE;
}

JamResult jam_advance(Jam *jam)
{
    if (jam->questions >= QUESTIONS_PER_SOLVER && !renew_solver(jam))
        return JAM_GIVEN_UP;
    if (jam->extended < jam->laps - 1)
        return extend_lemmas(jam, ++jam->extended) ? JAM_PROVEN : JAM_UNDECIDED;
    if (jam->nearest <= jam->laps)
        return try_suspect(jam);
    if (jam->laps + 1 == MAX_LAPS)
        return JAM_GIVEN_UP;
    add_within(jam, ++jam->laps);
    jam->suspects[jam->laps] = jam->goal;
    jam->extended = 0;
    return JAM_UNDECIDED;
}

Jam *jam_open(const Pairs *pairs)
{
    const Lot *lot = pairs->placements->lot;
    Jam *jam = EFFORT_NEW_STATE(pairs->effort, Jam);
    if (!jam)
        return NULL;
    jam->pairs = pairs;
    jam->effort = pairs->effort;
    jam->bound_count = 2 * lot->car_count;
    for (int bound = 0; bound < jam->bound_count; bound++) {
        const Track track = track_of(pairs, bound / 2);
        jam->everywhere.bounds[bound] = bound % 2 ? track.highest : track.lowest;
        jam->start.bounds[bound] = lot->start.of[bound / 2];
    }
    jam->goal = jam->everywhere;
    uint8_t *target = &jam->goal.bounds[2 * lot->target];
    target[0] = MAX(target[0], lot->goal_first);
    target[1] = MIN(target[1], lot->goal_last);
    jam->nearest = 1;
    jam->questions = QUESTIONS_PER_SOLVER;
    return jam;
}

void jam_close(Jam *jam)
{
    if (!jam)
        return;
    rounds_close(&jam->rounds);
    arena_release_all(&jam->arena);
}
