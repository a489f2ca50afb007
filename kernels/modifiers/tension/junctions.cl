// Where three materials meet, their outlines have corners. No spacing resolves the curvature of a
// corner, and a sharp one would pull far too weakly to close Neumann's triangle. So around such a
// junction, the smooth part of the force is that of the surface stress.
#include "kernels/modifiers/tension/surface_stress.cl"

// surface_stresses: the outward direction, and the stress across it

#define JUNCTION_IN_REACH 0.01f // a mean of `thirds`; that is about 4 spacings from the junction

// A side's own particles span half of the rise of its fullness, so each bears twice the steepness.
PARTICLE_PASS(stress_outlines) {
    const uint own = MATERIAL_OF(sorted_particle(w, i)), beyond = (uint)sides[i].y;
    const float strength =
        laws[own * MOST_MATERIALS + beyond].tension * (beyond == own ? tension->stress : 2);
    surface_stresses[i] = (float4)(normals[i].xyz, strength * normals[i].w);
}

// At a wall the contact angle holds instead.
PARTICLE_PASS(find_junction_misfits) {
    const particle self = sorted_particle(w, i);
    const fluid_constants wide = widened(fluid, tension);
    lane third = 0;
    FOR_EACH_DISTANT_NEIGHBOUR (other, &w->grid, self.position, wide.radius) {
        const pair p = pair_of(&wide, other.offset, other.near);
        add(&third, p.near,
            p.value * as_lane_float(
                          gather_words((global const uint *)thirds, other.near ? other.index : 0)));
    }
    float nearness = smoothstep(0, JUNCTION_IN_REACH, wide.value_scale * lane_sum(third));
    tension_misfits[i] = 0;
    if (nearness == 0) {
        return;
    }
    const face wall = nearest_wall(w, self.position, 2 * wide.radius).face;
    nearness *= max(wall.distance / wide.radius - 1, 0.0f);
    TAKE_MATERIAL_OF(self);
    const float3 force = stress_acceleration_at(w, &wide, wide_wall_table, surface_stresses,
                                                self.position, surface_stresses[i], 1);
    tension_misfits[i].xyz =
        nearness * (force - fluid->rest_density * tensions[i].xyz) / surfaces[i].z;
}
