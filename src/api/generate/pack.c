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
    /* One climb can keep to puzzles that are known, though there are many elsewhere. */
    REPEATS_BEFORE_RESTART = 6,
    REPEATS_IN_A_DRAFT = 12,
    /* Repeats in a row that show an optimum to have run out. A long pack meets more by chance. */
    FEWEST_REPEATS = 300,
    MOST_REPEATS = 1000,
    PUZZLES_PER_REPEAT = 10,
};

/* A source of puzzles that all differ. */
typedef struct {
    Generator generator;
    size_t slot_count;      /* twice the puzzles that it will make */
    uint64_t *fingerprints; /* open addressing; 0 is a free slot */
} Supplier;

struct Pack {
    Call call;
    Request request;
    Order order;
    size_t count, part_size;
    Arena arena;

    /* The rest change as parts are written. */
    int least_moves; /* easier puzzles have run out */
    Supplier spare;  /* knows every puzzle that is written, and makes the replacements */
    uint64_t fingerprints[];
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
    pack->spare.slot_count = 2 * count;
    pack->spare.fingerprints = pack->fingerprints;
    generator_start(&pack->spare.generator, &order.recipe, seed_of_part(pack, SIZE_MAX));
    return pack;
}

void pack_close(Pack *pack)
{
    request_close(&pack->request);
    arena_release_all(&pack->arena);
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

/* False if the supplier knows it already. */
static bool admit(Supplier *supplier, uint64_t fingerprint)
{
    const uint64_t key = MAX(fingerprint, 1);
    size_t slot = key % supplier->slot_count;
    for (; supplier->fingerprints[slot] != 0; slot = (slot + 1) % supplier->slot_count)
        if (supplier->fingerprints[slot] == key)
            return false;
    supplier->fingerprints[slot] = key;
    return true;
}

/* After `patience` repeats in a row, this returns no puzzle and the effort is not halted. */
static Generated next_distinct(Supplier *supplier, int moves, int patience, Effort *effort,
                               Arena *arena)
{
    Generator *generator = &supplier->generator;
    for (int repeats = 1; repeats <= patience; repeats++) {
        const Generated generated = generator_next(generator, moves, effort, arena);
        if (generated.outcome != OUTCOME_SOLVED || admit(supplier, generated.puzzle.fingerprint))
            return generated;
        arena_release(arena, generated.puzzle.plan.slides);
        if (repeats % REPEATS_BEFORE_RESTART == 0) {
            const Recipe recipe = generator->recipe;
            generator_start(generator, &recipe, random_next(&generator->random));
        }
    }
    return (Generated){.outcome = OUTCOME_LIMIT_REACHED};
}

PackPart *pack_draft(const Pack *pack, size_t index, Effort *effort, Arena *arena)
{
    const size_t first = index * pack->part_size, count = MIN(pack->part_size, pack->count - first);
    PackPart *part = arena_take(arena, 1, sizeof *part + count * sizeof *part->drafts);
    if (!part)
        return NULL;
    *part = (PackPart){.first = first};
    uint64_t fingerprints[2 * LARGEST_PART] = {0};
    Supplier supplier = {.slot_count = 2 * count, .fingerprints = fingerprints};
    generator_start(&supplier.generator, &pack->order.recipe, seed_of_part(pack, index));
    do {
        part->effort = effort_for_puzzle(pack, effort);
        part->drafts[part->count] =
            next_distinct(&supplier, moves_of_puzzle(pack, first + part->count), REPEATS_IN_A_DRAFT,
                          &part->effort, arena);
        effort_settle(effort, &part->effort);
    } while (++part->count < count && part->effort.halt == HALT_NONE);
    return part;
}

/* Where the puzzles of one optimum run out, as the few of one or two moves soon do, their places go
 * to the next. Past the end of the range, this returns no puzzle and the effort is not halted. */
static Generated replacement(Pack *pack, int moves, Effort *effort, Arena *arena)
{
    const int patience =
        (int)MIN(FEWEST_REPEATS + pack->call.line / PUZZLES_PER_REPEAT, MOST_REPEATS);
    for (moves = MAX(moves, pack->least_moves); moves <= pack->order.recipe.moves.high;
         pack->least_moves = ++moves) {
        const Generated generated = next_distinct(&pack->spare, moves, patience, effort, arena);
        if (generated.outcome == OUTCOME_SOLVED || effort->halt != HALT_NONE)
            return generated;
    }
    return (Generated){.outcome = OUTCOME_LIMIT_REACHED};
}

static bool write_puzzle(Pack *pack, const PackPart *part, size_t index, Effort *effort)
{
    Request *request = &pack->request;
    const int moves = moves_of_puzzle(pack, part->first + index);
    Generated generated = part->drafts[index];
    const bool is_cut_short = index + 1 == part->count && part->effort.halt != HALT_NONE;
    Effort own = is_cut_short ? part->effort : effort_for_puzzle(pack, effort);
    Arena arena = {.budget = effort->budget};
    if (!is_cut_short && (generated.outcome != OUTCOME_SOLVED || moves < pack->least_moves ||
                          !admit(&pack->spare, generated.puzzle.fingerprint))) {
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
