// Text and figures as people read them.
#ifndef APP_REPORT_PROSE_H
#define APP_REPORT_PROSE_H

#include "compute/text.h"

#include <shoal/simulation.h>
#include <stdint.h>

// Returned by value, so that a call can be an argument of printf.
typedef struct figure {
    char text[40];
} figure;

figure count_figure(uint64_t count);    // 1,048,576
figure bytes_figure(uint64_t bytes);    // 96.5 MiB
figure rate_figure(double per_second);  // 2.91G
figure duration_figure(double seconds); // 4 min 05 s

extern const char *const sort_names[]; // by shoal_sort, and then NULL

static inline const char *sort_name(shoal_sort sort) {
    return sort_names[sort];
}

// To stdout, whose cursor is at column `indent`, where each further line starts too.
void print_wrapped(const char *words, int indent);
// To stdout, followed by `end`.
void print_csv_cell(const char *word, char end);

// One line on stderr, after the program's name.
PRINTF_LIKE(1) void say(const char *format, ...);

#endif
