#include "http/work/stream.h"

#include <sys/param.h>

enum {
    MOST_HELD_BYTES = 2 * MIB,
    MOST_LINES_PER_PIECE = 1024,
    PIECE_NS = 3 * NS_PER_MS, /* long enough that handing a piece over costs little beside it */
    RUNNING_PER_WORKER = 3,
};

/* The pieces tile what is not yet read: each one's reply, then its `lines`, then its `rest`. */
typedef struct Piece {
    Task task;
    Stream *stream;
    Records lines;  /* given to the task, which takes off those it answers */
    bool is_hard; /* the first of `lines` needs the heavy lane */
    bool is_running;
    size_t first_number;
    Records rest; /* given to no task yet */
    bool rest_starts_hard;
    TAILQ_ENTRY(Piece) link;
} Piece;

static void run_piece(Task *task, Effort *effort, Reply *reply)
{
    Piece *piece = task->owner;
    const Batch *batch = &piece->stream->source.batch;
    if (piece->is_hard) {
        batch_answer_hard(batch, &piece->lines, effort, reply);
        piece->is_hard = false;
    } else {
        piece->is_hard = !batch_answer_easy(batch, &piece->lines, effort, reply);
    }
}

static void finish_piece(Task *task);

static void start_piece(Stream *stream, Piece *piece, Records rest, bool is_hard)
{
    const StreamSource *source = &stream->source;
    piece->task = (Task){
        .run = run_piece,
        .on_done = finish_piece,
        .owner = piece,
        .stop = is_hard ? source->stop_hard : source->stop_easy,
        .deadline_ns = source->deadline_ns,
        .is_patient = true,
    };
    piece->stream = stream;
    piece->first_number = rest.taken;
    piece->lines = records_cut(&rest, is_hard ? 1 : stream->lines_per_piece);
    piece->is_hard = is_hard;
    piece->is_running = true;
    piece->rest = rest;
    piece->rest_starts_hard = false;
    stream->running++;
    scheduler_submit(source->scheduler, &piece->task, is_hard ? LANE_HEAVY : LANE_BATCH);
}

static bool has_room(const Stream *stream)
{
    return stream->state == STREAM_FLOWING && stream->held_bytes < MOST_HELD_BYTES &&
           stream->running < RUNNING_PER_WORKER * stream->source.scheduler->settings->workers;
}

/* Lines that get no piece here are started when the reader reaches them. */
static void work_ahead(Stream *stream)
{
    for (Piece *piece = TAILQ_FIRST(&stream->pieces); piece && has_room(stream);
         piece = TAILQ_NEXT(piece, link)) {
        if (!records_remain(&piece->rest))
            continue;
        Piece *next = arena_take(&stream->arena, 1, sizeof *next);
        if (!next)
            return;
        TAILQ_INSERT_AFTER(&stream->pieces, piece, next, link);
        start_piece(stream, next, piece->rest, piece->rest_starts_hard);
        piece->rest.left = 0;
    }
}

static size_t bytes_held_by(const Piece *piece)
{
    return sizeof *piece + piece->task.reply.body.capacity;
}

static void fit_piece_size(Stream *stream, size_t lines, int64_t took_ns)
{
    const size_t in_target_time = lines * PIECE_NS / (size_t)MAX(took_ns, 1);
    stream->lines_per_piece = 1 + MIN(in_target_time, MIN(4 * lines, MOST_LINES_PER_PIECE));
}

static void finish_piece(Task *task)
{
    Piece *piece = task->owner;
    Stream *stream = piece->stream;
    const size_t answered = piece->lines.taken - piece->first_number;
    stream->running--;
    stream->lines_answered += answered;
    stream->states += task->states;
    stream->solve_ns += task->solve_ns;
    stream->held_bytes += bytes_held_by(piece);
    fit_piece_size(stream, answered, task->solve_ns);
    if (!task->has_reply)
        stream->state = STREAM_BROKEN;

    piece->is_running = false;
    piece->rest = records_join(piece->lines, piece->rest);
    piece->rest_starts_hard = piece->is_hard;
    work_ahead(stream);
    stream->source.on_progress(stream->source.owner);
}

bool stream_open(Stream *stream, StreamSource source)
{
    *stream = (Stream){
        .source = source,
        .pieces = TAILQ_HEAD_INITIALIZER(stream->pieces),
        .lines_per_piece = 1,
        .arena = {.budget = source.budget},
    };
    Piece *first = arena_take(&stream->arena, 1, sizeof *first);
    if (!first)
        return false;
    TAILQ_INSERT_HEAD(&stream->pieces, first, link);
    start_piece(stream, first, records_of(source.batch.call.body, false), false);
    work_ahead(stream);
    return true;
}

bool stream_is_ready(const Stream *stream)
{
    return stream->state != STREAM_FLOWING || !TAILQ_FIRST(&stream->pieces)->is_running;
}

static void pass_first_piece(Stream *stream, Piece *piece)
{
    stream->held_bytes -= bytes_held_by(piece);
    stream->read_at = 0;
    task_release_reply(&piece->task);
    if (records_remain(&piece->rest)) {
        start_piece(stream, piece, piece->rest, piece->rest_starts_hard);
    } else {
        TAILQ_REMOVE(&stream->pieces, piece, link);
        arena_release(&stream->arena, piece);
    }
    if (TAILQ_EMPTY(&stream->pieces))
        stream->state = STREAM_ENDED;
    work_ahead(stream);
}

size_t stream_read(Stream *stream, char *bytes, size_t room)
{
    size_t copied = 0;
    while (copied < room && stream->state == STREAM_FLOWING && stream_is_ready(stream)) {
        Piece *piece = TAILQ_FIRST(&stream->pieces);
        const Buffer *reply = &piece->task.reply.body;
        const size_t size = MIN(room - copied, reply->size - stream->read_at);
        if (size > 0)
            memcpy(bytes + copied, reply->bytes + stream->read_at, size);
        copied += size;
        stream->read_at += size;
        if (stream->read_at == reply->size)
            pass_first_piece(stream, piece);
    }
    return copied;
}

void stream_abandon(Stream *stream)
{
    stream->state = STREAM_BROKEN;
}

void stream_close(Stream *stream)
{
    Piece *piece = NULL;
    TAILQ_FOREACH (piece, &stream->pieces, link)
        task_release_reply(&piece->task);
    arena_release_all(&stream->arena);
}
