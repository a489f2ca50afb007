// Small sums on vectors that every layer needs.
#include "kernels/primitives/shared.h"

INLINE float3 unit_or(float3 v, float3 fallback) {
    const float squared = v.x * v.x + v.y * v.y + v.z * v.z;
    return squared > 1e-30f ? v * rsqrt(squared) : fallback;
}

// By a unit quaternion, with its real part in w.
INLINE float3 rotated(float4 rotation, float3 v) {
    return v + 2 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

INLINE float4 reversed(float4 rotation) {
    return (float4)(-rotation.xyz, rotation.w);
}

// The rotation `first`, and then `second`.
INLINE float4 composed(float4 second, float4 first) {
    return (float4)(second.w * first.xyz + first.w * second.xyz + cross(second.xyz, first.xyz),
                    second.w * first.w - dot(second.xyz, first.xyz));
}
