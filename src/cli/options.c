#include "cli/options.h"

#include <err.h>
#include <getopt.h>

/* Options of the program itself, numbered on from the fields. */
enum { OPTION_JSON = FIELD_COUNT, OPTION_WORKERS, OPTION_MEMORY, OPTION_HELP };

typedef struct {
    int code;          /* a Field, or one of the above */
    const char *value; /* NULL for a switch */
    const char *help;
    const char *name; /* NULL for a field's own */
} Option;

static const Option table[] = {
    {FIELD_BOARD, "TEXT", .help = "The board itself, in place of a file"},
    {FIELD_TARGET, "ID", .help = "The car to free"},
    {FIELD_EXIT, "SIDE", .help = "Where the target leaves: right (the default), left, up or down"},
    {FIELD_GOAL, "ROW,COL", .help = "A cell for the target to cover, in place of an exit"},
    {FIELD_METRIC, "NAME", .help = "What to count: moves (the default) or steps"},
    {FIELD_ROWS, "N", .help = "Rows of the grid, if no drawing shows them"},
    {FIELD_COLS, "N", .help = "Columns of the grid, if no drawing shows them"},
    {FIELD_WALLS, "LIST", .help = "Walls among listed cars, such as [[0,0],[5,1]]"},
    {FIELD_ORIGIN, "0|1", .help = "What a table of cars counts its places from"},
    {FIELD_N, "N", .help = "Side of a board given as pairs, with its ring of walls"},
    {FIELD_INITIAL, "LIST", .help = "The garage itself, in place of a file"},
    {FIELD_FINAL, "LIST", .help = "The arrangement to reach; * is any car or none"},
    {FIELD_RETRIEVE, "LIST", .help = "Cars to fetch, in order, in place of --final"},
    {FIELD_EXITS, "LIST", .help = "Spots by which they may leave"},
    {FIELD_LANES, "LIST", .help = "Pairs of spots that are joined, such as [[0,1],[1,2]]"},
    {FIELD_DRIVE, .help = "Count a drive through empty spots as one move"},
    {FIELD_METHOD, "NAME", .help = "auto, or bfs for a plain breadth-first search"},
    {FIELD_ACTIONS, "MOVES", .help = "The moves to play, such as 'B+2 A+1'"},
    {FIELD_OPTIMUM, .help = "Find the optimum too (the default; see --no-optimum)"},
    {FIELD_SOLVE, .help = "Play a shortest solution"},
    {FIELD_MOVES, "N[,N]", .help = "The optimum, or its range"},
    {FIELD_PACK_SIZE, "N", .help = "Make a pack of so many distinct puzzles"},
    {FIELD_CAR_COUNT, "N[,N]", .help = "Cars, with the target; by default only those needed"},
    {FIELD_LENGTHS, "LIST", .help = "Lengths that cars may have; by default 2,3"},
    {FIELD_TARGET_LINE, "N", .help = "The target's row or column, from 0"},
    {FIELD_WALL_COUNT, "N", .help = "How many walls"},
    {FIELD_SEED, "N", .help = "Repeat the same puzzles"},
    {FIELD_STATES, .help = "Show each state (the default; see --no-states)"},
    {FIELD_TIME_LIMIT, "MS", .help = "Time for each puzzle; by default 10000"},
    {FIELD_ID, "TEXT", .help = "Label the output: rows as TEXT:1, TEXT:2 and so on"},
    {OPTION_JSON, NULL, "Print a line of JSON for each puzzle, as a batch does", "json"},
    {OPTION_WORKERS, "N", "Threads to solve on; by default one for each CPU", "workers"},
    {OPTION_MEMORY, "MIB", "Memory to use at most; by default half the machine's", "memory-mib"},
    {OPTION_HELP, NULL, "Print the command's help", "help"},
};

enum { OPTION_COUNT = sizeof table / sizeof *table, FIRST_CODE = 256, NEGATED = 1024 };

typedef struct {
    char text[32];
} Name;

static Name name_of(const Option *option, const char *prefix)
{
    Name name;
    snprintf(name.text, sizeof name.text, "%s%s", prefix,
             option->name ? option->name : field_name(option->code));
    for (char *letter = name.text; *letter; letter++)
        *letter = (char)(*letter == '_' ? '-' : *letter);
    return name;
}

static bool takes(const Operation *operation, const Option *option)
{
    const FieldSet fields =
        operation->fields | COMMON_FIELDS | (makes_puzzles(operation) ? ONLY(FIELD_PACK_SIZE) : 0);
    return option->name || fields & ONLY(option->code);
}

FieldSet fields_with_options(const Operation *operation)
{
    FieldSet fields = 0;
    for (const Option *option = table; option < table + OPTION_COUNT; option++)
        fields |= !option->name && takes(operation, option) ? ONLY(option->code) : 0;
    return fields;
}

/* Messages have the names of fields in backquotes. */
Sentence naming_options(Text message, FieldSet fields)
{
    Sentence named = {""};
    for (size_t end = 0; message.size > 0; message = text_from(message, end)) {
        end = text_find(text_from(message, 1), '`') + 1;
        const bool is_quoted = message.bytes[0] == '`' && end < message.size;
        const int field = is_quoted ? field_named(text_slice(message, 1, end), fields) : -1;
        named = field < 0 ? say("%s%.*s", named.text, (int)end, message.bytes)
                          : say("%s%s", named.text, name_of(&(Option){.code = field}, "--").text);
        end += field >= 0;
    }
    return named;
}

/* The last value given is the one that counts. */
static void set_field(Options *options, Field field, const char *value)
{
    const Text name = text_of(field_name(field));
    size_t i = 0;
    while (i < options->query_count && !text_equals(options->query[i].name, name))
        i++;
    options->query[i] = (QueryParameter){name, text_of(value)};
    options->query_count += i == options->query_count;
    options->given |= ONLY(field);
}

