// What standard C cannot do with files and folders. A call that fails sets errno.
#ifndef SIM_PLATFORM_PATHS_H
#define SIM_PLATFORM_PATHS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct path_text {
    char text[4096];
} path_text;

typedef enum path_kind { PATH_ABSENT, PATH_FILE, PATH_FOLDER, PATH_DEVICE } path_kind;

// Follows links. Pipes count as devices.
path_kind path_kind_of(const char *path);
bool path_is_pipe(const char *path);
// 0 for a file that is absent.
uint64_t path_size(const char *path);
bool path_is_writable(const char *path);

// From the root or from a drive, since a scene may have been written on any system.
bool path_is_absolute(const char *path);
// What follows the last separator.
const char *path_name(const char *path);
// Empty where the result would be too long, so that no file can be opened by it.
path_text path_join(const char *folder, const char *name);
// Absolute and without links, as far as the file or its folder exists.
path_text path_resolved(const char *path);

// Makes the missing parents too.
bool folder_create(const char *path);
// Calls `visit` with the name of each entry, which it may remove.
bool folder_list(const char *path, void (*visit)(void *user, const char *name), void *user);

// Fails with EEXIST in place of opening a file, or following a link, that is already there.
FILE *file_create_new(const char *path);
bool file_truncate(const char *path, uint64_t size);
// Returns once the bytes would survive a power cut.
bool file_sync(FILE *stream);
// In one step: at no moment is `to` absent. It keeps its permissions.
bool file_replace(const char *from, const char *to);

#endif
