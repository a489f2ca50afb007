// Shapes, motions, solids and the domain.
#include "input/number.h"
#include "mesh/mesh.h"
#include "scene/resolve.h"
#include "scene/shape.h"

#include <string.h>

static shoal_status check_corners(const shoal_scene *scene, const node *box, const double min[3],
                                  const double max[3]) {
    for (int axis = 0; axis < scene->dimensions; axis++) {
        if (min[axis] >= max[axis]) {
            return REJECT(&scene->store->doc, box,
                          "min must be below max, but in %c it has %s and %s", 'x' + axis,
                          number_exact(min[axis]).text, number_exact(max[axis]).text);
        }
    }
    return SHOAL_OK;
}

static void bound_round_shape(scene_shape *shape, int dimensions) {
    const bool is_sphere = shape->kind == SCENE_SPHERE;
    const vec3 from = vec3_of(is_sphere ? shape->center : shape->from);
    const vec3 to = vec3_of(is_sphere ? shape->center : shape->to);
    const vec3 along = vec3_unit(vec3_sub(to, from));
    for (int axis = 0; axis < dimensions; axis++) {
        const double reach = shape->radius * sqrt(fmax(0, 1 - along.at[axis] * along.at[axis]));
        shape->min[axis] = fmin(from.at[axis], to.at[axis]) - reach;
        shape->max[axis] = fmax(from.at[axis], to.at[axis]) + reach;
    }
}

static shoal_status resolve_shape(shoal_scene *scene, const node *group, scene_shape *shape) {
    switch (shape->kind) {
    case SCENE_NO_SHAPE:
        return REJECT(&scene->store->doc, group,
                      "needs a shape: box, sphere, cylinder, polygon, terrain or mesh");
    case SCENE_BOX:
        return check_corners(scene, node_child(group, "box"), shape->min, shape->max);
    case SCENE_MESH:
        return resolve_mesh(scene, group, shape);
    case SCENE_TERRAIN:
        return resolve_terrain(scene, group, shape);
    case SCENE_POLYGON:
        return resolve_polygon(scene, group, shape);
    default:
        if (shape->kind == SCENE_CYLINDER && distance3(shape->to, shape->from) == 0) {
            return REJECT(&scene->store->doc, node_child(group, "cylinder"),
                          "from and to are the same point");
        }
        bound_round_shape(shape, scene->dimensions);
        return SHOAL_OK;
    }
}

shoal_status resolve_volume(shoal_scene *scene, const node *group, scene_shape *shape) {
    TRY(resolve_shape(scene, group, shape));
    if (shape->mesh && shape->mesh->mass.volume == 0) {
        return REJECT(&scene->store->doc, node_child(group, "mesh"),
                      "is open, so it has no inside; only a solid can be a thin shell");
    }
    review_shape(scene, group, shape);
    return SHOAL_OK;
}

static shoal_status resolve_motion(shoal_scene *scene, node *n, const double center[3]) {
    const document *doc = &scene->store->doc;
    scene_motion *motion = n->field;
    node *file = node_child(n, "file");
    const node *stray = node_child(n, "axis") ? node_child(n, "axis") : node_child(n, "about");
    TRY(reject_table_keys(scene, n));
    if (file) {
        TRY(default_vector(scene, n, "axis", (double[]){0, 0, 1}));
        // The first release knew only straight lines, and its runs go on along them.
        TRY(default_word(scene, n, "interpolation",
                         scene->store->resources.lenient ? "linear" : "auto"));
        TRY(resolve_motion_table(scene, file, motion));
    } else if (node_child(n, "interpolation")) {
        return REJECT(doc, node_child(n, "interpolation"), "goes with 'file'");
    } else if (stray) {
        return REJECT(doc, stray, "goes with 'file' here; a spin or roll has its own");
    }
    node *turning = file ? n : n->first;
    TRY(node_child(turning, "about") ? default_vector(scene, turning, "about", center) : SHOAL_OK);
    if (scene->dimensions == 2 && (motion->axis[0] != 0 || motion->axis[1] != 0)) {
        return REJECT(doc, n, "in 2-D the axis must be [0, 0, 1] or [0, 0, -1]");
    }
    return SHOAL_OK;
}

