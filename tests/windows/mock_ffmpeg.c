// Stands in for ffmpeg.exe. It opens files as that does, and copies its input into its last output.
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <wchar.h>

int wmain(int count, wchar_t **words) {
    _setmode(_fileno(stdin), _O_BINARY);
    const wchar_t *last = words[count - 1];
    FILE *output = _wfopen(wcsncmp(last, L"file:", 5) == 0 ? last + 5 : last, L"wb");
    FILE *input = stdin;
    for (int i = 1; i + 1 < count; i++) {
        if (wcscmp(words[i], L"-i") == 0 && wcscmp(words[i + 1], L"pipe:0") != 0) {
            input = _wfopen(words[i + 1], L"rb");
        }
    }
    for (int c; input && output && (c = getc(input)) != EOF;) {
        putc(c, output);
    }
    return !input || !output || fclose(output) != 0;
}
