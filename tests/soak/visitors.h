/* The kinds of client in the soak. Each checks every reply that it gets. */
#pragma once

#include "api/sentence.h"
#include "support/client.h"
#include "support/samples.h"

#include <stdatomic.h>

enum { CROWD = 1000, SAMPLE_COUNT = 200 };

typedef struct {
    Server server;
    Sample samples[SAMPLE_COUNT];
    int crowd[CROWD]; /* connections that stay open throughout */
    atomic_bool is_over;
} Soak;

typedef struct {
    const char *name;
    void (*visit)(const Soak *soak, Random *random);
    int pause_ms;
} Visitor;

enum { VISITOR_COUNT = 12 };

extern const Visitor visitors[VISITOR_COUNT];
