#include "baseline.h"

#include "support/client.h"

#include <check.h>
#include <stdlib.h>

static Result read_result(FILE *output, const char *command)
{
    char line[256];
    ck_assert_msg(fgets(line, sizeof line, output), "'%s' printed too few lines", command);
    char *rest = line;
    Result result = {.moves = (int)strtol(rest, &rest, 10)};
    result.states = strtod(rest, &rest);
    result.seconds = strtod(rest, &rest);
    return result;
}

void run_baseline(const char *command, char *const *boards, size_t count, Result *results)
{
    FILE *input = tmpfile();
    ck_assert_ptr_nonnull(input);
    for (size_t i = 0; i < count; i++)
        fprintf(input, "%s\n", boards[i]);
    fflush(input);
    Buffer line = new_buffer();
    buffer_format(&line, "(%s) < /dev/fd/%d", command, fileno(input));
    FILE *output = popen(string_of(&line), "r"); /* NOLINT(cert-env33-c): the user's own command */
    ck_assert_ptr_nonnull(output);
    for (size_t i = 0; i < count; i++)
        results[i] = read_result(output, command);
    pclose(output);
    fclose(input);
}
