#include "server.h"

#include <check.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 32 };

static void become_program(const char *flags)
{
    char words[1024];
    snprintf(words, sizeof words, "%s", flags);
    char *arguments[MOST_ARGUMENTS + 1] = {getenv("UNPARK"), strtok(words, " ")};
    for (int i = 2; i < MOST_ARGUMENTS && arguments[i - 1]; i++)
        arguments[i] = strtok(NULL, " ");
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (arguments[0])
        execv(arguments[0], arguments);
    perror("cannot run $UNPARK");
    _exit(127);
}

static Server spawn(const char *flags, bool with_errors)
{
    int ends[2];
    ck_assert_int_eq(pipe2(ends, O_CLOEXEC), 0);
    const pid_t pid = fork();
    if (pid == 0) {
        dup2(ends[1], STDOUT_FILENO);
        if (with_errors)
            dup2(ends[1], STDERR_FILENO);
        become_program(flags);
    }
    ck_assert_int_gt(pid, 0);
    close(ends[1]);
    return (Server){.pid = pid, .output = fdopen(ends[0], "r")};
}

int server_exit_status(Server *server)
{
    int status = 0;
    ck_assert_int_eq(waitpid(server->pid, &status, 0), server->pid);
    fclose(server->output);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

Server server_start(const char *flags)
{
    char text[1024];
    snprintf(text, sizeof text, "--port 0 --log off %s", flags);
    Server server = spawn(text, false);
    ck_assert_msg(fgets(text, sizeof text, server.output), "the server did not start");
    ck_assert_ptr_nonnull(strstr(text, "http://"));
    server.port = (int)strtol(strrchr(text, ':') + 1, NULL, 10);
    return server;
}

void server_await_exit(Server *server)
{
    ck_assert_int_eq(server_exit_status(server), 0);
}

void server_stop(Server *server)
{
    kill(server->pid, SIGTERM);
    server_await_exit(server);
}

Run program_run(const char *flags)
{
    Run run = {0};
    Server server = spawn(flags, true);
    run.output[fread(run.output, 1, sizeof run.output - 1, server.output)] = '\0';
    run.status = server_exit_status(&server);
    return run;
}

void sleep_ms(int ms)
{
    nanosleep(&(struct timespec){.tv_sec = ms / 1000, .tv_nsec = ms % 1000 * 1000000L}, NULL);
}
