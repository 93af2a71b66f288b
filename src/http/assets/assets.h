/* The files that are built into the program: the playground and the OpenAPI description. */
#pragma once

#include "api/text.h"

typedef struct {
    const char *path; /* where it is served */
    const char *etag;
    Text content;
} Asset;

/* Written by embed.c. The last has no path. */
extern const Asset assets[];

/* NULL if there is none. */
const Asset *asset_find(const char *path);

const char *asset_content_type(const Asset *asset);
