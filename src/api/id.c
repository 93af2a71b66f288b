#include "api/id.h"

static bool bytes_precede(Text a, Text b)
{
    for (size_t i = 0; i < a.size && i < b.size; i++)
        if (a.bytes[i] != b.bytes[i])
            return (unsigned char)a.bytes[i] < (unsigned char)b.bytes[i];
    return a.size < b.size;
}

bool id_precedes(Id a, Id b)
{
    if (a.kind != b.kind)
        return a.kind < b.kind;
    int64_t first = 0;
    int64_t second = 0;
    if (a.kind == ID_NUMBER && text_to_integer(a.text, &first) && text_to_integer(b.text, &second))
        return first < second;
    return bytes_precede(a.text, b.text);
}

Sentence id_name(Id id)
{
    return id.kind == ID_STRING ? quote(id.text) : abridge(id.text);
}
