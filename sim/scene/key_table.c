// Joins the scene's own keys, those of its sections and those of their variants into one table.
#include "scene/section.h"

#include <string.h>

static size_t count_keys(const scene_key *keys) {
    size_t count = 0;
    while (keys && keys[count].name) {
        count++;
    }
    return count;
}

// Gives the group a table of its own that ends with `more`, and returns the first of those.
static scene_key *append_keys(arena *memory, scene_key *group, const scene_key *more) {
    const size_t had = count_keys(group->keys), added = count_keys(more);
    scene_key *keys = arena_array(memory, had + added + 1, sizeof *keys);
    for (size_t i = 0; keys && i < had + added; i++) {
        keys[i] = i < had ? group->keys[i] : more[i - had];
    }
    group->keys = keys;
    return keys ? keys + had : NULL;
}

static bool add_variants(arena *memory, scene_key *group) {
    const size_t common = count_keys(group->keys);
    unsigned count = 0;
    while (group->variants[count]) {
        count++;
    }
    const char **names = arena_array(memory, count + 1, sizeof *names);
    for (unsigned i = 0; i < count; i++) {
        const key_variant *variant = group->variants[i];
        scene_key *key = names ? append_keys(memory, group, variant->keys) : NULL;
        if (!key) {
            return false;
        }
        names[i] = variant->name;
        for (; key->name; key++) {
            key->only = ONLY(i);
        }
        for (key = (scene_key *)group->keys; key < group->keys + common; key++) {
            key->choices = key->flags & KEY_SELECTS ? names : key->choices;
            if (variant->without && word_is_among(span_of(key->name), variant->without)) {
                key->only = (key->only ? key->only : ~0U) & ~ONLY(i);
            }
        }
    }
    return true;
}

static bool adopt_key(arena *memory, const scene_section *section, scene_key *key) {
    key->owner = section->settings_size ? section : NULL;
    if (key->type == KEY_LIST) {
        scene_key *item = arena_array(memory, 1, sizeof *item);
        if (!item) {
            return false;
        }
        *item = *key->keys;
        key->keys = item;
        key = item;
    }
    return !key->variants || add_variants(memory, key);
}

const scene_key *key_table(section_list sections, arena *memory) {
    scene_key *root = arena_array(memory, 1, sizeof *root);
    bool whole = root && append_keys(memory, root, top_keys);
    if (whole) {
        *root = (scene_key){"", KEY_GROUP, .keys = root->keys};
    }
    for (; whole && *sections; sections++) {
        const scene_section *s = *sections;
        scene_key *group = s->group ? (scene_key *)key_named(root, span_of(s->group)) : root;
        scene_key *key = append_keys(memory, group, s->keys);
        for (whole = key != NULL; whole && key->name; key++) {
            whole = adopt_key(memory, s, key);
        }
    }
    return whole ? root : NULL;
}
