/* Plays moves by the rules, for their steps and paths, and says why one is illegal. */
#include "api/garage/actions.h"
#include "api/garage/garage.h"
#include "puzzles/garage/rules.h"

typedef struct {
    Request *request;
    const NamedGarage *named;
    GarageState state;
    GaragePaths paths;
} Playback;

GaragePlay play_of_answer(const Request *request, const NamedGarage *named,
                          const GarageAnswer *answer)
{
    return (GaragePlay){named, answer->plan, answer->paths.steps, answer->paths.spots,
                        request_wants_states(request)};
}

/* Along the action's own path, or else the one that the rules have just found. */
static bool make_move(Playback *playback, const GarageAction *action, GarageMove move)
{
    GarageState *state = &playback->state;
    return garage_play_along(state, move, action->path ? action->path : state->path,
                             action->path ? action->path_length : state->path_length,
                             &playback->paths, &playback->request->pool.arena);
}

static Sentence car_in(const Playback *playback, uint32_t spot)
{
    return id_name(playback->named->ids[playback->state.spots[spot]]);
}

static Sentence obstacle_name(const Playback *playback, GarageMove move, GarageMoveFault fault)
{
    const Garage *garage = &playback->named->garage;
    const uint32_t left = playback->state.left_count;
    switch (fault) {
    case GARAGE_MOVE_SPOT_TAKEN:
        return say("car %s is there", car_in(playback, move.to).text);
    case GARAGE_MOVE_NO_LANE:
        return say("no lane joins them");
    case GARAGE_MOVE_NO_PATH:
        return say("no path of empty spots leads %s", move.to == GARAGE_OUT ? "out" : "there");
    case GARAGE_MOVE_NO_EXIT:
        return say("it is not an exit");
    case GARAGE_MOVE_NOT_NEXT:
        return left == garage->wanted_count
                   ? say("no %s to leave", garage->final ? "car is" : "more cars are")
                   : say("car %s is next",
                         id_name(playback->named->ids[garage->wanted[left]]).text);
    default:
        return say("`path` must lead from the one to the other, along %s",
                   garage->drives ? "lanes and through empty spots" : "one lane");
    }
}

static Sentence fault_reason(const Playback *playback, GarageMove move, GarageMoveFault fault)
{
    const Garage *garage = &playback->named->garage;
    if (fault == GARAGE_MOVE_NO_SPOT)
        return say("There is no spot %d: the garage has %s, counted from 0.",
                   (int)(move.from >= garage->spot_count ? move.from : move.to),
                   count_of(garage->spot_count, "spot").text);
    if (fault == GARAGE_MOVE_PILLAR)
        return say("Spot %u is a pillar.",
                   garage_is_pillar(garage, garage->initial[move.from]) ? move.from : move.to);
    if (fault == GARAGE_MOVE_NO_CAR)
        return say("Spot %u is empty, so no car can leave it.", move.from);
    return say("Car %s cannot %s: %s.", car_in(playback, move.from).text,
               move.to == GARAGE_OUT ? say("leave from spot %u", move.from).text
                                     : say("move from spot %u to spot %u", move.from, move.to).text,
               obstacle_name(playback, move, fault).text);
}

/* Text may put "car" or quotes around the name. */
static bool names_car(const GarageAction *action, Id car)
{
    if (action->car.kind == ID_NULL || id_equals(action->car, car))
        return true;
    Text name = action->car.text;
    if (!action->is_text || text_equals(name, car.text))
        return action->is_text;
    if (text_starts_with_any_case(name, text_of("car ")))
        name = text_trim(text_from(name, strlen("car ")));
    if (name.size == car.text.size + 2 && text_holds(text_of("'\"`"), name.bytes[0]))
        name = text_slice(name, 1, name.size - 1);
    return text_equals(name, car.text);
}

/* Finds the move that leads to the action's state. Returns how many spots change, or -1 if that is
 * not as one move would have it. */
