/* The lines of a garage that is written as text: labels such as `initial:`, remarks and rows. Its
 * reader and the splitter of a batch both judge them here, so that they agree. */
#pragma once

#include "api/request/fields.h"

/* Takes `name:`, `name =` or a heading that is only the name off the front of a line, and returns
 * its field; or FIELD_COUNT. */
Field take_label(Text *line);

/* Whether trimmed text is a garage, by the fields that its endpoint knows, by those that the query
 * gives, or by its labels. */
bool text_shows_garage(Text text, FieldSet known, FieldSet given);

/* A title, a Markdown fence, a spreadsheet's preamble, or a comment such as "# Saved: today", which
 * its colon tells from a row that starts with a pillar. */
bool is_remark_on_garage(Text line);

/* A space if the row has no other, since a name is never cut into characters. */
char separator_of_spots(Text row);

/* Whether a cell is one of the ways to write an empty spot, other than leaving it blank. */
bool cell_spells_empty(Text cell);

/* Whether two letters stand side by side, as they do in a comment and not among numbers. */
bool has_word(Text line);
