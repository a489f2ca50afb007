// Runs the user's own rule for the fluid, which is compiled before this file.

INLINE fluid_particle fluid_particle_of(const world *w, const rule_setting *setting,
                                        global const float *parameters, particle p) {
    const tracer_values own = tracers_of(p);
    fluid_particle self = {
        .position = p.position + setting->origin,
        .velocity = p.velocity,
        .gravity = w->env.gravity,
        .time = w->clock->ticks * setting->tick_seconds,
        .spacing = setting->spacing,
        .density = p.density,
        .pressure = p.pressure,
        .surface = fabs(p.surface),
        .id = id_of(p),
        .material = GROUP_OF(p),
    };
#define SHOW_PARAMETER(name, index) self.parameters.name = parameters[index];
    FOR_EACH_RULE_PARAMETER(SHOW_PARAMETER)
#define SHOW_TRACER(name, index) self.tracers.name = own.of[index];
    FOR_EACH_RULE_TRACER(SHOW_TRACER)
#define SHOW_MATERIAL(name, index) self.is.name = self.material == index;
    FOR_EACH_RULE_MATERIAL(SHOW_MATERIAL)
    return self;
}

#ifdef RULE_ACCELERATE
INLINE float3 acceleration_by_rule(fluid_particle self) {
    const float3 given = RULE_ACCELERATE(self);
    return (float3)(given.xy, DIMENSIONS == 3 ? given.z : 0);
}

// In 1/s: how steeply the acceleration changes with the velocity.
INLINE float drag_rate(fluid_particle self, float3 acceleration, float nudge) {
    float rate = 0;
#pragma unroll
    for (int axis = 0; axis < DIMENSIONS; axis++) {
        fluid_particle faster = self;
        faster.velocity += copysign(nudge * unit_along(axis), self.velocity);
        rate = fmax(rate, length(acceleration_by_rule(faster) - acceleration) / nudge);
    }
    return rate;
}

// A drag that would stop a particle within a step asks for a shorter step. Until it gets that, it
// is weakened so as only to stop the particle, and not to throw it back.
INLINE float3 stable_acceleration(const world *w, fluid_particle self, float nudge, float3 place) {
    const float3 acceleration = acceleration_by_rule(self);
    const float rate = RULE_READS_VELOCITY ? drag_rate(self, acceleration, nudge) : 0;
    if (rate > 0) {
        propose_step(w, max(1 / rate, w->clock->shortest), place);
    }
    return acceleration / max(rate * w->clock->dt, 1.0f);
}
#endif

// It changes the tracers in the grid, before any pass reads them there.
PARTICLE_PASS(apply_fluid_rule) {
    const particle p = sorted_particle(w, i);
    fluid_particle self = fluid_particle_of(w, setting, parameters, p);
    float all_numbers = 0;
#ifdef RULE_ACCELERATE
    const float3 acceleration = stable_acceleration(w, self, setting->nudge, p.position);
    rule_accelerations[i].xyz = acceleration;
    all_numbers += acceleration.x + acceleration.y + acceleration.z;
#endif
#ifdef RULE_REACT
    tracer_values own = tracers_of(p);
    RULE_REACT(&self, w->clock->dt);
#define KEEP_TRACER(name, index) all_numbers += own.of[index] = self.tracers.name;
    FOR_EACH_RULE_TRACER(KEEP_TRACER)
    store_particle(sorted, w->grid.capacity, i, with_tracers(p, own));
#endif
    if (p.pressure > setting->crushing) {
        atomic_inc(crushed);
    }
    if (!isfinite(all_numbers)) {
        report_fault(w, FAULT_RULE_NOT_FINITE, p.position);
    }
}
