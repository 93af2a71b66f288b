#include "api/endpoints/operations.h"
#include "api/garage/garage.h"
#include "api/garage/kinds.h"
#include "api/generate/order.h"
#include "api/request/document.h"
#include "api/request/open.h"

#define PUZZLE_FIELDS (BOARD_FIELDS | GARAGE_FIELDS)
#define CHECK_FIELDS (PUZZLE_FIELDS | FIELDS(FIELD_ACTIONS, FIELD_OPTIMUM))
#define PICTURE_FIELDS (PUZZLE_FIELDS | ONLY(FIELD_ACTIONS) | ONLY(FIELD_SOLVE))

const Operation operations[] = {
    {"solve", solve_board, BOARD_FIELDS, "Find a shortest way to free the target car",
     "line or id, status, optimum, moves", .has_batch = true},
    {"garage", solve_garage, GARAGE_FIELDS, "Rearrange a garage, or fetch cars from it",
     "line or id, status, optimum, moves", .has_batch = true},
    {"check", check_puzzle, CHECK_FIELDS, "Mark an answer to either puzzle",
     "line or id, verdict, moves played, optimum, reason", .has_batch = true},
    {"hint", hint_puzzle, PUZZLE_FIELDS, "Rank every legal move",
     "line or id, status, optimum, a best move", .has_batch = true},
    {"analyze", analyze_board, BOARD_FIELDS, "Count a board's states and its shortest solutions",
     "line or id, status, optimum, states, solutions, fingerprint", .has_batch = true},
    {"generate", generate_board, ORDER_FIELDS, "Make a puzzle, or a pack of them",
     "id, status, optimum, board, target, exit, fingerprint, metric", .has_batch = false},
    {"parse", parse_puzzle, PUZZLE_FIELDS, "Show how a puzzle is read", "the puzzle as JSON",
     .has_batch = false},
    {"picture", picture_puzzle, PICTURE_FIELDS, "Draw either puzzle as SVG", "the picture",
     .takes_get = true},
    {0},
};

const Operation *operation_named(const char *name)
{
    const Operation *operation = operations;
    while (operation->name && strcmp(operation->name, name) != 0)
        operation++;
    return operation->name ? operation : NULL;
}

void operation_serve(const Operation *operation, const Call *call, Effort *effort, Reply *reply)
{
    Request request;
    if (!request_open(&request, call, effort, reply, operation->fields) ||
        !operation->handler(&request))
        request_write_refusal(&request);
    request_close(&request);
}

void endpoints_init(void)
{
    documents_init();
    kinds_init();
}
