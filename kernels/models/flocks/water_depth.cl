// Part of the fluid's program: how far each fish is below the top of the water that is over it. The
// search climbs from one highest particle to the next, and a particle ends half a spacing higher.
#include "kernels/core/world.cl"
#include "kernels/models/flocks/water_sample.h"

PASS(sound_water) {
    if (waters[i].flow.w == 0 || active_count(w) == 0) {
        fish_depths[i] = 0;
        return;
    }
    const float spacing = rootn(water_particle_volume, DIMENSIONS);
    float top = 0, rise = spacing;
    while (rise > spacing / 4 && top < deepest) {
        const float3 center =
            wrapped_position(&w->grid.shape, waters[i].flow.xyz + top * w->env.up);
        rise = -water_radius;
        FOR_EACH_SINGLE_NEIGHBOUR (other, &w->grid, center, water_radius) {
            const float height = dot(other.offset, w->env.up);
            const bool is_overhead = other.distance_squared - height * height < spacing * spacing;
            rise = is_overhead && IS_WATER(other.is) ? max(rise, height) : rise;
        }
        top += rise;
    }
    fish_depths[i] = clamp(top + spacing / 2, 0.0f, deepest);
}
