/* Parses JSON with jansson, into memory that is charged to the request. */
#pragma once

#include "api/reply/problem.h"
#include "api/request/pool.h"

#include <jansson.h>

void documents_init(void);

/* The tree lasts as long as the pool, and is never freed by itself. On NULL, either the pool has
 * failed or the problem is set. */
json_t *document_parse(Text text, Pool *pool, Problem *problem);
