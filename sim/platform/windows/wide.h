// Between Shoal's UTF-8 and errno, and Windows' UTF-16 and error codes.
#ifndef SIM_PLATFORM_WINDOWS_WIDE_H
#define SIM_PLATFORM_WINDOWS_WIDE_H

#include "platform/paths.h"

#include <windows.h>

typedef struct wide_path {
    wchar_t text[sizeof(path_text)];
} wide_path;

// Absolute, and in the form that may exceed MAX_PATH where it needs to. A failure sets errno.
bool wide_path_of(const char *path, wide_path *wide);
bool wide_path_is_device(const wide_path *wide);
// In the form that users type. Empty where it is too long.
path_text narrow_path(const wchar_t *wide);
// Lets others read, write, move and remove the file meanwhile, as they can under POSIX.
HANDLE wide_open(const char *path, DWORD access, DWORD disposition, DWORD flags);
// Takes over the handle, which may be invalid. `mode` is file_open's.
FILE *stream_of_handle(HANDLE file, const char *mode);
// Returns `ok`, and unless that is true sets errno from the last error.
bool succeeded(bool ok);

#endif
