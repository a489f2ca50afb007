// A file is read and repaired once, however many shapes use it and however often they are changed.
#include "input/limits.h"
#include "input/number.h"
#include "mesh/distance.h"
#include "mesh/import.h"
#include "scene/builtins.h"
#include "scene/resolve.h"

#include <string.h>

static shoal_status find_file(void *resources, const char *path, span *bytes, shoal_error *error) {
    const spool *file = NULL;
    TRY(resources_file(resources, path, &file, error));
    *bytes = file->bytes;
    return SHOAL_OK;
}

static shoal_status load_loose(scene_store *store, const char *path, mesh **loose) {
    const char *builtin = builtin_name(path);
    if (!builtin) {
        TRY(store->resources.sealed ? SHOAL_OK : stl_check_size(path, store->doc.error));
        const mesh_source source = {find_file, &store->resources, store->resources.lenient};
        return mesh_import(path, &source, loose, store->doc.error);
    }
    const bool is_hull = strcmp(builtin, "hull") == 0;
    if (!is_hull && strcmp(builtin, "buoy") != 0) {
        return FAIL(store->doc.error, SHOAL_BAD_INPUT,
                    "there is no built-in mesh '%s'; there are 'builtin:hull' and 'builtin:buoy'",
                    builtin);
    }
    *loose = is_hull ? mesh_hull() : mesh_buoy();
    return *loose ? SHOAL_OK : FAIL_NO_MEMORY(store->doc.error);
}

static const char *repair_recipe(bool container) {
    return container ? "container mesh" : "mesh";
}

static shoal_status load_repaired(scene_store *store, const char *path, bool container,
                                  const mesh **repaired) {
    *repaired = resources_find(&store->resources, path, repair_recipe(container));
    if (*repaired) {
        return SHOAL_OK;
    }
    mesh *m = NULL;
    TRY(load_loose(store, path, &m));
    if (!mesh_repair(m, container)) {
        mesh_destroy(m);
        return FAIL_NO_MEMORY(store->doc.error);
    }
    *repaired = m;
    return resources_add(&store->resources, path, repair_recipe(container), m, mesh_destroy,
                         store->doc.error);
}

static mesh_placement placement_of(const node *keys) {
    mesh_placement placement = {.axis = {0, 0, 1}};
    node_numbers(node_child(keys, "scale"), placement.scale, 3);
    node_numbers(node_find(keys, "rotation.axis"), placement.axis, 3);
    node_numbers(node_find(keys, "rotation.degrees"), &placement.degrees, 1);
    node_numbers(node_child(keys, "position"), placement.position, 3);
    return placement;
}

static shoal_status find_placed(shoal_scene *scene, const char *path, const char *recipe,
                                const mesh *repaired, const mesh_placement *placement,
                                const mesh **placed) {
    scene_store *store = scene->store;
    *placed = resources_find(&store->resources, path, recipe);
    if (*placed) {
        return SHOAL_OK;
    }
    mesh *m = mesh_place(repaired, placement, scene->dimensions);
    *placed = m;
    return m ? resources_add(&store->resources, path, recipe, m, mesh_destroy, store->doc.error)
             : FAIL_NO_MEMORY(store->doc.error);
}

// Far from its origin, a file of floats or of few digits has lost the model's finer points.
static bool is_coarse(const mesh *m) {
    return m->resolution > 1e-4 * mesh_box_diagonal(m->bounds);
}

#define LOST_PRECISION                                                                             \
    "lies so far from its origin that its numbers have lost precision, to steps of about %s units; export it near its origin and give it a 'position', or as OBJ with all its digits"

static shoal_status load_placed(shoal_scene *scene, const node *keys, bool container,
                                const mesh **placed) {
    const char *path = node_word(keys, "file");
    scene_store *store = scene->store;
    const mesh *repaired = NULL;
    TRY(load_repaired(store, path, container, &repaired));
    const number_text step = number_rounded(repaired->resolution, 1);
    if (repaired->triangle_count == 0 && is_coarse(repaired)) {
        return FAIL(store->doc.error, SHOAL_BAD_INPUT, "%s " LOST_PRECISION, path, step.text);
    }
    if (repaired->triangle_count == 0) {
        return FAIL(store->doc.error, SHOAL_BAD_INPUT, "%s has no faces with any area", path);
    }
    store->triangles += repaired->triangle_count;
    TRY(check_triangle_count("with this mesh, the scene", store->triangles, store->doc.error));
    const mesh_placement placement = placement_of(keys);
    const double scale = fmax(fmax(placement.scale[0], placement.scale[1]), placement.scale[2]);
    if (is_coarse(repaired) ||
        (scene->fluid.present && repaired->resolution * scale > scene->fluid.spacing / 10)) {
        scene_warn(scene, keys, LOST_PRECISION, step.text);
    }
    text recipe = {0};
    text_printf(&recipe, "%s in %d-D at ", repair_recipe(container), scene->dimensions);
    for (size_t i = 0; i < sizeof placement; i++) {
        text_printf(&recipe, "%02x", ((const unsigned char *)&placement)[i]);
    }
    const shoal_status status =
        recipe.failed ? FAIL_NO_MEMORY(store->doc.error)
                      : find_placed(scene, path, recipe.data, repaired, &placement, placed);
    text_free(&recipe);
    return status;
}

// A model of a real cup or tank has its walls for its inside, and these hold nothing.
static void review_container(shoal_scene *scene, const node *keys, const mesh *m) {
    double box = 1;
    for (int axis = 0; axis < scene->dimensions; axis++) {
        box *= m->bounds.max.at[axis] - m->bounds.min.at[axis];
    }
    const bool is_hollow = mesh_distance(m, m->mass.center) > 0 && m->mass.volume < 0.3 * box;
    if (is_hollow) {
        scene_warn(scene, keys,
                   "is hollow or bent, and as a container holds particles within its own material. "
                   "If it is a vessel with thick walls, leave out 'container' and fill its hollow");
    }
}

void take_mesh(scene_shape *shape) {
    shape->kind = SCENE_MESH;
    vec3_store(shape->mesh->bounds.min, shape->min);
    vec3_store(shape->mesh->bounds.max, shape->max);
}

shoal_status resolve_mesh(shoal_scene *scene, const node *group, scene_shape *shape) {
    const document *doc = &scene->store->doc;
    const node *keys = node_child(group, "mesh"), *holds = node_child(group, "container");
    node *file = node_child(keys, "file");
    const bool container = holds && holds->number == 1;
    TRY(builtin_name(file->word) ? SHOAL_OK : make_absolute(scene, file));
    TRY(at_place(scene, file, load_placed(scene, keys, container, &shape->mesh)));
    const mesh *m = shape->mesh;
    if (m->triangle_count == 0) {
        return REJECT(doc, keys,
                      "a 2-D scene takes the cut at z = 0, which misses this mesh; give its "
                      "'position' a third component, or a 'rotation'");
    }
    if (!(vec3_length(m->bounds.min) + vec3_length(m->bounds.max) <= 4 * MAX_MAGNITUDE)) {
        return REJECT(doc, keys, "at this scale it is beyond the limit of sizes, %s",
                      number_exact(MAX_MAGNITUDE).text);
    }
    if (container && m->mass.volume == 0) {
        return REJECT(doc, keys, "has no inside, so it cannot be a container");
    }
    if (container) {
        review_container(scene, keys, m);
    } else if (m->holes_closed > 0) {
        scene_warn(scene, keys, "had %zu small hole%s, now closed", m->holes_closed,
                   m->holes_closed > 1 ? "s" : "");
    }
    take_mesh(shape);
    return SHOAL_OK;
}
