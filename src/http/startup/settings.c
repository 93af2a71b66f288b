#include "http/startup/settings.h"

#include "api/reply/problem.h"
#include "http/headers.h"

#include <ctype.h>
#include <err.h>
#include <fnmatch.h>
#include <getopt.h>
#include <stdlib.h>
#include <sys/param.h>

enum { DAY_MS = 24 * 60 * 60 * 1000, AUTO = 0 };

typedef enum { KIND_TEXT, KIND_ORIGIN, KIND_NUMBER, KIND_SWITCH } Kind;

typedef struct {
    const char *name;
    size_t offset;
    Kind kind;
    int least, most;
    const char *preset, *help;
} Setting;

#define TEXT(field) offsetof(Settings, field), KIND_TEXT, 0, 0
#define ORIGIN(field) offsetof(Settings, field), KIND_ORIGIN, 0, 0
#define NUMBER(field, least, most) offsetof(Settings, field), KIND_NUMBER, least, most
#define SWITCH(field) offsetof(Settings, field), KIND_SWITCH, 0, 0

static const Setting table[] = {
    {"host", TEXT(host), "127.0.0.1", "Address to listen on; 0.0.0.0 or :: for all"},
    {"port", NUMBER(port, 0, 65535), "8080", "Port to listen on; 0 picks one. PORT sets it too"},
    {"workers", NUMBER(workers, 1, 1024), "auto",
     "Searches at once in each lane; auto is one for each CPU and 64 MiB"},
    {"memory-mib", NUMBER(memory_mib, 32, 1 << 24), "auto",
     "Memory in all; auto is the container's limit, or half the machine"},
    {"max-connections", NUMBER(max_connections, 1, 1000000), "auto",
     "Open connections; auto is 5 for each MiB of memory, up to 10000"},
    {"queue", NUMBER(queue, 0, 1000000), "1024", "Requests that may wait to start"},
    {"heavy-queue", NUMBER(heavy_queue, 0, 10000), "64",
     "Hard requests that may wait for a turn in the heavy lane"},
    {"max-time-limit-ms", NUMBER(max_time_limit_ms, 1, DAY_MS), "60000",
     "Largest time_limit_ms that a request may ask for"},
    {"max-body-mib", NUMBER(max_body_mib, 1, 1024), "16",
     "Size of a request, or a line of a batch"},
    {"max-batch-mib", NUMBER(max_batch_mib, 1, 1024), "32", "Size of a batch"},
    {"max-batch-lines", NUMBER(max_batch_lines, 1, 100000000), "100000", "Requests in a batch"},
    {"max-batch-time-ms", NUMBER(max_batch_time_ms, 1, DAY_MS), "300000",
     "Time to work on a batch or a pack; the rest gets limit_reached"},
    {"idle-timeout-ms", NUMBER(idle_timeout_ms, 1, DAY_MS), "75000",
     "Time for an open connection to send its next request's headers"},
    {"transfer-timeout-ms", NUMBER(transfer_timeout_ms, 1, DAY_MS), "30000",
     "Time for the first headers, and for each 16 KiB of a body or reply"},
    {"drain-delay-ms", NUMBER(drain_delay_ms, 0, DAY_MS), "0",
     "Time to go on accepting after SIGTERM, while /readyz says 503"},
    {"drain-grace-ms", NUMBER(drain_grace_ms, 0, DAY_MS), "15000",
     "Time after that for searches to finish; the rest get limit_reached"},
    {"cors-origin", ORIGIN(cors_origin), "*", "Origin whose pages may call the service"},
    {"log", SWITCH(log), "on", "Whether each request prints a line of JSON"},
};

enum { SETTING_COUNT = sizeof table / sizeof *table };

static const struct {
    const char *name, *help;
} commands[COMMAND_INVALID] = {
    [COMMAND_HEALTH_CHECK] = {"health-check",
                              "Exit with 0 if the server at host and port is alive"},
    [COMMAND_HELP] = {"help", "Print this help"},
    [COMMAND_HELP_ALL] = {"help-all", "Print it with the options of every command"},
    [COMMAND_VERSION] = {"version", "Print the version"},
};

typedef struct {
    char text[64];
} Name;

static Name variable_of(const Setting *setting)
{
    Name name;
    snprintf(name.text, sizeof name.text, "UNPARK_%s", setting->name);
    for (char *letter = name.text; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : toupper(*letter));
    return name;
}

static bool parse_number(const Setting *setting, const char *value, int *field)
{
    if (!strcmp(value, "auto") && !strcmp(setting->preset, "auto")) {
        *field = AUTO;
        return true;
    }
    char *end = NULL;
    const long number = strtol(value, &end, 10);
    *field = (int)number;
    return end != value && !*end && setting->least <= number && number <= setting->most;
}

static bool matches(const char *text, const char *pattern)
{
    return fnmatch(pattern, text, FNM_EXTMATCH) == 0;
}

/* A browser compares it with its own origin byte for byte. */
static bool is_origin(const char *value)
{
    return matches(value, "@([*]|null|+([a-z0-9+.-])://+([][a-z0-9:._-]))") &&
           !matches(value, "@(http://*:80|https://*:443)");
}

