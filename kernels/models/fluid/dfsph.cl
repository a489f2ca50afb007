// Divergence-free SPH (Bender and Koschier 2017). A step lists the neighbours, takes the
// compression out of the velocities, adds the other forces, and solves for the pressure that keeps
// the density. dfsph_solve.cl has the iterations. These three passes each do half of one too.
#include "kernels/models/fluid/advance.cl"
#include "kernels/models/fluid/dfsph_solve.cl"
#include "kernels/models/fluid/forces.cl"
#include "kernels/models/fluid/order.cl"

#define SPLASHING                                                                                  \
    0.015f, 0.03f          // the haste from which a fitted divergence is too rough to solve for
#define TRAPPED 0.6f, 1.2f // rho U^2; more than any head or steady flow of the scene gives

// Particle i's neighbours with all their fields. Lanes would have to gather those of a list.
#if LISTS && LANES == 1
#define FOR_EACH_KEPT_NEIGHBOUR(other, position)                                                   \
    FOR_EACH_PARTNER (entry, lists, position)                                                      \
        LET (neighbour, other, listed_neighbour(&w->grid, entry, position))
#else
#define FOR_EACH_KEPT_NEIGHBOUR(other, position)                                                   \
    const face screen = screen_near(w, fluid, position);                                           \
    FOR_EACH_PACKED_NEIGHBOUR (other, &w->grid, position, fluid->radius)                           \
        if (any_lane(other.near = unscreened(screen, other.offset, other.near)))
#endif

// The relative rate at which the walls compress a particle. Its mirror image closes in as fast.
INLINE float wall_compression(float3 push, float push_velocity, float3 velocity) {
    return 2 * (push_velocity - dot(push, velocity));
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
    particle self = sorted_particle(w, i);
    const fluid_constants *of_solve = fluid;
    TAKE_MATERIAL_OF(self);
    const float dt = w->clock->dt;
    list mine = list_of(lists, fluid->list_words, i);
    const pairing row = pairing_of(w, self);
    neighbour_sums sums = {0};
    lane squares = 0;
    const face screen = screen_near(w, fluid, self.position);
    FOR_EACH_PACKED_NEIGHBOUR (other, &w->grid, self.position, fluid->radius) {
        other.near = unscreened(screen, other.offset, other.near);
        if (LANES == 1 || any_lane(other.near)) {
            const pair p = pair_of(fluid, other.offset, other.near);
            add_neighbour(&sums, fluid, self, &row, &other, &p);
            add(&squares, p.near,
                p.gradient * p.gradient * other.distance_squared *
                    meeting_with(&row, &other).mobility);
            if (LISTS) {
                list_append(&mine, &other);
            }
        }
    }
    if (LISTS) {
        list_close(&mine);
    }
    const walls near = walls_around(w, fluid, wall_table, self.position);
    const neighbourhood around = neighbourhood_of(fluid, &sums, &near, self.pressure);
    take_hold(w, fluid, wall_table, holds, hold_counts, &near, i, self.position);
    stress handed = stress_of(w, fluid, &around, &near, self.pressure);
    if (SHIFTING) {
        shifts[i].xyz = shift_of(fluid, &around, dt);
    }

    // A gap may close before any pressure acts.
    const float misfit = new_misfit(w, fluid, &around, self.misfit, dt);
    const float missed =
        around.near_surface * (1 - ramp(around.haste, SPLASHING)) * around.missed_expansion;
    const float rate = wall_compression(near.is.push, near.push_velocity, self.velocity) -
                       around.expansion - missed +
                       min(around.concentration - misfit - 1, 0.0f) / dt;

    const float3 own = around.concentration_gradient - near.is.push;
    const float gain = gain_of(fluid, MIXTURE ? own * rsqrt(fluid->mass_share) : own,
                               fluid->gradient_scale * fluid->gradient_scale * lane_sum(squares));
    // Neighbours have its pressure already, so the impulse travels in its place.
    handed.pressure = relaxed(0, 0, 0, rate, gain,
                              giving_way(w, of_solve, holds, hold_counts, i, self.position, 0));
    store_stress(stresses, w->grid.capacity, i, handed);
    rates[i] = rate;
    gains[i] = gain;

    self.position = own;
    self.density = (around.concentration - misfit) * fluid->rest_density;
    self.misfit = misfit + missed * dt;
    self.surface = around.surface;
    store_particle(state, w->grid.capacity, i, self);
    for (int k = 0; k < SOLVE_COUNTERS && i == 0; k++) {
        errors[k] = 0;
    }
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
        FOR_EACH_SOLID_FELT (k, w, fluid, position) {
            global const solid *s = &w->solids[k];
            const float3 way = (velocity - solid_velocity(s, position)) * dt;
            unite(fluid, &all, cover_of(w, fluid, table, s, position + (float)later * way));
        }
        change = all.volume - change;
    }
    return change;
}

