#include "cli/command.h"

#include "cli/input.h"
#include "cli/printer.h"
#include "work/machine.h"

#include <err.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_PUZZLE_BYTES = 64 * MIB, LOOK_UP_MS = 50 };

/* With any of these, the options are the whole request. */
#define WHOLE_REQUEST_FIELDS (ONLY(FIELD_BOARD) | ONLY(FIELD_INITIAL) | ONLY(FIELD_MOVES))

typedef struct {
    const Options *options;
    Batch batch;
    Memory memory;
    Scheduler scheduler;
    Printer printer;
} Session;

static bool start_workers(Session *session)
{
    const Options *options = session->options;
    const Machine machine = machine_inspect("");
    const size_t bytes =
        options->memory_mib ? (size_t)options->memory_mib * MIB : machine_usable_memory(&machine);
    const int workers =
        options->workers ? options->workers : machine_usable_workers(&machine, bytes);
    if (memory_init(&session->memory, bytes, 0, workers) &&
        scheduler_start(&session->scheduler,
                        (SchedulerRules){&session->memory, workers, .cpu_quota = 0}))
        return true;
    warnx("cannot start %d workers in %zu MiB of memory", workers, bytes / MIB);
    return false;
}

/* `input` is NULL unless the source is its own. */
static int print_stream(Session *session, Source source, Input *input)
{
    Printer *printer = &session->printer;
    Stream stream;
    stream_open(&stream, (StreamRules){&session->scheduler, source, .time_limit_ns = 0});
    while (stream.state == STREAM_FLOWING) {
        const Result *result = stream_peek(&stream);
        if (result) {
            const bool needs_place = input && result->outcome == REPLY_ERROR;
            printer_print(printer, result, needs_place ? input_place(&result->job).text : NULL);
            if (input)
                input_release(input, &result->job);
            stream_pop(&stream);
            continue;
        }
        const bool is_hungry = input && input->is_hungry;
        printer_rest(printer, stream.running > 0);
        if (scheduler_await(&session->scheduler, is_hungry ? input->descriptor : -1, LOOK_UP_MS) &&
            is_hungry) {
            input_read(input);
            stream_fill(&stream);
        }
    }
    const bool is_whole = stream.state == STREAM_ENDED;
    while (stream.running > 0)
        scheduler_await(&session->scheduler, -1, LOOK_UP_MS);
    stream_close(&stream);
    const bool is_proven = printer_finish(printer);
    if (!is_whole)
        warnx("out of memory; --memory-mib gives more");
    return is_whole && is_proven && !(input && input->has_failed) ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int answer_files(Session *session)
{
    static char *standard_input[] = {"-"};
    const Options *options = session->options;
    Input input = {session->batch, options->file_count > 0 ? options->files : standard_input,
                   options->file_count > 0 ? options->file_count : 1,
                   .arena = {.budget = &session->memory.all}};
    input.batch.call.file = options->file_count > 1 ? "" : NULL;
    if (options->file_count == 0 && isatty(STDIN_FILENO))
        warnx("type a puzzle and then Ctrl+D, or see unpark %s --help", options->operation->name);
    const int status = print_stream(session, input_source(&input), &input);
    arena_release_all(&input.arena);
    return status;
}

/* The request is a batch of one empty object, to which the options give every field. */
static int answer_options(Session *session)
{
    BatchJobs jobs = {session->batch, records_of(session->batch.call.body, false)};
    if (!session->options->wants_json)
        jobs.batch.call.format = FORMAT_TEXT;
    const int status = print_stream(session, batch_source(&jobs), NULL);
    const bool is_order = session->options->operation->fields & ONLY(FIELD_MOVES);
    return is_order && session->printer.errors > 0 ? EXIT_USAGE : status;
}

static int refuse_call(const Reply *refusal)
{
    if (refusal->body.failed)
        warnx("out of memory; --memory-mib gives more");
    else
        print_error(NULL, buffer_text(&refusal->body));
    return EXIT_USAGE;
}

static int make_pack(Session *session, Pack *pack)
{
    PackJobs *jobs = pack_jobs_open(pack, &session->memory.all);
    if (!jobs)
        errx(EXIT_FAILURE, "out of memory; --memory-mib gives more");
    if (!session->options->wants_json)
        fputs(PACK_HEADER, stdout);
    session->printer.total = pack_size(pack);
    const int status = print_stream(session, pack_source(jobs), NULL);
    pack_jobs_close(jobs);
    return status;
}

/* Options that are refused are a wrong call, and the refusal is text whatever the output is. */
static int run(Session *session, Reply *refusal)
{
    const Options *options = session->options;
    if (options->given & ONLY(FIELD_PACK_SIZE)) {
        Pack *pack = pack_open(&session->batch.call, &session->memory.all, refusal);
        if (!pack)
            return refuse_call(refusal);
        const int status = make_pack(session, pack);
        pack_close(pack);
        return status;
    }
    if (!batch_accepts_query(&session->batch, &(Effort){.budget = &session->memory.all}, refusal))
        return refuse_call(refusal);
    return (options->given & WHOLE_REQUEST_FIELDS ? answer_options : answer_files)(session);
}

static bool is_complete(const Options *options)
{
    const char *name = options->operation->name;
    if (options->operation->fields & ONLY(FIELD_MOVES) & ~options->given)
        warnx("%s needs --moves, as in --moves 12 or --moves 5,24", name);
    else if (options->given & WHOLE_REQUEST_FIELDS && options->file_count > 0)
        warnx("unexpected argument %s; see unpark %s --help",
              quote(text_of(options->files[0])).text, name);
    else
        return true;
    return false;
}

int command_run(const Operation *operation, int argc, char **argv)
{
    Options options;
    if (!options_read(&options, operation, argc, argv))
        return EXIT_USAGE;
    if (options.wants_help) {
        print_command_help(stdout, operation);
        return EXIT_SUCCESS;
    }
    if (!is_complete(&options))
        return EXIT_USAGE;
    /* Or the next descriptor that is opened would be read as standard input. */
    if (fcntl(STDIN_FILENO, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
        err(EXIT_FAILURE, "standard input is closed");

    const char *no_colour = getenv("NO_COLOR");
    const Call call = {.body = text_of("{}"),
                       .query = options.query,
                       .query_count = options.query_count,
                       .format = options.wants_json ? FORMAT_JSON : FORMAT_ROW,
                       .wants_colour = isatty(STDOUT_FILENO) && !(no_colour && *no_colour),
                       .is_command_line = true,
                       .max_time_limit_ms = INT_MAX};
    Session session = {&options,
                       {operation, call, MOST_PUZZLE_BYTES},
                       .printer = printer_start(options.wants_json, 0)};
    if (!start_workers(&session))
        return EXIT_FAILURE;
    endpoints_init();
    Arena arena = {.budget = &session.memory.all};
    const int status = run(&session, &(Reply){.body = {.arena = &arena}});
    arena_release_all(&arena);
    scheduler_stop(&session.scheduler);
    return status;
}
