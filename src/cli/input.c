#include "cli/input.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/param.h>
#include <unistd.h>

enum { BLOCK_BYTES = 256 << 10 };

static void drop_if_unused(Input *input, Block *block)
{
    if (block && block != input->block && block->unanswered == 0)
        arena_release(&input->arena, block);
}

static void replace_block(Input *input, Block *block)
{
    Block *old = input->block;
    input->block = block;
    drop_if_unused(input, old);
}

static void close_file(Input *input)
{
    if (input->descriptor > STDIN_FILENO)
        close(input->descriptor);
    input->is_hungry = false;
    replace_block(input, NULL);
}

static void fail(Input *input, const char *name, const char *cause)
{
    warnx("%s: %s", printable(text_of(name)).text, cause);
    input->has_failed = true;
    close_file(input);
}

/* It starts with what is still unread. */
static void begin_block(Input *input, const char *name)
{
    const Text unread = input->records.text;
    const size_t capacity = MAX(BLOCK_BYTES, 2 * unread.size);
    Block *block = unread.size > input->batch.max_line_bytes
                       ? NULL
                       : arena_take(&input->arena, 1, sizeof *block + capacity);
    if (!block) {
        fail(input, name,
             say("the puzzle at line %zu is too large to read", input->records.line).text);
        return;
    }
    *block = (Block){input->batch, name, .size = unread.size, .capacity = capacity};
    if (input->names_files)
        block->batch.call.file = name;
    memcpy(block->bytes, unread.bytes, unread.size);
    input->records.text.bytes = block->bytes;
    replace_block(input, block);
}

static void open_next_file(Input *input)
{
    const char *name = *input->files++;
    input->file_count--;
    const bool is_standard = !strcmp(name, "-");
    input->descriptor = is_standard ? STDIN_FILENO : open(name, O_RDONLY | O_CLOEXEC);
    if (input->descriptor < 0) {
        const bool looks_like_board = errno == ENOENT && strstr(name, "AA");
        fail(input, name,
             say("%s%s", strerror(errno),
                 looks_like_board ? "; to give a board itself, use --board" : "")
                 .text);
        return;
    }
    input->records = records_of(text_of(""), true);
    input->has_puzzles = false;
    begin_block(input, is_standard ? "(standard input)" : name);
}

void input_read(Input *input)
{
    input->is_hungry = false;
    if (input->block->size == input->block->capacity)
        begin_block(input, input->block->name);
    Block *block = input->block;
    if (!block)
        return;
    const bool is_first =
        !input->has_puzzles && input->records.line == 1 && input->records.layout == LAYOUT_LINES;
    ssize_t size = 0;
    do {
        size = read(input->descriptor, block->bytes + block->size, block->capacity - block->size);
        block->size += (size_t)MAX(size, 0);
        input->records.text.size += (size_t)MAX(size, 0);
    } while (size > 0 && block->size < block->capacity &&
             poll(&(struct pollfd){input->descriptor, POLLIN, 0}, 1, 0) > 0);
    input->records.has_more = size != 0;
    if (is_first)
        input->records = batch_records(&input->batch, input->records.text, size != 0);

    if (size < 0 && errno != EINTR && errno != EAGAIN)
        fail(input, block->name, strerror(errno));
    else if (is_first && text_is_utf16(input->records.text))
        fail(input, block->name, "it is not UTF-8 text; if it is UTF-16, save it as UTF-8");
}

static Supply take_record(Input *input, Job *job)
{
    if (!records_next(&input->records, &job->record))
        return input->records.has_more ? SUPPLY_LATER : SUPPLY_END;
    input->has_puzzles = true;
    job->context = input->block;
    input->block->unanswered++;
    return SUPPLY_JOB;
}

/* The only puzzle of the only file is answered in full, as a request of its own would be. So the
 * first is held back until it is known whether another follows. A table always gets rows. */
static Supply take_job(Input *input, Job *job)
{
    if (!input->has_puzzles && input->batch.call.format == FORMAT_ROW && !input->names_files) {
        const Supply supply = take_record(input, job);
        if (supply != SUPPLY_JOB || job->record.table.separator)
            return supply;
        input->first = *job;
    }
    if (!input->first.context)
        return take_record(input, job);
    Records rest = input->records;
    const bool is_single = !records_next(&rest, &(BatchRecord){0});
    if (is_single && rest.has_more) {
        input->records = rest; /* past any comments */
        return SUPPLY_LATER;
    }
    *job = input->first;
    input->first.context = NULL;
    if (is_single)
        ((Block *)job->context)->batch.call.format = FORMAT_TEXT;
    return SUPPLY_JOB;
}

static Supply next_job(void *context, Job *job)
{
    Input *input = context;
    while (input->block || input->file_count > 0) {
        if (!input->block) {
            open_next_file(input);
            continue;
        }
        const Supply supply = input->is_hungry ? SUPPLY_LATER : take_job(input, job);
        input->is_hungry = supply == SUPPLY_LATER;
        if (supply != SUPPLY_END)
            return supply;
        if (!input->has_puzzles)
            fail(input, input->block->name, "it holds no puzzle");
        else
            close_file(input);
    }
    return SUPPLY_END;
}

Source input_source(Input *input)
{
    return (Source){next_job, batch_run, input};
}

void input_release(Input *input, const Job *job)
{
    Block *block = job->context;
    block->unanswered--;
    drop_if_unused(input, block);
}

Sentence input_place(const Job *job)
{
    const Block *block = job->context;
    return say("%s:%zu", printable(text_of(block->name)).text, job->record.line);
}
