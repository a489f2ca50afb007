// A free solid's mass and first motion, as the device takes them.
#include "geometry/rotation.h"
#include "models/bodies/body_set.h"
#include "models/fluid/materials.h"
#include "scene/shape.h"

static const double LEAST_LEVER = 0.5; // in radii of gyration; see correlation_of

// In 2-D it turns about z alone.
static void invert_inertia(const double rows[3][3], double times, int dimensions,
                           float3 inverse[3]) {
    if (dimensions == 2) {
        inverse[2].s[2] = (float)(1 / (times * rows[2][2]));
        return;
    }
    for (int i = 0; i < 3; i++) {
        const vec3 minors = vec3_cross(vec3_of(rows[(i + 1) % 3]), vec3_of(rows[(i + 2) % 3]));
        const double determinant = vec3_dot(minors, vec3_of(rows[i]));
        inverse[i] = device_vector(vec3_scale(minors, 1 / (times * determinant)).at);
    }
}

static bool is_in_dfsph(const shoal_scene *scene) {
    return scene->fluid.present && scene->fluid.solver == SCENE_DFSPH;
}

// Of the fluid's pushes on a solid with their moments. Where the pushes have the rms lever l about
// the shape's centre, and the centre of mass is d from there, it is d / sqrt(d^2 + l^2) < d / l.
// In radii of gyration, l is 1 for a plate and 0.71 for a square. A rounder shape has less than
// LEAST_LEVER, but then the moments are small too, and its added mass is at most 4% short.
// A solid that is wet at one end has some correlation too, and DFSPH's iterations diverge unless
// they allow for all of it.
static double correlation_of(const shoal_scene *scene, const scene_solid *s) {
    if (is_in_dfsph(scene)) {
        return 1;
    }
    const int dimensions = scene->dimensions;
    const mass_properties shape = shape_properties(&s->shape, dimensions);
    double gyration = shape.gyration[2][2];
    for (int axis = 0; axis < 2 && dimensions == 3; axis++) {
        gyration = fmin(gyration, shape.gyration[axis][axis]);
    }
    return fmin(distance3(s->center_of_mass, shape.center) / (LEAST_LEVER * sqrt(gyration)), 1);
}

// What added_mass_ratio_of would sum to if the solid's box lay wholly in the densest liquid. A
// wall's pushes on the layers beside it add up to half of 1 / spacing, and so their squares to at
// most a quarter. A stated inertia below the shape's lets it turn so much more easily.
static double estimated_added_mass_ratio(const shoal_scene *scene, const scene_solid *s) {
    const mass_properties shape = shape_properties(&s->shape, scene->dimensions);
    const vec3 size = vec3_sub(vec3_of(s->shape.max), vec3_of(s->shape.min));
    const double area = scene->dimensions == 2
                            ? 2 * (size.x + size.y)
                            : 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
    const double offset = distance3(s->center_of_mass, shape.center);
    double mobility = 1 / s->mass;
    for (int axis = scene->dimensions == 2 ? 2 : 0; axis < 3; axis++) {
        mobility =
            fmax(mobility, (shape.gyration[axis][axis] + offset * offset) / s->inertia[axis][axis]);
    }
    return range_of_materials(scene).densest * area * scene->fluid.spacing / 4 * mobility;
}

// DFSPH moves solids within its first solve already. Were they held, a light one would then get the
// impulse that stops a stream, and be shot away.
static double first_added_mass_ratio(const shoal_scene *scene, size_t index) {
    return is_in_dfsph(scene) ? estimated_added_mass_ratio(scene, &scene->solids[index]) : 0;
}

float masses_first_virtual(const shoal_scene *scene, size_t index) {
    const double ratio = first_added_mass_ratio(scene, index);
    return ratio > 0 ? (float)fmax(ratio / MOST_ADDED_MASS_RATIO - 1, 0) : FIRST_VIRTUAL_MASS;
}

void masses_give(const shoal_scene *scene, size_t index, body *b, solid *item) {
    const scene_solid *from = &scene->solids[index];
    solid_response *response = &item->response;
    const double times = 1 + masses_first_virtual(scene, index);
    b->mass = (float)from->mass;
    b->correlation = (float)correlation_of(scene, from);
    response->added_mass_ratio = (float)(first_added_mass_ratio(scene, index) / times);
    invert_inertia(from->inertia, 1, scene->dimensions, b->inverse_inertia);
    response->inverse_mass = (float)(1 / (from->mass * times));
    invert_inertia(from->inertia, times, scene->dimensions, response->inverse_inertia);
    for (int axis = 0; axis < 3; axis++) {
        item->mobility[axis].linear.s[axis] = response->inverse_mass;
        item->mobility[3 + axis].angular = response->inverse_inertia[axis];
    }
}

float3 masses_angular_momentum(const shoal_scene *scene, size_t index, const solid_pose *pose) {
    const vec3 spin = rotated(reversed(pose->rotation), host_vector(pose->spin));
    vec3 momentum;
    for (int axis = 0; axis < 3; axis++) {
        momentum.at[axis] = vec3_dot(vec3_of(scene->solids[index].inertia[axis]), spin);
    }
    return device_vector(rotated(pose->rotation, momentum).at);
}

void masses_launch(const scene_solid *from, solid_pose *pose) {
    for (int axis = 0; axis < 3; axis++) {
        pose->velocity.s[axis] = from->locks >> axis & 1 ? 0 : (float)from->velocity[axis];
        pose->spin.s[axis] =
            from->locks >> (3 + axis) & 1 ? 0 : (float)(from->angular_velocity[axis] * PI / 180);
    }
}
