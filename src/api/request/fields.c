#include "api/request/fields.h"
#include "api/board.h"

#include <ctype.h>
#include <limits.h>

Sentence place_name(const Place *place)
{
    Sentence path = {""};
    for (; place; place = place->parent)
        path = place->key ? say("%s%s%s", place->parent ? "." : "",
                                abridge(text_of(place->key)).text, path.text)
                          : say("[%zu]%s", place->index, path.text);
    return say("`%s`", path.text);
}

/* As RFC 6901 asks. A long key is cut, to a length that is still too long for a pointer. */
static Sentence escape(const char *key)
{
    Sentence escaped = {""};
    for (size_t size = 0; *key && size + 2 < sizeof escaped.text; key++) {
        if (*key == '~' || *key == '/') {
            escaped.text[size++] = '~';
            escaped.text[size++] = *key == '~' ? '0' : '1';
        } else {
            escaped.text[size++] = *key;
        }
    }
    return escaped;
}

void place_point(const Place *place, Problem *problem)
{
    Sentence pointer = {""};
    for (; place; place = place->parent) {
        if (place->is_outside_json)
            return;
        pointer = place->key ? say("/%s%s", escape(place->key).text, pointer.text)
                             : say("/%zu%s", place->index, pointer.text);
    }
    const size_t size = strlen(pointer.text) + 1;
    if (size <= sizeof problem->pointer)
        memcpy(problem->pointer, pointer.text, size);
}

/* In the order of Metric and of GarageMethod. Odd orientations are vertical. */
static const char *const metrics[] = {"moves", "steps", NULL};
static const char *const methods[] = {"auto", "bfs", NULL};
static const char *const orientations[] = {"horizontal", "vertical", "h", "v", NULL};

static const struct {
    const char *name;
    ValueRule rule;
} table[FIELD_COUNT] = {
    [FIELD_ID] = {"id", {.type = TYPE_REQUEST_ID}},
    [FIELD_STATES] = {"states", {.type = TYPE_BOOLEAN}},
    [FIELD_TIME_LIMIT] = {"time_limit_ms", {TYPE_INTEGER, 1, INT_MAX, NULL}},

    [FIELD_BOARD] = {"board", {.type = TYPE_TEXT_OR_ARRAY}},
    [FIELD_CARS] = {"cars", {.type = TYPE_ARRAY}},
    [FIELD_STATE] = {"state", {.type = TYPE_ARRAY}},
    [FIELD_ROWS] = {"rows", {TYPE_SIZE, 1, LOT_MAX_SIDE, NULL}},
    [FIELD_COLS] = {"cols", {TYPE_SIZE, 1, LOT_MAX_SIDE, NULL}},
    [FIELD_WALLS] = {"walls", {.type = TYPE_ARRAY}},
    [FIELD_ORIGIN] = {"origin", {TYPE_INTEGER, 0, 1, NULL}},
    [FIELD_N] = {"n", {TYPE_SIZE, 3, LOT_MAX_SIDE, NULL}},
    [FIELD_TARGET] = {"target", {.type = TYPE_CAR_ID}},
    [FIELD_GOAL] = {"goal", {.type = TYPE_CELL}},
    [FIELD_EXIT] = {"exit", {TYPE_CHOICE, .choices = direction_names}},
    [FIELD_METRIC] = {"metric", {TYPE_CHOICE, .choices = metrics}},

    [FIELD_INITIAL] = {"initial", {.type = TYPE_TEXT_OR_ARRAY}},
    [FIELD_FINAL] = {"final", {.type = TYPE_TEXT_OR_ARRAY}},
    [FIELD_LANES] = {"lanes", {.type = TYPE_ARRAY}},
    [FIELD_RETRIEVE] = {"retrieve", {.type = TYPE_TEXT_OR_ARRAY}},
    [FIELD_EXITS] = {"exits", {.type = TYPE_ARRAY}},
    [FIELD_DRIVE] = {"drive", {.type = TYPE_BOOLEAN}},
    [FIELD_METHOD] = {"method", {TYPE_CHOICE, .choices = methods}},

    [FIELD_ACTIONS] = {"actions", {.type = TYPE_TEXT_OR_ARRAY}},
    [FIELD_OPTIMUM] = {"optimum", {.type = TYPE_BOOLEAN}},
    [FIELD_SOLVE] = {"solve", {.type = TYPE_BOOLEAN}},
    [FIELD_MOVES] = {"moves", {TYPE_RANGE, 1, 10000, NULL}},
    [FIELD_WALL_COUNT] = {"walls", {TYPE_INTEGER, 0, INT_MAX, NULL}},
    [FIELD_SEED] = {"seed", {TYPE_INTEGER, INT64_MIN, INT64_MAX, NULL}},
    [FIELD_CAR_COUNT] = {"cars", {TYPE_RANGE, 1, LOT_MAX_CARS, NULL}},
    [FIELD_LENGTHS] = {"lengths", {TYPE_INTEGER_SET, 2, LOT_MAX_SIDE, NULL}},
    [FIELD_TARGET_LINE] = {"target_line", {TYPE_INTEGER, 0, LOT_MAX_SIDE - 1, NULL}},
    [FIELD_PACK_SIZE] = {"count", {TYPE_SIZE, 1, 1000000, NULL}},

    [CAR_ID] = {"id", {.type = TYPE_CAR_ID}},
    [CAR_ROW] = {"row", {TYPE_INTEGER, -MAX_COORDINATE, MAX_COORDINATE, NULL}},
    [CAR_COL] = {"col", {TYPE_INTEGER, -MAX_COORDINATE, MAX_COORDINATE, NULL}},
    [CAR_LENGTH] = {"length", {TYPE_SIZE, 1, LOT_MAX_SIDE, NULL}},
    [CAR_ORIENTATION] = {"orientation", {TYPE_CHOICE, .choices = orientations}},

    [ACTION_FROM] = {"from", {TYPE_INTEGER, -MAX_COORDINATE, MAX_COORDINATE, NULL}},
    [ACTION_TO] = {"to", {TYPE_INTEGER, -MAX_COORDINATE, MAX_COORDINATE, NULL}},
    [ACTION_CAR] = {"car", {.type = TYPE_CAR_ID}},
    [ACTION_DIRECTION] = {"direction", {TYPE_CHOICE, .choices = direction_names}},
    [ACTION_DISTANCE] = {"distance", {TYPE_INTEGER, 0, MAX_COORDINATE, NULL}},
    [ACTION_DELTA] = {"delta", {TYPE_INTEGER, -MAX_COORDINATE, MAX_COORDINATE, NULL}},
    [ACTION_PATH] = {"path", {.type = TYPE_ARRAY}},
    [ACTION_STATE] = {"state", {.type = TYPE_TEXT_OR_ARRAY}},
    [ACTION_MOVES_LEFT] = {"moves_left", {TYPE_INTEGER, 0, INT_MAX, NULL}},
};

