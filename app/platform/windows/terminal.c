#include "platform/terminal.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

#include <shellapi.h> // after windows.h

enum { STREAM_BUFFER_BYTES = 4096 };

static UINT users_code_page;

static void restore_console(void) {
    fflush(stdout);
    SetConsoleOutputCP(users_code_page);
}

// One block, which lasts as long as the process. NULL if memory ran out.
static char **narrow_words(wchar_t **wide, int count) {
    int room = 0;
    for (int i = 0; i < count; i++) {
        room += WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
    }
    char **words = calloc(1, ((size_t)count + 1) * sizeof *words + (size_t)room);
    for (int i = 0, used = 0; words && i < count; i++) {
        words[i] = (char *)(words + count + 1) + used;
        used += WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, words[i], room - used, NULL, NULL);
    }
    return words;
}

void terminal_prepare(int *argc, char ***argv) {
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char **words = wide ? narrow_words(wide, count) : NULL;
    LocalFree(wide);
    if (words) {
        *argc = count;
        *argv = words;
    }
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    // Or MinGW would hand a console one byte at a time, which breaks up the letters of UTF-8.
    setvbuf(stdout, NULL, _IOFBF, STREAM_BUFFER_BYTES);
    setvbuf(stderr, NULL, _IOFBF, STREAM_BUFFER_BYTES);
    users_code_page = GetConsoleOutputCP();
    if (users_code_page && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
    }
}

// _isatty would count NUL too.
bool stderr_is_terminal(void) {
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &(DWORD){0});
}
