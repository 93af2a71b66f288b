/* The replies that need no worker. */
#pragma once

#include "http/request/routes.h"

Page page_health, page_readiness, page_metrics, page_asset;
Page page_options, page_not_found, page_wrong_method;
