#include "api/request/garage/kinds.h"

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
        memcpy(&word, text.bytes + at, MIN(sizeof word, text.size - at));
        bits = mix(bits, word);
    }
    return mix(bits, 0);
}

bool kinds_begin(Kinds *kinds, size_t most, Pool *pool)
{
    *kinds = (Kinds){.count = 1, .slot_bits = 1};
    while ((size_t)1 << kinds->slot_bits < 2 * most)
        kinds->slot_bits++;
    const size_t slot_bytes = sizeof *kinds->slots << kinds->slot_bits;
    kinds->ids = pool_take(pool, (most + 1) * sizeof *kinds->ids);
    kinds->slots = pool_take(pool, slot_bytes);
    if (kinds->slots)
        memset(kinds->slots, 0, slot_bytes);
    return kinds->slots != NULL;
}

uint32_t kinds_number(Kinds *kinds, Id id)
{
    const size_t mask = ((size_t)1 << kinds->slot_bits) - 1;
    size_t at = hash(id.text) & mask;
    for (; kinds->slots[at]; at = (at + 1) & mask)
        if (id_equals(kinds->ids[kinds->slots[at]], id))
            return kinds->slots[at];
    kinds->ids[kinds->count] = id;
    return kinds->slots[at] = kinds->count++;
}
