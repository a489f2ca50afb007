// Pastes and grains, as elasto-viscoplastic solids (Saramito 2009; Dunatunga and Kamrin 2015).
// Between the solver's two passes, one finds each particle's strain and new shear stress, and the
// next the force of those stresses. Both see pastes alone: to them other fluids are a free surface.
//
// A gradient is blind to motion that alternates from particle to particle, so a heap would creep
// by it. That motion loads an hourglass spring, which yields as the stress does. Its force is the
// adjoint of its strain, so it keeps momentum and angular momentum, and spares any linear flow.
#include "kernels/modifiers/rheology/boundaries.cl"
#include "kernels/modifiers/rheology/carried.cl"
#include "kernels/modifiers/rheology/pores.cl"

// tractions: for each dimension, a row of the stress with the spring's part in it, and a component
//            of the spring's own force
// shearing:  the acceleration, for the solver to add

#define HOURGLASS_STIFFNESS 0.5f     // of the material's own, against that motion
#define HOURGLASS_LEAD 0.5f          // steps; it damps the spring, and adds nothing in steady flow
#define THINNEST (3.0f * DIMENSIONS) // the trace of B is below this at a block's corner, or nearly

INLINE lane_mask among_pastes(const world *w, const neighbour *other, lane_mask near) {
    return MIXTURE ? near & is_among(w->rheology.members, other) : near;
}

// ---- The strain

INLINE void store_tractions(global float4 *tractions, ulong capacity, uint i, matrix stress,
                            float3 spring) {
    tractions[i] = (float4)(stress.x, spring.x);
    tractions[capacity + i] = (float4)(stress.y, spring.y);
    if (DIMENSIONS == 3) {
        tractions[2 * capacity + i] = (float4)(stress.z, spring.z);
    }
}

PARTICLE_PASS(strain_pastes) {
    particle self = load_particle(state, w->grid.capacity, i); // with its new pressure
    const paste m = paste_of(w, self);
    if (!is_paste(&m)) {
        return;
    }
    TAKE_MATERIAL_OF(self);
    const float dt = w->clock->dt, scale = fluid->gradient_scale;
    const face screen = screen_near(w, fluid, self.position);
    neighbour_sums found = {0};
    const float last_pressure = sorted_particle(w, i).pressure; // as its neighbours' are
    lane3 relative = LANE3_ZERO, pressures = LANE3_ZERO;
    seepage seeped = {0};
    FOR_EACH_PACKED_NEIGHBOUR (other, &w->grid, self.position, fluid->radius) {
        pair p = pair_seen(fluid, screen, &other);
        add_seepage(&seeped, w, fluid, self, &other, &p);
        p.near = among_pastes(w, &other, p.near);
        const lane3 u = lane3_minus(other.velocity, self.velocity);
        add_moments(&found, &p, u);
        add_scaled(&found.offsets, p.near, p.offset, p.gradient);
        add_scaled(&relative, p.near, u, p.gradient);
        if (GRAINS) {
            add_scaled(&pressures, p.near, p.offset, p.gradient * (last_pressure + other.pressure));
        }
    }
    strain_sums sums = {moments_in(fluid, &found), velocities_in(fluid, &found),
                        scale * lane3_sum(found.offsets), scale * lane3_sum(relative)};
    if (m.kind == PASTE_GRANULAR) {
        self = soaked(w, fluid, self, &seeped, dt);
    }

    const walls near = walls_around(w, fluid, wall_table, self.position);
    add_gripping_walls(&sums, &near, self.velocity);
    const symmetric correction = inverse(symmetric_sum(1, sums.moments, 1, isotropic(RIDGE)));
    const matrix gradient = product(sums.velocities, correction);
    const loading by = {
        .gradient = with_sliding_walls(fluid, gradient, sums.moments, &near, self.velocity),
        .hourglass = 2 * HOURGLASS_STIFFNESS * fluid->kernel_variance *
                     (sums.relative - times(gradient, sums.offsets)),
        .modulus = m.modulus * min(THINNEST / trace(correction), 1.0f),
        .pressure = effective_pressure(self),
        .inward = unit_or(applied(correction, lane3_sum(pressures)), 0),
        .relaxed = min(fluid->relaxing_rate * dt, 1.0f),
        .relaxing = fluid->relaxing,
    };
    const float3 spring_before = self.hourglass;
    self = loaded(self, &m, &by, dt);
    if (team_member() == 0) {
        const float3 spring = self.hourglass + HOURGLASS_LEAD * (self.hourglass - spring_before);
        store_tractions(tractions, w->grid.capacity, i,
                        matrix_sum(matrix_of(memory_of(self).stress), -1,
                                   outer(spring, applied(correction, sums.offsets))),
                        spring);
        store_particle(state, w->grid.capacity, i, self);
    }
}

// ---- The force

PARTICLE_PASS(shear_pastes) {
    const particle self = sorted_particle(w, i);
    const paste m = paste_of(w, self);
    if (!is_paste(&m)) {
        shearing[i] = 0;
        return;
    }
    TAKE_MATERIAL_OF(self);
    const float density = fluid->rest_density;
    const ulong capacity = w->grid.capacity;
    const float4 own[3] = {tractions[i], tractions[capacity + i],
                           DIMENSIONS == 3 ? tractions[2 * capacity + i] : 0};
    const face screen = screen_near(w, fluid, self.position);
    lane3 theirs = LANE3_ZERO, offsets = LANE3_ZERO;
    FOR_EACH_PACKED_NEIGHBOUR (other, &w->grid, self.position, fluid->radius) {
        const pair p = pair_seen(fluid, screen, &other);
        const lane_mask near = among_pastes(w, &other, p.near);
        lane rows[3] = {0};
#pragma unroll
        for (int k = 0; k < DIMENSIONS; k++) {
            const lane4 row = gather(tractions + k * capacity, near ? other.index : i);
            rows[k] = lane3_dot_from(own[k].w - row.w, row.xyz, p.offset);
        }
        add_scaled(&theirs, near, LANE3(rows[0], rows[1], rows[2]), p.gradient);
        add_scaled(&offsets, near, p.offset, p.gradient);
    }
    const matrix stress = {own[0].xyz / density, own[1].xyz / density, own[2].xyz / density};
    const float3 lopsided = fluid->gradient_scale * lane3_sum(offsets);
    const walls near = walls_around(w, fluid, wall_table, self.position);
    const float3 force =
        fluid->gradient_scale / density * lane3_sum(theirs) + times(stress, lopsided) +
        borne_by(&near, stress) +
        borne_beyond(ambient_at(w, self.position), stress, lopsided - near.is.push);
    const float3 rest = rest_of_shear(&near, force);
    shearing[i] = (float4)(force + rest, 0);
    if (SOLIDS_LOADED && near.loaded) {
        shear_solids(w, fluid, wall_table, &near, self.position, stress, rest);
    }
}
