/* Written moves, on a board whose ids are easy to mistake for other parts of a move. */
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Text actions = {(const char *)data, size};
    if (text_is_utf8(actions))
        post("check", json_pack("{s:s, s:s%}", "board",
                                ".,A,A,.,L,.\n1,1,.,.,L,12\n*,*,.,é,.,12\n.,up,up,é,.,.", "actions",
                                size > 0 ? actions.bytes : "", size));
    forget_all();
    return 0;
}
