/* Assertions on replies. */
#pragma once

#include "api/ask.h"
#include "support/suite.h"

/* Fails unless the reply holds what is wanted. An object may have more members than are wanted, and
 * null also matches one that is absent. "..." matches any value, and a wanted `detail`, `reason`
 * or `svg` need only be a part of the text. */
void expect(const char *name, const json_t *reply, const json_t *wanted);

/* The same, with what is wanted given as to json_pack. */
#define EXPECT(reply, ...) expect(__func__, reply, keep(json_pack(__VA_ARGS__)))

static inline int integer_at(const json_t *object, const char *key)
{
    ck_assert_msg(json_is_integer(json_object_get(object, key)), "no integer at %s", key);
    return (int)json_integer_value(json_object_get(object, key));
}
