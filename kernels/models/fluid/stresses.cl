// A particle's stress, which the first pass of a step leaves for the second in `stresses`: its
// pressure, and where there are STRESSES, a matrix with all that follows from gradients.
#include "kernels/models/fluid/hooks.cl"
#include "kernels/models/fluid/neighbourhood.cl"

typedef struct stress {
    matrix further; // over the rest density
    float pressure;
} stress;

typedef struct lane_stress {
    lane3 further[3];
    lane unit; // of that
    lane pressure;
} lane_stress;

// Neighbours load a stress many times, so it is small: the pressure, and then halves of words. The
// first half is the unit, cut to a float's upper half. The others are the matrix, in whole units.
// As in records, a GPU reads up to four words at once.
#define STRESS_WORDS (STRESSES ? 2 + DIMENSIONS * DIMENSIONS / 2 : 1)
#define STRESS_HALF(row, column) (3 + (row)*DIMENSIONS + (column))
#define STRESS_IS_WIDE (STRESSES && LANES == 1)

INLINE void store_stress(global float *stresses, ulong capacity, uint i, stress s) {
    uint words[6] = {as_uint(s.pressure)};
    if (STRESSES) {
        const float3 rows[3] = {s.further.x, s.further.y, s.further.z};
        const float3 most = max(max(fabs(rows[0]), fabs(rows[1])), fabs(rows[2]));
        words[1] =
            top_bits(as_uint(max(max(most.x, most.y), max(most.z, 1e-20f)) * (1.0f / 32000)), 16);
#pragma unroll
        for (int row = 0; row < DIMENSIONS; row++) {
            const float3 rounded = rows[row] * (1 / as_float(words[1] << 16)) + 0x1.8p23f;
            const uint units[3] = {as_uint(rounded.x), as_uint(rounded.y), as_uint(rounded.z)};
#pragma unroll
            for (int column = 0; column < DIMENSIONS; column++) {
                const int k = STRESS_HALF(row, column);
                words[k / 2] |= (units[column] & 0xffff) << k % 2 * 16;
            }
        }
    }
    global uint *to = (global uint *)stresses;
    if (STRESS_IS_WIDE) {
        ((global uint4 *)to)[i] = GATHER_4(words);
        if (DIMENSIONS == 3) {
            ((global uint2 *)(to + 4 * capacity))[i] = GATHER_2(words + 4);
        }
    }
#pragma unroll
    for (int k = 0; k < STRESS_WORDS && !STRESS_IS_WIDE; k++) {
        to[k * capacity + i] = words[k];
    }
}

#if LANES == 1
#define FIRST_LANE(v) (v)
#else
#define FIRST_LANE(v) (v).s0
#endif

// In 2^-16 of a unit. What lies below an upper half adds less than a unit, and is left there.
INLINE lane half_at(const lane_uint *words, int k) {
    return lane_of_int(as_lane_int(k % 2 ? words[k / 2] : words[k / 2] << 16));
}

INLINE lane_stress load_stress(global const float *stresses, ulong capacity, lane_uint j) {
    global const uint *from = (global const uint *)stresses;
    lane_uint words[8] = {0};
#if STRESS_IS_WIDE
    const uint4 first = ((global const uint4 *)from)[j];
    const uint2 rest = DIMENSIONS == 3 ? ((global const uint2 *)(from + 4 * capacity))[j] : 0;
    SPREAD_4(words, first)
    SPREAD_2(words + 4, rest)
#else
#pragma unroll
    for (int k = 0; k < STRESS_WORDS; k++) {
        words[k] = gather_words(from + k * capacity, j);
    }
#endif
#define ENTRY(row, column) half_at(words, STRESS_HALF(row, column))
#define ROW(k) LANE3(ENTRY(k, 0), ENTRY(k, 1), ENTRY(k, 2))
    return (lane_stress){{ROW(0), ROW(1), DIMENSIONS == 3 ? ROW(2) : LANE3_ZERO},
                         as_lane_float(words[1] << 16) * 0x1p-16f,
                         as_lane_float(words[0])};
#undef ROW
#undef ENTRY
}

INLINE float3 first_of(lane3 v) {
    return (float3)(FIRST_LANE(v.x), FIRST_LANE(v.y), FIRST_LANE(v.z));
}

// As its neighbours see it.
INLINE stress own_stress(global const float *stresses, ulong capacity, uint i) {
    const lane_stress s = load_stress(stresses, capacity, i);
    const float unit = FIRST_LANE(s.unit);
    return (stress){{unit * first_of(s.further[0]), unit * first_of(s.further[1]),
                     unit * first_of(s.further[2])},
                    FIRST_LANE(s.pressure)};
}

// With the whole correction, the water of DFSPH's narrow kernel would not come to rest. In 3-D what
// is left of its resistance would hold a body of nearly its density, so it also yields like a
// paste. A plane lattice is too near to instability for that, and holds no such body.
#define YIELDING 0.004f, 0.008f // the size of M's deviator, which is a strain
#define AT_REST 0.002f, 0.004f  // the haste up to which water rests
#define RESTING_SHARE (DIMENSIONS == 3 ? 0.6f : 0.5f)

// The sum of the pressures acts as the stress -p M, where M is the sum of G r r. Its part that is
// no pressure makes a lattice resist shear. This takes it away again, as the inverse of M does to
// first order in Bonet and Lok (1999). The walls' part of M is less sure than the fluid's, but in
// DFSPH a stiff skin there would hold a body.
INLINE symmetric shear_of_pressure(const fluid_constants *fluid, const neighbourhood *n,
                                   float pressure) {
    const symmetric skew = deviator(n->moments);
    const float strain = sqrt(contracted(skew, skew));
    const float flowing =
        max(ramp(n->haste, AT_REST), DIMENSIONS == 3 ? ramp(strain, YIELDING) : 0);
    const float share = fluid->gradient_correction * (1 - n->near_surface) *
                        (INCOMPRESSIBLE ? mix(RESTING_SHARE, 1.0f, flowing) : n->clear);
    const float head = share * pressure / fluid->rest_density;
    return symmetric_sum(head, n->moments, -head, isotropic(trace(n->moments) / DIMENSIONS));
}

// Morris's sum stands for the stress nu grad v, and falls short by as much as M does. This is the
// rest of the whole stress, over nu. With it, rigid rotation feels nothing.
INLINE matrix rest_of_strain(const fluid_constants *fluid, const neighbourhood *n,
                             const walls *near) {
    const matrix turned = transposed(n->velocity_gradient);
    const symmetric lacking = symmetric_sum(1, isotropic(openness(near)), -1, n->moments);
    return matrix_sum(turned, (fluid->gradient_correction > 0) * (1 - n->near_surface),
                      product(matrix_sum(turned, 1, n->velocity_gradient), lacking));
}

INLINE stress stress_of(const world *w, const fluid_constants *fluid, const neighbourhood *n,
                        const walls *near, float pressure) {
    stress s = {.pressure = pressure};
    if (STRESSES) {
        const matrix gradient = n->velocity_gradient;
        s.further = stress_by_modifiers(w, gradient, n->correction);
        s.further = matrix_sum(s.further, 1, matrix_of(shear_of_pressure(fluid, n, pressure)));
        // With this, the noise viscosity acts only on what the fitted gradient does not explain.
        s.further = matrix_sum(s.further, -fluid->noise_viscosity, gradient);
        if (LAMINAR) {
            s.further = matrix_sum(s.further, fluid->viscosity, rest_of_strain(fluid, n, near));
        }
    }
    return s;
}
