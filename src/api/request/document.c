#include "api/request/document.h"

#include "api/request/python.h"

#include <setjmp.h>
#include <stdlib.h>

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
    text = text_trim(text_from(text, python_assignment_size(text)));
    if (!text_starts_with_one_of(text, "[({"))
        return '\0';
    Text inside = text;
    while (text_starts_with_one_of(inside, "[({ \t\r\n"))
        inside = text_from(inside, 1);
    const bool is_closed = text_holds(text, ']') || text_holds(text, ')');
    const bool has_value = inside.size == 0 || text_starts_with_one_of(inside, "\"'") ||
                           (text_starts_with_one_of(inside, "-0123456789Nn#]") &&
                            (text_holds(text, ',') || (is_closed && inside.size <= 2)));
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
