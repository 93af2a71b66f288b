#include "baseline.h"

#include "support/client.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 256 };

static FILE *new_input(void)
{
    FILE *input = tmpfile();
    ck_assert_ptr_nonnull(input);
    return input;
}

/* Returns its output, to be closed with pclose. Closes the input. */
static FILE *start(const char *command, FILE *input)
{
    fflush(input);
    Buffer line = new_buffer();
    buffer_format(&line, "(%s) < /dev/fd/%d", command, fileno(input));
    FILE *output = popen(string_of(&line), "r"); /* NOLINT(cert-env33-c): the user's own command */
    ck_assert_ptr_nonnull(output);
    fclose(input);
    return output;
}

static char *read_line(FILE *output, char *line, const char *command)
{
    ck_assert_msg(fgets(line, LONGEST_LINE, output), "'%s' printed too few lines", command);
    return line;
}

void run_baseline(const char *command, char *const *boards, size_t count, Result *results)
{
    FILE *input = new_input();
    for (size_t i = 0; i < count; i++)
        fprintf(input, "%s\n", boards[i]);
    FILE *output = start(command, input);
    for (size_t i = 0; i < count; i++) {
        char line[LONGEST_LINE];
        char *rest = read_line(output, line, command);
        results[i].moves = (int)strtol(rest, &rest, 10);
        results[i].states = strtod(rest, &rest);
        results[i].seconds = strtod(rest, &rest);
    }
    pclose(output);
}

Result run_confirmation(const char *command, const char *board, int optimum)
{
    FILE *input = new_input();
    fprintf(input, "%d %s\n%d %s\n", optimum, board, optimum - 1, board);
    FILE *output = start(command, input);
    Result result = {.moves = optimum};
    for (int moves = optimum; moves >= optimum - 1; moves--) {
        char line[LONGEST_LINE];
        read_line(output, line, command);
        ck_assert_msg(!strstr(line, moves == optimum ? "no " : "yes "),
                      "%s: we say %d, but at %d '%s' says %s", board, optimum, moves, command,
                      line);
        if (strstr(line, "unknown "))
            result.moves = GAVE_UP;
        result.seconds += strtod(line + strcspn(line, " "), NULL);
    }
    pclose(output);
    return result;
}
