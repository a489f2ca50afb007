#include "input/words.h"

#include <string.h>

span span_of(const char *word) {
    return (span){word, strlen(word)};
}

void span_skip(span *s, size_t length) {
    s->start += length;
    s->length -= length;
}

static void skip_spaces(span *s) {
    while (s->length > 0 && is_space(*s->start)) {
        span_skip(s, 1);
    }
}

span span_trimmed(span s) {
    skip_spaces(&s);
    while (s.length > 0 && is_space(s.start[s.length - 1])) {
        s.length--;
    }
    return s;
}

span span_take_line(span *rest) {
    const char *end = memchr(rest->start, '\n', rest->length);
    const span line = {rest->start, end ? (size_t)(end - rest->start) : rest->length};
    span_skip(rest, line.length + (end != NULL));
    return line;
}

span span_take_word(span *rest) {
    skip_spaces(rest);
    span word = {rest->start, 0};
    while (word.length < rest->length && !is_space(word.start[word.length])) {
        word.length++;
    }
    span_skip(rest, word.length);
    return word;
}

size_t span_count(span s, char c) {
    size_t count = 0;
    for (size_t i = 0; i < s.length; i++) {
        count += s.start[i] == c;
    }
    return count;
}

bool span_starts_with(span s, const char *prefix) {
    return s.length >= strlen(prefix) && memcmp(s.start, prefix, strlen(prefix)) == 0;
}

size_t no_break_space_at(span s, size_t at) {
    span_skip(&s, at);
    if (span_starts_with(s, "\u202F") || span_starts_with(s, "\u2007")) {
        return 3;
    }
    return span_starts_with(s, NO_BREAK_SPACE) ? 2 : 0;
}

// In a pattern, 0 stands for any digit.
static bool starts_as(span s, const char *pattern) {
    size_t at = 0;
    while (pattern[at] && at < s.length &&
           (pattern[at] == '0' ? is_digit(s.start[at]) : s.start[at] == pattern[at])) {
        at++;
    }
    return !pattern[at];
}

bool has_date_or_clock(span s) {
    for (; s.length > 0; span_skip(&s, 1)) {
        if (starts_as(s, "0:00") || starts_as(s, "0-00-00") || starts_as(s, "0/00")) {
            return true;
        }
    }
    return false;
}

bool has_no_break_space(span s) {
    size_t at = 0;
    while (at < s.length && !no_break_space_at(s, at)) {
        at++;
    }
    return at < s.length;
}

bool spans_match(span a, span b) {
    size_t i = 0;
    while (i < a.length && i < b.length && to_lower(a.start[i]) == to_lower(b.start[i])) {
        i++;
    }
    return i == a.length && i == b.length;
}

bool span_is(span s, const char *word) {
    return spans_match(s, span_of(word));
}

bool same_word(const char *a, const char *b) {
    return span_is(span_of(a), b);
}

bool has_suffix(const char *word, const char *suffix) {
    const size_t length = strlen(word), suffix_length = strlen(suffix);
    return length >= suffix_length && same_word(word + length - suffix_length, suffix);
}

int word_rank(span word, const char *list) {
    span rest = span_of(list);
    for (int rank = 0; rest.length > 0; rank++) {
        if (spans_match(span_take_word(&rest), word)) {
            return rank;
        }
    }
    return -1;
}

bool word_is_among(span word, const char *list) {
    return word_rank(word, list) >= 0;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// Levenshtein's distance between the words' beginnings, with a swap of neighbours as one edit.
static size_t edit_distance(span a, span b) {
    enum { COMPARED = 48 };
    const size_t rows = smaller(a.length, COMPARED), columns = smaller(b.length, COMPARED);
    size_t cost[COMPARED + 1][COMPARED + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const char *x = a.start + i - 1, *y = b.start + j - 1;
            cost[i][j] = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                                 cost[i - 1][j - 1] + (to_lower(*x) != to_lower(*y)));
            if (i > 1 && j > 1 && x[0] == y[-1] && x[-1] == y[0]) {
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[rows][columns];
}

bool span_contains(span whole, span part) {
    for (; whole.length >= part.length; span_skip(&whole, 1)) {
        if (memcmp(whole.start, part.start, part.length) == 0) {
            return true;
        }
    }
    return false;
}

bool nearest_word_offer(nearest_word *nearest, const char *candidate) {
    size_t distance = edit_distance(nearest->typed, span_of(candidate));
    if (nearest->typed.length >= 4 && span_contains(span_of(candidate), nearest->typed)) {
        distance = smaller(distance, 2); // "viscosity" for "kinematic_viscosity"
    }
    const bool is_best = !nearest->best || distance < nearest->distance;
    if (is_best) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
    return is_best;
}

bool nearest_word_is_close(const nearest_word *nearest) {
    return nearest->best && nearest->distance <= 1 + nearest->typed.length / 3;
}
