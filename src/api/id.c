#include "api/id.h"

bool any_id_precedes(const Id *a, const Id *b)
{
    if (a->kind != b->kind)
        return a->kind < b->kind;
    /* Of two integers of one sign, the longer is further from 0. */
    const bool is_negative = a->kind == ID_NUMBER && a->text.bytes[0] == '-';
    if (a->kind == ID_NUMBER && is_negative != (b->text.bytes[0] == '-'))
        return is_negative;
    if (a->kind == ID_NUMBER && a->text.size != b->text.size)
        return (a->text.size < b->text.size) != is_negative;
    for (size_t i = 0; i < a->text.size && i < b->text.size; i++)
        if (a->text.bytes[i] != b->text.bytes[i])
            return ((uint8_t)a->text.bytes[i] < (uint8_t)b->text.bytes[i]) != is_negative;
    return a->text.size < b->text.size;
}

Sentence id_name(Id id)
{
    return id.kind == ID_STRING ? quote(id.text) : abridge(id.text);
}
