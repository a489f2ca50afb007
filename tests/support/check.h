// cmocka, the assertions that it lacks, and a way to run only some of a program's cases.
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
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

// TEST_CASES names the cases to run, with spaces between. A name that no case has is a failure.
static inline int run_cases(const char *group, const struct CMUnitTest *tests, size_t count,
                            CMFixtureFunction setup, CMFixtureFunction teardown) {
    const char *names = getenv("TEST_CASES");
    if (!names) {
        return _cmocka_run_group_tests(group, tests, count, setup, teardown);
    }
    int failed = 0;
    char name[128];
    for (int used = 0; sscanf(names, "%127s%n", name, &used) == 1; names += used) {
        size_t i = 0;
        while (i < count && strcmp(tests[i].name, name) != 0) {
            i++;
        }
        if (i == count) {
            print_error("there is no case %s\n", name);
            return 1;
        }
        failed += _cmocka_run_group_tests(group, &tests[i], 1, setup, teardown);
    }
    return failed;
}

#undef cmocka_run_group_tests
#define cmocka_run_group_tests(tests, setup, teardown)                                             \
    run_cases(#tests, tests, sizeof(tests) / sizeof *(tests), setup, teardown)

#endif
