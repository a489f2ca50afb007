// What every system does alike with paths. The rest is in posix/ and windows/.
#include "platform/paths.h"

#include <stddef.h>

bool path_is_absolute(const char *path) {
    const bool has_letter = (*path >= 'a' && *path <= 'z') || (*path >= 'A' && *path <= 'Z');
    return path_separates(path, path) || (has_letter && path[1] == ':' && path[2]);
}

const char *path_name(const char *path) {
    const char *name = path;
    for (const char *at = path; *at; at++) {
        name = path_separates(path, at) ? at + 1 : name;
    }
    return name;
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

bool folder_create(const char *path) {
    for (const char *at = path; *at && at - path < (ptrdiff_t)sizeof(path_text); at++) {
        if (path_separates(path, at)) {
            path_text parent;
            snprintf(parent.text, sizeof parent.text, "%.*s", (int)(at + 1 - path), path);
            folder_create_one(parent.text);
        }
    }
    return path_kind_of(path) == PATH_FOLDER || folder_create_one(path);
}
