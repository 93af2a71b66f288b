/* Python's literals, which people paste where JSON is wanted. */
#pragma once

#include "api/text.h"

/* The size of the `name =` that the text starts with, or 0. */
size_t python_assignment_size(Text text);

/* Whether the text starts with '#', or with what people add as well: "// " or a Markdown fence. */
bool python_is_comment(Text text);

/* Trimmed, and without the comments that it starts with. */
Text python_without_comments(Text text);

/* Rewrites tuples, single quotes, None, True, False, comments, trailing commas and a leading
 * `name =` as JSON, in `room` of twice the text's size. Lines and columns stay where they were, so
 * that an error can point to them. Anything else is copied, for the JSON parser to judge. */
Text python_to_json(Text text, char *room);
