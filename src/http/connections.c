#include "http/connections.h"

#include "search/effort.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

enum {
    IDLE_MS_WHEN_FULL = 1000,
    DISCARD_BYTES = MIB,
};

static bool watch(Connection *connection, uint32_t events)
{
    struct epoll_event event = {.events = events, .data.ptr = connection};
    return epoll_ctl(connection->all->events, EPOLL_CTL_ADD, connection->socket, &event) == 0;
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
    connection_await_transfer(connection, connection->idle_since_ns);
    LIST_INSERT_HEAD(&all->list, connection, link);
    all->count++;
    watch(connection, EPOLLRDHUP | EPOLLONESHOT);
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
    connection_await_transfer(connection, monotonic_ns());
    if (!watch(connection, EPOLLIN))
        stop_lingering(connection);
}

static void close_connection(Connection *connection)
{
    Connections *all = connection->all;
    all->count--;
    if (connection->has_unread_body && connection->peer == PEER_PRESENT &&
        all->lingering_count < MOST_LINGERING)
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
    if (connection->stop)
        atomic_store(connection->stop, true);
}

/* libmicrohttpd sees the socket end and closes the connection in its own time. */
static void cut(Connection *connection)
{
    if (!connection->http) {
        stop_lingering(connection);
        return;
    }
    if (connection->stop) { /* or the kernel would go on holding the unread reply */
        const struct linger at_once = {.l_onoff = 1};
        setsockopt(connection->socket, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
    }
    shutdown(connection->socket, SHUT_RDWR);
    lose_peer(connection, PEER_TIMED_OUT);
}

/* At the limit, idle connections make way for new ones, such as a health check's. */
static bool is_overdue(const Connection *connection, int64_t now_ns)
{
    const Connections *all = connection->all;
    const bool is_in_the_way =
        all->count >= all->settings->max_connections && !connection->stop &&
        now_ns - connection->idle_since_ns > (int64_t)IDLE_MS_WHEN_FULL * NS_PER_MS;
    return is_in_the_way || (connection->deadline_ns && now_ns >= connection->deadline_ns);
}

/* libmicrohttpd misses a close that arrives together with the last bytes. This raises the event
 * again, and leaves a reply free to go out. */
static void point_out_hang_up(const Connection *connection)
{
    shutdown(connection->socket, SHUT_RD);
}

void connections_sweep(Connections *all, int64_t now_ns)
{
    for (Connection *each = LIST_FIRST(&all->list), *next = NULL; each; each = next) {
        next = LIST_NEXT(each, link);
        if (is_overdue(each, now_ns))
            cut(each);
        else if (each->has_hung_up)
            point_out_hang_up(each);
    }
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
        if (each->stop)
            atomic_store(each->stop, true);
}

Connection *connection_of(struct MHD_Connection *http)
{
    return MHD_get_connection_info(http, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

void connection_await_transfer(Connection *connection, int64_t from_ns)
{
    connection->deadline_ns =
        from_ns + (int64_t)connection->all->settings->transfer_timeout_ms * NS_PER_MS;
}

void connection_await_request(Connection *connection, int64_t from_ns)
{
    connection->stop = NULL;
    connection->idle_since_ns = from_ns;
    connection->deadline_ns =
        from_ns + (int64_t)connection->all->settings->idle_timeout_ms * NS_PER_MS;
}

/* A client may close its sending half and still read, so only a long wait is given up. */
static void stop_if_abandoned(Connection *connection)
{
    if (connection->has_hung_up && connection->is_suspended)
        lose_peer(connection, PEER_LEFT);
}

void connection_suspend(Connection *connection)
{
    MHD_suspend_connection(connection->http);
    connection->is_suspended = true;
    connection->deadline_ns = 0;
    stop_if_abandoned(connection);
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

void connection_notice(Connection *connection)
{
    if (connection->http) {
        connection->has_hung_up = true;
        stop_if_abandoned(connection);
        return;
    }
    static char unused[DISCARD_BYTES]; /* MSG_TRUNC copies nothing, so it is never resident */
    const ssize_t size = recv(connection->socket, unused, sizeof unused, MSG_TRUNC | MSG_DONTWAIT);
    if (size == 0 || (size < 0 && errno != EAGAIN))
        stop_lingering(connection);
}
