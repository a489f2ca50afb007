// Divergence-free SPH (Bender and Koschier 2017). A step lists the neighbours, takes the
// compression out of the velocities, adds the other forces, and solves for the pressure that keeps
// the density.
//
// Both solves are projected Jacobi iterations with momentum. Their unknown is the `impulse`,
// pressure * dt / rest density, and each iteration is `relax_impulses` and then `apply_impulses`.
#include "kernels/models/fluid/advance.cl"
#include "kernels/models/fluid/dfsph.h"
#include "kernels/models/fluid/forces.cl"
#include "kernels/models/fluid/order.cl"
#include "kernels/primitives/grid/lists.cl"

#define CORRECTION 0.3f     // of a compression that one step undoes
#define MOMENTUM 0.8f       // of an iteration's change that the next repeats
#define TOLERANCE 2e-4f     // the mean error in relative density
#define ERROR_UNIT 1e-7f    // errors are added as integers, so that their order does not matter
#define ERROR_SAMPLES 2048u // about this many particles report theirs
#define MIN_ITERATIONS 3
#define SPLASHING                                                                                  \
    0.015f, 0.03f // the haste from which a fitted divergence is too rough to solve for

// The scratch fields:
// places:           position, relative density
// impulses:         position, impulse
// velocities:       with the impulses applied
// start_velocities: before this solve
// wall_pushes:      the walls' push and push_velocity
// solve:            x: 1 / the diagonal; y: the last change; z: the divergence solve's impulse;
//                   w: the change of density that the iterations do not see
// stresses:         see stresses.cl; the pressure is the last step's
// shifts:           the shift, and `surface`
// misfits:          the new `misfit`
// errors:           one sum for each iteration
// holds:            see coupling.cl

// In a pass that reads `lists` and `list_counts`: particle i's neighbours, each with the fourth
// float of `places`.
#if LISTS
#define FOR_EACH_PARTNER(other, places, position)                                                  \
    FOR_EACH_LISTED (other, &w->grid,                                                              \
                     list_of((global uint *)lists, fluid->list_length, i, list_counts[i]), places, \
                     position)
#else // where memory is short, each pass searches anew
#define FOR_EACH_PARTNER(other, places, position)                                                  \
    const face screen = screen_near(w, fluid, position);                                           \
    FOR_EACH_NEIGHBOUR (found, &w->grid, position, fluid->radius)                                  \
        LET (listed, other,                                                                        \
             listed_from(&found, unscreened(screen, found.offset, found.near), places))
#endif

// The relative rate at which the walls compress a particle. Its mirror image closes in as fast.
INLINE float wall_compression(float3 push, float push_velocity, float3 velocity) {
    return 2 * (push_velocity - dot(push, velocity));
}

INLINE uint error_stride(const world *w) {
    return active_count(w) / ERROR_SAMPLES | 1;
}

// Rises from 0 to 1, and scales the tolerance and the correction. Water starts uncompressed, and a
// deep tank would bounce if it could drop by the whole tolerance at once.
INLINE float settled(const world *w, const fluid_constants *fluid) {
    return min((float)(w->clock->step + 1) / fluid->settling_steps, 1.0f);
}

// After so many iterations. One that did not run has no error either.
INLINE float mean_error(const world *w, global const uint *errors, int iterations) {
    const float samples = (active_count(w) - 1) / error_stride(w) + 1;
    return errors[iterations - 1] * ERROR_UNIT / samples;
}

INLINE bool has_converged(const world *w, const fluid_constants *fluid, global const uint *errors,
                          int iteration) {
    return iteration >= MIN_ITERATIONS &&
           mean_error(w, errors, iteration) < TOLERANCE * settled(w, fluid);
}

// The density is the concentration less a misfit, which makes it follow the same continuity
// equation as WCSPH's: it starts at rest, and then takes the corrections of gradient and volume.
// In the bulk the misfit dies away, and leaves the plain sum.
INLINE float new_misfit(const world *w, const fluid_constants *fluid, const neighbourhood *n,
                        float misfit, float dt) {
    misfit = w->clock->step == 0 ? n->concentration - 1 : misfit;
    return mix(misfit, clamp(misfit, n->concentration - implied_density(fluid, n), 0.0f),
               min(volume_correction(fluid, n, dt), 1.0f));
}

