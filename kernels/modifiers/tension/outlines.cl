// Surface tension, as the pressure jump sigma * curvature across a surface (Brackbill, Kothe
// and Zemach 1992). The jump acts through the same sum as the fluid's own pressure, so a round drop
// balances, and nothing pulls along the surface, where SPH would clump.
//
// DFSPH leaves its surface loose, and the jump alone would tear it. There, a part of the tension is
// a skin with the energy (1 - fullness)^2, where fullness is a particle's sum of V W.
//
// This file finds the outline of each particle's own material. The force is that of
// free_surface.cl, or where there are INTERFACES, that of interfaces.cl and junctions.cl.
#include "kernels/models/fluid/walls.cl"
#include "kernels/modifiers/tension/tension.h"

// normals:  the outward direction, and the gradient of fullness along it
// surfaces: the curvature, 1 - the fullness of all materials, the sum of V W over the particle's
//           own, and the SURFACE_WEIGHT. With INTERFACES, the first is its side's part of the jump.
//           With JUNCTIONS, the sum is over all materials, and has their densities in it
// sides:    with INTERFACES: the depth within the outline, and the material beyond; its own is void
// thirds:   with JUNCTIONS: the share of the kernel that a third material fills
// tensions: the acceleration, for the solver to add

// How much a particle belongs to the surface.
#define SURFACE_WEIGHT(wide, steepness) smoothstep(0.1f, 0.7f, (steepness) * (wide).radius)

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

typedef struct wall_nearby {
    face face;
    uint solid; // UINT_MAX where none is within reach
} wall_nearby;

INLINE wall_nearby nearest_wall(const world *w, float3 position, float reach) {
    wall_nearby nearest = {{(float3)0, reach}, UINT_MAX};
    FOR_EACH_SOLID_NEAR (k, w, position, reach) {
        if (may_be_within(&w->solids[k], position, reach)) {
            const face f = nearest_face(&w->solids[k], w->distance_fields, position);
            if (f.distance < nearest.face.distance) {
                nearest = (wall_nearby){f, k};
            }
        }
    }
    return nearest;
}

// As under a flat surface, with a logistic curve for the normal distribution (Haley 1952).
INLINE float depth_at(const fluid_constants *wide, float fullness) {
    const float share = clamp(fullness, 0.01f, 0.99f);
    return sqrt(wide->kernel_variance) / 1.702f * log(share / (1 - share));
}

#define BULK_NOISE 0.05f // of the fullness; so much may lack where there is no void

// Beside a wall, the middle of what is left of the kernel moves less than the particle does, so the
// gradient of a mean over it is too flat across the wall. This is the rate of that move. With its
// inverse, a plane outline has its true normal all the way to the wall.
INLINE symmetric middle_per_move(const fluid_constants *wide, const walls *near, float open) {
    const symmetric lost = symmetric_sum(1, near->is.across, 1,
                                         outer_square(near->is.push, wide->kernel_variance / open));
    // The least is that of half a Gaussian kernel, but for where walls meet.
    const float most = 2 / M_PI_F, share = sqrt(contracted(lost, lost)) / open;
    return symmetric_sum(1, isotropic(1), -most / max(share, most) / open, lost);
}

// A wall mirrors both sides alike.
PARTICLE_PASS(find_normals) {
    const fluid_constants wide = widened(fluid, tension);
    const particle self = sorted_particle(w, i);
    const float3 position = self.position;
    const pairing row = pairing_of(w, self);
    lane3 inward = LANE3_ZERO;
    lane fullness[MATERIALS] = {0}; // from its own material on
    FOR_EACH_DISTANT_NEIGHBOUR (other, &w->grid, position, wide.radius) {
        const pair p = pair_of(&wide, other.offset, other.near);
        const meeting m = meeting_with(&row, &other);
        add_scaled(&inward, p.near & m.alike, p.offset, p.gradient * m.volume);
#pragma unroll
        for (uint k = 0; k < MATERIALS; k++) {
            add(&fullness[k], p.near & is_kth(&row, &other, k), p.value * m.volume);
        }
    }
    const walls near = walls_around(w, &wide, wide_wall_table, position);
    const float open = max(1 - near.is.volume, 0.05f);
    const float own = wide.value_scale * lane_sum(fullness[0]), filled = min(own / open, 1.0f);
    const float3 outward = (filled * near.is.push - wide.gradient_scale * lane3_sum(inward)) / open;
    const float steepness = length(outward);
    const float3 normal =
        INTERFACES ? applied(inverse(middle_per_move(&wide, &near, open)), outward) : outward;
    normals[i] = (float4)(unit_or(normal, 0), steepness);

    float empty = 1 - filled, most = 0, third = 0;
    uint beyond = row.own;
#pragma unroll
    for (uint k = 1; k < MATERIALS; k++) {
        const float share = wide.value_scale * lane_sum(fullness[k]) / open;
        beyond = share > most ? (row.own + k) % MATERIALS : beyond;
        third = max(third, min(most, share));
        most = max(most, share);
        empty = max(empty - share, 0.0f);
    }
    surfaces[i] = (float4)(0, empty, own, SURFACE_WEIGHT(wide, steepness));
    if (INTERFACES) {
        sides[i] = (float2)(depth_at(&wide, filled), empty > most + BULK_NOISE ? row.own : beyond);
    }
#if JUNCTIONS
    lane mass = 0;
#pragma unroll
    for (uint k = 0; k < MATERIALS; k++) {
        mass += w->materials[(row.own + k) % MATERIALS].rest_density * fullness[k];
    }
    surfaces[i].z = wide.value_scale * lane_sum(mass);
    thirds[i] = third;
#endif
}

