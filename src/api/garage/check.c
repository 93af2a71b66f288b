#include "api/endpoints/check.h"
#include "api/garage/read.h"
#include "api/garage/write.h"
#include "api/request/actions/actions.h"
#include "puzzles/garage/rules.h"

/* Fills `moves` up to the first action that names a spot that does not exist. */
static size_t take_moves(const Garage *garage, GarageActions actions, GarageMove *moves,
                         Sentence *reason)
{
    for (size_t i = 0; i < actions.count; i++) {
        const GarageAction action = actions.of[i];
        moves[i] = (GarageMove){(uint32_t)action.from, (uint32_t)action.to};
        if (moves[i].from >= garage->spot_count || moves[i].to >= garage->spot_count) {
            *reason = say("There is no spot %d: the garage has %s, counted from 0.",
                          moves[i].from >= garage->spot_count ? action.from : action.to,
                          count_of(garage->spot_count, "spot").text);
            return i;
        }
    }
    return actions.count;
}

static Sentence fault_reason(const Id *spots, GarageMove move, GarageMoveFault fault)
{
    if (fault == GARAGE_MOVE_NO_CAR)
        return say("Spot %u is empty, so no car can leave it.", move.from);
    return say("Car %s cannot move from spot %u to spot %u: %s.", id_name(spots[move.from]).text,
               move.from, move.to,
               fault == GARAGE_MOVE_NO_LANE
                   ? "no lane joins them"
                   : say("car %s is there", id_name(spots[move.to]).text).text);
}

/* The rules allow the first `verdict->played` moves; this cuts them short at one that names the
 * wrong car, or else words the rules' fault. */
static void follow_cars(NamedGarage *named, GarageActions actions, const GarageMove *moves,
                        GarageMoveFault fault, Verdict *verdict)
{
    size_t i = 0;
    for (; i < verdict->played; i++) {
        const Id named_car = actions.of[i].id;
        const Id car = named->spots[moves[i].from];
        if (named_car.kind != ID_NULL && !id_equals(named_car, car)) {
            verdict->reason = say("Spot %u holds car %s, not car %s.", moves[i].from,
                                  id_name(car).text, id_name(named_car).text);
            break;
        }
        named_garage_play(named, moves[i]);
    }
    if (i == verdict->played && fault != GARAGE_MOVE_LEGAL)
        verdict->reason = fault_reason(named->spots, moves[i], fault);
    verdict->played = i;
    while (i > 0)
        named_garage_play(named, moves[--i]);
}

static bool replay(Request *request, NamedGarage *named, GarageActions actions, GarageMove *moves,
                   Verdict *verdict)
{
    const Garage *garage = &named->garage;
    GarageState state;
    if (!garage_start(&state, garage, &request->pool.arena))
        return false;
    GarageMoveFault fault = GARAGE_MOVE_LEGAL;
    const size_t count = take_moves(garage, actions, moves, &verdict->reason);
    while (verdict->played < count && !(fault = garage_judge(&state, moves[verdict->played])))
        garage_play(&state, moves[verdict->played++]);
    follow_cars(named, actions, moves, fault, verdict);
    verdict->is_legal = verdict->played == actions.count;
    verdict->is_solved = verdict->is_legal && garage_is_done(&state);
    return true;
}

bool check_garage(Request *request)
{
    NamedGarage named;
    GarageActions actions;
    if (!read_garage(request, &named) || !read_garage_actions(request, &actions))
        return false;
    GarageMove *moves = pool_take(&request->pool, actions.count * sizeof *moves);
    Verdict verdict = {.unit = "move"};
    if (!moves || !replay(request, &named, actions, moves, &verdict))
        return false;

    const GarageAnswer answer =
        garage_solve(&named.garage, (GarageOptions){.method = named.method}, request->effort, &request->findings);
    verdict.has_optimum = answer.bounds.outcome == OUTCOME_SOLVED;
    verdict.optimum = (int64_t)answer.plan.count;
    const GaragePlay play = {&named, moves, verdict.played, request_wants_states(request)};
    Buffer *out = check_answer(request, &verdict);
    (reply_is_text(request->call) ? draw_garage_play : put_garage_play)(out, &play);
    return true;
}
