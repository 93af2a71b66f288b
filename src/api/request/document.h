/* Parses JSON, or the Python literals that people paste in its place, into memory charged to the
 * request. */
#pragma once

#include "api/reply/problem.h"
#include "api/request/pool.h"

#include <jansson.h>

void documents_init(void);

/* '[' if the text starts as an array or a tuple does, '{' if as an object, perhaps after `name =`;
 * otherwise 0. A grid whose first car is called '[' or '(' is neither. */
char document_opener(Text text);

/* The value lasts as long as the pool and is never freed by itself. On NULL,
 * either the pool has failed or the problem is set; that calls the text by its `name`. */
json_t *document_parse(Text text, const char *name, Pool *pool, Problem *problem);

/* The size of the `name =` or the `np.array(` that the text starts with, or 0. */
size_t python_preamble_size(Text text);

/* Whether the text starts with '#', or with what people add as well: "// " or a Markdown fence. */
bool python_is_comment(Text text);

/* Trimmed, and without the comments that it starts with. */
Text python_without_comments(Text text);
