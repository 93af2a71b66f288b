#include "api/request/pool.h"

enum { ALIGNMENT = 8, SMALLEST_BLOCK = 4 << 10, LARGEST_BLOCK = 1 << 20 };

void *pool_take(Pool *pool, size_t size)
{
    if (pool->arena.failed)
        return NULL;
    size = (size + ALIGNMENT) / ALIGNMENT * ALIGNMENT;
    if (size > pool->left) {
        const size_t block =
            pool->taken < LARGEST_BLOCK ? SMALLEST_BLOCK + pool->taken : LARGEST_BLOCK;
        if (size > block / 4)
            return arena_take(&pool->arena, size, 1);
        pool->next = arena_take(&pool->arena, block, 1);
        if (!pool->next)
            return NULL;
        pool->left = block;
        pool->taken += block;
    }
    pool->next += size;
    pool->left -= size;
    return pool->next - size;
}
