#include "puzzles/lot/best/descent.h"

enum {
    FIRST_PATIENCE = 2048,
    MAX_BOX_WORDS = 1 << 18, /* where patience stops growing */
    FIRST_TRIP_SLIDES = 256,
    BOXES_PER_FURTHER_SLIDE = 8,
};

static const Placements *placements_of(const Descent *descent)
{
    return descent->learner.pairs->placements;
}

static void make_slide(Descent *descent, Slide slide)
{
    bits_remove(descent->state, placement_of(placements_of(descent), slide.car, slide.from));
    bits_add(descent->state, placement_of(placements_of(descent), slide.car, slide.to));
    descent->slides[descent->count++] = slide;
}

void descent_restart(Descent *descent, Plan opening)
{
    const Placements *placements = placements_of(descent);
    placements_encode(placements, &placements->lot->start, descent->state);
    descent->count = 0;
    for (size_t i = 0; i < opening.count; i++)
        make_slide(descent, opening.slides[i]);
}

bool descent_open(Descent *descent, const Pairs *pairs, Effort *effort)
{
    descent->learner = (Learner){.pairs = pairs, .boxes = boxes_open(pairs->placements, effort)};
    descent->random = (Random){0};
    descent->patience = FIRST_PATIENCE;
    descent_restart(descent, (Plan){0});
    return learner_reset(&descent->learner);
}

void descent_close(Descent *descent)
{
    boxes_close(&descent->learner.boxes);
}

static bool is_in_list(const Boxes *boxes, int list, size_t placement)
{
    for (int box = list; box != NO_BOX; box = boxes->items[box].next_near)
        if (!bits_has(boxes_outside(boxes, box), placement))
            return true;
    return false;
}

/* The nearest placement that way at which the car leaves all the boxes nearby, or else `from`. */
static int way_down(const Descent *descent, const Nearby *nearby, int from, int way)
{
    const Pairs *pairs = descent->learner.pairs;
    const Boxes *boxes = &descent->learner.boxes;
    const int car = pairs->placements->car_of[from];
    const Range range = pairs->placements->ranges[car];
    for (int to = from + way; range.first_bit <= to && to < range.first_bit + range.count;
         to += way) {
        /* A car's own placements are not in each other's rows, so there is always one clash. */
        int clashes = 0;
        for (size_t w = 0; w < pairs->words; w++)
            clashes += __builtin_popcountll(descent->state[w] & ~pairs_with(pairs, to)[w]);
        pairs->effort->work += 1 + pairs->words / 4;
        if (clashes > 1)
            break;
        if (!is_in_list(boxes, nearby->holding, to) && !is_in_list(boxes, nearby->missing[car], to))
            return to;
    }
    return from;
}

/* Makes one of the slides that lead down, chosen at random. False if there is none. */
static bool slide_down(Descent *descent, const Nearby *nearby)
{
    const Placements *placements = placements_of(descent);
    Slide chosen = {0};
    int choices = 0;
    for (size_t w = 0; w < placements->words; w++)
        FOR_EACH_BIT (low, descent->state[w])
            for (int way = -1; way <= 1; way += 2) {
                const int from = (int)(w * WORD_BITS + low);
                const int to = way_down(descent, nearby, from, way);
                if (to != from && random_below(&descent->random, ++choices) == 0)
                    chosen = (Slide){placements->car_of[from], placement_position(placements, from),
                                     placement_position(placements, to)};
            }
    if (choices > 0)
        make_slide(descent, chosen);
    return choices > 0;
}

bool descent_advance(Descent *descent)
{
    Learner *learner = &descent->learner;
    const Placements *placements = placements_of(descent);
    /* An unlucky start can mislead it for long, and old boxes slow each step. */
    if (learner->boxes.count >= descent->patience) {
        if (descent->patience * placements->words < MAX_BOX_WORDS)
            descent->patience += descent->patience / 2;
        descent_restart(descent, (Plan){0});
        if (!learner_reset(learner))
            return false;
    }
    /* Starting over loses little, as the boxes lead back, and it keeps plans short. */
    if (descent->count >= DESCENT_MAX_SLIDES ||
        descent->count > FIRST_TRIP_SLIDES + learner->boxes.count / BOXES_PER_FURTHER_SLIDE)
        descent_restart(descent, (Plan){0});
    Nearby nearby;
    boxes_find_nearby(&learner->boxes, descent->state, &nearby);
    if (!slide_down(descent, &nearby))
        learner_raise(learner, descent->state, &nearby);
    return bits_intersect(descent->state, placements->goal, placements->words);
}
