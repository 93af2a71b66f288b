#include "api/reply/problem.h"

#include "api/reply/json.h"

#include <stdarg.h>
#include <stdio.h>

static const struct {
    int status;
    const char *code, *title;
} kinds[] = {
    [PROBLEM_MALFORMED_JSON] = {400, "malformed_json", "Malformed JSON"},
    [PROBLEM_EMPTY_BODY] = {400, "empty_body", "Empty body"},
    [PROBLEM_BAD_REQUEST] = {400, "bad_request", "Bad request"},
    [PROBLEM_NOT_FOUND] = {404, "not_found", "Not found"},
    [PROBLEM_METHOD_NOT_ALLOWED] = {405, "method_not_allowed", "Method not allowed"},
    [PROBLEM_BODY_TOO_LARGE] = {413, "body_too_large", "Body too large"},
    [PROBLEM_INVALID_FIELD] = {422, "invalid_field", "Invalid field"},
    [PROBLEM_UNKNOWN_FIELD] = {422, "unknown_field", "Unknown field"},
    [PROBLEM_INVALID_BOARD] = {422, "invalid_board", "Invalid board"},
    [PROBLEM_NO_TARGET] = {422, "no_target", "No target"},
    [PROBLEM_AMBIGUOUS_TARGET] = {422, "ambiguous_target", "Ambiguous target"},
    [PROBLEM_INVALID_EXIT] = {422, "invalid_exit", "Invalid exit"},
    [PROBLEM_GARAGE_MISMATCH] = {422, "garage_mismatch", "The arrangements do not match"},
    [PROBLEM_TOO_LARGE] = {422, "too_large", "Too large"},
    [PROBLEM_SOLVER_FAULT] = {500, "solver_fault", "The answer failed its check"},
    [PROBLEM_OVERLOADED] = {503, "overloaded", "Overloaded"},
};

bool problem_set(Problem *problem, ProblemCode code, const char *format, ...)
{
    problem->code = code;
    problem->pointer[0] = '\0';
    problem->id = (Id){.kind = ID_NULL};
    problem->grid = (Text){0};
    problem->cell_count = 0;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(problem->detail, sizeof problem->detail, format, arguments);
    va_end(arguments);
    return false;
}

void problem_add_advice(Problem *problem, const char *advice)
{
    memcpy(problem->detail, say("%s %s", problem->detail, advice).text, sizeof problem->detail);
}

void problem_add_cell(Problem *problem, Cell cell)
{
    if (problem->cell_count < PROBLEM_MAX_CELLS)
        problem->cells[problem->cell_count++] = cell;
}

static void put_problem(Buffer *out, const void *result)
{
    const Problem *problem = result;
    put_integer(put_key(out, "status"), kinds[problem->code].status);
    put_word(put_key(out, "title"), kinds[problem->code].title);
    put_word(put_key(out, "code"), kinds[problem->code].code);
    put_string(put_key(out, "detail"), text_of(problem->detail));
    if (problem->pointer[0])
        put_string(put_key(out, "pointer"), text_of(problem->pointer));
    if (problem->grid.size > 0)
        buffer_add_text(put_key(out, "grid"), problem->grid);
    if (problem->cell_count == 0)
        return;
    put_raw(put_key(out, "cells"), "[");
    for (int i = 0; i < problem->cell_count; i++)
        put_pair(out, problem->cells[i].row, problem->cells[i].col);
    put_end(out, "]");
}

/* Among a batch's answers, `status` is a word, so the problem goes one level down. */
static void put_batch_problem(Buffer *out, const void *problem)
{
    put_word(put_key(out, "status"), reply_outcome_name(REPLY_ERROR));
    put_raw(put_key(out, "error"), "{");
    put_problem(out, problem);
    put_end(out, "}");
}

static void draw_problem(Buffer *out, const void *result)
{
    const Problem *problem = result;
    buffer_format(out, "%s (%s)\n%s\n", kinds[problem->code].title, kinds[problem->code].code,
                  problem->detail);
}

static void tabulate_problem(Buffer *out, const void *result)
{
    const Problem *problem = result;
    buffer_add(next_column(out), problem->detail);
}

void problem_write(const Problem *problem, const Call *call, Reply *reply)
{
    const Writer writer = {call->line > 0 ? put_batch_problem : put_problem, draw_problem,
                           .row = tabulate_problem};
    /* A command that is refused as a whole has no output, only a message. */
    Call own = *call;
    if (call->is_command_line && call->line == 0)
        own.format = FORMAT_TEXT;
    /* A row is labelled by its line even if it has an id, since that is where to mend it. */
    const Id id = own.format == FORMAT_JSON ? problem->id : (Id){.kind = ID_NULL};
    reply_write(reply, &own, id, REPLY_ERROR, &writer, problem);
    reply->status = kinds[problem->code].status;
    reply->problem_code = kinds[problem->code].code;
}
