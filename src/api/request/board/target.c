#include "api/request/board/draft.h"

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

typedef struct {
    int count;
    const Piece *of[LOT_MAX_CARS + 1];
} Candidates;

typedef bool Test(const Draft *draft, const Piece *piece);

static Candidates cars_that(const Draft *draft, Test *test)
{
    Candidates cars;
    cars.count = 0;
    for (const Piece *piece = draft->pieces; piece < draft->pieces + draft->piece_count; piece++)
        if (piece != draft->x && (!test || test(draft, piece)))
            cars.of[cars.count++] = piece;
    return cars;
}

/* "'A', 'B' or 'C'" */
static Sentence names_of(const Candidates *cars)
{
    enum { MOST_SHOWN = 6 };
    Sentence ids = {""};
    const int shown = MIN(cars->count, MOST_SHOWN);
    for (int i = 0; i < shown; i++) {
        const bool is_rest = i == shown - 1 && cars->count > shown;
        list_add(&ids, is_rest ? "another" : id_name(cars->of[i]->id).text, i, shown, "or");
    }
    return ids;
}

static int exit_row(const Draft *draft)
{
    return (draft->board->lot.rows - 1) / 2;
}

static bool lies_in_exit_row(const Draft *draft, const Piece *piece)
{
    return !piece_is_vertical(piece) && piece->first.row == exit_row(draft);
}

static const Piece *refuse_no_target(Draft *draft, const Place *place, const char *cause)
{
    const Candidates cars = cars_that(draft, NULL);
    request_refuse(draft->request, PROBLEM_NO_TARGET, place, "%s %s", cause,
                   cars.count > 0
                       ? say("Set `target` to the car to free: %s.", names_of(&cars).text).text
                       : "The board has no cars at all.");
    for (int i = 0; i < cars.count; i++)
        if (lies_in_exit_row(draft, cars.of[i])) /* the likely ones */
            draft_blame(draft, cars.of[i]);
    return NULL;
}

static const Piece *refuse_ambiguous(Draft *draft, const Candidates *cars, const char *cause)
{
    request_refuse(draft->request, PROBLEM_AMBIGUOUS_TARGET, &draft->place,
                   "Either %s could be the target, since %s. Set `target` to one of them.",
                   names_of(cars).text, cause);
    for (int i = 0; i < cars->count; i++)
        draft_blame(draft, cars->of[i]);
    return NULL;
}

static bool is_called_one_of(const Piece *piece, const char *letters)
{
    return piece->id.text.size == 1 && text_starts_with_one_of(piece->id.text, letters);
}

/* Whether the car could leave by the exit or reach the goal, where one is given. */
static bool could_leave(const Draft *draft, const Piece *piece)
{
    const Fields *fields = &draft->request->fields;
    const Board *board = draft->board;
    const bool vertical = piece_is_vertical(piece);
    if (draft->exit.is_marked && direction_is_vertical(draft->exit.side) != vertical)
        return false;
    if (board->has_goal)
        return vertical ? piece->first.col == board->goal.col : piece->first.row == board->goal.row;
    return !fields_have(fields, FIELD_EXIT) ||
           direction_is_vertical(fields->of[FIELD_EXIT].number) == vertical;
}

static bool is_customary_and_could_leave(const Draft *draft, const Piece *piece)
{
    return is_called_one_of(piece, "AXRrP") && could_leave(draft, piece);
}

static const Piece *choose_by_exit(Draft *draft)
{
    const Candidates along = cars_that(draft, could_leave);
    const Candidates customary = cars_that(draft, is_customary_and_could_leave);
    const Candidates *cars = customary.count > 0 ? &customary : &along;
    if (cars->count > 0)
        return cars->count == 1 ? cars->of[0]
                                : refuse_ambiguous(draft, cars, "each lies along the exit's line");
    request_refuse(draft->request, PROBLEM_INVALID_EXIT, &draft->place,
                   "No car lies along %s %d, where the exit is marked. Move the mark to the "
                   "target's line.",
                   direction_is_vertical(draft->exit.side) ? "column" : "row", draft->exit.line);
    draft_blame_cell(draft, draft->board->goal);
    return NULL;
}

static bool is_rival(const Draft *draft, const Piece *piece)
{
    return (lies_in_exit_row(draft, piece) || is_called_one_of(piece, "RrP")) &&
           could_leave(draft, piece);
}

/* Off the exit row, 'A' or 'X' is often just another car. */
static const Piece *choose_unless_rivalled(Draft *draft, const Piece *usual)
{
    if (lies_in_exit_row(draft, usual))
        return usual;
    Candidates cars = cars_that(draft, is_rival);
    if (cars.count == 0)
        return usual;
    cars.of[cars.count++] = usual;
    return refuse_ambiguous(
        draft, &cars,
        say("%s does not lie along row %d", id_name(usual->id).text, exit_row(draft)).text);
}

static const Piece *choose_between(Draft *draft, const Piece *a, const Piece *x)
{
    if (lies_in_exit_row(draft, a) != lies_in_exit_row(draft, x))
        return lies_in_exit_row(draft, a) ? a : x;
    Candidates cars = {0};
    if (!lies_in_exit_row(draft, a))
        cars = cars_that(draft, is_rival);
    cars.of[cars.count++] = a;
    cars.of[cars.count++] = x;
    const char *how = lies_in_exit_row(draft, a) ? "both lie" : "neither lies";
    return refuse_ambiguous(draft, &cars,
                            say("of %s and %s %s along row %d", id_name(a->id).text,
                                id_name(x->id).text, how, exit_row(draft))
                                .text);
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
    if (draft->exit.is_marked)
        return choose_by_exit(draft);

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
        return choose_unless_rivalled(draft, a ? a : x);
    return refuse_no_target(draft, &draft->place, "No car is called '*', 'A' or 'X'.");
}
