#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for strtod_l
#include "platform/c_locale.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

// The C library holds this locale ready, so asking for it allocates nothing and cannot fail.
static locale_t c_locale(void) {
    return newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

double c_locale_strtod(char *word, char **end) {
    const locale_t plain = c_locale();
    const double value = strtod_l(word, end, plain);
    freelocale(plain);
    return value;
}

void c_locale_print(char *word, size_t size, int digits, double value) {
    const locale_t before = uselocale(c_locale());
    snprintf(word, size, "%.*g", digits, value);
    freelocale(uselocale(before));
}
