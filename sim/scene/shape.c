#include "scene/shape.h"

static mass_properties box_properties(const scene_shape *box, int dimensions) {
    double volume = 1, spread[3][3] = {{0}};
    for (int axis = 0; axis < dimensions; axis++) {
        const double side = box->max[axis] - box->min[axis];
        volume *= side;
        spread[axis][axis] = side * side / 12;
    }
    return mass_from_spread(volume, vec3_mix(vec3_of(box->min), vec3_of(box->max), 0.5).at, spread);
}

// Of a line, a disc or a ball.
static double ball_volume(double radius, int dimensions) {
    return (dimensions == 1 ? 2 : dimensions == 2 ? PI : 4 * PI / 3) * pow(radius, dimensions);
}

static double ball_spread(double radius, int dimensions) {
    return radius * radius / (dimensions + 2);
}

static mass_properties sphere_properties(const scene_shape *sphere, int dimensions) {
    double spread[3][3] = {{0}};
    for (int axis = 0; axis < dimensions; axis++) {
        spread[axis][axis] = ball_spread(sphere->radius, dimensions);
    }
    return mass_from_spread(ball_volume(sphere->radius, dimensions), sphere->center, spread);
}

static mass_properties cylinder_properties(const scene_shape *cylinder, int dimensions) {
    const vec3 from = vec3_of(cylinder->from), to = vec3_of(cylinder->to);
    const vec3 along = vec3_unit(vec3_sub(to, from));
    const double length = vec3_length(vec3_sub(to, from));
    const double across = ball_spread(cylinder->radius, dimensions - 1);
    double spread[3][3] = {{0}};
    for (int i = 0; i < dimensions; i++) {
        for (int j = 0; j < dimensions; j++) {
            spread[i][j] =
                (i == j ? across : 0) + (length * length / 12 - across) * along.at[i] * along.at[j];
        }
    }
    return mass_from_spread(length * ball_volume(cylinder->radius, dimensions - 1),
                            vec3_mix(from, to, 0.5).at, spread);
}

mass_properties shape_properties(const scene_shape *shape, int dimensions) {
    switch (shape->kind) {
    case SCENE_BOX:
        return box_properties(shape, dimensions);
    case SCENE_SPHERE:
        return sphere_properties(shape, dimensions);
    case SCENE_CYLINDER:
        return cylinder_properties(shape, dimensions);
    case SCENE_MESH:
        return shape->mesh->mass;
    default:
        return (mass_properties){0};
    }
}

const scene_shape *fill_shape(const shoal_scene *scene, const scene_fill *fill) {
    return fill->inside == SCENE_NONE ? &fill->shape : &scene->solids[fill->inside].shape;
}

double fill_volume(const shoal_scene *scene, const scene_fill *fill) {
    const scene_shape *shape = fill_shape(scene, fill);
    double room = 1;
    for (int axis = 0; axis < scene->dimensions; axis++) {
        const scene_boundary *sides = scene->domain.boundary[axis];
        const double low = sides[0] == SCENE_UNBOUNDED ? -INFINITY : scene->domain.min[axis];
        const double high = sides[1] == SCENE_UNBOUNDED ? INFINITY : scene->domain.max[axis];
        room *= fmax(fmin(shape->max[axis], high) - fmax(shape->min[axis], low), 0);
    }
    return fmin(room, shape_properties(shape, scene->dimensions).volume);
}
