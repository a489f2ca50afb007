// The tension of one material's free surface, which meets walls as their mirror makes it.
//
// Errors in the curvature would add up to a force on a whole droplet, and drive it along a wall.
// The divergence of the surface stress (Lafaurie et al. 1994) has no such sum, but it is less exact
// and roughens the surface. So only the smooth part of the force along a near wall is taken from
// it.
#include "kernels/modifiers/tension/outlines.cl"

// tension_misfits: the surface stress's acceleration less the jump's, over that sum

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

// Of the stress strength * steepness * (I - n n). A wall takes only its normal part.
INLINE float3 stress_acceleration_at(const world *w, const fluid_constants *wide,
                                     global const wall_sums *table, global const float4 *normals,
                                     float3 position, float4 own, float strength) {
    lane3 pull = LANE3_ZERO, offsets = LANE3_ZERO;
    FOR_EACH_DISTANT_NEIGHBOUR (other, &w->grid, position, wide->radius) {
        const pair p = pair_of(wide, other.offset, other.near);
        const lane4 theirs = gather(normals, other.near ? other.index : 0);
        const lane weight = p.gradient * theirs.w;
        add_scaled(&offsets, p.near, p.offset, p.gradient);
        add_scaled(&pull, p.near, p.offset, weight);
        add_scaled(&pull, p.near, theirs.xyz, -weight * lane3_dot(theirs.xyz, p.offset));
    }
    const float3 inward = lane3_sum(offsets), along = inward - dot(own.xyz, inward) * own.xyz;
    const float3 push = walls_around(w, wide, table, position).is.push;
    const float square_on = 1 - pown(dot(own.xyz, unit_or(push, 0)), 2);
    return strength * (wide->gradient_scale * (lane3_sum(pull) + own.w * along) -
                       2 * own.w * square_on * push);
}

PARTICLE_PASS(find_tension) {
    const fluid_constants wide = widened(fluid, tension);
    const float3 position = sorted_particle(w, i).position;
    const float3 jump = jump_acceleration(w, fluid, wall_table, surfaces, position, tension->jump);
    uint solid = UINT_MAX;
    const face wall = nearest_wall(w, position, 3 * wide.radius, &solid);
    const float nearness = clamp(3 - wall.distance / wide.radius, 0.0f, 1.0f);
    float3 misfit = 0;
    if (nearness > 0) {
        misfit = stress_acceleration_at(w, &wide, wide_wall_table, normals, position, normals[i],
                                        tension->stress) -
                 jump;
    }
    tension_misfits[i] =
        (float4)(nearness * (misfit - dot(misfit, wall.normal) * wall.normal) / surfaces[i].z, 0);
    tensions[i].xyz = jump;
    if (tension->skin > 0) {
        tensions[i].xyz += skin_acceleration(w, &wide, wide_wall_table, surfaces, position,
                                             surfaces[i].y, tension->skin);
    }
}

// Each particle shares its misfit out over its kernel, so none of it is lost.
PARTICLE_PASS(balance_tension) {
    const fluid_constants wide = widened(fluid, tension);
    lane3 sum = LANE3_ZERO;
    FOR_EACH_DISTANT_NEIGHBOUR (other, &w->grid, sorted_particle(w, i).position, wide.radius) {
        const pair p = pair_of(&wide, other.offset, other.near);
        add_scaled(&sum, p.near, gather(tension_misfits, other.near ? other.index : 0).xyz,
                   p.value);
    }
    tensions[i].xyz += wide.value_scale * lane3_sum(sum);
}
