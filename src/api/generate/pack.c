#include "api/generate/pack.h"

#include "api/generate/order.h"
#include "api/request/open.h"
#include "api/request/values.h"

#include <sys/param.h>

enum {
    MOST_BODY_BYTES = 64 << 10,
    /* A part's puzzles come from one climb, which is quick but makes them kin. So a pack of up to
     * this many has a climb for each puzzle, and a larger one has at least this many climbs. */
    FEWEST_PARTS = 100,
    LARGEST_PART = 128,
    REPEATS_BEFORE_RESTART = 6,
    /* Repeats in a row that show a level to have run out. A long pack meets more by chance. */
    FEWEST_REPEATS = 30,
    MOST_REPEATS = 600,
    PUZZLES_PER_REPEAT = 10,
};

struct Pack {
    Call call;
    Request request;
    Order order;
    size_t count, part_size;
    Arena arena;

    /* The rest change as parts are written. */
    int least_moves; /* easier puzzles have run out */
    Generator spare; /* makes the replacements */
    size_t slot_count;
    uint64_t fingerprints[]; /* open addressing; 0 is a free slot */
};

struct PackPart {
    size_t first, count;
    Effort effort; /* as the last puzzle left it */
    Generated drafts[];
};

static bool read_pack(Request *request, Order *order)
{
    return read_order(request, order) &&
           fields_require(request, &request->fields, ONLY(FIELD_PACK_SIZE));
}

static uint64_t seed_of_part(const Pack *pack, size_t index)
{
    return random_next(&(Random){random_next(&(Random){pack->order.seed}) + index});
}

Pack *pack_open(const Call *call, Budget *budget, Reply *refusal)
{
    Request request;
    Order order;
    Effort effort = {.budget = budget};
    if (call->body.size > MOST_BODY_BYTES) {
        problem_set(&request.problem, PROBLEM_BODY_TOO_LARGE,
                    "The body is too long to be an order for a pack.");
        problem_write(&request.problem, call, refusal);
        return NULL;
    }
    if (!request_open(&request, call, &effort, refusal, ORDER_FIELDS | ONLY(FIELD_PACK_SIZE)) ||
        !read_pack(&request, &order)) {
        request_write_refusal(&request);
        request_close(&request);
        return NULL;
    }
    const size_t count = (size_t)request.fields.of[FIELD_PACK_SIZE].number;
    Arena arena = {.budget = budget};
    Pack *pack = arena_take_zeroed(&arena, 1, sizeof *pack + 2 * count * sizeof(uint64_t));
    if (!pack) {
        refusal->body.failed = true;
        request_close(&request);
        return NULL;
    }
    pack->call = *call;
    pack->request = request;
    pack->request.call = &pack->call;
    pack->order = order;
    pack->count = count;
    pack->part_size = MAX(1, MIN(count / FEWEST_PARTS, LARGEST_PART));
    pack->arena = arena;
    pack->slot_count = 2 * count;
    generator_start(&pack->spare, &order.recipe, seed_of_part(pack, SIZE_MAX));
    return pack;
}

void pack_close(Pack *pack)
{
    Arena arena = pack->arena;
    request_close(&pack->request);
    arena_release_all(&arena);
}

size_t pack_size(const Pack *pack)
{
    return pack->count;
}

size_t pack_part_count(const Pack *pack)
{
    return howmany(pack->count, pack->part_size);
}

/* Each optimum gets as many puzzles as the next; a short pack still spans the whole range. */
static int moves_of_puzzle(const Pack *pack, size_t index)
{
    const Interval moves = pack->order.recipe.moves;
    const size_t levels = (size_t)moves.high - (size_t)moves.low + 1;
    if (pack->count >= levels)
        return moves.low + (int)(index * levels / pack->count);
    return moves.low + (int)(index * (levels - 1) / MAX(pack->count - 1, 1));
}

/* The effort for one puzzle. Give it back with `effort_settle`. */
static Effort effort_for_puzzle(const Pack *pack, const Effort *effort)
{
    Effort own = *effort;
    request_limit_time(&pack->request, monotonic_ns(), &own);
    return own;
}

