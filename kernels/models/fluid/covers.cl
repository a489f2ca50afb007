// How much of a particle's kernel a solid covers, and what two cover together.
//
// A wall stands for the particles that would lie behind it, as in Adami, Hu and Adams (2012). Their
// sums depend on the distance alone and come from a table, so there are no wall particles. Where
// walls curve or meet, all follows from the covered share `along` as a function of place: `push` is
// its gradient, negated, and `across` its second derivative times the kernel's variance.
#include "kernels/geometry/smooth_distance.cl"
#include "kernels/models/fluid/faces.cl"

// The sums over a wall's particles. That of G r r is `along` times the identity, plus `across`.
// Vectors come first, as in `face`.
typedef struct cover {
    float3 push;   // -(the sum of G r)
    float3 facing; // the part of it that `across` is the derivative of
    symmetric across;
    float along;
    float volume;   // the sum of V W
    float friction; // the sum of G times the mirrored velocity, per velocity
} cover;

INLINE wall_sums sums_at(global const wall_sums *table, const fluid_constants *fluid,
                         float distance) {
    const float place =
        clamp(distance * fluid->inverse_radius, -1.0f, 0.9999f) * (WALL_TABLE_ROWS / 2) +
        WALL_TABLE_ROWS / 2;
    const int row = (int)place;
    global const float4 *rows = (global const float4 *)table; // Mesa miscompiles vload4 here
    const float4 sums = rows[row] + (place - row) * (rows[row + 1] - rows[row]);
    return (wall_sums){sums.x, sums.y, sums.z, sums.w};
}

// `felt` is the distance of a flat wall that fills as much of the kernel.
INLINE cover cover_of_face(const fluid_constants *fluid, global const wall_sums *table,
                           smooth_distance felt, float distance) {
    const wall_sums sums = sums_at(table, fluid, felt.value);
    return (cover){sums.slope * (felt.gradient + felt.ripple),
                   sums.slope * felt.gradient,
                   symmetric_sum(sums.across, outer_square(felt.gradient, 1),
                                 -sums.slope * fluid->kernel_variance, felt.curvature),
                   sums.along,
                   sums.volume,
                   2 * sums.slope / max(fabs(distance), WALL_CLEARANCE * fluid->spacing)};
}

// ---- Where two meet

// How much each of two covers counts in a joint one.
typedef struct shares {
    float3 turn[2];       // times each one's `across`, a push that comes of the angle between them
    float2 surface;       // for what comes of their surfaces: push, across and friction
    float2 along, volume; // for those two sums
    float crossing;       // of the product of their pushes, in `across`
} shares;

INLINE cover joined(cover a, cover b, const shares *of) {
    const symmetric across = symmetric_sum(of->surface.x, a.across, of->surface.y, b.across);
    return (cover){of->surface.x * a.push + of->surface.y * b.push +
                       applied(a.across, of->turn[0]) + applied(b.across, of->turn[1]),
                   of->surface.x * a.facing + of->surface.y * b.facing,
                   symmetric_sum(1, across, of->crossing, outer_product(a.facing, b.facing)),
                   of->along.x * a.along + of->along.y * b.along,
                   of->volume.x * a.volume + of->volume.y * b.volume,
                   max(of->surface.x, 0.0f) * a.friction + max(of->surface.y, 0.0f) * b.friction};
}

// Walls that fill a and b of the kernel fill together the larger of the two if they face the same
// way, a + b - a b at a right angle, and a + b if they face each other. Mixed linearly in the
// angle, as in Frechet's copula, these are also exact for a particle on the line where they meet.
// The joint push is the whole gradient of that mixture, so it does no work round a loop.
INLINE shares union_of(const fluid_constants *fluid, cover a, cover b) {
    const float3 normals[2] = {unit_or(a.facing, 0), unit_or(b.facing, 0)};
    const float cosine = clamp(dot(normals[0], normals[1]), -1.0f, 1.0f);
    const float parallel = fabs(2 * asinpi(cosine));
    const float2 own = (float2)(a.along, b.along), squares = own * own + 1e-18f;
    const float2 rank = squares / (squares.x + squares.y); // the larger, smoothly (Lehmer's mean)
    const float2 in_line = cosine > 0 ? rank : (float2)1, square_on = 1 - own.yx / 2;
    const float2 in_line_slopes =
        cosine > 0 ? rank + 2 * own * rank.yx * (own - own.yx) / (squares.x + squares.y)
                   : (float2)1;

    const float by_cosine = sign(cosine) * dot(in_line - square_on, own) * M_2_PI_F *
                            rsqrt(max(1 - cosine * cosine, 1e-4f)) / fluid->kernel_variance;
    const float least = 1e-3f / fluid->spacing;
    return (shares){
        .turn = {by_cosine / max(length(a.facing), least) * (normals[1] - cosine * normals[0]),
                 by_cosine / max(length(b.facing), least) * (normals[0] - cosine * normals[1])},
        .surface = mix(1 - own.yx, in_line_slopes, parallel),
        .along = mix(square_on, in_line, parallel),
        .volume = mix(1 - (float2)(b.volume, a.volume) / 2, in_line, parallel),
        .crossing = -2 * fluid->kernel_variance * (1 - parallel),
    };
}