// The rate that undoes some of a compression. Water in a full tank may have no room to expand into,
// and its pressure would climb without end.
INLINE float restoring_rate(const world *w, const fluid_constants *fluid, float density,
                            float pressure) {
    const float excess = max(density / fluid->rest_density - 1, 0.0f),
                speed = fluid->expected_speed;
    return (1 - ramp(pressure / (fluid->densest * speed * speed), TRAPPED)) *
           min(CORRECTION * settled(w, fluid) * excess / w->clock->dt, fluid->fastest_restoring);
}

// Ends the divergence solve, adds every force but the pressure that the iterations apply, and then
// the first guess at that. The last step's pressure stands in for it in the terms that correct it.
PARTICLE_PASS(apply_forces) {
    const particle self = sorted_particle(w, i);
    const fluid_constants *of_solve = fluid;
    TAKE_MATERIAL_OF(self);
    const float dt = w->clock->dt;
    lane bend = 0, spread = 0;
    lane3 by_impulses = LANE3_ZERO;
    force_sums forces = {0};
    const pairing row = pairing_of(w, self);
    FOR_EACH_KEPT_NEIGHBOUR (other, self.position) {
        const pair p = pair_of(fluid, other.offset, other.near);
        lane_stress theirs = load_stress(stresses, w->grid.capacity, other.index);
        add_scaled(&by_impulses, p.near, p.offset, p.gradient * theirs.pressure);
        theirs.pressure = other.pressure;
        add_forces(&forces, fluid, self, &row, &other, &theirs, &p);
        add(&bend, p.near, pair_bend(fluid, &p, lane3_minus(other.velocity, self.velocity), dt));
        if (SHIFTING) {
            const lane3 apart = lane3_minus(gather(shifts, other.index).xyz, shifts[i].xyz);
            add(&spread, p.near, p.gradient * lane3_dot(apart, p.offset));
        }
    }
    const walls near = walls_around(w, fluid, wall_table, self.position);
    particle so_far = load_particle(state, w->grid.capacity, i);
    const stress own = own_stress(stresses, w->grid.capacity, i);
    so_far.pressure = own.pressure;
    so_far.velocity =
        allowed_kick(w, fluid, i, kick_by(w, fluid, by_impulses, so_far.pressure, so_far));

    float unseen = fluid->value_scale * lane_sum(bend);
    if (near.count) {
        const float3 velocity = self.velocity + so_far.velocity;
        unseen += wall_change(w, fluid, wall_table, self.position, velocity, dt) -
                  wall_compression(near.is.push, near.push_velocity, velocity) * dt;
    }
    rates[i] = rates[i] + unseen / dt + restoring_rate(w, fluid, so_far.density, self.pressure);
    if (SHIFTING) { // it changes the concentration, but compresses nothing
        so_far.misfit -=
            fluid->gradient_scale * lane_sum(spread) + 2 * dot(near.is.push, shifts[i].xyz);
    }

    const float pressing = 2 * self.pressure / fluid->rest_density;
    const float3 by_pairs = pair_acceleration(fluid, &forces, own.further);
    const float3 whole =
        acceleration_of(w, fluid, wall_table, &near, i, self, by_pairs, 0, pressing, pressing, dt);
    const float3 solved = pressure_acceleration(fluid, forces.pressure) + pressing * near.is.push;
    so_far.velocity += (whole - solved) * dt;
    store_particle(state, w->grid.capacity, i, so_far);

    const float3 guess = so_far.velocity + warm_share(w, fluid) * solved * dt;
    kicks[i] = packed_kick(fluid, self.position, allowed_kick(w, fluid, i, guess));
    press_on_solids(w, of_solve, holds, hold_counts, i, self.position,
                    2 * (so_far.pressure + warm_impulse(w, of_solve, self.pressure)));
}

PARTICLE_PASS(finish_dfsph) {
    const float dt = w->clock->dt;
    const equations e = EQUATIONS;
    const float3 kick = apply_impulse(w, fluid, &e, i);
    particle self = load_particle(state, w->grid.capacity, i);
    const particle before = sorted_particle(w, i);
    self.position = before.position;
    self.velocity = before.velocity + kick;
    self.pressure = (self.pressure + impulses[i].w) * fluid->rest_density / dt;
    propose_step(w, fluid->cfl * fluid->spacing / limiting_speed(fluid, self), self.position);
    if ((i == 0 || RANKS) &&
        mean_error(w, errors, DENSITY_ITERATIONS) >= tolerance_after(fluid, DENSITY_ITERATIONS)) {
        propose_step(w, max(0.9f * dt, 0.1f * fluid->cfl * fluid->spacing / fluid->expected_speed),
                     self.position);
    }
    TAKE_MATERIAL_OF(self);
    advance_fluid(w, fluid, state, i, self, SHIFTING ? shifts[i].xyz : 0, dt);
}
