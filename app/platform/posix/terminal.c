#include "platform/terminal.h"

#include <unistd.h>

// They are bytes here, which pass through unchanged.
void terminal_prepare(int *argc, char ***argv) { // NOLINT(readability-non-const-parameter)
    (void)argc;
    (void)argv;
}

bool stderr_is_terminal(void) {
    return isatty(STDERR_FILENO);
}
