#include "puzzles/garage/plan/wilson.h"

enum { THETA_0_SPOTS = 7, NEAR_MISS = 32 };

bool find_rotation(const uint32_t *have, const uint32_t *want, uint32_t count, Effort *effort,
                   int32_t *rotation)
{
    /* The car and the place at which a near miss failed are tried first. They mostly fail again,
     * which keeps a repeating pattern with one flaw from taking quadratic time. */
    uint32_t car = 0, place = 0;
    for (uint32_t tried = 0; tried < count && effort_spend(effort, 1); tried++) {
        *rotation = tried % 2 ? (int32_t)(tried / 2 + 1) : -(int32_t)(tried / 2);
        const uint32_t shift = (count + *rotation) % count;
        if (!garage_suits(want[(car + shift) % count], have[car]) ||
            !garage_suits(want[place], have[(place + count - shift) % count]))
            continue;
        uint32_t suited = 0;
        while (suited < count && garage_suits(want[(suited + shift) % count], have[suited]))
            suited++;
        if (suited == count)
            return true;
        if (suited >= NEAR_MISS) {
            car = suited;
            place = (suited + shift) % count;
        }
        effort_spend(effort, suited / 4);
    }
    *rotation = 0;
    return count == 0;
}

bool needs_odd_permutation(const uint32_t *have, const uint32_t *want, uint32_t count,
                           uint32_t *by_kind)
{
    uint32_t free_count = 0, free_place = 0;
    bool has_twins = false;
    for (uint32_t i = 0; i < count; i++) {
        free_count += want[i] == GARAGE_ANY;
        free_place = want[i] == GARAGE_ANY ? i + 1 : free_place;
    }
    /* Each car's place, plus one. */
    for (uint32_t i = 0; i < count; i++) {
        has_twins |= by_kind[have[i]] != 0;
        by_kind[have[i]] = free_count > 0 ? free_place : 1;
    }
    for (uint32_t i = 0; i < count; i++)
        if (want[i] != GARAGE_ANY)
            by_kind[want[i]] = i + 1;
    /* A permutation takes as many swaps as it has items, less its cycles. */
    uint32_t swaps = count;
    for (uint32_t i = 0; i < count; i++) {
        swaps -= by_kind[have[i]] != 0;
        for (uint32_t *place = &by_kind[have[i]]; *place != 0;) {
            const uint32_t next_kind = have[*place - 1];
            *place = 0;
            place = &by_kind[next_kind];
        }
    }
    return !has_twins && free_count < 2 && swaps % 2 == 1;
}

/* The block, with its spots numbered from 0. */
typedef struct {
    uint32_t spots[THETA_0_SPOTS], have[THETA_0_SPOTS], want[THETA_0_SPOTS];
    bool is_lane[THETA_0_SPOTS][THETA_0_SPOTS];
    int entrance;
    Theta0Tour *tour;
    Effort *effort;
} Theta0;

static bool is_arranged(const Theta0 *theta)
{
    for (int i = 0; i < THETA_0_SPOTS; i++)
        if (i != theta->entrance && !garage_suits(theta->want[i], theta->have[i]))
            return false;
    return true;
}

/* Most spots leave no choice but to go on, so there are only a few thousand tours. */
static bool extend_tour(Theta0 *theta, int empty, int previous, uint32_t moves)
{
    theta->tour->spots[moves] = theta->spots[empty];
    effort_spend(theta->effort, 1);
    if (moves == theta->tour->moves)
        return empty == theta->entrance && is_arranged(theta);
    for (int next = 0; next < THETA_0_SPOTS; next++) {
        if (!theta->is_lane[empty][next] || next == previous)
            continue;
        const uint32_t kind = theta->have[empty] = theta->have[next];
        if (extend_tour(theta, next, empty, moves + 1))
            return true;
        theta->have[next] = kind;
    }
    return false;
}

bool find_theta_0_tour(const Layout *layout, uint32_t block, uint32_t entrance,
                       const uint32_t *kinds, const uint32_t *goal, Effort *effort,
                       Theta0Tour *tour)
{
    Theta0 theta = {.tour = tour, .effort = effort};
    layout_list_block(layout, block, theta.spots);
    for (int i = 0; i < THETA_0_SPOTS; i++) {
        theta.have[i] = kinds[theta.spots[i]];
        theta.want[i] = goal[theta.spots[i]];
        theta.entrance = theta.spots[i] == entrance ? i : theta.entrance;
        for (int k = 0; k < THETA_0_SPOTS; k++)
            theta.is_lane[i][k] = roads_join(layout->roads, theta.spots[i], theta.spots[k]);
    }
    for (tour->moves = 0; tour->moves <= THETA_0_LONGEST_TOUR; tour->moves++)
        if (extend_tour(&theta, theta.entrance, -1, 0))
            return true;
    return false;
}
