// The density solve of DFSPH: projected Jacobi iterations with Chebyshev's weights. Their unknown
// is the `impulse`, pressure * dt / rest density, with that of the main material whatever the
// particle's. An iteration applies the impulses, which gives each particle a kick, and then relaxes
// them by the compression that is left.
//
// The scratch fields:
//   impulses  position and impulse, and after them all each one's last change; over `stresses`
//   kicks     see kicks.cl
//   rates     of compression, if there were no kicks
//   gains     see gain_of
//   errors    one sum for each iteration
//   holds     see coupling.cl
//
// Until the last pass, `state` has the particle's new density, misfit and surface. Its velocity
// there is the kick that it had before this solve, and its pressure is the impulse of that kick. In
// place of its position is its gradient: the sum of G r, less twice the walls' push.
#include "kernels/models/fluid/coupling.cl"
#include "kernels/models/fluid/dfsph.h"
#include "kernels/models/fluid/hooks.cl"
#include "kernels/models/fluid/kicks.cl"
#include "kernels/primitives/grid/lists.cl"

// Of a compression that one step undoes, and of the last pressure that its first guess leaves out.
// If that left out less, deep water would bounce.
#define CORRECTION 0.3f
#define SOLID_MARGIN 4      // on the stiffness of a free solid, which is only an estimate
#define ERROR_UNIT 1e-7f    // errors are added as integers, so that their order does not matter
#define ERROR_SAMPLES 4096u // up to about this many particles report theirs

// What the iterations read and write.
typedef struct equations {
    global const uint *lists, *state;
    global float4 *impulses, *kicks;
    global const float4 *holds;
    global const float *rates, *gains;
    global float2 *hold_counts;
    global uint *errors;
} equations;

#define EQUATIONS                                                                                  \
    { lists, state, impulses, kicks, holds, rates, gains, hold_counts, errors }

#if LISTS
#define FOR_EACH_PARTNER(other, lists, position)                                                   \
    FOR_EACH_LISTED (other, list_of(lists, fluid->list_words, i))
#else // where memory is short, each pass searches anew
INLINE listed listed_from(const neighbour *found, face screen) {
    const lane_mask near = unscreened(screen, found->offset, found->near);
    return (listed){near, near ? found->index : 0, true};
}

#define FOR_EACH_PARTNER(other, lists, position)                                                   \
    const face screen = screen_near(w, fluid, position);                                           \
    FOR_EACH_NEIGHBOUR (found, &w->grid, position, fluid->radius)                                  \
        LET (listed, other, listed_from(&found, screen))
#endif

// ---- When to stop

// Rises from 0 to 1, and scales the tolerance and the correction. Water starts uncompressed, and a
// deep tank would bounce if it could drop by the whole tolerance at once.
INLINE float settled(const world *w, const fluid_constants *fluid) {
    return min((float)(w->clock->step + 1) / fluid->settling_steps, 1.0f);
}

// After so many iterations. One that did not run has no error either.
INLINE float mean_error(const world *w, global const uint *errors, int iterations) {
    const float samples = clamp(convert_uint_sat(unremoved_count(w)), 1u, ERROR_SAMPLES);
    return errors[iterations - 1] * ERROR_UNIT / samples;
}

// It grows with the work done. Under a fixed one the number of iterations hunts, and the pressure
// too.
INLINE float tolerance_after(const fluid_constants *fluid, int iterations) {
    return fluid->tolerance * (iterations + 2) / 10;
}

// How much of its change an iteration makes. The last makes only as much as the tolerance needs, or
// the pressure would jump whenever a step takes one more.
INLINE float share_of(const world *w, const fluid_constants *fluid, global const uint *errors,
                      int iteration) {
    if (iteration < LEAST_ITERATIONS) {
        return 1;
    }
    const float tolerance =
        tolerance_after(fluid, iteration) * settled(w, fluid) * settled(w, fluid);
    const float error = mean_error(w, errors, iteration);
    const float progress = max(mean_error(w, errors, iteration - 1) - error, 0.01f * tolerance);
    return clamp((error - tolerance) / progress, 0.0f, 1.0f);
}

INLINE bool has_converged(const world *w, const fluid_constants *fluid, global const uint *errors,
                          int iteration) {
    return share_of(w, fluid, errors, iteration) == 0 ||
           share_of(w, fluid, errors, iteration - 1) < 1;
}

// ---- An iteration

// The share of the last step's pressure from which the density solve starts.
INLINE float warm_share(const world *w, const fluid_constants *fluid) {
    return 1 - CORRECTION * settled(w, fluid);
}

INLINE float warm_impulse(const world *w, const fluid_constants *fluid, float pressure) {
    return warm_share(w, fluid) * max(pressure, 0.0f) * w->clock->dt / fluid->rest_density;
}

// The step of Jacobi's method. `squares` is the sum of (G r)^2. Scaled so, the largest eigenvalue
// is 1 in a lattice, and at most 1.08 in a splash; without the 3, clumps of spray would have 1.8.
INLINE float gain_of(const fluid_constants *fluid, float3 gradient, float squares) {
    const float diagonal = fluid->stiffest_wave * squares + 3 * dot(gradient, gradient);
    return 0.85f / max(diagonal, 0.1f / (fluid->radius * fluid->radius));
}

