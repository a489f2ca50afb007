// The command line and the standard streams.
#ifndef APP_PLATFORM_TERMINAL_H
#define APP_PLATFORM_TERMINAL_H

#include <stdbool.h>

// Call first. Makes the arguments and the streams UTF-8, with lines that end in LF alone. Either
// stream may then need flushing.
void terminal_prepare(int *argc, char ***argv);
// Whether a person is watching.
bool stderr_is_terminal(void);

#endif
