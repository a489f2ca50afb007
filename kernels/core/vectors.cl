// Small sums on vectors that every layer needs.
#include "kernels/primitives/shared.h"

INLINE float component(float3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

// In 2-D, without its z.
#define IN_PLANE(v) ((float3)(1, 1, DIMENSIONS == 3) * (v))

INLINE float3 unit_along(int axis) {
    return (float3)(axis == 0, axis == 1, axis == 2);
}

// Corner k of the unit cube. The first four are those of the square.
INLINE int3 corner_at(int k) {
    return (int3)(k & 1, k >> 1 & 1, k >> 2);
}

INLINE float largest_of(float3 v) {
    return max(max(v.x, v.y), v.z);
}

INLINE float3 unit_or(float3 v, float3 fallback) {
    const float squared = v.x * v.x + v.y * v.y + v.z * v.z;
    return squared > 1e-30f ? v * rsqrt(squared) : fallback;
}

INLINE float3 no_longer_than(float longest, float3 v) {
    return v * min(1.0f, longest / max(length(v), 1e-30f));
}

// The part of v at right angles to a unit vector.
INLINE float3 across(float3 v, float3 unit) {
    return v - dot(v, unit) * unit;
}

// By a unit quaternion, with its real part in w.
INLINE float3 rotated(float4 rotation, float3 v) {
    return v + 2 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

INLINE float4 reversed(float4 rotation) {
    return (float4)(-rotation.xyz, rotation.w);
}

// Its axis times its angle in radians, which is at most a half turn.
INLINE float3 rotation_vector(float4 rotation) {
    const float angle = 2 * atan2(length(rotation.xyz), fabs(rotation.w));
    return unit_or(rotation.xyz, 0) * copysign(angle, rotation.w);
}

// The angle with as many whole turns as bring it nearest to `last`.
INLINE float unwrapped(float angle, float last) {
    return angle + 2 * M_PI_F * rint((last - angle) / (2 * M_PI_F));
}

// The rotation `first`, and then `second`.
INLINE float4 composed(float4 second, float4 first) {
    return (float4)(second.w * first.xyz + first.w * second.xyz + cross(second.xyz, first.xyz),
                    second.w * first.w - dot(second.xyz, first.xyz));
}
