#include "compute/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool make_room(text *t, size_t extra) {
    const size_t needed = t->length + extra + 1;
    if (!t->failed && needed > t->capacity) {
        char *grown = realloc(t->data, 2 * needed);
        if (grown) {
            t->data = grown;
            t->capacity = 2 * needed;
        }
        t->failed = !grown;
    }
    return !t->failed;
}

void text_append(text *t, const void *bytes, size_t length) {
    if (make_room(t, length)) {
        memcpy(t->data + t->length, length > 0 ? bytes : "", length); // an empty text has no data
        t->length += length;
        t->data[t->length] = '\0';
    }
}

void text_printf(text *t, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length >= 0 && make_room(t, (size_t)length)) {
        va_start(arguments, format);
        vsnprintf(t->data + t->length, (size_t)length + 1, format, arguments);
        va_end(arguments);
        t->length += (size_t)length;
    }
}

bool text_resize(text *t, size_t length) {
    if (length >= t->capacity) {
        const size_t capacity = length + length / 8 + 1;
        text_free(t);
        t->data = malloc(capacity);
        t->capacity = t->data ? capacity : 0;
    }
    t->failed = !t->data;
    t->length = t->data ? length : 0;
    if (t->data) {
        t->data[length] = '\0';
    }
    return t->data;
}

void text_free(text *t) {
    free(t->data);
    *t = (text){0};
}
