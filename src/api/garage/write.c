#include "api/garage/write.h"

#include "api/reply/json.h"
#include "api/reply/outcome.h"
#include "api/reply/paint.h"
#include "search/compiler.h"

#include <sys/param.h>

/* A column is as wide as the garage's longest name, up to this. */
enum { WIDEST_COLUMN = 16 };

void put_garage_spots(Buffer *out, const NamedGarage *named, const Id *spots)
{
    const uint32_t count = named->garage.spot_count, width = named->width ? named->width : count;
    put_raw(out, "[");
    for (uint32_t first = 0; first < count; first += width) {
        if (named->width)
            put_raw(out, "[");
        for (uint32_t spot = first; spot < first + width; spot++)
            put_id(out, spots[spot]);
        if (named->width)
            put_end(out, "]");
    }
    put_end(out, "]");
}

static void draw_spot(Buffer *out, const NamedGarage *named, Id id, const char *if_empty)
{
    const Garage *garage = &named->garage;
    if (named_garage_is_empty(named, id)) {
        buffer_add(out, if_empty);
    } else if (garage->pillar_kind && id_equals(id, named->ids[garage->pillar_kind])) {
        buffer_add(out, "#");
    } else {
        if (out->takes_colour)
            begin_paint(out, paint_of(id, garage->wanted_count > 0 &&
                                              id_equals(id, named->ids[garage->wanted[0]])));
        buffer_add_printable(out, id.text);
        end_paint(out);
    }
}

static void draw_rows(Buffer *out, const NamedGarage *named, const Id *spots)
{
    size_t widest = 1;
    for (uint32_t kind = 1; kind < named->garage.kind_count; kind++) {
        const size_t columns = text_width(named->ids[kind].text);
        widest = MAX(widest, MIN(columns, WIDEST_COLUMN));
    }
    for (uint32_t spot = 0; spot < named->garage.spot_count; spot++) {
        const Id id = spots[spot];
        for (size_t i = named_garage_is_empty(named, id) ? 1 : text_width(id.text); i < widest; i++)
            buffer_add_char(out, ' ');
        draw_spot(out, named, id, ".");
        buffer_add_char(out, (spot + 1) % named->width ? ' ' : '\n');
    }
}

void draw_garage_spots(Buffer *out, const NamedGarage *named, const Id *spots)
{
    if (named->width) {
        draw_rows(out, named, spots);
        return;
    }
    for (uint32_t spot = 0; spot < named->garage.spot_count; spot++) {
        buffer_add(out, spot > 0 ? " [" : "[");
        draw_spot(out, named, spots[spot], " ");
        buffer_add(out, "]");
    }
    buffer_add(out, "\n");
}

void put_garage_move(Buffer *out, Id car, GarageMove move, const uint32_t *path, size_t length)
{
    put_id(put_key(out, "car"), car);
    put_integer(put_key(out, "from"), move.from);
    put_count(put_key(out, "to"), move.to != GARAGE_OUT, move.to);
    if (path) {
        put_raw(put_key(out, "path"), "[");
        for (size_t i = 0; i < length; i++)
            put_integer(out, path[i]);
        put_end(out, "]");
    }
}

void draw_garage_move(Buffer *out, Id car, GarageMove move)
{
    buffer_add_printable(out, car.text);
    buffer_add(out, " from spot ");
    buffer_add_integer(out, move.from);
    buffer_add(out, move.to == GARAGE_OUT ? " out" : " to spot ");
    if (move.to != GARAGE_OUT)
        buffer_add_integer(out, move.to);
}

static void draw_numbered_move(Buffer *out, const GaragePlay *play, size_t index)
{
    const GarageMove move = play->plan.moves[index];
    buffer_add_integer(out, (int64_t)index + 1);
    buffer_add(out, ". ");
    draw_garage_move(out, play->named->spots[move.from], move);
    buffer_add(out, "\n");
}

void draw_garage_plan(Buffer *out, GaragePlan plan)
{
    const size_t start = out->size;
    for (size_t i = 0; i < plan.count; i++) {
        if (out->size - start > MAX_ACTIONS_BYTES) {
            buffer_add(out, " ...");
            return;
        }
        buffer_add(out, i > 0 ? " " : "");
        buffer_add_integer(out, plan.moves[i].from);
        buffer_add(out, plan.moves[i].to == GARAGE_OUT ? "->out" : "->");
        if (plan.moves[i].to != GARAGE_OUT)
            buffer_add_integer(out, plan.moves[i].to);
    }
}