// Along a surface that leaves a wall, the upward curvature is the rate at which `facing`, n . the
// wall's normal, grows with the height. Near the wall that is blended into the contact angle's
// cosine. The sum of the jump over all heights is then Young's force, whatever the errors of the
// normals there. `parts` are the curvatures upward and around the wall's normal.
INLINE float curvature_at_wall(float2 parts, float height, float reach, float facing,
                               float cosine) {
    const float turn = clamp(height / reach, 0.0f, 1.0f) / 2, blend = sinpi(turn);
    const float blended = mix(cosine, facing, blend);
    const float leaning =
        sqrt(min(max(1 - blended * blended, 1e-6f) / max(1 - facing * facing, 1e-6f), 1.0f));
    return blend * parts.x + M_PI_2_F / reach * cospi(turn) * (facing - cosine) + leaning * parts.y;
}

// The errors of a drop's curvature push it along a wall, and little viscosity would not stop it. So
// the contact line has a friction, which vanishes with the spacing: it meets the wall more steeply
// as it advances, as a real one does.
INLINE float lag_of_cosine(const world *w, interface_law law, uint solid, particle self,
                           float3 forward) {
    if (solid == UINT_MAX) {
        return 0;
    }
    const float3 slip = self.velocity - solid_velocity(&w->solids[solid], self.position);
    return clamp(law.slowness * dot(slip, unit_or(forward, 0)), -1.0f, 1.0f);
}

// Fits how fast the normal turns along the surface. The far side of a thin sheet does not count.
PARTICLE_PASS(find_curvatures) {
    if (surfaces[i].w == 0) {
        return;
    }
    const fluid_constants wide = widened(fluid, tension);
    const particle self = sorted_particle(w, i);
    const float3 position = self.position, outward = normals[i].xyz;
    const wall_nearby nearest =
        INTERFACES ? nearest_wall(w, position, 2 * wide.radius) : (wall_nearby){0};
    const face wall = nearest.face;
    const float facing = dot(outward, wall.normal);
    const lane3 normal = lane3_of(outward),
                upward = lane3_of(unit_or(wall.normal - facing * outward, 0));
    lane turn = 0, spread = 0, rises = 0, upward_turn = 0, upward_spread = 0;
    FOR_EACH_DISTANT_NEIGHBOUR (other, &w->grid, position, wide.radius) {
        const pair p = pair_of(&wide, other.offset, other.near & is_alike(self, &other));
        const lane4 theirs = gather(normals, other.near ? other.index : 0);
        const lane agreement = lane3_dot(theirs.xyz, normal), rise = lane3_dot(p.offset, normal);
        const lane weight =
            SURFACE_WEIGHT(wide, theirs.w) * p.gradient * (agreement < 0 ? 1 + agreement : 1);
        add(&turn, p.near, weight * (lane3_dot(theirs.xyz, p.offset) - agreement * rise));
        add(&spread, p.near, weight * (other.distance_squared - rise * rise));
        if (INTERFACES) {
            const lane way = lane3_dot(p.offset, upward);
            add(&rises, p.near, weight * (other.distance_squared - rise * rise) * rise);
            add(&upward_turn, p.near, weight * way * lane3_dot(theirs.xyz, upward));
            add(&upward_spread, p.near, weight * way * way);
        }
    }
    // A few particles are taken for one small drop. With curvatures of their own, they would
    // propel each other.
    const float extent = lane_sum(spread) + 1e-30f;
    const float trust = smoothstep(0.5f, 1.5f, extent / (fluid->spacing * fluid->spacing));
    const float mean = mix(1 / wide.radius, lane_sum(turn) / extent, trust);
    if (!INTERFACES) {
        surfaces[i].x = (DIMENSIONS - 1) * mean;
        return;
    }
    // The fit is of particles that lie within the outline, where it is more curved.
    const float depth = sides[i].x,
                widening = max(1 + mean * (depth - lane_sum(rises) / extent), 0.5f);
    float2 parts = (float2)(mean, (DIMENSIONS - 2) * mean);
    if (DIMENSIONS == 3 && wall.distance < 2 * wide.radius) {
        const float2 up = (float2)(lane_sum(upward_turn), lane_sum(upward_spread));
        const float2 around = (float2)(lane_sum(turn), extent) - up;
        const float2 fitted =
            (float2)(up.x, around.x) / max((float2)(up.y, around.y), 0.05f * extent);
        parts = mix(parts, fitted,
                    trust * (1 - pown(facing, 8)) * min(2 - wall.distance / wide.radius, 1.0f));
    }
    const interface_law law = laws[MATERIAL_OF(self) * MOST_MATERIALS + (uint)sides[i].y];
    const float cosine =
        law.cosine - lag_of_cosine(w, law, nearest.solid, self, outward - facing * wall.normal);
    surfaces[i].x =
        law.tension * curvature_at_wall(parts / widening, wall.distance + depth * facing,
                                        wide.radius, facing, cosine);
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
    const float3 push = walls_around(w, wide, table, position).is.push;
    return strength *
           (wide->gradient_scale * lane3_sum(pull) - 2 * emptiness * (1 - emptiness) * push);
}

// The hook. `pulls` is `tensions` again, after those passes.
INLINE float3 tension_force(const world *w, uint i) {
    return w->pulls[i].xyz;
}
