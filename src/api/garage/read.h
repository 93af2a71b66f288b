#pragma once

#include "api/garage/named_garage.h"
#include "api/request/request.h"

/* Reads the request's GARAGE_FIELDS into a valid garage, in time linear in their size. */
bool read_garage(Request *request, NamedGarage *named);
