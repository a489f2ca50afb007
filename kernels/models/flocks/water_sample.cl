// Part of the fluid's program: replaces each fish's position with the water around it.
#include "kernels/core/world.cl"
#include "kernels/models/flocks/water_sample.h"

PASS(sample_water) {
    if (waters[i].flow.w == 0) {
        return;
    }
    const float radius = water_radius, volume = water_particle_volume;
    // Of the weight (1 - r^2 / radius^2)^2.
    const float integral = DIMENSIONS == 3 ? 32 * M_PI_F / 105 * radius * radius * radius
                                           : M_PI_F / 3 * radius * radius;
    const float3 position = waters[i].flow.xyz;
    float4 sums[2] = {0, 0};
    float3 toward = 0;
    for (int k = 0; k < 2 && active_count(w) > 0; k++) {
        const float3 center = wrapped_position(&w->grid.shape, position + k * radius * w->env.up);
        lane3 flow = LANE3_ZERO, offsets = LANE3_ZERO;
        lane fill = 0;
        FOR_EACH_NEIGHBOUR (other, &w->grid, center, radius) {
            other.near = NEAR_AMONG(WATERS, other);
            const lane root = 1 - other.distance_squared * (1 / (radius * radius));
            add(&fill, other.near, root * root);
            add_scaled(&flow, other.near, other.velocity, root * root);
            add_scaled(&offsets, other.near, other.offset, root);
        }
        sums[k] = (float4)(lane3_sum(flow), lane_sum(fill));
        toward = k == 0 ? lane3_sum(offsets) : toward;
    }
    waters[i] = (water_sample){
        (float4)(sums[0].w > 0 ? sums[0].xyz / sums[0].w : 0, sums[0].w * volume / integral),
        (float4)(toward, sums[1].w * volume / integral),
    };
}
