/* Keeps the process under its CPU quota by resting the heavy lane.
 *
 * Once a container has spent its quota the kernel freezes every thread until the next period,
 * whatever their priority, so light requests would wait for tens of milliseconds. */
#pragma once

/* Call before any thread starts. The quota is in CPUs. */
void pace_init(double cpu_quota);

/* Sleeps for a few milliseconds if the process has lately used too much. Cheap to call often. */
void pace_rest(void);
