// Another program, fed through a pipe. No shell sees the arguments.
#ifndef APP_PLATFORM_PROCESS_H
#define APP_PLATFORM_PROCESS_H

#include <stdbool.h>
#include <stdio.h>

typedef struct process {
    FILE *input;
    long id;
} process;

// `arguments` ends with NULL, and its first is looked for on the PATH. The program's output goes
// to our stderr, and Ctrl+C does not reach it, so it can finish its file. A failure sets errno.
bool process_start(process *child, const char *const *arguments);
// Closes the pipe and waits. Returns whether all was written and the program succeeded.
bool process_finish(process *child);

// A file for other programs to pass data through, which has no name in its folder, and so is gone
// once it is closed or we are killed. Programs started meanwhile open it as `path`.
typedef struct shared_file {
    int descriptor;
    char path[32];
} shared_file;

// A failure sets errno.
bool shared_file_open(shared_file *file, const char *folder);
// Safe on a zeroed file.
void shared_file_close(shared_file *file);

#endif
