/* Sorts a region of dead ends that meet at one junction. An exchange there must dig down to both
 * its cars, so it is far cheaper to treat the dead ends as stacks and sort many cars in each pass.
 *
 * The longest is emptied, to serve as the spare. The others trade cars until each has its own, and
 * then each is put in order by a radix sort. The goal is packed in the same way, and the moves
 * that did that end the plan, backwards. */
#include "puzzles/garage/plan/construct.h"

#include <assert.h>
#include <string.h>
#include <sys/param.h>

/* Outside these limits, filling does as well. */
enum { LONG_STACK = 16, SHORT_STACK = 4, MOST_STACKS = 32 };

/* A dead end, but for any spots whose cars can never get out. Its cars stand at the far end. */
typedef struct {
    uint32_t first, length; /* a run of the layout's `order`, from the junction outwards */
    uint32_t height;
} Stack;

typedef struct {
    Draft *draft, *ending; /* the second starts from the goal */
    uint32_t junction, count;
    Stack stacks[MOST_STACKS]; /* longest first */
    Stack *lender;             /* makes room by parking cars on the spare */
    uint32_t lent;
    uint32_t *target; /* for each car, a place in `order` */
    uint32_t *key;    /* for each car */
} Yard;

/* False unless the region is much of the garage, and long dead ends that meet at its root. */
static bool find_stacks(Yard *yard, const Draft *draft, uint32_t root)
{
    const Layout *layout = draft->layout;
    const uint32_t empty_count = draft->empty_below[root];
    if (roads_degree(layout->roads, root) < 3 || roads_degree(layout->roads, root) > MOST_STACKS ||
        empty_count <= LONG_STACK || 8 * layout->spots[root].size < layout->roads->lane_count)
        return false;
    FOR_EACH_IN_REGION (spot, layout, root)
        if (spot != root && layout->spots[spot].is_hub)
            return false;
    yard->junction = root;
    yard->count = 0;
    FOR_EACH_NEIGHBOUR (mouth, layout->roads, root) {
        const Stack stack = {layout->spots[mouth].rank,
                             MIN(layout->spots[mouth].size, empty_count - 1), 0};
        uint32_t i = yard->count++;
        for (; i > 0 && yard->stacks[i - 1].length < stack.length; i--)
            yard->stacks[i] = yard->stacks[i - 1];
        yard->stacks[i] = stack;
    }
    return yard->stacks[1].length >= LONG_STACK && yard->stacks[2].length >= SHORT_STACK;
}

bool has_long_stacks(const Draft *draft)
{
    Yard yard;
    FOR_EACH_REGION (root, draft->layout)
        if (find_stacks(&yard, draft, root))
            return true;
    return false;
}

/* Levels count from 0 at the far end. */
static uint32_t place_of(const Stack *stack, uint32_t level)
{
    return stack->first + stack->length - 1 - level;
}

static uint32_t car_in(const Yard *yard, const Stack *stack, uint32_t level)
{
    return yard->draft->car_at[yard->draft->layout->order[place_of(stack, level)]];
}

static bool belongs_in(const Yard *yard, uint32_t car, const Stack *stack)
{
    return yard->target[car] - stack->first < stack->length;
}

static void transfer(Yard *yard, Stack *from, Stack *to, uint32_t count)
{
    Draft *draft = yard->draft;
    const uint32_t *order = draft->layout->order;
    for (; count > 0; count--) {
        const uint32_t start = place_of(from, --from->height), end = place_of(to, to->height++);
        if (draft_is_halted(draft))
            continue;
        for (uint32_t place = start; place > from->first; place--)
            draft_move(draft, order[place], order[place - 1]);
        draft_move(draft, order[from->first], yard->junction);
        draft_move(draft, yard->junction, order[to->first]);
        for (uint32_t place = to->first; place < end; place++)
            draft_move(draft, order[place], order[place + 1]);
    }
}

/* Leaves exactly so many of the lender's cars on the spare. */
static void lend(Yard *yard, uint32_t count)
{
    if (count > yard->lent)
        transfer(yard, yard->lender, yard->stacks, count - yard->lent);
    else
        transfer(yard, yard->stacks, yard->lender, yard->lent - count);
    yard->lent = count;
}

/* Brings the cars whose key has this bit to the top, and keeps the order of those and of the rest.
 * They go by way of the lender, in several loads if that is short, and the rest by the spare. */
