#include "search/budget.h"

/* Charges this budget alone, if that leaves `spare` bytes of it free. */
static bool charge(Budget *budget, size_t bytes, size_t spare)
{
    const size_t limit = budget->limit > spare ? budget->limit - spare : 0;
    size_t used = atomic_load(&budget->used);
    while (used <= limit && bytes <= limit - used)
        if (atomic_compare_exchange_weak(&budget->used, &used, used + bytes))
            return true;
    return false;
}

static bool take(Budget *budget, size_t bytes, size_t spare);

static bool charge_with_parents(Budget *budget, size_t bytes, size_t spare, size_t reserve)
{
    if (!charge(budget, bytes, spare))
        return false;
    if (!budget->parent || take(budget->parent, bytes, reserve))
        return true;
    atomic_fetch_sub(&budget->used, bytes);
    return false;
}

static bool take(Budget *budget, size_t bytes, size_t spare)
{
    return charge_with_parents(budget, bytes, spare, budget->reserve) ||
           (budget->appeal && budget->appeal(budget, bytes));
}

bool budget_take(Budget *budget, size_t bytes)
{
    return take(budget, bytes, 0);
}

bool budget_take_leaving(Budget *budget, size_t bytes, size_t reserve)
{
    return charge_with_parents(budget, bytes, 0, reserve);
}

void budget_give(Budget *budget, size_t bytes)
{
    for (; budget; budget = budget->parent)
        atomic_fetch_sub(&budget->used, bytes);
}

bool budget_move_under(Budget *budget, Budget *share)
{
    if (budget->parent != share && !charge(share, atomic_load(&budget->used), 0))
        return false;
    budget->parent = share;
    return true;
}
