// Looking at a finished scene.
#include "scene/files_read.h"
#include "scene/store.h"
#include "scene/yaml_text.h"

#include <stdarg.h>
#include <stdio.h>

static const node *find(const shoal_scene *scene, const char *key) {
    return scene && key ? node_find(scene->store->doc.root, key) : NULL;
}

const char *shoal_scene_name(const shoal_scene *scene) {
    return scene ? scene->name : NULL;
}

const char *shoal_scene_warning_at(const shoal_scene *scene, size_t index) {
    return scene && index < scene->store->warning_count ? scene->store->warnings[index] : NULL;
}

uint32_t scene_liquids(const shoal_scene *scene) {
    uint32_t gases = 0;
    FOR_EACH_MATERIAL (m, scene) {
        gases |= (uint32_t)m->gas << (m - scene->fluid.materials);
    }
    return gases == (1U << scene->fluid.material_count) - 1 ? UINT32_MAX : ~gases;
}

uint32_t scene_waters(const shoal_scene *scene) {
    uint32_t pastes = 0;
    FOR_EACH_MATERIAL (m, scene) {
        pastes |= (uint32_t)(m->rheology != SCENE_NEWTONIAN) << (m - scene->fluid.materials);
    }
    const uint32_t liquids = scene_liquids(scene), all = (1U << scene->fluid.material_count) - 1;
    return liquids & ~pastes & all ? liquids & ~pastes : liquids;
}

const char *scene_file_at(const shoal_scene *scene, size_t index) {
    const char *path = NULL;
    return resources_file_at(&scene->store->resources, index, &path) ? path : NULL;
}

size_t shoal_scene_numbers(const shoal_scene *scene, const char *key, double *numbers,
                           size_t capacity) {
    return node_numbers(find(scene, key), numbers, numbers ? capacity : 0);
}

const char *shoal_scene_word(const shoal_scene *scene, const char *key) {
    const node *n = find(scene, key);
    return n && isnan(n->number) ? n->word : NULL;
}

size_t shoal_scene_length(const shoal_scene *scene, const char *key) {
    const node *n = find(scene, key);
    return n ? n->length : 0;
}

const shoal_solid *shoal_scene_solid_at(const shoal_scene *scene, size_t index) {
    return scene && index < scene->solid_count ? &scene->store->solids[index] : NULL;
}

shoal_status shoal_scene_yaml(const shoal_scene *scene, char **yaml, shoal_error *error) {
    NEEDS(scene && yaml, error);
    text written = {0};
    yaml_text_write(scene->store->doc.root, &written);
    return hand_over_text(&written, yaml, error);
}

scene_label scene_place(const shoal_scene *scene, const char *format, ...) {
    char key[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(key, sizeof key, format, arguments);
    va_end(arguments);

    const node *n = find(scene, key);
    scene_label place;
    if (n) {
        snprintf(place.text, sizeof place.text, "%s", node_where(&scene->store->doc, n).text);
    } else {
        snprintf(place.text, sizeof place.text, "%s: %s", scene->name, key);
    }
    return place;
}
