// Loading the files that a scene names, each only once for a scene and its copies.
#include "input/file.h"
#include "scene/data_files.h"
#include "scene/resolve.h"

#include <stdlib.h>

shoal_status at_place(const shoal_scene *scene, const node *file, shoal_status status) {
    const document *doc = &scene->store->doc;
    if (status != SHOAL_OK && doc->error) {
        node_describe(doc, file, "%s", doc->error->message);
    }
    return status;
}

void warn_of_each_line(shoal_scene *scene, const node *file, const text *warnings) {
    for (span rest = span_of_text(warnings); rest.length > 0;) {
        const span warning = span_take_line(&rest);
        scene_warn(scene, file, "%.*s", (int)warning.length, warning.start);
    }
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

// The keys beside `file` that say how to read it.
static const char *const table_keys[] = {"columns", "scale", "skip", "decimal"};

shoal_status reject_table_keys(const shoal_scene *scene, const node *group) {
    for (size_t i = 0; i < LENGTH_OF(table_keys) && !node_child(group, "file"); i++) {
        if (node_child(group, table_keys[i])) {
            return REJECT(&scene->store->doc, node_child(group, table_keys[i]), "goes with 'file'");
        }
    }
    return SHOAL_OK;
}

// What a table is read as: the particles of a group, a series, or with neither a motion.
typedef struct table_use {
    const char *group;
    const series_type *series;
} table_use;

// All that the reading depends on.
static void write_recipe(const shoal_scene *scene, const node *keys, table_use use, text *recipe) {
    const char *group = use.group;
    text_printf(recipe, "%s %d",
                group        ? "particles"
                : use.series ? use.series->names[0]
                             : "motion",
                scene->dimensions);
    for (size_t i = 0; i < LENGTH_OF(table_keys); i++) {
        const node *key = node_child(keys, table_keys[i]);
        text_printf(recipe, "\n\t%s", key && key->word ? key->word : "");
        FOR_EACH_ENTRY (entry, key) {
            text_printf(recipe, "\n%s %s", entry->name, entry->word);
        }
    }
    text_printf(recipe, "\n\t%d %s", scene->fluid.present, group ? group : "");
    for (size_t i = 0; group && i < scene->field_count; i++) {
        text_printf(recipe, " %s %d %u", scene->fields[i].is.name, scene->fields[i].is.type,
                    scene->fields[i].is.flags);
    }
    for (size_t i = 0; group && i < scene->fluid.material_count; i++) {
        text_printf(recipe, "\n\t%s", scene->fluid.materials[i].name);
    }
    for (size_t i = 0; group && i < scene->flock_count; i++) {
        text_printf(recipe, "\n%s", scene->flocks[i].name);
    }
}

static void destroy_data_file(void *read) {
    data_file_clear(read);
    free(read);
}

static shoal_status load_table(shoal_scene *scene, const node *file, table_use use,
                               const char *recipe, const data_file **found) {
    resource_set *resources = &scene->store->resources;
    shoal_error *error = scene->store->doc.error;
    *found = resources_find(resources, file->word, recipe);
    if (*found) {
        return SHOAL_OK;
    }
    data_source source = {file->word, .keys = file->parent, .lenient = resources->lenient};
    TRY(resources_file(resources, source.path, &source.home, error));
    source.bytes = source.home->bytes;
    data_file *read = calloc(1, sizeof *read);
    if (!read) {
        return FAIL_NO_MEMORY(error);
    }
    *found = read;
    TRY(resources_add(resources, source.path, recipe, read, destroy_data_file, error));
    return use.group    ? particle_file_read(&source, scene, use.group, read, error)
           : use.series ? series_table_read(&source, use.series, scene->dimensions, read, error)
                        : motion_table_read(&source, scene->dimensions, read, error);
}

static shoal_status resolve_table(shoal_scene *scene, node *file, table_use use,
                                  const data_file **read) {
    TRY(make_absolute(scene, file));
    text recipe = {0};
    write_recipe(scene, file->parent, use, &recipe);
    const shoal_status status = recipe.failed ? FAIL_NO_MEMORY(scene->store->doc.error)
                                              : load_table(scene, file, use, recipe.data, read);
    text_free(&recipe);
    TRY(at_place(scene, file, status));
    warn_of_each_line(scene, file, &(*read)->warnings);
    return SHOAL_OK;
}

shoal_status resolve_particles(shoal_scene *scene, node *file, const char *group,
                               const scene_particles **particles) {
    const data_file *read = NULL;
    TRY(resolve_table(scene, file, (table_use){.group = group}, &read));
    *particles = &read->particles;
    if (read->particles.count == 0) {
        scene_warn(scene, file, "%s has no rows of the group '%s'", file->word, group);
    }
    review_particles(scene, file, *particles);
    return SHOAL_OK;
}

shoal_status resolve_motion_table(shoal_scene *scene, node *file, scene_motion *motion) {
    const data_file *read = NULL;
    TRY(resolve_table(scene, file, (table_use){0}, &read));
    motion->table = (const void *)read->wayposts.data;
    motion->table_rows = read->wayposts.length / sizeof *motion->table;
    return SHOAL_OK;
}

shoal_status resolve_series(shoal_scene *scene, const node *value, const series_type *type,
                            scene_series *series) {
    node *file = node_child(value, "file");
    if (file) {
        const data_file *read = NULL;
        TRY(resolve_table(scene, file, (table_use){.series = type}, &read));
        *series = (scene_series){(const void *)read->series.data,
                                 read->series.length / sizeof(series_row)};
        review_series(scene, file, series);
    } else if (value) {
        series_row *row = arena_array(&scene->store->doc.memory, 1, sizeof *row);
        if (!row) {
            return FAIL_NO_MEMORY(scene->store->doc.error);
        }
        node_numbers(value, row->value, 3);
        *series = (scene_series){row, 1};
    }
    return SHOAL_OK;
}
