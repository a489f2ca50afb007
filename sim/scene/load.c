// Making, changing and destroying scenes.
#include "input/encoding.h"
#include "input/limits.h"
#include "scene/builtins.h"
#include "scene/resolve.h"
#include "scene/yaml_text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void shoal_scene_destroy(shoal_scene *scene) {
    if (scene && scene->store) {
        resources_free(&scene->store->resources);
        arena_free(&scene->store->doc.memory);
        free(scene->store);
    }
    free(scene);
}

static bool make_settings(scene_store *store) {
    size_t count = 0;
    while (store->sections[count]) {
        count++;
    }
    store->settings = arena_array(&store->doc.memory, count, sizeof *store->settings);
    bool whole = store->settings != NULL;
    for (size_t i = 0; i < count && whole; i++) {
        store->settings[i] = arena_array(&store->doc.memory, store->sections[i]->settings_size, 1);
        whole = store->settings[i] != NULL;
    }
    return whole;
}

section_list scene_sections(const shoal_scene *scene) {
    return scene->store->sections;
}

void *scene_settings(const shoal_scene *scene, const scene_section *section) {
    size_t index = 0;
    while (scene->store->sections[index] != section) {
        index++;
    }
    return scene->store->settings[index];
}

static shoal_status draft_empty(section_list sections, const char *name, span folder,
                                shoal_scene **draft, shoal_error *error) {
    *draft = calloc(1, sizeof **draft);
    scene_store *store = *draft ? calloc(1, sizeof *store) : NULL;
    if (!store) {
        return FAIL_NO_MEMORY(error);
    }
    (*draft)->store = store;
    store->doc.error = error;
    store->doc.name = (*draft)->name = arena_string(&store->doc.memory, span_of(name));
    store->folder = arena_string(&store->doc.memory, folder);
    store->sections = sections;
    store->doc.keys = key_table(sections, &store->doc.memory);
    if (!store->doc.name || !store->folder || !store->doc.keys || !make_settings(store)) {
        return FAIL_NO_MEMORY(error);
    }
    return node_add(&store->doc, NULL, NULL, &store->doc.root);
}

shoal_status draft_from_text(section_list sections, const char *name, span yaml,
                             shoal_scene **draft, shoal_error *error) {
    TRY(draft_empty(sections, name, path_folder(name), draft, error));
    if (yaml.length > MAX_SCENE_BYTES) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s is larger than the limit of %d MiB", name,
                    MAX_SCENE_BYTES >> 20);
    }
    document *doc = &(*draft)->store->doc;
    text clean = {0}, tidy = {0};
    shoal_status status = decode_text(name, yaml, &clean, error);
    status = status == SHOAL_OK ? yaml_text_tidy(doc, span_of_text(&clean), &tidy) : status;
    if (status == SHOAL_OK) {
        status = yaml_text_read(doc, span_of_text(&tidy), true, doc->root);
    }
    text_free(&clean);
    text_free(&tidy);
    if (status == SHOAL_OK && doc->root->kind != NODE_MAP) {
        return REJECT(doc, doc->root, "%s; a scene has keys such as 'domain:' and 'flocks:'",
                      doc->root->kind == NODE_NULL ? "the file is empty" : "this is not a scene");
    }
    return status;
}

shoal_status draft_from_scene(const shoal_scene *original, shoal_scene **draft,
                              shoal_error *error) {
    TRY(draft_empty(scene_sections(original), original->name, span_of(original->store->folder),
                    draft, error));
    scene_store *store = (*draft)->store;
    TRY(resources_share(&original->store->resources, &store->resources, error));
    return node_copy(&store->doc, store->doc.root, original->store->doc.root);
}

shoal_status draft_finish(shoal_status status, shoal_scene **draft) {
    status = status == SHOAL_OK ? scene_bind(*draft) : status;
    status = status == SHOAL_OK ? scene_resolve(*draft) : status;
    if (status == SHOAL_OK) {
        resources_prune(&(*draft)->store->resources);
        (*draft)->store->doc.error = NULL;
    } else {
        shoal_scene_destroy(*draft);
        *draft = NULL;
    }
    return status;
}

