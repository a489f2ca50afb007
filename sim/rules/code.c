#include "rules/code.h"

#include <string.h>

shoal_status rule_check_text(const char *path, span file, shoal_error *error) {
    return memchr(file.start, 0, file.length)
               ? FAIL(error, SHOAL_BAD_INPUT, "%s is not a text file in UTF-8", path)
               : SHOAL_OK;
}

static span take_until(span *rest, size_t from, const char *end) {
    span taken = {rest->start, from};
    while (
        taken.length < rest->length &&
        !span_starts_with((span){rest->start + taken.length, rest->length - taken.length}, end)) {
        taken.length += rest->start[taken.length] == '\\' ? 2 : 1;
    }
    taken.length =
        taken.length + strlen(end) < rest->length ? taken.length + strlen(end) : rest->length;
    span_skip(rest, taken.length);
    return taken;
}

span take_token(span *rest) {
    while (rest->length > 0) {
        const char first = *rest->start;
        if (span_starts_with(*rest, "//") || span_starts_with(*rest, "/*")) {
            take_until(rest, 2, rest->start[1] == '*' ? "*/" : "\n");
        } else if (first == '#' || first == '"' || first == '\'') {
            return take_until(rest, 1, first == '#' ? "\n" : (char[]){first, '\0'});
        } else if (is_space(first)) {
            span_skip(rest, 1);
        } else {
            span token = {rest->start, 1};
            while (is_in_a_word(first) && token.length < rest->length &&
                   is_in_a_word(token.start[token.length])) {
                token.length++;
            }
            span_skip(rest, token.length);
            return token;
        }
    }
    return (span){"", 0};
}

bool are_same(span a, span b) {
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

bool is_word(span token, const char *word) {
    return are_same(token, span_of(word));
}

bool is_one_of(span token, const char *words) {
    bool found = false;
    for (span rest = span_of(words); rest.length > 0 && !found;) {
        found = are_same(span_take_word(&rest), token);
    }
    return found;
}

static bool has_any(span code, const char *words, bool as_member) {
    bool found = false, selects = false;
    for (span token, before = {" ", 1}; !found && (token = take_token(&code)).length > 0;
         before = token) {
        found = *token.start == '#'
                    ? has_any((span){token.start + 1, token.length - 1}, words, as_member)
                    : (selects || !as_member) && is_one_of(token, words);
        selects = *token.start == '.' || (*token.start == '>' && *before.start == '-');
    }
    return found;
}

bool rule_has_word(span code, const char *words) {
    return has_any(code, words, false);
}

bool rule_has_member(span code, const char *words) {
    return has_any(code, words, true);
}

bool rule_takes_whole_state(span code) {
    bool found = false;
    for (span token, before = {" ", 1}; !found && (token = take_token(&code)).length > 0;
         before = token) {
        span rest = code;
        found = *token.start == '#'
                    ? rule_takes_whole_state((span){token.start + 1, token.length - 1})
                    : strchr(".>", *before.start) && is_word(token, "state") &&
                          !is_word(take_token(&rest), ".");
    }
    return found;
}

bool rule_has_function(span code, const char *name) {
    bool found = false;
    for (span token; !found && (token = take_token(&code)).length > 0;) {
        span rest = code;
        if (is_word(token, name) && is_word(take_token(&rest), "(")) {
            span type = take_token(&rest);
            while (is_one_of(type, "const struct private __private")) {
                type = take_token(&rest);
            }
            found = is_word(type, "agent");
        }
    }
    return found;
}

bool rule_includes_a_file(span code) {
    bool found = false;
    for (span token; !found && (token = take_token(&code)).length > 0;) {
        span directive = {token.start + 1, token.length - 1};
        found = *token.start == '#' && is_word(take_token(&directive), "include");
    }
    return found;
}

bool rule_reads_of_others(span code, const char *name) {
    span other = {"", 0};
    bool found = false;
    for (span token, before = other; !found && (token = take_token(&code)).length > 0;
         before = token) {
        other = is_word(before, "other_agent") ? token : other;
        span rest = code;
        found = are_same(token, other) && is_word(take_token(&rest), ".") &&
                is_word(take_token(&rest), "state") && is_word(take_token(&rest), ".") &&
                is_word(take_token(&rest), name);
    }
    return found;
}
