/* Sockets at the configured host and port. On failure, a line on standard error says why. */
#pragma once

#include "http/startup/settings.h"

#include <sys/socket.h>

typedef struct {
    char host[64];
    char port[8];
} AddressText;

AddressText address_text(const struct sockaddr *address);

/* The listening socket, or -1. */
int address_listen(const Settings *settings);

/* Prints the URL of a listening socket. */
void address_announce(int listener);

/* Whether a server that runs with these settings answers /healthz. */
bool address_is_healthy(const Settings *settings);
