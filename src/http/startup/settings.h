/* What the operator chooses, by flag or by environment variable. */
#pragma once

#include "work/machine.h"
#include "work/memory.h"

#include <stdbool.h>
#include <stdio.h>

/* The table in settings.c gives each its default, its range and its meaning. */
typedef struct {
    const char *host, *cors_origin;
    int port, workers, memory_mib, max_connections, queue, heavy_queue;
    int max_time_limit_ms, max_body_mib, max_batch_mib, max_batch_lines, max_batch_time_ms;
    int idle_timeout_ms, transfer_timeout_ms, drain_delay_ms, drain_grace_ms;
    bool log;
} Settings;

typedef enum {
    COMMAND_SERVE,
    COMMAND_HEALTH_CHECK,
    COMMAND_HELP,
    COMMAND_HELP_ALL,
    COMMAND_VERSION,
    COMMAND_INVALID, /* a line on standard error has said why */
} Command;

/* A flag overrides its variable, which overrides the default. */
Command settings_read(Settings *settings, int argc, char **argv);

/* Replaces each number that was left as "auto". */
void settings_fit(Settings *settings, const Machine *machine);

void settings_print_help(FILE *out);
