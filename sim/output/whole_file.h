// A file that appears whole or not at all: it is written under a hidden name in the same folder,
// and renamed once complete. A device or a pipe is written directly.
#ifndef SIM_OUTPUT_WHOLE_FILE_H
#define SIM_OUTPUT_WHOLE_FILE_H

#include "platform/paths.h"

#include <shoal/status.h>

typedef struct whole_file {
    FILE *stream;
    path_text name;      // as the user gave it
    path_text target;    // where a link leads
    path_text temporary; // empty for a device
} whole_file;

shoal_status whole_file_open(whole_file *file, const char *path, shoal_error *error);
// The same, for a program that goes by the temporary file's extension, such as ".mp4".
shoal_status whole_file_open_ending(whole_file *file, const char *path, const char *ending,
                                    shoal_error *error);
// Finds any write that failed, and moves the file into place only if none did.
shoal_status whole_file_commit(whole_file *file, shoal_error *error);
// The same, but a power cut before it returns leaves the old file or the new one, and after it
// the new one.
shoal_status whole_file_commit_durably(whole_file *file, shoal_error *error);
// Leaves whatever was at the path before. Safe on a zeroed or a committed file.
void whole_file_discard(whole_file *file);

shoal_status whole_file_write(const char *path, const char *bytes, size_t size, shoal_error *error);
// Finds out whether the file could be written, and leaves nothing behind.
shoal_status whole_file_check(const char *path, shoal_error *error);
// Removes what runs that were killed had written of this file, or of any file in this folder.
void whole_file_sweep(const char *path);
// Keeps other claims off the path until `claim` is discarded, or the process ends. False if
// another holds it.
bool whole_file_claim(whole_file *claim, const char *path);

// Describes errno.
shoal_status fail_to_write(const char *path, shoal_error *error);

#endif
