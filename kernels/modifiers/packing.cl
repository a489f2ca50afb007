// Packs still water against the walls before the start, after Colagrossi et al. (2012). The
// pressure stays hydrostatic, and each particle descends along the force that is left on it.
//
// The velocity holds the last move, of which `inertia` is repeated. The last round clears it.
#include "kernels/models/fluid/forces.cl"
#include "kernels/models/fluid/guard.cl"

#define LONGEST_MOVE 0.1f // spacings in a round

// Nothing flows, so nothing is viscous.
INLINE fluid_constants inviscid(const fluid_constants *fluid) {
    fluid_constants still = *fluid;
    still.viscosity = still.approach_viscosity = still.quadratic_viscosity = 0;
    still.noise_viscosity = 0;
    return still;
}

PARTICLE_PASS(survey_packing) {
    const particle self = sorted_particle(w, i);
    TAKE_MATERIAL_OF(self);
    const fluid_constants still = inviscid(fluid);
    const walls near = walls_around(w, fluid, wall_table, self.position);
    neighbour_sums sums = sums_around(w, fluid, self);
    sums.velocities[0] = sums.velocities[1] = sums.velocities[2] = LANE3_ZERO;
    const neighbourhood around = neighbourhood_of(fluid, &sums, &near, self.pressure);
    store_stress(stresses, w->grid.capacity, i,
                 stress_of(w, &still, &around, &near, self.pressure));
    shifts[i].w = around.surface;
}

PARTICLE_PASS(pack) {
    particle self = sorted_particle(w, i);
    TAKE_MATERIAL_OF(self);
    const fluid_constants still = inviscid(fluid);
    const cohort alone = lone_cohort(&w->grid, i);
    force_sums sums[COHORT] = {0};
    add_forces_around(sums, w, &still, stresses, &alone, w->grid.sorted);
    walls near = walls_around(w, fluid, wall_table, self.position);
    near.heave = 0;
    const float3 gravity = fluid->hydrostatic_gravity;
    const float head = self.pressure / fluid->rest_density;
    const float3 by_pairs =
        pair_acceleration(&still, &sums[0], own_stress(stresses, w->grid.capacity, i).further);
    const float3 force =
        openness(&near) * gravity + by_pairs + 2 * head * near.is.push - wall_weight(fluid, &near);

    // The force grows with a displacement by about 1.5 head / variance at most, so this is stable.
    const float compliance = fluid->kernel_variance / (head + length(gravity) * fluid->spacing);
    float3 move =
        no_longer_than(LONGEST_MOVE * fluid->spacing, inertia * self.velocity + compliance * force);
    passage way = free_passage(move, 0);
    FOR_EACH_SOLID_NEAR (k, w, self.position, fluid->spacing) {
        if (is_about_within(&w->solids[k], w->distance_fields, self.position, fluid->spacing)) {
            keep_out_of(w, fluid, &w->solids[k], self.position, 0, 1, &way);
        }
    }

    move = way.velocity + way.shift;
    self.velocity = inertia > 0 ? way.velocity : 0;
    self.position = wrapped_position(&w->grid.shape, self.position + move);
    self.pressure += fluid->rest_density * dot(gravity, move);
    if (!INCOMPRESSIBLE) {
        self.density += fluid->rest_density * dot(gravity, move) / pown(fluid->sound_speed, 2);
    }
    self.surface = shifts[i].w;
    store_particle(state, w->grid.capacity, i, self);
}
