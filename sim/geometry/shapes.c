#include "geometry/shapes.h"

#include "geometry/motions.h"
#include "input/limits.h"
#include "mesh/tree.h"
#include "scene/shape.h"
#include "status.h"

#include <stdlib.h>

static bool add_coarse_field(shapes *all, const mesh *m) {
    enum { FEW_TRIANGLES = 500, MOST_CELLS = 64 };
    if (!m || m->triangle_count < FEW_TRIANGLES) {
        return true;
    }
    coarse_field *coarse = &all->coarse[all->coarse_count++];
    const double cells = fmin(2 * cbrt((double)m->triangle_count), MOST_CELLS);
    *coarse = (coarse_field){
        m, {.cell = mesh_box_diagonal(m->bounds) / cells, .counts = {1, 1, 1}}, NULL};
    size_t total = 1;
    for (int axis = 0; axis < m->dimensions && axis < 3; axis++) {
        const double side = m->bounds.max.at[axis] - m->bounds.min.at[axis];
        coarse->grid.origin[axis] = m->bounds.min.at[axis];
        coarse->grid.counts[axis] = (size_t)(side / coarse->grid.cell) + 2;
        total *= coarse->grid.counts[axis];
    }
    coarse->distances = malloc(total * sizeof(float));
    return coarse->distances && mesh_bake_distances(m, &coarse->grid, 0, coarse->distances);
}

static bool add_coarse_fields(shapes *all) {
    const shoal_scene *scene = all->scene;
    all->coarse = calloc(scene->solid_count + scene->fluid.fill_count + scene->flock_count + 1,
                         sizeof *all->coarse);
    bool ok = all->coarse != NULL;
    for (size_t i = 0; i < scene->solid_count && ok; i++) {
        ok = add_coarse_field(all, scene->solids[i].shape.mesh);
    }
    for (size_t i = 0; i < scene->fluid.fill_count && ok; i++) {
        ok = add_coarse_field(all, scene->fluid.fills[i].shape.mesh);
    }
    for (size_t i = 0; i < scene->flock_count && ok; i++) {
        ok = add_coarse_field(all, scene->flocks[i].spawn.mesh);
    }
    return ok;
}

static void add_box(box_tree *tree, const scene_shape *shape, size_t index) {
    tree->items[tree->count++] =
        (boxed){.box = {vec3_of(shape->min), vec3_of(shape->max)}, .index = index};
}

// A container is solid outside its box, and a solid that starts elsewhere may be anywhere.
static bool add_trees(shapes *all) {
    static const scene_shape everywhere = {.min = {-MAX_MAGNITUDE, -MAX_MAGNITUDE, -MAX_MAGNITUDE},
                                           .max = {MAX_MAGNITUDE, MAX_MAGNITUDE, MAX_MAGNITUDE}};
    const shoal_scene *scene = all->scene;
    all->solids.dimensions = all->fills.dimensions = scene->dimensions;
    all->solids.items = calloc(scene->solid_count + 1, sizeof(boxed));
    all->fills.items = calloc(scene->fluid.fill_count + 1, sizeof(boxed));
    if (!all->solids.items || !all->fills.items) {
        return false;
    }
    for (size_t i = 0; i < scene->solid_count; i++) {
        const scene_solid *solid = &scene->solids[i];
        const bool is_boxed = !solid->container && !motion_starts_away(&solid->motion);
        add_box(&all->solids, is_boxed ? &solid->shape : &everywhere, i);
        for (int axis = 0; axis < 3; axis++) {
            all->solids.period[axis] =
                fmax(all->solids.period[axis], solid_period(scene, solid, axis));
        }
    }
    for (size_t i = 0; i < scene->fluid.fill_count; i++) {
        if (!scene->fluid.fills[i].particles) {
            add_box(&all->fills, fill_shape(scene, &scene->fluid.fills[i]), i);
        }
    }
    return box_tree_build(&all->solids) && box_tree_build(&all->fills);
}

