// Weakly compressible SPH. A step finds the new density, and then the forces of its pressure.
//
// Where the step is short and no term needs its neighbours' gradients, ONE_PASS does both, with the
// pressure that the step before has foreseen.
#include "kernels/models/fluid/advance.cl"
#include "kernels/models/fluid/ambient.cl"
#include "kernels/models/fluid/forces.cl"
#include "kernels/models/fluid/order.cl"

// Steps by which the pressure looks ahead: by one to be on time, and by a half more to be stable.
#define PRESSURE_LEAD (ONE_PASS ? 1.5f : 0)
#define FLAT_GRADIENT 0.7f   // per h; the gradient of concentration at a flat surface is below this
#define SURFACE_DOUBT 0.02f  // how far off the implied density may be near the surface
#define WALL_DOUBT 0.4f      // and this share of the walls' part in it, among small solids
#define LARGEST_MISFIT 0.05f // of the density, that the volume correction heeds
#define SECOND_LAYER 0.01f   // a wall covers more than this of the second layer's kernels
#define MOST_CORRECTION 0.1f // of a misfit, in one step

// Tait's equation with exponent 7, expanded so that small compressions keep their digits. A gas is
// adiabatic.
INLINE float pressure_at(const fluid_constants *fluid, float density) {
    if (is_gas(fluid)) {
        return resting_pressure(fluid) *
               expm1(ADIABATIC_INDEX * log1p((density - fluid->gas_density) / fluid->gas_density));
    }
    const float e = (density - fluid->rest_density) / fluid->rest_density;
    return fluid->rest_density * fluid->sound_speed * fluid->sound_speed * e *
           (1 + e * (3 + e * (5 + e * (5 + e * (3 + e * (1 + e / 7))))));
}

// ---- The continuity equation

// The relative rates at which the walls and the neighbours compress a particle. The velocities are
// those of the last move, so both are taken back to its middle, to second order in the step.
INLINE float compression_by_walls(const fluid_constants *fluid, const walls *near, float3 velocity,
                                  float dt) {
    const float3 slip = velocity - near->velocity;
    return near->push_velocity - dot(near->is.push, velocity) -
           dt / 2 * dot(slip, applied(near->is.across, slip)) / fluid->kernel_variance;
}

INLINE float compression_by_neighbours(const neighbourhood *n, const walls *near, float dt) {
    const float share =
        (1 - near->is.along - trace(near->is.across) / DIMENSIONS) * (1 - ramp(n->exposure, SHEET));
    const float bend = STRESSES ? trace_of_square(n->velocity_gradient) / 2 : 0;
    return -n->expansion - n->missed_expansion - dt * bend * share;
}

// At walls, at the surface and in clumps, sound would ring faster than a step can follow. There the
// fluid is softer by as much as brings that frequency back to the bulk's.
INLINE float softening(const fluid_constants *fluid, const neighbourhood *n, const walls *near) {
    const float3 own =
        (n->lopsidedness - near->is.push) * (fluid->smoothing_length / FLAT_GRADIENT);
    const float3 corrected = STRESSES ? mix(own, applied(n->correction, own), n->trust) : own;
    return fluid->softens ? openness(near) / max(dot(own, corrected), 1.0f) : 1;
}

// The change toward the density that the positions imply. Near the surface and walls that is less
// sure, and only plain crowding and plain gaps count. It makes no suction beside the air.
INLINE float corrected_volume(const fluid_constants *fluid, const neighbourhood *n,
                              const walls *near, float density, float dt) {
    const float doubt = WALL_DOUBT * near->is.volume;
    const float own = density / fluid->rest_density;
    const float most = implied_density(fluid, n) + SURFACE_DOUBT * n->near_surface + doubt;
    const float misfit =
        clamp(clamp(own, n->concentration - doubt, most) - own, -LARGEST_MISFIT, LARGEST_MISFIT);
    // A gas's `own` is 1 only to the rounding of a GPU's division.
    const float share = misfit < 0 && density < fluid->rest_density ? 1 - n->near_surface : 1;
    // The continuity equation's errors grow with all strain, so a tremor counts too. But particles
    // start a spacing apart whatever their pressure, so that much of a misfit is no drift.
    const float drift = misfit - clamp(misfit, min(1 - own, 0.0f), max(1 - own, 0.0f));
    return share * fluid->rest_density *
           (misfit * min(volume_correction(fluid, n, dt), MOST_CORRECTION) +
            drift * fluid->drift_correction * n->tremor * dt);
}

