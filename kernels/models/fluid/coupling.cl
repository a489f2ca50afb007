// What solids feel of the fluid: the opposite of all that they do to its particles.
#include "kernels/models/fluid/films.cl"

INLINE float particle_mass(const fluid_constants *fluid) {
    return fluid->rest_density * fluid->spacing * fluid->spacing *
           (DIMENSIONS == 3 ? fluid->spacing : 1);
}

// Solid k has changed a particle's velocity by `kick`, and has turned the fluid by `couple` beyond
// that.
INLINE void react(const world *w, const fluid_constants *fluid, uint k, load_kind kind,
                  float3 position, float3 kick, float3 couple, float2 added_mass_ratio) {
    global const solid *s = &w->solids[k];
    const float unit = MIXTURE ? fluid->expected_speed / fluid->mass_share : fluid->expected_speed;
    const float3 load = kick / -unit;
    if (dot(load, load) + added_mass_ratio.x > 0 && team_member() == 0) {
        float3 moment = cross(arm_to(s, position), load);
        if (LAMINAR || FREE_SOLIDS) {
            moment -= couple / unit;
        }
        add_load(&w->loads[k], kind, (float8)(load, moment / s->bounding_radius, added_mass_ratio));
    }
}

// A particle's part in how stiffly the fluid holds a free solid in place, and against turning.
INLINE float2 added_mass_ratio_of(const fluid_constants *fluid, global const solid *s,
                                  float3 position, float3 push) {
    const float3 moment = cross(arm_to(s, position), push);
    const screw answer = response_to(s, (screw){push, moment});
    return particle_mass(fluid) * fluid->spacing * fluid->spacing *
           (float2)(dot(push, answer.linear), dot(moment, answer.angular));
}

// ---- DFSPH moves free solids within its pressure iterations, as they would be unstable if they
// followed a step behind the water that they carry along (Gissler et al. 2019).

// The loaded solids that a particle presses on in this step are its holds:
//   hold_counts  how many there are, and the kick per push that they have had
//   holds        MAX_HOLDS arrays of a solid's push and its index

// Solid k's part of the walls `near`. False if it has none, or is not loaded.
INLINE bool find_share(const world *w, const fluid_constants *fluid, global const wall_sums *table,
                       const walls *near, uint k, float3 position, walls *share) {
    global const solid *s = &w->solids[k];
    if (!(s->flags & SOLID_LOADED) || !is_felt(w, fluid, s, position)) {
        return false;
    }
    *share = share_of_walls(w, fluid, table, position, k);
    return share->loaded;
}

// Before the iterations.
INLINE void take_hold(const world *w, const fluid_constants *fluid, global const wall_sums *table,
                      global float4 *holds, global float2 *hold_counts, const walls *near, uint i,
                      float3 position) {
    if (!SOLIDS_LOADED) {
        return;
    }
    uint count = 0;
    if (near->loaded) {
        FOR_EACH_SOLID_NEAR (k, w, position, fluid->radius) {
            walls share;
            if (!find_share(w, fluid, table, near, k, position, &share)) {
                continue;
            }
            if (count < MAX_HOLDS) {
                holds[count++ * w->grid.capacity + i] = (float4)(share.is.push, k);
            } else { // the last one bears the rest, so that no momentum is lost
                holds[(count - 1) * w->grid.capacity + i].xyz += share.is.push;
            }
        }
    }
    hold_counts[i] = (float2)(count, 0);
}

// The walls have now changed the particle's velocity by `kick` times their push, in all.
INLINE void press_on_solids(const world *w, const fluid_constants *fluid,
                            global const float4 *holds, global float2 *hold_counts, uint i,
                            float3 position, float kick) {
    const float2 summary = SOLIDS_LOADED ? hold_counts[i] : 0;
    for (uint n = 0; n < summary.x; n++) {
        const float4 push = holds[n * w->grid.capacity + i];
        react(w, fluid, (uint)push.w, LOAD_SOLVED, position, (kick - summary.y) * push.xyz, 0, 0);
        hold_counts[i].y = kick;
    }
}