static void raise_cars(Yard *yard, Stack *stack, uint32_t bit)
{
    Stack *spare = yard->stacks, *lender = yard->lender = spare + (stack == spare + 1 ? 2 : 1);
    uint32_t left = 0, waiting = 0;
    for (uint32_t level = 0; level < stack->height; level++)
        left += (yard->key[car_in(yard, stack, level)] & bit) != 0;
    while (left > 0 && !draft_is_halted(yard->draft)) {
        const uint32_t load = MIN(left, lender->length);
        const uint32_t room = lender->length - lender->height - yard->lent;
        lend(yard, load > room ? load - room : 0);
        uint32_t raised = 0, others = 0;
        while (raised < load && !draft_is_halted(yard->draft)) {
            const bool rises = yard->key[car_in(yard, stack, stack->height - 1)] & bit;
            transfer(yard, stack, rises ? lender : spare, 1);
            ++*(rises ? &raised : &others);
        }
        transfer(yard, spare, stack, others);
        transfer(yard, lender, stack, raised);
        left -= load;
        if (left > 0 || waiting > 0)
            lend(yard, 0);
        if (left > 0) {
            transfer(yard, stack, spare, raised);
            waiting += raised;
        }
    }
    transfer(yard, spare, stack, waiting);
}

/* Raises up to `most` of the cars that must enter or leave `home`. Returns how many. */
static uint32_t raise_to_trade(Yard *yard, Stack *stack, const Stack *home, uint32_t most)
{
    uint32_t count = 0;
    for (uint32_t level = stack->height; level-- > 0;) {
        const uint32_t car = car_in(yard, stack, level);
        count += yard->key[car] = count < most && belongs_in(yard, car, home) != (stack == home);
    }
    raise_cars(yard, stack, 1);
    lend(yard, 0);
    return count;
}

/* Gives a stack the cars of another that belong in it, for as many that do not. */
static void trade(Yard *yard, Stack *stack, Stack *other)
{
    const uint32_t count = raise_to_trade(yard, other, stack, UINT32_MAX);
    raise_to_trade(yard, stack, stack, count);
    transfer(yard, stack, yard->stacks, count);
    transfer(yard, other, stack, count);
    transfer(yard, yard->stacks, other, count);
}

/* Cars for one level after another share a key for as long as they are in order already. */
static void sort_stack(Yard *yard, Stack *stack)
{
    uint32_t *level_for = yard->draft->way, key = 0;
    for (uint32_t level = 0; level < stack->height; level++)
        level_for[place_of(stack, 0) - yard->target[car_in(yard, stack, level)]] = level;
    for (uint32_t level = 0; level < stack->height; level++) {
        key += level > 0 && level_for[level] < level_for[level - 1];
        yard->key[car_in(yard, stack, level_for[level])] = key;
    }
    for (uint32_t bit = 1; bit <= key; bit *= 2)
        raise_cars(yard, stack, bit);
    lend(yard, 0);
    for (uint32_t level = 0; level < stack->height; level++)
        assert(draft_is_halted(yard->draft) ||
               yard->target[car_in(yard, stack, level)] == place_of(stack, level));
}

/* Drives each car of a dead end as far in as it can go, and sets the height. */
static void push_in(Draft *draft, Stack *stack)
{
    const uint32_t *spots = &draft->layout->order[stack->first];
    uint32_t room = draft->layout->spots[spots[0]].size;
    for (uint32_t depth = room; depth-- > 0;) {
        if (draft->car_at[spots[depth]] == 0)
            continue;
        room--;
        for (uint32_t at = depth; at < room && !draft_is_halted(draft); at++)
            draft_move(draft, spots[at], spots[at + 1]);
    }
    stack->height = stack->length - room;
}

/* Empties the junction and the spare, and leaves the other stacks about equal room. */
static bool pack(Yard *yard, Draft *draft)
{
    yard->draft = draft;
    if (!draft_vacate(draft, yard->junction))
        return false;
    Stack *stacks = yard->stacks;
    uint32_t heights[MOST_STACKS] = {0};
    for (uint32_t i = 0; i < yard->count; i++) {
        push_in(draft, &stacks[i]);
        heights[i] = i > 0 ? stacks[i].length : 0;
    }
    uint32_t room = draft->empty_below[yard->junction] - 1 - stacks[0].length;
    for (uint32_t i = 0; room > 0; i = i + 1 < yard->count ? i + 1 : 0)
        if (heights[i] > 0) {
            heights[i]--;
            room--;
        }
    for (uint32_t from = 0; from < yard->count; from++)
        for (uint32_t to = 0; to < yard->count && !draft_is_halted(draft); to++)
            while (stacks[from].height > heights[from] && stacks[to].height < heights[to])
                transfer(yard, &stacks[from], &stacks[to], 1);
    return !draft_is_halted(draft);
}