shoal_status shapes_create_exact(const shoal_scene *scene, shapes *all, shoal_error *error) {
    *all = (shapes){.scene = scene, .driven = calloc(scene->solid_count + 1, sizeof(bool))};
    return all->driven && add_trees(all) ? SHOAL_OK : FAIL_NO_MEMORY(error);
}

shoal_status shapes_create(const shoal_scene *scene, shapes *all, shoal_error *error) {
    TRY(shapes_create_exact(scene, all, error));
    return add_coarse_fields(all) ? SHOAL_OK : FAIL_NO_MEMORY(error);
}

void shapes_destroy(shapes *all) {
    for (size_t i = 0; i < all->coarse_count; i++) {
        free(all->coarse[i].distances);
    }
    free(all->coarse);
    free(all->driven);
    box_tree_destroy(&all->solids);
    box_tree_destroy(&all->fills);
    *all = (shapes){0};
}

bool solid_is_fixed(const shapes *all, size_t index) {
    const shoal_scene *scene = all->scene;
    const scene_motion *m =
        index < scene->solid_count ? &scene->solids[index].motion : &scene->domain.motion;
    return m->kind == SCENE_FIXED && !(all->driven && all->driven[index]);
}

// To a shape that lies behind several faces at right angles, given the distance to each.
static double behind_faces(const double *distances, int count) {
    double outside = 0, nearest = -INFINITY;
    for (int i = 0; i < count; i++) {
        outside += distances[i] > 0 ? distances[i] * distances[i] : 0;
        nearest = distances[i] > nearest ? distances[i] : nearest;
    }
    return outside > 0 ? sqrt(outside) : nearest;
}

static double box_distance(const double low[3], const double high[3], const double point[3],
                           int dimensions) {
    double faces[3] = {0};
    for (int axis = 0; axis < dimensions && axis < 3; axis++) {
        const double below = low[axis] - point[axis], above = point[axis] - high[axis];
        faces[axis] = below > above ? below : above;
    }
    return behind_faces(faces, dimensions < 3 ? 2 : 3);
}

static double cylinder_distance(const scene_shape *shape, const double point[3]) {
    double axis[3], offset[3];
    add_scaled3(shape->to, -1, shape->from, axis);
    add_scaled3(point, -1, shape->from, offset);
    const double length = normalize3(axis), along = dot3(offset, axis);
    add_scaled3(offset, -along, axis, offset);
    return behind_faces((double[]){length3(offset) - shape->radius, fmax(-along, along - length)},
                        2);
}

// The sign of the distance, and no more than its size; 0 where the coarse field cannot tell.
static double coarse_distance(const coarse_field *coarse, const double point[3]) {
    const distance_grid *grid = &coarse->grid;
    size_t node = 0;
    vec3 offset;
    for (int axis = 2; axis >= 0; axis--) {
        const double place = (point[axis] - grid->origin[axis]) / grid->cell;
        const double nearest = fmin(fmax(round(place), 0), (double)grid->counts[axis] - 1);
        node = node * grid->counts[axis] + (size_t)nearest;
        offset.at[axis] = place - nearest;
    }
    const double there = coarse->distances[node];
    return copysign(fmax(fabs(there) - (vec3_length(offset) + 0.5) * grid->cell, 0), there);
}

static void note_top(void *top, size_t triangle, double height, int step) {
    (void)triangle, (void)step;
    *(double *)top = fmax(*(double *)top, height);
}

// No more than the depth within terrain, whose base is below the domain and so does not count.
static double depth_in_terrain(const mesh *m, const double point[3]) {
    double top = -INFINITY;
    mesh_find_crossings(m, vec3_of(point), 1, note_top, &top);
    const vec3 past = vec3_sub(vec3_of(point), m->bounds.min),
               before = vec3_sub(m->bounds.max, vec3_of(point));
    const double to_side = fmin(fmin(past.x, before.x), fmin(past.z, before.z));
    return past.y < 0 ? 0 : fmin((top - point[1]) / hypot(1, m->steepest), to_side);
}