// How the free solids have given way so far: what to add to the walls' push_velocity, and to the
// diagonal of the particle's equation. The other forces on them have acted for `forced` seconds.
INLINE float2 giving_way(const world *w, const fluid_constants *fluid, global const float4 *holds,
                         global const float2 *hold_counts, uint i, float3 position, float forced) {
    const float count = FREE_SOLIDS ? hold_counts[i].x : 0;
    float2 sum = 0;
    for (uint n = 0; n < count; n++) {
        const float4 push = holds[n * w->grid.capacity + i];
        global const solid *s = &w->solids[(uint)push.w];
        const float8 load = total_load(&w->loads[(uint)push.w], LOAD_SOLVED);
        const screw change = screw_sum(
            response_to(s, impulse_of(s, load, particle_mass(fluid) * fluid->expected_speed)),
            forced, BY_VALUE(s->response.forecast));
        sum += (float2)(dot(push.xyz, at_arm(change, arm_to(s, position))),
                        2 * s->response.added_mass_ratio * length(push.xyz) / fluid->spacing);
    }
    return MIXTURE && count > 0 ? sum / (float2)(1, mass_share_of(w, sorted_particle(w, i))) : sum;
}

// ---- Both solvers

// Friction acts at the wall, and not at the particle: an arm of -2 push / friction further.
INLINE float3 friction_couple(const fluid_constants *fluid, const walls *some, particle self) {
    return LAMINAR && some->is.friction > 0
               ? 2 * fluid->viscosity *
                     cross(some->is.push,
                           self.velocity - some->friction_velocity / some->is.friction)
               : 0;
}

INLINE void lift_by_film(const world *w, const fluid_constants *fluid, uint k, const walls *share,
                         bool is_between, particle self, float dt) {
    const float3 rim = is_between ? film_normal_at(w, fluid, k, self.position) : 0;
    report_film(w, fluid, k, share, rim, self);
    if (any(w->solids[k].film.xyz != 0)) {
        // DFSPH presses by a pressure that is not yet known, and has no need of this.
        const float within = INCOMPRESSIBLE ? 0 : min(length(rim), 1.0f);
        const film_share film = film_share_of(fluid, &w->solids[k], share, self, within);
        react(w, fluid, k, LOAD_DIRECT, self.position, (film.unpressed + film.buoyed) * dt,
              cross(film.via - self.position, film.buoyed) * dt, 0);
    }
}

// The walls `near` have their part in the particle's `acceleration`: their friction, `pressing`
// times their push, `held`, the weight that they carry, and what continues behind them of all its
// forces.
INLINE void load_solids(const world *w, const fluid_constants *fluid, global const wall_sums *table,
                        const walls *near, particle self, float3 acceleration, float3 held,
                        float pressing, float dt) {
    if (!SOLIDS_LOADED || !near->loaded) {
        return;
    }
    self.velocity += acceleration * dt;
    // In a crevice, `openness` leaves some of the cover out.
    const float3 continued =
        ((1 - openness(near)) * (acceleration - w->env.gravity) + (near->is.along > 0 ? held : 0)) /
        max(near->is.along, 1e-20f);
    FOR_EACH_SOLID_NEAR (k, w, self.position, fluid->radius) {
        walls share;
        if (!find_share(w, fluid, table, near, k, self.position, &share)) {
            continue;
        }
        const float3 own = pressing * share.is.push + friction_by(fluid, &share, self.velocity) -
                           wall_weight(fluid, &share) + share.is.along * continued;
        react(w, fluid, k, LOAD_DIRECT, self.position, own * dt,
              friction_couple(fluid, &share, self) * dt,
              added_mass_ratio_of(fluid, &w->solids[k], self.position, share.is.push));
        if (FREE_SOLIDS && may_have_film(fluid, &w->solids[k])) {
            lift_by_film(w, fluid, k, &share, near->count > 1, self, dt);
        }
    }
}
