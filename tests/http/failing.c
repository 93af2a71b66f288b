/* The linker's --wrap sends the program's own calls here. */
#include "failing.h"

#include "puzzles/lot/order.h"

#include <microhttpd.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <unistd.h>

static Failures *failures;

static bool must_fail(void)
{
    if (!failures || atomic_fetch_sub(&failures->to_grant, 1) > 0 ||
        atomic_fetch_sub(&failures->to_refuse, 1) <= 0)
        return false;
    failures->refused++;
    return true;
}

__attribute__((constructor)) static void share_failures(void)
{
    failures = mmap(NULL, sizeof *failures, PROT_READ | PROT_WRITE, MAP_SHARED, FAILURES_FD, 0);
}

#define FAIL_ON_DEMAND(type, name, failure, parameters, arguments)                                 \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters                                                                  \
    {                                                                                              \
        return must_fail() ? (failure) : __real_##name arguments;                                  \
    }

typedef struct MHD_Response Response;

FAIL_ON_DEMAND(void *, malloc, NULL, (size_t size), (size))
FAIL_ON_DEMAND(void *, aligned_alloc, NULL, (size_t alignment, size_t size), (alignment, size))
FAIL_ON_DEMAND(void *, mmap64, MAP_FAILED,
               (void *at, size_t size, int access, int flags, int fd, off_t offset),
               (at, size, access, flags, fd, offset))
FAIL_ON_DEMAND(void *, mremap, MAP_FAILED, (void *at, size_t size, size_t new_size, int flags),
               (at, size, new_size, flags))
FAIL_ON_DEMAND(Response *, MHD_create_response_from_buffer, NULL,
               (size_t size, void *bytes, enum MHD_ResponseMemoryMode mode), (size, bytes, mode))
FAIL_ON_DEMAND(Response *, MHD_create_response_from_callback, NULL,
               (uint64_t size, size_t block, MHD_ContentReaderCallback reader, void *context,
                MHD_ContentReaderFreeCallback release),
               (size, block, reader, context, release))
FAIL_ON_DEMAND(enum MHD_Result, MHD_add_response_header, MHD_NO,
               (Response * response, const char *name, const char *value), (response, name, value))

static void hang_on_demand(void)
{
    if (atomic_exchange(&failures->must_hang, false))
        for (failures->is_hanging = true; failures->is_hanging;)
            usleep(1000);
}

/* Bugs in a solver: it hangs, or plans of one length lose their last slide. */
#define SPOIL_ON_DEMAND(name)                                                                      \
    void __real_##name(const Lot *lot, Plan *plan);                                                \
    void __wrap_##name(const Lot *lot, Plan *plan);                                                \
    void __wrap_##name(const Lot *lot, Plan *plan)                                                 \
    {                                                                                              \
        hang_on_demand();                                                                          \
        __real_##name(lot, plan);                                                                  \
        plan->count -= plan->count > 0 && plan->count == failures->spoilt_length;                  \
    }

SPOIL_ON_DEMAND(order_plan)