static int find_move(const Playback *playback, GarageAction *action)
{
    const NamedGarage *named = playback->named;
    int emptied = 0, filled = 0;
    action->to = ACTION_LEAVES;
    for (uint32_t spot = 0; spot < named->garage.spot_count; spot++) {
        const uint32_t kind = playback->state.spots[spot];
        const Id id = action->state[spot];
        if (named_garage_is_empty(named, id)) {
            emptied += kind != GARAGE_EMPTY;
            action->from = kind != GARAGE_EMPTY ? (int)spot : action->from;
        } else if (kind == GARAGE_EMPTY) {
            filled++;
            action->to = (int)spot;
            action->car = id;
        } else if (!id_equals(id, named->ids[kind])) {
            return -1;
        }
    }
    return emptied <= 1 && filled <= emptied ? emptied + filled : -1;
}

/* On false it sets the reason. */
static bool is_legal(Playback *playback, GarageAction *action, GarageMove *move, Sentence *reason)
{
    GarageState *state = &playback->state;
    if (action->state && find_move(playback, action) <= 0) {
        *reason = say("The state does not follow from the one before it by moving one car.");
        return false;
    }
    /* No spot has the number -1, so it must not be taken for GARAGE_OUT. */
    *move =
        (GarageMove){action->from, action->to == ACTION_LEAVES ? GARAGE_OUT : (uint32_t)action->to};
    const GarageMoveFault fault =
        action->to == -1 ? GARAGE_MOVE_NO_SPOT
        : action->path   ? garage_judge_path(state, *move, action->path, action->path_length)
                         : garage_judge(state, *move);
    if (fault != GARAGE_MOVE_LEGAL) {
        *reason = fault_reason(playback, *move, fault);
        return false;
    }
    if (names_car(action, playback->named->ids[state->spots[move->from]]))
        return true;
    *reason = say("Spot %u holds car %s, not car %s.", move->from,
                  car_in(playback, move->from).text, id_name(action->car).text);
    return false;
}

/* Only the search for a driver's path can take more than linear time. */
static bool is_in_time(Playback *playback)
{
    Request *request = playback->request;
    const uint64_t work = playback->state.work;
    playback->state.work = 0;
    const Place place = fields_place(&request->fields, FIELD_ACTIONS);
    return !playback->named->garage.drives || effort_spend(request->effort, work) ||
           refuse(request, PROBLEM_TOO_LARGE, &place,
                  "Finding paths for all of `actions` takes longer than the time limit. Give each "
                  "its `path`, or raise `time_limit_ms`.");
}

bool play_garage_actions(Request *request, const NamedGarage *named, GaragePlay *play,
                         Verdict *verdict)
{
    GarageActions actions;
    Playback playback = {.request = request, .named = named};
    if (!read_garage_actions(request, named, &actions) ||
        !garage_start(&playback.state, &named->garage, &request->pool.arena))
        return false;
    /* A list of states may begin with the start. */
    if (actions.count > 0 && actions.of->state && find_move(&playback, actions.of) == 0) {
        actions.of++;
        actions.count--;
    }
    *play = (GaragePlay){.named = named, .with_states = request_wants_states(request)};
    GaragePlan *plan = &play->plan;
    plan->moves = pool_take(&request->pool, actions.count * sizeof *plan->moves);
    if (!plan->moves)
        return false;
    *verdict = (Verdict){.unit = "move"};
    for (; plan->count < actions.count; plan->count++) {
        GarageAction *action = &actions.of[plan->count];
        GarageMove *move = &plan->moves[plan->count];
        if (!is_legal(&playback, action, move, &verdict->reason))
            break;
        if (!make_move(&playback, action, *move) || !is_in_time(&playback))
            return false;
    }
    play->steps = playback.paths.steps;
    play->paths = playback.paths.spots;
    verdict->played = plan->count;
    verdict->is_legal = plan->count == actions.count;
    verdict->is_solved = verdict->is_legal && garage_is_done(&playback.state);
    return true;
}