/* `source` is the flag or the variable that gave the value. */
static bool assign(Settings *settings, const Setting *setting, const char *source,
                   const char *value)
{
    void *field = (char *)settings + setting->offset;
    const Sentence shown = quote(text_of(value));
    switch (setting->kind) {
    case KIND_TEXT:
        *(const char **)field = value;
        if (is_plain_header_value(text_of(value)))
            return true;
        warnx("%s must be printable ASCII, not %s", source, shown.text);
        break;
    case KIND_ORIGIN:
        *(const char **)field = value;
        if (is_origin(value))
            return true;
        warnx("%s must be * or one origin as browsers send it, such as https://example.org: in "
              "lower case, and with no slash or default port at its end; not %s",
              source, shown.text);
        break;
    case KIND_NUMBER:
        if (parse_number(setting, value, field))
            return true;
        warnx("%s must be a whole number from %d to %d, not %s", source, setting->least,
              setting->most, shown.text);
        break;
    case KIND_SWITCH:
        *(bool *)field = !strcmp(value, "on");
        if (*(bool *)field || !strcmp(value, "off"))
            return true;
        warnx("%s must be on or off, not %s", source, shown.text);
        break;
    }
    return false;
}

/* A Service named unpark makes Kubernetes set UNPARK_PORT to "tcp://ADDRESS:PORT". */
static const char *read_variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value && strncmp(value, "tcp://", 6) ? value : NULL;
}

static bool resolve(Settings *settings, const Setting *setting, const char *flag_value)
{
    Name source = variable_of(setting);
    const char *value = read_variable(source.text);
    if (flag_value) {
        snprintf(source.text, sizeof source.text, "--%s", setting->name);
        value = flag_value;
    } else if (!value && setting->offset == offsetof(Settings, port)) {
        source = (Name){"PORT"};
        value = read_variable(source.text);
    }
    return assign(settings, setting, source.text, value ? value : setting->preset);
}

static Command refuse_argument(const char *fault, const char *argument)
{
    warnx("%s %s; see unpark --help", fault, quote(text_of(argument)).text);
    return COMMAND_INVALID;
}

static Command read_flags(int argc, char **argv, const char *values[SETTING_COUNT])
{
    enum { FIRST_SETTING = 256 }; /* past the codes of commands and of getopt's own */
    struct option options[SETTING_COUNT + COMMAND_INVALID] = {0};
    for (int i = 0; i < SETTING_COUNT; i++)
        options[i] = (struct option){table[i].name, required_argument, NULL, FIRST_SETTING + i};
    for (int i = COMMAND_SERVE + 1; i < COMMAND_INVALID; i++)
        options[SETTING_COUNT + i - 1] = (struct option){commands[i].name, no_argument, NULL, i};

    Command command = COMMAND_SERVE;
    optind = 0;
    for (int at = 1, code = 0; (code = getopt_long(argc, argv, "+:h", options, NULL)) != -1;
         at = optind) {
        if (code == '?' || code == ':')
            return refuse_argument(code == '?' ? "unknown flag" : "no value for", argv[at]);
        if (code >= FIRST_SETTING)
            values[code - FIRST_SETTING] = optarg;
        else
            command = code == 'h' ? COMMAND_HELP : (Command)code;
    }
    return optind < argc ? refuse_argument("unexpected argument", argv[optind]) : command;
}

Command settings_read(Settings *settings, int argc, char **argv)
{
    const char *values[SETTING_COUNT] = {0};
    const Command command = read_flags(argc, argv, values);
    if (command != COMMAND_SERVE && command != COMMAND_HEALTH_CHECK)
        return command;
    for (int i = 0; i < SETTING_COUNT; i++)
        if (!resolve(settings, &table[i], values[i]))
            return COMMAND_INVALID;
    return command;
}

void settings_fit(Settings *settings, const Machine *machine)
{
    if (settings->memory_mib == AUTO)
        settings->memory_mib = (int)(machine_usable_memory(machine) / MIB);
    if (settings->workers == AUTO)
        settings->workers = machine_usable_workers(machine, (size_t)settings->memory_mib * MIB);
    if (settings->max_connections == AUTO)
        settings->max_connections = MIN(5 * settings->memory_mib, 10000);
}

void settings_print_help(FILE *out)
{
    static const char *const placeholders[] = {[KIND_TEXT] = "TEXT",
                                               [KIND_ORIGIN] = "ORIGIN",
                                               [KIND_NUMBER] = "N",
                                               [KIND_SWITCH] = "on|off"};
    fputs("\nSettings of the server (a flag overrides its variable):\n", out);
    for (const Setting *setting = table; setting < table + SETTING_COUNT; setting++) {
        Name flag;
        snprintf(flag.text, sizeof flag.text, "%s %s", setting->name, placeholders[setting->kind]);
        fprintf(out, "  --%-22s  %s\n%28s(%s, default %s)\n", flag.text, setting->help, "",
                variable_of(setting).text, setting->preset);
    }
    fputs("\nIn place of serving:\n", out);
    for (int i = COMMAND_SERVE + 1; i < COMMAND_INVALID; i++)
        fprintf(out, "  --%-22s  %s\n", commands[i].name, commands[i].help);
}
