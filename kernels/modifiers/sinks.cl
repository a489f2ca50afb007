// Sinks remove each particle that enters them, however thin they are and however fast it is. One
// whose step would carry it through a sink ends that step there, and the next step removes it.
#include "kernels/core/world.cl"
#include "kernels/geometry/distance.cl"
#include "kernels/modifiers/sinks.h"

#define TRACING_ROUNDS 32

// The next leaf from `node` on whose box meets this one, or the node after the last.
INLINE uint next_sink_node(const world *w, uint node, float3 low, float3 high) {
    while (node < w->sink_nodes->after) {
        global const sink_node *n = &w->sink_nodes[node];
        const float3 gap = max(n->low - high, low - n->high);
        if (gap.x > 0 || gap.y > 0 || gap.z > 0) {
            node = n->after;
        } else if (n->after == node + 1) {
            break;
        } else {
            node++;
        }
    }
    return node;
}

#define FOR_EACH_SINK_NEAR(s, w, low, high)                                                        \
    for (uint n_ = 0; (n_ = next_sink_node(w, n_, low, high)) < (w)->sink_nodes->after; n_++)      \
        for (global const solid *s = &(w)->sinks[(w)->sink_nodes[n_].sink]; s; s = 0)

// What rounding can add to a distance here.
INLINE float rounding_at(global const solid *s, float3 position) {
    const float3 sizes = fabs(position) + fabs(s->pose.position);
    return 0x1p-21f * (sizes.x + sizes.y + sizes.z);
}

INLINE bool is_in_a_sink(const world *w, particle self) {
    bool within = false;
    FOR_EACH_SINK_NEAR (s, w, self.position, self.position) {
        within |= nearest_face(s, w->sink_fields, self.position).distance <=
                  rounding_at(s, self.position);
    }
    return within;
}

// Follows a path by steps that cannot pass the surface: up to the plane that touches a convex
// shape, or by the distance to a mesh (Hart 1996). Leaves `start` on the sink if it meets it.
INLINE bool trace_to_sink(const world *w, global const solid *s, float3 *start, float3 shift) {
    const float path = length(shift);
    const bool convex = !has_shape(s, SOLID_MESH);
    float share = 0;
    for (int round = 0; round < TRACING_ROUNDS && share <= 1; round++) {
        const float3 place = *start + share * shift;
        const face f = nearest_face(s, w->sink_fields, place);
        if (f.distance <= rounding_at(s, place) / 2) {
            *start = place;
            return true;
        }
        const float approach = -dot(f.normal, shift);
        const float to_plane = approach > 0 ? f.distance / approach : INFINITY;
        share += convex ? to_plane : min(to_plane, max(f.distance / path, 2.0f / TRACING_ROUNDS));
    }
    return false;
}

INLINE bool find_sink_on(const world *w, float3 *start, float3 shift) {
    const float3 low = *start + min(shift, 0.0f), high = *start + max(shift, 0.0f);
    FOR_EACH_SINK_NEAR (s, w, low, high) {
        if (trace_to_sink(w, s, start, shift)) {
            return true;
        }
    }
    return false;
}

// A path across a periodic side is followed on both sides of it.
INLINE void stop_in_sinks(const world *w, float3 start, float3 shift, float3 *end) {
    const float3 seam = *end - shift - start, period = w->grid.shape.period.xyz;
    const bool wraps = any(fabs(seam) > period / 2 & period > 0);
#pragma unroll 1
    for (int side = 0; side <= wraps; side++) {
        float3 place = side == 0 ? start : *end - shift;
        if (find_sink_on(w, &place, shift) && !is_in_a_sink(w, (particle){*end})) {
            *end = all(wrapped_position(&w->grid.shape, place) == place) ? place : *end;
        }
    }
}