PARTICLE_PASS(list_neighbours) {
    const particle self = sorted_particle(w, i);
    const float dt = w->clock->dt;
    list mine = list_of(lists, fluid->list_length, i, 0);
    neighbour_sums sums = {0};
    lane squares = 0;
    const face screen = screen_near(w, fluid, self.position);
    FOR_EACH_NEIGHBOUR (other, &w->grid, self.position, fluid->radius) {
        other.near = unscreened(screen, other.offset, other.near);
        if (any_lane(other.near)) {
            const pair p = pair_of(fluid, other.offset, other.near);
            add_neighbour(&sums, fluid, self, &other, &p);
            add(&squares, p.near, p.gradient * p.gradient * other.distance_squared);
            if (LISTS) {
                list_append(&mine, fluid->list_length, &other, i);
            }
        }
    }
    const walls near = walls_around(w, fluid, wall_table, self.position);
    const neighbourhood around = neighbourhood_of(fluid, &sums, &near, self.pressure);
    take_hold(w, fluid, wall_table, holds, hold_counts, &near, i, self.position);

    store_stress(stresses, w->grid.capacity, i, stress_of(w, fluid, &around, &near, self.pressure));

    const float misfit = new_misfit(w, fluid, &around, self.misfit, dt);
    const float3 own = around.concentration_gradient - near.is.push;
    const float diagonal =
        dot(own, own) + fluid->gradient_scale * fluid->gradient_scale * lane_sum(squares);
    if (LISTS) {
        list_counts[i] = mine.count;
    }
    places[i] = (float4)(self.position, around.concentration - misfit);
    impulses[i] = (float4)(self.position, 0);
    velocities[i] = start_velocities[i] = (float4)(self.velocity, 0);
    const float missed =
        around.near_surface * (1 - ramp(around.haste, SPLASHING)) * around.missed_expansion * dt;
    misfits[i] = misfit + missed;
    shifts[i] = (float4)(shift_of(fluid, &around, dt), around.surface);
    wall_pushes[i] = (float4)(near.is.push, near.push_velocity);
    solve[i] = (float4)(1 / max(diagonal, 0.05f / (fluid->radius * fluid->radius)), 0, 0, -missed);
    for (int k = 0; k < DENSITY_ITERATIONS && i == 0; k++) {
        errors[k] = 0;
    }
}

// Moves each impulse toward the one that leaves no compression. `iteration` is negative in the
// divergence solve.
PARTICLE_PASS(relax_impulses) {
    if (has_converged(w, fluid, errors, iteration)) {
        return;
    }
    const float4 place = places[i], wall = wall_pushes[i];
    const float3 velocity = velocities[i].xyz;
    lane v_dot_r = 0;
    FOR_EACH_PARTNER (other, places, place.xyz) {
        const pair p = pair_of(fluid, other.offset, other.near);
        const lane3 relative = lane3_minus(gather(velocities, other.index).xyz, velocity);
        add(&v_dot_r, p.near, p.gradient * lane3_dot(relative, p.offset));
    }
    const float excess = place.w - 1, dt = w->clock->dt;
    const float correction = iteration < 0 ? 0
                                           : min(CORRECTION * settled(w, fluid) * excess / dt,
                                                 0.05f * fluid->expected_speed / fluid->spacing);
    const float2 way =
        giving_way(w, fluid, holds, hold_counts, i, place.xyz, iteration < 0 ? 0 : dt);
    const float rate = wall_compression(wall.xyz, wall.w + way.x, velocity) -
                       fluid->gradient_scale * lane_sum(v_dot_r) +
                       (excess > 0 ? correction : excess / dt) + solve[i].w / dt;

    const float before = impulses[i].w;
    const float gain = FREE_SOLIDS ? solve[i].x / (1 + solve[i].x * way.y) : solve[i].x;
    const float after = max(before + fluid->relaxation * gain * rate + MOMENTUM * solve[i].y, 0.0f);
    impulses[i].w = after;
    solve[i].y = after - before;
    if (iteration >= 0 && i % error_stride(w) == 0 && (rate > 0 || before > 0)) {
        atomic_add(&errors[iteration], (uint)(min(fabs(rate) * dt, 0.05f) / ERROR_UNIT));
    }
}

PARTICLE_PASS(apply_impulses) {
    if (has_converged(w, fluid, errors, iteration)) {
        return;
    }
    const float4 own = impulses[i];
    lane3 kick = LANE3_ZERO;
    FOR_EACH_PARTNER (other, impulses, own.xyz) {
        const pair p = pair_of(fluid, other.offset, other.near);
        add_scaled(&kick, p.near, p.offset, p.gradient * (own.w + other.w));
    }
    const particle pushed = {own.xyz, start_velocities[i].xyz -
                                          fluid->gradient_scale * lane3_sum(kick) +
                                          2 * own.w * wall_pushes[i].xyz};
    // The iterations must know that a jet cannot be pushed back, or it would pile up.
    velocities[i].xyz = constrained(w, fluid, pushed, w->clock->dt).velocity;
    press_on_solids(w, fluid, holds, hold_counts, i, own.xyz, 2 * (own.w + solve[i].z));
}

