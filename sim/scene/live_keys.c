// The keys that a running simulation can change.
#include "scene/store.h"

#include <stdio.h>
#include <string.h>

static bool is_idle(const shoal_scene *scene, const node *n) {
    return n->key->is_idle && n->key->is_idle(scene, n->parent->field);
}

static const node *find_live(const shoal_scene *scene, const node *parent, size_t *index) {
    FOR_EACH_ENTRY (entry, parent) {
        if (!entry->key || !key_applies(entry->key, parent)) {
            continue;
        }
        const bool live = entry->key->flags & KEY_LIVE && entry->kind != NODE_MAP;
        if (live && entry->key->type != KEY_LIST && !is_idle(scene, entry) && (*index)-- == 0) {
            return entry;
        }
        const node *found = live ? NULL : find_live(scene, entry, index);
        if (found) {
            return found;
        }
    }
    return NULL;
}

bool shoal_scene_live_key_at(const shoal_scene *scene, size_t index, shoal_key *key) {
    const node *found = scene && key ? find_live(scene, scene->store->doc.root, &index) : NULL;
    if (found) {
        key_describe(found->key, node_path(found).text, key);
    }
    return found != NULL;
}

bool scene_key_is_live(const shoal_scene *scene, const char *key) {
    const bool names_an_axis =
        has_suffix(key, ".x") || has_suffix(key, ".y") || has_suffix(key, ".z");
    const node *n = node_find(scene->store->doc.root, key);
    if (!n && names_an_axis) {
        node_label vector;
        snprintf(vector.text, sizeof vector.text, "%.*s", (int)strlen(key) - 2, key);
        n = node_find(scene->store->doc.root, vector.text);
    }
    n = n && !n->key ? n->parent : n; // a component of a vector
    if (n && n->key && n->key->flags & KEY_SPREADS && n->key->type == KEY_GROUP) {
        n = n->first;
    }
    return n && n->key && n->key->flags & KEY_LIVE && n->kind != NODE_MAP;
}
