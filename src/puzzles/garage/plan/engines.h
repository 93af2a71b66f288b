#pragma once

#include "search/portfolio.h"

extern const Engine invariants_engine;
int invariants_share(const void *problem);

#define PLAN_ENGINES {&invariants_engine, invariants_share}
