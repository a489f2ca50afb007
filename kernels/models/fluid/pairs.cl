// What both solvers need of a pair of particles: the smoothing kernel, and viscosity.
#include "kernels/core/world.cl"
#include "kernels/models/fluid/fluid.h"

typedef struct pair {
    lane3 offset;
    lane_mask near;
    lane inverse_distance;
    lane value;    // V W / value_scale
    lane gradient; // V grad W / (gradient_scale * offset); the gradient points at the neighbour
} pair;

INLINE pair pair_of(const fluid_constants *fluid, lane3 offset, lane_mask near) {
    // The addition keeps two particles at one point finite, and is lost in any real distance.
    const lane distance_squared = lane3_dot(offset, offset) + 1e-30f;
    const lane inverse_distance = quick_rsqrt(distance_squared);
    const lane q = distance_squared * inverse_distance * fluid->inverse_radius;
    return (pair){offset, near, inverse_distance, KERNEL_VALUE(q), KERNEL_GRADIENT(q)};
}

// The viscous acceleration along the pair's offset, per gradient: Monaghan's (1992) artificial
// viscosity while the two approach. Beside it, the real one takes the same form (Monaghan and
// Gingold 1983), which costs one operation. `v_dot_r` is (v_j - v_i) . offset.
INLINE lane radial_viscosity(const fluid_constants *fluid, const pair *p, lane v_dot_r) {
    const float real = LAMINAR ? 0 : 2 * (DIMENSIONS + 2) * fluid->viscosity;
    return (v_dot_r < 0 ? (lane)(fluid->approach_viscosity + real) : (lane)real) * v_dot_r *
           p->inverse_distance * p->inverse_distance;
}

// Where the real viscosity shapes the flow, the more accurate form of Morris, Fox and Zhu (1997)
// takes over. `shear` is the sum of gradient * (v_j - v_i).
INLINE float3 laminar_viscosity(const fluid_constants *fluid, lane3 shear) {
    return LAMINAR ? 2 * fluid->viscosity * fluid->gradient_scale * lane3_sum(shear) : 0;
}
