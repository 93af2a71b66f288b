#include "api/request/document.h"

#include <ctype.h>
#include <setjmp.h>
#include <stdlib.h>
#include <sys/param.h>

static size_t assignment_size(Text text)
{
    const size_t size = text_find(text, '=');
    if (size == 0 || size == text.size)
        return 0;
    for (size_t at = 0; at < size; at++)
        if (!isalnum((uint8_t)text.bytes[at]) &&
            !text_starts_with_one_of(text_from(text, at), "_. \t"))
            return 0;
    return size + 1;
}

size_t python_preamble_size(Text text)
{
    enum { LONGEST = 80 };
    static const char *const calls[] = {"array(", "np.array(", "numpy.array("};
    text.size = MIN(text.size, LONGEST);
    const size_t size = assignment_size(text);
    const Text value = text_trim(text_from(text, size));
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
        if (text_starts_with(value, text_of(calls[i])))
            return (size_t)(value.bytes - text.bytes) + strlen(calls[i]);
    return size;
}

bool python_is_comment(Text text)
{
    return text.size > 0 &&
           (text.bytes[0] == '#' || text_starts_with(text, text_of("// ")) ||
            (text_starts_with(text, text_of("```")) && !text_starts_with(text, text_of("````"))));
}

Text python_without_comments(Text text)
{
    for (text = text_trim(text); python_is_comment(text);)
        text = text_trim(text_from(text, text_find(text, '\n')));
    return text;
}

/* Each of these copies what `rest` starts with to `*out`, and returns how many bytes it read. */

static size_t copy_string(Text rest, char **out)
{
    const char quote = rest.bytes[0];
    size_t at = 1;
    *(*out)++ = '"';
    for (; at < rest.size && rest.bytes[at] != quote; at++) {
        const bool is_escape = rest.bytes[at] == '\\' && at + 1 < rest.size;
        at += is_escape;
        if (rest.bytes[at] == '"' || (is_escape && rest.bytes[at] != '\''))
            *(*out)++ = '\\';
        *(*out)++ = rest.bytes[at];
    }
    if (at == rest.size)
        return at;
    *(*out)++ = '"';
    return at + 1;
}

static size_t copy_word(Text rest, char **out)
{
    static const char *const words[][2] = {
        {"None", "null"}, {"True", "true"}, {"False", "false"}, {"(", "["}, {")", "]"}};
    Text word = text_slice(rest, 0, 1);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (rest.bytes[0] == words[i][0][0] && text_starts_with(rest, text_of(words[i][0])))
            word = text_of(words[i][1]);
    memcpy(*out, word.bytes, word.size);
    *out += word.size;
    return word.size;
}

static size_t copy_as_spaces(Text rest, size_t size, char **out)
{
    for (size_t at = 0; at < size; at++)
        *(*out)++ = rest.bytes[at] == '\n' ? '\n' : ' ';
    return size;
}

/* Rewrites tuples, single quotes, None, True, False, comments, trailing commas and a preamble as
 * JSON, in `room` of twice the text's size. So too an array as NumPy prints it, with no commas and
 * with "2." for 2. Lines and columns stay where they were, so that an error can point to them.
 * Anything else is copied, for the JSON parser to judge. */
static Text python_to_json(Text text, char *room)
{
    char *out = room;
    char *comma = NULL; /* the last one, while only space has followed it */
    char *last = NULL;  /* the last byte that is not space */
    const Text code = python_without_comments(text);
    const Text preamble = text_slice(code, 0, python_preamble_size(code));
    const size_t start = (size_t)(code.bytes - text.bytes) + preamble.size;
    Text rest = text_from(text, copy_as_spaces(text, start, &out));
    if (text_ends_with_one_of(code, ";"))
        rest.size = (size_t)(code.bytes + code.size - 1 - rest.bytes);
    if (text_ends_with_one_of(preamble, "(")) /* the call's other arguments, such as a dtype */
        while (rest.size > 0 && !text_ends_with_one_of(rest, "]"))
            rest.size--;
    const bool is_printed = !text_holds(rest, ',') && !text_holds(rest, '{');
    for (size_t size = 0; rest.size > 0; rest = text_from(rest, size)) {
        const char byte = rest.bytes[0];
        const bool closes = byte == ')' || byte == ']' || byte == '}';
        const bool is_bare_point = byte == '.' && last && last + 1 == out &&
                                   isdigit((uint8_t)*last) &&
                                   text_starts_with_one_of(text_from(rest, 1), " ,]");
        size =
            python_is_comment(rest) ? text_find(rest, '\n') : text_space_size(rest) + is_bare_point;
        if (size > 0) {
            copy_as_spaces(rest, size, &out);
            continue;
        }
        if (comma && closes)
            *comma = ' ';
        if (is_printed && !closes && last && last < out - 1 && *last != '[' && out[-1] == ' ')
            out[-1] = ',';
        comma = byte == ',' ? out : NULL;
        size = (byte == '"' || byte == '\'' ? copy_string : copy_word)(rest, &out);
        last = out - 1;
    }
    return (Text){room, (size_t)(out - room)};
}

