// Part of the fluid's program: finds the water at each node of the lines.
#include "kernels/core/world.cl"
#include "kernels/models/bodies/line.h"
#include "kernels/models/fluid/materials.cl"
#include "kernels/models/fluid/walls.cl"

// Within this much of empty or full, the room that the walls leave counts as that.
#define WET_MARGIN 0.15f

INLINE lane rest_density_of(const world *w, const fluid_constants *fluid, const neighbour *other) {
    lane density = fluid->rest_density;
#if MIXTURE
#pragma unroll
    for (uint k = 0; k < MATERIALS; k++) {
        density =
            (lane_uint)MATERIAL_OF(*other) == k ? (lane)w->materials[k].rest_density : density;
    }
#endif
    return density;
}

PASS(wet_lines) {
    if (!w->clock->running) {
        return;
    }
    const float3 place =
        wrapped_position(&w->grid.shape, nodes[i].position + nodes[i].position_rest);
    if (!is_here(w, place)) {
        return;
    }
    lane3 flow = LANE3_ZERO;
    lane weight = 0, mass = 0;
    if (active_count(w) > 0) {
        FOR_EACH_NEIGHBOUR (other, &w->grid, place, fluid->radius) {
            const pair p = pair_of(fluid, other.offset, NEAR_AMONG(LIQUIDS, other));
            add(&weight, p.near, p.value);
            add(&mass, p.near, p.value * rest_density_of(w, fluid, &other));
            add_scaled(&flow, p.near, other.velocity, p.value);
        }
    }
    const float total = lane_sum(weight);
    const float room = max(1 - walls_around(w, fluid, wall_table, place).is.volume, WET_MARGIN);
    const float filled = fluid->value_scale * total / room;
    const float wet = clamp((filled - WET_MARGIN) / (1 - 2 * WET_MARGIN), 0.0f, 1.0f);
    nodes[i].water = total > 0 ? (float4)(lane3_sum(flow), wet * lane_sum(mass)) / total : 0;
}