// Adds the cover of one more solid. Returns how much the two count in the result.
INLINE shares unite(const fluid_constants *fluid, cover *all, cover next) {
    const shares of = union_of(fluid, *all, next);
    *all = joined(*all, next, &of);
    return of;
}

// Of two faces at a right angle: what lies behind both, or else behind either.
INLINE shares right_angle_of(const fluid_constants *fluid, cover a, cover b, bool both) {
    const float2 other = (float2)(b.along, a.along), volume = (float2)(b.volume, a.volume);
    return (shares){.surface = both ? other : 1 - other,
                    .along = both ? other / 2 : 1 - other / 2,
                    .volume = both ? volume / 2 : 1 - volume / 2,
                    .crossing = (both ? 2 : -2) * fluid->kernel_variance};
}

// ---- Of one solid

// A face that curves away fills as much of the kernel as a flat one that is a little further off.
INLINE smooth_distance felt_face(const fluid_constants *fluid, global const solid *s, face f,
                                 bool round) {
    smooth_distance felt = {.gradient = to_world_axes(s, f.normal), .value = f.distance};
    if (round) {
        const float outward = s->flags & SOLID_CONTAINER ? -1 : 1;
        const float bend = outward / max(s->radius + outward * f.distance, fluid->smoothing_length);
        const float3 axis = has_shape(s, SOLID_CYLINDER) ? to_world_axes(s, s->axis) : 0;
        felt.curvature =
            symmetric_sum(1, symmetric_sum(1, isotropic(bend), 1, outer_square(axis, -bend)), 1,
                          outer_square(felt.gradient, -bend));
        felt.value += fluid->kernel_variance / 2 * trace(felt.curvature);
    }
    return felt;
}

// Adds a flat face at a right angle to the others. A container is behind any of them, and another
// solid behind all.
INLINE cover with_face(const fluid_constants *fluid, global const wall_sums *table,
                       global const solid *s, cover others, face f) {
    const bool concave = s->flags & SOLID_CONTAINER;
    if ((concave ? f.distance : -f.distance) >= fluid->radius) {
        return others;
    }
    const cover next = cover_of_face(fluid, table, felt_face(fluid, s, f, false), f.distance);
    const shares of = right_angle_of(fluid, others, next, !concave);
    return joined(others, next, &of);
}

INLINE cover cover_of(const world *w, const fluid_constants *fluid, global const wall_sums *table,
                      global const solid *s, float3 position) {
    const float3 p = to_own_frame(s, felt_from(w, fluid, s, position));
    if (has_shape(s, SOLID_MESH)) {
        smooth_distance felt = smooth_mesh_distance(s, w->distance_fields, p);
        felt.gradient = to_world_axes(s, felt.gradient);
        felt.ripple = to_world_axes(s, felt.ripple);
        if (SOLIDS_TURN) {
            felt.curvature = rotated_symmetric(s->pose.rotation, felt.curvature);
        }
        const cover sides = cover_of_face(fluid, table, felt, felt.value);
        const face end = facing_out(s, end_face(s, p));
        return has_field(s, SOLID_EXTRUDED) ? with_face(fluid, table, s, sides, end) : sides;
    }
    const face first = nth_face(s, p, 0);
    cover all = cover_of_face(fluid, table, felt_face(fluid, s, first, !has_shape(s, SOLID_BOX)),
                              first.distance);
#pragma unroll 1
    for (int k = 1; k < face_count(fluid, s); k++) {
        all = with_face(fluid, table, s, all, nth_face(s, p, k));
    }
    return all;
}
