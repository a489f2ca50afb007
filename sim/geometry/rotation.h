// Rotations on the host, as the unit quaternions that kernels use, with the real part last.
#ifndef SIM_GEOMETRY_ROTATION_H
#define SIM_GEOMETRY_ROTATION_H

#include "kernels/primitives/shared.h"
#include "vector.h"

static inline vec3 host_vector(float3 v) {
    return vec3_make(v.s[0], v.s[1], v.s[2]);
}

static inline vec3 rotated(float4 rotation, vec3 v) {
    const vec3 axis = host_vector(rotation);
    const vec3 half = vec3_cross(axis, vec3_add(vec3_cross(axis, v), vec3_scale(v, rotation.s[3])));
    return vec3_add(v, vec3_scale(half, 2));
}

static inline float4 reversed(float4 rotation) {
    rotation.s[3] = -rotation.s[3];
    return rotation;
}

#endif
