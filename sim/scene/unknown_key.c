// Guessing what was meant by a key that a group does not have.
#include "input/file.h"
#include "scene/store.h"

#include <string.h>

// Writes the path of the shallowest key of exactly this name, for a key put at the wrong level.
static bool find_elsewhere(const scene_key *key, const char *name, int depth, text *path) {
    if (key->type != KEY_GROUP && key->type != KEY_LIST) {
        return false;
    }
    const size_t length = path->length;
    const bool is_list = key->type == KEY_LIST;
    for (const scene_key *inner = is_list ? key->keys : key_next(key, NULL); inner;
         inner = is_list ? NULL : key_next(key, inner)) {
        path->length = length;
        text_printf(path, "%s%s", length ? "." : "", inner->name);
        if (depth == 0 ? strcmp(inner->name, name) == 0
                       : find_elsewhere(inner, name, depth - 1, path)) {
            return true;
        }
    }
    path->length = length;
    return false;
}

static bool find_below(const scene_key *group, const char *name, text *path) {
    enum { DEEPEST_HINT = 3 };
    for (int depth = 0; depth <= DEEPEST_HINT; depth++) {
        if (find_elsewhere(group, name, depth, path)) {
            return true;
        }
    }
    return false;
}

// Slips of syntax that leave a strange key, or NULL.
static const char *slip_behind(const node *entry) {
    const char *name = entry->name;
    if (strstr(name, NO_BREAK_SPACE)) {
        return "it has a no-break space; retype the line's spaces";
    }
    if (entry->place.from_setting) {
        return strchr(name, '[') ? "entries go by index or name after a point, as in flocks.0.count"
                                 : NULL;
    }
    if (strpbrk(name, ":=")) {
        return "a key takes a colon and a space after it";
    }
    if (is_digit(*name) && entry->kind == NODE_NULL) {
        return "numbers take a decimal point and no commas, and vectors take brackets";
    }
    return strchr(name, '.') ? "in a file, keys are nested, as in 'time: {end: 3}'" : NULL;
}

void append_key_names(const scene_key *group, text *names) {
    const char *separator = "";
    FOR_EACH_KEY (key, group) {
        if (key == key_named(group, span_of(key->name))) {
            text_printf(names, "%s%s", separator, key->name);
            separator = ", ";
        }
    }
}

shoal_status reject_unknown_key(const document *doc, const scene_key *group, node *entry) {
    entry->place = entry->name_place;
    if (slip_behind(entry)) {
        return REJECT(doc, entry, "unknown key; %s", slip_behind(entry));
    }
    nearest_word nearest = {.typed = span_of(entry->name)};
    FOR_EACH_KEY (key, group) {
        nearest_word_offer(&nearest, key->name);
    }
    text hint = {0};
    const bool is_typo = nearest_word_is_close(&nearest) && nearest.distance < 2;
    const bool lies_below = !is_typo && find_below(group, entry->name, &hint);
    const bool lies_elsewhere = !lies_below && !nearest_word_is_close(&nearest) &&
                                find_below(doc->keys, entry->name, &hint);
    if (lies_elsewhere) { // the match may be chance, so the keys that fit here are listed too
        text_printf(&hint, "? Here there are ");
        append_key_names(group, &hint);
        node_describe(doc, entry, "unknown key; did you mean %s", span_of_text(&hint).start);
    } else if (lies_below) {
        node_describe(doc, entry, "unknown key; did you mean %s?", span_of_text(&hint).start);
    } else if (nearest_word_is_close(&nearest)) { // another word may have meant another unit
        const char *unit = is_typo ? NULL : key_named(group, span_of(nearest.best))->unit;
        node_describe(doc, entry, "unknown key; did you mean '%s'?%s%s", nearest.best,
                      unit ? " It is in " : "", unit ? unit : "");
    } else if (entry->kind == NODE_MAP && strcmp(group->keys->name, "name") == 0 &&
               entry->parent->length == 1) {
        node_describe(doc, entry, "unknown key; if it is a name, write '- name: %s'", entry->name);
    } else {
        append_key_names(group, &hint);
        node_describe(doc, entry, "unknown key; here there are %s", span_of_text(&hint).start);
    }
    text_free(&hint);
    return SHOAL_BAD_INPUT;
}
