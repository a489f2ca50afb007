// Part of the fluid's program: spreads each fish's push over the water that carries it, with the
// weights of water_sample.cl. Kicks are integers, so that they add up in any order.
#include "kernels/models/flocks/water_sample.h"
#include "kernels/models/fluid/materials.cl"

PARTICLE_PASS(clear_fish_kicks) {
    vstore3((int3)0, i, fish_kicks);
}

INLINE float weight_of_push(const single_neighbour *other, float radius) {
    const float root = 1 - other->distance_squared / (radius * radius);
    return IS_WATER(other->is) ? root * root : 0;
}

// Each particle gets what is due up to it less what has been given, so that rounding loses nothing.
PASS(push_water) {
    if (pushes[i].place.w == 0 || active_count(w) == 0) {
        return;
    }
    const float3 place = pushes[i].place.xyz, whole = pushes[i].kick.xyz / w->kick_unit;
    float total = 0, so_far = 0;
    FOR_EACH_SINGLE_NEIGHBOUR (other, &w->grid, place, water_radius) {
        total += weight_of_push(&other, water_radius);
    }
    int3 given = 0;
    FOR_EACH_SINGLE_NEIGHBOUR (other, &w->grid, place, water_radius) {
        so_far += weight_of_push(&other, water_radius);
        const int3 due = convert_int3_sat_rte(so_far / total * whole), kick = due - given;
        given = due;
        atomic_add(&fish_kicks[3 * (size_t)other.index], kick.x);
        atomic_add(&fish_kicks[3 * (size_t)other.index + 1], kick.y);
        if (DIMENSIONS == 3) {
            atomic_add(&fish_kicks[3 * (size_t)other.index + 2], kick.z);
        }
    }
}

INLINE float3 push_of_fish(const world *w, uint i) {
    const float unit = w->kick_unit / mass_share_of(w, sorted_particle(w, i));
    return convert_float3(vload3(i, w->fish_kicks)) * (unit / w->clock->dt);
}
