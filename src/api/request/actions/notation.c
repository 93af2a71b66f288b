#include "api/request/actions/notation.h"

#include "api/request/words.h"

#include <stdlib.h>

/* Longer ids are for JSON; this keeps the time linear in the text. */
enum { LONGEST_ID = 64 };

typedef struct {
    Direction direction; /* of a signed distance, LEFT for minus and RIGHT for plus */
    bool is_signed;
    int distance;
} Motion;

static const char minus_signs[] = "-\u2212\u2013\u2011";
static const char *const units[] = {"cell", "cells", "space", "spaces", "square", "squares",
                                    "step", "steps", "unit",  "units",  NULL};

BoardAction action_by_delta(const Board *board, Id id, int delta)
{
    const int cols = board->lot.cols;
    const bool is_vertical = delta % cols == 0; /* no move along a row is as long as the row */
    return (BoardAction){id, board_find_car(board, id.text), direction_along(is_vertical, delta),
                         abs(is_vertical ? delta / cols : delta), FLAW_NONE};
}

/* Skips what may stand between the parts of one move. It is bounded, to keep the time linear. */
static void skip_joints(Text *text)
{
    enum { MOST = 12 };
    static const char *const words[] = {"by", "to", "the", "car", "truck", "moves", "slides", NULL};
    for (int i = 0; i < MOST; i++) {
        if (text_starts_with(*text, text_of("->")))
            *text = text_from(*text, 2);
        else if (!take_blank(text) && !take_any(text, ":,=()*`'\"") && take_word(text, words) < 0 &&
                 take_word(text, units) < 0)
            return;
    }
}

static bool take_distance(Text *text, int *distance)
{
    static const char *const names[] = {"zero", "one",   "two",   "three", "four", "five",
                                        "six",  "seven", "eight", "nine",  NULL};
    return take_digits(text, distance) || (*distance = take_word(text, names)) >= 0;
}

static bool take_direction_word(Text *text, Direction *direction)
{
    static const char *const words[] = {
        "left",   "right",    "up",        "down",       "leftward", "rightward",
        "upward", "downward", "leftwards", "rightwards", "upwards",  "downwards",
        "west",   "east",     "north",     "south",      NULL};
    const int found = take_word(text, words);
    *direction = found < 0 ? LEFT : found % 4;
    return found >= 0;
}

static bool take_direction(Text *text, Direction *direction)
{
    static const char *const letters[] = {"l", "r", "u", "d", NULL};
    static const char *const arrows[] = {"\u2190", "\u2192", "\u2191", "\u2193"};
    if (take_direction_word(text, direction))
        return true;
    int found = take_word(text, letters);
    for (int i = 0; i < 4 && found < 0; i++)
        found = take_any(text, arrows[i]) ? i : -1;
    *direction = found < 0 ? LEFT : found;
    return found >= 0;
}

/* "-3" */
static bool take_signed(Text *text, Motion *motion)
{
    const bool is_minus = take_any(text, minus_signs);
    if (!is_minus && !take_any(text, "+"))
        return false;
    skip_blanks(text);
    *motion = (Motion){is_minus ? LEFT : RIGHT, .is_signed = true};
    return take_digits(text, &motion->distance);
}

/* "left 3" or "-left-3" */
static bool take_direction_first(Text *text, Motion *motion)
{
    *motion = (Motion){0};
    if (take_any(text, minus_signs))
        skip_blanks(text);
    if (!take_direction(text, &motion->direction))
        return false;
    if (!take_any(text, "-"))
        skip_joints(text);
    return take_distance(text, &motion->distance);
}

/* "3 cells to the left" */
static bool take_distance_first(Text *text, Motion *motion)
{
    *motion = (Motion){0};
    if (!take_distance(text, &motion->distance))
        return false;
    skip_joints(text);
    return take_direction_word(text, &motion->direction);
}

/* "3", unless what follows makes it a car or the number of an item. */
static bool take_bare(Text *text, Motion *motion)
{
    *motion = (Motion){RIGHT, .is_signed = true};
    if (!take_digits(text, &motion->distance))
        return false;
    Text rest = *text;
    skip_blanks(&rest);
    return word_size(*text) == 0 && !take_any(&rest, "+-.:");
}

/* "cells" after a distance; but "Step 2:" heads the next move. */
static void skip_unit(Text *text)
{
    Text rest = *text;
    skip_blanks(&rest);
    if (!take_heading(&rest) && take_word(&rest, units) >= 0)
        *text = rest;
}

/* "A: 3" is a distance, but "A to 3" or "A (3, 1)" may be a place. */
static bool leads_to_distance(Text joints)
{
    while (take_blank(&joints) || take_any(&joints, ":,=*`'\""))
        continue;
    return joints.size == 0;
}

/* The part of a move that follows the car. A bare number, as in "A 3", is read only after a car
 * that is known, or any two words would be a move. */
