#include "platform/paths.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *errno_text(void) {
    return strerror(errno);
}

path_kind path_kind_of(const char *path) {
    struct stat about;
    if (stat(path, &about) != 0) {
        return PATH_ABSENT;
    }
    return S_ISREG(about.st_mode) ? PATH_FILE : S_ISDIR(about.st_mode) ? PATH_FOLDER : PATH_DEVICE;
}

bool path_is_pipe(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && (S_ISFIFO(about.st_mode) || S_ISSOCK(about.st_mode));
}

uint64_t path_size(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 ? (uint64_t)about.st_size : 0;
}

bool path_is_writable(const char *path) {
    return access(path, W_OK) == 0;
}

file_id file_id_of(const char *path) {
    struct stat about;
    const bool is_file = path && stat(path, &about) == 0 && S_ISREG(about.st_mode);
    return is_file ? (file_id){about.st_dev, about.st_ino} : (file_id){0};
}

bool path_separates(const char *path, const char *at) {
    (void)path;
    return *at == '/';
}

path_text path_folded(const char *path) {
    return path_join("", path);
}

path_text path_resolved(const char *path) {
    char *whole = realpath(path, NULL);
    char *parent = whole ? NULL : realpath(path_parent(path).text, NULL);
    const path_text resolved =
        parent ? path_join(parent, path_name(path)) : path_join("", whole ? whole : path);
    free(whole);
    free(parent);
    return resolved;
}

bool folder_create_one(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool folder_list(const char *path, void (*visit)(void *user, const char *name), void *user) {
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        visit(user, entry->d_name);
    }
    return closedir(folder) == 0;
}

FILE *file_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool file_seek(FILE *stream, uint64_t offset) {
    return fseeko(stream, (off_t)offset, SEEK_SET) == 0;
}

bool file_remove(const char *path) {
    return remove(path) == 0;
}

bool file_truncate(const char *path, uint64_t size) {
    return truncate(path, (off_t)size) == 0;
}

bool file_flush(FILE *stream) {
    return fflush(stream) == 0 && !ferror(stream) && close(dup(fileno(stream))) == 0;
}

bool path_sync(const char *path) {
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return errno == ENOENT || errno == EACCES;
    }
    const bool synced = fsync(file) == 0 || errno == EINVAL;
    return close(file) == 0 && synced;
}

bool file_replace(const char *from, const char *to) {
    struct stat old;
    if (stat(to, &old) == 0) {
        chmod(from, old.st_mode & 0777);
    }
    return rename(from, to) == 0;
}
