/* Which events are known to come before which, kept transitively closed, with undo. */
#pragma once

#include "search/bits.h"

enum { MAX_EVENTS = 768, EVENT_WORDS = MAX_EVENTS / WORD_BITS };

typedef struct {
    uint16_t earlier, later;
} Precedence;

/* Each event counts as before and after itself. */
typedef struct {
    int event_count;
    uint64_t before[MAX_EVENTS][EVENT_WORDS], after[MAX_EVENTS][EVENT_WORDS];
    /* Every precedence that holds, oldest first. Its owner gives it room for each two events. */
    Precedence *known;
    size_t count;
} Closure;

static inline int closure_add_event(Closure *closure)
{
    const int event = closure->event_count++;
    bits_add(closure->before[event], event);
    bits_add(closure->after[event], event);
    return event;
}

static inline bool closure_has(const Closure *closure, Precedence precedence)
{
    return bits_has(closure->after[precedence.earlier], precedence.later);
}

/* Appends to `known` all that follows from one more precedence, whose reverse does not hold. */
static inline void closure_add(Closure *closure, Precedence added)
{
    const int words = (closure->event_count + WORD_BITS - 1) / WORD_BITS;
    for (int w = 0; w < words; w++)
        FOR_EACH_BIT (low, closure->before[added.earlier][w] & ~closure->before[added.later][w]) {
            const size_t earlier = w * WORD_BITS + low;
            for (int v = 0; v < words; v++) {
                const uint64_t gained =
                    closure->after[added.later][v] & ~closure->after[earlier][v];
                closure->after[earlier][v] |= gained;
                FOR_EACH_BIT (bit, gained) {
                    const size_t later = v * WORD_BITS + bit;
                    bits_add(closure->before[later], earlier);
                    closure->known[closure->count++] = (Precedence){earlier, later};
                }
            }
        }
}

/* Goes back to when `count` precedences were known. */
static inline void closure_undo(Closure *closure, size_t count)
{
    while (closure->count > count) {
        const Precedence undone = closure->known[--closure->count];
        bits_remove(closure->after[undone.earlier], undone.later);
        bits_remove(closure->before[undone.later], undone.earlier);
    }
}

/* Sorting the events by this puts them in an order that keeps every precedence. */
static inline int closure_rank(const Closure *closure, int event)
{
    int rank = 0;
    for (int w = 0; w < EVENT_WORDS; w++)
        rank += __builtin_popcountll(closure->before[event][w]);
    return rank;
}
