/* What the fuzz targets share. `ask` itself checks that each reply is well formed. */
#pragma once

#include "api/ask.h"

/* Keeps each search to about a millisecond. */
enum { FUZZ_ALLOWANCE = 5000 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Takes the first line off the input. */
static inline Text take_line(Text *input)
{
    const Text line = text_slice(*input, 0, text_find(*input, '\n'));
    *input = text_from(*input, line.size + (line.size < input->size));
    return line;
}
