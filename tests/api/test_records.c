#include "api/endpoints/batch.h"
#include "api/expect.h"
#include "search/random.h"

#include <stdio.h>

#define GRID "..B.\nAAB.\n.CC.\n....\n"
#define LINE "..B./AAB./.CC./...."
#define TILES "1 2 3\n4 0 5\n7 8 6\n"
#define FLOOR "# 1 2 3 4\n5 0 6 # 7\n8 9 0 10 11\n"
#define NINE ".........\n"

/* Each record as its first line and how many it has, with a "?" if its end is in doubt. */
typedef struct {
    const char *file, *records;
} Cutting;

static const Cutting files[] = {
    {LINE "\n\n \t\n" LINE, "1+1 4+1 "},
    {"\uFEFF\r\n" LINE "\r\n" LINE "\r\n", "2+1 3+1 "},
    {LINE "\r\r" LINE "\r", "1+1 3+1 "},
    {"junk\nmore\n" LINE "\nAA\n..\n" LINE, "1+1 2+1 3+1 4+1 5+1 6+1 "},
    {"# one\n# two more\n" LINE "\n#three\n#.B/AAB/...\n# see a/b\n", "3+1 5+1 "},
    {"ooBoAABooCCooooo\nooooAAoooooooooo\n", "1+1 2+1 "},
    {"oooAAoooo\nxxoo**ooo\n", "1+1 2+1 "},
    {"1,1,2,.,.,2,.,.,.\n..B.11B..CC.....\n", "1+1 2+1 "},
    {"# " LINE "\n#.B.AAB..CC.....\n#========\n# . . A A . . . .\n" LINE, "2+1 4+1 5+1 "},
    {"[\"ooBoAABooCCooooo\",\n \"ooooAAoooooooooo\"]", "1+1 2+1 "},
    {"[\"CC.......\",\n \"AA...B...\",\n \".....B...\"]", "1+3 "},
    {"{\"board\":\n...AA....\n::./AA./...\njunk", "1+1 2+1 3+1 4+1 "},
    {"..B.\nAAB.\n\n.CB.\n.C..\n\n" GRID, "1+5 7+4 "},
    {"..B.\nAAB.\n\n..B.\nAAB.\n", "1+2 4+2 "},
    {"car,y,x,len,dir\nX,3,1,2,H\n\nA,n/a,4,3,V\n\ncar,y,x,len,dir\nX,3,1,2,H\n", "1+4 6+2 "},
    {"..B.\nAAB.\n.CC.\n\n....\n\n" GRID, "1+5 7+4 "},
    {"3 ooBoAABooCCooooo 7\n1 ooooAAoooooooooo 3\n", "1+1 2+1 "},
    {"{\"board\": \"AA\n{\"board\":\n" LINE "\n{}", "1+1 2+1 3+1 4+1 "},
    {"{\n  \"board\": [\n    \"AA}\"\n  ]\n}\n{\n\"id\": 1\n}\n", "1+5 6+3 "},
    {GRID, "1+4 "},
    {GRID "\n\n" GRID, "1+4 7+4 "},
    {"# first card\n" GRID "# second card\n" GRID, "2+4 7+4 "},
    {"Card one\n" GRID "Card two\n" GRID, "1+5 6+5 "},
    {"Card one\n\n4 4\n2\n\n" GRID "\n4 4\n12\n\n" GRID, "1+9 11+7 "},
    {"#.B.\n\nAAB.\n\n.CC.\n\n....\n", "1+7 "},
    {"######\n#AA..>\n######\n\n######\n#AA..>\n######\n", "1+3 5+3 "},
    {NINE "AA...B...\n.....B...\n" NINE "\n" LINE, "1+4 6+1 "},
    {"car,row,col,length,orientation\nX,3,1,2,H\nA,1,4,3,V\n", "1+3 "},
    {"[\n \"..B.\",\n \"AAB.\"\n]\n", "1+4 "},
    {"[\"AA.\", \"...\"]\n[\"AA..\", \"....\"]\n", "1+1 2+1 "},
    {"lot = (\n ('*', (25, 26)),\n\n ('B', (20, 28)),\n)\n", "1+5 "},
    {"[[\"A\", \"A\", 0],\n [0, 0, 0]]", "1+2 "},
    {"[{\"id\": \"X\", \"orientation\": \"h\"},\n {\"id\": \"B\"}]", "1+2 "},
    {"[\n {\n  \"board\": \"],\"\n },\n {}\n]\n", "2+3 5+1 "},
    {"boards = [\n '" LINE "',  # it's easy\n '" LINE "',\n]", "2+1 3+1 "},
    {"[[\"AA..\", \"....\"],\n [\"AA..\", \"....\"]]", "1+1 2+1 "},
    {"sep=;\nId;Board\n1;\"" GRID "\"\n;\n2;" LINE "\n3\";" LINE, "3+5 9+1 10+1 "},
    {"board\n" LINE "\n" LINE, "2+1 3+1 "},
    {"[\" \"]", "1+1 "},
    {"Board\n" GRID, "1+5 "},
    {"Board,,\nA,A,.\n.,.,.\n.,.,.\n", "1+4 "},
    {"```json\n[{},\n {}]\n```\n", "2+1 3+1 "},
    {"```\n" GRID "```\n```\n" GRID "```\n", "2+4 8+4 "},
    {"junk\n\n" LINE "\n# now a grid\n" GRID, "1+1 3+1 5+4 "},
    {"..B...\nAAB...\n\n.CC..D\n.....D\n\n..B...\nAAB...\n.CC...\n", "1+5 7+3 "},
    {"..B\nAAB\n...\n# a note of mine\nCC.\n...\n", "1+6 "},
    {"AA...\n..BB.\n\n..CC.\nXX...\n", "1+5? "},
    {"AA...\n..BB.\n\n..CC.\n\nAA...\n.....\n", "1+4? 6+2? "},
    {"\t\t\t\n\t\tB\t\nA\tA\tB\t\n\t\t\t\n\n\t\t\t\nA\tA\t\t\n", "1+4 6+2 "},
    {"A,A,.\n.,.,.\n,,\nA,A,.\n.,.,.\n,,\n", "1+3 4+3 "},
    {GRID "target: C\n\n" GRID "\nexit: left\n\n# target: C\n" GRID, "1+5 7+6 14+5 "},
    {"car,y,x,len,dir\nX,3,1,2,H\nA,1,1,2,H\nB,2,1,2,H\nC,4,1,2,H\n# the trucks\nD,1,4,3,V\n",
     "1+7 "},
    {GRID "\nFinal level:\n" GRID, "1+4 6+5 "},
    {",,\n\n,,E\nA,A,E\n,,\n", "1+5 "},
    {"van\tvan\t\t\nA\tA\t\tbus\n\t\t\tbus\n\n\t\t\t\n", "1+5 "},
    {"\t\t\tvan\n\t\t\tvan\n\nA\tA\t\tbus\n\t\t\tbus\n", "1+5 "},
    {"Easy\n.BB.\n\nEE..\nAAC.\n..C.\n..D.\n..D.\n", "1+8 "},
    {"+---+\n|...|\n\n|AA.>\n+---+\n", "1+5 "},
    {"..../\nAA../\n\nBB../\n", "1+4 "},
    {"[[1 1 0]\n\n [0 0 0]]\n", "1+3 "},
    {"car y x len dir note\nX 3 1 2 H red\n\nA 1 4 3 V\n", "1+4 "},
    {"[['A' 'A' '.']\n ['.' '.' '.']]\n[[1 1 0]\n [0 0 0]]\n", "1+2 3+2 "},
    {"array([[1, 1, 0],\n       [0, 0, 0]])\n", "1+2 "},
    {"| name | board |\n|---|---|\n| my first | " LINE " |\n", "3+1 "},
    {"A A .\n. . .\n. . .\n\nFinal level:\nA A .\n. . .\n. . .\n", "1+3 5+4 "},
    {"A A .\n. . .\n. . .\n\nGoal: free the red car\nA A .\n. . .\n. . .\n", "1+3 5+4 "},
};

