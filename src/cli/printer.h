/* Prints results: answers on standard output; errors, and the progress of long work, on standard
 * error. */
#pragma once

#include "api/sentence.h"
#include "work/stream.h"

typedef struct {
    bool is_json;
    size_t ordered; /* how many puzzles are to be generated as a pack or a table; otherwise 0 */
    size_t done, errors, limits;

    bool wants_progress, shows_progress;
    int64_t started_ns, next_progress_ns;
} Printer;

/* How to report a result if it is an error. */
typedef struct {
    Sentence place;      /* where the puzzle came from; may be empty */
    FieldSet as_options; /* the fields that the user would give as options */
} Origin;

Printer printer_start(bool is_json);

void printer_print(Printer *printer, const Result *result, const Origin *origin);

/* Call it before each wait. It ends the program if nobody reads the output any more. */
void printer_rest(Printer *printer, bool is_working);

/* False if some puzzle has no proven answer. */
bool printer_finish(Printer *printer);

/* Of an error that was written as text or as a row. */
void print_error(Text output, const Origin *origin);
