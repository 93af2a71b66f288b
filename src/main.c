#include "cli/command.h"
#include "http/server.h"
#include "http/startup/address.h"
#include "http/version.h"

#include <stdlib.h>

static void print_help(bool with_all_options)
{
    fputs("Usage: unpark [SETTING]...\n"
          "  or:  unpark COMMAND [OPTION]... [FILE]...\n"
          "Find provably shortest solutions to parking puzzles: as an HTTP service, or with a\n"
          "command, on files.\n",
          stdout);
    print_commands(stdout);
    if (with_all_options)
        print_all_options(stdout);
    settings_print_help(stdout);
}

int main(int argc, char **argv)
{
    const Operation *operation = argc > 1 ? command_named(argv[1]) : NULL;
    if (operation)
        return command_run(operation, argc - 1, argv + 1);

    Settings settings = {0};
    const Command command = settings_read(&settings, argc, argv);
    switch (command) {
    case COMMAND_SERVE:
        return server_run(&settings) ? EXIT_SUCCESS : EXIT_FAILURE;
    case COMMAND_HEALTH_CHECK:
        return address_is_healthy(&settings) ? EXIT_SUCCESS : EXIT_FAILURE;
    case COMMAND_HELP:
    case COMMAND_HELP_ALL:
        print_help(command == COMMAND_HELP_ALL);
        return EXIT_SUCCESS;
    case COMMAND_VERSION:
        puts("unpark " UNPARK_VERSION);
        return EXIT_SUCCESS;
    case COMMAND_INVALID:
        break;
    }
    return EXIT_USAGE;
}
