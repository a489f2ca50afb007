// Keeps the names in a user's rule apart from those in Shoal's kernels.
#include "rules/code.h"

#include "core/engine.h"

#include <stdio.h>

// ---- What a piece of OpenCL C declares at file scope

typedef struct declared {
    span name;
    bool is_macro;
} declared;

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
        text_append(list, &found, found.name.length > 0 ? sizeof found : 0);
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
        if (are_same(all[i].name, name)) {
            return true;
        }
    }
    return false;
}

bool rule_declares(span code, const char *name) {
    text list = {0};
    list_declared(code, &list);
    const bool found = is_among(span_of(name), &list);
    text_free(&list);
    return found;
}

// Any of these may be a macro that the host defines.
static bool is_in_capitals(span name) {
    bool capitals = true;
    for (size_t i = 0; i < name.length; i++) {
        capitals &= name.start[i] < 'a';
    }
    return capitals;
}

static bool is_called(span name) {
    return is_one_of(name, "meet update sums");
}

// A quick test, which spares most files the reading.
static bool has_any_name(const char *code, const text *list) {
    const declared *all = (const declared *)list->data;
    bool found = false;
    for (size_t i = 0; i < list->length / sizeof *all && !found; i++) {
        char start[32];
        snprintf(start, sizeof start, "%.*s", (int)all[i].name.length, all[i].name.start);
        found = !is_called(all[i].name) && strstr(code, start);
    }
    return found;
}

// Only a macro can spoil a member's name.
static void list_members(span members, text *list) {
    for (span name; (name = take_token(&members)).length > 0;) {
        if (is_in_capitals(name) && !is_among(name, list)) {
            text_append(list, &(declared){name, false}, sizeof(declared));
        }
    }
}

void rule_fence(span code, span members, text *before, text *after, text *renamed) {
    text theirs = {0}, ours = {0};
    list_declared(code, &theirs);
    list_members(members, &theirs);
    for (const embedded_file *file = shoal_kernels; file->path; file++) {
        if (has_any_name(file->data, &theirs)) {
            list_declared(span_of(file->data), &ours);
        }
    }
    const declared *all = (const declared *)theirs.data;
    for (size_t i = 0; i < theirs.length / sizeof *all; i++) {
        const span name = all[i].name;
        const int length = (int)name.length;
        const bool renames = !all[i].is_macro && !is_word(name, "__attribute__") &&
                             (is_in_capitals(name) || is_among(name, &ours));
        if (!is_called(name) && (all[i].is_macro || renames)) {
            text_printf(before, "#pragma push_macro(\"%.*s\")\n", length, name.start);
            text_printf(after, "#undef %.*s\n#pragma pop_macro(\"%.*s\")\n", length, name.start,
                        length, name.start);
        }
        if (!is_called(name) && renames) {
            text_printf(before, "#undef %.*s\n#define %.*s %.*s_\n", length, name.start, length,
                        name.start, length, name.start);
            text_printf(renamed, " %.*s ", length, name.start);
        }
    }
    before->failed |= theirs.failed || ours.failed;
    text_free(&theirs);
    text_free(&ours);
}

// No function can hold another, so a brace left open is an error in the user's own file.
void rule_end_fence(text *source, text *after) {
    text_printf(source, "\n\nvoid end_of_rule_(void) {}\n%s", after->data ? after->data : "");
    source->failed |= after->failed;
    text_free(after);
}

const char *rule_renaming(const text *renamed, const char *name) {
    return renamed->data && is_one_of(span_of(name), renamed->data) ? "_" : "";
}