static double rough_mesh_distance(const shapes *all, const scene_shape *shape,
                                  const double point[3]) {
    const double near = all->scene->fluid.present ? all->scene->fluid.spacing : 0;
    double least = fmax(box_distance(shape->min, shape->max, point, all->scene->dimensions), 0);
    for (size_t i = 0; i < all->coarse_count && fabs(least) <= near; i++) {
        if (all->coarse[i].mesh == shape->mesh) {
            least = coarse_distance(&all->coarse[i], point);
        }
    }
    if (least <= near && !isnan(shape->mesh->steepest)) {
        const double depth = depth_in_terrain(shape->mesh, point);
        least = depth > near ? fmin(least, -depth) : least;
    }
    return fabs(least) > near ? least : mesh_distance(shape->mesh, point);
}

double shape_distance(const shapes *all, const scene_shape *shape, const double point[3]) {
    double offset[3];
    switch (shape->kind) {
    case SCENE_SPHERE:
        add_scaled3(point, -1, shape->center, offset);
        return length3(offset) - shape->radius;
    case SCENE_CYLINDER:
        return cylinder_distance(shape, point);
    case SCENE_MESH:
        return rough_mesh_distance(all, shape, point);
    default:
        return box_distance(shape->min, shape->max, point, all->scene->dimensions);
    }
}

bool spans_period(const shoal_scene *scene, const scene_shape *shape, int axis) {
    const scene_domain *domain = &scene->domain;
    return axis < scene->dimensions && domain->boundary[axis][0] == SCENE_PERIODIC &&
           shape->max[axis] - shape->min[axis] > 0.999 * (domain->max[axis] - domain->min[axis]);
}

// A fixed mesh or sphere that is longer than the period is cut to the domain instead.
double solid_period(const shoal_scene *scene, const scene_solid *solid, int axis) {
    const scene_shape *shape = &solid->shape;
    const double period = scene->domain.max[axis] - scene->domain.min[axis];
    const bool is_cut =
        solid->motion.kind == SCENE_FIXED &&
        (shape->kind == SCENE_MESH
             ? spans_period(scene, shape, axis)
             : shape->kind == SCENE_SPHERE && shape->max[axis] - shape->min[axis] > period);
    const bool repeats = axis < scene->dimensions &&
                         scene->domain.boundary[axis][0] == SCENE_PERIODIC && !solid->container;
    return repeats && !is_cut ? period : 0;
}

// By sphere tracing. The ray starts at a `distance` from the shape.
static bool ray_meets(const shapes *all, const scene_shape *shape, vec3 point, vec3 way,
                      double distance) {
    enum { MOST_STEPS = 200 };
    const double touching = fmin(distance / 2, all->scene->fluid.spacing / 8);
    for (int step = 0; step < MOST_STEPS && distance > touching; step++) {
        point = vec3_add(point, vec3_scale(way, distance));
        if (box_distance(shape->min, shape->max, point.at, all->scene->dimensions) > touching) {
            return false;
        }
        distance = shape_distance(all, shape, point.at);
    }
    return distance <= touching;
}

// An open hull that is free starts dry: where it lies below a point and to all its sides.
static bool is_aboard(const shapes *all, const scene_solid *solid, vec3 point, double distance) {
    const shoal_scene *scene = all->scene;
    bool aboard = solid->motion.kind == SCENE_FREE && solid->shape.mesh &&
                  !solid->shape.mesh->closed && scene->fluid.present;
    const vec3 down = vec3_unit(vec3_of(scene->gravity));
    for (int n = 0; n < 2 * scene->dimensions && n < 6 && aboard; n++) {
        vec3 way = {0};
        way.at[n / 2] = n % 2 ? 1 : -1;
        const bool is_up = vec3_dot(way, down) < -sqrt(0.5);
        aboard = is_up || ray_meets(all, &solid->shape, point, way, distance);
    }
    return aboard;
}

