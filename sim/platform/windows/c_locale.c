// MinGW's conversions take no locale, so the mark of the one in force is swapped for the point.
#include "platform/c_locale.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void swap_mark(char *word, char from, char to) {
    char *mark = strchr(word, from);
    if (mark) {
        *mark = to;
    }
}

double c_locale_strtod(char *word, char **end) {
    swap_mark(word, '.', *localeconv()->decimal_point);
    return strtod(word, end);
}

void c_locale_print(char *word, size_t size, int digits, double value) {
    snprintf(word, size, "%.*g", digits, value);
    swap_mark(word, *localeconv()->decimal_point, '.');
}
