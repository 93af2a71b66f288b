/* Prints results: answers on standard output; errors, and the progress of long work, on standard
 * error. */
#pragma once

#include "work/stream.h"

typedef struct {
    bool is_json;
    size_t total; /* of puzzles; 0 if it is not known */
    size_t done, errors, limits;

    bool wants_progress, shows_progress;
    int64_t started_ns, next_progress_ns;
} Printer;

Printer printer_start(bool is_json, size_t total);

/* `place` says where the puzzle came from. It is needed only for an error, and may be NULL. */
void printer_print(Printer *printer, const Result *result, const char *place);

/* Call it before each wait. It ends the program if nobody reads the output any more. */
void printer_rest(Printer *printer, bool is_working);

void printer_hide_progress(Printer *printer);

/* False if some puzzle has no proven answer. */
bool printer_finish(Printer *printer);

/* Of an error that was written as text. */
void print_error(const char *place, Text output);
