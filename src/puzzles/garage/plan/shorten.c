#include "puzzles/garage/plan/shorten.h"

#include <string.h>

#define NO_MOVE UINT32_MAX

enum { MOST_PASSES = 4, MOST_SLOTS = 1 << 16, MOVES_PER_CHECK = 1 << 16 };

/* The moves that touched a move's two spots before it. */
typedef struct {
    uint32_t at_from, at_to;
} Earlier;

typedef struct {
    uint64_t hash;
    uint32_t count; /* of the moves that led there */
} Visit;

typedef struct {
    const Garage *garage;
    GaragePlan *plan;
    Effort *effort;
    bool is_abandoned;
    uint32_t *kinds, *last_move; /* for each spot */
    Earlier *earlier;
    uint64_t *hashes; /* after each move */
    Visit *visits;    /* recent arrangements; a newer one takes an older one's slot */
    uint32_t slot_count;
} Shortening;

/* Whether a pass goes on to this move. One over millions of moves would overrun a deadline. */
static bool goes_on(Shortening *shortening, size_t move)
{
    if (move % MOVES_PER_CHECK == MOVES_PER_CHECK - 1 && !effort_check(shortening->effort))
        shortening->is_abandoned = true;
    return move < shortening->plan->count && !shortening->is_abandoned;
}

static bool suits(const Garage *garage, uint32_t spot, uint32_t kind)
{
    return garage_suits(garage->final[spot], kind);
}

static void cut_when_done(Shortening *shortening)
{
    const Garage *garage = shortening->garage;
    uint32_t *kinds =
        memcpy(shortening->kinds, garage->initial, garage->spot_count * sizeof *kinds);
    uint32_t wrong = count_wrong(garage);
    size_t count = 0;
    for (; wrong > 0 && goes_on(shortening, count); count++) {
        const GarageMove move = shortening->plan->moves[count];
        const uint32_t kind = kinds[move.to] = kinds[move.from];
        kinds[move.from] = GARAGE_EMPTY;
        wrong += suits(garage, move.from, kind) - suits(garage, move.from, GARAGE_EMPTY) +
                 suits(garage, move.to, GARAGE_EMPTY) - suits(garage, move.to, kind);
    }
    shortening->plan->count = count;
}

/* Two arrangements with one hash are taken to be the same. The chance of a mistake is about one in
 * 2^64 a move, and the replay of every answer would catch it. */
static void remove_loops(Shortening *shortening)
{
    const Garage *garage = shortening->garage;
    GaragePlan *plan = shortening->plan;
    uint32_t *kinds =
        memcpy(shortening->kinds, garage->initial, garage->spot_count * sizeof *kinds);
    memset(shortening->visits, 0, shortening->slot_count * sizeof *shortening->visits);
    uint64_t hash = shortening->hashes[0] = 0;
    uint32_t count = 0;
    for (size_t i = 0; goes_on(shortening, i); i++) {
        const GarageMove move = plan->moves[count++] = plan->moves[i];
        hash += hash_term(move.to, kinds[move.from]) - hash_term(move.from, kinds[move.from]);
        if (move.to != GARAGE_OUT)
            kinds[move.to] = kinds[move.from];
        Visit *visit = &shortening->visits[hash & (shortening->slot_count - 1)];
        if (visit->hash == hash && visit->count < count && shortening->hashes[visit->count] == hash)
            count = visit->count;
        *visit = (Visit){hash, count};
        shortening->hashes[count] = hash;
    }
    plan->count = count;
}

static void drop_void_moves(GaragePlan *plan)
{
    size_t count = 0;
    for (size_t i = 0; i < plan->count; i++)
        if (plan->moves[i].from != plan->moves[i].to)
            plan->moves[count++] = plan->moves[i];
    plan->count = count;
}

/* A car that comes straight back need not have left, if no other has used either spot meanwhile. */
static void cancel_returns(Shortening *shortening)
{
    GaragePlan *plan = shortening->plan;
    uint32_t *last_move = shortening->last_move;
    memset(last_move, 0xFF, shortening->garage->spot_count * sizeof *last_move);
    for (uint32_t i = 0; goes_on(shortening, i); i++) {
        GarageMove *move = &plan->moves[i];
        const uint32_t last = last_move[move->from];
        if (move->to == GARAGE_OUT) {
            last_move[move->from] = i;
        } else if (last != NO_MOVE && last_move[move->to] == last) {
            last_move[move->to] = shortening->earlier[last].at_from;
            last_move[move->from] = shortening->earlier[last].at_to;
            plan->moves[last].from = plan->moves[last].to;
            move->from = move->to;
        } else {
            shortening->earlier[i] = (Earlier){last, last_move[move->to]};
            last_move[move->from] = last_move[move->to] = i;
        }
    }
    drop_void_moves(plan);
}

/* A step is brought forward to extend the car's last drive, if no move since has used the spot that
 * it enters. A car leaves by extending its drive only if no other has left since. */
static void join_steps(Shortening *shortening)
{
    GaragePlan *plan = shortening->plan;
    uint32_t *last_move = shortening->last_move, last_to_leave = NO_MOVE;
    memset(last_move, 0xFF, shortening->garage->spot_count * sizeof *last_move);
    for (uint32_t i = 0; goes_on(shortening, i); i++) {
        GarageMove *move = &plan->moves[i];
        uint32_t *last_at_end = move->to == GARAGE_OUT ? &last_to_leave : &last_move[move->to];
        const uint32_t drive = last_move[move->from];
        if (drive != NO_MOVE && (*last_at_end == NO_MOVE || *last_at_end <= drive)) {
            plan->moves[drive].to = move->to;
            *last_at_end = drive;
            move->from = move->to;
        } else {
            *last_at_end = last_move[move->from] = i;
        }
    }
    drop_void_moves(plan);
}

bool shorten_plan(const Garage *garage, GaragePlan *plan, Effort *effort)
{
    uint32_t slot_count = 64;
    while (slot_count < 4 * plan->count && slot_count < MOST_SLOTS)
        slot_count *= 2;
    Arena arena = {.budget = effort->budget};
    Shortening shortening = {
        .garage = garage,
        .plan = plan,
        .effort = effort,
        .kinds = arena_take(&arena, garage->spot_count, sizeof(uint32_t)),
        .last_move = arena_take(&arena, garage->spot_count, sizeof(uint32_t)),
        .earlier = arena_take(&arena, plan->count, sizeof(Earlier)),
        .hashes = arena_take(&arena, plan->count + 1, sizeof(uint64_t)),
        .visits = arena_take(&arena, slot_count, sizeof(Visit)),
        .slot_count = slot_count,
    };
    if (arena.failed)
        effort_halt(effort, HALT_MEMORY);
    else if (garage->final)
        cut_when_done(&shortening);
    size_t before = SIZE_MAX;
    for (int pass = 0; pass < MOST_PASSES && plan->count < before; pass++) {
        before = plan->count;
        if (effort_spend(effort, plan->count + garage->spot_count / 8))
            cancel_returns(&shortening);
        if (effort_spend(effort, plan->count))
            remove_loops(&shortening);
    }
    if (garage->drives && effort_spend(effort, plan->count))
        join_steps(&shortening);
    arena_release_all(&arena);
    return !shortening.is_abandoned;
}
