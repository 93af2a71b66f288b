/* The open connections: their deadlines, and what libmicrohttpd does not notice about them. */
#pragma once

#include "http/startup/address.h"
#include "work/memory.h"

#include <microhttpd.h>
#include <sys/queue.h>

/* What libmicrohttpd keeps for each connection. A request's headers must fit in it, cookies twice,
 * and then the reply's. */
enum { CONNECTION_BUFFER_BYTES = 32 << 10 };

typedef enum { PEER_PRESENT, PEER_LEFT, PEER_TIMED_OUT } PeerState;

typedef struct Connection {
    struct Connections *all;
    struct MHD_Connection *http; /* NULL while it lingers */
    int socket;
    AddressText client;
    PeerState peer;
    void *request;                       /* the one in progress, or NULL */
    void (*stop_request)(void *request); /* ends its searches */

    int64_t deadline_ns; /* for the client's next move; 0 while the move is ours */
    int64_t idle_since_ns;
    uint64_t moved_bytes; /* in both directions, when a deadline last passed */
    int credit;           /* timeouts that the client has earned by its progress */

    bool is_suspended, is_streaming;
    bool has_hung_up;      /* the client will send no more */
    bool was_probed;       /* for whether it still reads */
    bool has_begun_status; /* that probe was the first byte of a status line */
    bool has_unread_body;
    const char *target_fault; /* what is wrong with the URL of the request that is arriving */
    LIST_ENTRY(Connection) link;
} Connection;

typedef struct Connections {
    const Settings *settings;
    const Memory *memory;
    int events; /* an epoll set; its events that point to a Connection go to `connection_notice` */
    LIST_HEAD(, Connection) list;
    int count;
    int lingering_count, most_lingering; /* closed, but still taking in a refused body */
} Connections;

/* For MHD_OPTION_NOTIFY_CONNECTION, with the Connections as its closure. */
void connections_notify(void *connections, struct MHD_Connection *http, void **context,
                        enum MHD_ConnectionNotificationCode code);

/* Cuts off the clients that are overdue. Returns when the next may be, if nothing changes. */
int64_t connections_sweep(Connections *all, int64_t now_ns);
void connections_cut_all(Connections *all);
void connections_stop_searches(Connections *all);

/* NULL if there was no memory for it. */
Connection *connection_of(struct MHD_Connection *http);

void connection_begin_request(Connection *connection, void *request, void (*stop)(void *request));
void connection_end_request(Connection *connection, bool was_delivered);

/* The client has the transfer timeout to send a body or read a reply, and more as it gets on. */
void connection_await_transfer(Connection *connection);

/* While it is suspended, a client that leaves stops the request. */
void connection_suspend(Connection *connection);
/* Does nothing unless it is suspended. */
void connection_resume(Connection *connection);

/* Call it just before a reply is queued. */
void connection_begin_reply(Connection *connection, unsigned status);

/* True once, if a stream's reader should send a byte to find out whether the client has left. */
bool connection_take_probe(Connection *connection);

/* From here until the whole reply has gone, the connection can only end in a reset, even if the
 * process is killed. Over HTTP/1.0, as nginx speaks it, a clean end would mean a whole reply. */
void connection_begin_stream(Connection *connection);

/* Call one of these when a reply's reader is about to make libmicrohttpd close the connection. */
void connection_expect_close(Connection *connection);
void connection_break_off(Connection *connection);

bool connection_was_sent_nothing(const Connection *connection);

/* Sends a 431 past libmicrohttpd, and ends the connection. */
void connection_refuse_head(Connection *connection);

void connection_notice(Connection *connection, uint32_t events);
