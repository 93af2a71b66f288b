#include "cli/printer.h"

#include <err.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    QUIET_NS = 500 * NS_PER_MS,
    PROGRESS_EVERY_NS = 100 * NS_PER_MS,
    NS_PER_SECOND = 1000 * NS_PER_MS
};

Printer printer_start(bool is_json, size_t total)
{
    static char buffer[64 << 10];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    const int64_t now_ns = monotonic_ns();
    return (Printer){is_json, total, .wants_progress = isatty(STDERR_FILENO), .started_ns = now_ns,
                     .next_progress_ns = now_ns + QUIET_NS};
}

void printer_hide_progress(Printer *printer)
{
    if (printer->shows_progress)
        fputs("\r\x1b[K", stderr);
    printer->shows_progress = false;
}

static void flush(void)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        err(EXIT_FAILURE, "cannot write the output");
}

/* The detail is the last line of the text, or the last column of the row. */
void print_error(const char *place, Text output)
{
    size_t first = output.size - 1;
    while (first > 0 && !strchr("\t\n", output.bytes[first - 1]))
        first--;
    flush();
    warnx("%s%s%.*s", place ? place : "", place ? ": " : "", (int)(output.size - 1 - first),
          output.bytes + first);
}

void printer_print(Printer *printer, const Result *result, const char *place)
{
    const Text output = result->output;
    if (output.size == 0)
        return;
    printer_hide_progress(printer);
    printer->errors += result->outcome == REPLY_ERROR;
    printer->limits += result->outcome == REPLY_LIMIT_REACHED;
    if (printer->total == 0)
        printer->done++;
    for (size_t at = 0; printer->total > 0 && at < output.size; at++)
        printer->done += output.bytes[at] == '\n';

    /* A pack's puzzles come several to a result, and only the last can be an error. */
    size_t kept = output.size;
    if (result->outcome == REPLY_ERROR && !printer->is_json) {
        const char *end = printer->total > 0 ? memrchr(output.bytes, '\n', output.size - 1) : NULL;
        kept = end ? (size_t)(end + 1 - output.bytes) : 0;
    }
    fwrite(output.bytes, 1, kept, stdout);
    if (kept < output.size)
        print_error(place, output);
}

static void show_progress(Printer *printer)
{
    const int64_t now_ns = monotonic_ns();
    if (!printer->wants_progress || now_ns < printer->next_progress_ns)
        return;
    printer->next_progress_ns = now_ns + PROGRESS_EVERY_NS;
    printer->shows_progress = true;
    const Sentence of_total = printer->total > 0 ? say(" of %zu", printer->total) : (Sentence){""};
    fprintf(stderr, "\rSearching: %zu%s done in %.1f s\x1b[K", printer->done, of_total.text,
            (double)(now_ns - printer->started_ns) / NS_PER_SECOND);
}

void printer_rest(Printer *printer, bool is_working)
{
    flush();
    /* A long search writes nothing, so it would not learn of a closed pipe. */
    struct pollfd output = {STDOUT_FILENO, 0, 0};
    if (is_working && poll(&output, 1, 0) > 0 && output.revents & POLLERR) {
        raise(SIGPIPE);
        exit(EXIT_FAILURE);
    }
    if (is_working)
        show_progress(printer);
    else
        printer_hide_progress(printer);
}

bool printer_finish(Printer *printer)
{
    printer_hide_progress(printer);
    flush();
    if (printer->is_json && printer->errors > 0)
        warnx("%s got an error; see the lines whose status is \"error\"",
              count_of((int64_t)printer->errors, "puzzle").text);
    if (printer->total > 0 && printer->limits > 0)
        warnx("the pack ends after %s: the time limit passed, or no distinct one is left",
              count_of((int64_t)printer->done - 1, "puzzle").text);
    else if (printer->limits > 0 && printer->done > 1)
        warnx("%s reached a limit; --time-limit-ms gives more time",
              count_of((int64_t)printer->limits, "puzzle").text);
    return printer->errors + printer->limits == 0;
}
