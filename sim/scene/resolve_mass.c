// What a free solid weighs, how that is spread, and how it starts.
#include "scene/resolve.h"
#include "scene/shape.h"

#include <string.h>

static void warn_of_idle_keys(shoal_scene *scene, const node *n) {
    FOR_EACH_ENTRY (entry, n) {
        if (word_is_among(span_of(entry->name),
                          "density mass center_of_mass inertia velocity angular_velocity lock")) {
            scene_warn(scene, entry, "has no effect without 'motion: free'");
        }
    }
}

static shoal_status resolve_weight(shoal_scene *scene, node *n, double volume) {
    const document *doc = &scene->store->doc;
    scene_solid *solid = n->field;
    if (node_child(n, "mass")) {
        return node_child(n, "density") ? REJECT(doc, node_child(n, "mass"),
                                                 "cannot go with 'density'; give one or the other")
                                        : SHOAL_OK;
    }
    if (volume == 0) {
        return REJECT(doc, node_child(n, "motion"),
                      "this mesh is open and has no volume, so give it a 'mass' to make it free");
    }
    const double water_density = 1000; // kg/m^3
    TRY(default_number(scene, n, "density",
                       (scene->fluid.present ? scene->fluid.density : water_density) / 2));
    solid->mass = solid->density * volume;
    return SHOAL_OK;
}

// By Sylvester's criterion.
static bool is_positive_definite(double m[3][3]) {
    const vec3 minors = vec3_cross(vec3_of(m[0]), vec3_of(m[1]));
    return m[0][0] > 0 && minors.z > 0 && vec3_dot(minors, vec3_of(m[2])) > 0;
}

static shoal_status read_inertia(const shoal_scene *scene, const node *given, double m[3][3]) {
    const document *doc = &scene->store->doc;
    if (given->length != 1 && given->length != 3) {
        return REJECT(doc, given, "must be one moment, three, or the three rows of a matrix");
    }
    const node *row = given->first;
    memset(m, 0, sizeof(double[3][3]));
    for (int i = 0; i < 3; i++, row = row->next ? row->next : row) {
        double numbers[3] = {0};
        node_numbers(row, numbers, 3);
        for (int j = 0; j < 3; j++) {
            m[i][j] = i == j || given->length == 3 ? numbers[j] : 0;
        }
    }
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3;
        if (fabs(m[i][j] - m[j][i]) > 1e-4 * (fabs(m[i][i]) + fabs(m[j][j]))) {
            return REJECT(doc, given, "must be a symmetric matrix");
        }
    }
    return (scene->dimensions == 2 ? m[2][2] > 0 : is_positive_definite(m))
               ? SHOAL_OK
               : REJECT(doc, given, "must be above 0 about every axis");
}

static void review_locks(shoal_scene *scene, const node *n) {
    const scene_solid *solid = n->field;
    for (int freedom = 0; freedom < 6; freedom++) {
        const bool turns = freedom >= 3;
        const double start = (turns ? solid->angular_velocity : solid->velocity)[freedom % 3];
        if (solid->locks >> freedom & 1 && start != 0) {
            scene_warn(scene, node_child(n, turns ? "angular_velocity" : "velocity"),
                       "its %c has no effect, since 'lock' has %s%c", 'x' + freedom % 3,
                       turns ? "r" : "", 'x' + freedom % 3);
        }
    }
}

static shoal_status resolve_start(shoal_scene *scene, node *n) {
    scene_solid *solid = n->field;
    const node *spin = node_child(n, "angular_velocity");
    TRY(node_child(n, "velocity") ? default_vector(scene, n, "velocity", (double[3]){0})
                                  : SHOAL_OK);
    if (scene->dimensions == 2 &&
        (solid->angular_velocity[0] != 0 || solid->angular_velocity[1] != 0)) {
        return REJECT(&scene->store->doc, spin, "in 2-D a solid turns about z alone");
    }
    FOR_EACH_ENTRY (entry, node_child(n, "lock")) {
        int freedom = 0;
        TRY(bind_choice(&scene->store->doc, entry->key, entry, &freedom));
        solid->locks |= 1U << freedom;
    }
    enum { IN_THE_PLANE = 1 << 0 | 1 << 1 | 1 << 5 }; // x, y and rz
    solid->locks &= scene->dimensions == 2 ? IN_THE_PLANE : ~0U;
    solid->joined = solid->locks != 0;
    review_locks(scene, n);
    return SHOAL_OK;
}

// Ballast may hang below a hull, but not by more than its size.
static void review_center(shoal_scene *scene, const node *n, vec3 middle) {
    const scene_solid *solid = n->field;
    const vec3 size = vec3_sub(vec3_of(solid->shape.max), vec3_of(solid->shape.min));
    if (vec3_length(vec3_sub(vec3_of(solid->center_of_mass), middle)) > vec3_length(size)) {
        scene_warn(scene, node_child(n, "center_of_mass"),
                   "lies far outside the solid; it is a point of the scene, not an offset");
    }
}

shoal_status resolve_mass(shoal_scene *scene, node *n) {
    scene_solid *solid = n->field;
    const mass_properties shape = shape_properties(&solid->shape, scene->dimensions);
    const bool is_free = solid->motion.kind == SCENE_FREE;
    if (node_child(n, "center_of_mass")) {
        TRY(default_vector(scene, n, "center_of_mass", shape.center));
    }
    if (!is_free || !node_child(n, "center_of_mass")) {
        memcpy(solid->center_of_mass, shape.center, sizeof shape.center);
    }
    if (!is_free) {
        warn_of_idle_keys(scene, n);
        return SHOAL_OK;
    }
    solid->loaded = true;
    review_center(scene, n, vec3_of(shape.center));
    TRY(resolve_weight(scene, n, shape.volume));
    for (int i = 0; i < 9; i++) {
        solid->inertia[i / 3][i % 3] = solid->mass * shape.gyration[i / 3][i % 3];
    }
    const node *inertia = node_child(n, "inertia");
    TRY(inertia ? read_inertia(scene, inertia, solid->inertia) : SHOAL_OK);
    return resolve_start(scene, n);
}
