#include "work/stream.h"

#include <sys/param.h>

enum {
    MOST_HELD_BYTES = 2 * MIB,
    MOST_JOBS_PER_PIECE = 1024,
    /* A piece is sized to take PIECE_NS, beside which handing it over costs little. It ends early
     * when that guess is far out, and the jobs that it has left become pieces of their own. */
    PIECE_NS = 3 * NS_PER_MS,
    LONGEST_PIECE_NS = 3 * PIECE_NS,
    LONGEST_PIECE_OUTPUT = 128 << 10,
};

/* Consecutive jobs. The pieces of a stream hold all that is not yet popped, in order. */
typedef struct Piece {
    Task task; /* TASK_NEW until there is room to start it */
    Stream *stream;
    TAILQ_ENTRY(Piece) link;
    size_t count, done, popped;
    bool ends_stream;
    Result results[];
} Piece;

/* Each job has an effort of its own, so a piece's answers do not depend on where it was cut. */
static void run_piece(Task *task)
{
    Piece *piece = task->owner;
    const Buffer *output = &task->reply.body;
    const Effort fresh = task->effort;
    const int64_t end_ns = monotonic_ns() + LONGEST_PIECE_NS;
    uint64_t states = 0;
    do {
        Result *result = &piece->results[piece->done++];
        const size_t size_before = output->size;
        task->effort = fresh;
        task->reply.outcome = REPLY_OK;
        piece->ends_stream = !piece->stream->rules.source.run(&result->job, task);
        states += task->effort.states;
        result->output.size = output->size - size_before;
        result->outcome = task->reply.outcome;
        result->fault = task->effort.halt == HALT_FAULT ? task->effort.fault : NULL;
    } while (piece->done < piece->count && !piece->ends_stream && !output->failed &&
             output->size < LONGEST_PIECE_OUTPUT && monotonic_ns() < end_ns);
    task->effort.states = states;

    const char *bytes = output->bytes ? output->bytes : ""; /* it has stopped moving */
    for (size_t i = 0; i < piece->done; bytes += piece->results[i++].output.size)
        piece->results[i].output.bytes = bytes;
}

/* Returns NULL, and breaks the stream, if there is no memory. */
static Piece *new_piece(Stream *stream, size_t room)
{
    Piece *piece = arena_take(&stream->arena, 1, sizeof *piece + room * sizeof(Result));
    if (piece)
        *piece = (Piece){.stream = stream};
    else
        stream_abandon(stream);
    return piece;
}

/* Moves the piece's jobs from `first` on to a new piece that follows it. */
static void split(Stream *stream, Piece *piece, size_t first)
{
    Piece *rest = first < piece->count ? new_piece(stream, piece->count - first) : NULL;
    if (!rest)
        return;
    rest->count = piece->count - first;
    piece->count = first;
    memcpy(rest->results, piece->results + first, rest->count * sizeof(Result));
    TAILQ_INSERT_AFTER(&stream->pieces, piece, rest, link);
}

/* NULL if the source has nothing now. */
static Piece *piece_from_source(Stream *stream)
{
    const Source *source = &stream->rules.source;
    Piece *piece = NULL;
    while (!stream->is_supplied && (!piece || piece->count < stream->jobs_per_piece)) {
        Job job;
        const Supply supply = source->next(source->context, &job);
        stream->is_supplied = supply == SUPPLY_END;
        if (supply != SUPPLY_JOB ||
            (!piece && !(piece = new_piece(stream, stream->jobs_per_piece))))
            break;
        piece->results[piece->count++].job = job;
    }
    if (piece)
        TAILQ_INSERT_TAIL(&stream->pieces, piece, link);
    return piece;
}

static size_t bytes_held_by(const Piece *piece)
{
    return sizeof *piece + piece->done * sizeof(Result) + piece->task.reply.body.capacity;
}

static void stop_from(Piece *piece)
{
    for (; piece; piece = TAILQ_NEXT(piece, link))
        task_stop(&piece->task);
}