PackPart *pack_draft(const Pack *pack, size_t index, Effort *effort, Arena *arena)
{
    const size_t first = index * pack->part_size, count = MIN(pack->part_size, pack->count - first);
    PackPart *part = arena_take(arena, 1, sizeof *part + count * sizeof *part->drafts);
    if (!part)
        return NULL;
    *part = (PackPart){.first = first};
    Generator generator;
    generator_start(&generator, &pack->order.recipe, seed_of_part(pack, index));
    do {
        part->effort = effort_for_puzzle(pack, effort);
        part->drafts[part->count] = generator_next(
            &generator, moves_of_puzzle(pack, first + part->count), &part->effort, arena);
        effort_settle(effort, &part->effort);
    } while (part->drafts[part->count++].outcome == OUTCOME_SOLVED && part->count < count);
    return part;
}

/* False if the pack has it already. */
static bool admit(Pack *pack, uint64_t fingerprint)
{
    const uint64_t key = MAX(fingerprint, 1);
    size_t slot = key % pack->slot_count;
    for (; pack->fingerprints[slot] != 0; slot = (slot + 1) % pack->slot_count)
        if (pack->fingerprints[slot] == key)
            return false;
    pack->fingerprints[slot] = key;
    return true;
}

/* Where the puzzles of one optimum run out, as the few of one or two moves soon do, their places go
 * to the next. Past the end of the range, this returns no puzzle and the effort is not halted. */
static Generated replacement(Pack *pack, int moves, Effort *effort, Arena *arena)
{
    const int patience =
        (int)MIN(FEWEST_REPEATS + pack->call.line / PUZZLES_PER_REPEAT, MOST_REPEATS);
    for (moves = MAX(moves, pack->least_moves); moves <= pack->order.recipe.moves.high;
         pack->least_moves = ++moves)
        for (int repeats = 0; repeats < patience; repeats++) {
            const Generated generated = generator_next(&pack->spare, moves, effort, arena);
            if (generated.outcome != OUTCOME_SOLVED || admit(pack, generated.puzzle.fingerprint))
                return generated;
            arena_release(arena, generated.puzzle.plan.slides);
            /* One climb can keep to puzzles that the pack has, though there are many elsewhere. */
            if ((repeats + 1) % REPEATS_BEFORE_RESTART == 0)
                generator_start(&pack->spare, &pack->order.recipe,
                                random_next(&pack->spare.random));
        }
    return (Generated){.outcome = OUTCOME_LIMIT_REACHED};
}

static bool write_puzzle(Pack *pack, const PackPart *part, size_t index, Effort *effort)
{
    Request *request = &pack->request;
    const int moves = moves_of_puzzle(pack, part->first + index);
    Generated generated = part->drafts[index];
    Effort own =
        generated.outcome == OUTCOME_SOLVED ? effort_for_puzzle(pack, effort) : part->effort;
    Arena arena = {.budget = effort->budget};
    if (generated.outcome == OUTCOME_SOLVED &&
        (moves < pack->least_moves || !admit(pack, generated.puzzle.fingerprint))) {
        generated = replacement(pack, moves, &own, &arena);
        effort_settle(effort, &own);
    }
    if (own.halt == HALT_FAULT)
        effort_fault(effort, own.fault);
    pack->call.line = part->first + index + 1;
    request->effort = &own;
    const bool is_written =
        reply_generated(request, &pack->order, &generated, own.halt == HALT_NONE);
    if (!is_written)
        request_write_refusal(request);
    request->effort = NULL;
    arena_release_all(&arena);
    return is_written && generated.outcome == OUTCOME_SOLVED;
}

bool pack_write(Pack *pack, PackPart *part, Effort *effort, Reply *reply)
{
    pack->request.reply = reply;
    for (size_t i = 0; i < part->count; i++)
        if (!write_puzzle(pack, part, i, effort))
            return false;
    return true;
}
