/* What /check shares between the two puzzles. */
#pragma once

#include "api/request/request.h"

typedef struct {
    bool is_legal, is_solved;
    size_t played;   /* the legal actions, so also the index of an illegal one */
    Sentence reason; /* why that one is illegal */
    bool has_optimum;
    int64_t optimum;
    const char *unit; /* of the optimum */
} Verdict;

/* Begins the answer with the verdict, as JSON or as text. The play itself is left to add. */
Buffer *check_answer(Request *request, const Verdict *verdict);

bool check_board(Request *request);
bool check_garage(Request *request);
