/* Gives the ids of a request their meaning, and checks that they make a garage and a job. */
#include "api/garage/garage.h"
#include "api/garage/kinds.h"
#include "api/garage/spots.h"
#include "api/request/values.h"

typedef struct {
    Request *request;
    NamedGarage *named;
    Garage *garage;
    Kinds kinds;
    uint32_t *unnamed; /* by kind: how many of `initial`'s the job has not named yet */
} Reader;

/* 0 or null as it first appears; or else the first of the usual stand-ins that does. */
static Id spelling_of_empty(const Spots *spots)
{
    static const char *const stand_ins[] = {"0", "", "_", ".", "-", NULL};
    int best = -1;
    for (uint32_t spot = 0; spot < spots->count; spot++) {
        const Id id = spots->ids[spot];
        if (is_empty_spot(id))
            return id;
        const int rank = id.text.size <= 1 ? text_choice(id.text, stand_ins) : -1;
        if (rank >= 0 && (best < 0 || rank < best))
            best = rank;
    }
    return best < 0 ? (Id){ID_NUMBER, text_of("0")} : id_of(text_of(stand_ins[best]));
}

/* The kind in each spot, or NULL. */
static uint32_t *number_spots(Reader *reader, const Spots *spots)
{
    uint32_t *kinds = pool_take(&reader->request->pool, spots->count * sizeof *kinds);
    if (!kinds)
        return NULL;
    kinds_number(&reader->kinds, spots->ids, spots->count, kinds);
    for (uint32_t spot = 0; spot < spots->count; spot++)
        if (kinds[spot] != GARAGE_EMPTY && spots->ids[spot].text.size == 0) {
            Place row;
            const Place place = spots_place(spots, spot, &row);
            request_refuse(reader->request, PROBLEM_INVALID_FIELD, &place,
                           "%s is blank. Give a car's name, or 0 or null for an empty spot.",
                           place_name(&place).text);
            return NULL;
        }
    return kinds;
}

/* In a plain list, "#" is a name like any other. */
static bool may_have_pillars(const Reader *reader, const Spots *spots)
{
    const Fields *fields = &reader->request->fields;
    return spots->width > 0 || (fields_have(fields, FIELD_LANES) &&
                                (fields_have(fields, FIELD_RETRIEVE) || reader->garage->drives));
}

static bool read_initial(Reader *reader, const Spots *initial, size_t other_ids)
{
    Pool *pool = &reader->request->pool;
    Garage *garage = reader->garage;
    if (!kinds_begin(&reader->kinds, initial->count + other_ids, spelling_of_empty(initial), pool))
        return false;
    garage->spot_count = initial->count;
    garage->initial = number_spots(reader, initial);
    garage->kind_count = reader->kinds.count;
    if (may_have_pillars(reader, initial))
        garage->pillar_kind = kinds_find(&reader->kinds, id_of(text_of("#")));
    reader->named->width = initial->width;
    reader->named->ids = reader->kinds.ids;
    reader->named->start = initial->ids;
    reader->unnamed = pool_take(pool, garage->kind_count * sizeof *reader->unnamed);
    if (!garage->initial || !reader->unnamed)
        return false;
    memset(reader->unnamed, 0, garage->kind_count * sizeof *reader->unnamed);
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        reader->unnamed[garage->initial[spot]]++;
    return true;
}

/* Counts off one of `initial`'s cars. False if it has no more of that kind. */
static bool name_one(Reader *reader, uint32_t kind)
{
    if (kind >= reader->garage->kind_count || reader->unnamed[kind] == 0)
        return false;
    reader->unnamed[kind]--;
    return true;
}

static int64_t count_kind(const uint32_t *kinds, uint32_t count, uint32_t kind)
{
    int64_t found = 0;
    for (uint32_t i = 0; i < count; i++)
        found += kinds[i] == kind;
    return found;
}

/* A car of `initial` that differs from the id only in its case or its quotes, or 0. */
static uint32_t near_miss(const Reader *reader, Id id)
{
    for (uint32_t kind = 1; kind < reader->garage->kind_count; kind++) {
        const Text name = reader->kinds.ids[kind].text;
        if (name.size == id.text.size && text_starts_with_any_case(name, id.text))
            return kind;
    }
    return 0;
}