static const Cutting garages[] = {
    {"1 2 3 0\n0 1 2 3\n\n1 2 3 0\n3 2 1 0\n", "1+2 4+2 "},
    {"initial: [1, 2, 0]\n\nfinal: [0, 1, 2]\n", "1+3 "},
    {"[1, 2, 0]\n[0, 1, 2]\n", "1+2 "},
    {"initial:\n1 2 3\n4 0 5\n7 8 6\n\nfinal:\n1 2 3\n4 5 6\n7 8 0\n", "1+9 "},
    {"initial: 1 2 0\nfinal: 0 1 2\n\nlanes: [[0, 1], [1, 2]]\n", "1+4 "},
    {"1 2 0\n0 1 2\n\n1 0\n0 1\n", "1+2 4+2 "},
    {"Before:\n" TILES "\nAfter:\n" TILES "Before:\n" TILES "After:\n" TILES, "1+9 10+8 "},
    {"Goal:\n" TILES "\nStart:\n" TILES "\nGoal:\n" TILES "\nStart:\n" TILES, "1+9 11+9 "},
    {"Start 1:\n" TILES "\nThe target layout 1:\n" TILES, "1+9 "},
    {"Start:\n" TILES "\nStart:\n" TILES, "1+4 6+4 "},
    {TILES "final: 1 2 0\n\nStart:\n" TILES, "1+4 6+4 "},
    {TILES "\nexit: 2\nretrieve: 5\n", "1+6 "},
    {"initial: 1 2 0\nfinal: 2 1 0\ninitial: 1 0\nfinal: 0 1\n", "1+2 3+2 "},
    {"initial: 1 2 0\nfinal: 2 1 0\nlanes: [[0, 1]]\n\nlanes: [[1, 2]]\n", "1+5 "},
    {FLOOR "\n" FLOOR "\n" FLOOR "\n" FLOOR, "1+7 9+7 "},
    {TILES "\n" TILES, "1+3 5+3 "},
    {"3\n" TILES "\n3\n" TILES, "1+4 6+4 "},
    {"1 2 3\n4 0 5\n\n7 8 6\n", "1+4 "},
    {"a b 0\nb a 0\n\nc d 0\nd c 0\n", "1+2 4+2 "},
    {"a b 0\n* * a\n\na b 0\nb a 0\n", "1+2 4+2 "},
    {"a b 0\nb e 0\n\na b 0\nb a 0\n", "1+2 4+2 "},
    {"x x 0\nx x x\n\nx T x\n\nx T x\nx x x\nx x 0\n", "1+8 "},
    {"# Start\n" TILES "\n# Goal\n" TILES, "1+9 "},
    {"1 2 / 0 3\n1 0 / 3 2\n[[1, 2],\n [0, 3]]\n", "1+1 2+1 3+2 "},
    {"[[1, 2], [0, 3]]\n\nfinal: [[1, 2], [3, 0]]\n", "1+3 "},
    {"[[\"truck\", \"coupe\"], [0, \"van\"]]\n", "1+1 "},
    {"# a first comment\n# and a second\n{}\n# garage 0\n{}\n" TILES, "3+1 5+1 6+3 "},
    {"[{},\n {}]\n", "1+1 2+1 "},
    {"initial: 1 2 0\nlanes: [[0, 1],\n\n  [1, 2]]\nfinal: 1 0 2\n", "1+5 "},
    {"Only a title:\n", "1+1 "},
    {"One title:\nAnother:\n{}\n", "1+2 3+1 "},
    {"Start:,\n1,2,0,\n3,4,5,\n\nGoal:,\n1,0,2,\n3,4,5,\n", "1+7 "},
};

