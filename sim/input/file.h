// Reading users' files.
#ifndef SIM_INPUT_FILE_H
#define SIM_INPUT_FILE_H

#include "input/spool.h"
#include "status.h"

#include <stdio.h>

#define ANY_SIZE (SIZE_MAX / 2) // as a `limit`

// To read bytes. NULL unless it is a regular file, since a pipe would make the caller wait.
FILE *file_open_regular(const char *path);
// Appends a whole file or pipe of at most `limit` bytes. On success `bytes->data` is not NULL.
shoal_status file_read(const char *path, size_t limit, text *bytes, shoal_error *error);
// The same into a spool, which it closes.
shoal_status file_spool(const char *path, size_t limit, spool *bytes, shoal_error *error);
// Reads the first bytes of a regular file, and returns its size; 0 if it has fewer or is no such
// file.
uint64_t file_peek(const char *path, char *head, size_t length);
bool file_exists(const char *path);

// Appends `path` so that it means the same from any folder. A relative one starts from `folder`,
// and a relative or empty `folder` from the current one. Its separators become slashes, which every
// system reads.
void path_append_absolute(text *absolute, const char *folder, const char *path);
// The path up to and with its last separator.
span path_folder(const char *path);

static inline span span_of_text(const text *t) {
    return (span){t->data ? t->data : "", t->length};
}

#endif