void scenes_swap(shoal_scene *a, shoal_scene *b) {
    const shoal_scene held = *a;
    *a = *b;
    *b = held;
}

void scene_warn(shoal_scene *scene, const node *n, const char *format, ...) {
    scene_store *store = scene->store;
    if (store->warning_count == MAX_WARNINGS) {
        return;
    }
    char warning[2 * sizeof(node_label)];
    const int length = snprintf(warning, sizeof warning, "%s: ", node_where(&store->doc, n).text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning + length, sizeof warning - (size_t)length, format, arguments);
    va_end(arguments);
    store->warnings[store->warning_count] = arena_string(&store->doc.memory, span_of(warning));
    store->warning_count += store->warnings[store->warning_count] != NULL;
}

// A built-in's name wins over a file of that name, which "./" reaches.
static shoal_status draft_from_source(section_list sections, const char *name, shoal_scene **draft,
                                      shoal_error *error) {
    const char *builtin = builtin_name(name);
    const char *yaml = builtin_scene(builtin ? builtin : name);
    if (yaml) {
        return draft_from_text(sections, builtin ? builtin : name, span_of(yaml), draft, error);
    }
    if (builtin || (!strpbrk(name, "./") && !file_exists(name))) {
        describe_missing_scene(builtin ? builtin : name, error);
        return SHOAL_BAD_INPUT;
    }
    text bytes = {0};
    shoal_status status = file_read(name, MAX_SCENE_BYTES, &bytes, error);
    if (status == SHOAL_OK) {
        status = draft_from_text(sections, name, span_of_text(&bytes), draft, error);
    }
    text_free(&bytes);
    return status;
}

static shoal_status apply_assignment(document *doc, const char *setting) {
    const char *equals = strchr(setting, '=');
    const span key = span_trimmed((span){setting, equals ? (size_t)(equals - setting) : 0});
    if (!equals || key.length == 0) {
        return FAIL(doc->error, SHOAL_BAD_INPUT,
                    "the setting '%.200s' is not of the form KEY=VALUE", setting);
    }
    const char *path = arena_string(&doc->memory, key);
    return path ? setting_apply(doc, path, equals + 1) : FAIL_NO_MEMORY(doc->error);
}

shoal_status scene_load(section_list sections, const char *name_or_path,
                        const char *const *settings, size_t setting_count, shoal_scene **scene,
                        shoal_error *error) {
    shoal_status status = draft_from_source(sections, name_or_path, scene, error);
    for (size_t i = 0; i < setting_count && status == SHOAL_OK; i++) {
        status =
            apply_assignment(&(*scene)->store->doc, settings && settings[i] ? settings[i] : "");
    }
    return draft_finish(status, scene);
}

shoal_status scene_parse(section_list sections, const char *name, span yaml, shoal_scene **scene,
                         shoal_error *error) {
    return draft_finish(draft_from_text(sections, name, yaml, scene, error), scene);
}

shoal_status shoal_scene_copy(const shoal_scene *scene, shoal_scene **copy, shoal_error *error) {
    NEEDS(copy, error);
    *copy = NULL;
    NEEDS(scene, error);
    return draft_finish(draft_from_scene(scene, copy, error), copy);
}

shoal_status scene_with(const shoal_scene *scene, const char *key, const char *value,
                        shoal_scene **changed, shoal_error *error) {
    shoal_status status = draft_from_scene(scene, changed, error);
    if (status == SHOAL_OK) {
        status = setting_apply(&(*changed)->store->doc, key, value);
    }
    return draft_finish(status, changed);
}

shoal_status shoal_scene_set(shoal_scene *scene, const char *key, const char *value,
                             shoal_error *error) {
    NEEDS(scene && key && value, error);
    shoal_scene *other = NULL;
    TRY(scene_with(scene, key, value, &other, error));
    scenes_swap(scene, other);
    shoal_scene_destroy(other);
    return SHOAL_OK;
}
