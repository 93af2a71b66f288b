#include "puzzles/lot/best/descent.h"

enum {
    FIRST_MOST_BOXES = 2048,
    SLIDE_LIMITS = 5,        /* each half of the last */
    MAX_BOX_WORDS = 1 << 18, /* where `most_boxes` stops growing */
};

static const Placements *placements_of(const Descent *descent)
{
    return descent->learner.pairs->placements;
}

static void make_slide(Descent *descent, Slide slide)
{
    bits_remove(descent->state.words, placement_of(placements_of(descent), slide.car, slide.from));
    bits_add(descent->state.words, placement_of(placements_of(descent), slide.car, slide.to));
    descent->slides[descent->count++] = slide;
}

static void return_to_start(Descent *descent)
{
    descent->state = descent->learner.pairs->start;
    descent->count = 0;
}

static bool forget(Descent *descent, size_t most_slides)
{
    descent->most_slides = most_slides;
    return_to_start(descent);
    return learner_reset(&descent->learner, &descent->random);
}

bool descent_open(Descent *descent, const Pairs *pairs)
{
    descent->learner = (Learner){.pairs = pairs, .boxes = boxes_open(pairs)};
    descent->random = (Random){0};
    descent->most_boxes = FIRST_MOST_BOXES;
    return forget(descent, DESCENT_MAX_SLIDES);
}

/* The old boxes would lead it the same way. A low limit on slides is slower, but finds shorter
 * ways. */
bool descent_start_over(Descent *descent)
{
    return forget(descent, DESCENT_MAX_SLIDES >> random_below(&descent->random, SLIDE_LIMITS));
}

void descent_close(Descent *descent)
{
    boxes_close(&descent->learner.boxes);
}

static bool is_in_list(const Boxes *boxes, int list, size_t placement)
{
    for (int box = list; box != NO_BOX; box = boxes->items[box].next_near)
        if (boxes_allows(boxes, box, placement))
            return true;
    return false;
}

/* The nearest placement that way at which the car leaves all the boxes nearby, or else `from`. */
static int way_down(const Descent *descent, const Nearby *nearby, const Cube *others, int from,
                    int way)
{
    const Pairs *pairs = descent->learner.pairs;
    const Boxes *boxes = &descent->learner.boxes;
    const int car = pairs->placements->car_of[from];
    const Range range = pairs->placements->ranges[car];
    for (int to = from + way; range.first_bit <= to && to < range.first_bit + range.count;
         to += way) {
        pairs->effort->work += 1 + pairs->vectors / 2;
        if (!cube_is_within(others->vectors, (const Vector *)pairs_with(pairs, to), pairs->vectors))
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
    Cube others = descent->state;
    for (size_t w = 0; w < placements->words; w++)
        FOR_EACH_BIT (low, descent->state.words[w]) {
            const int from = (int)(w * WORD_BITS + low);
            bits_remove(others.words, from);
            for (int way = -1; way <= 1; way += 2) {
                const int to = way_down(descent, nearby, &others, from, way);
                if (to != from && random_below(&descent->random, ++choices) == 0)
                    chosen = (Slide){placements->car_of[from], placement_position(placements, from),
                                     placement_position(placements, to)};
            }
            bits_add(others.words, from);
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
    if (learner->boxes.count >= descent->most_boxes) {
        if (descent->most_boxes * placements->words < MAX_BOX_WORDS)
            descent->most_boxes += descent->most_boxes / 2;
        if (!forget(descent, DESCENT_MAX_SLIDES))
            return false;
    }
    /* Going back loses little, as the boxes still show the way. */
    if (descent->count == descent->most_slides)
        return_to_start(descent);
    Nearby nearby;
    boxes_find_nearby(&learner->boxes, descent->state.words, &nearby);
    if (!slide_down(descent, &nearby))
        learner_raise(learner, &descent->state, &nearby);
    return bits_intersect(descent->state.words, placements->goal, placements->words);
}
