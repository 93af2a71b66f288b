#include "http/headers.h"

#include <ctype.h>
#include <strings.h>

static bool is_word(Text text, const char *word)
{
    return text.size == strlen(word) && !strncasecmp(text.bytes, word, text.size);
}

/* Takes what comes before the next separator outside quotes, and the separator, off the front. */
static Text take_item(Text *list, char separator)
{
    size_t size = 0;
    for (bool is_quoted = false; size < list->size && (is_quoted || list->bytes[size] != separator);
         size++)
        is_quoted ^= list->bytes[size] == '"';
    const Text item = text_slice(*list, 0, size);
    *list = text_from(*list, size < list->size ? size + 1 : size);
    return text_trim(item);
}

/* Java's client sends ".2", so the first digit may be missing. */
static int read_thousandths(Text number)
{
    const Text whole = take_item(&number, '.');
    if (whole.size > 0 && !text_is(whole, "0"))
        return 1000;
    int thousandths = 0;
    for (size_t at = 0, weight = 100; at < number.size && isdigit((unsigned char)number.bytes[at]);
         at++, weight /= 10)
        thousandths += (number.bytes[at] - '0') * (int)weight;
    return thousandths;
}

static int read_quality(Text parameters)
{
    while (parameters.size > 0) {
        Text value = take_item(&parameters, ';');
        if (is_word(take_item(&value, '='), "q"))
            return read_thousandths(value);
    }
    return 1000;
}

static void weigh(Preference *preference, const char *const ranges[3], Text range, int quality)
{
    for (int exactness = preference->exactness + 1; exactness <= 3; exactness++)
        if (is_word(range, ranges[exactness - 1]))
            *preference = (Preference){exactness, quality};
}

static void read_accept(Headers *headers, Text list)
{
    static const char *const json[] = {"*/*", "application/*", "application/json"};
    static const char *const text[] = {"*/*", "text/*", "text/plain"};
    while (list.size > 0) {
        Text parameters = take_item(&list, ',');
        const Text range = take_item(&parameters, ';');
        const int quality = read_quality(parameters);
        weigh(&headers->json, json, range, quality);
        weigh(&headers->text, text, range, quality);
    }
}

static const char *read_length(Headers *headers, Text digits)
{
    const bool is_number = digits.size > 0 && isdigit((unsigned char)digits.bytes[0]) &&
                           text_to_integer(digits, &headers->length);
    headers->has_length = true;
    return is_number ? NULL : "Content-Length must be a number of bytes.";
}

static const char *read_framing(Headers *headers, bool is_length, Text value)
{
    if (headers->has_length || headers->is_chunked)
        return "The body's length is given twice. Send one Content-Length or one "
               "Transfer-Encoding, and not both.";
    if (is_length)
        return read_length(headers, text_trim(value));
    headers->is_chunked = true;
    return is_word(value, "chunked") ? NULL : "Transfer-Encoding can only be chunked.";
}

static bool is_token(Text name)
{
    for (size_t at = 0; at < name.size; at++) {
        const char byte = name.bytes[at];
        if (!isalnum((unsigned char)byte) && byte != '-' &&
            !(byte && strchr("!#$%&'*+.^_`|~", byte)))
            return false;
    }
    return name.size > 0;
}

static const char *read_header(Headers *headers, Text name, Text value)
{
    static const char *const compressions[] = {"gzip", "deflate", "br", "zstd", NULL};
    if (!is_token(name))
        return "A header's name holds a space or another mark that names cannot have.";
    const bool is_length = is_word(name, "Content-Length");
    if (is_length || is_word(name, "Transfer-Encoding"))
        return read_framing(headers, is_length, value);
    if (is_word(name, "Host")) {
        if (headers->has_host)
            return "Host is given twice.";
        headers->has_host = true;
    } else if (is_word(name, "Accept")) {
        read_accept(headers, value);
    } else if (is_word(name, "X-Request-Id")) {
        const Text id = text_trim(value);
        if (id.size <= REQUEST_ID_MOST && is_plain_header_value(id))
            headers->request_id = id;
    } else if (is_word(name, "Content-Encoding") && text_choice(value, compressions) >= 0) {
        return "The body is compressed. Send it as it is, without Content-Encoding.";
    }
    return NULL;
}

void headers_add(Headers *headers, Text name, Text value)
{
    const char *fault = read_header(headers, name, value);
    if (!headers->fault)
        headers->fault = fault;
}

bool is_plain_header_value(Text value)
{
    for (size_t at = 0; at < value.size; at++)
        if (!isprint((unsigned char)value.bytes[at]))
            return false;
    return value.size > 0;
}
