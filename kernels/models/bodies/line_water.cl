// Part of the fluid's program: finds the water at each node of the lines.
#include "kernels/core/world.cl"
#include "kernels/models/bodies/line.h"
#include "kernels/models/fluid/walls.cl"

// Within this much of empty or full, the room that the walls leave counts as that.
#define WET_MARGIN 0.15f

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
    lane weight = 0;
    if (active_count(w) > 0) {
        FOR_EACH_NEIGHBOUR (other, &w->grid, place, fluid->radius) {
            const pair p = pair_of(fluid, other.offset, NEAR_AMONG(LIQUIDS, other));
            add(&weight, p.near, p.value);
            add_scaled(&flow, p.near, other.velocity, p.value);
        }
    }
    const float total = lane_sum(weight);
    const float room = max(1 - walls_around(w, fluid, wall_table, place).is.volume, WET_MARGIN);
    const float filled = fluid->value_scale * total / room;
    nodes[i].water = (float4)(total > 0 ? lane3_sum(flow) / total : 0,
                              clamp((filled - WET_MARGIN) / (1 - 2 * WET_MARGIN), 0.0f, 1.0f));
}
