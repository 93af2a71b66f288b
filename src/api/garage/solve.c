/* POST /garage: the fewest moves that rearrange a garage. */
#include "api/endpoint.h"
#include "api/garage/read.h"
#include "api/garage/write.h"
#include "api/reply/json.h"
#include "api/reply/outcome.h"

static void put_answer(Buffer *out, const GaragePlay *play, const GarageAnswer *answer,
                       const Effort *effort)
{
    if (answer->bounds.outcome == OUTCOME_SOLVED)
        put_garage_play(out, play);
    else if (answer->bounds.outcome == OUTCOME_UNSOLVABLE)
        put_string(put_key(out, "reason"), text_of(garage_stuck_reason(answer).text));
    else
        put_limit(out, effort, (int64_t)answer->bounds.lower_bound);
}

static void draw_answer(Buffer *out, const GaragePlay *play, const GarageAnswer *answer,
                        const Effort *effort)
{
    if (answer->bounds.outcome == OUTCOME_SOLVED) {
        buffer_format(out, "Solved in %s.\n", count_of((int64_t)play->count, "move").text);
        draw_garage_play(out, play);
    } else if (answer->bounds.outcome == OUTCOME_UNSOLVABLE) {
        draw_unsolvable(out, garage_stuck_reason(answer).text);
    } else {
        draw_limit(out, effort, (int64_t)answer->bounds.lower_bound, "move");
    }
}

static bool rearrange(Request *request)
{
    NamedGarage named;
    if (!read_garage(request, &named))
        return false;
    const GarageAnswer answer =
        garage_solve(&named.garage, (GarageOptions){.method = named.method}, request->effort, &request->findings);
    const GaragePlay play = {&named, answer.plan.moves, answer.plan.count,
                             request_wants_states(request)};
    Buffer *out = request_answer(request, outcome_of_search(answer.bounds.outcome));
    (reply_is_text(request->call) ? draw_answer : put_answer)(out, &play, &answer, request->effort);
    return true;
}

void endpoint_garage(const Call *call, Effort *effort, Reply *reply)
{
    request_serve(call, effort, reply, GARAGE_FIELDS, rearrange);
}