// Spray takes the pressure of the air, or it would bounce off walls that it has not reached.
INLINE float vented(const fluid_constants *fluid, const neighbourhood *n, particle self, float dt) {
    const float excess =
        MIXTURE ? (self.pressure - n->surrounding) / (fluid->sound_speed * fluid->sound_speed)
                : self.density - fluid->rest_density;
    return -min(fluid->venting * dt, 1.0f) * ramp(n->exposure, SPRAY) * excess *
           (excess > 0 ? 1 - fluid->held_by_tension : 1);
}

// Hooks: what a material makes of its neighbourhood, and then of its new density and pressure.
#define DECLARE(function)                                                                          \
    INLINE neighbourhood function(const world *w, const fluid_constants *fluid, particle self,     \
                                  neighbourhood n);
HOOK_NEIGHBOURHOODS(DECLARE)
#undef DECLARE
#define DECLARE(function)                                                                          \
    INLINE particle function(const world *w, const fluid_constants *fluid, particle self);
HOOK_PRESSURES(DECLARE)
#undef DECLARE

// The particle with its new density and pressure.
INLINE particle compressed(const world *w, const fluid_constants *fluid, const neighbourhood *n,
                           const walls *near, particle self, float dt) {
    const float rest = fluid->rest_density, soft = softening(fluid, n, near);
    // A wall weighs as much as heavier neighbours do, or a bubble would swell as it neared one. A
    // wall that leaves does not stretch spray.
    const float by_walls =
        (MIXTURE ? 1 + n->heavier : 1) * compression_by_walls(fluid, near, self.velocity, dt);
    const bool pressed =
        MIXTURE ? self.pressure > n->surrounding : self.pressure > 0 || self.density > rest;
    const float parting = pressed ? 0 : n->looseness * min(by_walls, 0.0f);
    const float squeeze = soft * rest * dt *
                          (by_walls - parting + compression_by_neighbours(n, near, dt) +
                           compression_by_modifiers(w, fluid, self));
    float change = squeeze + soft * fluid->diffusion * n->excess_pressure * dt +
                   (VOLUME_CORRECTION ? corrected_volume(fluid, n, near, self.density, dt) : 0) +
                   vented(fluid, n, self, dt);
#if ACOUSTIC_DAMPING // as in Zener's standard linear solid
    const float relaxed = min(fluid->relaxing_rate * dt, 1.0f) * self.unrelaxed;
    self.unrelaxed += change - relaxed;
    change -= is_gas(fluid) ? 0 : fluid->relaxing * relaxed;
#endif
#if GASES
    self.relative_volume =
        is_gas(fluid) ? self.relative_volume * (self.density / (self.density + change)) : 1;
#endif
    self.density += change;
    self.surface = n->surface;

    // Clamp the predicted pressure at a receding wall, which would otherwise do work on the fluid.
    const float ahead = self.density + PRESSURE_LEAD * squeeze;
    const float parted = ahead + PRESSURE_LEAD * rest * parting * dt;
    self.pressure = pressure_at(fluid, min(max(parted, rest), ahead));
#if ACOUSTIC_DAMPING // a gas's density gives its volume, so that stays true
    if (is_gas(fluid)) {
        self.pressure += fluid->relaxing * fluid->sound_speed * fluid->sound_speed * self.unrelaxed;
    }
#endif
#define CALL(function) self = function(w, fluid, self);
    HOOK_PRESSURES(CALL)
#undef CALL
    if (!(self.density > 0 && isfinite(self.pressure))) {
        report_fault(w, FAULT_NOT_FINITE, self.position);
    }
    return self;
}

// ---- The momentum equation

// Under suction, the sum of the pressures draws the first layers onto a wall, and voids open behind
// them. So a particle feels this much more pressure in its neighbours, in itself and in the walls.
// That adds no gradient, and only pushes it down the gradient of concentration (Sun et al. 2018).
// Such a push has no reaction, so it is kept to where the walls can bear one. Only a
// light material needs it everywhere, since a slight suction is a great one to it.
INLINE float background_of(const fluid_constants *fluid, const neighbourhood *n, const walls *near,
                           float pressure) {
    const float suction =
        (LIGHT_MATERIALS ? 1 : ramp(near->is.along, 0, SECOND_LAYER)) * max(-pressure, 0.0f);
    const float even = fluid->background_pressure + fluid->tensile_control * suction;
    return LIGHT_MATERIALS || (STRESSES && n->looseness == 0) ? (1 - n->near_surface) * even : 0;
}