static bool read_number(const char *name, int least, int most, int *number)
{
    int64_t value = 0;
    const bool is_valid =
        text_to_integer(text_of(optarg), &value) && least <= value && value <= most;
    if (!is_valid)
        warnx("--%s must be a whole number from %d to %d, not %s", name, least, most,
              quote(text_of(optarg)).text);
    *number = (int)value;
    return is_valid;
}

/* As in a query, a switch may be followed by its value. */
static const char *value_of_switch(int argc, char **argv)
{
    if (optarg)
        return optarg;
    const bool has_value =
        optind < argc && (!strcmp(argv[optind], "true") || !strcmp(argv[optind], "false"));
    return has_value ? argv[optind++] : "true";
}

static bool apply(Options *options, int code, int argc, char **argv)
{
    options->wants_json |= code == OPTION_JSON;
    options->wants_help |= code == OPTION_HELP;
    if (code == FIELD_ID) {
        options->label = optarg;
        return true;
    }
    if (code == OPTION_WORKERS)
        return read_number("workers", 1, 1024, &options->workers);
    if (code == OPTION_MEMORY)
        return read_number("memory-mib", 32, 1 << 24, &options->memory_mib);
    if (code >= NEGATED)
        set_field(options, code - NEGATED, "false");
    else if (code < FIELD_COUNT)
        set_field(options, code, field_is_boolean(code) ? value_of_switch(argc, argv) : optarg);
    return true;
}

/* A command's options as getopt wants them. Each field that is a switch also has a --no- form. */
typedef struct {
    Name names[2 * OPTION_COUNT];
    struct option of[2 * OPTION_COUNT + 1];
    int count;
} LongOptions;

static void add_long(LongOptions *longs, Name name, int argument, int code)
{
    longs->names[longs->count] = name;
    longs->of[longs->count] =
        (struct option){longs->names[longs->count].text, argument, NULL, FIRST_CODE + code};
    longs->count++;
}

static void list_longs(LongOptions *longs, const Operation *operation)
{
    for (const Option *option = table; option < table + OPTION_COUNT; option++) {
        if (!takes(operation, option))
            continue;
        const int if_switch = option->name ? no_argument : optional_argument;
        add_long(longs, name_of(option, ""), option->value ? required_argument : if_switch,
                 option->code);
        if (!option->value && !option->name)
            add_long(longs, name_of(option, "no-"), no_argument, NEGATED + option->code);
    }
}

bool options_read(Options *options, const Operation *operation, int argc, char **argv)
{
    LongOptions longs = {0};
    list_longs(&longs, operation);

    /* Files come back in order with code 1, and are gathered at the front of `argv`. */
    *options = (Options){.operation = operation, .files = argv};
    optind = 0;
    for (int at = 1, code = 0; (code = getopt_long(argc, argv, "-:h", longs.of, NULL)) != -1;
         at = optind) {
        if (code == '?' || code == ':') {
            warnx("%s %s; see unpark %s --help", code == '?' ? "unknown option" : "no value for",
                  quote(text_of(argv[at])).text, operation->name);
            return false;
        }
        if (code == 1)
            argv[options->file_count++] = optarg;
        else if (!apply(options, code == 'h' ? OPTION_HELP : code - FIRST_CODE, argc, argv))
            return false;
    }
    while (optind < argc)
        argv[options->file_count++] = argv[optind++];
    /* JSON has `line` to tell the puzzles apart. As the id of each row it would label all alike. */
    if (options->label && options->wants_json) {
        set_field(options, FIELD_ID, options->label);
        options->label = NULL;
    }
    return true;
}

static void print_option(FILE *out, const Option *option)
{
    fprintf(out, "  --%-20s  %s\n",
            say("%s %s", name_of(option, "").text, option->value ? option->value : "").text,
            option->help);
}

void print_command_help(FILE *out, const Operation *operation)
{
    if (makes_puzzles(operation))
        fprintf(out,
                "Usage: unpark %s --moves N[,N] [OPTION]...\n%s.\n"
                "A terminal gets a drawing of one puzzle. A pack, a pipe or a file gets a table,\n"
                "which the other commands read. The grid is 6x6 by default.\n",
                operation->name, operation->summary);
    else
        fprintf(out,
                "Usage: unpark %s [OPTION]... [FILE]...\n%s.\n"
                "With no FILE, or for -, it reads standard input.\n",
                operation->name, operation->summary);
    fputs("\nOptions:\n", out);
    for (const Option *option = table; option < table + OPTION_COUNT; option++)
        if (takes(operation, option))
            print_option(out, option);
    fprintf(out,
            "\nFor many puzzles it prints a line each: %s.\n"
            "The exit status is 0 if every puzzle got a proven answer, 1 if one got an error or\n"
            "reached a limit, and 2 for a wrong call.\n",
            operation->columns);
}

void print_commands(FILE *out)
{
    fputs("\nCommands (each has its own --help):\n", out);
    for (const Operation *operation = operations; operation->name; operation++)
        fprintf(out, "  %-10s  %s\n", operation->name, operation->summary);
}

void print_all_options(FILE *out)
{
    fputs("\nOptions of the commands:\n", out);
    for (const Option *option = table; option < table + OPTION_COUNT; option++) {
        Sentence takers = {""};
        for (const Operation *operation = operations; operation->name; operation++)
            if (takes(operation, option))
                takers = say("%s%s%s", takers.text, takers.text[0] ? ", " : "", operation->name);
        print_option(out, option);
        fprintf(out, "%26s(%s)\n", "", takers.text);
    }
}
