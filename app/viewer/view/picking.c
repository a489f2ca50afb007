#include "view/picking.h"

static bool meets_box(ray line, box b) {
    float enters = 0, leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const float low = (b.low.raw[axis] - line.origin.raw[axis]) / line.direction.raw[axis];
        const float high = (b.high.raw[axis] - line.origin.raw[axis]) / line.direction.raw[axis];
        enters = fmaxf(enters, fminf(low, high));
        leaves = fminf(leaves, fmaxf(low, high));
    }
    return enters <= leaves;
}

// In the ray's own lengths, by Moller and Trumbore's test.
static float distance_to(ray line, const shoal_vertex corners[3]) {
    vec3s p[3];
    for (int i = 0; i < 3; i++) {
        p[i] = vector(corners[i].position[0], corners[i].position[1], corners[i].position[2]);
    }
    const vec3s side = glms_vec3_sub(p[1], p[0]), other = glms_vec3_sub(p[2], p[0]);
    const vec3s offset = glms_vec3_sub(line.origin, p[0]);
    const vec3s across = glms_vec3_cross(line.direction, other),
                along = glms_vec3_cross(offset, side);
    const float area = glms_vec3_dot(side, across), distance = glms_vec3_dot(other, along) / area;
    const float u = glms_vec3_dot(offset, across) / area,
                v = glms_vec3_dot(line.direction, along) / area;
    return u >= 0 && v >= 0 && u + v <= 1 && distance > 0 ? distance : INFINITY;
}

static float distance_to_solid(ray line, const solid_model *solid) {
    float nearest = INFINITY;
    const size_t count = (size_t)solid->mesh.vertex_count;
    for (size_t patch = 0; patch * PATCH_VERTICES < count; patch++) {
        const size_t end =
            meets_box(line, solid->patches[patch]) ? (patch + 1) * PATCH_VERTICES : 0;
        for (size_t first = patch * PATCH_VERTICES; first < end && first < count; first += 3) {
            nearest = fminf(nearest, distance_to(line, solid->vertices + first));
        }
    }
    return nearest;
}

static bool pick_along(const scenery *set, ray line, bool only_free, pick *found) {
    float nearest = INFINITY;
    for (size_t i = 0; i < set->solid_count; i++) {
        const solid_model *solid = &set->solids[i];
        if (solid->glass || (only_free && !solid->is_free)) {
            continue;
        }
        const mat4s to_own = glms_mat4_inv(scenery_staged(set, solid));
        const ray own = {transformed(to_own, line.origin),
                         glms_mat4_mulv3(to_own, line.direction, 0)};
        const float distance = distance_to_solid(own, solid);
        if (distance < nearest) {
            nearest = distance;
            *found = (pick){i, moved(line.origin, line.direction, distance)};
        }
    }
    return isfinite(nearest);
}

bool pick_solid(const scenery *set, const viewpoint *from, vec2s at, float reach, bool only_free,
                pick *found) {
    enum { TRIES = 40 }; // on a sunflower's spiral, which covers a disc evenly from the middle out
    const float golden_angle = 2.39996F;
    for (int i = 0; i < (reach > 0 ? TRIES : 1); i++) {
        const float out = reach * sqrtf((float)i / (TRIES - 1)), angle = golden_angle * (float)i;
        const vec2s aside = {{at.x + out * cosf(angle), at.y + out * sinf(angle)}};
        if (pick_along(set, viewpoint_ray(from, aside), only_free, found)) {
            return true;
        }
    }
    return false;
}
