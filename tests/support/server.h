/* Runs the built program, which the variable UNPARK names. It never outlives the test. */
#pragma once

#include <stdio.h>
#include <sys/types.h>

/* A sanitizer's own memory then swamps the server's. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define IS_SANITIZED 1
#else
#define IS_SANITIZED 0
#endif

typedef struct {
    pid_t pid;
    int port;
    FILE *output; /* its standard output, past the line with the address */
} Server;

/* On a free port and with the log off, unless the flags, which are split at spaces, say otherwise.
 */
Server server_start(const char *flags);

/* Waits for it. Minus the signal, if one ended it. */
int server_exit_status(Server *server);

/* Asserts that it exits with 0, as it does not after a sanitizer's report. */
void server_await_exit(Server *server);

/* Sends SIGTERM first. */
void server_stop(Server *server);

typedef struct {
    int status;
    char output[8192]; /* standard output and standard error */
} Run;

/* For flags that make the program end by itself. */
Run program_run(const char *flags);

void sleep_ms(int ms);
