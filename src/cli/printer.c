#include "cli/printer.h"

#include "api/generate/pack.h"
#include "cli/options.h"

#include <err.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    QUIET_NS = 500 * NS_PER_MS,
    PROGRESS_EVERY_NS = 100 * NS_PER_MS,
};

Printer printer_start(bool is_json)
{
    static char buffer[64 << 10];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    const int64_t now_ns = monotonic_ns();
    return (Printer){is_json, .wants_progress = isatty(STDERR_FILENO), .started_ns = now_ns,
                     .next_progress_ns = now_ns + QUIET_NS};
}

static void hide_progress(Printer *printer)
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
void print_error(Text output, const Origin *origin)
{
    size_t first = output.size - 1;
    while (first > 0 && !strchr("\t\n", output.bytes[first - 1]))
        first--;
    flush();
    const char *place = origin->place.text;
    const Text detail = text_slice(output, first, output.size - 1);
    warnx("%s%s%s", place, *place ? ": " : "", naming_options(detail, origin->as_options).text);
}

/* Generated puzzles come several to a result. If the last line is no puzzle, it ends the pack, and
 * it stays out of the table. */
static void print_generated(Printer *printer, const Result *result, const Origin *origin)
{
    Text puzzles = result->output;
    if (result->outcome != REPLY_SOLVED) {
        const char *end = memrchr(puzzles.bytes, '\n', puzzles.size - 1);
        puzzles.size = end ? (size_t)(end + 1 - puzzles.bytes) : 0;
    }
    if (!printer->is_json && printer->done == 0 && puzzles.size > 0)
        fputs(PACK_HEADER, stdout);
    for (size_t at = 0; at < puzzles.size; at++)
        printer->done += puzzles.bytes[at] == '\n';
    fwrite(puzzles.bytes, 1, printer->is_json ? result->output.size : puzzles.size, stdout);
    if (!printer->is_json && puzzles.size < result->output.size)
        print_error(result->output, origin);
}

void printer_print(Printer *printer, const Result *result, const Origin *origin)
{
    if (result->output.size == 0)
        return;
    hide_progress(printer);
    printer->errors += result->outcome == REPLY_ERROR;
    printer->limits += result->outcome == REPLY_LIMIT_REACHED;
    if (printer->ordered > 0) {
        print_generated(printer, result, origin);
        return;
    }
    printer->done++;
    if (result->outcome == REPLY_ERROR && !printer->is_json)
        print_error(result->output, origin);
    else
        fwrite(result->output.bytes, 1, result->output.size, stdout);
}

static void show_progress(Printer *printer)
{
    const int64_t now_ns = monotonic_ns();
    if (!printer->wants_progress || now_ns < printer->next_progress_ns)
        return;
    printer->next_progress_ns = now_ns + PROGRESS_EVERY_NS;
    printer->shows_progress = true;
    const Sentence of_total =
        printer->ordered > 0 ? say(" of %zu", printer->ordered) : (Sentence){""};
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
        hide_progress(printer);
}

bool printer_finish(Printer *printer)
{
    hide_progress(printer);
    flush();
    if (printer->is_json && printer->errors > 0)
        warnx("%s got an error; see the lines whose status is \"error\"",
              count_of((int64_t)printer->errors, "puzzle").text);
    if (printer->ordered > 1 && printer->done < printer->ordered)
        warnx("the pack ends after %zu of %zu puzzles", printer->done, printer->ordered);
    else if (printer->limits > 0 && printer->done > 1)
        warnx("%s reached a limit; --time-limit-ms gives more time",
              count_of((int64_t)printer->limits, "puzzle").text);
    return printer->errors + printer->limits == 0;
}
