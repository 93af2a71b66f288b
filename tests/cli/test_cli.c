/* Drives the real program from a shell, each case in a folder of its own. */
#include "support/suite.h"

#include <stdio.h>
#include <stdlib.h>

static const char prelude[] =
    "cd \"$(mktemp -d)\" && trap 'rm -r \"$PWD\"' EXIT; exec 2>&1; unset NO_COLOR\n"
    "unpark() { \"$UNPARK\" \"$@\"; }\n"
    "on_terminal() { script -qec \"$*\" /dev/null </dev/null; }\n"
    "printf '..B.\\nAAB.\\n.CC.\\n....\\n' >one; printf 'AAB/..B/...\\nAAx/.../...\\n' >two\n"
    "endless='generate --moves 999 --time-limit-ms 999999'\n";

static const struct {
    const char *script, *output;
} cases[] = {
    /* One puzzle, and many */
    {"unpark solve one --no-states; echo $?",
     "Solved in 3 moves (5 steps).\n1. C left 1\n2. B down 2\n3. A right 2\n0\n"},
    {"unpark solve --board AA./...",
     "Solved in 1 move (1 step).\n\nA A .\n. . .\n\n1. A right 1\n. A A\n. . .\n"},
    {"unpark solve <two | cut -f1-3; unpark solve one two >out; echo $?; cut -f1,2 out",
     "1\tsolved\t2\n2\tunsolvable\t-\n0\none:1\tsolved\ntwo:1\tsolved\ntwo:2\tunsolvable\n"},
    {"unpark solve --json --states false two | head -n 1 | cut -d, -f1-4",
     "{\"line\":1,\"status\":\"solved\",\"moves\":2,\"steps\":2\n"},
    {"unpark solve --json one two | cut -d, -f1,2 | tail -n 1", "{\"file\":\"two\",\"line\":2\n"},
    {"echo '1 2 0' >g; echo '0 1 2' >>g; unpark garage g --no-states | head -n 1",
     "Solved in 2 moves.\n"},
    {"printf 'id,board,actions\\na,AAB/..B/...,B+1 A+1\\nb,AAB/..B/...,B+1\\n' | unpark check",
     "a\tsolved\t2\t2\t\nb\tunsolved\t1\t2\t\n"},
    {"unpark hint two | head -n 1; unpark analyze two | cut -f1-5 | head -n 1",
     "1\tsolved\t2\tB down 1\n1\tsolved\t2\t3\t1\n"},
    /* Users keep fingerprints, so this value holds for every release. */
    {"unpark analyze one two | head -n 1 | cut -f6", "ba0d9d2665ff6f85\n"},

    /* Errors and limits */
    {"(cat two; echo AA/B) >bad; unpark solve bad >out 2>err; echo $?; wc -l <out; cut -c1-15 err",
     "1\n2\nunpark: bad:3: \n"},
    {"printf '\\n\\nAA.\\nB..\\n' >bad; unpark solve bad 2>&1 >out | cut -c1-15; wc -c <out",
     "unpark: bad:3: \n0\n"},
    {"unpark solve missing . one >out; echo $?; wc -l <out",
     "unpark: missing: No such file or directory\nunpark: .: Is a directory\n1\n1\n"},
    {"unpark solve </dev/null; echo $?", "unpark: (standard input): it holds no puzzle\n1\n"},
    {"unpark solve <&-; echo $?", "unpark: (standard input): it holds no puzzle\n1\n"},
    {"(cat one; echo; yes '# a comment' | head -n 90000) | unpark solve | head -n 1",
     "Solved in 3 moves (5 steps).\n"},
    {"iconv -t UTF-16 two | unpark solve 2>&1 | grep -c UTF-16", "1\n"},
    {"unpark solve one >/dev/full; echo $?",
     "unpark: cannot write the output: No space left on device\n1\n"},
    {"unpark solve one >&-", "unpark: cannot write the output: Bad file descriptor\n"},
    {"unpark generate --moves 999 --time-limit-ms 1 >out 2>err; echo $?; wc -c <out; cut -d. -f1 "
     "err",
     "1\n0\nunpark: The search ran out of time; --time-limit-ms gives more\n"},
    /* An error names what was typed: an option, or a field of the puzzle's JSON. */
    {"echo '{\"board\": \"AA./...\", \"time_limit_ms\": 0}' >own; "
     "(unpark solve one --time-limit-ms 0; unpark solve own; unpark solve one --exit up) 2>&1 | "
     "grep -o '[-`][-a-z_`]* must'",
     "--time-limit-ms must\n`time_limit_ms` must\n--exit must\n"},
    {"for call in 'solve --colour' 'solve --metric x' 'solve --target' 'solve --drive' generate "
     "'generate --moves 9 --cars 40' 'generate --moves 9 --count 0 --json' 'solve --workers 0' "
     "sovle;"
     " do unpark $call <one >out 2>err; echo $? $(wc -c <out) $(wc -l <err); done | uniq",
     "2 0 1\n"},

    /* Long input keeps its order across blocks and workers, within little memory. */
    {"yes \"$(printf 'AAB\\n..B\\n...\\n ')\" | head -n 240000 | unpark solve --workers 3 "
     "--memory-mib 48"
     " | awk '$1 != 4 * NR - 3 || $3 != 2 { bad++ } END { print NR, bad + 0 }'",
     "60000 0\n"},
    {"(printf AA; sleep 0.1; printf 'B/..B/...\\n'; sleep 0.1; cat two) | unpark solve | cut -f1,2",
     "1\tsolved\n2\tsolved\n3\tunsolvable\n"},
    {"yes AA./... | unpark solve | head -n 1; unpark $endless | true; echo ended",
     "1\tsolved\t1\tA right 1\nended\n"},
    {"timeout --preserve-status -s INT 0.2 \"$UNPARK\" $endless; echo $?", "130\n"},

    /* Terminals */
    {"on_terminal \"$UNPARK\" solve one | grep -cF '48;5;203m'; unpark solve one | grep -cF '['; "
     "on_terminal NO_COLOR=1 \"$UNPARK\" solve one | grep -cF '['",
     "4\n0\n0\n"},
    {"on_terminal \"$UNPARK\" generate --moves 999 --time-limit-ms 1500 | grep -c Searching",
     "1\n"},
    {"printf '{\"id\": \"a\\\\u001b\\\\tb\", \"board\": \"AA.\\\\n...\"}\\nAA./...' | unpark solve "
     "| head -n 1 | cut -f1",
     "a\xEF\xBF\xBD b\n"},

    /* Packs */
    {"for n in 1 4; do unpark generate --moves 5,7 --count 210 --seed 5 --workers $n >$n; done; "
     "cmp 1 4;"
     " unpark analyze 1 >out; cut -f6 out | sort -u | wc -l; cut -f3 out | sort -c && echo rising;"
     " cut -f3,6 out >a; tail -n +2 1 | cut -f3,7 | cmp - a",
     "210\nrising\n"},
    {"unpark generate --moves 1,3 --count 6 --time-limit-ms 999999 --seed 1 | cut -f3 | uniq -c | "
     "xargs",
     "1 moves 1 1 3 2 2 3\n"},
    {"unpark generate --moves 6,8 --count 6 --seed 1 | cut -f3 | xargs; "
     "unpark generate --moves 4,20 --count 3 --seed 1 --exit up --metric steps | unpark solve "
     "| cut -f3 | xargs",
     "moves 6 6 7 7 8 8\n4 12 20\n"},
    {"unpark generate --moves 1,2 --rows 3 --cols 3 --count 9 --time-limit-ms 999999 --json >out "
     "2>err; echo $?; wc -l "
     "<out; grep -c '\"limit\":\"distinct\"' out",
     "1\n3\n1\n"},
    {"unpark generate --moves 4 --rows 20 --cols 20 --cars 128 --count 1 | unpark parse --json | "
     "grep -o '\"id\"' | wc -l",
     "129\n"},

    {"unpark generate --moves 1 --count 50 >out 2>err; echo $?; cut -f2 out; cut -d. -f1 err",
     "1\nstatus\nsolved\nunpark: No further distinct puzzle was found\n"
     "unpark: the pack ends after 1 of 50 puzzles\n"},
    /* Most draws are repeats by the end of this one, though puzzles are left. */
    {"unpark generate --moves 3 --count 95 --seed 1 | cut -f7 | sort -u | wc -l", "96\n"},
    {"unpark generate --moves 5 --count 2 --id easy | unpark solve | cut -f1; "
     "unpark solve two --id run | cut -f1; unpark solve two --id run --json | grep -c "
     "'\"id\":\"run\"'",
     "easy:1\neasy:2\nrun:1\nrun:2\n2\n"},
    {"unpark generate --moves 6 --exit left | unpark solve | cut -f1-3; "
     "on_terminal \"$UNPARK\" generate --moves 6 | grep -c 'leaves on the right in 6 moves'",
     "1\tsolved\t6\n1\n"},

    /* Pictures */
    {"unpark picture one | grep -c animate; unpark picture one --solve | grep -o "
     "'<animateTransform' | wc -l",
     "0\n3\n"},
    {"echo '{\"board\": [[\"<i>\", \"<i>\", \"&\"], [0, 0, \"&\"]], \"target\": \"<i>\"}' | unpark "
     "picture >out; grep -c '<i>' out; "
     "grep -o '>&#60;i&#62;<\\|>&#38;<' out | wc -l",
     "0\n2\n"},
    {"unpark picture one --actions B+2 2>&1 | cut -c1-33", "unpark: one:1: Move 1 is illegal.\n"},
    {"unpark picture --initial '[[1,0,0]]' --retrieve [1] --exits [2] --drive --solve | grep -o "
     "\"values='[^']*'\"",
     "values='80 56;80 56;240 56;400 56;480 56;480 56'\nvalues='1;1;0;0'\n"},

    {"unpark generate --help | grep -c -e --count -e --board; unpark --help | grep -c '^  picture "
     "'",
     "1\n1\n"},
    {"unpark help hint | head -n 1; unpark serve --version | cut -c1-7",
     "Usage: unpark hint [OPTION]... [FILE]...\nunpark \n"},
};

START_TEST(a_script_prints_what_it_should)
{
    char *script = NULL, output[4096] = "";
    ck_assert_int_gt(asprintf(&script, "%s%s", prelude, cases[_i].script), 0);
    FILE *shell = popen(script, "r"); // NOLINT(cert-env33-c): the shell is what is under test
    ck_assert_ptr_nonnull(shell);
    output[fread(output, 1, sizeof output - 1, shell)] = '\0';
    pclose(shell);
    free(script);
    ck_assert_str_eq(output, cases[_i].output);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_script_prints_what_it_should, 0, COUNT_OF(cases));
}
