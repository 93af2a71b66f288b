#include "puzzles/lot/best/jam.h"

#include "puzzles/lot/best/step.h"

enum { BATCH = 64, FIRST_MAX_STATES = 1 << 15, RANGE_BIAS = 6, MOST_MAX_STATES = 1 << 20 };

Jam jam_open(const Pairs *pairs, const uint32_t *uses, Effort *effort)
{
    return (Jam){
        .pairs = pairs, .uses = uses, .bfs = bfs_open(1, effort), .max_states = FIRST_MAX_STATES};
}

void jam_close(Jam *jam)
{
    jam->member_count = 0;
    bfs_close(&jam->bfs);
}

static size_t placement_in(const Jam *jam, uint64_t state, Member member)
{
    return jam->pairs->placements->ranges[member.car].first_bit +
           (state >> member.shift & low_bits(member.width));
}

/* Finds the placements that can stand with all the members. */
SPECIALISED void find_room(const Jam *jam, uint64_t state, Cube *room)
{
    const Pairs *pairs = jam->pairs;
    for (size_t v = 0; v < pairs->vectors; v++) {
        Vector shared = ~(Vector){0};
        for (int i = 0; i < jam->member_count; i++)
            shared &= pairs->rows[placement_in(jam, state, jam->members[i]) * pairs->vectors + v];
        room->vectors[v] = shared;
    }
}

PER_PROCESSOR static bool expand(void *puzzle, size_t first, size_t end)
{
    Jam *jam = puzzle;
    Bfs *bfs = &jam->bfs;
    const Placements *placements = jam->pairs->placements;
    if (!bfs_reserve(bfs, (end - first) * 2 * jam->member_count))
        return false;
    size_t next = bfs->count;
    for (size_t index = first; index < end; index++) {
        const uint64_t state = bfs->states[index];
        if (bits_has(placements->goal, placement_in(jam, state, jam->members[0]))) {
            jam->solved = index;
            return false;
        }
        Cube room;
        find_room(jam, state, &room);
        for (int i = 0; i < jam->member_count; i++) {
            const Member member = jam->members[i];
            const Range range = placements->ranges[member.car];
            const size_t from = placement_in(jam, state, member);
            for (int way = -1; way <= 1; way += 2) {
                if (from + way - range.first_bit >= range.count)
                    continue;
                bfs->states[next] = state + ((uint64_t)way << member.shift);
                bfs->parents[next] = index;
                Cube landing;
                next +=
                    step_lands(jam->pairs, &room, from, from + way, &landing, jam->pairs->vectors);
            }
        }
    }
    bfs->effort->work += (end - first) * jam->member_count * (placements->words + 8) / 8;
    return bfs_admit(bfs, next - bfs->count);
}

/* Grows each run of `seeds` as far as `room` allows, within one car's bits. */
static uint64_t flood(uint64_t seeds, uint64_t room)
{
    for (uint64_t before = 0; seeds != before;) {
        before = seeds;
        seeds = (seeds | seeds << 1 | seeds >> 1) & room;
    }
    return seeds;
}

/* Follows the members' solution back to the start, and leaves in `dodges` where each car could
 * then be so as to keep out of their way all along. */
static void find_dodges(const Jam *jam, uint64_t *dodges)
{
    const Placements *placements = jam->pairs->placements;
    for (int car = 0; car < placements->lot->car_count; car++)
        dodges[car] = range_mask(placements->ranges[car]);
    for (uint32_t index = jam->solved; index != BFS_NONE; index = jam->bfs.parents[index]) {
        Cube room;
        find_room(jam, jam->bfs.states[index], &room);
        for (int car = 0; car < placements->lot->car_count; car++) {
            const Range range = placements->ranges[car];
            const uint64_t own_room = room.words[range_word(range)] & range_mask(range);
            dodges[car] = flood(dodges[car] & own_room, own_room);
        }
        jam->bfs.effort->work += placements->lot->car_count;
    }
}

static bool is_member(const Jam *jam, int car)
{
    for (int i = 0; i < jam->member_count; i++)
        if (jam->members[i].car == car)
            return true;
    return false;
}

/* Of the cars that spoil the members' solution, or else of all, the one that has hindered the
 * descent most. -1 if all are members. */
static int choose_recruit(const Jam *jam)
{
    const Placements *placements = jam->pairs->placements;
    const Lot *lot = placements->lot;
    uint64_t dodges[LOT_MAX_CARS];
    find_dodges(jam, dodges);
    int chosen = -1;
    int64_t best = -1;
    for (int car = 0; car < lot->car_count; car++) {
        const bool spoils =
            !(dodges[car] >> placement_of(placements, car, lot->start.of[car]) % WORD_BITS & 1);
        const uint32_t uses = jam->uses[2 * car] + jam->uses[2 * car + 1];
        /* A long range multiplies the states more. */
        const int64_t score =
            ((int64_t)spoils << 32) + uses / (RANGE_BIAS + placements->ranges[car].count);
        if (score > best && !is_member(jam, car)) {
            best = score;
            chosen = car;
        }
    }
    return chosen;
}

/* Starts the search afresh with one more member. False if a state has no room for it. */
static bool recruit(Jam *jam, int car)
{
    const Placements *placements = jam->pairs->placements;
    const Member last = jam->member_count ? jam->members[jam->member_count - 1] : (Member){0};
    const int shift = last.shift + last.width;
    const int width = WORD_BITS - __builtin_clzll((placements->ranges[car].count - 1) | 1);
    if (shift + width > WORD_BITS)
        return false;
    jam->members[jam->member_count++] = (Member){car, shift, width};
    uint64_t start = 0;
    for (int i = 0; i < jam->member_count; i++) {
        const Member member = jam->members[i];
        const int offset =
            placements->lot->start.of[member.car] - placements->ranges[member.car].lowest;
        start |= (uint64_t)offset << member.shift;
    }
    bfs_close(&jam->bfs);
    jam->solved = BFS_NONE;
    return bfs_add_root(&jam->bfs, &start);
}

/* The next try starts from the target alone, by when the descent may point at other cars. */
static void give_up(Jam *jam)
{
    jam_close(jam);
    if (jam->max_states < MOST_MAX_STATES)
        jam->max_states += jam->max_states / 2;
}

bool jam_advance(Jam *jam)
{
    if (jam->member_count == 0 && !recruit(jam, jam->pairs->placements->lot->target)) {
        give_up(jam);
        return false;
    }
    bfs_advance(&jam->bfs, BATCH, expand, jam);
    if (jam->solved != BFS_NONE) {
        const int car = choose_recruit(jam);
        if (car < 0 || !recruit(jam, car))
            give_up(jam);
        return false;
    }
    if (bfs_is_exhausted(&jam->bfs))
        return true;
    if (jam->bfs.count > jam->max_states)
        give_up(jam);
    return false;
}
