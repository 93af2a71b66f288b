/* Request bodies for tests of the server, each on one line. They last until `client_forget`. */
#pragma once

#include "search/random.h"
#include "support/server.h"

#define EASY_BOARD "AAB/..B/..."
#define EASY_ANSWER "\"status\":\"solved\",\"moves\":2,"

/* For /analyze: a board with some hundred thousand states, which needs the heavy lane. */
#define SPRAWLING_REQUEST                                                                          \
    "{\"board\":\"BB...../.CC..../DD...../AA...E./.....E./.FF..../"                                \
    "GG.....\",\"time_limit_ms\":60000}"

/* For /analyze: its millions of states take more than a small server has. */
#define ROOMY_BOARD                                                                                \
    "BB....../.CC...../DD....../AA....E./......E./.FF...../GG....../..HH..../II......"

/* A sliding puzzle of 48 tiles, which no search finishes. */
const char *endless_garage(int time_limit_ms);

#define HEAVY_SEARCHES "unpark_busy_threads{lane=\"heavy\"}"

/* Posts one to an idle server, and returns the socket once the heavy lane has taken it. */
int start_endless_search(const Server *server);

/* Solved in one move for each car, with a reply that grows as the square of the spots. */
const char *shifted_garage(int spots);

/* A random 6x6 board, and the start of its reply by the naive search. */
typedef struct {
    char board[37];
    char answer[48];
} Sample;

Sample random_sample(Random *random);
