#include "platform/windows/wide.h"

#include "status.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <wchar.h>

#define DEVICE_PREFIX L"\\\\.\\"
#define LONG_PREFIX L"\\\\?\\"
#define LONG_SHARE_PREFIX LONG_PREFIX L"UNC"

enum { LONGEST_PLAIN_PATH = MAX_PATH - 13 }; // a folder must leave room for a name of 8.3 letters

static int errno_of(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_NOT_READY:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return EBUSY;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    default:
        return EIO;
    }
}

bool succeeded(bool ok) {
    if (!ok) {
        errno = errno_of(GetLastError());
    }
    return ok;
}

static bool starts_with(const wchar_t *wide, const wchar_t *prefix) {
    return wcsncmp(wide, prefix, wcslen(prefix)) == 0;
}

bool wide_path_is_device(const wide_path *wide) {
    return starts_with(wide->text, DEVICE_PREFIX);
}

// `length` leaves room for it.
static void add_long_prefix(wchar_t *path, size_t length) {
    const bool is_share = path[0] == L'\\';
    const wchar_t *prefix = is_share ? LONG_SHARE_PREFIX : LONG_PREFIX;
    wmemmove(path + wcslen(prefix), path + is_share, length + 1 - is_share);
    wmemcpy(path, prefix, wcslen(prefix));
}

bool wide_path_of(const char *path, wide_path *wide) {
    enum { ROOM = LENGTH_OF(wide->text) - LENGTH_OF(LONG_SHARE_PREFIX) };
    wide_path given;
    if (!succeeded(
            MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given.text, ROOM))) {
        return false;
    }
    const DWORD length = GetFullPathNameW(given.text, ROOM, wide->text, NULL);
    if (length == 0 || length >= ROOM) {
        errno = length ? ENAMETOOLONG : ENOENT;
        return false;
    }
    if (wide_path_is_device(wide) || starts_with(wide->text, LONG_PREFIX)) {
        return true;
    }
    if (wcschr(wide->text + 2, L':')) { // which would name a hidden stream within another file
        errno = EILSEQ;
        return false;
    }
    if (length > LONGEST_PLAIN_PATH) {
        add_long_prefix(wide->text, length);
    }
    return true;
}

path_text narrow_path(const wchar_t *wide) {
    const bool is_share = starts_with(wide, LONG_SHARE_PREFIX L"\\");
    wide += is_share                         ? wcslen(LONG_SHARE_PREFIX)
            : starts_with(wide, LONG_PREFIX) ? wcslen(LONG_PREFIX)
                                             : 0;
    path_text path = {"\\"};
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, path.text + is_share, sizeof path.text - 1, NULL,
                             NULL)) {
        path.text[0] = '\0';
    }
    return path;
}

HANDLE wide_open(const char *path, DWORD access, DWORD disposition, DWORD flags) {
    wide_path wide;
    if (!wide_path_of(path, &wide)) {
        return INVALID_HANDLE_VALUE;
    }
    HANDLE file =
        CreateFileW(wide.text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    wide_path_is_device(&wide) ? OPEN_EXISTING : disposition, flags, NULL);
    succeeded(file != INVALID_HANDLE_VALUE);
    return file;
}

FILE *stream_of_handle(HANDLE file, const char *mode) {
    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    const int descriptor =
        _open_osfhandle((intptr_t)file, _O_BINARY | _O_NOINHERIT | (*mode == 'a' ? _O_APPEND : 0));
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
    if (!stream) {
        (void)(descriptor < 0 ? CloseHandle(file) : _close(descriptor));
    }
    return stream;
}
