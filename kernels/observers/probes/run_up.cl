// The highest point at which the largest body of water touches a solid. Cells with water that share
// a face, an edge or a corner are of one body, which a lock-free union-find works out (Playne and
// Hawick 2018). The slots' order differs from run to run, but the bodies do not.
#include "kernels/core/environment.h"
#include "kernels/core/particle.cl"
#include "kernels/core/random.h"
#include "kernels/geometry/distance.cl"
#include "kernels/observers/probes/place.cl"
#include "kernels/observers/probes/run_up.h"

#define TOUCHING                                                                                   \
    1.25f // spacings from the solid: between the first layer of particles and the second

// The fluid's count, or 0 between samples.
INLINE uint wet_count(global const step_clock *clock, const probe_settings *settings) {
    return is_sampling(clock, settings) ? clock->population[POPULATION].count : 0;
}

INLINE uint key_of_cell(const wet_lattice *lattice, int3 cell) {
    const int3 n = lattice->cells.xyz;
    const uint3 at = convert_uint3((cell % n + n) % n);
    return 1 + at.x + n.x * (at.y + n.y * at.z);
}

INLINE uint key_at(const wet_lattice *lattice, float3 position) {
    return key_of_cell(lattice, convert_int3_sat_rtn((position - lattice->corner.xyz) *
                                                     lattice->cells_per_metre.xyz));
}

// Fibonacci hashing (Knuth 1973).
INLINE uint first_slot(uint key, uint slots) {
    return mul_hi(key * GOLDEN_FRACTION, slots);
}

// NO_INDEX for a dry cell.
INLINE uint slot_of(global const wet_cell *cells, uint slots, uint key) {
    uint slot = first_slot(key, slots);
    while (cells[slot].key && cells[slot].key != key) {
        slot = slot + 1 < slots ? slot + 1 : 0;
    }
    return cells[slot].key ? slot : NO_INDEX;
}

INLINE uint root_of(volatile global const wet_cell *cells, uint slot) {
    for (uint parent; (parent = cells[slot].parent);) {
        slot = parent - 1;
    }
    return slot;
}

// Where another work-item has given the earlier root a parent meanwhile, that is joined next.
INLINE void join(global wet_cell *cells, uint a, uint b) {
    while ((a = root_of(cells, a)) != (b = root_of(cells, b))) {
        const uint later = max(a, b), before = atomic_max(&cells[min(a, b)].parent, later + 1);
        a = before ? before - 1 : later;
        b = later;
    }
}

PASS(dry_cells) {
    if (i < WET_SLOTS_EACH * wet_count(clock, settings)) {
        wet_cells[i] = (wet_cell){0};
    }
    if (i == 0) {
        *largest_body = 0;
        for (uint k = 0; k < settings->count; k++) {
            maxima[k].x = probes[k].kind == PROBE_RUN_UP ? -INFINITY : maxima[k].x;
        }
    }
}

PASS(wet_the_cells) {
    const uint count = wet_count(clock, settings), slots = WET_SLOTS_EACH * count;
    if (i >= count || !IS_WATER(load_particle(state, capacity, i))) {
        return;
    }
    const uint key = key_at(lattice, load_particle(state, capacity, i).position);
    uint slot = first_slot(key, slots);
    for (uint held; (held = atomic_cmpxchg(&wet_cells[slot].key, 0, key)) && held != key;) {
        slot = slot + 1 < slots ? slot + 1 : 0;
    }
    atomic_inc(&wet_cells[slot].count);
}

// Each cell looks at half of its neighbours, and the other half look at it.
PASS(join_cells) {
    const uint slots = WET_SLOTS_EACH * wet_count(clock, settings);
    if (i >= slots || !wet_cells[i].key) {
        return;
    }
    const int3 n = lattice->cells.xyz;
    for (uint k = 0; k < (DIMENSIONS == 3 ? HALF_THE_NEIGHBOURS : 4); k++) {
        const uint other =
            slot_of(wet_cells, slots, key_beside(n.x, n.y, n.z, wet_cells[i].key, k));
        if (other != NO_INDEX) {
            join(wet_cells, i, other);
        }
    }
}

PASS(weigh_bodies) {
    if (i < WET_SLOTS_EACH * wet_count(clock, settings) && wet_cells[i].key) {
        const uint root = root_of(wet_cells, i), added = root == i ? 0 : wet_cells[i].count;
        atomic_max(largest_body, atomic_add(&wet_cells[root].count, added) + added);
    }
}

// The bits of floats are in the order of the numbers, reversed below 0.
INLINE void raise_to(global float *highest, float value) {
    if (as_int(value) >= 0) {
        atomic_max((global int *)highest, as_int(value));
    } else {
        atomic_min((global uint *)highest, as_uint(value));
    }
}

PASS(find_run_up) {
    const uint count = wet_count(clock, settings);
    if (i >= count || !IS_WATER(load_particle(state, capacity, i))) {
        return;
    }
    const float3 position = load_particle(state, capacity, i).position;
    const float reach = TOUCHING * settings->spacing;
    for (uint k = 0; k < settings->count; k++) {
        if (probes[k].kind != PROBE_RUN_UP) {
            continue;
        }
        global const solid *s = &solids[probes[k].solid];
        if (is_about_within(s, distance_fields, position, reach) &&
            nearest_face(s, distance_fields, position).distance < reach) {
            const uint slot = slot_of(wet_cells, WET_SLOTS_EACH * count, key_at(lattice, position));
            if (wet_cells[root_of(wet_cells, slot)].count == *largest_body) {
                raise_to((global float *)&maxima[k], dot(position, env->up));
            }
        }
    }
}
