// A string that grows. Zero-initialise it, append, check `failed` once, and free it.
#ifndef COMPUTE_TEXT_H
#define COMPUTE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

#if defined(__MINGW32__) && !defined(__clang__) // whose `printf` means Microsoft's formats
#define PRINTF_LIKE(format_index)                                                                  \
    __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

typedef struct text {
    char *data; // ends with a zero byte; NULL until something is appended
    size_t length, capacity;
    bool failed; // memory ran out
} text;

void text_append(text *t, const void *bytes, size_t length);
PRINTF_LIKE(2) void text_printf(text *t, const char *format, ...);
// Makes a text this long, with any content. False without memory.
bool text_resize(text *t, size_t length);
void text_free(text *t);

// A text also serves as an array that grows.
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is declared
#define FOR_EACH_IN(type, item, array)                                                             \
    for (type *item = (type *)(array).data; item && (char *)item < (array).data + (array).length;  \
         item++)
// NOLINTEND(bugprone-macro-parentheses)

#endif
