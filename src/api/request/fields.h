/* Every field that a request may hold, declared once for both JSON and the query. */
#pragma once

#include "api/reply/problem.h"

#include <jansson.h>

/* Where a value is in a request. A place points to its parent on the stack, so that it costs next
 * to nothing until an error needs it. */
typedef struct Place {
    const struct Place *parent;
    const char *key; /* NULL for an item of an array */
    size_t index;
    bool is_outside_json; /* in the query, or a body of text */
} Place;

static inline Place place_item(const Place *array, size_t index)
{
    return (Place){.parent = array, .index = index};
}

/* "`cars[2].row`" */
Sentence place_name(const Place *place);

/* Sets the problem's JSON pointer, if the place has one and it fits. */
void place_point(const Place *place, Problem *problem);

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
/* Either says what is to be done with a garage. */
#define JOB_FIELDS (ONLY(FIELD_FINAL) | ONLY(FIELD_RETRIEVE))

static inline Field first_field(FieldSet set)
{
    return (Field)__builtin_ctzll(set);
}

/* Room for any row, column, spot or distance, and for sums of them in an int. */
enum { MAX_COORDINATE = 1000000000 };

typedef enum {
    TYPE_BOOLEAN,
    TYPE_INTEGER,
    TYPE_SIZE,        /* an integer that is `too_large` past its range */
    TYPE_RANGE,       /* a size, or [low, high] */
    TYPE_INTEGER_SET, /* an array of integers below 63, read as a bit for each */
    TYPE_CHOICE,
    TYPE_CELL,
    TYPE_CAR_ID,
    TYPE_REQUEST_ID,
    TYPE_ARRAY, /* or text that holds one */
    TYPE_TEXT_OR_ARRAY,
} ValueType;

typedef struct {
    ValueType type;
    int64_t least, most;
    const char *const *choices; /* ends in NULL */
} ValueRule;

const char *field_name(Field field);
const ValueRule *field_rule(Field field);

static inline bool field_is_boolean(Field field)
{
    return field_rule(field)->type == TYPE_BOOLEAN;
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

/* The known field that has this name, or -1. */
int field_named(Text name, FieldSet known);

/* The name of the known field that was probably meant, or NULL if none is near. */
const char *field_nearest_name(Text typed, FieldSet known);
