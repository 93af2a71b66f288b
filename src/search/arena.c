#include "search/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { MAPPED_FROM = 2 << 20 };

#ifdef __SANITIZE_THREAD__ /* It does not follow mremap, and takes a moved block for a race. */
enum { CAN_REMAP = false };
#else
enum { CAN_REMAP = true };
#endif

typedef struct ArenaBlock {
    alignas(ARENA_ALIGNMENT) struct ArenaBlock *next;
    struct ArenaBlock *previous;
    size_t bytes; /* this header included */
} Block;

static bool is_mapped(size_t bytes)
{
    return bytes >= MAPPED_FROM;
}

/* An impossible size comes out as one that no budget or system grants. */
static size_t block_bytes(size_t count, size_t size)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        return PTRDIFF_MAX;
    return sizeof(Block) + (bytes + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
}

static Block *block_of(void *items)
{
    return (Block *)items - 1;
}

static void attach(Arena *arena, Block *block, size_t bytes)
{
    *block = (Block){.next = arena->blocks, .bytes = bytes};
    if (block->next)
        block->next->previous = block;
    arena->blocks = block;
}

static void detach(Arena *arena, Block *previous, Block *next)
{
    *(previous ? &previous->next : &arena->blocks) = next;
    if (next)
        next->previous = previous;
}

static Block *map_block(size_t bytes)
{
    void *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED)
        return NULL;
    /* Searches jump all over their tables; huge pages spare most faults and TLB misses. */
    madvise(block, bytes, MADV_HUGEPAGE);
    return block;
}

static void *refuse(Arena *arena, size_t bytes_taken)
{
    budget_give(arena->budget, bytes_taken);
    arena->failed = true;
    return NULL;
}

void *arena_take(Arena *arena, size_t count, size_t size)
{
    const size_t bytes = block_bytes(count, size);
    if (!budget_take(arena->budget, bytes))
        return refuse(arena, 0);
    Block *block = is_mapped(bytes) ? map_block(bytes) : aligned_alloc(ARENA_ALIGNMENT, bytes);
    if (!block)
        return refuse(arena, bytes);
    attach(arena, block, bytes);
    return block + 1;
}

void *arena_take_zeroed(Arena *arena, size_t count, size_t size)
{
    void *items = arena_take(arena, count, size);
    if (items && !is_mapped(block_of(items)->bytes))
        memset(items, 0, count * size);
    return items;
}

static void *grow_mapped(Arena *arena, Block *block, size_t bytes)
{
    const size_t more = bytes - block->bytes;
    if (!budget_take(arena->budget, more))
        return refuse(arena, 0);
    Block *moved = mremap(block, block->bytes, bytes, MREMAP_MAYMOVE);
    if (moved == MAP_FAILED)
        return refuse(arena, more);
    detach(arena, moved->previous, moved->next);
    attach(arena, moved, bytes);
    return moved + 1;
}

void *arena_resize(Arena *arena, void *items, size_t count, size_t size)
{
    if (!items)
        return arena_take(arena, count, size);
    Block *block = block_of(items);
    const size_t bytes = block_bytes(count, size);
    if (bytes <= block->bytes)
        return items;
    if (CAN_REMAP && is_mapped(block->bytes))
        return grow_mapped(arena, block, bytes);
    void *copy = arena_take(arena, count, size);
    if (copy) {
        memcpy(copy, items, block->bytes - sizeof(Block));
        arena_release(arena, items);
    }
    return copy;
}

static void free_block(Budget *budget, Block *block)
{
    const size_t bytes = block->bytes;
    if (is_mapped(bytes))
        munmap(block, bytes);
    else
        free(block);
    budget_give(budget, bytes);
}

void arena_release(Arena *arena, void *items)
{
    if (!items)
        return;
    Block *block = block_of(items);
    detach(arena, block->previous, block->next);
    free_block(arena->budget, block);
}

void arena_release_all(Arena *arena)
{
    const Arena old = *arena;
    *arena = (Arena){.budget = old.budget};
    for (Block *block = old.blocks, *next = NULL; block; block = next) {
        next = block->next;
        free_block(old.budget, block);
    }
}
