// The divergence of the surface stress (Lafaurie et al. 1994). Its sum over any region is the pull
// of the surfaces that leave that region, which the jump's is only as far as the curvature is
// right. But it is less exact and roughens the surface. So where the sum matters, only the smooth
// part of its difference from the jump is added.
#include "kernels/modifiers/tension/outlines.cl"

// tension_misfits: that difference of force, over the mass in the particle's kernel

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
