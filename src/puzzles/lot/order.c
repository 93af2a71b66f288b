#include "puzzles/lot/order.h"

#include "puzzles/lot/lines.h"

#include <string.h>

/* Whether `resting`, before or after its slide, stands in the way of `moving`. */
static bool is_in_the_way(const Lot *lot, Slide resting, Slide moving)
{
    const Car rester = lot->cars[resting.car], mover = lot->cars[moving.car];
    const uint64_t at_rest = cells_at(rester, resting.from) | cells_at(rester, resting.to);
    return cells_on_line_of(mover, rester, at_rest) & cells_swept(mover, moving);
}

bool slides_are_independent(const Lot *lot, Slide one, Slide other)
{
    return one.car != other.car && !is_in_the_way(lot, one, other) &&
           !is_in_the_way(lot, other, one);
}

/* Adds a slide to a plan that is in order, as early as the order asks and the others allow. */
static void insert(const Lot *lot, Plan *plan, Slide slide)
{
    Slide *slides = plan->slides;
    size_t earliest = plan->count, place = plan->count;
    for (; earliest > 0 && slides_are_independent(lot, slides[earliest - 1], slide); earliest--)
        if (slides[earliest - 1].car > slide.car)
            place = earliest - 1;
    if (earliest > 0 && slides[earliest - 1].car == slide.car) {
        slides[earliest - 1].to = slide.to;
        return;
    }
    if (place < plan->count)
        memmove(&slides[place + 1], &slides[place], (plan->count - place) * sizeof slide);
    slides[place] = slide;
    plan->count++;
}

void order_plan(const Lot *lot, Plan *plan)
{
    /* A joined slide may be independent of others than its parts were, so it takes another pass. */
    for (size_t count = 0; count != plan->count;) {
        count = plan->count;
        plan->count = 0;
        for (size_t i = 0; i < count; i++)
            if (plan->slides[i].from != plan->slides[i].to)
                insert(lot, plan, plan->slides[i]);
    }
}
