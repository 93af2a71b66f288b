#include "http/server.h"
#include "http/startup/address.h"
#include "http/version.h"

#include <stdlib.h>

enum { EXIT_USAGE = 2 };

int main(int argc, char **argv)
{
    Settings settings = {0};
    switch (settings_read(&settings, argc, argv)) {
    case COMMAND_SERVE:
        return server_run(&settings) ? EXIT_SUCCESS : EXIT_FAILURE;
    case COMMAND_HEALTH_CHECK:
        return address_is_healthy(&settings) ? EXIT_SUCCESS : EXIT_FAILURE;
    case COMMAND_HELP:
        settings_print_help(stdout);
        return EXIT_SUCCESS;
    case COMMAND_VERSION:
        puts("unpark " UNPARK_VERSION);
        return EXIT_SUCCESS;
    case COMMAND_INVALID:
        break;
    }
    return EXIT_USAGE;
}
