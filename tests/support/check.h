// cmocka, and the assertions that it lacks.
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

// Unlike cmocka's assert_float_equal, these reject NaN.
#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))
#define assert_contains(whole, piece) check_contains(whole, piece, __FILE__, __LINE__)

static inline void check_between(double value, double low, double high, const char *what,
                                 const char *file, int line) {
    if (!(value >= low && value <= high)) {
        print_error("%s is %.9g, outside %.9g to %.9g\n", what, value, low, high);
        _fail(file, line);
    }
}

static inline void check_contains(const char *whole, const char *piece, const char *file,
                                  int line) {
    if (!whole || !strstr(whole, piece)) {
        print_error("\"%s\" is not in:\n%s\n", piece, whole ? whole : "(null)");
        _fail(file, line);
    }
}

#endif
