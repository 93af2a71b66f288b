/* /garage, and the garage's half of /check, /hint and /parse: each a handler and its writers. */
#include "api/garage/garage.h"
#include "api/garage/write.h"
#include "api/reply/json.h"
#include "api/reply/outcome.h"
#include "puzzles/garage/hint.h"
#include "puzzles/garage/rules.h"

static Standing garage_standing(const NamedGarage *named, Outcome outcome,
                                const GarageAnswer *answer, const Effort *effort)
{
    Standing standing = {outcome, answer->bounds, effort, .unit = "move"};
    if (answer->bounds.outcome == OUTCOME_UNSOLVABLE)
        standing.reason = garage_stuck_reason(named, answer);
    else if (answer->is_too_long && !answer->bounds.has_plan)
        standing.reason = say("The job can be done, but the plans that unpark can build take over "
                              "%d steps, which no reply could list.",
                              GARAGE_MOST_STEPS);
    return standing;
}

static bool is_too_long(const Standing *standing)
{
    return standing->outcome == OUTCOME_LIMIT_REACHED && standing->reason.text[0];
}

/* The optimum or the bound; then the reason, or else the plan. */
static void tabulate_plan(Buffer *out, const Standing *standing, GaragePlan plan)
{
    tabulate_standing(out, standing);
    if (standing->reason.text[0])
        buffer_add(next_column(out), standing->reason.text);
    else
        draw_garage_plan(next_column(out), plan);
}

typedef struct {
    Standing standing;
    GaragePlay play;
} Solution;

static void put_solution(Buffer *out, const void *result)
{
    const Solution *solution = result;
    put_limit_or_reason(out, &solution->standing);
    if (solution->standing.outcome == OUTCOME_SOLVED) {
        put_garage_play(out, &solution->play);
    } else if (solution->standing.bounds.has_plan) {
        put_raw(put_key(out, "best"), "{");
        put_garage_play(out, &solution->play);
        put_end(out, "}");
    } else if (is_too_long(&solution->standing)) {
        put_string(put_key(out, "reason"), text_of(solution->standing.reason.text));
    }
}

static void draw_solution(Buffer *out, const void *result)
{
    const Solution *solution = result;
    const GaragePlay *play = &solution->play;
    if (solution->standing.outcome != OUTCOME_SOLVED)
        draw_standing(out, &solution->standing);
    if (is_too_long(&solution->standing))
        buffer_format(out, "%s\n", solution->standing.reason.text);
    if (!solution->standing.bounds.has_plan)
        return;
    buffer_format(out,
                  solution->standing.outcome == OUTCOME_SOLVED ? "Solved in %s%s.\n"
                                                               : "The best one found takes %s%s.\n",
                  count_of((int64_t)play->plan.count, "move").text,
                  play->named->garage.drives ? say(" (%s)", count_of(play->steps, "step").text).text
                                             : "");
    draw_garage_play(out, play);
}

static void tabulate_solution(Buffer *out, const void *result)
{
    const Solution *solution = result;
    tabulate_plan(out, &solution->standing, solution->play.plan);
}

bool solve_garage(Request *request)
{
    static const Writer writer = {put_solution, draw_solution, .row = tabulate_solution};
    NamedGarage named;
    if (!read_garage(request, &named))
        return false;
    const GarageAnswer answer = garage_solve(&named.garage, (GarageOptions){.method = named.method},
                                             request->effort, &request->findings);
    const Solution solution = {
        garage_standing(&named, answer.bounds.outcome, &answer, request->effort),
        play_of_answer(request, &named, &answer)};
    return request_reply(request, outcome_of_search(answer.bounds.outcome), &writer, &solution);
}

typedef struct {
    Verdict verdict;
    GaragePlay play;
} Marking;

static void put_marking(Buffer *out, const void *result)
{
    const Marking *marking = result;
    put_verdict(out, &marking->verdict);
    put_garage_play(out, &marking->play);
}

static void draw_marking(Buffer *out, const void *result)
{
    const Marking *marking = result;
    draw_verdict(out, &marking->verdict);
    draw_garage_play(out, &marking->play);
}

static void tabulate_marking(Buffer *out, const void *result)
{
    tabulate_verdict(out, &((const Marking *)result)->verdict);
}

bool check_garage(Request *request)
{
    static const Writer writer = {put_marking, draw_marking, .row = tabulate_marking};
    NamedGarage named;
    Marking marking;
    if (!read_garage(request, &named) ||
        !play_garage_actions(request, &named, &marking.play, &marking.verdict))
        return false;
    if (fields_number(&request->fields, FIELD_OPTIMUM, true)) {
        const GarageOptions options = {
            .method = named.method, .known = marking.verdict.is_solved ? &marking.play.plan : NULL};
        const Bounds bounds =
            garage_solve(&named.garage, options, request->effort, &request->findings).bounds;
        marking.verdict.has_optimum = bounds.outcome == OUTCOME_SOLVED;
        marking.verdict.optimum = bounds.lower_bound;
    }
    return request_reply(request, REPLY_OK, &writer, &marking);
}

typedef struct {
    const NamedGarage *named;
    Standing standing;
    const GarageHints *hints;
    GarageState *start; /* to find paths in */
    bool with_states;
} Ranking;

static bool states_fit(Buffer *out, const NamedGarage *named, size_t count)
{
    const size_t start = out->size;
    put_garage_spots(out, named, named->start);
    return states_would_fit(out, start, count);
}