static const Cutting floors[] = {
    {FLOOR "\n" FLOOR, "1+3 5+3 "},
    {"# The north side of level one\n" FLOOR "South side:\n" FLOOR, "2+3 5+4 "},
    {"# van bus cab\n# a b c\n# d e f\n# g h i\n# j k 0\n", "1+5 "},
    {"# 1 2 3 4\n\n5 6 7 8 9\n0 0 0 0 0\n", "1+4 "},
    {"1 2 3\n# Note: a ramp\n4 5 0\n", "1+3 "},
    {"x x 0\nx x x\n\nx T x\n", "1+4? "},
};

static void add_records(Records *records, Sentence *found)
{
    for (BatchRecord record; records_next(records, &record);) {
        int lines = 1;
        for (size_t at = 0; at < record.text.size; at++)
            lines += record.text.bytes[at] == '\n';
        *found =
            say("%s%zu+%d%s ", found->text, record.line, lines, record.doubtful_line ? "?" : "");
    }
}

/* Wherever the first part of the file ends. */
static void expect_cutting(Cutting cutting, Contents contents)
{
    const Text file = text_of(cutting.file);
    /* The first part shows how lines end. */
    const size_t shortest = text_find(file, '\n') + 1;
    for (size_t size = file.size;; size--) {
        Sentence found = {""};
        Records records = records_of(text_slice(file, 0, size), size < file.size);
        records.contents = contents;
        add_records(&records, &found);
        records.text.size += file.size - size;
        records.has_more = false;
        add_records(&records, &found);
        ck_assert_msg(strcmp(found.text, cutting.records) == 0, "%s from %zu bytes of:\n%s",
                      found.text, size, file.bytes);
        if (size <= shortest)
            break;
    }
}

