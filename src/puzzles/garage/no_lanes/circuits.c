/* Take the kinds, "empty" among them, as vertices, and each wrong spot as an edge from the kind in
 * it to the kind that belongs there. Every vertex has as many edges in as out, so each component
 * has an Euler circuit, and an empty spot that travels along it sets one spot right with each move.
 * A component without an empty spot costs one move more, to open one. docs/garage-without-lanes.md
 * has the proof that no solution is shorter. */
#include "puzzles/garage/no_lanes/no_lanes.h"

typedef struct {
    const Garage *garage;
    uint32_t *first_unused; /* for each kind, a list of the wrong spots that hold it */
    uint32_t *next_unused;
    uint32_t *trail, *circuit;
    GarageMove *moves;
    size_t move_count;
} Circuits;

static bool is_wrong(const Garage *garage, uint32_t spot)
{
    return garage->initial[spot] != garage->final[spot];
}

static void list_wrong_spots(Circuits *circuits)
{
    const Garage *garage = circuits->garage;
    for (uint32_t kind = 0; kind < garage->kind_count; kind++)
        circuits->first_unused[kind] = NO_SPOT;
    for (uint32_t spot = garage->spot_count; spot-- > 0;)
        if (is_wrong(garage, spot)) {
            circuits->next_unused[spot] = circuits->first_unused[garage->initial[spot]];
            circuits->first_unused[garage->initial[spot]] = spot;
        }
}

/* Hierholzer's algorithm. Lists the spots of the kind's component, last first, and counts them. */
static size_t trace_circuit(Circuits *circuits, uint32_t kind)
{
    const Garage *garage = circuits->garage;
    size_t length = 0, trail_length = 0;
    while (circuits->first_unused[kind] != NO_SPOT || trail_length > 0) {
        uint32_t spot = circuits->first_unused[kind];
        if (spot != NO_SPOT) {
            circuits->first_unused[kind] = circuits->next_unused[spot];
            circuits->trail[trail_length++] = spot;
            kind = garage->final[spot];
        } else {
            spot = circuits->trail[--trail_length];
            circuits->circuit[length++] = spot;
            kind = garage->initial[spot];
        }
    }
    return length;
}

static void add_move(Circuits *circuits, uint32_t from, uint32_t to)
{
    circuits->moves[circuits->move_count++] = (GarageMove){from, to};
}

/* Fills each spot of the circuit from the next, unless it is to stay empty. */
static void follow_circuit(Circuits *circuits, size_t length)
{
    for (size_t i = length; i-- > 1;)
        if (circuits->garage->final[circuits->circuit[i]] != GARAGE_EMPTY)
            add_move(circuits, circuits->circuit[i - 1], circuits->circuit[i]);
}

void solve_by_circuits(const GarageProblem *problem, Arena *scratch)
{
    const Garage *garage = problem->garage;
    const size_t spots = garage->spot_count;
    Circuits circuits = {
        .garage = garage,
        .first_unused = arena_take(scratch, garage->kind_count, sizeof(uint32_t)),
        .next_unused = arena_take(scratch, spots, sizeof(uint32_t)),
        .trail = arena_take(scratch, spots, sizeof(uint32_t)),
        .circuit = arena_take(scratch, spots, sizeof(uint32_t)),
        .moves = arena_take(scratch, spots + spots / 2, sizeof(GarageMove)),
    };
    if (scratch->failed)
        return;
    list_wrong_spots(&circuits);
    follow_circuit(&circuits, trace_circuit(&circuits, GARAGE_EMPTY));

    uint32_t spare = 0;
    while (garage->final[spare] != GARAGE_EMPTY)
        spare++;
    for (uint32_t spot = 0; spot < spots; spot++) {
        if (circuits.first_unused[garage->initial[spot]] != spot)
            continue;
        add_move(&circuits, spot, spare);
        follow_circuit(&circuits, trace_circuit(&circuits, garage->initial[spot]));
        add_move(&circuits, spare, circuits.circuit[0]);
    }
    if (garage_offer_plan(problem, circuits.moves, circuits.move_count))
        garage_rule_out_the_rest(problem);
}