static void put_hint(Buffer *out, const Ranking *ranking, GarageHint hint, bool with_state)
{
    const NamedGarage *named = ranking->named;
    GarageState *start = ranking->start;
    garage_judge(start, hint.move);
    put_raw(out, "{");
    put_garage_move(out, named->start[hint.move.from], hint.move,
                    named->garage.drives ? start->path : NULL, start->path_length);
    put_count(put_key(out, "moves_left"), hint.moves_left != GARAGE_HINT_UNPROVEN, hint.moves_left);
    if (with_state) {
        named_garage_restart(named);
        named_garage_play(named, hint.move);
        put_garage_spots(put_key(out, "state"), named, named->spots);
    }
    put_end(out, "}");
}

static void put_ranking(Buffer *out, const void *result)
{
    const Ranking *ranking = result;
    const GarageHints *hints = ranking->hints;
    const bool with_states = ranking->with_states && states_fit(out, ranking->named, hints->count);
    put_standing(out, &ranking->standing);
    put_raw(put_key(out, "hints"), "[");
    for (size_t i = 0; i < hints->count && !out->failed; i++)
        put_hint(out, ranking, hints->hints[i], with_states);
    put_end(out, "]");
    if (ranking->with_states && !with_states)
        put_boolean(put_key(out, "states_omitted"), true);
}

static void draw_ranking(Buffer *out, const void *result)
{
    const Ranking *ranking = result;
    const GarageHints *hints = ranking->hints;
    draw_standing(out, &ranking->standing);
    for (const GarageHint *hint = hints->hints; hint < hints->hints + hints->count; hint++) {
        draw_garage_move(out, ranking->named->start[hint->move.from], hint->move);
        if (hint->moves_left != GARAGE_HINT_UNPROVEN)
            buffer_format(out, ": %s left", count_of(hint->moves_left, "move").text);
        buffer_add(out, "\n");
    }
}

static void tabulate_ranking(Buffer *out, const void *result)
{
    const Ranking *ranking = result;
    const GaragePlan plan = ranking->hints->start.plan;
    tabulate_plan(out, &ranking->standing, (GaragePlan){plan.moves, plan.count > 0});
}

bool hint_garage(Request *request)
{
    static const Writer writer = {put_ranking, draw_ranking, .row = tabulate_ranking};
    NamedGarage named;
    GarageState start;
    GarageHints hints;
    if (!read_garage(request, &named) || !garage_start(&start, &named.garage, &request->pool.arena))
        return false;
    if (!garage_hints(&named.garage, &hints, request->effort, &request->findings))
        return refuse(request, PROBLEM_TOO_LARGE, NULL,
                      "The garage has more than %d legal moves, which is too many to rank. Ask "
                      "/garage for the best one.",
                      GARAGE_MAX_HINTS);
    const Ranking ranking = {&named,
                             garage_standing(&named, hints.outcome, &hints.start, request->effort),
                             &hints, &start, request_wants_states(request)};
    return request_reply(request, outcome_of_search(hints.outcome), &writer, &ranking);
}

static Id canonical_id(const NamedGarage *named, uint32_t kind)
{
    return kind == GARAGE_EMPTY ? (Id){ID_NUMBER, text_of("0")}
           : kind == GARAGE_ANY ? id_of(text_of("*"))
                                : named->ids[kind];
}

static const Id *canonical_spots(const NamedGarage *named, const uint32_t *kinds)
{
    for (uint32_t spot = 0; spot < named->garage.spot_count; spot++)
        named->spots[spot] = canonical_id(named, kinds[spot]);
    return named->spots;
}

static void put_retrieval(Buffer *out, const NamedGarage *named)
{
    const Garage *garage = &named->garage;
    put_raw(put_key(out, "retrieve"), "[");
    for (uint32_t i = 0; i < garage->wanted_count; i++)
        put_id(out, named->ids[garage->wanted[i]]);
    put_end(out, "]");
    put_raw(put_key(out, "exits"), "[");
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        if (garage->is_exit[spot])
            put_integer(out, spot);
    put_end(out, "]");
}

static void put_parsed(Buffer *out, const void *result)
{
    const NamedGarage *named = result;
    const Garage *garage = &named->garage;
    put_garage_spots(put_key(out, "initial"), named, canonical_spots(named, garage->initial));
    if (garage->final)
        put_garage_spots(put_key(out, "final"), named, canonical_spots(named, garage->final));
    if (garage->is_exit)
        put_retrieval(out, named);
    if (named->lists_lanes) {
        put_raw(put_key(out, "lanes"), "[");
        for (uint32_t spot = 0; spot < garage->spot_count; spot++)
            FOR_EACH_NEIGHBOUR (other, garage->roads, spot)
                if (spot < other)
                    put_pair(out, spot, other);
        put_end(out, "]");
    }
    if (garage->drives)
        put_boolean(put_key(out, "drive"), true);
}

static void draw_parsed(Buffer *out, const void *result)
{
    const NamedGarage *named = result;
    draw_garage_spots(out, named, named->start);
    if (named->garage.final) {
        buffer_add(out, "\n");
        draw_garage_spots(out, named, canonical_spots(named, named->garage.final));
    }
}

bool parse_garage(Request *request)
{
    static const Writer writer = {put_parsed, .text = draw_parsed};
    NamedGarage named;
    return read_garage_or_arrangement(request, &named) &&
           request_reply(request, REPLY_OK, &writer, &named);
}
