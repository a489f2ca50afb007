// Putting numbers in order.
#ifndef SIM_ORDERING_H
#define SIM_ORDERING_H

#include <stdint.h>
#include <stdlib.h>

// As qsort's comparisons answer.
static inline int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

static inline int compare_doubles_at(const void *a, const void *b) {
    return compare_numbers(*(const double *)a, *(const double *)b);
}

static inline int compare_u64s_at(const void *a, const void *b) {
    const uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

static inline void sort_doubles(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles_at);
}

#endif
