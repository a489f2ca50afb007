#include "platform/paths.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

bool path_is_absolute(const char *path) {
    const bool has_letter = (*path >= 'a' && *path <= 'z') || (*path >= 'A' && *path <= 'Z');
    return *path == '/' || (has_letter && path[1] == ':' && path[2]);
}

const char *path_name(const char *path) {
    const char *separator = strrchr(path, '/');
    return separator ? separator + 1 : path;
}

path_text path_parent(const char *path) {
    path_text folder;
    snprintf(folder.text, sizeof folder.text, "%.*s.", (int)(path_name(path) - path), path);
    return folder;
}

path_text path_join(const char *folder, const char *name) {
    path_text joined;
    const char *separator = *path_name(folder) ? "/" : "";
    const int length = snprintf(joined.text, sizeof joined.text, "%s%s%s", folder, separator, name);
    if (length < 0 || (size_t)length >= sizeof joined.text) {
        joined.text[0] = '\0';
    }
    return joined;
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

bool folder_create(const char *path) {
    path_text parent = path_join("", path);
    for (char *at = parent.text; *at; at++) {
        if (*at == '/' && at > parent.text) {
            *at = '\0';
            mkdir(parent.text, 0777);
            *at = '/';
        }
    }
    return path_kind_of(path) == PATH_FOLDER || mkdir(path, 0777) == 0;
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
