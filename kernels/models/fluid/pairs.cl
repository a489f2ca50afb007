// What both solvers need of a pair of particles: the smoothing kernel.
#include "kernels/core/world.cl"
#include "kernels/models/fluid/fluid.h"

typedef struct pair {
    lane3 offset;
    lane_mask near;
    lane inverse_distance, q;
    lane value;    // V W / value_scale
    lane gradient; // V grad W / (gradient_scale * offset); the gradient points at the neighbour
} pair;

INLINE pair pair_of(const fluid_constants *fluid, lane3 offset, lane_mask near) {
    // The addition keeps two particles at one point finite, and is lost in any real distance.
    const lane distance_squared = lane3_dot(offset, offset) + 1e-30f;
    const lane inverse_distance = quick_rsqrt(distance_squared);
    const lane q = distance_squared * inverse_distance * fluid->inverse_radius;
    return (pair){offset, near, inverse_distance, q, KERNEL_VALUE(q), KERNEL_GRADIENT(q)};
}
