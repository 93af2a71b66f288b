#include "puzzles/garage/rearrange/meet.h"

#include "puzzles/garage/rearrange/front.h"

enum { FORWARD, BACKWARD };

typedef struct {
    Front fronts[2];
    size_t meeting[2]; /* the shared state's index in each */
    Effort *effort;
    GarageAnswer *answer;
} Search;

static size_t waiting_in(const Front *front)
{
    return front->bfs.count - front->bfs.head;
}

static void raise_bound(GarageAnswer *answer, size_t bound)
{
    if ((int)bound > answer->bounds.lower_bound)
        answer->bounds.lower_bound = (int)bound;
}

/* Looks for a state of this side's newest layer that the other side has found. */
static bool find_meeting(Search *search, int side)
{
    const Bfs *bfs = &search->fronts[side].bfs;
    for (size_t i = bfs->head; i < bfs->count && effort_spend(search->effort, bfs->words); i++) {
        search->meeting[side] = i;
        search->meeting[!side] = bfs_find(&search->fronts[!side].bfs, bfs_state(bfs, i));
        if (search->meeting[!side] != BFS_NONE)
            return true;
    }
    return false;
}

/* Every solution within the bound survives on both sides, so the first meeting is a shortest one.
 * If there is none, the answer's lower bound passes this bound. */
static bool meet_within(Search *search, size_t bound)
{
    Front *fronts = search->fronts;
    if (!front_restart(&fronts[FORWARD], bound) || !front_restart(&fronts[BACKWARD], bound))
        return false;
    for (size_t length = 1; length <= bound; length++) {
        /* Without lanes only the forward side grows, which keeps the fixed order of moves. */
        const int side =
            fronts[FORWARD].roads && waiting_in(&fronts[BACKWARD]) < waiting_in(&fronts[FORWARD]);
        if (!front_expand_layer(&fronts[side]))
            return false;
        if (bfs_is_exhausted(&fronts[side].bfs)) {
            if (fronts[side].least_left_out == SIZE_MAX)
                search->answer->bounds.outcome = OUTCOME_UNSOLVABLE;
            else
                raise_bound(search->answer, fronts[side].least_left_out);
            return false;
        }
        if (find_meeting(search, side))
            return true;
        if (search->effort->halt != HALT_NONE)
            return false;
        raise_bound(search->answer, length + 1);
    }
    return false;
}

static void write_moves(const Search *search, Arena *arena)
{
    const Front *forward = &search->fronts[FORWARD], *backward = &search->fronts[BACKWARD];
    const size_t middle = bfs_depth_of(&forward->bfs, search->meeting[FORWARD]);
    const size_t count = middle + bfs_depth_of(&backward->bfs, search->meeting[BACKWARD]);
    GarageMove *moves = arena_take(arena, count, sizeof *moves);
    if (!moves)
        return;
    for (size_t i = middle, at = search->meeting[FORWARD]; i-- > 0; at = forward->bfs.parents[at])
        moves[i] = front_move(forward, forward->bfs.parents[at], at);
    for (size_t i = middle, at = search->meeting[BACKWARD]; i < count;
         at = backward->bfs.parents[at])
        moves[i++] = front_move(backward, at, backward->bfs.parents[at]);
    search->answer->bounds = (Bounds){OUTCOME_SOLVED, (int)count, true, (int)count};
    search->answer->plan = (GaragePlan){moves, count};
}

/* A bound that is too high costs only time. Raising it faster whenever a round fails to double the
 * states keeps all the earlier rounds together as cheap as the last. */
static void deepen(Search *search, Arena *arena)
{
    GarageAnswer *answer = search->answer;
    size_t slack = 0, states_before = 0;
    while (!meet_within(search, answer->bounds.lower_bound + slack)) {
        if (answer->bounds.outcome == OUTCOME_UNSOLVABLE || search->effort->halt != HALT_NONE)
            return;
        const size_t states =
            search->fronts[FORWARD].bfs.count + search->fronts[BACKWARD].bfs.count;
        slack = states < 2 * states_before ? 2 * slack + 1 : slack / 2;
        states_before = states;
    }
    write_moves(search, arena);
}

void solve_by_meeting(const Garage *garage, const Roads *roads, Effort *effort, Arena *scratch,
                      Arena *arena, GarageAnswer *answer)
{
    Search search = {.effort = effort, .answer = answer};
    for (int side = FORWARD; side <= BACKWARD; side++)
        if (front_open(&search.fronts[side], garage, roads, side, effort, scratch))
            raise_bound(answer, search.fronts[side].start_estimate);
    if (effort->halt == HALT_NONE)
        deepen(&search, arena);
    front_close(&search.fronts[FORWARD]);
    front_close(&search.fronts[BACKWARD]);
}