static double solid_clearance(const shapes *all, size_t index, vec3 point) {
    const scene_solid *solid = &all->scene->solids[index];
    const vec3 center = vec3_of(shoal_scene_solid_at(all->scene, index)->center);
    if (motion_starts_away(&solid->motion)) {
        point = motion_undo_start(&solid->motion, center, point);
    }
    for (int axis = 0; axis < 3; axis++) {
        const double period = solid_period(all->scene, solid, axis);
        if (period > 0) {
            point.at[axis] -= period * round((point.at[axis] - center.at[axis]) / period);
        }
    }
    const double distance = shape_distance(all, &solid->shape, point.at);
    return solid->container || is_aboard(all, solid, point, distance) ? -distance : distance;
}

static double clearance_in_search(const box_search *search, size_t index) {
    return solid_clearance(search->user, index, vec3_of(search->point));
}

static double walls_clearance(const shapes *all, const double point[3]) {
    return -box_distance(all->scene->domain.wall_low, all->scene->domain.wall_high, point,
                         all->scene->dimensions);
}

double solids_clearance(const shapes *all, const double point[3]) {
    const scene_domain *domain = &all->scene->domain;
    double nearest = INFINITY;
    if (motion_starts_away(&domain->motion)) {
        const vec3 center = vec3_mix(vec3_of(domain->min), vec3_of(domain->max), 0.5);
        nearest =
            walls_clearance(all, motion_undo_start(&domain->motion, center, vec3_of(point)).at);
    }
    return box_tree_least(&all->solids, &(box_search){point, SIZE_MAX, clearance_in_search, all},
                          nearest);
}

double boundary_clearance(const shapes *all, const double point[3]) {
    return fmin(solids_clearance(all, point), walls_clearance(all, point));
}

bool is_walled_in(const shapes *all, vec3 point) {
    const shoal_scene *scene = all->scene;
    const scene_domain *domain = &scene->domain;
    bool walled = false;
    for (int axis = 0; axis < scene->dimensions && axis < 3; axis++) {
        walled |= domain->boundary[axis][0] == SCENE_WALL && point.at[axis] < domain->min[axis];
        walled |= domain->boundary[axis][1] == SCENE_WALL && point.at[axis] > domain->max[axis];
    }
    walled &= solid_is_fixed(all, scene->solid_count);
    for (size_t i = 0; i < scene->solid_count && !walled; i++) {
        walled = solid_is_fixed(all, i) && solid_clearance(all, i, point) < 0;
    }
    return walled;
}

// A particle rests half a spacing from a wall. Where the wall cuts across the lattice, leaving out
// all nearer sites would leave a gap, and the water that sinks into it would weigh on the solid
// long after. Beside a wall in line with the lattice, a whole layer would be crowded instead.
double solids_seat(const shapes *all, double site[3]) {
    const double spacing = all->scene->fluid.spacing, here = solids_clearance(all, site) / spacing;
    const double enough = 0.49, seated = 0.4, least = 0.02; // a mesh's corners are floats
    if (here >= enough || here < least) {
        return (here - (here >= enough ? enough : least)) * spacing;
    }
    vec3 away = {0};
    for (int axis = 0; axis < all->scene->dimensions && axis < 3; axis++) {
        vec3 ahead = vec3_of(site);
        ahead.at[axis] += least / 4 * spacing;
        away.at[axis] = solids_clearance(all, ahead.at) / spacing - here;
    }
    away = vec3_unit(away);
    const bool in_line = fmax(fabs(away.x), fmax(fabs(away.y), fabs(away.z))) > 0.9999;
    if (here < seated && !in_line) {
        add_scaled3(site, (seated - here) * spacing, away.at, site);
    }
    const double now = boundary_clearance(all, site) / spacing;
    return now > 0.95 * seated ? 0 : -least * spacing;
}

// The R3 sequence (Roberts 2018).
vec3 spread_point(const double min[3], const double max[3], int dimensions, size_t i) {
    static const double strides[3] = {0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
    vec3 point = {0};
    for (int axis = 0; axis < dimensions && axis < 3; axis++) {
        point.at[axis] =
            min[axis] + fmod(0.5 + (double)i * strides[axis], 1) * (max[axis] - min[axis]);
    }
    return point;
}
