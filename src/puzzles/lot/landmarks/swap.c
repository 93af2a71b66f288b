#include "puzzles/lot/landmarks/swap.h"

#include "search/compiler.h"

enum { NO_MEMBER = -1 };

typedef struct {
    Set unhit, hit_once;
    int size; /* of the chosen set */
} Tally;

SPECIALISED Tally tally_hits(const Swapper *swapper, const Pool *pool)
{
    const size_t words = words_for(pool->landmark_count);
    Tally tally = {.unhit = set_of_first(pool->landmark_count)};
    FOR_EACH_IN (member, &swapper->chosen, pool->member_count) {
        const uint64_t *hit = pool->hit_by[member].words;
        for (size_t w = 0; w < words; w++) {
            tally.hit_once.words[w] &= ~hit[w];
            tally.hit_once.words[w] |= hit[w] & tally.unhit.words[w];
            tally.unhit.words[w] &= ~hit[w];
        }
        tally.size++;
    }
    return tally;
}

/* Of some members, the one whose hits among some landmarks weigh most, or with a sign of -1 least.
 * A landmark weighs more the longer it has gone unhit, which leads the search out of dead ends. */
SPECIALISED int choose(const Swapper *swapper, const Pool *pool, const Set *members, int except,
                       const Set *landmarks, int sign)
{
    int chosen = except;
    int64_t most = INT64_MIN;
    FOR_EACH_IN (member, members, pool->member_count) {
        int64_t weight = 0;
        for (size_t w = 0; w < words_for(pool->landmark_count); w++)
            FOR_EACH_BIT (landmark, pool->hit_by[member].words[w] & landmarks->words[w])
                weight += 1 + swapper->neglect[w * WORD_BITS + landmark];
        const int64_t score = sign * weight * (1 << 24) - swapper->dropped_at[member];
        if (score > most && (int)member != except) {
            most = score;
            chosen = member;
        }
    }
    return chosen;
}

/* Notes the neglect of each, and returns one of them at random; -1 if there is none. */
SPECIALISED int pick_unhit(Swapper *swapper, const Pool *pool, const Set *unhit)
{
    int picked = -1, count = 0;
    FOR_EACH_IN (landmark, unhit, pool->landmark_count) {
        swapper->neglect[landmark]++;
        if (random_below(&swapper->random, ++count) == 0)
            picked = landmark;
    }
    return picked;
}

PER_PROCESSOR static bool swap(Swapper *swapper, const Pool *pool, int size, int most_swaps,
                               Effort *effort)
{
    int added = NO_MEMBER, dropped = NO_MEMBER;
    for (int swaps = 0; swaps < most_swaps;) {
        const Tally tally = tally_hits(swapper, pool);
        if (!effort_spend(effort, 4 + tally.size * words_for(pool->landmark_count) / 4))
            return false;
        if (tally.size > size) {
            dropped = choose(swapper, pool, &swapper->chosen, added, &tally.hit_once, -1);
            bits_remove(swapper->chosen.words, dropped);
            swapper->dropped_at[dropped] = ++swapper->swaps;
            swaps++;
            continue;
        }
        const int landmark = pick_unhit(swapper, pool, &tally.unhit);
        if (landmark < 0)
            return true;
        added = choose(swapper, pool, &pool->members_of[landmark], dropped, &tally.unhit, 1);
        bits_add(swapper->chosen.words, added);
    }
    return false;
}

bool swap_until_all_hit(Swapper *swapper, const Pool *pool, int size, int most_swaps,
                        Effort *effort)
{
    return swap(swapper, pool, size, most_swaps, effort);
}

/* The members that hit all that this one alone hits. */
static Set able_to_replace(const Pool *pool, const Tally *tally, size_t member)
{
    Set able = set_of_first(pool->member_count);
    FOR_EACH_IN (landmark, &pool->hit_by[member], pool->landmark_count)
        if (bits_has(tally->hit_once.words, landmark))
            for (size_t w = 0; w < words_for(pool->member_count); w++)
                able.words[w] &= pool->members_of[landmark].words[w];
    return able;
}

Set swap_stand_ins(const Swapper *swapper, const Pool *pool)
{
    const Tally tally = tally_hits(swapper, pool);
    Set stand_ins = {0};
    FOR_EACH_IN (member, &swapper->chosen, pool->member_count) {
        const Set able = able_to_replace(pool, &tally, member);
        for (size_t w = 0; w < words_for(pool->member_count); w++)
            stand_ins.words[w] |= able.words[w];
    }
    bits_remove(stand_ins.words, 0);
    return stand_ins;
}
