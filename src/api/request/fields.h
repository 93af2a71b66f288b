/* Every field that a request may hold, declared once for both JSON and the query. */
#pragma once

#include "api/request/place.h"

#include <jansson.h>

typedef struct Request Request;

typedef enum {
    FIELD_ID,
    FIELD_STATES,
    FIELD_TIME_LIMIT,

    FIELD_BOARD,
    FIELD_CARS,
    FIELD_STATE,
    FIELD_ROWS,
    FIELD_COLS,
    FIELD_WALLS,
    FIELD_ORIGIN,
    FIELD_N,
    FIELD_TARGET,
    FIELD_GOAL,
    FIELD_EXIT,
    FIELD_METRIC,

    FIELD_INITIAL,
    FIELD_FINAL,
    FIELD_LANES,
    FIELD_RETRIEVE,
    FIELD_EXITS,
    FIELD_DRIVE,
    FIELD_METHOD,

    FIELD_ACTIONS,
    FIELD_OPTIMUM,
    FIELD_SOLVE,
    FIELD_MOVES,
    FIELD_WALL_COUNT,
    FIELD_SEED,
    FIELD_CAR_COUNT,
    FIELD_LENGTHS,
    FIELD_TARGET_LINE,
    FIELD_PACK_SIZE,

    CAR_ID,
    CAR_ROW,
    CAR_COL,
    CAR_LENGTH,
    CAR_ORIENTATION,

    ACTION_FROM,
    ACTION_TO,
    ACTION_CAR,
    ACTION_DIRECTION,
    ACTION_DISTANCE,
    ACTION_DELTA,
    ACTION_STATE,
    ACTION_MOVES_LEFT,
    ACTION_PATH,

    FIELD_COUNT,
} Field;

typedef uint64_t FieldSet;

#define ONLY(field) ((FieldSet)1 << (field))
#define FIELDS(first, last) (2 * ONLY(last) - ONLY(first))

#define COMMON_FIELDS FIELDS(FIELD_ID, FIELD_TIME_LIMIT)
#define BOARD_FIELDS FIELDS(FIELD_BOARD, FIELD_METRIC)
#define GARAGE_FIELDS FIELDS(FIELD_INITIAL, FIELD_METHOD)

static inline Field first_field(FieldSet set)
{
    return (Field)__builtin_ctzll(set);
}

typedef struct {
    json_t *json;    /* NULL if the value is text from the query or the body */
    bool is_in_json; /* as a member of the body, so that a JSON pointer leads to it */
    Id id;           /* of an id or any string */
    union {
        int64_t number; /* an integer, a boolean, or the index of a choice */
        Cell cell;
        struct {
            int64_t low, high;
        } range;
    };
} Value;

/* The members of one object. Only `given` and `parent` need a first value. */
typedef struct {
    FieldSet given;
    const Place *parent; /* NULL for the request's own fields */
    Value of[FIELD_COUNT];
} Fields;

static inline bool fields_have(const Fields *fields, Field field)
{
    return fields->given & ONLY(field);
}

static inline int64_t fields_number(const Fields *fields, Field field, int64_t otherwise)
{
    return fields_have(fields, field) ? fields->of[field].number : otherwise;
}

Place fields_place(const Fields *fields, Field field);

/* "`rows`, `cols` and `walls`" */
Sentence field_names(FieldSet set, const char *conjunction);

/* These add to `fields`, replacing what is there. A member that is null counts as absent. */
bool fields_read_query(Request *request, FieldSet known, Fields *fields);
bool fields_read_text(Request *request, Field field, Text text, Fields *fields);
bool fields_read_member(Request *request, const char *key, json_t *json, FieldSet known,
                        Fields *fields);
bool fields_read_object(Request *request, json_t *object, FieldSet known, Fields *fields);

/* Reads an object within the request, from scratch. */
bool fields_read_nested(Request *request, json_t *object, const Place *place, FieldSet known,
                        Fields *fields);

bool fields_require(Request *request, const Fields *fields, FieldSet required);

/* Refuses any of the `unwanted`, which do not go with the `other` field. */
bool fields_exclude(Request *request, const Fields *fields, FieldSet unwanted, Field other);
