#include "http/startup/settings.h"
#include "http/version.h"
#include "support/client.h"
#include "support/suite.h"

#include <stdlib.h>

static Settings settings_with(const char *flag)
{
    Settings settings = {0};
    char *arguments[] = {"unpark", (char *)flag, NULL};
    ck_assert_int_eq(settings_read(&settings, flag ? 2 : 1, arguments), COMMAND_SERVE);
    return settings;
}

static Run run_at_port(const char *flags, int port)
{
    Buffer all = new_buffer();
    buffer_format(&all, "%s --port %d", flags, port);
    return program_run(string_of(&all));
}

START_TEST(a_flag_overrides_its_variable_which_overrides_port)
{
    clearenv();
    ck_assert_int_eq(settings_with(NULL).port, 8080);
    setenv("PORT", "1", 1);
    ck_assert_int_eq(settings_with(NULL).port, 1);
    setenv("UNPARK_PORT", "tcp://127.0.0.1:80", 1);
    ck_assert_int_eq(settings_with(NULL).port, 1);
    setenv("UNPARK_PORT", "2", 1);
    ck_assert_int_eq(settings_with(NULL).port, 2);
    ck_assert_int_eq(settings_with("--port=3").port, 3);
    setenv("UNPARK_DRAIN_DELAY_MS", "4", 1);
    ck_assert_int_eq(settings_with(NULL).drain_delay_ms, 4);
    ck_assert_str_eq(settings_with("--cors-origin=http://[::1]:8080").cors_origin,
                     "http://[::1]:8080");
}
END_TEST

START_TEST(defaults_follow_the_container_and_else_the_machine)
{
    Machine machine = {.cpus = 64, .memory = (size_t)8192 * MIB};
    Settings settings = settings_with(NULL);
    settings_fit(&settings, &machine);
    ck_assert_int_eq(settings.workers, 64);
    ck_assert_int_eq(settings.memory_mib, 4096);
    ck_assert_int_eq(settings.max_connections, 10000);

    machine.cpu_quota = 1.5;
    machine.memory_limit = (size_t)256 * MIB;
    settings = settings_with(NULL);
    settings_fit(&settings, &machine);
    ck_assert_int_eq(settings.workers, 2);
    ck_assert_int_eq(settings.memory_mib, 256);
    ck_assert_int_eq(settings.max_connections, 1280);

    machine.cpu_quota = 0;
    settings = settings_with(NULL);
    settings_fit(&settings, &machine);
    ck_assert_int_eq(settings.workers, 4);

    settings = settings_with("--workers=5");
    settings_fit(&settings, &machine);
    ck_assert_int_eq(settings.workers, 5);
}
END_TEST

static const struct {
    const char *flags, *message;
} mistakes[] = {
    {"--port 65536", "--port must be a whole number from 0 to 65535, not '65536'"},
    {"--port auto", "--port must be a whole number"},
    {"--workers 0", "--workers must be a whole number from 1"},
    {"--memory-mib 1G", "--memory-mib must be a whole number"},
    {"--queue=", "--queue must be a whole number"},
    {"--log maybe", "--log must be on or off"},
    {"--cors-origin a\nb", "--cors-origin must be * or one origin"},
    {"--cors-origin https://game.example/", "--cors-origin must be"},
    {"--cors-origin https://game.example:443", "--cors-origin must be"},
    {"--cors-origin https://Game.example", "--cors-origin must be"},
    {"--cors-origin https://*.example", "--cors-origin must be"},
    {"--cors-origin game.example", "--cors-origin must be"},
    {"--host a\nb", "--host must be printable ASCII"},
    {"--prot 80", "unknown flag '--prot'"},
    {"--port", "no value for '--port'"},
    {"--port=0 extra", "unexpected argument 'extra'"},
    {"--memory-mib 32 --max-connections 800", "32 MiB of memory is too little"},
};

START_TEST(a_mistake_ends_with_one_clear_line)
{
    const Run run = program_run(mistakes[_i].flags);
    ck_assert_int_gt(run.status, 0);
    ck_assert_holds(run.output, mistakes[_i].message);
    ck_assert_str_eq(strchr(run.output, '\n'), "\n");
}
END_TEST

START_TEST(a_bad_variable_is_named)
{
    setenv("UNPARK_WORKERS", "many", 1);
    const Run run = program_run("");
    ck_assert_int_eq(run.status, 2);
    ck_assert_holds(run.output, "UNPARK_WORKERS must be");
}
END_TEST

START_TEST(help_and_version_are_printed)
{
    const Run help = program_run("--help");
    ck_assert_int_eq(help.status, 0);
    ck_assert_holds(help.output, "UNPARK_MAX_BATCH_LINES, default 100000");
    const Run version = program_run("--version");
    ck_assert_str_eq(version.output, "unpark " UNPARK_VERSION "\n");
}
END_TEST

START_TEST(a_taken_port_is_named)
{
    Server server = server_start("");
    const Run run = run_at_port("", server.port);
    ck_assert_int_eq(run.status, 1);
    ck_assert_holds(run.output, "Address already in use");
    server_stop(&server);
}
END_TEST

START_TEST(the_health_check_tells_a_live_server_from_none)
{
    Server server = server_start("");
    ck_assert_int_eq(run_at_port("--health-check", server.port).status, 0);
    ck_assert_int_eq(run_at_port("--health-check --host 0.0.0.0", server.port).status, 0);
    server_stop(&server);
    ck_assert_int_eq(run_at_port("--health-check", server.port).status, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_flag_overrides_its_variable_which_overrides_port);
    tcase_add_test(tests, defaults_follow_the_container_and_else_the_machine);
    tcase_add_loop_test(tests, a_mistake_ends_with_one_clear_line, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, a_bad_variable_is_named);
    tcase_add_test(tests, help_and_version_are_printed);
    tcase_add_test(tests, a_taken_port_is_named);
    tcase_add_test(tests, the_health_check_tells_a_live_server_from_none);
}
