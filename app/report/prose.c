#include "report/prose.h"
#include "output/escape.h"
#include "platform/job.h"

#include <inttypes.h>
#include <shoal/status.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LINE_WIDTH = 80 };

const char *const sort_names[] = {"auto", "bitonic", "radix", "counting", NULL};

figure count_figure(uint64_t count) {
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    figure grouped = {""};
    for (int from = 0, to = 0; from < length; from++) {
        if (from > 0 && (length - from) % 3 == 0) {
            grouped.text[to++] = ',';
        }
        grouped.text[to++] = digits[from];
    }
    return grouped;
}

// Three digits, in the largest unit that leaves one before the point.
static figure scaled(double value, double base, const char *const units[5]) {
    int unit = 0;
    for (; value >= 999.5 && unit < 4; unit++) {
        value /= base;
    }
    figure result;
    snprintf(result.text, sizeof result.text, "%.3g%s", value, units[unit]);
    return result;
}

figure bytes_figure(uint64_t bytes) {
    return scaled((double)bytes, 1024, (const char *[]){" bytes", " KiB", " MiB", " GiB", " TiB"});
}

figure rate_figure(double per_second) {
    return scaled(per_second, 1000, (const char *[]){"", "k", "M", "G", "T"});
}

figure duration_figure(double seconds) {
    figure result;
    if (seconds < 60) {
        snprintf(result.text, sizeof result.text, seconds < 10 ? "%.2f s" : "%.0f s", seconds);
    } else if (seconds < 3600) {
        snprintf(result.text, sizeof result.text, "%d min %02d s", (int)seconds / 60,
                 (int)seconds % 60);
    } else {
        snprintf(result.text, sizeof result.text, "%.1f h", seconds / 3600);
    }
    return result;
}

void print_wrapped(const char *words, int indent) {
    for (int column = indent; *words; words += strspn(words, " ")) {
        const int length = (int)strcspn(words, " ");
        if (column > indent && column + 1 + length > LINE_WIDTH) {
            column = printf("\n%*s", indent, "") - 1;
        }
        column += printf("%s%.*s", column > indent ? " " : "", length, words);
        words += length;
    }
    printf("\n");
}

void print_csv_cell(const char *word, char end) {
    text cell = {0};
    escape_csv(&cell, word);
    printf("%s%c", cell.failed ? "" : cell.data, end);
    text_free(&cell);
}

void say(const char *format, ...) {
    char message[2 * sizeof(shoal_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    // A word that is quoted from a file must not drive the terminal.
    for (char *c = message; *c; c++) {
        if ((unsigned char)*c < ' ' && *c != '\n' && *c != '\t') {
            *c = '?';
        }
    }
    if (job_leads()) {
        fprintf(stderr, "shoal: %s\n", message);
        fflush(stderr);
    }
}
