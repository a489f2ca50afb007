// The fluid's push on solids, summed in fixed point so that the order of the terms does not matter.
//
// An impulse is counted in particle masses times the fluid's expected speed, and its moment has the
// solid's bounding radius as its arm.
#include "kernels/geometry/distance.cl"

#define LOAD_ONE 0x1p26f

INLINE float3 times_rows(global const float3 rows[3], float3 v) {
    return (float3)(dot(rows[0], v), dot(rows[1], v), dot(rows[2], v));
}

// The change of velocity and spin that an impulse would make if nothing held the solid.
INLINE screw free_response_to(global const solid *s, screw impulse) {
    return (screw){s->response.inverse_mass * impulse.linear,
                   times_rows(s->response.inverse_inertia, impulse.angular)};
}

INLINE screw screw_sum(screw a, float scale, screw b) {
    return (screw){a.linear + scale * b.linear, a.angular + scale * b.angular};
}

INLINE float screw_dot(screw a, screw b) {
    return dot(a.linear, b.linear) + dot(a.angular, b.angular);
}

INLINE screw times_screws(global const screw m[6], screw v) {
    return (screw){(float3)(screw_dot(BY_VALUE(m[0]), v), screw_dot(BY_VALUE(m[1]), v),
                            screw_dot(BY_VALUE(m[2]), v)),
                   (float3)(screw_dot(BY_VALUE(m[3]), v), screw_dot(BY_VALUE(m[4]), v),
                            screw_dot(BY_VALUE(m[5]), v))};
}

// The change that an impulse makes, as far as locks and joints to the world allow.
INLINE screw response_to(global const solid *s, screw impulse) {
    if (JOINED_SOLIDS && s->flags & SOLID_JOINED) {
        return times_screws(s->mobility, impulse);
    }
    return free_response_to(s, impulse);
}

// Of a solid's point at `arm`, from its velocity and spin.
INLINE float3 at_arm(screw motion, float3 arm) {
    return motion.linear + cross(motion.angular, arm);
}

INLINE void add_load(global load_sums *sums, load_kind kind, float8 value) {
    long terms[LOAD_TERMS];
    int before[LOAD_TERMS];
    vstore8(convert_long8(rint(clamp(value * LOAD_ONE, -0x1p50f, 0x1p50f))), 0, terms);
#if LANES < 8
    const uint stripe = get_global_id(0) / 32 % LOAD_STRIPES;
#else // a CPU has few threads, and PoCL would inline all that leads to a work-item's id
    const uint stripe = 0;
#endif
#pragma unroll
    for (int k = 0; k < LOAD_TERMS; k++) {
        before[k] = terms[k] ? atomic_add(&sums->stripes[stripe][kind].low[k], (int)terms[k]) : 0;
    }
#pragma unroll
    for (int k = 0; k < LOAD_TERMS; k++) {
        const long sum = before[k] + terms[k], carry = (sum - (int)sum) >> 32;
        if (carry) {
            atomic_add(&sums->stripes[stripe][kind].high[k], (int)carry);
        }
    }
}

INLINE float8 total_load(global const load_sums *sums, load_kind kind) {
    long8 low = 0;
    int8 high = 0;
#pragma unroll 2
    for (int stripe = 0; stripe < LOAD_STRIPES; stripe++) {
        low += convert_long8(vload8(0, sums->stripes[stripe][kind].low));
        high += vload8(0, sums->stripes[stripe][kind].high);
    }
    return convert_float8(low + convert_long8(high) * (1L << 32)) * (1 / LOAD_ONE);
}

// `unit` is a particle's mass times the expected speed.
INLINE screw impulse_of(global const solid *s, float8 load, float unit) {
    return (screw){unit * load.s012, unit * s->bounding_radius * load.s345};
}
