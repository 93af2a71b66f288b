/* Calls a server: through libcurl, or over a bare socket where a test must control each byte.
 *
 * The strings returned here last until the thread calls `client_forget`. */
#pragma once

#include "api/reply/buffer.h"
#include "support/server.h"

#define ck_assert_holds(text, part)                                                                \
    do {                                                                                           \
        const char *whole = (text);                                                                \
        ck_assert_msg(strstr(whole, part), "no '%s' in '%.600s'", part, whole);                    \
    } while (0)

typedef struct {
    const char *method; /* NULL for POST if there is a body, and otherwise GET */
    const char *path;
    const char *body;
    const char *headers[3];
} Request;

typedef struct {
    int status; /* 0 if no whole reply came */
    const char *headers, *body;
} Response;

Response http_send(const Server *server, Request request);
Response http_get(const Server *server, const char *path);
Response http_post(const Server *server, const char *path, const char *body);

/* "" if there is none. */
const char *header_of(Response response, const char *name);

/* One series, such as `unpark_queue_depth{lane="heavy"}`; 0 if it is absent. */
double metric(const Server *server, const char *series);
void await_metric(const Server *server, const char *series, double value);

int raw_connect(const Server *server);
/* False if the server has closed the connection. */
bool raw_send(int socket, const char *text);
bool raw_send_post(int socket, const char *path, const char *body);
/* Connects and sends. */
int raw_post(const Server *server, const char *path, const char *body);
/* Reads one reply that has a Content-Length, or else to the end of the connection. */
Response raw_receive(int socket);
/* Reads and drops the rest, and closes the socket. False if the connection was reset. */
bool raw_await_close(int socket);

/* For building requests; `string_of` adds the NUL. */
Buffer new_buffer(void);
const char *string_of(Buffer *buffer);
const char *repeated(const char *text, size_t count);

void client_forget(void);
