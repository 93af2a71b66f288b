/* Request headers, as "name:value" on each line. */
#include "fuzz/fuzz.h"
#include "http/headers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const framing_names[] = {"content-length", "transfer-encoding", NULL};
    Headers headers = {0};
    int framing_count = 0;
    for (Text input = {(const char *)data, size}; input.size > 0;) {
        const Text line = take_line(&input);
        const Text name = text_slice(line, 0, text_find(line, ':'));
        headers_add(&headers, name, text_from(line, name.size + (name.size < line.size)));
        framing_count += text_choice(name, framing_names) >= 0;
        REQUIRE(headers.fault || !(text_holds(name, ' ') || text_holds(name, '\t')));
    }
    REQUIRE(headers.fault || framing_count == headers.has_length + headers.is_chunked);
    REQUIRE(headers.fault || (framing_count <= 1 && headers.length >= 0));
    REQUIRE(headers.request_id.size <= REQUEST_ID_MOST && !text_holds(headers.request_id, '\r'));
    REQUIRE(headers.text.thousandths >= 0 && headers.text.thousandths <= 1000);
    return 0;
}