static bool take_motion(Text *text, bool is_car_known, Motion *motion)
{
    Text start = *text;
    skip_joints(&start);
    const Text joints = text_slice(*text, 0, text->size - start.size);
    const bool is_apart = joints.size > 0; /* digits straight after an id would be part of it */
    const struct {
        bool (*take)(Text *, Motion *);
        bool applies;
    } forms[] = {
        {take_signed, true},
        {take_direction_first, true},
        {take_distance_first, is_apart},
        {take_bare, is_apart && is_car_known && leads_to_distance(joints)},
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        Text rest = start;
        if (forms[i].applies && forms[i].take(&rest, motion)) {
            skip_unit(&rest);
            *text = rest;
            return true;
        }
    }
    return false;
}

/* Line ends too, as a formatter puts them inside brackets. */
static void skip_spaces(Text *text)
{
    skip_blanks(text);
    take_any(text, "\r");
    take_any(text, "\n");
    skip_blanks(text);
}

static bool take_move(Text *text, Id id, int car, const Board *board, BoardAction *action)
{
    Text rest = text_from(*text, id.text.size);
    Motion motion;
    if (!take_motion(&rest, car >= 0, &motion))
        return false;
    const bool is_vertical = car >= 0 && board->lot.cars[car].vertical;
    *action = (BoardAction){id, car, motion.direction, motion.distance, FLAW_NONE};
    if (motion.is_signed)
        action->direction = direction_along(is_vertical, direction_sign(motion.direction));
    *text = rest;
    return true;
}

/* Ids may be punctuation, digits or the starts of each other, so the board's own are tried first,
 * and the longest that a motion follows wins. */
static bool take_known_move(Text *text, const Board *board, BoardAction *action)
{
    Text best = *text;
    size_t best_size = 0;
    for (int car = 0; car < board->lot.car_count; car++) {
        const Id id = board->ids[car];
        Text rest = *text;
        if (id.text.size > best_size && id.text.size <= LONGEST_ID &&
            text_starts_with(rest, id.text) && take_move(&rest, id, car, board, action)) {
            best = rest;
            best_size = id.text.size;
        }
    }
    *text = best;
    return best_size > 0;
}

/* "('B', 16)" is a car and a delta, as in JSON. Without quotes it may as well be a player's "(B,
 * 2)", so there a number that cannot be a delta of that car is left to be read as a distance. */
static bool take_pair(Text *text, const Board *board, BoardAction *action)
{
    static const char quotes[] = "'\"\u2018\u2019\u201C\u201D";
    Text rest = *text;
    if (!take_any(&rest, "(["))
        return false;
    skip_spaces(&rest);
    const bool is_quoted = take_any(&rest, quotes);
    const Text start = rest;
    Text id = text_slice(start, 0, 0);
    while (rest.size > 0 && id.size <= LONGEST_ID &&
           !(id.size > 0 && is_quoted ? take_any(&rest, quotes) : take_any(&rest, ","))) {
        if (!is_quoted && text_starts_with_one_of(rest, "(["))
            return false;
        text_next(start, &id.size);
        rest = text_from(start, id.size);
    }
    skip_spaces(&rest);
    if (is_quoted && !take_any(&rest, ","))
        return false;
    skip_spaces(&rest);
    const int sign = !take_any(&rest, "+") && take_any(&rest, minus_signs) ? -1 : 1;
    int size = 0;
    if (!take_digits(&rest, &size))
        return false;
    skip_spaces(&rest);
    const BoardAction pair = action_by_delta(board, id_of(text_trim(id)), sign * size);
    const bool fits = pair.car >= 0 &&
                      board->lot.cars[pair.car].vertical == direction_is_vertical(pair.direction);
    if (!take_any(&rest, ")]") || !(is_quoted || fits))
        return false;
    *action = pair;
    *text = rest;
    return true;
}

/* "<answer" or "</answer", whose '>' is padding anyway. */
static bool take_tag(Text *text)
{
    static const char *const tags[] = {"answer", "solution", "moves", "br", NULL};
    Text rest = *text;
    if (!take_any(&rest, "<"))
        return false;
    take_any(&rest, "/");
    if (take_word(&rest, tags) < 0)
        return false;
    *text = rest;
    return true;
}

static bool skip_padding(Text *text)
{
    static const char *const fillers[] = {
        "and",     "answer", "car",       "final",     "finally",  "first", "is",   "move",
        "moves",   "next",   "slide",     "solution",  "text",     "the",   "then", "truck",
        "vehicle", "boxed",  "plaintext", "direction", "distance", NULL};
    /* No symbol is here that could be meant as left, up or down. */
    static const char marks[] = "\r\n.,;:!()[]{}\"'`*_#-=|/\\$>"
                                "\u2022\u2013\u2014\u2018\u2019\u201C\u201D\u2192";
    return take_word(text, fillers) >= 0 || take_item_number(text, ".)") || take_blank(text) ||
           take_any(text, marks) || take_tag(text);
}

bool notation_next(Text *text, const Board *board, BoardAction *action)
{
    while (text->size > 0) {
        if (take_heading(text))
            continue;
        if (take_pair(text, board, action) || take_known_move(text, board, action))
            return true;
        if (skip_padding(text))
            continue;
        const Text stranger = text_slice(*text, 0, word_size(*text));
        return stranger.size > 0 && take_move(text, id_of(stranger), -1, board, action);
    }
    return false;
}
