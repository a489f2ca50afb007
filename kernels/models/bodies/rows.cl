// The geometry of joints: what each row measures, and how the motion of its two solids changes
// that.
#include "kernels/models/bodies/joint.h"
#include "kernels/models/bodies/steps.cl"

// Of a row's own mobility. What the rows before it leave below this is only rounding.
#define ROUNDING 1e-6f

#define DRIFT_RECOVERY 0.05f // of an error that rounding has left, in each step

// JOINTS is 0 in a scene that has none.
#define FOR_EACH_ATTACHMENT(on, attachments, of)                                                   \
    for (global const attachment *on = (attachments) + (of).first_attachment;                      \
         JOINTS && on < (attachments) + (of).first_attachment + (of).attachment_count; on++)

// A joint's point on a solid or in the world, which is at center + rest + arm.
typedef struct joint_end {
    float4 rotation;
    float3 center, rest, arm;
} joint_end;

INLINE joint_end end_of(global const joint *j, uint end, global const solid *solids,
                        global const body_state *states) {
    const uint k = j->solid[end];
    if (k == THE_WORLD) {
        return (joint_end){(float4)(0, 0, 0, 1), j->arm[end], (float3)0, (float3)0};
    }
    const float4 rotation = solids[k].pose.rotation;
    return (joint_end){rotation, solids[k].pose.position, states[k].position_rest,
                       rotated(rotation, j->arm[end])};
}

INLINE bool yields(global const solid *solids, uint k) {
    return k != THE_WORLD && is_moved_by_forces(&solids[k]);
}

// Both ends, at the start of the step.
typedef struct joint_pose {
    joint_end first, second;
    float3 gap;
} joint_pose;

INLINE joint_pose pose_of(global const joint *j, global const solid *solids,
                          global const body_state *states) {
    const joint_end a = end_of(j, 0, solids, states), b = end_of(j, 1, solids, states);
    return (joint_pose){a, b, (a.center - b.center) + (a.arm - b.arm) + (a.rest - b.rest)};
}

// Its rate is the product of `first` with the first solid's motion, and of `second` with the
// other's.
typedef struct row_slope {
    screw first, second;
    float value;
} row_slope;

INLINE row_slope linear_slope(float3 way, float3 first_arm, float3 second_arm, float value) {
    return (row_slope){{way, cross(first_arm, way)}, {-way, cross(way, second_arm)}, value};
}

INLINE row_slope angular_slope(float3 axis, float value) {
    return (row_slope){{(float3)0, axis}, {(float3)0, -axis}, value};
}

INLINE row_slope slope_of(global const joint_row *row, const joint_pose *at) {
    const float3 a = rotated(at->first.rotation, row->direction[0]);
    const float3 b = rotated(at->second.rotation, row->direction[1]);
    switch (row->measure) {
    case ROW_OFFSET:
        return linear_slope(a + b, at->first.arm, at->second.arm, dot(at->gap, a + b));
    case ROW_SLIDE:
        return linear_slope(b, at->first.arm, at->second.arm + at->gap, dot(at->gap, b));
    case ROW_DISTANCE:
        return linear_slope(unit_or(at->gap, 0), at->first.arm, at->second.arm, length(at->gap));
    case ROW_SQUARE:
        return angular_slope(cross(a, b), dot(a, b));
    case ROW_TWIST:
        return angular_slope(b, dot(b, rotation_vector(composed(at->first.rotation,
                                                                reversed(at->second.rotation)))));
    default:
        return angular_slope(unit_or(cross(b, a), 0), atan2(length(cross(b, a)), dot(a, b)));
    }
}

// What a turn adds to a vector, by Rodrigues's formula.
INLINE float3 swept(float3 turn, float3 v) {
    const float squared = dot(turn, turn);
    const float3 across = cross(turn, v);
    return (across + cross(turn, across) / 2 * (1 + squared / 12)) / (1 + squared / 6);
}

// How much longer a vector becomes by a change, which may be far below its last bit.
INLINE float lengthening(float3 v, float3 change) {
    return dot(2 * v + change, change) / max(length(v + change) + length(v), FLT_MIN);
}

// How much a row changes when its solids shift and turn by `first` and `second`. It is worked out
// from those alone, and so keeps its digits however short the step.
INLINE float change_of(global const joint_row *row, const joint_pose *at, screw first,
                       screw second) {
    const float3 a = rotated(at->first.rotation, row->direction[0]);
    const float3 b = rotated(at->second.rotation, row->direction[1]);
    const float3 opening = first.linear - second.linear + swept(first.angular, at->first.arm) -
                           swept(second.angular, at->second.arm);
    switch (row->measure) {
    case ROW_OFFSET:
        return dot(opening, a + b);
    case ROW_SLIDE:
        return dot(opening, b) + dot(at->gap + opening, swept(second.angular, b));
    case ROW_DISTANCE:
        return lengthening(at->gap, opening);
    case ROW_SQUARE: {
        const float3 swing = swept(first.angular, a);
        return dot(swing, b) + dot(a + swing, swept(second.angular, b));
    }
    default:
        return dot(row->jacobian[0].angular, first.angular - second.angular);
    }
}

// The force and torque of all the lines on a solid.
INLINE screw pull_on(global const body *b, global const attachment *attachments,
                     global const joint_state *joint_states) {
    screw sum = {(float3)0, (float3)0};
    FOR_EACH_ATTACHMENT(on, attachments, *b) {
        sum = screw_sum(sum, 1, BY_VALUE(joint_states[on->joint].pull[on->end]));
    }
    return sum;
}

// ---- A solid's mobility

INLINE screw unit_screw(int n) {
    return (screw){(float3)(n == 0, n == 1, n == 2), (float3)(n == 3, n == 4, n == 5)};
}

// From now on the solid's motion has no part along `slope`.
INLINE void take_freedom(global solid *s, screw slope) {
    const screw yield = response_to(s, slope);
    const float mobility = screw_dot(slope, yield);
    if (mobility > ROUNDING * screw_dot(slope, free_response_to(s, slope))) {
        for (int n = 0; n < 6; n++) {
            s->mobility[n] = screw_sum(BY_VALUE(s->mobility[n]),
                                       -screw_dot(yield, unit_screw(n)) / mobility, yield);
        }
    }
}

// The fluid and contacts push each solid as if its joints to other free solids were not there. So
// they never expect it to give way less than it does, which would be unstable.
INLINE void update_mobility(global solid *solids, global const body *bodies,
                            global const body_state *states, global const attachment *attachments,
                            global const joint *joints, global const joint_row *rows, uint k) {
    for (int n = 0; n < 6; n++) {
        solids[k].mobility[n] = free_response_to(&solids[k], unit_screw(n));
    }
    FOR_EACH_ATTACHMENT(on, attachments, bodies[k]) {
        global const joint *j = &joints[on->joint];
        if (yields(solids, j->solid[1 - on->end])) {
            continue;
        }
        const joint_pose at = pose_of(j, solids, states);
        for (uint r = j->first_row; r < j->first_row + j->row_count; r++) {
            if (rows[r].duty <= ROW_STILL) {
                const row_slope slope = slope_of(&rows[r], &at);
                take_freedom(&solids[k], on->end ? slope.second : slope.first);
            }
        }
    }
}
