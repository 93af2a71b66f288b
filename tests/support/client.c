#include "client.h"

#include <arpa/inet.h>
#include <check.h>
#include <curl/curl.h>
#include <stdlib.h>
#include <unistd.h>

enum { PATIENCE_MS = 120000, LOOK_EVERY_MS = 5 };

static Budget unlimited = {.limit = SIZE_MAX};
static _Thread_local Arena strings = {.budget = &unlimited};

Buffer new_buffer(void)
{
    return (Buffer){.arena = &strings};
}

const char *string_of(Buffer *buffer)
{
    if (!buffer_reserve(buffer, 1))
        abort();
    buffer->bytes[buffer->size] = '\0';
    return buffer->bytes;
}

const char *repeated(const char *text, size_t count)
{
    Buffer all = new_buffer();
    for (size_t i = 0; i < count; i++)
        buffer_add(&all, text);
    return string_of(&all);
}

__attribute__((destructor)) void client_forget(void)
{
    arena_release_all(&strings);
}

static size_t gather(const char *bytes, size_t one, size_t size, void *buffer)
{
    buffer_add_text(buffer, (Text){bytes, one * size});
    return size;
}

static void set_request(CURL *curl, const Server *server, Request request)
{
    Buffer url = new_buffer();
    buffer_format(&url, "http://127.0.0.1:%d%s", server->port, request.path);
    curl_easy_setopt(curl, CURLOPT_URL, string_of(&url));
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.method);
    if (request.body)
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body);
}

Response http_send(const Server *server, Request request)
{
    Buffer headers = new_buffer();
    Buffer body = new_buffer();
    struct curl_slist *list = NULL;
    for (int i = 0; i < 3 && request.headers[i]; i++)
        list = curl_slist_append(list, request.headers[i]);
    CURL *curl = curl_easy_init();
    set_request(curl, server, request);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, list);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, gather);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &body);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, &headers);
    long status = 0;
    if (curl_easy_perform(curl) == CURLE_OK)
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_cleanup(curl);
    curl_slist_free_all(list);
    return (Response){(int)status, string_of(&headers), string_of(&body)};
}

Response http_get(const Server *server, const char *path)
{
    return http_send(server, (Request){.path = path});
}

Response http_post(const Server *server, const char *path, const char *body)
{
    return http_send(server, (Request){.path = path, .body = body});
}

/* What follows `key` and `separator` on the line that they begin. */
static const char *rest_of_line(const char *text, const char *key, const char *separator)
{
    Buffer start = new_buffer();
    buffer_format(&start, "\n%s%s", key, separator);
    const char *found = strcasestr(text, string_of(&start));
    Buffer rest = new_buffer();
    if (found)
        buffer_add_text(&rest, (Text){found + start.size, strcspn(found + start.size, "\r\n")});
    return string_of(&rest);
}

const char *header_of(Response response, const char *name)
{
    return rest_of_line(response.headers, name, ": ");
}

double metric(const Server *server, const char *series)
{
    const Response response = http_get(server, "/metrics");
    ck_assert_int_eq(response.status, 200);
    return strtod(rest_of_line(response.body, series, " "), NULL);
}

void await_metric(const Server *server, const char *series, double value)
{
    for (int waited_ms = 0; metric(server, series) != value; waited_ms += LOOK_EVERY_MS) {
        ck_assert_msg(waited_ms < PATIENCE_MS, "%s never became %g", series, value);
        sleep_ms(LOOK_EVERY_MS);
    }
}

int raw_connect(const Server *server)
{
    const struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)server->port),
        .sin_addr = {htonl(INADDR_LOOPBACK)},
    };
    const int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    ck_assert_int_eq(connect(fd, (const struct sockaddr *)&address, sizeof address), 0);
    return fd;
}

bool raw_send(int socket, const char *text)
{
    return send(socket, text, strlen(text), MSG_NOSIGNAL) == (ssize_t)strlen(text);
}

bool raw_send_post(int socket, const char *path, const char *body)
{
    Buffer request = new_buffer();
    buffer_format(&request, "POST %s HTTP/1.1\r\nHost: test\r\nContent-Length: %zu\r\n\r\n", path,
                  strlen(body));
    buffer_add(&request, body);
    return raw_send(socket, string_of(&request));
}

int raw_post(const Server *server, const char *path, const char *body)
{
    const int socket = raw_connect(server);
    ck_assert(raw_send_post(socket, path, body));
    return socket;
}

/* False if the connection ends first. */
static bool read_exactly(int socket, Buffer *buffer, size_t size)
{
    char bytes[1 << 16];
    while (size > 0) {
        const ssize_t got = recv(socket, bytes, size < sizeof bytes ? size : sizeof bytes, 0);
        if (got <= 0)
            return false;
        buffer_add_text(buffer, (Text){bytes, (size_t)got});
        size -= (size_t)got;
    }
    return true;
}

/* It peeks, so as to leave what follows the headers in the socket. */
static bool read_headers(int socket, Buffer *headers)
{
    while (!strstr(string_of(headers), "\r\n\r\n")) {
        char bytes[1024];
        const ssize_t got = recv(socket, bytes, sizeof bytes, MSG_PEEK);
        const char *end = got > 0 ? memmem(bytes, (size_t)got, "\r\n\r\n", 4) : NULL;
        if (!read_exactly(socket, headers, end ? (size_t)(end - bytes) + 4 : 1))
            return false;
    }
    return true;
}

Response raw_receive(int socket)
{
    Buffer headers = new_buffer();
    Buffer body = new_buffer();
    if (!read_headers(socket, &headers))
        return (Response){0, "", ""};
    Response response = {.headers = string_of(&headers)};
    const char *length = header_of(response, "Content-Length");
    if (read_exactly(socket, &body, *length ? strtoul(length, NULL, 10) : SIZE_MAX) || !*length)
        response.status = (int)strtol(response.headers + strlen("HTTP/1.1 "), NULL, 10);
    response.body = string_of(&body);
    return response;
}

bool raw_await_close(int socket)
{
    char bytes[1 << 16];
    ssize_t got = 0;
    while ((got = recv(socket, bytes, sizeof bytes, 0)) > 0) {
    }
    close(socket);
    return got == 0;
}