static shoal_status resolve_slip(shoal_scene *scene, node *n) {
    const scene_solid *solid = n->field;
    const bool drags = vec3_length(vec3_of(solid->surface_velocity)) > 0;
    return default_word(scene, n, "walls",
                        drags ? "no-slip" : scene_part(scene, "domain.walls")->word);
}

shoal_status resolve_solids(shoal_scene *scene) {
    scene_store *store = scene->store;
    shoal_solid *summary = arena_array(&store->doc.memory, scene->solid_count, sizeof *summary);
    if (!summary) {
        return FAIL_NO_MEMORY(store->doc.error);
    }
    store->solids = summary;
    FOR_EACH_ENTRY (n, scene_part(scene, "solids")) {
        scene_solid *solid = n->field;
        TRY(resolve_shape(scene, n, &solid->shape));
        const mass_properties mass = shape_properties(&solid->shape, scene->dimensions);
        TRY(resolve_motion(scene, node_child(n, "motion"), mass.center));
        TRY(resolve_mass(scene, n));
        TRY(resolve_slip(scene, n));
        *summary = (shoal_solid){
            .name = solid->name,
            .volume = mass.volume,
            .triangles = solid->shape.mesh ? solid->shape.mesh->given_triangles : 0,
            .container = solid->container,
        };
        memcpy(summary++->center, solid->center_of_mass, sizeof solid->center_of_mass);
    }
    return SHOAL_OK;
}

// False if there is no container.
static bool bound_containers(const shoal_scene *scene, double min[3], double max[3]) {
    bool any = false;
    for (size_t i = 0; i < scene->solid_count; i++) {
        const scene_shape *shape = &scene->solids[i].shape;
        for (int axis = 0; axis < 3 && scene->solids[i].container; axis++) {
            min[axis] = any ? fmin(min[axis], shape->min[axis]) : shape->min[axis];
            max[axis] = any ? fmax(max[axis], shape->max[axis]) : shape->max[axis];
        }
        any = any || scene->solids[i].container;
    }
    return any;
}

// Walls that hug a container would be in its way as soon as it moved.
const char *default_boundary(const node *domain) {
    return node_is_whole(node_child(domain, "max")) ? "wall" : "unbounded";
}

static void place_walls(scene_domain *domain, int dimensions) {
    for (int axis = 0; axis < 3; axis++) {
        const scene_boundary *sides = domain->boundary[axis];
        const bool exists = axis < dimensions;
        domain->wall_low[axis] = exists && sides[0] == SCENE_WALL ? domain->min[axis] : -INFINITY;
        domain->wall_high[axis] = exists && sides[1] == SCENE_WALL ? domain->max[axis] : INFINITY;
    }
}

shoal_status resolve_domain(shoal_scene *scene) {
    node *n = scene_part(scene, "domain");
    double min[3] = {0}, max[3] = {0};
    if (!node_is_whole(node_child(n, "max")) && !bound_containers(scene, min, max)) {
        return REJECT(
            &scene->store->doc, n,
            "the scene needs a domain with 'min' and 'max', or a solid that is a container");
    }
    TRY(default_word(scene, n, "boundary", default_boundary(n)));
    TRY(default_vector(scene, n, "min", min));
    TRY(default_vector(scene, n, "max", max));
    TRY(check_corners(scene, n, scene->domain.min, scene->domain.max));
    place_walls(&scene->domain, scene->dimensions);
    const vec3 center = vec3_mix(vec3_of(scene->domain.min), vec3_of(scene->domain.max), 0.5);
    node *camera = scene_part(scene, "view.camera");
    TRY(node_child(camera, "target") ? default_vector(scene, camera, "target", center.at)
                                     : SHOAL_OK);
    return resolve_motion(scene, node_child(n, "motion"), center.at);
}