INLINE float3 by_background(const fluid_constants *fluid, const force_sums *sums, const walls *near,
                            float background) {
    return STRESSES ? 2 * background *
                          (pressure_acceleration(fluid, sums->offsets) +
                           near->is.push / fluid->rest_density)
                    : 0;
}

// The same from the neighbourhood, with the surrounding pressure. The first pass hands it over in
// these scenes.
#define HANDS_OVER_BACKGROUND (MIXTURE || BALANCED)
INLINE float4 by_background_around(const fluid_constants *fluid, const neighbourhood *n,
                                   float background) {
    return (float4)(-2 * background / fluid->rest_density * n->concentration_gradient,
                    n->surrounding);
}

// The sum of the pressures also holds particles in their places, against any force of less than
// some hundredths of their weight. So for weak buoyancy, a share of it gives way to the sum of
// their differences beyond the hydrostatic, which is 0 in still water however the particles lie.
// That is a negative background of this share of the pressure, and this acceleration times the
// share.
INLINE float3 by_balance(const fluid_constants *fluid, const neighbourhood *n, const walls *near) {
    return applied(n->moments, fluid->hydrostatic_gravity) -
           openness(near) * fluid->hydrostatic_gravity;
}

// The particle's new velocity. Nor does spray pull on a wall.
INLINE float3 accelerated(const world *w, const fluid_constants *fluid,
                          global const wall_sums *table, const walls *near, uint i, particle self,
                          float3 by_pairs, float4 held, float looseness, float dt) {
    const float on_walls = self.pressure - looseness * min(self.pressure - held.w, 0.0f);
    const float3 acceleration = acceleration_of(w, fluid, table, near, i, self, by_pairs, held.xyz,
                                                2 * on_walls / fluid->rest_density, 0, dt);
    // A light solid oscillates on the water faster than sound crosses h, and needs a shorter step.
    const float ringing = near->added_mass_ratio > 1.0f / 3 ? sqrt(3 * near->added_mass_ratio) : 1;
    const float heating = is_gas(fluid) ? sqrt(max(self.density / fluid->gas_density, 1.0f)) : 1;
    const float signal =
        max(ringing * heating * fluid->sound_speed, 3 * limiting_speed(fluid, self));
    propose_step(w,
                 min(fluid->cfl * fluid->smoothing_length / signal,
                     0.25f * sqrt(fluid->smoothing_length / length(acceleration))),
                 self.position);
    return self.velocity + acceleration * dt;
}

// ---- The passes

#if ONE_PASS
typedef struct step_sums {
    neighbour_sums around;
    force_sums forces;
} step_sums;

INLINE void finish_one_pass(const world *w, const fluid_constants *fluid,
                            global const wall_sums *table, global uint *state, uint i,
                            const step_sums *sums) {
    particle self = sorted_particle(w, i);
    TAKE_MATERIAL_OF(self);
    const float dt = w->clock->dt;
    const walls near = walls_around(w, fluid, table, self.position);
    const ambient beyond = as_met_by(w, self, ambient_at(w, self.position));
    neighbour_sums amended = sums->around;
    add_strangers(&amended, w, fluid, self);
    const neighbourhood around =
        submerged(fluid, neighbourhood_of(fluid, &amended, &near, self.pressure), beyond);
    const float3 by_pairs = pair_acceleration(fluid, &sums->forces, (matrix){0}) +
                            support_of(fluid, table, &around, &near, beyond, self.pressure);
    const float4 held =
        MIXTURE ? by_background_around(fluid, &around,
                                       background_of(fluid, &around, &near, self.pressure))
                : 0;
    const float3 velocity =
        accelerated(w, fluid, table, &near, i, self, by_pairs, held, around.looseness, dt);
    self = compressed(w, fluid, &around, &near, self, dt);
    self.velocity = velocity;
    advance_fluid(w, fluid, state, i, self, shift_of(fluid, &around, dt), dt);
}

