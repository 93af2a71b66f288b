/* Decides whether a few members can hit every landmark, by branch and bound. */
#pragma once

#include "puzzles/lot/landmarks/pool.h"

typedef struct {
    Set open;   /* the landmarks that are not hit yet */
    Set usable; /* the members that have not been ruled out */
    int member; /* the one being tried */
} Branch;

typedef struct {
    const Pool *pool;
    Effort *effort;
    int size;  /* the most members that may be taken */
    int depth; /* how many have been; -1 once every branch has failed */
    Branch branches[MAX_LANDMARKS + 1];
} Tree;

typedef enum { TREE_UNDECIDED, TREE_FOUND, TREE_IMPOSSIBLE } TreeResult;

/* The pool stays as it is until the tree is decided or begun again. */
void tree_begin(Tree *tree, const Pool *pool, int size, Effort *effort);

/* Goes on for about `work` units. Sets `found` only if it finds the members. */
TreeResult tree_run(Tree *tree, uint64_t work, Set *found);
