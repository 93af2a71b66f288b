#include "api/expect.h"

static bool holds(const json_t *got, const json_t *wanted, const char *key)
{
    const char *text = json_string_value(wanted);
    if (text && got && strcmp(text, "...") == 0)
        return true;
    if (text && json_is_string(got) &&
        (!strcmp(key, "detail") || !strcmp(key, "reason") || !strcmp(key, "svg")))
        return strstr(json_string_value(got), text) != NULL;

    json_t *part = NULL;
    if (json_is_object(wanted) && json_is_object(got)) {
        const char *member = NULL;
        json_object_foreach ((json_t *)wanted, member, part)
            if (!holds(json_object_get(got, member), part, member))
                return false;
        return true;
    }
    if (json_is_array(wanted) && json_is_array(got)) {
        size_t i = 0;
        json_array_foreach (wanted, i, part)
            if (!holds(json_array_get(got, i), part, ""))
                return false;
        return json_array_size(got) == json_array_size(wanted);
    }
    return got ? json_equal(got, wanted) : json_is_null(wanted);
}

void expect(const char *name, const json_t *reply, const json_t *wanted)
{
    ck_assert_ptr_nonnull(wanted);
    if (!holds(reply, wanted, ""))
        ck_abort_msg("%s: wanted %.1000s but got %.2000s", name, json_dumps(wanted, 0),
                     reply ? json_dumps(reply, 0) : "no reply");
}
