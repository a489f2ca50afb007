// Weakly compressible SPH, with one pass over the neighbours in each step.

// Density and velocity change at once, so the pressure looks ahead by this many steps: by one to
// stay stable, and by a little more to damp sound.
#define PRESSURE_LEAD 1.5f
#define SETTLING 0.01f // of a misfit in volume is undone while sound crosses h
#define SLACK 0.02f    // of the kernel's fullness, which disorder alone can account for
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
    float support;   // 1 in the bulk, about 0.7 at the surface, 0 alone
    float3 crowding; // the gradient of the volume fraction
    float3 clumping; // the same, of close pairs only
} rates;

INLINE rates neighbour_rates(const world *w, const fluid_constants *fluid, particle self) {
    const lane3 slope = lane3_of(-hydrostatic_slope(fluid, self.density));
    const float diffusion = fluid->diffusion / self.density;
    lane compression = 0, support = 0;
    lane3 force = LANE3_ZERO, shear = LANE3_ZERO;
    lane3 crowding = LANE3_ZERO, clumping = LANE3_ZERO;
    const face screen = screen_near(w, fluid, self.position);

    FOR_EACH_NEIGHBOUR (other, w, self.position, fluid->radius) {
        other.near = unscreened(screen, other.offset, other.near);
        const pair p = pair_of(fluid, other.offset, other.near);
        const lane gradient = p.gradient * quick_recip(other.density);
        const lane3 relative = lane3_minus(other.velocity, self.velocity);
        const lane spreading = lane3_dot(relative, p.offset);

        // Continuity, with diffusion of the density beyond the hydrostatic (Fourtakas et al. 2019).
        const lane excess = lane3_dot_from(other.density - self.density, slope, p.offset);
        add(&compression, p.near, gradient * (diffusion * excess - spreading));

        const lane stress = fluid->rest_density * radial_viscosity(fluid, &p, spreading) -
                            (self.pressure + other.pressure);
        add_scaled(&force, p.near, p.offset, gradient * stress);
        add(&support, p.near, gradient * other.distance_squared);
        add_scaled(&crowding, p.near, p.offset, gradient);
        if (LAMINAR) {
            add_scaled(&shear, p.near, relative, gradient);
        }
        if (SHIFTING) {
            add_scaled(&clumping, p.near, p.offset, gradient * CUBED(p.value) * p.value);
        }
    }
    const float scale = fluid->gradient_scale * fluid->rest_density; // gradient * scale has V_j
    const float lightness = fluid->rest_density / self.density;
    return (rates){
        .acceleration = scale / self.density * lane3_sum(force) +
                        lightness * fluid->rest_density * laminar_viscosity(fluid, shear),
        .density = scale * self.density * lane_sum(compression),
        .support = scale * lane_sum(support) / DIMENSIONS,
        .crowding = scale * lane3_sum(crowding),
        .clumping = scale * lane3_sum(clumping),
    };
}

// Water in the open lets go of a wall rather than pull on it.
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
    const float bulk = CLOSED ? 1 : 1 - SURFACE_WEIGHT(r->support);
    const float3 crowding = r->crowding - push;
    r->acceleration += bulk * 2 * min(self.pressure, 0.0f) / self.density * crowding;
    const float at_spacing = KERNEL_VALUE(fluid->spacing * fluid->inverse_radius);
    float3 drift = -bulk * fluid->shifting *
                   (crowding + 0.2f * r->clumping / (CUBED(at_spacing) * at_spacing));
    drift *= min(1.0f, fluid->expected_speed / 2 / max(length(drift), 1e-30f));
    // Over all particles, this adds up to what the drift does to their volumes.
    r->density += 2 * self.density * dot(drift, crowding);
    return drift * dt;
}

// 1 at the water's surface under a free solid that has not reached it. A pressure there would let
// the solid float on the air between them.
INLINE float air_gap(const world *w, const fluid_constants *fluid, const walls *near,
                     float3 position, float support) {
    const float unfilled = (0.92f - support) / 0.06f;
    if (near->lightness == 0 || unfilled <= 0) {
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
    const float exposed = exposure * clamp((0.6f - r->support) * 10, in_air, 1.0f);
    const float surface = 1.5f * sqrt(fluid->kernel_variance) * length(r->crowding - near->push);
    const float unexplained = 1 - SLACK - r->support - surface - near->doubt;
    const float gaps = self.pressure > 0 ? max(unexplained, 0.0f) : 0;
    const float misfit = CLOSED ? 0 : max(r->support - 1 - SLACK, 0.0f) - gaps;
    return (0.5f * exposed * (fluid->rest_density - self.density) +
            SETTLING * misfit * self.density) *
           fluid->sound_speed / fluid->smoothing_length;
}

// A stretched film gathers its particles in clumps, which would ring faster than a step can follow,
// and burst. A clump's edge is steeper than any surface, and gives way by this factor.
INLINE float softening(const fluid_constants *fluid, float3 crowding) {
    const float3 steepness = crowding * (fluid->smoothing_length / EDGE);
    return 1 / max(dot(steepness, steepness), 1.0f);
}

kernel void step_wcsph(FLUID_PARAMETERS, global const float4 *tensions) {
    const world w = WORLD;
    const uint i = get_global_id(0);
    if (!is_active(&w, i)) {
        return;
    }
    particle self = load_particle(&w, sorted, i);
    const float dt = clock->dt;
    rates r = neighbour_rates(&w, &fluid, self);
    r.acceleration += TENSION ? tensions[i].xyz : 0;

    const walls near = walls_around(&w, &fluid, wall_table, self.position);
    const float compression = wall_compression(near.push, near.push_velocity, self.velocity);
    r.acceleration += env.gravity + wall_acceleration(&w, &fluid, wall_table, &near, self, dt);
    // A wall that does not pull on a particle must not stretch it either, or it would add energy.
    const bool pressed = CLOSED || self.pressure > 0 || self.density > fluid.rest_density;
    const float parting = pressed ? 0 : min(compression, 0.0f);
    r.density += self.density * (compression - parting + inflow_near(&w, &fluid, self));
    r.density *= softening(&fluid, r.crowding - near.push);
    r.support += near.support;
    const float3 shift = SHIFTING ? regularise(&fluid, &r, self, near.push, dt) : 0;

    const float correction = density_correction(
        &fluid, &r, self, &near, air_gap(&w, &fluid, &near, self.position, r.support));

    self.velocity += r.acceleration * dt;
    self.density += (r.density + correction) * dt;
    // Nor may the look ahead push on a wall that is leaving.
    const float ahead = self.density + PRESSURE_LEAD * r.density * dt;
    const float parted = ahead + PRESSURE_LEAD * self.density * parting * dt;
    self.pressure = pressure_at(&fluid, min(max(parted, fluid.rest_density), ahead));
    if (!(self.density > 0 && isfinite(self.pressure))) {
        report_fault(&w, FAULT_NOT_FINITE, self.position);
    }
    // A light solid rings on the water faster than the water does on itself.
    const float ringing = near.lightness > 1.0f / 3 ? sqrt(3 * near.lightness) : 1;
    const float signal = max(ringing * fluid.sound_speed, 3 * limiting_speed(&fluid, self));
    propose_step(&w,
                 min(fluid.cfl * fluid.smoothing_length / signal,
                     0.25f * sqrt(fluid.smoothing_length / length(r.acceleration))),
                 self.position);
    advance_fluid(&w, &fluid, i, self, shift, dt);
}