const char *field_name(Field field)
{
    return table[field].name;
}

const ValueRule *field_rule(Field field)
{
    return &table[field].rule;
}

int field_named(Text name, FieldSet known)
{
    for (; known && name.size > 0; known &= known - 1) {
        const Field field = first_field(known);
        if (name.bytes[0] == table[field].name[0] && text_is(name, table[field].name))
            return (int)field;
    }
    return -1;
}

Place fields_place(const Fields *fields, Field field)
{
    return (Place){.parent = fields->parent,
                   .key = table[field].name,
                   .is_outside_json = fields_have(fields, field) && !fields->of[field].is_in_json};
}

Sentence field_names(FieldSet set, const char *conjunction)
{
    Sentence list = {""};
    const int count = __builtin_popcountll(set);
    for (int i = 0; set; set &= set - 1, i++)
        list_add(&list, say("`%s`", table[first_field(set)].name).text, i, count, conjunction);
    return list;
}

/* What people try that no spelling check would connect. */
static const char *const synonyms[FIELD_COUNT][4] = {
    [FIELD_TIME_LIMIT] = {"timeout", "timeLimit", "timeout_ms"},
    [FIELD_BOARD] = {"grid", "puzzle"},
    [FIELD_CARS] = {"vehicles"},
    [FIELD_ROWS] = {"height"},
    [FIELD_COLS] = {"width", "columns"},
    [FIELD_N] = {"size"},
    [FIELD_INITIAL] = {"start"},
    [FIELD_FINAL] = {"end"},
    [FIELD_ACTIONS] = {"moves", "solution"},
    [CAR_ID] = {"name", "car"},
    [CAR_ROW] = {"y"},
    [CAR_COL] = {"x"},
    [CAR_LENGTH] = {"size"},
    [CAR_ORIENTATION] = {"direction"},
};

/* The fewest letters to add, drop or change, whatever their case. */
static size_t edit_distance(Text typed, Text name)
{
    enum { LONGEST = 32 };
    size_t row[LONGEST + 1];
    const size_t size = typed.size < LONGEST ? typed.size : LONGEST;
    for (size_t j = 0; j <= size; j++)
        row[j] = j;
    for (size_t i = 0; i < name.size; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < size; j++) {
            const size_t changed = diagonal + (tolower((uint8_t)typed.bytes[j]) != name.bytes[i]);
            const size_t gapped = 1 + (row[j] < row[j + 1] ? row[j] : row[j + 1]);
            diagonal = row[j + 1];
            row[j + 1] = changed < gapped ? changed : gapped;
        }
    }
    return row[size];
}

/* The lower it is, the likelier that `typed` was meant as `name`; SIZE_MAX if it is no near miss.
 */
static size_t typo_score(Text typed, Text name)
{
    const size_t distance = edit_distance(typed, name);
    const size_t most = name.size >= 5 ? 2 : name.size >= 3;
    /* A name that was cut short or added to ranks between one slip and two. */
    const bool overlaps = (text_starts_with(name, typed) && typed.size >= 3) ||
                          (text_starts_with(typed, name) && name.size >= 3);
    if (overlaps && distance > 1)
        return 3;
    return distance <= most ? 2 * distance : SIZE_MAX;
}

const char *field_nearest_name(Text typed, FieldSet known)
{
    const char *nearest = NULL;
    for (size_t least = SIZE_MAX; known; known &= known - 1) {
        const char *name = table[first_field(known)].name;
        if (text_choice(typed, synonyms[first_field(known)]) >= 0)
            return name;
        const size_t score = typo_score(typed, text_of(name));
        if (score < least) {
            least = score;
            nearest = name;
        }
    }
    return nearest;
}
