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
    lane pressure;
} lane_stress;

// The pressure comes first, and then the rows. As in records, a GPU reads up to four words at once.
#define STRESS_WORDS (STRESSES ? 1 + DIMENSIONS * DIMENSIONS : 1)
#define STRESS_WORD(row, column) (STRESSES ? 1 + (row)*DIMENSIONS + (column) : 0)
#define STRESS_QUADS (LANES == 1 ? STRESS_WORDS / 4 : 0)

INLINE void store_stress(global float *stresses, ulong capacity, uint i, stress s) {
    const float3 rows[3] = {s.further.x, s.further.y, s.further.z};
    float words[12];
#pragma unroll
    for (int row = 0; row < DIMENSIONS; row++) {
        words[STRESS_WORD(row, 0)] = rows[row].x;
        words[STRESS_WORD(row, 1)] = rows[row].y;
        words[STRESS_WORD(row, 2)] = rows[row].z;
    }
    words[0] = s.pressure;
#pragma unroll
    for (int k = 0; k < 4 * STRESS_QUADS; k += 4) {
        ((global float4 *)(stresses + k * capacity))[i] =
            (float4)(words[k], words[k + 1], words[k + 2], words[k + 3]);
    }
#pragma unroll
    for (int k = 4 * STRESS_QUADS; k < STRESS_WORDS; k++) {
        stresses[k * capacity + i] = words[k];
    }
}

#if LANES == 1
#define FIRST_LANE(v) (v)
#else
#define FIRST_LANE(v) (v).s0
#endif

// Of the particles from j on.
INLINE lane_stress load_stress(global const float *stresses, ulong capacity, uint j) {
    lane words[12];
#pragma unroll
    for (int k = 0; k < 4 * STRESS_QUADS; k += 4) {
        const float4 quad = ((global const float4 *)(stresses + k * capacity))[j];
        SPREAD_4(words + k, quad)
    }
#pragma unroll
    for (int k = 4 * STRESS_QUADS; k < STRESS_WORDS; k++) {
        words[k] = load_lanes(stresses + k * capacity + j);
    }
#define ROW(k) LANE3(words[STRESS_WORD(k, 0)], words[STRESS_WORD(k, 1)], words[STRESS_WORD(k, 2)])
    return (lane_stress){{ROW(0), ROW(1), DIMENSIONS == 3 ? ROW(2) : LANE3_ZERO}, words[0]};
#undef ROW
}

INLINE float3 first_of(lane3 v) {
    return (float3)(FIRST_LANE(v.x), FIRST_LANE(v.y), FIRST_LANE(v.z));
}

INLINE stress own_stress(global const float *stresses, ulong capacity, uint i) {
    const lane_stress s = load_stress(stresses, capacity, i);
    return (stress){{first_of(s.further[0]), first_of(s.further[1]), first_of(s.further[2])},
                    FIRST_LANE(s.pressure)};
}

#define AT_REST 0.002f, 0.004f // the haste up to which water rests

// The sum of the pressures acts as the stress -p M, where M is the sum of G r r. Its part that is
// no pressure makes a lattice resist shear. This takes it away again, as the inverse of M does to
// first order in Bonet and Lok (1999). The walls' part of M is less sure than the fluid's.
INLINE symmetric shear_of_pressure(const fluid_constants *fluid, const neighbourhood *n,
                                   float pressure) {
    const float share = fluid->gradient_correction *
                        mix(fluid->resting_share, 1.0f, ramp(n->haste, AT_REST)) *
                        (1 - n->near_surface) * (fluid->corrects_at_walls ? 1 : n->clear);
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
