#include "puzzles/lot/landmarks/hitting.h"

#include "search/compiler.h"

#include <string.h>

enum { MEMBER_WORDS = MAX_MEMBERS / WORD_BITS };

typedef struct {
    uint64_t words[MEMBER_WORDS];
} MemberSet;

typedef struct {
    const Hitting *hitting;
    size_t landmark_words, member_words;
    uint64_t give_up_at;
    Departures *found;
} Search;

static size_t member_index(Hitting *hitting, Departure departure)
{
    size_t index = 0;
    while (index < hitting->member_count &&
           (hitting->members[index].placement != departure.placement ||
            hitting->members[index].way != departure.way))
        index++;
    if (index == hitting->member_count && index < MAX_MEMBERS)
        hitting->members[hitting->member_count++] = departure;
    return index;
}

bool hitting_add(Hitting *hitting, const Departures *landmark, size_t words)
{
    const size_t index = hitting->landmark_count;
    if (index == MAX_LANDMARKS)
        return false;
    for (Way way = 0; way < WAYS; way++)
        for (size_t w = 0; w < words; w++)
            FOR_EACH_BIT (low, landmark->by_way[way].words[w]) {
                const size_t member = member_index(hitting, (Departure){w * WORD_BITS + low, way});
                if (member == MAX_MEMBERS)
                    return false;
                bits_add(hitting->members_of[index], member);
                bits_add(hitting->hit_by[member].words, index);
            }
    hitting->landmark_count++;
    return true;
}

PER_PROCESSOR static HittingResult search(const Search *s, LandmarkSet open, MemberSet usable,
                                          int size)
{
    const Hitting *h = s->hitting;
    uint16_t order[MAX_LANDMARKS], sizes[MAX_LANDMARKS];
    int count = 0, starts[66] = {0};
    for (size_t w = 0; w < s->landmark_words; w++)
        FOR_EACH_BIT (low, open.words[w]) {
            int n = 0;
            for (size_t m = 0; m < s->member_words; m++)
                n += __builtin_popcountll(h->members_of[w * 64 + low][m] & usable.words[m]);
            n = n > 63 ? 63 : n;
            sizes[w * 64 + low] = n;
            starts[n + 1]++;
            count++;
        }
    if (!count)
        return HITTING_FOUND;
    if (starts[1])
        return HITTING_IMPOSSIBLE;
    if (!effort_spend(h->effort, 10 + count) || h->effort->work > s->give_up_at)
        return HITTING_UNDECIDED;
    for (int i = 1; i < 65; i++)
        starts[i] += starts[i - 1];
    for (size_t w = 0; w < s->landmark_words; w++)
        FOR_EACH_BIT (low, open.words[w])
            order[starts[sizes[w * 64 + low]]++] = w * 64 + low;
    MemberSet free = usable;
    int bound = 0;
    for (int i = 0; i < count; i++) {
        uint64_t shared = 0;
        for (size_t m = 0; m < s->member_words; m++)
            shared |= h->members_of[order[i]][m] & usable.words[m] & ~free.words[m];
        if (shared)
            continue;
        bound++;
        for (size_t m = 0; m < s->member_words; m++)
            free.words[m] &= ~h->members_of[order[i]][m];
    }
    if (bound > size)
        return HITTING_IMPOSSIBLE;
    if (bound == size)
        for (size_t m = 0; m < s->member_words; m++)
            usable.words[m] &= ~free.words[m];
    MemberSet left;
    for (size_t m = 0; m < s->member_words; m++)
        left.words[m] = h->members_of[order[0]][m] & usable.words[m];
    for (;;) {
        int best = -1, most = 0;
        for (size_t m = 0; m < s->member_words; m++)
            FOR_EACH_BIT (low, left.words[m]) {
                int n = 0;
                for (size_t w = 0; w < s->landmark_words; w++)
                    n += __builtin_popcountll(h->hit_by[m * 64 + low].words[w] & open.words[w]);
                if (n > most)
                    most = n, best = m * 64 + low;
            }
        if (best < 0)
            return HITTING_IMPOSSIBLE;
        LandmarkSet rest;
        for (size_t w = 0; w < s->landmark_words; w++)
            rest.words[w] = open.words[w] & ~h->hit_by[best].words[w];
        const HittingResult result = search(s, rest, usable, size - 1);
        if (result == HITTING_FOUND)
            departures_add(s->found, h->members[best]);
        if (result != HITTING_IMPOSSIBLE)
            return result;
        for (size_t m = 0; m < s->member_words; m++)
            FOR_EACH_BIT (low, left.words[m])
                if (!bits_intersect(h->hit_by[m * 64 + low].words, rest.words, s->landmark_words))
                    left.words[m] ^= UINT64_C(1) << low, usable.words[m] ^= UINT64_C(1) << low;
    }
}

HittingResult hitting_find(Hitting *hitting, int size, uint64_t work, Departures *found)
{
    const Search s = {hitting, (hitting->landmark_count + 63) / 64,
                      (hitting->member_count + 63) / 64, hitting->effort->work + work, found};
    LandmarkSet open = {0};
    for (size_t i = 0; i < hitting->landmark_count; i++)
        bits_add(open.words, i);
    MemberSet usable;
    memset(&usable, 0xFF, sizeof usable);
    *found = (Departures){0};
    return search(&s, open, usable, size);
}
