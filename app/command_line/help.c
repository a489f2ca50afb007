#include "command_line/help.h"

#include "command_line/syntax.h"
#include "report/prose.h"

#include <stdio.h>
#include <string.h>

enum { HELP_COLUMN = 28 };

static void print_entry(int printed, const char *help) {
    printf("%*s", printed < HELP_COLUMN ? HELP_COLUMN - printed : 1, "");
    print_wrapped(help, HELP_COLUMN);
}

static void print_option(const option_syntax *option) {
    const char *short_name = option->short_name;
    print_entry(printf("  %s%s%s %s", short_name ? short_name : "", short_name ? ", " : "",
                       option->name, option->value ? option->value : ""),
                option->help);
}

// Leaves out the options of `except`, which is COMMAND_COUNT for none.
static void print_options(command_id command, command_id except) {
    for (const option_syntax *option = option_syntaxes; option->name; option++) {
        if (option_applies(option, command) && !option_applies(option, except)) {
            print_option(option);
        }
    }
}

static void print_examples(const char *lines, size_t most) {
    for (size_t i = 0; i < most && *lines; i++) {
        const int length = (int)strcspn(lines, "\n");
        printf("  %.*s\n", length, lines);
        lines += length + 1;
    }
}

void print_command_help(command_id command) {
    const command_syntax *syntax = &command_syntaxes[command];
    printf("Usage: shoal %s %s%s[OPTIONS]\n\n%s.\n\nOptions:\n", syntax->name, syntax->operands,
           *syntax->operands ? " " : "", syntax->summary);
    print_options(command, COMMAND_COUNT);
    printf("\nExamples:\n");
    print_examples(syntax->examples, SIZE_MAX);
}

void print_program_help(void) {
    printf("shoal: " PROGRAM_SUMMARY "\n\nUsage: shoal [COMMAND] [SCENE] [OPTIONS]\n\n");
    print_wrapped(PROGRAM_USAGE, 0);
    printf("\nCommands:\n");
    for (int command = 0; command < COMMAND_COUNT; command++) {
        const command_syntax *syntax = &command_syntaxes[command];
        print_entry(printf("  %s %s", syntax->name, syntax->operands), syntax->summary);
    }
    printf("\nOptions of view and run:\n");
    print_options(COMMAND_RUN, COMMAND_COUNT);
    printf("\nOptions of view alone:\n");
    print_options(COMMAND_VIEW, COMMAND_RUN);
    printf("\nExamples:\n");
    for (int command = 0; command < COMMAND_DEVICES; command++) {
        print_examples(command_syntaxes[command].examples, 1);
    }
    printf("\n");
    print_wrapped("Exit status: " EXIT_STATUSES, 0);
}
