// Weakly compressible SPH, with one pass over the neighbours in each step.
#include "kernels/models/fluid/advance.cl"

// Density and velocity change at once, so the pressure looks ahead by this many steps: by one to
// stay stable, and by a little more to damp sound.
#define PRESSURE_LEAD 1.5f
#define SETTLING 0.01f // of a misfit in volume is undone while sound crosses h
#define DISORDER 0.02f // of the kernel's fullness, which disorder alone can account for
#define EDGE 0.7f      // the gradient of that fullness at a flat surface is below this, per h

// Tait's equation with exponent 7, expanded so that small compressions keep their digits.
INLINE float pressure_at(const fluid_constants *fluid, float density) {
    const float e = (density - fluid->rest_density) / fluid->rest_density;
    return fluid->rest_density * fluid->sound_speed * fluid->sound_speed * e *
           (1 + e * (3 + e * (5 + e * (5 + e * (3 + e * (1 + e / 7))))));
}

// The gradient of density in water at rest.
INLINE float3 hydrostatic_slope(const fluid_constants *fluid, float density) {
    const float ratio = density / fluid->rest_density;
    return fluid->hydrostatic_gravity * density /
           (fluid->sound_speed * fluid->sound_speed * CUBED(ratio * ratio));
}

typedef struct rates {
    float3 acceleration;
    float density;
    float position_divergence; // over the dimensions: 1 in the bulk, about 0.7 at the surface, 0
                               // alone
    float3 concentration_gradient;
    float3 close_pair_gradient; // the same, of close pairs only
} rates;

INLINE rates neighbour_rates(const world *w, const fluid_constants *fluid, particle self) {
    const lane3 slope = lane3_of(-hydrostatic_slope(fluid, self.density));
    const float diffusion = fluid->diffusion / self.density;
    lane compression = 0, position_divergence = 0;
    lane3 force = LANE3_ZERO, shear = LANE3_ZERO;
    lane3 concentration_gradient = LANE3_ZERO, close_pair_gradient = LANE3_ZERO;
    const face screen = screen_near(w, fluid, self.position);

    FOR_EACH_NEIGHBOUR (other, &w->grid, self.position, fluid->radius) {
        other.near = unscreened(screen, other.offset, other.near);
        const pair p = pair_of(fluid, other.offset, other.near);
        const lane gradient = p.gradient * quick_recip(other.density);
        const lane3 relative = lane3_minus(other.velocity, self.velocity);
        const lane v_dot_r = lane3_dot(relative, p.offset);

        // Continuity, with diffusion of the density beyond the hydrostatic (Fourtakas et al. 2019).
        const lane excess = lane3_dot_from(other.density - self.density, slope, p.offset);
        add(&compression, p.near, gradient * (diffusion * excess - v_dot_r));

        const lane stress = fluid->rest_density * radial_viscosity(fluid, &p, v_dot_r) -
                            (self.pressure + other.pressure);
        add_scaled(&force, p.near, p.offset, gradient * stress);
        add(&position_divergence, p.near, gradient * other.distance_squared);
        add_scaled(&concentration_gradient, p.near, p.offset, gradient);
        if (LAMINAR) {
            add_scaled(&shear, p.near, relative, gradient);
        }
        if (SHIFTING) {
            add_scaled(&close_pair_gradient, p.near, p.offset, gradient * CUBED(p.value) * p.value);
        }
    }
    const float scale = fluid->gradient_scale * fluid->rest_density; // gradient * scale has V_j
    const float volume_ratio = fluid->rest_density / self.density;
    return (rates){
        .acceleration = scale / self.density * lane3_sum(force) +
                        volume_ratio * fluid->rest_density * laminar_viscosity(fluid, shear),
        .density = scale * self.density * lane_sum(compression),
        .position_divergence = scale * lane_sum(position_divergence) / DIMENSIONS,
        .concentration_gradient = scale * lane3_sum(concentration_gradient),
        .close_pair_gradient = scale * lane3_sum(close_pair_gradient),
    };
}

// With a free surface, a negative pressure does not act on walls.
INLINE float3 wall_acceleration(const world *w, const fluid_constants *fluid,
                                global const wall_sums *table, const walls *near, particle self,
                                float dt) {
    const float pressure = CLOSED ? self.pressure : max(self.pressure, 0.0f);
    load_solids(w, fluid, table, near, self, 2 * pressure / self.density, dt);
    return 2 * pressure / self.density * near->push + wall_support(fluid, near, self, dt);
}

// Particle shifting after Sun et al. (2019), in the bulk only. Under suction, the pressure force
// there also takes its difference form, which cannot tear the fluid (Sun et al. 2018).
INLINE float3 regularise(const fluid_constants *fluid, rates *r, particle self, float3 push,
                         float dt) {
    const float bulk = CLOSED ? 1 : 1 - SURFACE_WEIGHT(r->position_divergence);
    const float3 concentration_gradient = r->concentration_gradient - push;
    r->acceleration += bulk * 2 * min(self.pressure, 0.0f) / self.density * concentration_gradient;
    const float at_spacing = KERNEL_VALUE(fluid->spacing * fluid->inverse_radius);
    float3 drift =
        -bulk * fluid->shifting *
        (concentration_gradient + 0.2f * r->close_pair_gradient / (CUBED(at_spacing) * at_spacing));
    drift *= min(1.0f, fluid->expected_speed / 2 / max(length(drift), 1e-30f));
    // Over all particles, this adds up to what the drift does to their volumes.
    r->density += 2 * self.density * dot(drift, concentration_gradient);
    return drift * dt;
}

