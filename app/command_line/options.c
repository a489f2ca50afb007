#include "command_line/options.h"

#include "command_line/values.h"
#include "input/words.h"
#include "status.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define USAGE_ERROR(error, ...) FAIL(error, SHOAL_BAD_INPUT, __VA_ARGS__)

static bool is_exactly(span name, const char *word) {
    return word && strlen(word) == name.length && memcmp(name.start, word, name.length) == 0;
}

// The row that serves the command, else any row of that name, else NULL.
static const option_syntax *find_option(span name, command_id command) {
    const option_syntax *found = NULL;
    for (const option_syntax *option = option_syntaxes; option->name; option++) {
        if ((is_exactly(name, option->name) || is_exactly(name, option->short_name)) &&
            (!found || option_applies(option, command))) {
            found = option;
        }
    }
    return found;
}

static void add_operand(options *opts, const char *word) {
    const bool may_be_command = !opts->command_named && opts->operands.count == 0;
    if (may_be_command && strcmp(word, "help") == 0) {
        opts->help = true;
        return;
    }
    for (int command = 0; may_be_command && command < COMMAND_COUNT; command++) {
        if (strcmp(word, command_syntaxes[command].name) == 0) {
            opts->command = (command_id)command;
            opts->command_named = true;
            return;
        }
    }
    opts->operands.items[opts->operands.count++] = word;
}

const char *command_like(const char *word) {
    nearest_word nearest = {.typed = span_of(word)};
    for (int command = 0; command < COMMAND_COUNT; command++) {
        nearest_word_offer(&nearest, command_syntaxes[command].name);
    }
    return nearest_word_is_close(&nearest) ? nearest.best : NULL;
}

static shoal_status refuse_unknown(span name, command_id command, shoal_error *error) {
    nearest_word nearest = {.typed = name};
    for (const option_syntax *option = option_syntaxes; option->name; option++) {
        if (option_applies(option, command)) {
            nearest_word_offer(&nearest, option->name);
        }
    }
    if (nearest_word_is_close(&nearest)) {
        return USAGE_ERROR(error, "unknown option '%.*s'; did you mean %s?", SPAN_ARGUMENTS(name),
                           nearest.best);
    }
    return USAGE_ERROR(error, "unknown option '%.*s'; `shoal %s --help` lists the options",
                       SPAN_ARGUMENTS(name), command_syntaxes[command].name);
}

static shoal_status apply_option(span name, const char *value, options *opts, shoal_error *error) {
    const option_syntax *option = find_option(name, opts->command);
    const char *command = command_syntaxes[opts->command].name;
    if (!option) {
        return refuse_unknown(name, opts->command, error);
    }
    if (!option_applies(option, opts->command)) {
        return USAGE_ERROR(error,
                           "`shoal %s` does not take %s; `shoal %s --help` lists its options",
                           command, option->name, command);
    }
    if (option->value && !(value && *value)) {
        return USAGE_ERROR(error, "%s needs a value: %s %s", option->name, option->name,
                           option->value);
    }
    if (!option->value && value) {
        return USAGE_ERROR(error, "%s takes no value", option->name);
    }
    shoal_error cause;
    if (value_read(option, value, opts, &cause) != SHOAL_OK) {
        return USAGE_ERROR(error, "%s%s%s: %s", option->short_name ? option->short_name : "",
                           option->short_name ? ", " : "", option->name, cause.message);
    }
    return SHOAL_OK;
}

// `shoal rnu flock` names no command, and so seems to have two scenes.
static shoal_status check_command(const options *opts, shoal_error *error) {
    const char **operands = opts->operands.items;
    const char *meant = opts->operands.count > 1 ? command_like(operands[0]) : NULL;
    return meant ? USAGE_ERROR(error, "unknown command '%s'; did you mean %s?", operands[0], meant)
                 : SHOAL_OK;
}

static shoal_status check_operand_count(const options *opts, shoal_error *error) {
    const command_syntax *syntax = &command_syntaxes[opts->command];
    const char **operands = opts->operands.items;
    if (opts->operands.count <= syntax->max_operands) {
        return SHOAL_OK;
    }
    const char *extra = operands[syntax->max_operands];
    if (syntax->max_operands > 0 && has_suffix(extra, ".cl")) {
        return USAGE_ERROR(error, "unexpected argument '%s'; give a rule as --rule %s", extra,
                           extra);
    }
    if (!opts->command_named) {
        return USAGE_ERROR(error, "unknown command '%s'; `shoal --help` lists the commands",
                           operands[0]);
    }
    return USAGE_ERROR(error, "unexpected argument '%s'; usage: shoal %s %s", extra, syntax->name,
                       syntax->operands);
}

// `shoal pool-1.ckpt` opens what the window saved.
static void take_checkpoint_operand(options *opts) {
    if ((opts->command == COMMAND_VIEW || opts->command == COMMAND_RUN) && !opts->resume &&
        opts->operands.count == 1 && has_suffix(opts->operands.items[0], CHECKPOINT_SUFFIX)) {
        opts->resume = opts->operands.items[--opts->operands.count];
    }
}

