// Keeps the names in a user's rule apart from those in Shoal's kernels.
#include "models/flocks/rule.h"

#include "input/words.h"

// ---- What a piece of OpenCL C declares at file scope

typedef struct declared {
    span name;
    bool is_macro;
} declared;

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

// A word, a whole directive or one other character; empty at the end.
static span take_token(span *rest) {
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

static bool is_word(span token, const char *word) {
    return token.length == strlen(word) && span_starts_with(token, word);
}

// A name is declared where it comes before one of "(=;[,{", outside any brackets and initialiser,
// or where it begins an entry of an enum.
static void list_declared(span code, text *list) {
    int depth = 0;
    bool in_initialiser = false, in_enum = false;
    span before = {";", 1};
    for (span token; (token = take_token(&code)).length > 0; before = token) {
        const char c = *token.start;
        declared found = {{NULL, 0}, c == '#'};
        if (c == '#') {
            span_skip(&token, 1);
            found.name = is_word(take_token(&token), "define") ? take_token(&token) : found.name;
            token = before;
        } else if (depth == 0 && !in_initialiser && strchr("(=;[,{", c) &&
                   is_in_a_word(*before.start)) {
            found.name =
                is_word(before, "enum") || is_word(before, "struct") || is_word(before, "union")
                    ? found.name
                    : before;
        } else if (depth == 1 && in_enum && is_in_a_word(c) && strchr("{,", *before.start)) {
            found.name = token;
        }
        text_append(list, (const char *)&found, found.name.length > 0 ? sizeof found : 0);
        depth += !!strchr("([{", c) - !!strchr(")]}", c);
        in_initialiser =
            depth == 0 && strchr(",;", c) ? false : in_initialiser || (depth == 0 && c == '=');
        in_enum = depth == 0 && strchr("(};", c)
                      ? false
                      : in_enum || (depth == 0 && is_word(token, "enum"));
    }
}

// ---- The fence

static bool is_among(span name, const text *list) {
    const declared *all = (const declared *)list->data;
    for (size_t i = 0; i < list->length / sizeof *all; i++) {
        if (all[i].name.length == name.length &&
            memcmp(all[i].name.start, name.start, name.length) == 0) {
            return true;
        }
    }
    return false;
}

// Any of these may be a macro that the host defines.
static bool is_in_capitals(span name) {
    bool capitals = true;
    for (size_t i = 0; i < name.length; i++) {
        capitals &= name.start[i] < 'a';
    }
    return capitals;
}

void rule_fence(span code, text *before, text *after, text *renamed) {
    text theirs = {0}, ours = {0};
    list_declared(code, &theirs);
    for (const embedded_file *file = shoal_kernels; file->path; file++) {
        list_declared(span_of(file->data), &ours);
    }
    const declared *all = (const declared *)theirs.data;
    for (size_t i = 0; i < theirs.length / sizeof *all; i++) {
        const span name = all[i].name;
        const int length = (int)name.length;
        const bool is_called =
            is_word(name, "meet") || is_word(name, "update") || is_word(name, "sums");
        const bool renames = !all[i].is_macro && !is_word(name, "__attribute__") &&
                             (is_in_capitals(name) || is_among(name, &ours));
        if (!is_called && (all[i].is_macro || renames)) {
            text_printf(before, "#pragma push_macro(\"%.*s\")\n", length, name.start);
            text_printf(after, "#undef %.*s\n#pragma pop_macro(\"%.*s\")\n", length, name.start,
                        length, name.start);
        }
        if (!is_called && renames) {
            text_printf(before, "#undef %.*s\n#define %.*s %.*s_\n", length, name.start, length,
                        name.start, length, name.start);
            text_printf(renamed, " %.*s ", length, name.start);
        }
    }
    before->failed |= theirs.failed || ours.failed;
    text_free(&theirs);
    text_free(&ours);
}