// 1 at the water's surface under a free solid that has not reached it. A pressure there would let
// the solid float on the air between them.
INLINE float air_gap(const world *w, const fluid_constants *fluid, const walls *near,
                     float3 position, float position_divergence) {
    const float unfilled = (0.92f - position_divergence) / 0.06f;
    if (near->added_mass_ratio == 0 || unfilled <= 0) {
        return 0;
    }
    float nearest = fluid->radius;
    FOR_EACH_SOLID_NEAR (k, w, position, fluid->radius) {
        if (is_felt(w, fluid, &w->solids[k], position)) {
            nearest =
                min(nearest, nearest_face(&w->solids[k], w->distance_fields, position).distance);
        }
    }
    return clamp(min(unfilled, (nearest / fluid->spacing - 0.55f) / 0.2f), 0.0f, 1.0f);
}

// The rate at which density is brought back in line with where the particles are. Spray and thin
// films take the air's pressure, or they would hover over walls. Water that gathers again after a
// splash would keep its gaps, so it loses density where its kernel is emptier than a nearby surface
// explains, and gains some where that is overfull.
INLINE float density_correction(const fluid_constants *fluid, const rates *r, particle self,
                                const walls *near, float in_air) {
    const float exposure = CLOSED ? 0 : self.density < fluid->rest_density ? 1 : fluid->exposure;
    const float exposed = exposure * clamp((0.6f - r->position_divergence) * 10, in_air, 1.0f);
    const float surface =
        1.5f * sqrt(fluid->kernel_variance) * length(r->concentration_gradient - near->push);
    const float unexplained = 1 - DISORDER - r->position_divergence - surface - near->doubt;
    const float gaps = self.pressure > 0 ? max(unexplained, 0.0f) : 0;
    const float misfit = CLOSED ? 0 : max(r->position_divergence - 1 - DISORDER, 0.0f) - gaps;
    return (0.5f * exposed * (fluid->rest_density - self.density) +
            SETTLING * misfit * self.density) *
           fluid->sound_speed / fluid->smoothing_length;
}

// The density rate is divided by (|grad C| h / EDGE)^2 where that exceeds 1, which happens only in
// the clumps of a stretched film. They would oscillate faster than a step can follow, and burst.
INLINE float softening(const fluid_constants *fluid, float3 concentration_gradient) {
    const float3 steepness = concentration_gradient * (fluid->smoothing_length / EDGE);
    return 1 / max(dot(steepness, steepness), 1.0f);
}

PARTICLE_PASS(step_wcsph) {
    particle self = sorted_particle(w, i);
    const float dt = w->clock->dt;
    rates r = neighbour_rates(w, fluid, self);
    r.acceleration += acceleration_by_modifiers(w, i);

    const walls near = walls_around(w, fluid, wall_table, self.position);
    const float compression = wall_compression(near.push, near.push_velocity, self.velocity);
    r.acceleration += w->env.gravity + wall_acceleration(w, fluid, wall_table, &near, self, dt);
    // A wall that does not pull on a particle must not stretch it either, or it would add energy.
    const bool pressed = CLOSED || self.pressure > 0 || self.density > fluid->rest_density;
    const float parting = pressed ? 0 : min(compression, 0.0f);
    r.density += self.density * (compression - parting + compression_by_modifiers(w, fluid, self));
    r.density *= softening(fluid, r.concentration_gradient - near.push);
    r.position_divergence += near.position_divergence;
    const float3 shift = SHIFTING ? regularise(fluid, &r, self, near.push, dt) : 0;

    const float correction = density_correction(
        fluid, &r, self, &near, air_gap(w, fluid, &near, self.position, r.position_divergence));

    self.velocity += r.acceleration * dt;
    self.density += (r.density + correction) * dt;
    // Clamp the predicted pressure at a receding wall, which would otherwise do work on the fluid.
    const float ahead = self.density + PRESSURE_LEAD * r.density * dt;
    const float parted = ahead + PRESSURE_LEAD * self.density * parting * dt;
    self.pressure = pressure_at(fluid, min(max(parted, fluid->rest_density), ahead));
    if (!(self.density > 0 && isfinite(self.pressure))) {
        report_fault(w, FAULT_NOT_FINITE, self.position);
    }
    // A light solid oscillates on the water faster than sound crosses h, and needs a shorter step.
    const float ringing = near.added_mass_ratio > 1.0f / 3 ? sqrt(3 * near.added_mass_ratio) : 1;
    const float signal = max(ringing * fluid->sound_speed, 3 * limiting_speed(fluid, self));
    propose_step(w,
                 min(fluid->cfl * fluid->smoothing_length / signal,
                     0.25f * sqrt(fluid->smoothing_length / length(r.acceleration))),
                 self.position);
    advance_fluid(w, fluid, state, i, self, shift, dt);
}