static void finish_piece(Task *task)
{
    Piece *piece = task->owner;
    Stream *stream = piece->stream;
    if (--stream->running == 0)
        stream->idle_since_ns = monotonic_ns();
    stream->states += task->effort.states;
    stream->solve_ns += task->solve_ns;
    stream->held_bytes += bytes_held_by(piece);
    /* Unread output counts as a transfer. Where that fails, `stream_fill` holds back. */
    budget_move_under(&task->reply_budget, &task->scheduler->rules.memory->transfers);
    const size_t in_time = piece->done * PIECE_NS / (size_t)MAX(task->solve_ns, 1);
    const size_t in_size = piece->done * LONGEST_PIECE_OUTPUT / (task->reply.body.size + 1) / 4 * 3;
    stream->jobs_per_piece =
        1 + MIN(MIN(in_time, in_size), MIN(4 * piece->done, MOST_JOBS_PER_PIECE));

    if (task->reply.body.failed) {
        stream_abandon(stream);
    } else if (piece->ends_stream) {
        stream->is_supplied = stream->ends_early = true;
        stop_from(piece);
    } else {
        split(stream, piece, piece->done);
    }
    stream_fill(stream);
    if (stream->rules.on_progress)
        stream->rules.on_progress(stream->rules.owner);
}

static void start_piece(Stream *stream, Piece *piece)
{
    split(stream, piece, stream->jobs_per_piece);
    if (stream->running++ == 0 && stream->deadline_ns)
        stream->deadline_ns += monotonic_ns() - stream->idle_since_ns;
    piece->task = (Task){
        .run = run_piece,
        .on_done = finish_piece,
        .owner = piece,
        .deadline_ns = stream->deadline_ns,
        .is_background = true,
        .group = &stream->group,
        .stop = stream->is_hurried || piece->task.stop,
    };
    scheduler_submit(stream->rules.scheduler, &piece->task);
}

/* Each worker has a piece and its next. The first piece may start however much is held, since the
 * reader waits for it. */
void stream_fill(Stream *stream)
{
    const SchedulerRules *shared = &stream->rules.scheduler->rules;
    const size_t most_held = memory_is_short_for_transfers(shared->memory) ? 0 : MOST_HELD_BYTES;
    Piece *piece = TAILQ_FIRST(&stream->pieces);
    while (stream->state == STREAM_FLOWING && stream->running < 2 * shared->workers &&
           (stream->held_bytes <= most_held || piece == TAILQ_FIRST(&stream->pieces))) {
        if (!piece && !(piece = piece_from_source(stream)))
            break;
        if (piece->task.state == TASK_NEW)
            start_piece(stream, piece);
        piece = TAILQ_NEXT(piece, link);
    }
    if (stream->state == STREAM_FLOWING && stream->is_supplied && TAILQ_EMPTY(&stream->pieces))
        stream->state = STREAM_ENDED;
}

void stream_open(Stream *stream, StreamRules rules)
{
    const int64_t now_ns = monotonic_ns();
    *stream = (Stream){
        .rules = rules,
        .pieces = TAILQ_HEAD_INITIALIZER(stream->pieces),
        .group = {.waiting = TAILQ_HEAD_INITIALIZER(stream->group.waiting)},
        .jobs_per_piece = 1,
        .deadline_ns = rules.time_limit_ns ? now_ns + rules.time_limit_ns : 0,
        .idle_since_ns = now_ns,
        .arena = {.budget = &rules.scheduler->rules.memory->all},
    };
    stream_fill(stream);
}

const Result *stream_peek(const Stream *stream)
{
    const Piece *piece = TAILQ_FIRST(&stream->pieces);
    const bool is_ready =
        stream->state == STREAM_FLOWING && piece && piece->task.state == TASK_DONE;
    return is_ready ? &piece->results[piece->popped] : NULL;
}

void stream_pop(Stream *stream)
{
    Piece *piece = TAILQ_FIRST(&stream->pieces);
    if (++piece->popped < piece->done)
        return;
    stream->held_bytes -= bytes_held_by(piece);
    TAILQ_REMOVE(&stream->pieces, piece, link);
    arena_release_all(&piece->task.arena);
    arena_release(&stream->arena, piece);
    stream_fill(stream);
}

void stream_hurry(Stream *stream)
{
    stream->is_hurried = true;
    stop_from(TAILQ_FIRST(&stream->pieces));
}

void stream_abandon(Stream *stream)
{
    if (stream->state == STREAM_FLOWING)
        stream->state = STREAM_BROKEN;
    stream_hurry(stream);
}

void stream_close(Stream *stream)
{
    Piece *piece = NULL;
    TAILQ_FOREACH (piece, &stream->pieces, link)
        arena_release_all(&piece->task.arena);
    arena_release_all(&stream->arena);
}
