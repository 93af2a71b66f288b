#include "api/request/actions/motion.h"

#include "api/request/actions/words.h"

static const char minus_signs[] = "-\u2212\u2013\u2011";
static const char *const units[] = {"cell", "cells", "space", "spaces", "square", "squares",
                                    "step", "steps", "unit",  "units",  NULL};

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

bool take_motion(Text *text, bool is_car_known, Motion *motion)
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
