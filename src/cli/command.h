/* The command line: the same endpoints as the server's, on files and standard input. */
#pragma once

#include "cli/options.h"

/* `argv[0]` is the command. Returns the exit status. */
int command_run(const Operation *operation, int argc, char **argv);
