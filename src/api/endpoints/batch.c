#include "api/endpoints/batch.h"

#include "api/request/garage_text.h"
#include "api/request/line.h"
#include "api/request/open.h"

enum { MOST_SKIPPED_LINES = 100000 };

Records batch_records(const Batch *batch, Text text, bool has_more)
{
    const FieldSet known = batch->operation->fields;
    FieldSet given = 0;
    for (size_t i = 0; i < batch->call.query_count; i++) {
        const int field = field_named(batch->call.query[i].name, known & GARAGE_FIELDS);
        given |= field >= 0 ? ONLY(field) : 0;
    }
    Records records = records_of(text, has_more);
    if (text_shows_garage(text_trim(text), known, given))
        records.contents = given & JOB_FIELDS ? GARAGES_WITH_JOB : GARAGES;
    return records;
}

static bool accepts_body(Text body, Records records, size_t max_records, Problem *problem)
{
    /* Other bytes that are not UTF-8 spoil only their own record. */
    if (text_is_utf16(body))
        return problem_set(problem, PROBLEM_BAD_REQUEST,
                           "The body is not UTF-8; it looks like UTF-16. Save it as UTF-8.");
    records.most_skipped = MOST_SKIPPED_LINES;
    size_t count = 0;
    for (bool is_found = true; is_found && count <= max_records; count += is_found) {
        const size_t line = records.line;
        BatchRecord record;
        is_found = records_next(&records, &record);
        /* Whoever takes the records next counts on finding each one quickly. */
        if ((is_found ? record.line : records.line) - line > MOST_SKIPPED_LINES)
            return problem_set(problem, PROBLEM_BODY_TOO_LARGE,
                               "From line %zu, more than %d lines hold no puzzle. Remove them.",
                               line, MOST_SKIPPED_LINES);
    }
    if (count == 0)
        return problem_set(problem, PROBLEM_EMPTY_BODY,
                           "The batch is empty. Send one request on each line.");
    if (count > max_records)
        return problem_set(problem, PROBLEM_BODY_TOO_LARGE,
                           "The batch has more than %zu puzzles. Split it into smaller ones.",
                           max_records);
    return true;
}

bool batch_accepts_query(const Batch *batch, Effort *effort, Reply *reply)
{
    Request request;
    const bool is_sound =
        request_open_query(&request, &batch->call, effort, reply, batch->operation->fields);
    if (!is_sound)
        request_write_refusal(&request);
    request_close(&request);
    return is_sound;
}

bool batch_accepts(const Batch *batch, Records records, size_t max_records, Effort *effort,
                   Reply *reply)
{
    Problem problem;
    if (accepts_body(batch->call.body, records, max_records, &problem))
        return batch_accepts_query(batch, effort, reply);
    problem_write(&problem, &batch->call, reply);
    return false;
}

/* The board becomes the body, and the other cells take the place of the query's parameters. */
static bool read_table_row(const Table *table, bool takes_actions, Call *call, Pool *pool)
{
    Text cells[MAX_COLUMNS];
    const int count = split_cells(call->body, table->separator, cells, MAX_COLUMNS);
    QueryParameter *query =
        pool_take(pool, (call->query_count + TABLE_FIELD_COUNT) * sizeof *query);
    if (!query)
        return false;
    if (call->query_count > 0)
        memcpy(query, call->query, call->query_count * sizeof *query);
    call->query = query;
    for (int i = 0; i < TABLE_FIELD_COUNT; i++) {
        const int column = (int)table->columns[i];
        QueryParameter cell = {text_of(table_fields[i]),
                               column >= 0 && column < count ? cells[column] : text_of("")};
        if (!unquote(&cell.value, pool))
            return false;
        if (i == 0) {
            call->body = cell.value;
        } else if (cell.value.size > 0 && (takes_actions || !text_is(cell.name, "actions"))) {
            size_t at = 0;
            while (at < call->query_count && !text_equals(query[at].name, cell.name))
                at++;
            query[at] = cell;
            call->query_count += at == call->query_count;
        }
    }
    return true;
}

void batch_refuse(const Batch *batch, const BatchRecord *record, const Problem *problem,
                  Reply *reply)
{
    Call call = batch->call;
    call.line = record->line;
    problem_write(problem, &call, reply);
}

static bool accepts_record(const Batch *batch, const BatchRecord *record, Problem *problem)
{
    if (record->text.size > batch->max_line_bytes)
        return problem_set(problem, PROBLEM_BODY_TOO_LARGE,
                           "The line is longer than %zu bytes. Send a smaller puzzle.",
                           batch->max_line_bytes);
    return record->doubtful_line == 0 ||
           problem_set(problem, PROBLEM_INVALID_BOARD,
                       "The rows from line %zu could go on with the grid above them, or begin "
                       "another. Remove the blank line or comment that is inside a grid, or put a "
                       "title such as 'Puzzle 2:' between the grids.",
                       record->doubtful_line);
}

void batch_answer(const Batch *batch, const BatchRecord *record, Effort *effort, Reply *reply)
{
    Problem problem;
    if (!accepts_record(batch, record, &problem)) {
        batch_refuse(batch, record, &problem, reply);
        return;
    }
    Call call = batch->call;
    call.line = record->line;
    call.body = record->text;
    call.started_ns = monotonic_ns();
    Pool pool = {.arena = {.budget = effort->budget}};
    if (!record->table.separator ||
        read_table_row(&record->table, batch->operation->fields & ONLY(FIELD_ACTIONS), &call,
                       &pool))
        operation_serve(batch->operation, &call, effort, reply);
    else
        reply->body.failed = true;
    arena_release_all(&pool.arena);
}