// Moves an impulse toward the one that leaves no compression, in round k of a solve. The weights
// are those of Chebyshev's polynomials of the fourth kind (Lottes 2023), with which no wave
// overshoots much, whenever the solve ends. `way` is that of giving_way.
INLINE float relaxed(int k, float impulse, float last_change, float rate, float gain, float2 way) {
    gain = FREE_SOLIDS ? gain / (1 + gain * SOLID_MARGIN * way.y) : gain;
    return max(impulse + ((8 * k + 4) * gain * rate + (2 * k - 1) * last_change) / (2 * k + 3),
               0.0f);
}

INLINE void relax_impulse(const world *w, const fluid_constants *fluid, const equations *e,
                          int iteration, uint i) {
    global float *changes = (global float *)(e->impulses + w->grid.capacity);
    const particle self = sorted_particle(w, i);
    const float4 own = e->kicks[i],
                 place = iteration == 0
                             ? (float4)(self.position, warm_impulse(w, fluid, self.pressure))
                             : e->impulses[i];
    lane kick_dot_r = 0;
    FOR_EACH_PARTNER (other, e->lists, place.xyz) {
        const lane4 theirs = gather(e->kicks, other.index);
        const pair p = pair_of(fluid, offset_between(fluid, own, &theirs), other.near);
        add(&kick_dot_r, p.near, p.gradient * theirs.w * lane3_dot(kick_in(&theirs), p.offset));
    }
    const float2 way = giving_way(w, fluid, e->holds, e->hold_counts, i, place.xyz, w->clock->dt);
    const float3 gradient = load_particle(e->state, w->grid.capacity, i).position;
    const float rate = e->rates[i] + 2 * way.x + dot(own_kick(own), gradient) -
                       fluid->gradient_scale * lane_sum(kick_dot_r);

    const float before = place.w, last_change = iteration == 0 ? 0 : changes[i];
    const float after = mix(before, relaxed(iteration, before, last_change, rate, e->gains[i], way),
                            share_of(w, fluid, e->errors, iteration));
    e->impulses[i] = (float4)(place.xyz, after);
    changes[i] = after - before;
    if (is_in_sample(self, unremoved_count(w), ERROR_SAMPLES) && (rate > 0 || before > 0)) {
        atomic_add(&e->errors[iteration],
                   (uint)(min(fabs(rate) * w->clock->dt, 0.05f) / ERROR_UNIT));
    }
}

// The iterations must know that a jet cannot be pushed back, or it would pile up.
INLINE float3 allowed_kick(const world *w, const fluid_constants *fluid, uint i, float3 kick) {
    if (!may_be_constrained(w)) {
        return kick;
    }
    particle self = sorted_particle(w, i);
    const float3 velocity = self.velocity;
    self.velocity += kick;
    return constrained(w, fluid, self, w->clock->dt).velocity - velocity;
}

// `sum` is that of G r times the neighbours' impulses.
INLINE float3 kick_by(const world *w, const fluid_constants *fluid, lane3 sum, float impulse,
                      particle so_far) {
    return (-fluid->gradient_scale * lane3_sum(sum) - impulse * so_far.position) /
           mass_share_of(w, so_far);
}

// Returns the particle's whole kick. The solids get their part.
INLINE float3 apply_impulse(const world *w, const fluid_constants *fluid, const equations *e,
                            uint i) {
    const float4 own = e->impulses[i];
    lane3 sum = LANE3_ZERO;
    FOR_EACH_PARTNER (other, e->lists, own.xyz) {
        const lane4 theirs = gather(e->impulses, other.index);
        const pair p = pair_of(fluid, offset_to(&w->grid, theirs.xyz, own.xyz), other.near);
        add_scaled(&sum, p.near, p.offset, p.gradient * theirs.w);
    }
    const particle so_far = load_particle(e->state, w->grid.capacity, i);
    press_on_solids(w, fluid, e->holds, e->hold_counts, i, own.xyz, 2 * (own.w + so_far.pressure));
    return allowed_kick(w, fluid, i, so_far.velocity + kick_by(w, fluid, sum, own.w, so_far));
}

INLINE void renew_kick(const world *w, const fluid_constants *fluid, const equations *e, uint i) {
    e->kicks[i] = packed_kick(fluid, e->impulses[i].xyz, apply_impulse(w, fluid, e, i));
}

SHORT_PARTICLE_PASS(apply_impulses) {
    if (!has_converged(w, fluid, errors, iteration)) {
        const equations e = EQUATIONS;
        renew_kick(w, fluid, &e, i);
    }
}

SHORT_PARTICLE_PASS(relax_impulses) {
    if (!has_converged(w, fluid, errors, iteration)) {
        const equations e = EQUATIONS;
        relax_impulse(w, fluid, &e, iteration, i);
    }
}
