#include "api/endpoints/operations.h"
#include "api/garage/kinds.h"
#include "api/generate/order.h"
#include "api/request/document.h"

const Operation operations[] = {
    {"solve", endpoint_solve, BOARD_FIELDS, "Find a shortest way to free the target car",
     "line or id, status, optimum, moves", .has_batch = true},
    {"garage", endpoint_garage, GARAGE_FIELDS, "Rearrange a garage, or fetch cars from it",
     "line or id, status, optimum, moves", .has_batch = true},
    {"check", endpoint_check, CHECK_FIELDS, "Mark an answer to either puzzle",
     "line or id, verdict, moves played, optimum, reason", .has_batch = true},
    {"hint", endpoint_hint, PUZZLE_FIELDS, "Rank every legal move",
     "line or id, status, optimum, a best move", .has_batch = true},
    {"analyze", endpoint_analyze, BOARD_FIELDS, "Count a board's states and its shortest solutions",
     "line or id, status, optimum, states, solutions, fingerprint", .has_batch = true},
    {"generate", endpoint_generate, ORDER_FIELDS, "Make a puzzle, or a pack of them",
     "id, status, optimum, board, target, exit, fingerprint, metric", .has_batch = false},
    {"parse", endpoint_parse, PUZZLE_FIELDS, "Show how a puzzle is read", "the puzzle as JSON",
     .has_batch = false},
    {"picture", endpoint_picture, PICTURE_FIELDS, "Draw either puzzle as SVG", "the picture",
     .takes_get = true},
    {0},
};

void endpoints_init(void)
{
    documents_init();
    kinds_init();
}