/* Lists the cars of each kind, deepest first. 0 ends a list. */
static void list_cars(const Yard *yard, uint32_t *first_of_kind, uint32_t *next_of_kind)
{
    const Draft *draft = yard->draft;
    memset(first_of_kind, 0, draft->garage->kind_count * sizeof *first_of_kind);
    for (const Stack *stack = yard->stacks + yard->count; stack-- > yard->stacks + 1;)
        for (uint32_t level = stack->height; level-- > 0;) {
            const uint32_t car = car_in(yard, stack, level);
            next_of_kind[car] = first_of_kind[draft->kind_of[car]];
            first_of_kind[draft->kind_of[car]] = car;
        }
}

/* Gives each place a car of the kind that it must end with; those that take any car come last.
 * False if the cars do not suffice. */
static bool choose_targets(Yard *yard, uint32_t *first_of_kind, uint32_t *next_of_kind)
{
    const uint32_t *order = yard->draft->layout->order;
    list_cars(yard, first_of_kind, next_of_kind);
    uint32_t spare_kind = 0;
    for (int takes_any = 0; takes_any < 2; takes_any++)
        for (const Stack *stack = yard->stacks; stack < yard->stacks + yard->count; stack++)
            for (uint32_t level = 0; level < stack->height; level++) {
                const uint32_t kind = draft_kind_at(yard->ending, order[place_of(stack, level)]);
                if ((kind == GARAGE_ANY) != takes_any)
                    continue;
                while (takes_any && first_of_kind[spare_kind] == 0)
                    spare_kind++;
                uint32_t *car = &first_of_kind[takes_any ? spare_kind : kind];
                if (*car == 0)
                    return false;
                yard->target[*car] = place_of(stack, level);
                *car = next_of_kind[*car];
            }
    return true;
}

static bool sort_yard(Yard *yard, const uint32_t *goal, uint32_t *first_of_kind,
                      uint32_t *next_of_kind)
{
    Draft *draft = yard->draft;
    draft_load(yard->ending, goal);
    if (!pack(yard, yard->ending) || !pack(yard, draft) ||
        !choose_targets(yard, first_of_kind, next_of_kind))
        return false;
    Stack *end = yard->stacks + yard->count;
    for (Stack *stack = yard->stacks + 1; stack < end; stack++) {
        for (Stack *other = stack + 1; other < end && !draft_is_halted(draft); other++)
            trade(yard, stack, other);
        if (!draft_is_halted(draft))
            sort_stack(yard, stack);
    }
    draft_reverse(draft, yard->ending->moves, yard->ending->count);
    return !draft_is_halted(draft);
}

bool finish_by_stacks(Draft *draft, const uint32_t *goal)
{
    const uint32_t count = draft->garage->spot_count + 1;
    Arena arena = {.budget = draft->effort->budget};
    Draft ending;
    Yard yard = {.draft = draft,
                 .ending = &ending,
                 .lender = &yard.stacks[1],
                 .target = arena_take(&arena, count, sizeof *yard.target),
                 .key = arena_take(&arena, count, sizeof *yard.key)};
    uint32_t *first_of_kind = arena_take(&arena, draft->garage->kind_count, sizeof *first_of_kind);
    uint32_t *next_of_kind = arena_take(&arena, count, sizeof *next_of_kind);
    bool is_sorted = draft_open(&ending, draft->garage, draft->layout, draft->effort, &arena) ||
                     effort_halt(draft->effort, HALT_MEMORY);
    FOR_EACH_REGION (root, draft->layout)
        if (is_sorted && find_stacks(&yard, draft, root))
            is_sorted = sort_yard(&yard, goal, first_of_kind, next_of_kind);
    arena_release_all(&arena);
    draft->pause_at = UINT64_MAX; /* starting again would pack and unpack the stacks for nothing */
    return is_sorted && finish_by_exchanges(draft, goal);
}