/* `job` is the kinds of `final` or `retrieve`. */
static Sentence mismatch(const Reader *reader, uint32_t kind, const uint32_t *job,
                         const Spots *of_job)
{
    const Garage *garage = reader->garage;
    const Id *ids = reader->kinds.ids;
    if (kind >= garage->kind_count) {
        const uint32_t meant = near_miss(reader, ids[kind]);
        return say("Car %s is in `%s` but not in `initial`%s.", id_name(ids[kind]).text,
                   of_job->place.key,
                   meant ? say(", which has car %s", id_name(ids[meant]).text).text : "");
    }
    return say("%s%s is in `initial` %s and in `%s` %s.",
               kind == GARAGE_EMPTY ? "An empty spot" : "Car ",
               kind == GARAGE_EMPTY ? "" : id_name(ids[kind]).text,
               count_of(count_kind(garage->initial, garage->spot_count, kind), "time").text,
               of_job->place.key, count_of(count_kind(job, of_job->count, kind), "time").text);
}

/* `spot` is one of `blamed`. */
static bool refuse_count(Reader *reader, uint32_t kind, const uint32_t *job, const Spots *of_job,
                         const Spots *blamed, uint32_t spot)
{
    const char *advice =
        job != reader->garage->final ? "Name cars that the garage holds, written in the same way."
        : fields_have(&reader->request->fields, FIELD_FINAL)
            ? "Both must hold the same cars, written in the same way."
            : "The text was read as `initial` and then `final`. If it is one floor, add `retrieve` "
              "and `exits`, or `final`.";
    Place row;
    const Place place = spots_place(blamed, spot, &row);
    return refuse(reader->request, PROBLEM_GARAGE_MISMATCH, &place, "%s %s",
                  mismatch(reader, kind, job, of_job).text, advice);
}

static bool check_shape(Request *request, const Spots *initial, const Spots *final)
{
    if (initial->count != final->count)
        return refuse(request, PROBLEM_GARAGE_MISMATCH, &final->place,
                      "`initial` has %s but `final` has %u. List every spot in both, with 0 or "
                      "null for an empty one.",
                      count_of(initial->count, "spot").text, final->count);
    return initial->width == final->width ||
           refuse(request, PROBLEM_GARAGE_MISMATCH, &final->place,
                  "`initial` is %s but `final` is %s. Give both in the same shape.",
                  initial->width ? say("rows of %u", initial->width).text : "one list",
                  final->width ? say("rows of %u", final->width).text : "one list");
}

/* Turns "*" into GARAGE_ANY, but for that on a pillar, and holds the pillars in place. */
static bool read_marks(Reader *reader, const Spots *final, uint32_t *kinds, bool *has_any)
{
    const Garage *garage = reader->garage;
    const uint32_t star = kinds_find(&reader->kinds, id_of(text_of("*")));
    for (uint32_t spot = 0; spot < garage->spot_count; spot++) {
        const bool has_pillar = garage_is_pillar(garage, garage->initial[spot]);
        if (kinds[spot] == star && star >= garage->kind_count) {
            kinds[spot] = has_pillar ? garage->pillar_kind : GARAGE_ANY;
            *has_any = true;
        } else if (has_pillar !=
                   (may_have_pillars(reader, final) && text_is(final->ids[spot].text, "#"))) {
            Place row;
            const Place place = spots_place(final, spot, &row);
            return refuse(reader->request, PROBLEM_GARAGE_MISMATCH, &place,
                          "Spot %u is a pillar in `%s` only. Put \"#\" there in both.", spot,
                          has_pillar ? "initial" : "final");
        }
    }
    return true;
}

static bool read_final(Reader *reader, const Spots *initial, const Spots *final)
{
    Garage *garage = reader->garage;
    bool has_any = false;
    uint32_t *kinds = NULL;
    if (check_shape(reader->request, initial, final))
        garage->final = kinds = number_spots(reader, final);
    if (!kinds || !read_marks(reader, final, kinds, &has_any))
        return false;
    /* Without "*", too many empty spots also mean a missing car, which is the better thing to say.
     */
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        if (kinds[spot] != GARAGE_ANY && !name_one(reader, kinds[spot]) &&
            (has_any || kinds[spot] != GARAGE_EMPTY))
            return refuse_count(reader, kinds[spot], kinds, final, final, spot);
    for (uint32_t spot = 0; !has_any && spot < garage->spot_count; spot++)
        if (garage->initial[spot] != GARAGE_EMPTY && reader->unnamed[garage->initial[spot]] > 0)
            return refuse_count(reader, garage->initial[spot], kinds, final, initial, spot);
    return true;
}