START_TEST(a_file_of_boards_is_cut)
{
    expect_cutting(files[_i], BOARDS);
}
END_TEST

START_TEST(a_file_of_garages_is_cut)
{
    expect_cutting(garages[_i], GARAGES);
}
END_TEST

START_TEST(a_file_of_floors_is_cut)
{
    expect_cutting(floors[_i], GARAGES_WITH_JOB);
}
END_TEST

/* Numbered cars, pillars and at least two empty spots, so that it is no puzzle of tiles. */
static void add_floor(Buffer *file, int rows, int cols, char separator, Random *random)
{
    for (int spot = 0; spot < rows * cols; spot++) {
        const bool is_pillar = spot != 1 && random_below(random, spot == 0 ? 2 : 6) == 0;
        if (spot >= rows * cols - 2 || is_pillar)
            buffer_add(file, spot >= rows * cols - 2 ? "0" : "#");
        else
            buffer_add_integer(file, spot + 1);
        buffer_add(file, (spot + 1) % cols ? (char[]){separator, 0} : "\n");
    }
}

START_TEST(floors_of_any_size_stay_whole)
{
    static const int sides[] = {3, 4, 9, 36, 49, 170};
    static const char *const labels[] = {"", "Start:\n", "", "Goal:\n"};
    enum { COUNT = 3 };
    Random random = {_i};
    const int rows = sides[random_below(&random, 6)], cols = sides[random_below(&random, 6)];
    const bool has_job = _i % 3 == 0, has_labels = _i % 3 == 1;
    const char separator = " ,\t;"[random_below(&random, 4)];
    Arena arena = {.budget = &(Budget){.limit = 1 << 28}};
    Buffer file = {.arena = &arena};
    size_t starts[COUNT + 1] = {0};
    for (int i = 0; i < COUNT; starts[++i] = file.size)
        for (int grid = 0; grid < 2 - has_job; grid++) {
            buffer_add(&file, labels[2 * grid + has_labels]);
            add_floor(&file, rows, cols, separator, &random);
            buffer_add(&file, "\n");
        }
    const QueryParameter job = {text_of("retrieve"), text_of("2")};
    const Batch batch = {operation_named(has_labels ? "hint" : "garage"),
                         {.query = &job, .query_count = has_job},
                         .max_line_bytes = SIZE_MAX};
    Records records = batch_records(&batch, buffer_text(&file), false);
    BatchRecord record;
    for (int i = 0; i < COUNT; i++) {
        ck_assert(records_next(&records, &record) && record.doubtful_line == 0);
        ck_assert(text_equals(record.text,
                              text_trim(text_slice(buffer_text(&file), starts[i], starts[i + 1]))));
    }
    ck_assert(!records_next(&records, &record));
    arena_release_all(&arena);
}
END_TEST

