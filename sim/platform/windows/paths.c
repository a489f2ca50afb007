#include "platform/paths.h"

#include "platform/windows/wide.h"
#include "status.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>

#define PIPE_PREFIX L"\\\\.\\pipe\\"

// A virus scanner or an indexer may hold a new file for a moment.
enum { REPLACE_ATTEMPTS = 20, REPLACE_PAUSE_MS = 50 };

const char *errno_text(void) {
    return errno == EBUSY    ? "another program has it open"
           : errno == EILSEQ ? "Windows does not allow such a name"
                             : strerror(errno);
}

// A file or a folder, through any links.
static HANDLE open_existing(const char *path, DWORD access) {
    return wide_open(path, access, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

static bool close_after(HANDLE file, bool ok) {
    CloseHandle(file);
    return ok;
}

// Opening a pipe just to look at it would use it up.
static bool names_device(const char *path) {
    wide_path wide;
    return wide_path_of(path, &wide) && wide_path_is_device(&wide);
}

// `about` is zero unless it is a file.
static path_kind examine(const char *path, BY_HANDLE_FILE_INFORMATION *about) {
    *about = (BY_HANDLE_FILE_INFORMATION){0};
    if (names_device(path)) {
        return PATH_DEVICE;
    }
    HANDLE file = open_existing(path, FILE_READ_ATTRIBUTES);
    if (file == INVALID_HANDLE_VALUE) {
        return PATH_ABSENT;
    }
    BY_HANDLE_FILE_INFORMATION found;
    const bool is_on_disk =
        GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found);
    CloseHandle(file);
    if (!is_on_disk || found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        return is_on_disk ? PATH_FOLDER : PATH_DEVICE;
    }
    *about = found;
    return PATH_FILE;
}

path_kind path_kind_of(const char *path) {
    return examine(path, &(BY_HANDLE_FILE_INFORMATION){0});
}

bool path_is_pipe(const char *path) {
    wide_path wide;
    return wide_path_of(path, &wide) && _wcsnicmp(wide.text, PIPE_PREFIX, wcslen(PIPE_PREFIX)) == 0;
}

uint64_t path_size(const char *path) {
    BY_HANDLE_FILE_INFORMATION about;
    examine(path, &about);
    return (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow;
}

bool path_is_writable(const char *path) {
    if (names_device(path)) {
        return true;
    }
    HANDLE file = open_existing(path, FILE_WRITE_DATA); // of a folder, the right to add files
    return file != INVALID_HANDLE_VALUE && close_after(file, true);
}

file_id file_id_of(const char *path) {
    BY_HANDLE_FILE_INFORMATION about;
    return path && examine(path, &about) == PATH_FILE
               ? (file_id){about.dwVolumeSerialNumber,
                           (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow}
               : (file_id){0};
}

bool path_separates(const char *path, const char *at) {
    return *at == '/' || *at == '\\' || (*at == ':' && at == path + 1);
}

path_text path_folded(const char *path) {
    wide_path wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide.text, LENGTH_OF(wide.text))) {
        return path_join("", path);
    }
    CharLowerW(wide.text);
    return narrow_path(wide.text);
}

static bool follow_links(const char *path, path_text *whole) {
    HANDLE file = open_existing(path, 0);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    wide_path wide;
    const DWORD length = GetFinalPathNameByHandleW(file, wide.text, LENGTH_OF(wide.text), 0);
    const bool found = length > 0 && length < LENGTH_OF(wide.text);
    *whole = narrow_path(found ? wide.text : L"");
    return close_after(file, found);
}

path_text path_resolved(const char *path) {
    wide_path wide;
    if (!wide_path_of(path, &wide) || wide_path_is_device(&wide)) {
        return path_join("", path);
    }
    const path_text absolute = narrow_path(wide.text);
    path_text found;
    return follow_links(path, &found) ? found
           : follow_links(path_parent(absolute.text).text, &found)
               ? path_join(found.text, path_name(absolute.text))
               : absolute;
}

bool folder_create_one(const char *path) {
    wide_path wide;
    return wide_path_of(path, &wide) && succeeded(CreateDirectoryW(wide.text, NULL));
}

bool folder_list(const char *path, void (*visit)(void *user, const char *name), void *user) {
    wide_path all;
    if (!wide_path_of(path_join(path, "*").text, &all)) {
        return false;
    }
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(all.text, &entry);
    if (!succeeded(search != INVALID_HANDLE_VALUE)) {
        return false;
    }
    do {
        visit(user, narrow_path(entry.cFileName).text);
    } while (FindNextFileW(search, &entry));
    return succeeded(FindClose(search));
}

FILE *file_open(const char *path, const char *mode) {
    const DWORD disposition = *mode == 'r'   ? OPEN_EXISTING
                              : *mode == 'a' ? OPEN_ALWAYS
                                             : CREATE_ALWAYS;
    return stream_of_handle(
        wide_open(path, *mode == 'r' ? GENERIC_READ : GENERIC_WRITE, disposition, 0), mode);
}

bool file_seek(FILE *stream, uint64_t offset) {
    return _fseeki64(stream, (int64_t)offset, SEEK_SET) == 0;
}

bool file_remove(const char *path) {
    wide_path wide;
    return wide_path_of(path, &wide) &&
           succeeded(path_kind_of(path) == PATH_FOLDER ? RemoveDirectoryW(wide.text)
                                                       : DeleteFileW(wide.text));
}

bool file_truncate(const char *path, uint64_t size) {
    HANDLE file = open_existing(path, GENERIC_WRITE);
    const LARGE_INTEGER end = {.QuadPart = (LONGLONG)size};
    return file != INVALID_HANDLE_VALUE &&
           close_after(file, succeeded(SetFilePointerEx(file, end, NULL, FILE_BEGIN) &&
                                       SetEndOfFile(file)));
}

bool file_flush(FILE *stream) {
    return fflush(stream) == 0 && !ferror(stream);
}

// Flushing needs the right to write, and not every file system can flush a folder.
bool path_sync(const char *path) {
    HANDLE file = open_existing(path, GENERIC_WRITE);
    if (file == INVALID_HANDLE_VALUE) {
        return errno == ENOENT || errno == EACCES || errno == EBUSY ||
               path_kind_of(path) == PATH_FOLDER;
    }
    return close_after(file,
                       succeeded(FlushFileBuffers(file)) || path_kind_of(path) == PATH_FOLDER);
}

// Permissions are those that the folder hands down. Windows replaces no file that is open, and
// calls that a matter of access.
bool file_replace(const char *from, const char *to) {
    wide_path source, target;
    if (!wide_path_of(from, &source) || !wide_path_of(to, &target)) {
        return false;
    }
    for (int attempt = 0; attempt < REPLACE_ATTEMPTS; attempt++) {
        if (succeeded(MoveFileExW(source.text, target.text, MOVEFILE_REPLACE_EXISTING))) {
            return true;
        }
        if (errno != EACCES && errno != EBUSY) {
            return false;
        }
        Sleep(REPLACE_PAUSE_MS);
    }
    if (path_is_writable(to)) {
        errno = EBUSY;
    }
    return false;
}
