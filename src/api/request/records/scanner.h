/* Steps through the lines of a file, and tells what those that it meets seem to be. */
#pragma once

#include "api/request/records/record.h"

/* Reads ahead of the records. What it finds counts only if it has not run into the end of a text
 * that has more to come. */
typedef struct {
    Records at;
    bool is_starved;
} Scanner;

static inline bool is_at_end(Scanner *scanner)
{
    scanner->is_starved |= scanner->at.text.size == 0 && scanner->at.has_more;
    return scanner->at.text.size == 0;
}

static inline void skip_bytes(Scanner *scanner, size_t size)
{
    for (size_t i = 0; i < size; i++)
        scanner->at.line += scanner->at.text.bytes[i] == scanner->at.ending;
    scanner->at.text = text_from(scanner->at.text, size);
}

/* Empty at the end. A run of empty lines is taken as one. */
static inline Text take_untrimmed_line(Scanner *scanner)
{
    const Text text = scanner->at.text;
    const size_t end = text_find(text, scanner->at.ending);
    scanner->is_starved |= end == text.size && scanner->at.has_more;
    scanner->at.text = text_from(text, end + (end < text.size));
    scanner->at.line++;
    for (; end == 0 && text_starts_with(scanner->at.text, text_slice(text, 0, 1));
         scanner->at.line++)
        scanner->at.text = text_from(scanner->at.text, 1);
    return text_slice(text, 0, end - (end > 0 && text.bytes[end - 1] == '\r'));
}

static inline Text take_line(Scanner *scanner)
{
    return text_trim(take_untrimmed_line(scanner));
}

static inline Text peek_line(Scanner *scanner)
{
    Scanner ahead = *scanner;
    const Text line = take_line(&ahead);
    scanner->is_starved = ahead.is_starved;
    return line;
}

static inline Text text_since(const Scanner *start, const Scanner *now)
{
    Text text = text_slice(start->at.text, 0, start->at.text.size - now->at.text.size);
    text.size -= text.size > 0 && text.bytes[text.size - 1] == now->at.ending;
    return text;
}

bool may_be_board(Text line);

/* Lines of 9, 16 or 25 cells may be small boards or the rows of a large one. */
bool are_small_boards(const Text *lines, int count);

/* What is inside the quotes that the text starts with, if any. */
Text string_at(Text text, char ending);
bool has_odd_quotes(Text line);

/* Follows brackets from `*depth`, to the end or to a comma or closing bracket at depth 0. */
size_t follow_brackets(Text text, char ending, size_t *depth);

/* Whether the line that was just taken heads a table of boards. If so, the table is entered. */
bool enter_table(Scanner *scanner, Text line);

/* Whether a trimmed line is a record, or the start of one, whatever the lines around it are. */
bool stands_alone(Text line);
bool is_comment(Text line);
