#include "http/connections.h"

#include "api/sentence.h"
#include "search/effort.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/tcp.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    IDLE_MS_WHEN_FULL = 1000,
    DISCARD_BYTES = 1 << 20,
    BYTES_PER_TIMEOUT = 16 << 10, /* the least that counts as steady progress */
    /* A reader's own kernel takes in a hundred kilobytes or more at a time, so one that works
     * through a stream line by line shows no progress for minutes. */
    MOST_STREAM_CREDIT = 20,
};

static bool watch(Connection *connection, int operation, uint32_t events)
{
    struct epoll_event event = {.events = events, .data.ptr = connection};
    return epoll_ctl(connection->all->events, operation, connection->socket, &event) == 0;
}

/* Past libmicrohttpd. False unless all of it went. */
static bool send_now(const Connection *connection, const char *text)
{
    const size_t size = strlen(text);
    return send(connection->socket, text, size, MSG_DONTWAIT | MSG_NOSIGNAL) == (ssize_t)size;
}

static void forget(Connection *connection)
{
    LIST_REMOVE(connection, link);
    free(connection);
}

static Connection *open_connection(Connections *all, struct MHD_Connection *http)
{
    Connection *connection = malloc(sizeof *connection);
    const int socket = MHD_get_connection_info(http, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    if (!connection) {
        shutdown(socket, SHUT_RDWR);
        return NULL;
    }
    *connection = (Connection){
        .all = all,
        .http = http,
        .socket = socket,
        .client = address_text(
            MHD_get_connection_info(http, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr),
        .idle_since_ns = monotonic_ns(),
    };
    connection_await_transfer(connection);
    LIST_INSERT_HEAD(&all->list, connection, link);
    all->count++;
    watch(connection, EPOLL_CTL_ADD, EPOLLRDHUP | EPOLLONESHOT);
    return connection;
}

static void stop_lingering(Connection *connection)
{
    close(connection->socket);
    connection->all->lingering_count--;
    forget(connection);
}

/* Closing a socket that the client still writes to resets it, and the client may then never read
 * why it was refused. So a copy of the socket stays open and discards the rest of the body. */
static void linger(Connection *connection)
{
    epoll_ctl(connection->all->events, EPOLL_CTL_DEL, connection->socket, NULL);
    connection->http = NULL;
    connection->socket = fcntl(connection->socket, F_DUPFD_CLOEXEC, 0);
    connection->all->lingering_count++;
    connection_await_transfer(connection);
    if (!watch(connection, EPOLL_CTL_ADD, EPOLLIN))
        stop_lingering(connection);
}

static void close_connection(Connection *connection)
{
    Connections *all = connection->all;
    all->count--;
    if (connection->has_unread_body && connection->peer == PEER_PRESENT &&
        all->lingering_count < all->most_lingering)
        linger(connection);
    else
        forget(connection);
}

void connections_notify(void *connections, struct MHD_Connection *http, void **context,
                        enum MHD_ConnectionNotificationCode code)
{
    if (code == MHD_CONNECTION_NOTIFY_STARTED)
        *context = open_connection(connections, http);
    else if (*context)
        close_connection(*context);
}

static void lose_peer(Connection *connection, PeerState why)
{
    if (connection->peer == PEER_PRESENT)
        connection->peer = why;
    if (connection->request)
        connection->stop_request(connection->request);
}

/* Resets the connection, drops what the kernel holds for it, and leaves the descriptor open. */
static void reset(const Connection *connection)
{
    const struct sockaddr nowhere = {.sa_family = AF_UNSPEC};
    (void)connect(connection->socket, &nowhere, sizeof nowhere);
}

/* libmicrohttpd sees the socket end and closes the connection in its own time. */
static void cut(Connection *connection)
{
    if (!connection->http) {
        stop_lingering(connection);
        return;
    }
    if (connection->request)
        reset(connection);
    shutdown(connection->socket, SHUT_RDWR);
    lose_peer(connection, PEER_TIMED_OUT);
}

static struct tcp_info tcp_info_of(const Connection *connection)
{
    struct tcp_info info = {0};
    getsockopt(connection->socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    return info;
}

bool connection_was_sent_nothing(const Connection *connection)
{
    return tcp_info_of(connection).tcpi_data_segs_out == 0;
}

/* Bytes that the client has sent or taken since the last call. */
static uint64_t measure_progress(Connection *connection)
{
    const struct tcp_info info = tcp_info_of(connection);
    const uint64_t before = connection->moved_bytes;
    connection->moved_bytes = MAX(before, info.tcpi_bytes_acked + info.tcpi_bytes_received);
    return connection->moved_bytes - before;
}

/* Credit from earlier progress lapses when others need the memory that a stalled client holds. */
static bool earns_another_timeout(Connection *connection)
{
    if (memory_is_short_for_transfers(connection->all->memory))
        connection->credit = 0;
    const uint64_t earned = measure_progress(connection) / BYTES_PER_TIMEOUT;
    connection->credit =
        (int)MIN(connection->credit + earned, connection->is_streaming ? MOST_STREAM_CREDIT : 1);
    if (connection->credit == 0)
        return false;
    connection->credit--;
    connection_await_transfer(connection);
    return true;
}

/* At the limit, idle connections make way for new ones, such as a health check's. */
static bool is_overdue(Connection *connection, int64_t now_ns)
{
    const Connections *all = connection->all;
    const bool is_late = connection->deadline_ns && now_ns >= connection->deadline_ns;
    if (connection->request)
        return is_late && !earns_another_timeout(connection);
    return is_late || (all->count >= all->settings->max_connections &&
                       now_ns - connection->idle_since_ns > (int64_t)IDLE_MS_WHEN_FULL * NS_PER_MS);
}

/* libmicrohttpd misses a close that arrives together with the last bytes. This raises the event
 * again, and leaves a reply free to go out. */
static void point_out_hang_up(const Connection *connection)
{
    shutdown(connection->socket, SHUT_RD);
}

int64_t connections_sweep(Connections *all, int64_t now_ns)
{
    int64_t due_ns = all->count >= all->settings->max_connections ? now_ns : INT64_MAX;
    for (Connection *each = LIST_FIRST(&all->list), *next = NULL; each; each = next) {
        next = LIST_NEXT(each, link);
        due_ns = MIN(due_ns, each->deadline_ns);
        if (is_overdue(each, now_ns))
            cut(each);
        else if (each->has_hung_up)
            point_out_hang_up(each);
    }
    return due_ns;
}

void connections_cut_all(Connections *all)
{
    for (Connection *each = LIST_FIRST(&all->list), *next = NULL; each; each = next) {
        next = LIST_NEXT(each, link);
        cut(each);
    }
}

void connections_stop_searches(Connections *all)
{
    Connection *each = NULL;
    LIST_FOREACH (each, &all->list, link)
        if (each->request)
            each->stop_request(each->request);
}

Connection *connection_of(struct MHD_Connection *http)
{
    return MHD_get_connection_info(http, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

void connection_begin_request(Connection *connection, void *request, void (*stop)(void *request))
{
    connection->request = request;
    connection->stop_request = stop;
    connection->credit = 0;
    connection_await_transfer(connection);
}

static void set_streaming(Connection *connection, bool is_streaming)
{
    const struct linger resets_on_close = {.l_onoff = is_streaming};
    setsockopt(connection->socket, SOL_SOCKET, SO_LINGER, &resets_on_close, sizeof resets_on_close);
    connection->is_streaming = is_streaming;
}

void connection_begin_stream(Connection *connection)
{
    measure_progress(connection); /* the upload earns the reader nothing */
    set_streaming(connection, true);
}

void connection_end_request(Connection *connection, bool was_delivered)
{
    if (connection->is_streaming && was_delivered)
        set_streaming(connection, false);
    connection->request = NULL;
    connection->idle_since_ns = monotonic_ns();
    connection->deadline_ns =
        connection->idle_since_ns + (int64_t)connection->all->settings->idle_timeout_ms * NS_PER_MS;
}

void connection_await_transfer(Connection *connection)
{
    connection->deadline_ns =
        monotonic_ns() + (int64_t)connection->all->settings->transfer_timeout_ms * NS_PER_MS;
}

/* A client that has left and one that has closed only its sending half, as `nc -N` does, look the
 * same until they are sent something: the first answers with a reset. The probe is the next byte of
 * the reply, which is known before the search ends. Urgent data would be simpler, but it stalls
 * proxies that use splice(2), such as Docker's. */
bool connection_take_probe(Connection *connection)
{
    const bool is_due = connection->has_hung_up && !connection->was_probed;
    connection->was_probed |= is_due;
    return is_due;
}

static void probe_if_hung_up(Connection *connection)
{
    if (!connection->has_hung_up || !connection->is_suspended)
        return;
    watch(connection, EPOLL_CTL_MOD, EPOLLONESHOT); /* errors are always reported */
    if (connection->is_streaming && !connection->was_probed)
        connection_resume(connection); /* its reader sends the probe */
    else if (connection_take_probe(connection))
        connection->has_begun_status = send_now(connection, "H");
}

/* libmicrohttpd will write a status line of its own, which thus becomes a header's value. */
void connection_begin_reply(Connection *connection, unsigned status)
{
    if (!connection->has_begun_status)
        return;
    connection->has_begun_status = false;
    const Sentence rest =
        say("TTP/1.1 %u %s\r\nX-Status-Line: ", status, MHD_get_reason_phrase_for(status));
    if (!send_now(connection, rest.text))
        reset(connection);
}

void connection_suspend(Connection *connection)
{
    MHD_suspend_connection(connection->http);
    connection->is_suspended = true;
    connection->deadline_ns = 0;
    probe_if_hung_up(connection);
}

void connection_resume(Connection *connection)
{
    if (!connection->is_suspended)
        return;
    connection->is_suspended = false;
    MHD_resume_connection(connection->http);
}

/* libmicrohttpd frees such a connection only on its next visit, which may never come. Those with a
 * timeout of their own are visited on every turn. */
void connection_expect_close(Connection *connection)
{
    MHD_set_connection_option(connection->http, MHD_CONNECTION_OPTION_TIMEOUT, 1U);
}

void connection_break_off(Connection *connection)
{
    reset(connection);
    connection_expect_close(connection);
}

void connection_refuse_head(Connection *connection)
{
    send_now(connection, "HTTP/1.1 431 Request Header Fields Too Large\r\n"
                         "Content-Type: application/problem+json\r\nConnection: close\r\n\r\n"
                         "{\"status\":431,\"title\":\"Headers too large\",\"code\":\"bad_request\","
                         "\"detail\":\"The URL and the headers may take 30 KiB, in which cookies "
                         "count twice. Send fewer.\"}\n");
    shutdown(connection->socket, SHUT_WR);
    connection->has_unread_body = true;
}

void connection_notice(Connection *connection, uint32_t events)
{
    if (connection->http) {
        connection->has_hung_up = true;
        if (connection->is_suspended && events & (EPOLLERR | EPOLLHUP))
            lose_peer(connection, PEER_LEFT);
        else
            probe_if_hung_up(connection);
        return;
    }
    static char unused[DISCARD_BYTES]; /* MSG_TRUNC copies nothing, so it is never resident */
    const ssize_t size = recv(connection->socket, unused, sizeof unused, MSG_TRUNC | MSG_DONTWAIT);
    if (size == 0 || (size < 0 && errno != EAGAIN))
        stop_lingering(connection);
}
