// Free solids, and their contacts with other solids.
#ifndef KERNELS_MODELS_BODIES_BODY_H
#define KERNELS_MODELS_BODIES_BODY_H

#include "kernels/geometry/solid.h"

// What the host works out for each solid. It meets others as a set of balls that lie within it.
typedef struct body {
    float3 inverse_inertia[3]; // in its own frame
    float mass;
    float slop; // the linear slop: how deep others may sink into it
    u32 first_ball, ball_count;
    u32 first_manifold, manifold_count; // only a free solid has manifolds
    u32 first_attachment, attachment_count;
    u32 line_count; // among those
    float girth;
    float friction, restitution; // NAN where the scene leaves them to what it touches
    float correlation;           // from 0 to 1, of the fluid's pushes on it with their moments
} body;
SHARED_SIZE(body, 112);

typedef struct body_pace {
    float longest_step;
    u32 alone; // the scene has no particles, so the solids choose the step
} body_pace;
SHARED_SIZE(body_pace, 8);

// Against fluid that is more than this many times as heavy, a solid would overshoot in one step.
#define MOST_ADDED_MASS_RATIO 1.0f
// Until a step has measured the fluid on a solid, it has enough virtual mass for any fluid. DFSPH
// starts from an estimate instead.
#define FIRST_VIRTUAL_MASS 1e4f

// What a free solid keeps from step to step, beside its pose and response. Checkpoints store it.
typedef struct body_state {
    float3 angular_momentum;
    float3 position_rest; // what rounding has left out of the pose
    float4 rotation_rest;
    screw unpressed; // this step's velocity and spin, after gravity, lines and the solved pressure
    screw jolt;      // the last step's acceleration by all else
    float virtual_mass; // it moves as if its mass were 1 + this times as great
    u32 manifolds_used;
} body_state;
SHARED_SIZE(body_state, 128);

enum { MANIFOLD_POINTS = 8 }; // one for each octant of the smaller solid

typedef struct contact_point {
    float4 arm;    // from the first solid's centre, and the gap; that is infinite if unused
    float3 normal; // the way that the first solid is pushed
    float3 force;  // on the first solid
} contact_point;
SHARED_SIZE(contact_point, 48);

// The contact manifold of two solids near each other. If both are free, each has a copy, and both
// work out the same bits. The first is the one with the lower index. Checkpoints store it.
typedef struct manifold {
    contact_point points[MANIFOLD_POINTS];
    screw impulse[2]; // on the owner, after even and odd rounds
    u32 owner;
    u32 other; // the owner's own index while the manifold is not in use
    u32 touching;
    float gap;     // no more than that between the two
    float carried; // the force that the last step began with
} manifold;
SHARED_SIZE(manifold, 480);

#endif
