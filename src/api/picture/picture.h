/* The two halves of /picture, and what they share. */
#pragma once

#include "api/picture/svg.h"
#include "api/reply/outcome.h"
#include "api/request/request.h"
#include "search/bounds.h"

Handler picture_board, picture_garage;

/* What a picture says about the moves that it plays, and how its request ended. */
typedef struct {
    ReplyOutcome outcome;
    Sentence words;
} Caption;

static inline Caption caption_of_search(const Bounds *bounds)
{
    if (bounds->outcome == OUTCOME_SOLVED)
        return (Caption){REPLY_SOLVED, {", and a shortest solution"}};
    if (bounds->outcome == OUTCOME_UNSOLVABLE)
        return (Caption){REPLY_UNSOLVABLE, {", which is unsolvable"}};
    return (Caption){REPLY_LIMIT_REACHED,
                     say(", and %s", bounds->has_plan ? "a solution that is not proven shortest"
                                                      : "no solution within the limit")};
}

/* A picture has nowhere to say that it stops short, so an illegal action is refused. */
static inline bool require_legal(Request *request, const Verdict *verdict)
{
    const Place place = fields_place(&request->fields, FIELD_ACTIONS);
    return verdict->is_legal ||
           refuse(request, PROBLEM_INVALID_FIELD, &place, "Move %zu is illegal. %s",
                  verdict->played + 1, verdict->reason.text);
}
