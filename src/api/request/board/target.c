#include "api/request/board/target.h"

#include <unictype.h>

static bool has_capital(const Draft *draft)
{
    for (int i = 0; i < draft->piece_count; i++) {
        const Text id = draft->pieces[i].id.text;
        for (size_t at = 0; at < id.size;)
            if (uc_is_upper(text_next(id, &at)))
                return true;
    }
    return false;
}

static bool lies_in_row(const Piece *piece, int row)
{
    return !piece_is_vertical(piece) && piece->first.row == row;
}

static const Piece *refuse_no_target(Draft *draft, const Place *place, const char *cause)
{
    enum { MOST_SHOWN = 6 };
    const Piece *cars[LOT_MAX_CARS + 1];
    int count = 0;
    for (int i = 0; i < draft->piece_count; i++)
        if (&draft->pieces[i] != draft->x)
            cars[count++] = &draft->pieces[i];

    Sentence ids = {""};
    const int shown = count < MOST_SHOWN ? count : MOST_SHOWN;
    for (int i = 0; i < shown; i++)
        list_add(&ids, i == shown - 1 && count > shown ? "another" : id_name(cars[i]->id).text, i,
                 shown, "or");
    request_refuse(draft->request, PROBLEM_NO_TARGET, place, "%s %s", cause,
                   count > 0 ? say("Set `target` to the car to free: %s.", ids.text).text
                             : "The board has no cars at all.");
    /* The cars in the usual row are the likely ones. */
    for (int i = 0; i < count; i++)
        if (lies_in_row(cars[i], (draft->board->lot.rows - 1) / 2))
            draft_blame(draft, cars[i]);
    return NULL;
}

static const Piece *choose_between(Draft *draft, const Piece *a, const Piece *x)
{
    const int row = (draft->board->lot.rows - 1) / 2;
    if (lies_in_row(a, row) != lies_in_row(x, row))
        return lies_in_row(a, row) ? a : x;
    request_refuse(draft->request, PROBLEM_AMBIGUOUS_TARGET, &draft->place,
                   "Either %s or %s could be the target, since %s along row %d. Set `target` to "
                   "one of them.",
                   id_name(a->id).text, id_name(x->id).text,
                   lies_in_row(a, row) ? "both lie" : "neither lies", row);
    draft_blame(draft, a);
    draft_blame(draft, x);
    return NULL;
}

static const Piece *find_named(Draft *draft, const Fields *fields)
{
    const Id id = fields->of[FIELD_TARGET].id;
    const Piece *named = draft_find(draft, id.text);
    if (named)
        return named;
    const Place place = fields_place(fields, FIELD_TARGET);
    return refuse_no_target(draft, &place, say("There is no car %s.", id_name(id).text).text);
}

const Piece *choose_target(Draft *draft)
{
    if (fields_have(&draft->request->fields, FIELD_TARGET))
        return find_named(draft, &draft->request->fields);
    const Piece *star = draft_find(draft, text_of("*"));
    if (star)
        return star;

    const Piece *a = draft_find(draft, text_of("A"));
    const Piece *x = draft_find(draft, text_of("X"));
    if (!a && !x && !has_capital(draft)) {
        a = draft_find(draft, text_of("a"));
        x = draft_find(draft, text_of("x"));
        if (x && x == draft->x && !piece_is_car_shaped(x))
            x = NULL;
    }
    if (a && x)
        return choose_between(draft, a, x);
    if (a || x)
        return a ? a : x;
    return refuse_no_target(draft, &draft->place, "No car is called '*', 'A' or 'X'.");
}
