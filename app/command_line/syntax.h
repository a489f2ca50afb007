// Every command and option, declared once. The parser, --help and the man page all read these.
#ifndef APP_COMMAND_LINE_SYNTAX_H
#define APP_COMMAND_LINE_SYNTAX_H

#include "command_line/options.h"

typedef struct command_syntax {
    const char *name, *operands;
    size_t max_operands;
    const char *summary;
    const char *examples; // lines
} command_syntax;

extern const command_syntax command_syntaxes[COMMAND_COUNT];

typedef enum value_kind {
    VALUE_NONE,     // bool
    VALUE_WORD,     // const char *
    VALUE_SETTING,  // word_list of KEY=VALUE
    VALUE_COUNT,    // uint64_t
    VALUE_POSITIVE, // uint64_t above 0
    VALUE_SEED,     // a count, kept as const char *
    VALUE_MOMENT,   // double, 0 or more
    VALUE_INTERVAL, // double above 0
    VALUE_PATH,     // const char * that ends in one of `choices`
    VALUE_CHOICE,   // int: an index into `choices`
    VALUE_CHOICES,  // unsigned: a bit for each of `choices` in a list with commas
    VALUE_PICTURE,  // picture_size
    VALUE_SIZES,    // count_list
} value_kind;

typedef struct option_syntax {
    const char *name;  // with its dashes
    const char *value; // what stands for the value in the help, or NULL
    value_kind kind;
    size_t offset;     // in `options`
    unsigned commands; // a bit for each command_id that takes it
    const char *help;
    const char *const *choices; // ends with NULL
    const char *short_name;
} option_syntax;

enum { MAX_OPTIONS = 64 };

// Ends with a NULL name. An option that means different things to two commands has two rows.
extern const option_syntax option_syntaxes[MAX_OPTIONS];

static inline bool option_applies(const option_syntax *option, command_id command) {
    return option->commands & (1U << command);
}

#define PROGRAM_SUMMARY "real-time flocks and fluids on OpenCL"
#define PROGRAM_USAGE                                                                              \
    "SCENE is a built-in name or the path of a scene file. The command is `view` unless "          \
    "another is named; `shoal COMMAND --help` lists its options."
#define EXIT_STATUSES                                                                              \
    "0 done; 1 the device, the display or the disk failed; 2 wrong usage or input; 3 the "         \
    "simulation became unstable; 128 + signal when interrupted."

#endif
