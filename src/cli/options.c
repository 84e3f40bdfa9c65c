#include "cli/options.h"

#include "base/text.h"

#include <string.h>

static const struct {
    const char *name, *letter, *argument, *help;
} flags[OPTION_COUNT] = {
    [OPTION_CONFIG] = {"--config", "-c", "CONFIG", "SCALE-Sim's config; without one, 32x32 ws"},
    [OPTION_TOPOLOGY] = {"--topology", "-t", "TOPOLOGY",
                         "SCALE-Sim's topology, or a network from `systole list`"},
    [OPTION_KIND] = {"--input", "-i", "KIND", "conv or gemm; by default the header tells"},
    [OPTION_REPORTS] = {"--reports", "-p", "DIR", "write DIR/run_name/COMPUTE_REPORT.csv"},
    [OPTION_VALUES] = {"--values", NULL, NULL, "step every register, on seeded data"},
    [OPTION_SET] = {"--set", NULL, "KEY=VALUE", "override a scene key, as in array.rows=8"},
    [OPTION_EXECUTE] = {"--execute", "-x", "COMMANDS",
                        "run commands first, as in 'goto 9; zoom out'"},
    [OPTION_JSON] = {"--json", NULL, NULL, "print JSON"},
    [OPTION_VARY] = {"--vary", NULL, "KEY=VALUES", "as in array.rows=2,4,8 or batch=1..64:x2"},
    [OPTION_PLOT] = {"--plot", NULL, "EXPR", "a counter or an expression; utilisation by default"},
    [OPTION_JOBS] = {"--jobs", NULL, "N", "runs at a time; one for each processor by default"},
    [OPTION_SAVE] = {"--save", NULL, "NAME=FILE",
                     "write c, a, b, pixel or a buffer (.csv .npy .bin .hex .png)"},
    [OPTION_ERROR] = {"--error", NULL, NULL, "report the error against double precision"},
    [OPTION_AT] = {"--at", NULL, "CYCLE", "the cycle to show, or `end`"},
    [OPTION_SIZE] = {"--size", NULL, "WxH", "columns and rows; 80x24 by default"},
    [OPTION_FROM] = {"--from", NULL, "CYCLE", "record from this cycle"},
    [OPTION_TO] = {"--to", NULL, "CYCLE", "record up to this cycle"},
    [OPTION_FPS] = {"--fps", NULL, "N", "frames a second, at most; 10 in a GIF, 30 in a cast"},
    [OPTION_FONT] = {"--font", NULL, "NAME", "a font's family or file, for pictures"},
    [OPTION_SCALE] = {"--scale", NULL, "N", "the size of pictures; 1 by default"},
    [OPTION_BARE] = {"--bare", NULL, NULL, "leave out the hints about keys"},
    [OPTION_PRESENT] = {"--present", NULL, NULL, "large and plain, for the back of the room"},
    [OPTION_PART] = {"--part", NULL, "PART", "array or dispatch"},
    [OPTION_OUTPUT] = {"--output", "-o", "FILE", "where to write; standard output by default"},
    [OPTION_SEED] = {"--seed", NULL, "N", "chooses the numbers; 1 by default"},
    [OPTION_KEY] = {"--key", NULL, "FILE", "write the answer key to a file of its own"},
    [OPTION_MAP] = {"--map", NULL, "FILE", "which signals are which PE's a, b and psum"},
    [OPTION_CLOCK] = {"--clock", NULL, "SIGNAL", "the dump's clock, as in tb.clk"},
    [OPTION_VIEW] = {"--view", NULL, NULL, "show it in the live view"},
    [OPTION_CHIP] = {"--chip", NULL, "CHIP", "by default r600, or cypress for a kernel"},
    [OPTION_STAGE] = {"--stage", NULL, "STAGE", "pixel (the default), vertex or geometry"},
    [OPTION_ENTRY] = {"--entry", NULL, "NAME", "which of several kernels"},
    [OPTION_THEME] = {"--theme", NULL, "NAME", "auto, dark, light, contrast or mono"},
    [OPTION_ASCII] = {"--ascii", NULL, NULL, "draw with ASCII only"},
    [OPTION_HISTORY] = {"--history", NULL, "SIZE", "memory for going back; 256MiB by default"},
    [OPTION_HELP] = {"--help", "-h", NULL, "show this help"},
    [OPTION_VERSION] = {"--version", NULL, NULL, "show the version"},
};

static bool accepts(const Subcommand *subcommand, int option) {
    return option >= OPTION_HELP || (subcommand->accepted >> option & 1);
}

static bool find_flag(const Subcommand *subcommand, const char *name, int *option, Error *error) {
    Suggestion suggestion = {.given = name};
    for (*option = 0; *option < OPTION_COUNT; ++*option) {
        if (!accepts(subcommand, *option))
            continue;
        const char *letter = flags[*option].letter;
        if (strcmp(name, flags[*option].name) == 0 || (letter && strcmp(name, letter) == 0))
            return true;
        text_consider(&suggestion, flags[*option].name);
    }
    return FAIL(error, NOWHERE, "`systole%s%s` has no option %s; %s", *subcommand->name ? " " : "",
                subcommand->name, name, text_advice(&suggestion));
}

