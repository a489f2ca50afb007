// Telling a rank's own particles from its ghosts.
#include "kernels/core/region.h"

// A place in the coordinates in which the cuts are upright.
INLINE float3 sheared(region r, float3 p) {
    return p + CUT_SLOPE * clamp(DIMENSIONS == 3 ? p.yzx : p.yxz, r.low.w, r.high.w);
}

// No region holds a place that is NaN, which marks a record that is to be dropped.
INLINE bool region_holds(region r, float3 place) {
    const float3 p = sheared(r, place);
    return p.x >= r.low.x && p.x < r.high.x && p.y >= r.low.y && p.y < r.high.y && p.z >= r.low.z &&
           p.z < r.high.z;
}
