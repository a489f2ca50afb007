// The paddles among the domain's walls, which then stand at the origin and do not move otherwise.
#include "kernels/geometry/paddle.h"
#include "kernels/geometry/solid.h"

INLINE global const paddle *paddles_of(global const solid *walls) {
    return (global const paddle *)(walls + 1);
}

// As its `nodes`, at the height of a position.
INLINE float4 paddle_at(global const paddle *p, float3 position) {
    const float place =
        clamp((dot(position, p->up) - p->floor) * p->nodes_per_metre, 0.0f, PADDLE_NODES - 1.001f);
    const int node = (int)place;
    return mix(p->nodes[node], p->nodes[node + 1], place - node);
}

// Of the paddles that are within reach of a position: their velocity, or else their acceleration.
INLINE float3 paddles_motion(global const solid *s, float3 position, bool velocity) {
    float3 sum = 0;
    for (int k = 0; k < PADDLES && (s->flags & SOLID_PADDLED); k++) {
        global const paddle *p = paddles_of(s) + k;
        const float4 there = paddle_at(p, position);
        if (dot(position, p->inward) - p->rest - there.x < p->reach) {
            sum += (velocity ? there.z : there.w) * p->inward;
        }
    }
    return sum;
}

// That of the fastest. Like the water, each moves most at its top.
INLINE float paddles_top_speed(global const solid *s) {
    float most = 0;
    for (int k = 0; k < PADDLES && (s->flags & SOLID_PADDLED); k++) {
        most = max(most, fabs(paddles_of(s)[k].nodes[PADDLE_NODES - 1].z));
    }
    return most;
}
