#include "board_file.h"

#include "api/request/board/read.h"
#include "api/request/open.h"

#include <check.h>
#include <stdio.h>
#include <stdlib.h>

char **read_boards(const char *path, size_t *count)
{
    FILE *file = fopen(path, "r");
    ck_assert_msg(file, "cannot open %s", path);
    char **boards = NULL;
    for (char word[2048]; fscanf(file, "%2047s", word) == 1;)
        if (strstr(word, "AA")) {
            boards = reallocarray(boards, *count + 1, sizeof *boards);
            ck_assert_ptr_nonnull(boards);
            boards[(*count)++] = strdup(word);
        }
    fclose(file);
    ck_assert_msg(*count > 0, "%s holds no board with a car A", path);
    return boards;
}

Lot read_lot(const char *board)
{
    Budget budget = {.limit = SIZE_MAX};
    Arena arena = {.budget = &budget};
    Effort effort = {.budget = &budget};
    const Call call = {.body = text_of(board), .max_time_limit_ms = 1};
    Reply reply = {.body = {.arena = &arena}};
    Request request;
    Board read;
    ck_assert_msg(request_open(&request, &call, &effort, &reply, BOARD_FIELDS) &&
                      read_board(&request, &read),
                  "%s is no board", board);
    request_close(&request);
    arena_release_all(&arena);
    return read.lot;
}