COHORT_PASS(step_wcsph) {
    FOR_OWN_COHORTS (c) {
        const members all = members_of(w, fluid, &c, w->grid.sorted);
        step_sums sums[COHORT] = {0};
        FOR_EACH_MEETING (k, other, &w->grid, c, fluid->radius) {
            const pair p = pair_seen(fluid, all.screen[k], &other);
            const lane_stress theirs = {.pressure = other.pressure};
            add_neighbour(&sums[k].around, fluid, all.self[k], &all.row[k], &other, &p);
            add_forces(&sums[k].forces, fluid, all.self[k], &all.row[k], &other, &theirs, &p);
        }
        FOR_EACH_MEMBER (j, c, step_sums, own, sums) {
            finish_one_pass(w, fluid, wall_table, state, j, own);
        }
    }
}
#else
// shifts: the shift; and the looseness, or in the bulk the background pressure, negated
// supports: as support_of, where there is an ambient
// backgrounds: as by_background_around
PARTICLE_PASS(compress) {
    particle self = sorted_particle(w, i);
    TAKE_MATERIAL_OF(self);
    const float dt = w->clock->dt;
    const neighbour_sums sums = sums_around(w, fluid, self);
    const walls near = walls_around(w, fluid, wall_table, self.position);
    const ambient beyond = as_met_by(w, self, ambient_at(w, self.position));
    neighbourhood around =
        submerged(fluid, neighbourhood_of(fluid, &sums, &near, self.pressure), beyond);
#define CALL(function) around = function(w, fluid, self, around);
    HOOK_NEIGHBOURHOODS(CALL)
#undef CALL
    self = compressed(w, fluid, &around, &near, self, dt);
    if (beyond.share > 0) {
        supports[i].xyz = support_of(fluid, wall_table, &around, &near, beyond, self.pressure);
    }
    const float balanced = (1 - beyond.share) * (1 - around.near_surface) * fluid->balance;
    float background = (1 - beyond.share) * background_of(fluid, &around, &near, self.pressure);
    if (BALANCED) {
        background -= balanced * max(self.pressure, 0.0f);
    }
    const matrix further = stress_of(w, fluid, &around, &near, self.pressure + background).further;
    store_stress(stresses, w->grid.capacity, i, (stress){further, self.pressure});
    if (HANDS_OVER_BACKGROUND) {
        backgrounds[i] = by_background_around(fluid, &around, background);
    }
    if (BALANCED) {
        backgrounds[i].xyz += balanced * by_balance(fluid, &around, &near);
    }
    shifts[i] = (float4)(shift_of(fluid, &around, dt),
                         background > 0 && !HANDS_OVER_BACKGROUND ? -background : around.looseness);
    store_particle(state, w->grid.capacity, i, self);
}

INLINE void finish_second_pass(const world *w, const fluid_constants *fluid,
                               global const wall_sums *table, global const float *stresses,
                               global const float4 *shifts, global const float4 *supports,
                               global const float4 *backgrounds, global uint *state, uint i,
                               const force_sums *sums) {
    particle self = load_particle(state, w->grid.capacity, i);
    TAKE_MATERIAL_OF(self);
    const float dt = w->clock->dt;
    float3 by_pairs =
        pair_acceleration(fluid, sums, own_stress(stresses, w->grid.capacity, i).further);
    if (ambient_at(w, self.position).share > 0) {
        by_pairs += supports[i].xyz;
    }
    const walls near = walls_around(w, fluid, table, self.position);
    const float4 held =
        HANDS_OVER_BACKGROUND
            ? backgrounds[i]
            : (float4)(by_background(fluid, sums, &near, max(-shifts[i].w, 0.0f)), 0);
    self.velocity =
        accelerated(w, fluid, table, &near, i, self, by_pairs, held, max(shifts[i].w, 0.0f), dt);
    advance_fluid(w, fluid, state, i, self, shifts[i].xyz, dt);
}

COHORT_PASS(accelerate) {
    FOR_OWN_COHORTS (c) {
        force_sums sums[COHORT] = {0};
        add_forces_around(sums, w, fluid, stresses, &c, state);
        FOR_EACH_MEMBER (j, c, force_sums, own, sums) {
            finish_second_pass(w, fluid, wall_table, stresses, shifts, supports, backgrounds, state,
                               j, own);
        }
    }
}
#endif