static shoal_status check_combinations(const options *opts, shoal_error *error) {
    const bool no_scene = opts->operands.count == 0;
    const struct {
        bool broken;
        const char *rule;
    } rules[] = {
        {opts->command == COMMAND_RUN && no_scene && !opts->resume,
         "`shoal run` needs a SCENE or --resume; `shoal scenes` lists the built-in scenes"},
        {opts->command == COMMAND_CHECK && no_scene,
         "`shoal check` needs a SCENE; `shoal scenes` lists the built-in scenes"},
        {opts->command == COMMAND_SWEEP && no_scene,
         "`shoal sweep` needs a SCENE; `shoal scenes` lists the built-in scenes"},
        {opts->command == COMMAND_SWEEP && !opts->out,
         "`shoal sweep` needs --out DIR to write runs.csv into"},
        {opts->command == COMMAND_MEASURE && no_scene,
         "`shoal measure` needs a DIR, the --out folder of a run with --every"},
        {opts->seed && opts->seeds, "give --seed or --seeds, not both"},
        {opts->every > 0 && !opts->out, "--every needs --out DIR to write the frames into"},
        {opts->formats && opts->every == 0,
         "--format is for frames, which need --out DIR --every T"},
        {opts->checkpoint_every > 0 && !opts->checkpoint,
         "--checkpoint-every needs --checkpoint FILE"},
        {opts->json && opts->csv, "give --json or --csv, not both"},
        {opts->particles && opts->sizes.count, "give -n or --sizes, not both"},
        {opts->command == COMMAND_BENCH && opts->time <= opts->from,
         "--time must be later than --from"},
    };
    for (size_t i = 0; i < LENGTH_OF(rules); i++) {
        if (rules[i].broken) {
            return USAGE_ERROR(error, "%s", rules[i].rule);
        }
    }
    return SHOAL_OK;
}

// The options as getopt_long wants them.
typedef struct grammar {
    char letters[2 * MAX_OPTIONS];
    struct option rows[MAX_OPTIONS];
} grammar;

enum { OPERAND = 1 }; // getopt_long's code for one

static grammar grammar_of_options(void) {
    grammar g = {.letters = "-:"}; // operands come in their place, and getopt prints nothing
    for (size_t i = 0, length = strlen(g.letters); option_syntaxes[i].name; i++) {
        const option_syntax *o = &option_syntaxes[i];
        g.rows[i] = (struct option){o->name + 2, .has_arg = o->value != NULL};
        if (o->short_name) {
            length +=
                (size_t)sprintf(g.letters + length, o->value ? "%s:" : "%s", o->short_name + 1);
        }
    }
    return g;
}

// `code` is what getopt_long made of `word`. A long name is taken as it was typed, so that no
// abbreviation passes which a later option would make ambiguous.
static shoal_status take_option(int code, const char *word, options *opts, shoal_error *error) {
    const char letter[] = {'-', (char)code, 0}, *equals = strchr(word, '=');
    const span name = is_letter((char)code) ? span_of(letter) : (span){word, strcspn(word, "=")};
    const char *value = code == '?' || code == ':' ? equals : optarg; // MinGW's is ':' for --json=1
    if (value && value == equals) {
        value++; // as in -n=2k
    } else if (value && !equals && strncmp(value, "--", 2) == 0) {
        apply_option(span_of(value), NULL, opts, NULL); // `--out --help` names no folder
        value = NULL;
    }
    return apply_option(name, value, opts, error);
}

// Operands come first, since the command decides what an option means. --help and --version are
// answered whatever else is wrong.
static shoal_status read_arguments(int argc, char **argv, options *opts, shoal_error *error) {
    const grammar g = grammar_of_options();
    for (int code; (code = getopt_long(argc, argv, g.letters, g.rows, NULL)) != -1;) {
        if (code == OPERAND) {
            add_operand(opts, optarg);
        }
    }
    while (optind < argc) { // those after "--"
        add_operand(opts, argv[optind++]);
    }
    shoal_status status = opts->command_named ? SHOAL_OK : check_command(opts, error);
    optind = 0; // from the start again
    for (int code, at = 1; (code = getopt_long(argc, argv, g.letters, g.rows, NULL)) != -1;
         at = optind) {
        if (code != OPERAND &&
            take_option(code, argv[at], opts, status == SHOAL_OK ? error : NULL) != SHOAL_OK) {
            status = SHOAL_BAD_INPUT;
        }
    }
    if (opts->help || opts->version) {
        return SHOAL_OK;
    }
    TRY(status);
    TRY(check_operand_count(opts, error));
    take_checkpoint_operand(opts);
    return check_combinations(opts, error);
}

shoal_status options_parse(int argc, char **argv, options *opts, shoal_error *error) {
    *opts = (options){
        .steps = NO_STEP_LIMIT, .time = INFINITY, .sort = SORT_NOT_GIVEN, .fps = 30, .warmup = 20};
    const size_t most = (size_t)argc + 1;
    opts->operands.items = calloc(most, sizeof(const char *));
    opts->settings.items = calloc(most, sizeof(const char *));
    opts->variations.items = calloc(most, sizeof(const char *));
    const shoal_status status =
        opts->operands.items && opts->settings.items && opts->variations.items
            ? read_arguments(argc, argv, opts, error)
            : FAIL_NO_MEMORY(error);
    if (opts->every > 0 && !opts->formats) {
        opts->formats = FORMAT_VTP;
    }
    return status;
}

void options_free(options *opts) {
    free(opts->operands.items);
    free(opts->settings.items);
    free(opts->variations.items);
}

bool options_export_volume(const options *opts) {
    const char *file = opts->export_file ? opts->export_file : "";
    return has_suffix(file, ".stl") || has_suffix(file, ".obj") || has_suffix(file, ".vti");
}
