/* The `actions` of a request about a garage. They are read as written: whether they are legal, or
 * even name a spot, is for the replay to say. */
#pragma once

#include "api/garage/named.h"
#include "api/garage/spots.h"

enum { ACTION_LEAVES = INT32_MIN }; /* as `to` */

typedef struct {
    Id car;       /* ID_NULL if the action does not say */
    bool is_text; /* so `car` does not tell 7 from "7" */
    int from, to;
    uint32_t *path; /* NULL if it does not say */
    size_t path_length;
    const Id *state; /* if set, the action is only the state that follows it */
} GarageAction;

typedef struct {
    GarageAction *of;
    size_t count;
} GarageActions;

bool read_garage_actions(Request *request, const NamedGarage *named, GarageActions *actions);
