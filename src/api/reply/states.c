#include "api/reply/states.h"

#include "api/reply/json.h"

static bool take_back(Buffer *out, size_t size)
{
    if (!out->failed)
        buffer_rewind(out, size);
    return false;
}

bool add_states(Buffer *out, size_t count, AddState *add, void *walk)
{
    const size_t start = out->size;
    add(out, walk, 0);
    const size_t each = out->size - start + sizeof(char); /* with a comma */
    if (each > MAX_STATES_BYTES / count)
        return take_back(out, start);
    buffer_reserve(out, each * count);
    for (size_t i = 1; i < count && !out->failed; i++)
        add(out, walk, i);
    return out->size - start <= MAX_STATES_BYTES || take_back(out, start);
}

void put_states(Buffer *out, size_t count, AddState *put, void *walk)
{
    const size_t start = out->size;
    put_raw(put_key(out, "states"), "[");
    if (add_states(out, count, put, walk)) {
        put_end(out, "]");
    } else {
        take_back(out, start);
        put_boolean(put_key(out, "states_omitted"), true);
    }
}
