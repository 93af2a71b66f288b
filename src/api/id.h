/* What a request calls a car, or itself. It goes back to the caller as the same kind of JSON. */
#pragma once

#include "api/sentence.h"

/* Every action repeats its car's id, so this bounds the size of a reply. */
enum { MAX_CAR_ID_BYTES = 256 };

typedef enum { ID_NULL, ID_NUMBER, ID_STRING } IdKind;

typedef struct {
    IdKind kind;
    Text text; /* a number's is its decimal form, and null's is empty */
} Id;

static inline Id id_of(Text text)
{
    return (Id){ID_STRING, text};
}

static inline bool id_equals(Id a, Id b)
{
    return a.kind == b.kind && text_equals(a.text, b.text);
}

static inline bool id_is_zero(Id id)
{
    return id.kind == ID_NUMBER && text_is(id.text, "0");
}

/* For a message: 7, or '7' if it is a string. */
static inline Sentence id_name(Id id)
{
    return id.kind == ID_STRING ? quote(id.text) : abridge(id.text);
}
