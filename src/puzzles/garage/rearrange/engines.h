#pragma once

#include "search/portfolio.h"

extern const Engine meet_engine;
int meet_share(const void *problem);

#define REARRANGE_ENGINES {&meet_engine, meet_share}
