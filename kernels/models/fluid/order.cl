// What keeps the particles evenly spread, in both solvers: shifting, and the volume correction.
// Both follow the neighbourhood's `stirring`, so they hardly touch still water.
#include "kernels/models/fluid/neighbourhood.cl"

#define MOST_DIFFUSION 0.25f // h^2 in a step, at which shifting is still stable
#define LONGEST_SHIFT 0.2f   // spacings

INLINE float spread_at(const fluid_constants *fluid, float stirring, float dt) {
    return min(fluid->shifting * stirring * dt, MOST_DIFFUSION) * fluid->smoothing_length *
           fluid->smoothing_length;
}

// Down the gradient of concentration (Lind et al. 2012), at a rate that follows the strain (Michel
// et al. 2022). The overlap breaks up chains of particles, which that gradient does not see.
INLINE float3 shift_of(const fluid_constants *fluid, const neighbourhood *n, float dt) {
    if (!SHIFTING) {
        return 0;
    }
    const float spread = spread_at(fluid, n->stirring, dt);
    float3 shift = -(spread * (1 - n->near_surface)) *
                   (n->concentration_gradient + n->overlap / fluid->spacing);
    // Particles pair up in a surface. Tension would then fray it, and grains would creep.
    if (n->surface_shifting > 0) {
        shift -= spread * n->surface_shifting * n->near_surface / fluid->spacing *
                 across(n->overlap, unit_or(n->concentration_gradient, 0));
    }
    if (AMBIENT && n->edge_stirring > 0) {
        shift -=
            spread_at(fluid, n->edge_stirring, dt) / fluid->spacing * across(n->overlap, n->inward);
    }
    return no_longer_than(LONGEST_SHIFT * fluid->spacing, shift);
}

// The relative density that the positions imply. Near the surface, the gradient of the
// concentration tells how much of the kernel the air takes.
INLINE float implied_density(const fluid_constants *fluid, const neighbourhood *n) {
    return n->concentration + n->near_surface * fluid->flat_gap * length(n->concentration_gradient);
}

// The share of its difference from that which the density makes up in this step.
INLINE float volume_correction(const fluid_constants *fluid, const neighbourhood *n, float dt) {
    return VOLUME_CORRECTION ? fluid->volume_correction * n->stirring * dt : 0;
}
