/* A whole request: a digit for its place in `operations`, a letter for the manner, the query, a
 * line end and the body. */
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    Text body = {(const char *)data + 2, size - 2};
    const Text query = take_line(&body);
    size_t count = 1;
    while (operations[count].name)
        count++;
    ask((Question){.endpoint = operations[(uint8_t)(data[0] - '0') % count].name,
                   .body = body,
                   .query = query,
                   .prefers_text = data[1] == 't',
                   .line = data[1] == 'b',
                   .memory = data[1] == 'm' ? 32 << 10 : 0,
                   .allowance = FUZZ_ALLOWANCE});
    forget_all();
    return 0;
}
