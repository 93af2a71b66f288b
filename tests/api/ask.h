/* Calls an endpoint as the server would, without HTTP. Shared by the tests and the fuzz targets.
 *
 * Whatever is asked, it aborts unless the reply is well formed and all memory is given back. */
#pragma once

#include "api/endpoints/operations.h"

#include <jansson.h>

typedef struct {
    const char *endpoint;
    Text body;
    Text query; /* "a=1&b=2", already decoded */
    bool prefers_text;
    size_t line;
    uint64_t allowance; /* 0 for no bound */
    size_t memory;      /* 0 for plenty */
} Question;

/* The reply's object with its HTTP status added as "http"; text is under "text", and a picture
 * under "svg". NULL if memory ran out. It lasts until `forget_all`. */
json_t *ask(Question question);

/* A string as it is, and any other value as JSON. It lasts until `forget_all`. */
Text body_of(const json_t *json);

/* Posts JSON, and keeps it as `keep` does. */
json_t *post(const char *endpoint, json_t *request);

/* Takes over a value until `forget_all`, and returns it. */
json_t *keep(json_t *json);
void forget_all(void);

/* A copy of the request with `state` in place of `field`, and with the reply's target and goal. */
json_t *posting_back(json_t *request, const char *field, json_t *state, const json_t *reply);

/* Aborts, in a way that both Check and libFuzzer report. */
#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : fail_requirement(#condition, __FILE__, __LINE__))
_Noreturn void fail_requirement(const char *condition, const char *file, int line);