/* The tiles in order, and then the empty spot. */
static bool order_tiles(Reader *reader, const Spots *initial)
{
    Garage *garage = reader->garage;
    uint32_t *final = pool_take(&reader->request->pool, garage->spot_count * sizeof *final);
    for (uint32_t spot = 0; final && spot < garage->spot_count; spot++) {
        int64_t number = garage->spot_count;
        if (garage->initial[spot] != GARAGE_EMPTY)
            text_to_integer(initial->ids[spot].text, &number);
        final[number - 1] = garage->initial[spot];
    }
    garage->final = final;
    return final != NULL;
}

/* A spot's number, or in rows also its [row, col]. */
static bool read_exit(Reader *reader, json_t *json, const Place *place, bool *is_exit)
{
    const Garage *garage = reader->garage;
    const int64_t width = reader->named->width;
    int at[2] = {0};
    const bool is_cell = width > 0 && json_is_array(json);
    if (is_cell ? !read_pair(reader->request, json, place, "a spot, or [row, col]", at)
                : !read_coordinate(reader->request, json, place, &at[1]))
        return false;
    const int64_t spot = at[0] * width + at[1];
    if (at[1] < 0 || (is_cell && at[1] >= width) || spot < 0 || spot >= garage->spot_count)
        return refuse(reader->request, PROBLEM_INVALID_EXIT, place,
                      "%s is outside the garage, whose spots run from 0 to %d.",
                      is_cell ? say("The exit [%d, %d]", at[0], at[1]).text
                              : say("The exit %d", at[1]).text,
                      (int)garage->spot_count - 1);
    if (garage_is_pillar(garage, garage->initial[spot]))
        return refuse(reader->request, PROBLEM_INVALID_EXIT, place,
                      "Spot %d is a pillar, so it cannot be an exit.", (int)spot);
    is_exit[spot] = true;
    return true;
}

static bool read_exits(Reader *reader)
{
    Request *request = reader->request;
    const json_t *array = request->fields.of[FIELD_EXITS].json;
    const Place place = fields_place(&request->fields, FIELD_EXITS);
    if (json_array_size(array) == 0)
        return refuse(request, PROBLEM_INVALID_EXIT, &place,
                      "`exits` is empty. List the spots by which a car may leave.");
    bool *is_exit = pool_take(&request->pool, reader->garage->spot_count);
    if (!is_exit)
        return false;
    reader->garage->is_exit = memset(is_exit, 0, reader->garage->spot_count);
    for (size_t i = 0; i < json_array_size(array); i++) {
        const Place item = place_item(&place, i);
        if (!read_exit(reader, json_array_get(array, i), &item, is_exit))
            return false;
    }
    return true;
}

static bool read_wanted(Reader *reader, Spots *wanted)
{
    Garage *garage = reader->garage;
    /* Text does not tell 7 from "7". */
    for (uint32_t i = 0; wanted->place.is_outside_json && i < wanted->count; i++)
        if (wanted->ids[i].kind == ID_NUMBER && !kinds_find(&reader->kinds, wanted->ids[i]) &&
            kinds_find(&reader->kinds, id_of(wanted->ids[i].text)))
            wanted->ids[i].kind = ID_STRING;
    garage->wanted = number_spots(reader, wanted);
    garage->wanted_count = wanted->count;
    for (uint32_t i = 0; garage->wanted && i < wanted->count; i++) {
        const uint32_t kind = garage->wanted[i];
        Place row;
        const Place place = spots_place(wanted, i, &row);
        if (kind == GARAGE_EMPTY || garage_is_pillar(garage, kind))
            return refuse(reader->request, PROBLEM_GARAGE_MISMATCH, &place,
                          "%s stands for %s. Name a car to retrieve.", place_name(&place).text,
                          kind == GARAGE_EMPTY ? "an empty spot" : "a pillar");
        if (!name_one(reader, kind))
            return refuse_count(reader, kind, garage->wanted, wanted, wanted, i);
    }
    return garage->wanted != NULL;
}

