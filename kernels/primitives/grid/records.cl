// How points are stored. A record is a position and any further 32-bit words. A buffer holds
// `capacity` of them as planes: arrays that each have some consecutive words of every record.
//
// The host gives the layout (primitives/grid/records.c), and may name the further words:
//   FOR_EACH_PLANE(X)  X(first word, width)
//   FOR_EACH_FIELD(X)  X(type, name, first word)
#include "kernels/primitives/shared.h"

#ifndef FOR_EACH_FIELD
#define FOR_EACH_FIELD(X)
#endif

typedef struct record {
    uint words[RECORD_WORDS];
} record;

typedef uint uint1;
#define SPREAD_1(to, v) (to)[0] = v;
#define SPREAD_2(to, v) (to)[0] = v.x, (to)[1] = v.y;
#define SPREAD_4(to, v) (to)[0] = v.x, (to)[1] = v.y, (to)[2] = v.z, (to)[3] = v.w;
#define GATHER_1(from) (from)[0]
#define GATHER_2(from) (uint2)((from)[0], (from)[1])
#define GATHER_4(from) (uint4)((from)[0], (from)[1], (from)[2], (from)[3])

INLINE record load_record(global const uint *from, ulong capacity, uint i) {
    record r;
#define LOAD_PLANE(first, width)                                                                   \
    const uint##width plane##first = ((global const uint##width *)(from + first * capacity))[i];   \
    SPREAD_##width(r.words + first, plane##first)
    FOR_EACH_PLANE(LOAD_PLANE)
    return r;
}

INLINE void store_record(global uint *to, ulong capacity, uint i, record r) {
#define STORE_PLANE(first, width)                                                                  \
    ((global uint##width *)(to + first * capacity))[i] = GATHER_##width(r.words + first);
    FOR_EACH_PLANE(STORE_PLANE)
}

// ---- The same words by their names. In 2-D every vector's z is 0.

#define DECLARE_FIELD(type, name, word) type name;
typedef struct particle {
    float3 position;
    FOR_EACH_FIELD(DECLARE_FIELD)
} particle;

#define FIELD_FROM_float(words) as_float((words)[0])
#define FIELD_FROM_int(words) as_int((words)[0])
#define FIELD_FROM_uint(words) (words)[0]
#define FIELD_FROM_float3(words)                                                                   \
    (float3)(as_float((words)[0]), as_float((words)[1]), DIMENSIONS == 3 ? as_float((words)[2]) : 0)
#define FIELD_TO_uint(words, value) (words)[0] = as_uint(value);
#define FIELD_TO_float FIELD_TO_uint
#define FIELD_TO_int FIELD_TO_uint
#define FIELD_TO_float3(words, value)                                                              \
    (words)[0] = as_uint(value.x), (words)[1] = as_uint(value.y),                                  \
    (words)[2] = DIMENSIONS == 3 ? as_uint(value.z) : 0;

INLINE float3 position_in(const record *r) {
    return FIELD_FROM_float3(r->words);
}

INLINE particle particle_in(const record *r) {
    particle p;
    p.position = position_in(r);
#define READ_FIELD(type, name, word) p.name = FIELD_FROM_##type(r->words + word);
    FOR_EACH_FIELD(READ_FIELD)
    return p;
}

INLINE particle load_particle(global const uint *from, ulong capacity, uint i) {
    const record r = load_record(from, capacity, i);
    return particle_in(&r);
}

INLINE void store_particle(global uint *to, ulong capacity, uint i, particle p) {
    record r;
    FIELD_TO_float3(r.words, p.position);
#define WRITE_FIELD(type, name, word) FIELD_TO_##type(r.words + word, p.name)
    FOR_EACH_FIELD(WRITE_FIELD)
    store_record(to, capacity, i, r);
}
