#include "http/startup/address.h"

#include <err.h>
#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { HEALTH_TIMEOUT_SECONDS = 3, MOST_UNSENT_BYTES = 32 << 10 };

typedef bool Attach(int fd, const struct addrinfo *address);

static bool attach_listener(int fd, const struct addrinfo *address)
{
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    /* Or the kernel would hold megabytes for each slow reader, and charge them to the container. */
    setsockopt(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){MOST_UNSENT_BYTES}, sizeof(int));
    if (address->ai_family == AF_INET6)
        setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    return bind(fd, address->ai_addr, address->ai_addrlen) == 0 && listen(fd, SOMAXCONN) == 0;
}

/* Linux takes 0.0.0.0 and :: to mean this machine. */
static bool attach_client(int fd, const struct addrinfo *address)
{
    const struct timeval timeout = {.tv_sec = HEALTH_TIMEOUT_SECONDS};
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    return connect(fd, address->ai_addr, address->ai_addrlen) == 0;
}

/* Only an address that this machine lacks is passed over, so a taken port is always an error. */
static int attach_first(const struct addrinfo *address, Attach *attach)
{
    for (; address; address = address->ai_next) {
        const int fd = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
        if (fd < 0)
            continue;
        if (attach(fd, address))
            return fd;
        close(fd);
        if (errno != EADDRNOTAVAIL)
            break;
    }
    return -1;
}

static int open_socket(const Settings *settings, Attach *attach, const char *verb)
{
    char port[16];
    snprintf(port, sizeof port, "%d", settings->port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found = NULL;
    const int error = getaddrinfo(settings->host, port, &hints, &found);
    const int fd = error ? -1 : attach_first(found, attach);
    if (fd < 0)
        warnx("cannot %s %s port %s: %s", verb, settings->host, port,
              error ? gai_strerror(error) : strerror(errno));
    if (found)
        freeaddrinfo(found);
    return fd;
}

AddressText address_text(const struct sockaddr *address)
{
    AddressText text = {"", ""};
    const socklen_t size =
        address->sa_family == AF_INET6 ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in);
    getnameinfo(address, size, text.host, sizeof text.host, text.port, sizeof text.port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    return text;
}

int address_listen(const Settings *settings)
{
    return open_socket(settings, attach_listener, "listen on");
}

void address_announce(int listener)
{
    struct sockaddr_storage address = {0};
    getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    const AddressText text = address_text((struct sockaddr *)&address);
    const bool is_v6 = address.ss_family == AF_INET6;
    printf("unpark listening on http://%s%s%s:%s\n", is_v6 ? "[" : "", text.host, is_v6 ? "]" : "",
           text.port);
    fflush(stdout);
}

bool address_is_healthy(const Settings *settings)
{
    static const char request[] = "GET /healthz HTTP/1.0\r\n\r\n";
    static const char wanted[] = "HTTP/1.1 200 ";
    const int fd = open_socket(settings, attach_client, "connect to");
    if (fd < 0)
        return false;
    char reply[1024] = "";
    const bool healthy = send(fd, request, strlen(request), MSG_NOSIGNAL) > 0 &&
                         recv(fd, reply, sizeof reply - 1, MSG_WAITALL) > 0 &&
                         !strncmp(reply, wanted, strlen(wanted));
    close(fd);
    if (!healthy)
        warnx("no healthy reply from %s port %d", settings->host, settings->port);
    return healthy;
}