/* In a large garage, a move misses the cache for its car's id and then for the id's text. */
SPECIALISED void prefetch_cars(const GaragePlay *play, size_t index)
{
    enum { LEAD = 8 };
    if (index + 2 * LEAD >= play->plan.count)
        return;
    const Id *spots = play->named->spots;
    __builtin_prefetch(&spots[play->plan.moves[index + 2 * LEAD].from]);
    __builtin_prefetch(spots[play->plan.moves[index + LEAD].from].text.bytes);
}

/* Adds one action for each move, or nothing and returns false if they would be too long. */
static bool add_actions(Buffer *out, const GaragePlay *play, bool is_text)
{
    enum { SHORTEST_ACTION = sizeof "{'car':1,'from':0,'to':1}" }; /* text is no shorter */
    const NamedGarage *named = play->named;
    const uint32_t *path = play->paths;
    const size_t start = out->size;
    if (play->plan.count > MAX_ACTIONS_BYTES / SHORTEST_ACTION ||
        (!is_text && named->garage.drives && play->plan.count > 0 && !path))
        return false;
    named_garage_restart(named);
    for (size_t i = 0; i < play->plan.count && !out->failed; i++) {
        const GarageMove move = play->plan.moves[i];
        prefetch_cars(play, i);
        if (is_text) {
            draw_numbered_move(out, play, i);
        } else {
            put_raw(out, "{");
            put_garage_move(out, named->spots[move.from], move, path ? path + 1 : NULL,
                            path ? path[0] : 0);
            path = path ? path + 1 + path[0] : NULL;
            put_end(out, "}");
        }
        named_garage_play(named, move);
        if (out->size - start > MAX_ACTIONS_BYTES && !out->failed) {
            buffer_rewind(out, start);
            return false;
        }
    }
    return true;
}

static void put_state(Buffer *out, void *context, size_t index)
{
    const GaragePlay *play = context;
    if (index == 0)
        named_garage_restart(play->named);
    else
        named_garage_play(play->named, play->plan.moves[index - 1]);
    put_garage_spots(out, play->named, play->named->spots);
}

void put_garage_play(Buffer *out, const GaragePlay *play)
{
    put_integer(put_key(out, "moves"), (int64_t)play->plan.count);
    put_integer(put_key(out, "steps"), play->steps);
    const size_t start = out->size;
    put_raw(put_key(out, "actions"), "[");
    if (add_actions(out, play, false)) {
        put_end(out, "]");
    } else if (!out->failed) {
        buffer_rewind(out, start);
        put_boolean(put_key(out, "actions_omitted"), true);
    }
    if (play->with_states)
        put_states(out, play->plan.count + 1, put_state, &(GaragePlay[]){*play});
}

static void draw_state(Buffer *out, void *context, size_t index)
{
    const GaragePlay *play = context;
    const NamedGarage *named = play->named;
    buffer_add(out, "\n");
    if (index == 0) {
        named_garage_restart(named);
    } else {
        draw_numbered_move(out, play, index - 1);
        named_garage_play(named, play->plan.moves[index - 1]);
    }
    draw_garage_spots(out, named, named->spots);
}

void draw_garage_play(Buffer *out, const GaragePlay *play)
{
    if (play->with_states &&
        add_states(out, play->plan.count + 1, draw_state, &(GaragePlay[]){*play}))
        return;
    if (play->with_states)
        draw_states_omitted(out);
    if (!add_actions(out, play, true))
        buffer_add(out, "The moves are left out, since they would pass 16 MiB.\n");
}

static Sentence stuck_car(const NamedGarage *named, const GarageAnswer *answer)
{
    return say("Car %s, in spot %u,", id_name(named->start[answer->stuck_spot]).text,
               answer->stuck_spot);
}

Sentence garage_stuck_reason(const NamedGarage *named, const GarageAnswer *answer)
{
    const bool retrieves = !named->garage.final;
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
    case GARAGE_STUCK_ORDER:
        return say("%s would have to pass other cars, and the lanes leave no room for that.",
                   stuck_car(named, answer).text);
    case GARAGE_STUCK_CONFINED:
        return say("%s can never reach an exit%s: no lanes lead there, or the cars on its way have "
                   "too little room to let it by.",
                   stuck_car(named, answer).text,
                   named->garage.wanted_count > 1 ? " in its turn" : "");
    default:
        return say("A complete search found no moves that %s.",
                   retrieves ? "get the cars out in that order" : "lead from `initial` to `final`");
    }
}
