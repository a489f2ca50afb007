#include "platform/locks.h"

#include "platform/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// Another process may have removed the file between our opening it and our lock.
static bool is_still_at(int file, const char *path) {
    struct stat about;
    return fstat(file, &about) == 0 &&
           file_ids_match(file_id_of(path), (file_id){about.st_dev, about.st_ino});
}

void file_remove_if_abandoned(const char *path) {
    const int mode = path_is_writable(path) ? O_WRONLY : O_RDONLY; // NFS locks only for writers
    const int file = open(path, mode | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file >= 0) {
        // On a file system with no locks, nothing counts as locked.
        const bool locked = flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        if (!locked && is_still_at(file, path)) {
            unlink(path);
        }
        close(file);
    }
}

FILE *file_create_locked(const char *path) {
    for (;;) {
        file_remove_if_abandoned(path);
        FILE *stream = fopen(path, "wbxe");
        if (!stream) {
            return NULL;
        }
        flock(fileno(stream), LOCK_EX);
        if (is_still_at(fileno(stream), path)) {
            return stream;
        }
        fclose(stream);
    }
}
