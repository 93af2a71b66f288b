#include "puzzles/lot/landmarks/pool.h"

#include <stdlib.h>
#include <string.h>

void pool_init(Pool *pool)
{
    pool->landmark_count = 0;
    pool->member_count = 1;
    memset(pool->member_of, 0, sizeof pool->member_of);
    pool->departure_counts[0] = UINT16_MAX;
    pool->hit_by[0] = (Set){0};
}

static void add_hit(Pool *pool, size_t member, size_t landmark)
{
    bits_add(pool->members_of[landmark].words, member);
    bits_add(pool->hit_by[member].words, landmark);
}

/* Makes a new member of some of an old one's departures. */
static size_t split(Pool *pool, size_t old, size_t departures)
{
    const size_t member = pool->member_count++;
    pool->departure_counts[old] -= departures;
    pool->departure_counts[member] = departures;
    pool->hit_by[member] = (Set){0};
    FOR_EACH_IN (landmark, &pool->hit_by[old], pool->landmark_count)
        add_hit(pool, member, landmark);
    return member;
}

bool pool_add(Pool *pool, const Departures *landmark, size_t words)
{
    if (pool->landmark_count == MAX_LANDMARKS)
        return false;
    uint16_t inside[MAX_MEMBERS] = {0}, heir[MAX_MEMBERS] = {0};
    for (Way way = 0; way < WAYS; way++)
        FOR_EACH_IN (placement, &landmark->by_way[way], words * WORD_BITS)
            inside[pool->member_of[way][placement]]++;
    pool->members_of[pool->landmark_count] = (Set){0};
    for (size_t old = 0, count = pool->member_count; old < count; old++) {
        if (inside[old] == 0)
            continue;
        if (pool->member_count == MAX_MEMBERS)
            return false;
        heir[old] = inside[old] < pool->departure_counts[old] ? split(pool, old, inside[old]) : old;
        add_hit(pool, heir[old], pool->landmark_count);
    }
    for (Way way = 0; way < WAYS; way++)
        FOR_EACH_IN (placement, &landmark->by_way[way], words * WORD_BITS)
            pool->member_of[way][placement] = heir[pool->member_of[way][placement]];
    pool->landmark_count++;
    return true;
}

Departures pool_departures(const Pool *pool, const Set *members, size_t words)
{
    Departures departures = {0};
    for (Way way = 0; way < WAYS; way++)
        for (size_t placement = 0; placement < words * WORD_BITS; placement++)
            if (bits_has(members->words, pool->member_of[way][placement]))
                departures_add(&departures, (Departure){placement, way});
    return departures;
}

Departures pool_likeliest(const Pool *pool, const Set *members, const Pairs *pairs)
{
    const Placements *placements = pairs->placements;
    const Departures all = pool_departures(pool, members, pairs->words);
    Departure nearest[MAX_MEMBERS];
    uint8_t distances[MAX_MEMBERS];
    memset(distances, UINT8_MAX, sizeof distances);
    for (Way way = 0; way < WAYS; way++)
        FOR_EACH_IN (placement, &all.by_way[way], pairs->words * WORD_BITS) {
            const size_t member = pool->member_of[way][placement];
            const int start = placements->lot->start.of[placements->car_of[placement]];
            const int distance = abs(placement_position(placements, placement) - start);
            if (distance < distances[member]) {
                distances[member] = distance;
                nearest[member] = (Departure){placement, way};
            }
        }
    Departures likeliest = {0};
    FOR_EACH_IN (member, members, pool->member_count)
        departures_add(&likeliest, nearest[member]);
    pairs->effort->work += 20 + pairs->words * 10;
    return likeliest;
}
