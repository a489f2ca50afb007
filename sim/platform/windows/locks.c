// Having a file open is the lock: nobody else can then open it for themselves alone.
#include "platform/locks.h"

#include "platform/windows/wide.h"

#include <errno.h>

void file_remove_if_abandoned(const char *path) {
    wide_path wide;
    if (wide_path_of(path, &wide)) {
        HANDLE file = CreateFileW(wide.text, DELETE, 0, NULL, OPEN_EXISTING,
                                  FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT, NULL);
        if (file != INVALID_HANDLE_VALUE) {
            CloseHandle(file);
        }
    }
}

// A file that has been removed but is still open keeps its name, and denies all access.
static bool is_listed(const char *path) {
    wide_path wide;
    WIN32_FIND_DATAW entry;
    HANDLE search =
        wide_path_of(path, &wide) ? FindFirstFileW(wide.text, &entry) : INVALID_HANDLE_VALUE;
    return search != INVALID_HANDLE_VALUE && FindClose(search);
}

FILE *file_create_locked(const char *path) {
    file_remove_if_abandoned(path);
    HANDLE file = wide_open(path, GENERIC_WRITE, CREATE_NEW, FILE_FLAG_OPEN_REPARSE_POINT);
    if (file == INVALID_HANDLE_VALUE && (errno == EBUSY || (errno == EACCES && is_listed(path)))) {
        errno = EEXIST;
    }
    return stream_of_handle(file, "wb");
}
