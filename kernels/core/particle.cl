// What all particles have, whatever their model. The host names their fields (sim/core/layout.c).
#include "kernels/primitives/grid/records.cl"

INLINE ulong id_of(particle p) {
#if LONG_IDS
    return upsample(p.id_high, p.id);
#else
    return p.id;
#endif
}

INLINE particle with_id(particle p, ulong id) {
    p.id = (uint)id;
#if LONG_IDS
    p.id_high = (uint)(id >> 32);
#endif
    return p;
}

// After its records, the state has the key by which the next step sorts each.
INLINE global uint *keys_in(global uint *state, ulong capacity) {
    return state + RECORD_WORDS * capacity;
}

// With every field at its starting value, which `blank` holds.
INLINE particle new_particle(global const uint *blank, ulong id) {
    record r;
    for (int k = 0; k < RECORD_WORDS; k++) {
        r.words[k] = blank[k];
    }
    return with_id(particle_in(&r), id);
}

// `blank` has a record for each group. A population that has no groups passes over `group`.
INLINE particle new_particle_in(uint group, global const uint *blank, ulong id) {
#ifdef GROUP_FIELD
    blank += group * RECORD_WORDS;
#endif
    return new_particle(blank, id);
}

// A population may be divided into groups, such as flocks.
#ifdef GROUP_FIELD
#define GROUP_OF(p) ((p).GROUP_FIELD & GROUP_MASK)
#define SET_GROUP(p, group) ((p).GROUP_FIELD = (group))
#else
#define GROUP_OF(p) 0u
#define SET_GROUP(p, group)
#endif

// Whether a fluid particle is of LIQUIDS or of WATERS, which have a bit for each material.
#define IS_AMONG(materials, p) ((materials) == UINT_MAX || ((materials) >> GROUP_OF(p) & 1))
// Those of a neighbour's lanes that are.
#define NEAR_AMONG(materials, other)                                                               \
    ((materials) == UINT_MAX                                                                       \
         ? (other).near                                                                            \
         : (other).near & (((uint)(materials) & (lane_uint)1 << GROUP_OF(other)) != 0))
#define IS_LIQUID(p) IS_AMONG(LIQUIDS, p)
#define IS_WATER(p) IS_AMONG(WATERS, p)
