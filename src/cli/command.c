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

/* A file holds these in any form, so messages about them name an option only if it was given. */
#define CONTENT_FIELDS (ONLY(FIELD_BOARD) | ONLY(FIELD_INITIAL) | ONLY(FIELD_FINAL))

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

static int run_out_of_memory(void)
{
    warnx("out of memory; --memory-mib gives more");
    return EXIT_FAILURE;
}

static Origin origin_in_file(const Options *options, const Job *job)
{
    const bool has_own_fields = text_starts_with_one_of(text_trim(job->record.text), "{");
    const FieldSet settings = fields_with_options(options->operation) & ~CONTENT_FIELDS;
    return (Origin){input_place(job), options->given | (has_own_fields ? 0 : settings)};
}

/* `input` is NULL unless the source is its own. */
static int print_stream(Session *session, Source source, Input *input)
{
    Printer *printer = &session->printer;
    Origin origin = {.as_options = fields_with_options(session->options->operation)};
    Stream stream;
    stream_open(&stream, (StreamRules){&session->scheduler, source, .time_limit_ns = 0});
    while (stream.state == STREAM_FLOWING) {
        const Result *result = stream_peek(&stream);
        if (result) {
            if (input && result->outcome == REPLY_ERROR)
                origin = origin_in_file(session->options, &result->job);
            printer_print(printer, result, &origin);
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
        return run_out_of_memory();
    return is_proven && !(input && input->has_failed) ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int answer_files(Session *session)
{
    static char *standard_input[] = {"-"};
    const Options *options = session->options;
    Input input = {session->batch, options->file_count > 0 ? options->files : standard_input,
                   options->file_count > 0 ? options->file_count : 1,
                   .names_files = options->file_count > 1,
                   .arena = {.budget = &session->memory.all}};
    if (options->file_count == 0 && isatty(STDIN_FILENO))
        warnx("type a puzzle and then Ctrl+D, or see unpark %s --help", options->operation->name);
    const int status = print_stream(session, input_source(&input), &input);
    arena_release_all(&input.arena);
    return status;
}

/* The request is a batch of one empty object, to which the options give every field. */
static int answer_options(Session *session)
{
    const bool is_order = makes_puzzles(session->options->operation);
    BatchJobs jobs = {session->batch, records_of(session->batch.call.body, false)};
    /* To another command, each drawn state of a new puzzle would look like a puzzle of its own. */
    if (jobs.batch.call.format == FORMAT_ROW && is_order && !isatty(STDOUT_FILENO))
        session->printer.ordered = 1;
    else if (jobs.batch.call.format == FORMAT_ROW)
        jobs.batch.call.format = FORMAT_TEXT;
    const int status = print_stream(session, batch_source(&jobs), NULL);
    return is_order && session->printer.errors > 0 ? EXIT_USAGE : status;
}

static int refuse_call(const Session *session, const Reply *refusal)
{
    if (refusal->body.failed)
        return run_out_of_memory();
    print_error(buffer_text(&refusal->body),
                &(Origin){.as_options = fields_with_options(session->options->operation)});
    return EXIT_USAGE;
}

static int make_pack(Session *session, Reply *refusal)
{
    Pack *pack = pack_open(&session->batch.call, &session->memory.all, refusal);
    if (!pack)
        return refuse_call(session, refusal);
    PackJobs *jobs = pack_jobs_open(pack, &session->memory.all);
    session->printer.ordered = pack_size(pack);
    const int status = jobs ? print_stream(session, pack_source(jobs), NULL) : run_out_of_memory();
    pack_jobs_close(jobs);
    pack_close(pack);
    return status;
}

static int run(Session *session, Reply *refusal)
{
    const FieldSet given = session->options->given;
    if (given & ONLY(FIELD_PACK_SIZE))
        return make_pack(session, refusal);
    if (!batch_accepts_query(&session->batch, &(Effort){.budget = &session->memory.all}, refusal))
        return refuse_call(session, refusal);
    return given & WHOLE_REQUEST_FIELDS ? answer_options(session) : answer_files(session);
}

static bool is_complete(const Options *options)
{
    const char *name = options->operation->name;
    if (makes_puzzles(options->operation) && !(options->given & ONLY(FIELD_MOVES)))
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
    /* Or the next file that is opened would take the place of a closed standard stream. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            err(EXIT_FAILURE, "/dev/null");

    const char *no_colour = getenv("NO_COLOR");
    const Call call = {.body = text_of("{}"),
                       .query = options.query,
                       .query_count = options.query_count,
                       .format = options.wants_json ? FORMAT_JSON : FORMAT_ROW,
                       .wants_colour = isatty(STDOUT_FILENO) && !(no_colour && *no_colour),
                       .is_command_line = true,
                       .file = options.label,
                       .max_time_limit_ms = INT_MAX};
    Session session = {&options,
                       {operation, call, MOST_PUZZLE_BYTES},
                       .printer = printer_start(options.wants_json)};
    if (!start_workers(&session))
        return EXIT_FAILURE;
    endpoints_init();
    Arena arena = {.budget = &session.memory.all};
    const int status = run(&session, &(Reply){.body = {.arena = &arena}});
    arena_release_all(&arena);
    scheduler_stop(&session.scheduler);
    return status;
}
