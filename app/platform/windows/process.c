#include "platform/process.h"

#include "compute/text.h"
#include "platform/locks.h"
#include "platform/windows/wide.h"

#include <errno.h>
#include <string.h>

enum { LONGEST_COMMAND = 32767, PIPE_BYTES = 1 << 20, MAX_SHARED_FILES = 1000 };

// As CommandLineToArgvW reads it back: backslashes are doubled only before a quote.
static void append_quoted(text *line, const char *word) {
    text_printf(line, line->length ? " \"" : "\"");
    for (const char *at = word; *at; at++) {
        const char after = at[strspn(at, "\\")];
        text_printf(line, after == '"' || !after ? "\\%c" : "%c", *at);
    }
    text_printf(line, "\"");
}

static bool command_line_of(const char *const *arguments, wchar_t command[LONGEST_COMMAND]) {
    text line = {0};
    for (; *arguments; arguments++) {
        append_quoted(&line, *arguments);
    }
    errno = ENOMEM;
    const bool ok = !line.failed && succeeded(MultiByteToWideChar(CP_UTF8, 0, line.data, -1,
                                                                  command, LONGEST_COMMAND));
    text_free(&line);
    return ok;
}

static bool spawn_reading(HANDLE input, wchar_t *command, PROCESS_INFORMATION *started) {
    HANDLE messages = GetStdHandle(STD_ERROR_HANDLE);
    STARTUPINFOW streams = {.cb = sizeof streams,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = input,
                            .hStdOutput = messages,
                            .hStdError = messages};
    SetHandleInformation(input, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    // Or a program that came in a folder of scenes would be preferred to the PATH's.
    SetEnvironmentVariableW(L"NoDefaultCurrentDirectoryInExePath", L"1");
    return succeeded(CreateProcessW(NULL, command, NULL, NULL, TRUE, CREATE_NEW_PROCESS_GROUP, NULL,
                                    NULL, &streams, started));
}

bool process_start(process *child, const char *const *arguments) {
    wchar_t command[LONGEST_COMMAND];
    HANDLE theirs, ours;
    if (!command_line_of(arguments, command) ||
        !succeeded(CreatePipe(&theirs, &ours, NULL, PIPE_BYTES))) {
        return false;
    }
    FILE *input = stream_of_handle(ours, "wb");
    PROCESS_INFORMATION started;
    const bool ok = input && spawn_reading(theirs, command, &started);
    const int failure = errno;
    CloseHandle(theirs);
    if (ok) {
        CloseHandle(started.hThread);
        *child = (process){input, (intptr_t)started.hProcess};
    } else if (input) {
        fclose(input);
    }
    errno = failure;
    return ok;
}

bool process_finish(process *child) {
    const bool written = !ferror(child->input);
    const bool closed = fclose(child->input) == 0;
    HANDLE handle = (HANDLE)child->id;
    DWORD status = 0;
    const bool ended = WaitForSingleObject(handle, INFINITE) == WAIT_OBJECT_0 &&
                       GetExitCodeProcess(handle, &status);
    CloseHandle(handle);
    *child = (process){0};
    return written && closed && ended && status == 0;
}

// It has a name, since few programs can open a file that is marked to go when it is closed.
bool shared_file_open(shared_file *file, const char *folder) {
    *file = (shared_file){0};
    errno = EEXIST;
    for (int number = 0; errno == EEXIST && number < MAX_SHARED_FILES; number++) {
        char name[32];
        snprintf(name, sizeof name, ".shoal-shared-%d", number);
        const path_text path = path_resolved(path_join(folder, name).text);
        file->stream = file_create_locked(path.text);
        if (file->stream) {
            memcpy(file->path, path.text, sizeof file->path);
            return true;
        }
    }
    return false;
}

void shared_file_close(shared_file *file) {
    if (file->stream) {
        file_remove(file->path);
        fclose(file->stream);
    }
    *file = (shared_file){0};
}
