// Stored neighbours, for models that visit them many times in a step. A pass over a list has the
// same shape as FOR_EACH_NEIGHBOUR:
//
//     FOR_EACH_LISTED (other, &w->grid, list_of(...), places, position) { ... }
#include "kernels/primitives/grid/neighbours.cl"

// Where a work-item takes one neighbour at a time, the lists of 32 particles are interleaved, so
// that they read together.
#define LIST_STRIDE (LANES == 1 ? 32 : 1)

typedef struct list {
    global uint *entries;
    uint count;
} list;

// Each list has room for `length` entries, a multiple of LANES.
INLINE list list_of(global uint *lists, uint length, uint i, uint count) {
    return (list){lists + (size_t)(i / LIST_STRIDE) * LIST_STRIDE * length + i % LIST_STRIDE,
                  count};
}

// Adds the neighbours other than particle i, as long as there is room.
INLINE void list_append(list *l, uint length, const neighbour *n, uint i) {
#if LANES == 1
    if (n->near && n->index != i && l->count < length) {
        l->entries[l->count++ * LIST_STRIDE] = n->index;
    }
#else
    const lane_mask wanted = n->near & (n->index != i);
#pragma unroll
    for (int k = 0; k < LANES; k++) {
        l->entries[l->count] = n->index[k];
        l->count = min(l->count - wanted[k], length - 1);
    }
#endif
}

typedef struct listed {
    lane3 offset;
    lane w; // the fourth float of its place
    lane_mask near;
    lane_uint index;
    bool pending;
} listed;

INLINE listed listed_at(const grid *g, list l, uint k, global const float4 *places, float3 center) {
    listed n;
    n.near = k + LANE_INDICES < l.count;
    n.index = n.near ? load_lanes(l.entries + k * LIST_STRIDE) : 0;
    const lane4 place = gather(places, n.index);
    n.offset = lane3_minus(place.xyz, center);
    n.offset.x = PERIODIC_X ? NEAREST_IMAGE(n.offset.x, g->shape.period.x) : n.offset.x;
    n.offset.y = PERIODIC_Y ? NEAREST_IMAGE(n.offset.y, g->shape.period.y) : n.offset.y;
    n.offset.z = PERIODIC_Z ? NEAREST_IMAGE(n.offset.z, g->shape.period.z) : n.offset.z;
    n.w = place.w;
    n.pending = true;
    return n;
}

INLINE listed listed_from(const neighbour *n, lane_mask near, global const float4 *places) {
    const lane_uint index = near ? n->index : 0;
    return (listed){n->offset, gather(places, index).w, near, index, true};
}

// `places` holds each sorted particle's position, and one more float that the pass needs.
#define FOR_EACH_LISTED(other, g, made, places, position)                                          \
    for (list l_ = made; l_.count > 0; l_.count = 0)                                               \
        for (uint k_ = 0; k_ < l_.count; k_ += LANES)                                              \
            LET (listed, other, listed_at(g, l_, k_, places, position))
