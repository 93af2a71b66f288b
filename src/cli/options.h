/* The commands and their options. Most options are the fields of a request's query. */
#pragma once

#include "api/endpoints/operations.h"
#include "api/request/fields.h"

#include <stdio.h>

enum { EXIT_USAGE = 2 };

typedef struct {
    const Operation *operation;
    QueryParameter query[FIELD_COUNT];
    size_t query_count;
    FieldSet given; /* in the query */
    bool wants_json, wants_help;
    const char *label;       /* of rows, in place of a file's name; or NULL */
    int workers, memory_mib; /* 0 to fit the machine */
    char **files;
    int file_count;
} Options;

/* `argv[0]` is the command. On false, a line on standard error has said what is wrong. */
bool options_read(Options *options, const Operation *operation, int argc, char **argv);

static inline bool makes_puzzles(const Operation *operation)
{
    return operation->fields & ONLY(FIELD_MOVES);
}

/* The fields that a command has options for. */
FieldSet fields_with_options(const Operation *operation);

/* A message of the API, with each of these fields named as its option. */
Sentence naming_options(Text message, FieldSet fields);

void print_command_help(FILE *out, const Operation *operation);
void print_commands(FILE *out);
/* Each option once, with the commands that take it. The man page is made from this. */
void print_all_options(FILE *out);