static bool read_lanes(Request *request, uint32_t spot_count, Lane *lanes)
{
    const json_t *array = request->fields.of[FIELD_LANES].json;
    const Place place = fields_place(&request->fields, FIELD_LANES);
    for (size_t i = 0; i < json_array_size(array); i++) {
        const Place item = place_item(&place, i);
        int ends[2];
        if (!read_pair(request, json_array_get(array, i), &item, "a pair of spots", ends))
            return false;
        lanes[i] = (Lane){{(uint32_t)ends[0], (uint32_t)ends[1]}};
        if (ends[0] == ends[1] || lanes[i].ends[0] >= spot_count || lanes[i].ends[1] >= spot_count)
            return refuse(request, PROBLEM_INVALID_FIELD, &item,
                          "%s is [%d, %d]. A lane joins two different spots, from 0 to %d.",
                          place_name(&item).text, ends[0], ends[1], (int)spot_count - 1);
    }
    return true;
}

static bool read_roads(Request *request, NamedGarage *named)
{
    Garage *garage = &named->garage;
    const bool is_listed = fields_have(&request->fields, FIELD_LANES);
    named->lists_lanes = is_listed;
    if (!is_listed && named->width == 0)
        return true;
    size_t count = is_listed ? json_array_size(request->fields.of[FIELD_LANES].json)
                             : 2 * (size_t)garage->spot_count;
    Lane *lanes = pool_take(&request->pool, count * sizeof *lanes);
    if (!lanes || (is_listed && !read_lanes(request, garage->spot_count, lanes)))
        return false;
    if (!is_listed)
        count = grid_lanes(garage->spot_count, named->width, lanes);
    garage->roads = &named->roads;
    return roads_build(&named->roads, garage->spot_count, lanes,
                       garage_open_lanes(garage, lanes, count), &request->pool.arena);
}

bool read_garage_or_arrangement(Request *request, NamedGarage *named)
{
    const Fields *fields = &request->fields;
    const FieldSet retrieval = FIELDS(FIELD_RETRIEVE, FIELD_EXITS);
    Spots initial, final, wanted = {0};
    const FieldSet given = fields->given & GARAGE_FIELDS;
    if ((given && !fields_exclude(request, fields, BOARD_FIELDS, first_field(given))) ||
        !fields_require(request, fields, ONLY(FIELD_INITIAL)) ||
        !read_arrangements(request, &initial, &final))
        return false;
    const bool retrieves = fields->given & retrieval;
    if (retrieves && ((final.ids && !fields_exclude(request, fields, retrieval, FIELD_FINAL)) ||
                      !fields_require(request, fields, retrieval) ||
                      !read_spots_of_field(request, FIELD_RETRIEVE, &wanted)))
        return false;

    *named = (NamedGarage){.garage.drives = fields_number(fields, FIELD_DRIVE, false),
                           .method = fields_number(fields, FIELD_METHOD, GARAGE_METHOD_AUTO)};
    Reader reader = {.request = request, .named = named, .garage = &named->garage};
    if (!read_initial(&reader, &initial, final.count + wanted.count) || !read_roads(request, named))
        return false;
    /* The ids of `final` are not needed once it is read, and reusing them saves page faults. */
    named->spots = final.ids ? final.ids : pool_take(&request->pool, initial.count * sizeof(Id));
    if (!named->spots)
        return false;
    if (retrieves)
        return read_wanted(&reader, &wanted) && read_exits(&reader);
    if (final.ids)
        return read_final(&reader, &initial, &final);
    if (reader.unnamed[GARAGE_EMPTY] == 1 && spots_are_tiles(&initial, &request->pool))
        return order_tiles(&reader, &initial);
    return !request->pool.arena.failed;
}

bool read_garage(Request *request, NamedGarage *named)
{
    if (!read_garage_or_arrangement(request, named))
        return false;
    const Place place = fields_place(&request->fields, FIELD_FINAL);
    return named->garage.final || named->garage.is_exit ||
           refuse(request, PROBLEM_INVALID_FIELD, &place,
                  "`final` is missing. Give it, or `retrieve` and `exits`. Only rows of the cars 1 "
                  "to %s and one empty spot, each once, need neither.",
                  named->width ? say("%u", named->garage.spot_count - 1).text : "n - 1");
}
