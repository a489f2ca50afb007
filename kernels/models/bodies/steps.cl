// What the passes that move free solids share: impulses, turns and the length of the step.
#include "kernels/core/faults.cl"
#include "kernels/geometry/loads.cl"
#include "kernels/models/bodies/body.h"

INLINE bool is_moved_by_forces(global const solid *s) {
    return (s->flags & (SOLID_FREE | SOLID_DRIVEN)) == SOLID_FREE;
}

INLINE float3 turned_times(float4 rotation, global const float3 rows[3], float3 v) {
    return rotated(rotation, times_rows(rows, rotated(reversed(rotation), v)));
}

INLINE void apply_impulse(global solid *s, global const body *b, global body_state *state,
                          screw impulse) {
    s->pose.velocity += s->response.inverse_mass * impulse.linear;
    state->angular_momentum += impulse.angular / (1 + state->virtual_mass);
    s->pose.spin = turned_times(s->pose.rotation, b->inverse_inertia, state->angular_momentum);
}

// No less than the speed that a unit impulse gives the solid's point at `arm`, whichever way it
// acts. With a `linear` share of 0, that is only by turning.
INLINE float point_mobility(global const solid *s, float3 arm, float linear) {
    float sum = 0;
    for (int axis = 0; axis < DIMENSIONS; axis++) {
        const float3 way = unit_along(axis);
        const screw push = {linear * way, cross(arm, way)};
        sum += screw_dot(push, response_to(s, push));
    }
    return max(sum, 0.0f);
}

// Of two solids: the coefficient that one of them states, or the geometric mean if both do.
INLINE float coefficient_between(float a, float b, float fallback) {
    return isnan(a) ? (isnan(b) ? fallback : b) : isnan(b) ? a : sqrt(a * b);
}

INLINE float friction_between(float a, float b) {
    return coefficient_between(a, b, 0.5f);
}

// A solid's turn in a step. It goes by the spin in the middle of the step, where a tumbling solid's
// has moved on.
INLINE float3 turn_over(float4 rotation, global const body *b, float3 angular_momentum, float dt) {
    float3 spin = turned_times(rotation, b->inverse_inertia, angular_momentum);
    for (int round = 0; round < 2 && DIMENSIONS == 3; round++) {
        const float4 halfway = composed(normalize((float4)(dt / 4 * spin, 1)), rotation);
        spin = turned_times(halfway, b->inverse_inertia, angular_momentum);
    }
    return spin * dt;
}

// A sum that keeps what rounding drops (Kahan 1965).
INLINE float4 add_carefully(float4 sum, float4 change, global float4 *rest) {
    const float4 wanted = change + *rest, result = sum + wanted;
    *rest = wanted - (result - sum);
    return result;
}

INLINE float3 moved_carefully(float3 position, float3 shift, global float3 *rest) {
    return add_carefully((float4)(position, 0), (float4)(shift, 0), (global float4 *)rest).xyz;
}

INLINE float last_step_time(global const step_clock *clock) {
    return clock->dt * ((float)clock->last_ticks / clock->step_ticks);
}

// How long forces act in this step. Velocities are those in the middle of a step, so the leapfrog's
// kick lasts from the last step's middle to this one's. Beside particles, solids do as those do.
INLINE float kick_time(global const step_clock *clock, const body_pace *pace) {
    return pace->alone ? (last_step_time(clock) + clock->dt) / 2 : clock->dt;
}

// The next step is at least this share of the longest, where only accuracy asks for a shorter one,
// and where stability does.
#define FOR_ACCURACY 0.0625f
#define FOR_STABILITY 0.01f

// Asks that in the next step a motion of this frequency advance by no more than `radians`.
INLINE void resolve(global step_clock *clock, const body_pace *pace, float frequency, float radians,
                    float least_share) {
    if (frequency * clock->ceiling > radians && clock->ceiling > 0) {
        atomic_min(&clock->proposal,
                   as_uint(max(radians / frequency, least_share * pace->longest_step)));
    }
}

INLINE void check_finite(global step_clock *clock, float3 motion, float3 place) {
    if (!isfinite(motion.x + motion.y + motion.z)) {
        note_fault(clock, FAULT_NOT_FINITE, FAULT_OF_SOLIDS, place);
    }
}
