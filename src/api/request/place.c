#include "api/request/place.h"

Sentence place_name(const Place *place)
{
    Sentence path = {""};
    for (; place; place = place->parent)
        path = place->key ? say("%s%s%s", place->parent ? "." : "",
                                abridge(text_of(place->key)).text, path.text)
                          : say("[%zu]%s", place->index, path.text);
    return say("`%s`", path.text);
}

/* As RFC 6901 asks. A long key is cut, to a length that is still too long for a pointer. */
static Sentence escape(const char *key)
{
    Sentence escaped = {""};
    for (size_t size = 0; *key && size + 2 < sizeof escaped.text; key++) {
        if (*key == '~' || *key == '/') {
            escaped.text[size++] = '~';
            escaped.text[size++] = *key == '~' ? '0' : '1';
        } else {
            escaped.text[size++] = *key;
        }
    }
    return escaped;
}

void place_point(const Place *place, Problem *problem)
{
    Sentence pointer = {""};
    for (; place; place = place->parent) {
        if (place->is_outside_json)
            return;
        pointer = place->key ? say("/%s%s", escape(place->key).text, pointer.text)
                             : say("/%zu%s", place->index, pointer.text);
    }
    const size_t size = strlen(pointer.text) + 1;
    if (size <= sizeof problem->pointer)
        memcpy(problem->pointer, pointer.text, size);
}
