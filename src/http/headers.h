/* What a request's headers say. Start with `Headers headers = {0}` and add each one. */
#pragma once

#include "api/text.h"

enum { REQUEST_ID_MOST = 128 };

/* How much Accept wants one media type, by the range that names it most exactly. */
typedef struct {
    int exactness; /* 0 while no range has matched */
    int thousandths;
} Preference;

typedef struct {
    const char *fault; /* if set, a sentence on why the body cannot be read with certainty */
    bool has_length, is_chunked, has_host;
    int64_t length;
    Text request_id; /* empty unless the client's is fit to be repeated */
    Preference json, text;
} Headers;

void headers_add(Headers *headers, Text name, Text value);

static inline bool headers_prefer_text(const Headers *headers)
{
    return headers->text.thousandths > headers->json.thousandths;
}

/* Not empty, and all printable ASCII. */
bool is_plain_header_value(Text value);
