#include "input/table_titles.h"

#include <string.h>

span take_term(span *rest, const char *joiners) {
    while (rest->length > 0 && !is_word_byte(*rest->start)) {
        span_skip(rest, 1);
    }
    span term = {rest->start, 0};
    while (rest->length > 0 && (is_word_byte(*rest->start) || strchr(joiners, *rest->start))) {
        span_skip(rest, 1);
        term.length++;
    }
    return term;
}

const char *bare_layout(const column_request *request, size_t width) {
    for (const char *const *names = request->bare_layouts; *names; names++) {
        if (span_count(span_of(*names), ' ') + 1 == width) {
            return *names;
        }
    }
    return NULL;
}

mentions mentions_in(const column_request *request, span rest, size_t width) {
    span expected = span_of(bare_layout(request, width) ? bare_layout(request, width) : "");
    mentions found = {.in_order = expected.length > 0};
    bool seen[MAX_WANTED] = {0};
    for (size_t run = 0; rest.length > 0;) {
        const span term = take_term(&rest, "-_");
        const int i = column_named(request, term);
        if (i == NO_COLUMN || seen[i]) {
            run = is_unit(term) ? run : 0;
            continue;
        }
        const span due = span_take_word(&expected);
        found.in_order = found.in_order && (due.length == 0 || column_named(request, due) == i);
        seen[i] = true;
        found.count++;
        found.in_a_row += ++run > found.in_a_row;
    }
    return found;
}

bool is_sentence(span rest) {
    bool found = false;
    while (rest.length > 0 && !found) {
        found =
            word_is_among(span_take_word(&rest), "the of by for from with and in on at to is are");
    }
    return found;
}

static size_t count_characters(span utf8) {
    size_t count = 0;
    for (size_t i = 0; i < utf8.length; i++) {
        count += (utf8.start[i] & 0xC0) != 0x80;
    }
    return count;
}

// As x2, pos_a, xp and east do. Outside a comment, so does a word with a capital.
static bool looks_like_name(span word, bool commented) {
    static const char measures[] =
        "east north south west down easting northing elevation altitude lon lat longitude latitude "
        "length width height depth radius distance displacement stroke horizontal vertical along "
        "across forward lateral surge sway heave roll pitch yaw heading speed velocity mass";
    const char first = *word.start, last = word.start[word.length - 1];
    return is_word_byte(first) && !is_digit(first) &&
           (count_characters(word) <= 2 || is_digit(last) || span_count(word, '_') ||
            word_is_among(word, measures) || (!commented && first != to_lower(first)));
}

static bool is_mostly_names(line l) {
    size_t words = 0, names = 0;
    for (span word; (word = take_term(&l.content, "-_.:")).length > 0; words++) {
        names += looks_like_name(word, l.commented);
    }
    return 2 * names > words;
}

// Only spaces, and the commas of a comment, are found in prose. A comment that lists the columns
// just as their position gives them loses nothing.
bool is_title(const table_top *top, line l) {
    const mentions known = mentions_in(top->request, l.content, top->data.width);
    const bool has_no_names = known.count == 0 && !is_mostly_names(l);
    if (l.commented && (l.numbers > 0 || (known.in_order && known.in_a_row == top->data.width))) {
        return true;
    }
    if (l.separator == ' ') {
        return has_no_names || l.numbers > 0 || is_sentence(l.content) ||
               (!l.commented && !is_space(top->data.separator));
    }
    return has_no_names && l.commented && l.separator == ',' &&
           span_contains(l.content, span_of(", "));
}
