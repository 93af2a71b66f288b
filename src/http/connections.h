/* The open connections: their deadlines, and what libmicrohttpd does not notice about them. */
#pragma once

#include "http/startup/address.h"

#include <microhttpd.h>
#include <stdatomic.h>
#include <sys/queue.h>

enum { MOST_LINGERING = 128 }; /* closed connections that still take in a refused body */

typedef enum { PEER_PRESENT, PEER_LEFT, PEER_TIMED_OUT } PeerState;

typedef struct Connection {
    struct Connections *all;
    struct MHD_Connection *http; /* NULL while it lingers */
    int socket;
    AddressText client;
    PeerState peer;
    atomic_bool *stop;   /* of the request in progress, or NULL */
    int64_t deadline_ns; /* for the client's next move; 0 while the move is ours */
    int64_t idle_since_ns;
    bool is_suspended;
    bool has_hung_up; /* the client will send no more */
    bool has_unread_body;
    LIST_ENTRY(Connection) link;
} Connection;

typedef struct Connections {
    const Settings *settings;
    int events; /* an epoll set; pass its events that point to a Connection to `connection_notice`
                 */
    LIST_HEAD(, Connection) list;
    int count, lingering_count;
} Connections;

/* For MHD_OPTION_NOTIFY_CONNECTION, with the Connections as its closure. */
void connections_notify(void *connections, struct MHD_Connection *http, void **context,
                        enum MHD_ConnectionNotificationCode code);

/* Cuts off the clients that are overdue. */
void connections_sweep(Connections *all, int64_t now_ns);
void connections_cut_all(Connections *all);
void connections_stop_searches(Connections *all);

/* NULL if there was no memory for it. */
Connection *connection_of(struct MHD_Connection *http);

/* The client has the transfer timeout, from this time, to send a body or read a reply. */
void connection_await_transfer(Connection *connection, int64_t from_ns);
void connection_await_request(Connection *connection, int64_t from_ns);

/* While it is suspended, a client that leaves raises the request's stop flag. */
void connection_suspend(Connection *connection);
/* Does nothing unless it is suspended. */
void connection_resume(Connection *connection);

/* Call when a reply's reader is about to make libmicrohttpd close the connection. */
void connection_expect_close(Connection *connection);

void connection_notice(Connection *connection);
