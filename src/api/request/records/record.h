/* A record of a file, and a place among its records. */
#pragma once

#include "api/text.h"

/* The columns of a table that are read. The rest are the user's own notes. */
enum { TABLE_FIELD_COUNT = 7 };
extern const char *const table_fields[TABLE_FIELD_COUNT]; /* `board` is first */

typedef struct {
    char separator;                    /* 0 if there is no table */
    int8_t columns[TABLE_FIELD_COUNT]; /* where each field is, or -1 */
} Table;

typedef enum { LAYOUT_LINES, LAYOUT_ARRAY, LAYOUT_TABLE } Layout;

/* What a file holds. With a job, the query gives `final` or `retrieve` for each garage. */
typedef enum { BOARDS, GARAGES, GARAGES_WITH_JOB } Contents;

/* A place in a file. It holds no pointer but `text`, so a reader of a long file may move that text,
 * add to it, and go on. */
typedef struct {
    Text text;           /* what is still unread */
    bool has_more;       /* the file goes on after `text`, so its last record may be incomplete */
    size_t most_skipped; /* the lines after which a search for a record gives up; 0 for no bound */
    size_t line;         /* where `text` starts, from 1 */
    Contents contents;

    char ending;          /* LF, or CR in a file that has no LF */
    size_t listed_until;  /* lines before this one are known to be a record each */
    size_t doubtful_line; /* for the next record, which shares a doubt with the last */
    Layout layout;
    Table table;
} Records;

typedef struct {
    Text text;
    size_t line;          /* where it begins */
    Table table;          /* that it is a row of, if any */
    size_t doubtful_line; /* where rows begin that may as well belong to another grid; or 0 */
} BatchRecord;
