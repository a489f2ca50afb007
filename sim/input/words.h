// Comparing words by ASCII's rules, which unlike <ctype.h> do not depend on the locale.
#ifndef SIM_INPUT_WORDS_H
#define SIM_INPUT_WORDS_H

#include <stdbool.h>
#include <stddef.h>

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline char to_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool is_letter(char c) {
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

// Of a letter or a digit, in any script.
static inline bool is_word_byte(char c) {
    return is_letter(c) || is_digit(c) || (unsigned char)c >= 0x80;
}

static inline bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

#define NO_BREAK_SPACE "\xC2\xA0" // which text copied from a web page often has

// A stretch of some longer text.
typedef struct span {
    const char *start;
    size_t length;
} span;

// For "%.*s" in a message, cut to a readable length.
#define SPAN_ARGUMENTS(s) (int)((s).length < 60 ? (s).length : 60), (s).start

span span_of(const char *word);
span span_trimmed(span s);
void span_skip(span *s, size_t length);
size_t span_count(span s, char c);
bool span_contains(span whole, span part);
bool span_starts_with(span s, const char *prefix);
// Cuts the next line, or the next word between spaces, off the front of `rest`.
span span_take_line(span *rest);
span span_take_word(span *rest);
// The bytes of a no-break space of any width, or 0 if there is none at this place.
size_t no_break_space_at(span s, size_t at);
bool has_no_break_space(span s);
// As in 12:30, 2024-01-31 or 31/01/2024.
bool has_date_or_clock(span s);

// These ignore letter case.
bool spans_match(span a, span b);
bool span_is(span s, const char *word);
bool same_word(const char *a, const char *b);
bool has_suffix(const char *word, const char *suffix);
// The place of a word in a list of them between spaces, or -1.
int word_rank(span word, const char *list);
bool word_is_among(span word, const char *list);

// Finds the candidate that takes the fewest keystrokes to reach from what was typed.
typedef struct nearest_word {
    span typed;
    const char *best; // NULL until a candidate is offered
    size_t distance;
} nearest_word;

// Returns whether it is the best so far, which the caller must copy if its text does not last.
bool nearest_word_offer(nearest_word *nearest, const char *candidate);
// Whether the best candidate is near enough to be what was meant.
bool nearest_word_is_close(const nearest_word *nearest);

#endif