/* Moves `*next` past a value that is a word of its own. */
static bool take_flag(Options *options, const char *word, char ***next, Error *error) {
    const size_t length = word[1] == '-' ? strcspn(word, "=") : 2;
    int option = 0;
    if (!find_flag(options->subcommand, text_word("%.*s", (int)length, word).text, &option, error))
        return false;
    const char *value = word + length + (word[length] == '=');
    if (flags[option].argument && !word[length])
        value = **next ? *(*next)++ : NULL;
    if (!value || (!flags[option].argument && word[length]))
        return FAIL(error, NOWHERE, "%s takes %s; see --help", flags[option].name,
                    value ? "no value" : flags[option].argument);
    if (options->given[option].count == OPTION_MAX_REPEATS)
        return FAIL(error, NOWHERE, "%s is given over %d times; use fewer", word,
                    OPTION_MAX_REPEATS);
    options->given[option].values[options->given[option].count++] = value;
    return true;
}

static bool too_many(const Options *options, const Subcommand *subcommands, const char *word,
                     Error *error) {
    Suggestion suggestion = {.given = options->operand};
    if (options->subcommand != subcommands)
        return FAIL(error, NOWHERE, "`%s` is one word too many; write `systole %s %s`", word,
                    options->subcommand->name, options->subcommand->usage);
    for (const Subcommand *known = subcommands + 1; known->name; known++)
        text_consider(&suggestion, known->name);
    return FAIL(error, NOWHERE, "`%s` is not a subcommand; %s", options->operand,
                text_advice(&suggestion));
}

/* The subcommand is the first word that is neither a flag nor a flag's value. */
static char **find_subcommand(Options *options, const Subcommand *subcommands, char **word) {
    for (; *word && **word == '-' && strcmp(*word, "--") != 0; word++)
        for (int option = 0; option < OPTION_COUNT; option++)
            if (flags[option].argument && word[1] &&
                (strcmp(*word, flags[option].name) == 0 ||
                 (flags[option].letter && strcmp(*word, flags[option].letter) == 0))) {
                word++;
                break;
            }
    options->subcommand = subcommands;
    for (const Subcommand *known = subcommands + 1; *word && known->name; known++)
        if (strcmp(*word, known->name) == 0)
            options->subcommand = known;
    return options->subcommand == subcommands ? NULL : word;
}

bool options_parse(Options *options, const Subcommand *subcommands, int argc, char **argv,
                   Error *error) {
    char **const name = find_subcommand(options, subcommands, argv + (argc > 0));
    const Subcommand *subcommand = options->subcommand;
    int operands = 0;
    bool flags_ended = false;
    for (char **next = argv + (argc > 0); *next;) {
        const bool is_name = next == name;
        const char *word = *next++;
        if (!flags_ended && strcmp(word, "--") == 0) {
            flags_ended = true;
        } else if (!flags_ended && word[0] == '-' && word[1]) {
            if (!take_flag(options, word, &next, error))
                return false;
        } else if (!is_name) {
            if (++operands > subcommand->most_operands)
                return too_many(options, subcommands, word, error);
            *(operands == 1 ? &options->operand : &options->second_operand) = word;
        }
    }
    return operands >= subcommand->least_operands || options_value(options, OPTION_HELP) ||
           options_value(options, OPTION_VERSION) ||
           FAIL(error, NOWHERE, "`%s` needs a %s%s; try `%s`", subcommand->name,
                strstr(subcommand->usage, "SOURCE") || strstr(subcommand->usage, "FILE") ? "file"
                                                                                         : "scene",
                subcommand->least_operands > 1 ? " and a dump" : "", subcommand->example);
}

const char *options_value(const Options *options, Option option) {
    const int count = options->given[option].count;
    return count ? options->given[option].values[count - 1] : NULL;
}

void options_print_help(const Options *options, const Subcommand *subcommands, FILE *out) {
    const Subcommand *chosen = options->subcommand;
    if (chosen == subcommands)
        fputs("systole: watch a systolic array and a wavefront dispatcher, cycle by cycle.\n\n",
              out);
    for (const Subcommand *each = subcommands; each->name; each++)
        if (each == chosen || chosen == subcommands)
            fprintf(
                out, "  %-24s %s\n",
                text_word("systole %s%s%s", each->name, *each->name ? " " : "", each->usage).text,
                each->summary);
    if (chosen == subcommands)
        fputs("\nSCENE is a YAML file or a name from `systole list`.\n"
              "Each subcommand has its own --help. In the live view, press ? for the keys.\n",
              out);
    fputs("\nOptions:\n", out);
    for (int option = 0; option < OPTION_COUNT; option++)
        if (accepts(chosen, option))
            fprintf(out, "  %-24s %s\n",
                    text_word("%s %s",
                              flags[option].letter ? flags[option].letter : flags[option].name,
                              flags[option].argument ? flags[option].argument : "")
                        .text,
                    flags[option].help);
    fprintf(out, "\nExample:\n  %s\n", chosen->example);
}
