// Files and folders, by paths in UTF-8, which standard C does not take on every system. A call that
// fails sets errno.
#ifndef SIM_PLATFORM_PATHS_H
#define SIM_PLATFORM_PATHS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct path_text {
    char text[4096];
} path_text;

// The cause of the last failure, for a message.
const char *errno_text(void);

typedef enum path_kind { PATH_ABSENT, PATH_FILE, PATH_FOLDER, PATH_DEVICE } path_kind;

// Follows links. Pipes count as devices.
path_kind path_kind_of(const char *path);
bool path_is_pipe(const char *path);
// 0 for a file that is absent.
uint64_t path_size(const char *path);
bool path_is_writable(const char *path);

// The same for every link to a file and every spelling of its path. Zero unless it is a plain file.
typedef struct file_id {
    uint64_t volume, number;
} file_id;

file_id file_id_of(const char *path);

static inline bool file_ids_match(file_id a, file_id b) {
    return (a.volume || a.number) && a.volume == b.volume && a.number == b.number;
}

// From the root or from a drive, since a scene may have been written on any system.
bool path_is_absolute(const char *path);
// Whether a new name begins after `at`: a slash, and on Windows also a backslash or a drive's
// colon.
bool path_separates(const char *path, const char *at);
// What follows the last separator.
const char *path_name(const char *path);
// What comes before that, as a path of its own.
path_text path_parent(const char *path);
// Empty where the result would be too long, so that no file can be opened by it.
path_text path_join(const char *folder, const char *name);
// For comparing names as the system does: on Windows, in lower case.
path_text path_folded(const char *path);
// Absolute and without links, as far as the file or its folder exists.
path_text path_resolved(const char *path);

bool folder_create_one(const char *path);
// Makes the missing parents too.
bool folder_create(const char *path);
// Calls `visit` with the name of each entry, which it may remove.
bool folder_list(const char *path, void (*visit)(void *user, const char *name), void *user);

// `mode` is "rb", "wb" or "ab".
FILE *file_open(const char *path, const char *mode);
bool file_seek(FILE *stream, uint64_t offset);
// Or an empty folder.
bool file_remove(const char *path);
bool file_truncate(const char *path, uint64_t size);
// Finds every write that failed, also those that a network drive reports only to fclose.
bool file_flush(FILE *stream);
// Returns once a file's bytes, or the names in a folder, would survive a power cut. What is absent
// or may not be read is passed over.
bool path_sync(const char *path);
// In one step: at no moment is `to` absent. It keeps its permissions.
bool file_replace(const char *from, const char *to);

#endif
