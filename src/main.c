#include "cli/command.h"
#include "http/server.h"
#include "http/startup/address.h"
#include "http/version.h"

#include <err.h>
#include <stdlib.h>

static void print_help(bool with_all_options)
{
    fputs("Usage: unpark [serve] [SETTING]...\n"
          "  or:  unpark COMMAND [OPTION]... [FILE]...\n"
          "Find provably shortest solutions to parking puzzles: as an HTTP service, or with a\n"
          "command, on files.\n",
          stdout);
    print_commands(stdout);
    if (with_all_options)
        print_all_options(stdout);
    settings_print_help(stdout);
}

static int serve(int argc, char **argv)
{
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

/* `unpark help`, perhaps with a command. */
static int help(const char *name)
{
    const Operation *operation = name ? operation_named(name) : NULL;
    if (operation)
        print_command_help(stdout, operation);
    else
        print_help(false);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    if (argc < 2 || argv[1][0] == '-')
        return serve(argc, argv);
    const char *name = argv[1];
    const Operation *operation = operation_named(name);
    if (operation)
        return command_run(operation, argc - 1, argv + 1);
    if (!strcmp(name, "serve"))
        return serve(argc - 1, argv + 1);
    if (!strcmp(name, "help"))
        return help(argv[2]);
    warnx("unknown command %s; see unpark --help", quote(text_of(name)).text);
    return EXIT_USAGE;
}
