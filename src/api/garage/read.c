#include "api/garage/read.h"

#include "api/garage/kinds.h"
#include "api/request/value.h"

static bool read_spot_count(Request *request, uint32_t *count)
{
    const Fields *fields = &request->fields;
    const size_t initial = json_array_size(fields->of[FIELD_INITIAL].json);
    const size_t final = json_array_size(fields->of[FIELD_FINAL].json);
    const Place place =
        fields_place(fields, initial > GARAGE_MAX_SPOTS ? FIELD_INITIAL : FIELD_FINAL);
    if (initial > GARAGE_MAX_SPOTS)
        return refuse(request, PROBLEM_TOO_LARGE, &place,
                      "The garage has %zu spots, and may have at most %d.", initial,
                      GARAGE_MAX_SPOTS);
    if (initial != final)
        return refuse(request, PROBLEM_GARAGE_MISMATCH, &place,
                      "`initial` has %s but `final` has %zu. List every spot in both, with 0 or "
                      "null for an empty one.",
                      count_of((int64_t)initial, "spot").text, final);
    *count = (uint32_t)initial;
    return true;
}

static bool read_spot(Request *request, const json_t *json, const Place *place, Id *id)
{
    if (!read_occupant(request, json, place, id))
        return false;
    return id->kind != ID_STRING || id->text.size > 0 ||
           refuse_value(request, json, place, "a car's name, or 0 or null for an empty spot");
}

/* Fills `ids`, and returns the kind in each spot, or NULL. */
static uint32_t *read_arrangement(Request *request, Field field, Kinds *kinds, Id *ids)
{
    const json_t *array = request->fields.of[field].json;
    const Place place = fields_place(&request->fields, field);
    const size_t count = json_array_size(array);
    for (size_t i = 0; i < count; i++) {
        const Place item = place_item(&place, i);
        if (!read_spot(request, json_array_get(array, i), &item, &ids[i]))
            return NULL;
    }
    uint32_t *spots = pool_take(&request->pool, count * sizeof *spots);
    if (spots)
        kinds_number(kinds, ids, count, spots);
    return spots;
}

static bool refuse_mismatch(Request *request, const Garage *garage, const Kinds *kinds, Field field,
                            uint32_t spot)
{
    const uint32_t kind = (field == FIELD_FINAL ? garage->final : garage->initial)[spot];
    int64_t before = 0;
    int64_t after = 0;
    for (uint32_t i = 0; i < garage->spot_count; i++) {
        before += garage->initial[i] == kind;
        after += garage->final[i] == kind;
    }
    const Place array = fields_place(&request->fields, field);
    const Place place = place_item(&array, spot);
    return refuse(request, PROBLEM_GARAGE_MISMATCH, &place,
                  "Car %s is in `initial` %s and in `final` %s. Both must hold the same cars, "
                  "written in the same way.",
                  id_name(kinds->ids[kind]).text, count_of(before, "time").text,
                  count_of(after, "time").text);
}

static bool check_same_cars(Request *request, const Garage *garage, const Kinds *kinds)
{
    uint32_t *unplaced = pool_take(&request->pool, kinds->count * sizeof *unplaced);
    if (!unplaced)
        return false;
    memset(unplaced, 0, kinds->count * sizeof *unplaced);
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        unplaced[garage->initial[spot]]++;
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        if (garage->final[spot] != GARAGE_EMPTY && unplaced[garage->final[spot]]-- == 0)
            return refuse_mismatch(request, garage, kinds, FIELD_FINAL, spot);
    for (uint32_t spot = 0; spot < garage->spot_count; spot++)
        if (garage->initial[spot] != GARAGE_EMPTY && unplaced[garage->initial[spot]] > 0)
            return refuse_mismatch(request, garage, kinds, FIELD_INITIAL, spot);
    return true;
}

static bool read_lanes(Request *request, Garage *garage, Roads *roads)
{
    const json_t *array = request->fields.of[FIELD_LANES].json;
    const Place place = fields_place(&request->fields, FIELD_LANES);
    const size_t lane_count = json_array_size(array);
    Lane *lanes = pool_take(&request->pool, lane_count * sizeof *lanes);
    for (size_t i = 0; lanes && i < lane_count; i++) {
        const Place item = place_item(&place, i);
        int ends[2];
        if (!read_pair(request, json_array_get(array, i), &item, "a pair of spots", ends))
            return false;
        lanes[i] = (Lane){{(uint32_t)ends[0], (uint32_t)ends[1]}};
        if (ends[0] == ends[1] || lanes[i].ends[0] >= garage->spot_count ||
            lanes[i].ends[1] >= garage->spot_count)
            return refuse(request, PROBLEM_INVALID_FIELD, &item,
                          "%s is [%d, %d]. A lane joins two different spots, from 0 to %d.",
                          place_name(&item).text, ends[0], ends[1], (int)garage->spot_count - 1);
    }
    garage->roads = roads;
    return lanes && roads_build(roads, garage->spot_count, lanes, lane_count, &request->pool.arena);
}

bool read_garage(Request *request, NamedGarage *named)
{
    const Fields *fields = &request->fields;
    *named = (NamedGarage){
                           .method = fields_number(fields, FIELD_METHOD, GARAGE_METHOD_AUTO)};
    Garage *garage = &named->garage;
    Kinds kinds;
    if (!fields_require(request, fields, FIELDS(FIELD_INITIAL, FIELD_FINAL)) ||
        !read_spot_count(request, &garage->spot_count) ||
        !kinds_begin(&kinds, 2 * (size_t)garage->spot_count, &request->pool))
        return false;

    named->spots = pool_take(&request->pool, garage->spot_count * sizeof(Id));
    Id *final_ids = pool_take(&request->pool, garage->spot_count * sizeof(Id));
    if (!named->spots || !final_ids)
        return false;
    garage->initial = read_arrangement(request, FIELD_INITIAL, &kinds, named->spots);
    if (garage->initial)
        garage->final = read_arrangement(request, FIELD_FINAL, &kinds, final_ids);
    garage->kind_count = kinds.count;
    return garage->final && check_same_cars(request, garage, &kinds) &&
           (!fields_have(fields, FIELD_LANES) || read_lanes(request, garage, &named->roads));
}