// The iterations take density to change linearly, but a step is long, and particles that slide past
// each other come closer on the way. The `bend` is what they would miss at the present velocities.
INLINE lane pair_bend(const fluid_constants *fluid, const pair *p, lane3 relative, float dt) {
    const lane3 later = LANE3(p->offset.x + relative.x * dt, p->offset.y + relative.y * dt,
                              p->offset.z + relative.z * dt);
    const lane q = quick_sqrt(lane3_dot(later, later)) * fluid->inverse_radius;
    const lane slope = -20 * fluid->inverse_radius * fluid->inverse_radius * p->gradient;
    return (q < 1 ? KERNEL_VALUE(q) : 0) - p->value - slope * lane3_dot(relative, p->offset) * dt;
}

// By how much the walls' volume grows in a step.
INLINE float wall_change(const world *w, const fluid_constants *fluid,
                         global const wall_sums *table, float3 position, float3 velocity,
                         float dt) {
    float change = 0;
#pragma unroll 1
    for (int later = 0; later < 2; later++) {
        cover all = NO_WALLS.is;
        FOR_EACH_SOLID_NEAR (k, w, position, fluid->radius) {
            global const solid *s = &w->solids[k];
            if (is_felt(w, fluid, s, position)) {
                const float3 way = (velocity - solid_velocity(s, position)) * dt;
                const cover next = cover_of(w, fluid, table, s, position + (float)later * way);
                const shares of = union_of(fluid, all, next);
                all = joined(all, next, &of);
            }
        }
        change = all.volume - change;
    }
    return change;
}

// Every force but the pressure that the iterations apply, and the first guess at that. The last
// step's pressure stands in for it in the terms that correct it.
PARTICLE_PASS(apply_forces) {
    const particle self = sorted_particle(w, i);
    const float3 velocity = velocities[i].xyz;
    const float dt = w->clock->dt;
    lane bend = 0, spread = 0;
    force_sums forces = {0};
    const face screen = screen_near(w, fluid, self.position);
    FOR_EACH_NEIGHBOUR (other, &w->grid, self.position, fluid->radius) {
        other.near = unscreened(screen, other.offset, other.near);
        if (any_lane(other.near)) {
            const pair p = pair_of(fluid, other.offset, other.near);
            const lane_stress theirs =
                load_stress(stresses, w->grid.capacity, FIRST_LANE(other.index));
            const lane3 relative = lane3_minus(gather(velocities, other.index).xyz, velocity);
            add_forces(&forces, fluid, self, &other, &theirs, &p);
            add(&bend, p.near, pair_bend(fluid, &p, relative, dt));
            if (SHIFTING) {
                const lane3 apart = lane3_minus(gather(shifts, other.index).xyz, shifts[i].xyz);
                add(&spread, p.near, p.gradient * lane3_dot(apart, p.offset));
            }
        }
    }
    const walls near = walls_around(w, fluid, wall_table, self.position);
    solve[i].w += fluid->value_scale * lane_sum(bend);
    if (near.count) {
        solve[i].w += wall_change(w, fluid, wall_table, self.position, velocity, dt) -
                      wall_compression(near.is.push, near.push_velocity, velocity) * dt;
    }

    // Shifting changes the concentration, but compresses nothing.
    misfits[i] -= fluid->gradient_scale * lane_sum(spread) + 2 * dot(near.is.push, shifts[i].xyz);

    const float pressing = 2 * self.pressure / fluid->rest_density;
    const float3 by_pairs =
        pair_acceleration(fluid, &forces, own_stress(stresses, w->grid.capacity, i).further);
    const float3 whole =
        acceleration_of(w, fluid, wall_table, &near, i, self, by_pairs, pressing, pressing, dt);
    const float3 solved = pressure_acceleration(fluid, forces.pressure) + pressing * near.is.push;
    start_velocities[i].xyz = velocity + (whole - solved) * dt;
    solve[i].yz = (float2)(0, impulses[i].w);
    const float warm_start = 1 - CORRECTION * settled(w, fluid); // any more oscillates
    impulses[i].w = warm_start * max(self.pressure, 0.0f) * dt / fluid->rest_density;
}

PARTICLE_PASS(finish_dfsph) {
    particle self = sorted_particle(w, i);
    const float dt = w->clock->dt;
    self.velocity = velocities[i].xyz;
    self.density = places[i].w * fluid->rest_density;
    self.pressure = (impulses[i].w + solve[i].z) * fluid->rest_density / dt;
    propose_step(w, fluid->cfl * fluid->spacing / limiting_speed(fluid, self), self.position);
    if (i == 0 && mean_error(w, errors, DENSITY_ITERATIONS) >= TOLERANCE) {
        propose_step(w, max(0.9f * dt, 0.1f * fluid->cfl * fluid->spacing / fluid->expected_speed),
                     self.position);
    }
    self.misfit = misfits[i];
    self.surface = shifts[i].w;
    advance_fluid(w, fluid, state, i, self, shifts[i].xyz, dt);
}
