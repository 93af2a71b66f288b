#include "puzzles/lot/landmarks/pool.h"

/* MAX_MEMBERS if the departure is new and there is no room for it. */
static size_t member_for(Pool *pool, Departure departure)
{
    size_t member = 0;
    while (member < pool->member_count && (pool->members[member].placement != departure.placement ||
                                           pool->members[member].way != departure.way))
        member++;
    if (member == pool->member_count && member < MAX_MEMBERS) {
        pool->members[member] = departure;
        pool->hit_by[member] = (Set){0};
        pool->member_count++;
    }
    return member;
}

bool pool_add(Pool *pool, const Departures *landmark, size_t words)
{
    if (pool->landmark_count == MAX_LANDMARKS)
        return false;
    const size_t index = pool->landmark_count++;
    pool->members_of[index] = (Set){0};
    for (Way way = 0; way < WAYS; way++)
        for (size_t w = 0; w < words; w++)
            FOR_EACH_BIT (low, landmark->by_way[way].words[w]) {
                const size_t member = member_for(pool, (Departure){w * WORD_BITS + low, way});
                if (member == MAX_MEMBERS)
                    return false;
                bits_add(pool->members_of[index].words, member);
                bits_add(pool->hit_by[member].words, index);
            }
    return true;
}

Departures pool_departures(const Pool *pool, const Set *members)
{
    Departures departures = {0};
    FOR_EACH_IN (member, members, pool->member_count)
        departures_add(&departures, pool->members[member]);
    return departures;
}
