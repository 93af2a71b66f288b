#include "api/garage/write.h"

#include "api/reply/json.h"
#include "api/reply/outcome.h"
#include "api/reply/states.h"

typedef struct {
    const GaragePlay *play;
    size_t played;
} Walk;

/* Plays or takes back moves until the garage is in the state with this index. */
static const Id *walk_to(Walk *walk, size_t index)
{
    while (walk->played < index)
        named_garage_play(walk->play->named, walk->play->moves[walk->played++]);
    while (walk->played > index)
        named_garage_play(walk->play->named, walk->play->moves[--walk->played]);
    return walk->play->named->spots;
}

static void put_state(Buffer *out, void *context, size_t index)
{
    Walk *walk = context;
    const Id *spots = walk_to(walk, index);
    put_raw(out, "[");
    for (uint32_t spot = 0; spot < walk->play->named->garage.spot_count; spot++)
        put_id(out, spots[spot]);
    put_end(out, "]");
}

void put_garage_play(Buffer *out, const GaragePlay *play)
{
    Walk walk = {play, 0};
    put_integer(put_key(out, "moves"), (int64_t)play->count);
    put_integer(put_key(out, "steps"), (int64_t)play->count);
    put_raw(put_key(out, "actions"), "[");
    for (size_t i = 0; i < play->count && !out->failed; i++) {
        const GarageMove move = play->moves[i];
        put_raw(out, "{");
        put_id(put_key(out, "car"), walk_to(&walk, i)[move.from]);
        put_integer(put_key(out, "from"), move.from);
        put_integer(put_key(out, "to"), move.to);
        put_end(out, "}");
    }
    put_end(out, "]");
    if (play->with_states)
        put_states(out, play->count + 1, put_state, &walk);
    walk_to(&walk, 0);
}

static void draw_action(Buffer *out, Walk *walk, size_t index)
{
    const GarageMove move = walk->play->moves[index];
    buffer_format(out, "%zu. ", index + 1);
    buffer_add_printable(out, walk_to(walk, index)[move.from].text);
    buffer_format(out, " from spot %u to spot %u\n", move.from, move.to);
}

static void draw_state(Buffer *out, void *context, size_t index)
{
    Walk *walk = context;
    buffer_add(out, "\n");
    if (index > 0)
        draw_action(out, walk, index - 1);
    const Id *spots = walk_to(walk, index);
    for (uint32_t spot = 0; spot < walk->play->named->garage.spot_count; spot++) {
        buffer_add(out, spot > 0 ? " [" : "[");
        buffer_add_printable(out, is_empty_spot(spots[spot]) ? text_of(" ") : spots[spot].text);
        buffer_add(out, "]");
    }
    buffer_add(out, "\n");
}

void draw_garage_play(Buffer *out, const GaragePlay *play)
{
    Walk walk = {play, 0};
    if (!play->with_states || !add_states(out, play->count + 1, draw_state, &walk)) {
        if (play->with_states)
            draw_states_omitted(out);
        for (size_t i = 0; i < play->count && !out->failed; i++)
            draw_action(out, &walk, i);
    }
    walk_to(&walk, 0);
}

Sentence garage_stuck_reason(const GarageAnswer *answer)
{
    switch (answer->stuck) {
    case GARAGE_STUCK_FULL:
        return say("The garage has no empty spot (the number 0, or null), so no car can move.");
    case GARAGE_STUCK_CUT_OFF:
        return say("No moves along the lanes can give spot %u, and the spots joined to it, the "
                   "cars that they must end with.",
                   answer->stuck_spot);
    case GARAGE_STUCK_PARITY:
        return say("The lanes reach only half of the arrangements, and `final` is in the other "
                   "half: it is one swap of two cars away from them.");
    default:
        return say("A complete search found no moves that lead from `initial` to `final`.");
    }
}
