// Loading the files that a scene names, each only once for a scene and its copies.
#include "input/file.h"
#include "scene/data_files.h"
#include "scene/resolve.h"

#include <string.h>

shoal_status at_place(const shoal_scene *scene, const node *file, shoal_status status) {
    const document *doc = &scene->store->doc;
    if (status != SHOAL_OK && doc->error) {
        node_describe(doc, file, "%s", doc->error->message);
    }
    return status;
}

// A path from a setting may also start from the current folder, as the shell completes it.
shoal_status make_absolute(shoal_scene *scene, node *file) {
    document *doc = &scene->store->doc;
    text path = {0};
    path_append_absolute(&path, scene->store->folder, file->word);
    if (file->place.from_setting && !path.failed && !file_exists(path.data) &&
        file_exists(file->word)) {
        path.length = 0;
        path_append_absolute(&path, "", file->word);
    }
    const shoal_status status =
        path.failed ? FAIL_NO_MEMORY(doc->error) : node_set_word(doc, file, span_of_text(&path));
    text_free(&path);
    return status;
}

static shoal_status load_particles(shoal_scene *scene, const char *path, const char *group,
                                   const char *recipe, const scene_particles **particles) {
    resource_set *resources = &scene->store->resources;
    shoal_error *error = scene->store->doc.error;
    *particles = resources_find(resources, path, recipe);
    if (*particles) {
        return SHOAL_OK;
    }
    span bytes;
    scene_particles *loaded = NULL;
    TRY(resources_file(resources, path, &bytes, error));
    TRY(particle_file_read(path, bytes, scene, group, &loaded, error));
    *particles = loaded;
    return resources_add(resources, path, recipe, loaded, particle_file_destroy, error);
}

shoal_status resolve_particles(shoal_scene *scene, node *file, const char *group,
                               const scene_particles **particles) {
    TRY(make_absolute(scene, file));
    text recipe = {0};
    text_printf(&recipe, "particles %d %d\n%s", scene->dimensions, scene->fluid.present, group);
    for (size_t i = 0; i < scene->flock_count; i++) {
        text_printf(&recipe, "\n%s", scene->flocks[i].name);
    }
    const shoal_status status =
        recipe.failed ? FAIL_NO_MEMORY(scene->store->doc.error)
                      : load_particles(scene, file->word, group, recipe.data, particles);
    text_free(&recipe);
    TRY(at_place(scene, file, status));
    if ((*particles)->count == 0) {
        scene_warn(scene, file, "%s has no rows of the group '%s'", file->word, group);
    }
    review_particles(scene, file, *particles);
    return SHOAL_OK;
}

static shoal_status load_motion(shoal_scene *scene, const char *path, const motion_table **table) {
    resource_set *resources = &scene->store->resources;
    shoal_error *error = scene->store->doc.error;
    const char *recipe = scene->dimensions == 2 ? "flat motion" : "motion";
    *table = resources_find(resources, path, recipe);
    if (*table) {
        return SHOAL_OK;
    }
    span bytes;
    motion_table *loaded = NULL;
    TRY(resources_file(resources, path, &bytes, error));
    TRY(motion_table_read(path, bytes, scene->dimensions, &loaded, error));
    *table = loaded;
    return resources_add(resources, path, recipe, loaded, motion_table_destroy, error);
}

shoal_status resolve_motion_table(shoal_scene *scene, node *file, scene_motion *motion) {
    const motion_table *table = NULL;
    TRY(make_absolute(scene, file));
    TRY(at_place(scene, file, load_motion(scene, file->word, &table)));
    motion->table = table->rows;
    motion->table_rows = table->count;
    return SHOAL_OK;
}
