// The tension of one material's free surface, which meets walls as their mirror makes it.
//
// Errors in the curvature would add up to a force on a whole droplet, and drive it along a wall.
// So the smooth part of the force along a near wall is that of the surface stress.
#include "kernels/modifiers/tension/surface_stress.cl"

INLINE float3 jump_acceleration(const world *w, const fluid_constants *fluid,
                                global const wall_sums *table, global const float4 *surfaces,
                                float3 position, float strength) {
    lane3 inward = LANE3_ZERO;
    lane curvature = 0, weights = 0;
    FOR_EACH_NEIGHBOUR (other, &w->grid, position, fluid->radius) {
        const pair p = pair_of(fluid, other.offset, other.near);
        const lane4 theirs = gather(surfaces, other.index);
        add_scaled(&inward, p.near, p.offset, p.gradient);
        add(&curvature, p.near, theirs.w * p.value * theirs.xyz.x);
        add(&weights, p.near, theirs.w * p.value);
    }
    const float jump = strength * lane_sum(curvature) / (lane_sum(weights) + 0.001f);
    const float3 push = walls_around(w, fluid, table, position).is.push;
    return 2 * jump * (fluid->gradient_scale * lane3_sum(inward) - push);
}

PARTICLE_PASS(find_tension) {
    const fluid_constants wide = widened(fluid, tension);
    const float3 position = sorted_particle(w, i).position;
    const float3 jump = jump_acceleration(w, fluid, wall_table, surfaces, position, tension->jump);
    const face wall = nearest_wall(w, position, 3 * wide.radius).face;
    const float nearness = clamp(3 - wall.distance / wide.radius, 0.0f, 1.0f);
    float3 misfit = 0;
    if (nearness > 0) {
        misfit = stress_acceleration_at(w, &wide, wide_wall_table, normals, position, normals[i],
                                        tension->stress) -
                 jump;
    }
    tension_misfits[i] = (float4)(nearness * across(misfit, wall.normal) / surfaces[i].z, 0);
    tensions[i].xyz = jump;
    if (tension->skin > 0) {
        tensions[i].xyz += skin_acceleration(w, &wide, wide_wall_table, surfaces, position,
                                             surfaces[i].y, tension->skin);
    }
}
