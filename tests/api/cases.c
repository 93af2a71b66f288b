#include "api/cases.h"

#include <glob.h>
#include <stdlib.h>

static const json_t *all_cases(void)
{
    static json_t *cases;
    if (cases)
        return cases;
    cases = json_array();
    glob_t files;
    REQUIRE(glob(CASES_FOLDER "/*.json", 0, NULL, &files) == 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        json_t *file = keep(json_load_file(files.gl_pathv[i], JSON_ALLOW_NUL, NULL));
        REQUIRE(json_array_extend(cases, file) == 0);
    }
    globfree(&files);
    return cases;
}

int case_count(void)
{
    return (int)json_array_size(all_cases());
}

Case case_at(int index)
{
    Case result = {0};
    const char *to = "solve";
    const char *query = "";
    int line = 0;
    int text = false;
    json_t *body = NULL;
    REQUIRE(json_unpack(json_array_get(all_cases(), (size_t)index),
                        "{s:s, s:o, s:o, s?s, s?s, s?i, s?b !}", "name", &result.name, "body",
                        &body, "reply", &result.reply, "to", &to, "query", &query, "line", &line,
                        "text", &text) == 0);
    result.question = (Question){.endpoint = to,
                                 .body = body_of(body),
                                 .query = text_of(query),
                                 .prefers_text = text,
                                 .line = (size_t)line};
    return result;
}
