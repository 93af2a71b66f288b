/* Reads files a block at a time, and supplies their puzzles as the jobs of a stream. A block is
 * released once its puzzles are answered, so memory does not grow with a file. */
#pragma once

#include "work/sources.h"

typedef struct {
    Batch batch;      /* first, since a job's context is a Batch */
    const char *name; /* of the file */
    size_t unanswered;
    size_t size, capacity;
    char bytes[];
} Block;

/* Start with the first group. */
typedef struct {
    Batch batch;
    char **files; /* those not yet opened; "-" is standard input */
    int file_count;
    bool names_files; /* each reply says which file it is for */
    Arena arena;

    bool has_failed;  /* a file could not be read, and standard error has said why */
    bool is_hungry;   /* the stream waits for `input_read` */
    int descriptor;   /* of the open file, while there is a block */
    bool has_puzzles; /* that file has supplied some */
    Job first;        /* while it is held back; otherwise its context is NULL */
    Block *block;
    Records records;
} Input;

Source input_source(Input *input);

/* Reads what is ready. Call it when the input is hungry and its descriptor is readable. */
void input_read(Input *input);

/* Call it for each result of the stream, when that is no longer needed. */
void input_release(Input *input, const Job *job);

/* "boards.txt:12" */
Sentence input_place(const Job *job);
