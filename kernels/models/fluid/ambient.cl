// The water beyond an opening, which has no particles. It presses on all that a particle's kernel
// lacks. What is left is a free surface of the pressure's excess over that water's, and as the
// excess is small there, it does not matter how ragged the last layer is.
#include "kernels/models/fluid/neighbourhood.cl"

typedef struct ambient {
    float3 gradient; // of the pressure
    float3 inward;
    float pressure;
    float opened;   // 1 where the wall has drawn back, and 0 beside the opening
    float distance; // from the opening
    float share;    // 1 where the kernel reaches through the opening, and 0 further in
    uint material;
    bool is_gas;    // which has no surface
    bool sets_flow; // and so carries the last layer in or out
} ambient;

// Hook: the water beyond, as continued to a place.
#define DECLARE(function) INLINE ambient function(const world *w, float3 position);
HOOK_AMBIENTS(DECLARE)
#undef DECLARE

INLINE ambient ambient_at(const world *w, float3 position) {
    ambient found = {0};
#define CALL(function) found = function(w, position);
    HOOK_AMBIENTS(CALL)
#undef CALL
    return found;
}

// Under the surface of the water beyond.
INLINE float depth_in(ambient beyond) {
    const float weight = length(beyond.gradient);
    return weight > 0 && !(GASES && beyond.is_gas) ? beyond.pressure / weight : INFINITY;
}

// A particle at the ragged edge is no spray, and its place tells nothing of its density. No
// pressure orders the particles there, so all strain would crowd them into a chain along the edge.
INLINE neighbourhood submerged(const fluid_constants *fluid, neighbourhood n, ambient beyond) {
    if (AMBIENT && beyond.share > 0) {
        n.exposure -= beyond.share * max(n.exposure - 1, 0.0f);
        n.looseness *= 1 - beyond.share;
        n.stirring *= 1 - beyond.share;
        n.tremor *= 1 - beyond.share;
        n.edge_stirring = beyond.sets_flow ? 0
                                           : beyond.share * n.strain *
                                                 ramp(depth_in(beyond) / fluid->radius, 0.5f, 1);
        n.inward = beyond.inward;
    }
    return n;
}

// As a particle meets that material; see add_forces.
INLINE ambient as_met_by(const world *w, particle self, ambient beyond) {
#if MIXTURE
    const float felt = 2 - w->materials[MATERIAL_OF(self)].with[beyond.material].weight;
    beyond.gradient *= felt;
    beyond.pressure = mix(self.pressure, beyond.pressure, min(felt, 1.0f));
#endif
    return beyond;
}

INLINE float3 within_of(float3 expected, float tolerance, float3 found) {
    const float3 error = found - expected;
    return expected + error * min(1.0f, tolerance / max(length(error), 1e-30f));
}

// The acceleration by the particles that would lie beyond the opening. Their sums are what the
// particle's own fall short by, so water at the ambient pressure is in balance however ragged its
// edge is. But they stay within what a wall half a spacing nearer or further would give, so that
// the pressure still closes a gap among the real particles. Suction would widen it, and so has no
// bound.
INLINE float3 support_of(const fluid_constants *fluid, global const wall_sums *table,
                         const neighbourhood *n, const walls *near, ambient beyond,
                         float pressure) {
    if (!AMBIENT || beyond.share == 0) {
        return 0;
    }
    const wall_sums most = sums_at(table, fluid, beyond.distance - fluid->spacing / 2);
    const wall_sums least = sums_at(table, fluid, beyond.distance + fluid->spacing / 2);
    const float cover = beyond.opened * (most.along + least.along) / 2,
                doubt = (most.along - least.along) / 2;

    const float weight = length(beyond.gradient), depth = depth_in(beyond);
    const wall_sums air = sums_at(table, fluid, depth);
    const float3 by_air = air.slope * unit_or(beyond.gradient, 0);
    const float wet = beyond.opened * openness(near) * (1 - air.along);

    const float3 push = within_of(
        wet * (most.slope + least.slope) / 2 * beyond.inward - cover * (near->is.push + by_air),
        beyond.pressure < 0 ? FLT_MAX : fabs(most.slope - least.slope) / 2 + doubt / fluid->spacing,
        n->concentration_gradient - by_air);
    const float3 whole = (openness(near) - air.along - air.across) * beyond.gradient;
    const float3 rise = within_of(cover * (whole - applied(near->is.across, beyond.gradient)) +
                                      wet * (most.across + least.across) / 2 *
                                          dot(beyond.gradient, beyond.inward) * beyond.inward,
                                  2 * doubt * weight, whole - applied(n->moments, beyond.gradient));

    // The top layer has a little more than the hydrostatic pressure, beyond the opening too.
    const float pressing = mix(pressure, beyond.pressure, ramp(depth / fluid->spacing, 0.5f, 1.5f));
    // They also bear nu (grad v)^T, so that a shear flow passes unchanged.
    const float3 shear = LAMINAR && STRESSES ? times(transposed(n->velocity_gradient), push) : 0;
    return beyond.share *
           ((2 * pressing * push - rise) / fluid->rest_density - 2 * fluid->viscosity * shear);
}
