#include "input/number.h"

#include "input/words.h"
#include "platform/c_locale.h"
#include "status.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <shoal/scene.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DIGITS = 400 };

bool number_read_marked(const char *word, size_t length, char mark, double *value) {
    char plain[MAX_DIGITS + 1], *at = plain, *end = NULL;
    for (size_t i = 0; i < length && length <= MAX_DIGITS; i++) {
        const char c = to_lower(word[i]);
        if (is_digit(c) || c == '-' || c == '+' || c == 'e') {
            *at++ = c;
        } else if (c == mark || c == 'd') { // Fortran's exponent
            *at++ = c == mark ? '.' : 'e';
        } else if (span_starts_with((span){word + i, length - i}, "\xE2\x88\x92")) {
            *at++ = '-'; // for Unicode's minus
            i += 2;
        } else {
            return false; // strtod would also take spaces, hexadecimals and "nan"
        }
    }
    *at = '\0';
    const double read = c_locale_strtod(plain, &end);
    if (end == plain || end != at) {
        return false;
    }
    *value = read;
    return isfinite(read);
}

bool number_read_either(const char *word, size_t length, double *value) {
    return number_read_marked(word, length, memchr(word, ',', length) ? ',' : '.', value);
}

bool number_read(const char *word, double *value) {
    return number_read_marked(word, strlen(word), '.', value);
}

number_text number_rounded(double value, int digits) {
    enum { PLAIN_DIGITS = 6 };
    number_text number;
    c_locale_print(number.text, sizeof number.text, digits, value);
    if (digits < PLAIN_DIGITS && number_read(number.text, &value)) {
        c_locale_print(number.text, sizeof number.text, PLAIN_DIGITS, value);
    }
    return number;
}

number_text number_exact(double value) {
    for (int digits = DBL_DIG; digits < DBL_DECIMAL_DIG; digits++) {
        const number_text number = number_rounded(value, digits);
        double read_back = 0;
        if (number_read(number.text, &read_back) && read_back == value) {
            return number;
        }
    }
    return number_rounded(value, DBL_DECIMAL_DIG);
}

static double count_value(const char *word) {
    static const struct {
        const char *suffix;
        double factor;
    } multiples[] = {{"", 1},        {"k", 1e3},     {"M", 1e6},    {"G", 1e9},
                     {"Ki", 0x1p10}, {"Mi", 0x1p20}, {"Gi", 0x1p30}};
    double value = 0;
    if (strncmp(word, "2^", 2) == 0) {
        return number_read(word + 2, &value) ? exp2(value) : NAN;
    }
    const size_t length = strspn(word, "0123456789.eE+-");
    for (size_t i = 0; i < LENGTH_OF(multiples); i++) {
        if (same_word(word + length, multiples[i].suffix) &&
            number_read_marked(word, length, '.', &value)) {
            return value * multiples[i].factor;
        }
    }
    return NAN;
}

shoal_status shoal_parse_count(const char *word, uint64_t *count, shoal_error *error) {
    NEEDS(word && count, error);
    // Plain digits do not pass through a double, so that all 64 bits of a seed count.
    char *end = NULL;
    errno = 0;
    const uint64_t whole = strtoull(word, &end, 10);
    if (is_digit(*word) && !*end && errno == 0) {
        *count = whole;
        return SHOAL_OK;
    }
    const double value = count_value(word);
    if (!(value >= 0 && fabs(value - round(value)) <= 4 * DBL_EPSILON * value)) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "'%.60s' is not a whole number such as 4096, 250k or 1M", word);
    }
    if (value >= 0x1p64) {
        return FAIL(error, SHOAL_BAD_INPUT, "'%.60s' is too large", word);
    }
    *count = (uint64_t)round(value);
    return SHOAL_OK;
}
