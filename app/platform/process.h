// Another program, fed through a pipe. No shell sees the arguments.
#ifndef APP_PLATFORM_PROCESS_H
#define APP_PLATFORM_PROCESS_H

#include "platform/paths.h"

typedef struct process {
    FILE *input;
    intptr_t id;
} process;

// `arguments` ends with NULL, and its first is looked for on the PATH. The program's output goes
// to our stderr, and Ctrl+C does not reach it, so it can finish its file. A failure sets errno.
bool process_start(process *child, const char *const *arguments);
// Closes the pipe and waits. Returns whether all was written and the program succeeded.
bool process_finish(process *child);

// A file for other programs to pass data through, which is gone once it is closed. Programs started
// meanwhile open it as `path`. Only on Windows does it outlast a kill, until the next in its
// folder.
typedef struct shared_file {
    FILE *stream;
    char path[sizeof(path_text)];
} shared_file;

// A failure sets errno.
bool shared_file_open(shared_file *file, const char *folder);
// Safe on a zeroed file.
void shared_file_close(shared_file *file);

#endif