/* The replies, or the one refusal, as an array. */
static const json_t *answer(Text body, QueryParameter parameter)
{
    const Batch batch = {
        operation_named("solve"),
        {.body = body, .query = &parameter, .query_count = 1, .max_time_limit_ms = 60000},
        .max_line_bytes = 100};
    Budget budget = {.limit = 1 << 28};
    Arena arena = {.budget = &budget};
    Reply reply = {.body = {.arena = &arena}};
    Records records = records_of(body, false);
    if (batch_accepts(&batch, records, 3, &(Effort){.budget = &budget}, &reply))
        for (BatchRecord record; records_next(&records, &record);)
            batch_answer(&batch, &record, &(Effort){.budget = &budget}, &reply);
    json_t *replies = json_array();
    for (Text rest = buffer_text(&reply.body); rest.size > 0;) {
        const size_t size = text_find(rest, '\n');
        json_array_append_new(replies, json_loadb(rest.bytes, size, 0, NULL));
        rest = text_from(rest, size + 1);
    }
    arena_release_all(&arena);
    return keep(replies);
}

START_TEST(the_columns_of_a_table_override_the_query)
{
    const Text table = text_of("name,actions,board,target\n"
                               "\"a \"\"b\"\"\",\"x, y\",\"" GRID "\",\n"
                               "second,," LINE ",C\n"
                               "third,,,\n");
    EXPECT(answer(table, (QueryParameter){text_of("target"), text_of("A")}),
           "[{s:i, s:s, s:i}, {s:i, s:s, s:s}, {s:{s:s}}]", "line", 2, "id", "a \"b\"", "moves", 3,
           "line", 7, "id", "second", "target", "C", "error", "code", "empty_body");
}
END_TEST

START_TEST(a_record_that_is_too_long_spoils_no_other)
{
    EXPECT(answer(text_of(LINE LINE LINE LINE LINE LINE "\n" LINE), (QueryParameter){0}),
           "[{s:{s:i}}, {s:i}]", "error", "status", 413, "moves", 3);
}
END_TEST

START_TEST(a_grid_whose_end_is_in_doubt_is_refused)
{
    EXPECT(answer(text_of("AA...\n..BB.\n\n..CC.\nXX...\n\n" LINE), (QueryParameter){0}),
           "[{s:{s:s, s:s}}, {s:i}]", "error", "code", "invalid_board", "detail", "from line 4",
           "moves", 3);
}
END_TEST

START_TEST(a_search_for_a_record_gives_up_where_it_is_told)
{
    Records records = records_of(text_of("# one\n# two\n# three\n# four\n" LINE), false);
    BatchRecord record;
    records.most_skipped = 2;
    ck_assert(!records_next(&records, &record));
    ck_assert_uint_eq(records.line, 4);
    ck_assert(records_next(&records, &record));
}
END_TEST

START_TEST(a_batch_is_refused_once)
{
    static const struct {
        const char *body, *name, *value, *code;
    } refusals[] = {
        {LINE "\n" LINE, "stats", "0", "unknown_field"},
        {LINE "\n" LINE, "time_limit_ms", "60001", "invalid_field"},
        {LINE "\n" LINE "\n" LINE "\n" LINE, "", "", "body_too_large"},
        {"\uFEFF \r\n# nothing yet\n", "", "", "empty_body"},
        {"\xFF\xFEz", "", "", "bad_request"},
    };
    for (int i = 0; i < COUNT_OF(refusals); i++)
        EXPECT(answer(text_of(refusals[i].body),
                      (QueryParameter){text_of(refusals[i].name), text_of(refusals[i].value)}),
               "[{s:s}]", "code", refusals[i].code);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_file_of_boards_is_cut, 0, COUNT_OF(files));
    tcase_add_loop_test(tests, a_file_of_garages_is_cut, 0, COUNT_OF(garages));
    tcase_add_loop_test(tests, a_file_of_floors_is_cut, 0, COUNT_OF(floors));
    tcase_add_loop_test(tests, floors_of_any_size_stay_whole, 0, 60);
    tcase_add_test(tests, the_columns_of_a_table_override_the_query);
    tcase_add_test(tests, a_record_that_is_too_long_spoils_no_other);
    tcase_add_test(tests, a_grid_whose_end_is_in_doubt_is_refused);
    tcase_add_test(tests, a_search_for_a_record_gives_up_where_it_is_told);
    tcase_add_test(tests, a_batch_is_refused_once);
}
