/* Sets the service up, runs it until it is told to stop, and takes it down. */
#pragma once

#include "http/startup/settings.h"

/* False, after a line on standard error, if it could not start. */
bool server_run(Settings *settings);
