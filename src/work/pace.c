#include "work/pace.h"

#include "search/effort.h"
#include "work/machine.h"

#include <math.h>
#include <pthread.h>
#include <time.h>

enum {
    LOOK_EVERY_NS = NS_PER_MS / 2,
    SHORTEST_REST_NS = NS_PER_MS,
    LONGEST_REST_NS = 10 * NS_PER_MS, /* so that deadlines and stop flags are still seen */
    LONGEST_DEBT_NS = 50 * NS_PER_MS,
};

static const double SHARE_OF_QUOTA = 0.85;

static struct {
    pthread_mutex_t lock;
    double cpus;
    int64_t wall_ns, cpu_ns; /* at the last look */
    double debt_ns;          /* the rest that would bring the process back to its share */
} pace = {.lock = PTHREAD_MUTEX_INITIALIZER};

static double update_debt(void)
{
    pthread_mutex_lock(&pace.lock);
    const int64_t wall_ns = monotonic_ns();
    const int64_t cpu_ns = process_cpu_ns();
    const double excess =
        (double)(cpu_ns - pace.cpu_ns) / pace.cpus - (double)(wall_ns - pace.wall_ns);
    const double debt_ns = fmin(fmax(pace.debt_ns + excess, 0), LONGEST_DEBT_NS);
    pace.wall_ns = wall_ns;
    pace.cpu_ns = cpu_ns;
    pace.debt_ns = debt_ns;
    pthread_mutex_unlock(&pace.lock);
    return debt_ns;
}

void pace_init(double cpu_quota)
{
    pace.cpus = cpu_quota * SHARE_OF_QUOTA;
    update_debt();
}

void pace_rest(void)
{
    static _Thread_local int64_t next_look_ns;
    if (monotonic_ns() < next_look_ns)
        return;
    const double debt_ns = update_debt();
    if (debt_ns >= SHORTEST_REST_NS)
        nanosleep(&(struct timespec){.tv_nsec = (long)fmin(debt_ns, LONGEST_REST_NS)}, NULL);
    next_look_ns = monotonic_ns() + LOOK_EVERY_NS;
}
