// Surface tension, as the pressure jump sigma * curvature across the free surface (Brackbill, Kothe
// and Zemach 1992). The jump acts through the same sum as the fluid's own pressure, so a round drop
// balances, and nothing pulls along the surface, where SPH would clump.
//
// DFSPH leaves its surface loose, and the jump alone would tear it. There, a part of the tension is
// a skin with the energy (1 - fullness)^2, where fullness is a particle's sum of V W.
//
// Three passes leave each particle's acceleration in `normals`, for the solver to add.
#include "kernels/models/fluid/walls.cl"
#include "kernels/modifiers/tension.h"

// normals:  the outward direction, and how much the particle belongs to the surface
// surfaces: the curvature, 1 - fullness, nothing, and that same weight

// The surface is seen through a kernel that is wider than the solver's.
INLINE fluid_constants widened(const fluid_constants *fluid, const tension_constants *tension) {
    fluid_constants wide = *fluid;
    wide.radius = tension->radius;
    wide.inverse_radius = 1 / tension->radius;
    wide.value_scale = tension->value_scale;
    wide.gradient_scale = tension->gradient_scale;
    wide.kernel_variance = tension->kernel_variance;
    return wide;
}

// A wall mirrors the fluid and the air alike, so the surface meets it at a right angle.
PARTICLE_PASS(find_normals) {
    const fluid_constants wide = widened(fluid, tension);
    const float3 position = sorted_particle(w, i).position;
    lane3 inward = LANE3_ZERO;
    lane fullness = 0;
    FOR_EACH_DISTANT_NEIGHBOUR (other, &w->grid, position, wide.radius) {
        const pair p = pair_of(&wide, other.offset, other.near);
        add_scaled(&inward, p.near, p.offset, p.gradient);
        add(&fullness, p.near, p.value);
    }
    const walls near = walls_around(w, &wide, wide_wall_table, position);
    const float filled = min(wide.value_scale * lane_sum(fullness) / near.open, 1.0f);
    const float3 outward =
        (filled * near.push - wide.gradient_scale * lane3_sum(inward)) / near.open;
    const float weight = smoothstep(0.1f, 0.7f, length(outward) * wide.radius);
    normals[i] = (float4)(unit_or(outward, 0), weight);
    surfaces[i] = (float4)(0, 1 - filled, 0, weight);
}

// Fits how fast the normal turns along the surface. The far side of a thin sheet does not count.
PARTICLE_PASS(find_curvatures) {
    if (normals[i].w == 0) {
        return;
    }
    const fluid_constants wide = widened(fluid, tension);
    const float3 position = sorted_particle(w, i).position;
    const lane3 normal = lane3_of(normals[i].xyz);
    lane turn = 0, spread = 0;
    FOR_EACH_DISTANT_NEIGHBOUR (other, &w->grid, position, wide.radius) {
        const pair p = pair_of(&wide, other.offset, other.near);
        const lane4 theirs = gather(normals, other.index);
        const lane agreement = lane3_dot(theirs.xyz, normal), rise = lane3_dot(p.offset, normal);
        const lane weight = theirs.w * p.gradient * (agreement < 0 ? 1 + agreement : 1);
        add(&turn, p.near, weight * (lane3_dot(theirs.xyz, p.offset) - agreement * rise));
        add(&spread, p.near, weight * (other.distance_squared - rise * rise));
    }
    // A few particles are taken for one small drop. With curvatures of their own, they would
    // propel each other.
    const float extent = lane_sum(spread) + 1e-30f;
    const float trust = smoothstep(0.5f, 1.5f, extent / (fluid->spacing * fluid->spacing));
    surfaces[i].x = (DIMENSIONS - 1) * mix(1 / wide.radius, lane_sum(turn) / extent, trust);
}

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
    const float3 push = walls_around(w, fluid, table, position).push;
    return 2 * jump * (fluid->gradient_scale * lane3_sum(inward) - push);
}

INLINE float3 skin_acceleration(const world *w, const fluid_constants *wide,
                                global const wall_sums *table, global const float4 *surfaces,
                                float3 position, float emptiness, float strength) {
    lane3 pull = LANE3_ZERO;
    FOR_EACH_DISTANT_NEIGHBOUR (other, &w->grid, position, wide->radius) {
        const pair p = pair_of(wide, other.offset, other.near);
        add_scaled(&pull, p.near, p.offset,
                   p.gradient * (emptiness + gather(surfaces, other.index).xyz.y));
    }
    const float3 push = walls_around(w, wide, table, position).push;
    return strength *
           (wide->gradient_scale * lane3_sum(pull) - 2 * emptiness * (1 - emptiness) * push);
}

PARTICLE_PASS(find_tension) {
    const fluid_constants wide = widened(fluid, tension);
    const float3 position = sorted_particle(w, i).position;
    float3 acceleration =
        jump_acceleration(w, fluid, wall_table, surfaces, position, tension->jump);
    if (tension->skin > 0) {
        acceleration += skin_acceleration(w, &wide, wide_wall_table, surfaces, position,
                                          surfaces[i].y, tension->skin);
    }
    normals[i].xyz = acceleration;
}

// The hook. `tensions` is `normals` again, after those passes.
INLINE float3 tension_force(const world *w, uint i) {
    return w->tensions[i].xyz;
}
