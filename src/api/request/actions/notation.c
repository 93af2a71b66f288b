#include "api/request/actions/notation.h"

#include "api/request/actions/motion.h"
#include "api/request/actions/words.h"

/* Longer ids are for JSON; this keeps the time linear in the text. */
enum { LONGEST_ID = 64 };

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

/* "('B', 16)" is a car and a delta, as in JSON. Without quotes it may as well be a player's "(B, 2)",
 * so there a number that cannot be a delta of that car is left to be read as a distance. */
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
        text_next(start, &id.size);
        rest = text_from(start, id.size);
    }
    skip_spaces(&rest);
    if (is_quoted && !take_any(&rest, ","))
        return false;
    skip_spaces(&rest);
    const int sign = take_any(&rest, "-\u2212") ? -1 : (take_any(&rest, "+"), 1);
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
    static const char *const fillers[] = {"and",   "answer",   "car",   "final",     "finally",
                                          "first", "is",       "move",  "moves",     "next",
                                          "slide", "solution", "text",  "the",       "then",
                                          "truck", "vehicle",  "boxed", "plaintext", NULL};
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
