/* What /check says of an answer to either puzzle, ahead of the moves that it replayed. */
#pragma once

#include "api/reply/buffer.h"
#include "api/sentence.h"

typedef struct {
    bool is_legal, is_solved;
    size_t played;   /* the legal actions, so also the index of an illegal one */
    Sentence reason; /* why that one is illegal */
    bool has_optimum;
    int64_t optimum;
    const char *unit; /* of the optimum */
} Verdict;

/* The members `legal`, `solved`, `failed_at`, `reason` and `optimal_moves`. */
void put_verdict(Buffer *out, const Verdict *verdict);
void draw_verdict(Buffer *out, const Verdict *verdict);

/* The columns: solved, unsolved or illegal; the moves played; the optimum; any reason. */
void tabulate_verdict(Buffer *out, const Verdict *verdict);