typedef struct {
    Pool *pool;
    jmp_buf on_failure;
} Parsing;

/* jansson's allocator takes no argument. Outside `document_parse` it is plain malloc. */
static _Thread_local Parsing *current;

/* jansson's lexer ignores a NULL, and then aborts or reads out of bounds, so it is never given one.
 * Jumping out is safe: it holds no locks, and all its memory is the pool's. */
static void *take(size_t size)
{
    if (!current)
        return malloc(size);
    void *memory = pool_take(current->pool, size);
    if (!memory)
        longjmp(current->on_failure, 1);
    return memory;
}

static void release(void *memory)
{
    if (!current)
        free(memory);
}

void documents_init(void)
{
    json_object_seed(0);
    json_set_alloc_funcs(take, release);
}

char document_opener(Text text)
{
    text = python_without_comments(text);
    text = text_trim(text_from(text, python_preamble_size(text)));
    if (!text_starts_with_one_of(text, "[({"))
        return '\0';
    Text inside = text;
    while (text_starts_with_one_of(inside, "[({ \t\r\n"))
        inside = text_from(inside, 1);
    const bool is_closed = text_holds(text, ']') || text_holds(text, ')');
    const bool is_printed =
        text_starts_with(text, text_of("[[")) && is_closed && text_holds(text, ' ');
    const bool has_value =
        inside.size == 0 || text_starts_with_one_of(inside, "\"'") ||
        (text_starts_with_one_of(inside, "-0123456789Nn#]") &&
         (text_holds(text, ',') || is_printed || (is_closed && inside.size <= 2)));
    if (!has_value)
        return '\0';
    return text.bytes[0] == '{' ? '{' : '[';
}

static const char *explain(const json_error_t *error)
{
    if (strstr(error->text, "invalid Unicode"))
        return "a \\u escape is half of a surrogate pair. Give both halves, or the character "
               "itself";
    switch (json_error_code(error)) {
    case json_error_premature_end_of_input:
        return "it ends too soon. Close every string, array and object";
    case json_error_end_of_input_expected:
        return "more follows its end. Send one object, or one to a line to a batch endpoint";
    case json_error_duplicate_key:
        return "a key is repeated. Give each field once";
    case json_error_numeric_overflow:
        return "a number does not fit in 64 bits. Send a long id as a string";
    case json_error_stack_overflow:
        return "it is nested too deeply";
    case json_error_null_character:
    case json_error_null_byte_in_key:
        return "a string holds \\u0000. Remove it";
    default:
        return "the syntax is wrong. Put strings in straight quotes, with \\n for a line "
               "break, and a comma between items";
    }
}

static json_t *load(Text text, Pool *pool, json_error_t *error)
{
    Parsing parsing; /* too large to clear */
    parsing.pool = pool;
    if (setjmp(parsing.on_failure)) {
        current = NULL;
        return NULL;
    }
    current = &parsing;
    json_t *root =
        json_loadb(text.bytes, text.size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, error);
    current = NULL;
    return root;
}

json_t *document_parse(Text text, const char *name, Pool *pool, Problem *problem)
{
    json_error_t error;
    json_t *root = load(text, pool, &error);
    char *room = root ? NULL : pool_take(pool, 2 * text.size);
    if (!room)
        return root;
    error = (json_error_t){0};
    root = load(python_to_json(text, room), pool, &error);
    if (!root && !pool->arena.failed)
        problem_set(problem, PROBLEM_MALFORMED_JSON,
                    "%s is not valid JSON at line %d, column %d: %s.", name, error.line,
                    error.column, explain(&error));
    return root;
}
