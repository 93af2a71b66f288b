#include "search/budget.h"

static bool take_from_one(Budget *budget, size_t bytes)
{
    size_t used = atomic_load(&budget->used);
    while (bytes <= budget->limit - used)
        if (atomic_compare_exchange_weak(&budget->used, &used, used + bytes))
            return true;
    return false;
}

static void give_until(Budget *budget, const Budget *end, size_t bytes)
{
    for (; budget != end; budget = budget->parent)
        atomic_fetch_sub(&budget->used, bytes);
}

bool budget_take(Budget *budget, size_t bytes)
{
    for (Budget *level = budget; level; level = level->parent)
        if (!take_from_one(level, bytes)) {
            give_until(budget, level, bytes);
            return false;
        }
    return true;
}

void budget_give(Budget *budget, size_t bytes)
{
    give_until(budget, NULL, bytes);
}
