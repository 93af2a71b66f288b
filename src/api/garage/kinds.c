#include "api/garage/kinds.h"

#include "api/entropy.h"

#include <sys/param.h>

static uint64_t key[2];

void kinds_init(void)
{
    key[0] = entropy();
    key[1] = entropy();
}

static uint64_t mix(uint64_t a, uint64_t b)
{
    const unsigned __int128 product = (unsigned __int128)(a ^ key[0]) * (b ^ key[1]);
    return (uint64_t)(product >> 64) ^ (uint64_t)product;
}

static uint64_t hash(Text text)
{
    uint64_t bits = mix(text.size, 0);
    for (size_t at = 0; at < text.size; at += sizeof bits) {
        uint64_t word = 0;
        for (size_t i = at; i < MIN(at + sizeof word, text.size); i++)
            word = word << 8 | (uint8_t)text.bytes[i];
        bits = mix(bits, word);
    }
    return mix(bits, 0);
}

bool kinds_begin(Kinds *kinds, size_t most, Id empty, Pool *pool)
{
    size_t slot_count = 1;
    while (slot_count <= most + most / 4)
        slot_count *= 2;
    *kinds = (Kinds){.count = 1, .slot_mask = (uint32_t)slot_count - 1};
    kinds->ids = arena_take(&pool->arena, most + 1, sizeof *kinds->ids);
    kinds->slots = arena_take_zeroed(&pool->arena, slot_count, sizeof *kinds->slots);
    if (pool->arena.failed)
        return false;
    kinds->ids[GARAGE_EMPTY] = empty;
    return true;
}

/* The slot that holds the id's kind, or the free one where it belongs. */
static inline uint32_t *find_slot(const Kinds *kinds, Id id, uint32_t at)
{
    while (kinds->slots[at] && !id_equals(kinds->ids[kinds->slots[at]], id))
        at = (at + 1) & kinds->slot_mask;
    return &kinds->slots[at];
}

uint32_t kinds_find(const Kinds *kinds, Id id)
{
    return *find_slot(kinds, id, hash(id.text) & kinds->slot_mask);
}

static uint32_t find_or_add(Kinds *kinds, Id id, uint32_t at)
{
    uint32_t *slot = find_slot(kinds, id, at);
    if (*slot == 0) {
        kinds->ids[kinds->count] = id;
        *slot = kinds->count++;
    }
    return *slot;
}

/* A look-up misses the cache for the slot, the id and its text in turn, so each is fetched early.
 */
void kinds_number(Kinds *kinds, const Id *ids, size_t count, uint32_t *spots)
{
    enum { LEAD = 8 };
    for (size_t i = 0; i < count; i++)
        spots[i] = hash(ids[i].text) & kinds->slot_mask;
    for (size_t i = 0; i < count; i++) {
        if (i + 3 * LEAD < count) {
            __builtin_prefetch(&kinds->slots[spots[i + 3 * LEAD]]);
            __builtin_prefetch(&kinds->ids[kinds->slots[spots[i + 2 * LEAD]]]);
            __builtin_prefetch(kinds->ids[kinds->slots[spots[i + LEAD]]].text.bytes);
        }
        spots[i] = is_empty_spot(ids[i]) || id_equals(ids[i], kinds->ids[GARAGE_EMPTY])
                       ? GARAGE_EMPTY
                       : find_or_add(kinds, ids[i], spots[i]);
    }
}
