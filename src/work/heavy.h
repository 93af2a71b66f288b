/* The heavy lane, where long tasks share the processors and the memory.
 *
 * Each task has a thread, but only a few run at once; the others are paused inside a check of
 * their effort. Turns last a few milliseconds. Of every six,
 *   - three go to the oldest task, so that under overload searches still finish;
 *   - two to the one that has run least, up to 0.3 s, so that middling puzzles pass the hardest;
 *   - one to the one that has waited longest, so that every task advances.
 *
 * When memory runs short, the search that holds most gives way, provided that it holds more than a
 * fair share. Otherwise the one that asks waits. Room is kept for the largest to reach that share,
 * so they cannot all end up waiting for each other.
 *
 * But for `heavy_wake` and `heavy_count`, a task's own thread calls these functions. */
#pragma once

#include "work/memory.h"
#include "work/task.h"

typedef struct {
    Memory *memory;
    pthread_mutex_t lock;
    TaskList tasks; /* oldest first */
    int count;
    int turns, free_turns; /* how many tasks may run at once, and how many more now */
    int free_places;       /* how many more may enter, background ones aside */
    unsigned turns_given;
} HeavyLane;

void heavy_open(HeavyLane *lane, Memory *memory, int turns, int places);

/* False if there is no room, even with the extra places. Otherwise the task must call `heavy_pause`
 * before it goes on. */
bool heavy_enter(HeavyLane *lane, Task *task, int extra_places);
void heavy_leave(HeavyLane *lane, Task *task);

/* Waits for the next turn if the task has none left, or until the effort must halt. False if it is
 * time to give up, which in a crowd comes a little before the deadline. */
bool heavy_pause(HeavyLane *lane, Task *task, Effort *effort);

/* Takes bytes that did not fit the task's search budget, if need be once others have let go. */
bool heavy_take_memory(HeavyLane *lane, Task *task, size_t bytes);

/* Makes a paused task look at its stop flag. */
void heavy_wake(HeavyLane *lane, Task *task);

int heavy_count(HeavyLane *lane, TaskState state);
