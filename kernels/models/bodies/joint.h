// Joints between solids, and the rows of equations that they make.
#ifndef KERNELS_MODELS_BODIES_JOINT_H
#define KERNELS_MODELS_BODIES_JOINT_H

#include "kernels/geometry/solid.h"

#define THE_WORLD 0xffffffffu // in place of a solid's index

typedef enum joint_kind {
    JOINT_HINGE,
    JOINT_SLIDER,
    JOINT_BALL,
    JOINT_SPRING,
    JOINT_LINE,
    JOINT_LOCK, // a solid's locked freedoms
} joint_kind;

// These keep their two solids from colliding.
#define IS_RIGID(kind) ((kind) <= JOINT_BALL)

// Lengths are in metres and angles in radians.
typedef struct joint {
    float3 arm[2]; // to its point on each solid, in that one's own frame
    float3 axis;   // in either frame; 0 where it has none
    u32 solid[2];
    u32 kind;
    u32 first_row, row_count;
    float stiffness, damping, rest;
    float low, high; // its limits
    float heel[2];   // half as far as each solid reaches from the pivot
    u32 leads[2];    // it is its mechanism's first joint on that solid, which is free
} joint;
SHARED_SIZE(joint, 112);

// Checkpoints store it.
typedef struct joint_state {
    screw pull[2];  // a line's force and torque on each solid
    float rates[3]; // at which the sprung rows changed in the last step
    float angle;    // of a hinge, with whole turns
} joint_state;
SHARED_SIZE(joint_state, 80);

// One end of a joint. Each solid has a list of those on it.
typedef struct attachment {
    u32 joint, end;
} attachment;
SHARED_SIZE(attachment, 8);

// What a row measures. The gap leads from the joint's second point to its first.
typedef enum row_measure {
    ROW_OFFSET,   // the gap along a direction, where that gap is held at 0
    ROW_SLIDE,    // the gap along a direction of the second solid
    ROW_DISTANCE, // the gap's length
    ROW_SQUARE,   // the cosine between a direction of each solid
    ROW_TWIST,    // the first's turn against the second, about a direction of the second
    ROW_SWING,    // the angle between a direction of each solid
} row_measure;

typedef enum row_duty {
    ROW_HELD,    // at 0
    ROW_STILL,   // does not change
    ROW_SPRUNG,  // by the joint's stiffness and damping
    ROW_LIMITED, // within the joint's limits
} row_duty;

// How far a row follows from the rows before it. Only those that do not are solved.
typedef enum row_repetition { REPEATS_NOT, REPEATS_NEARLY, REPEATS_FULLY } row_repetition;

typedef struct joint_row {
    float3 direction[2]; // in each solid's own frame; an offset has one, and 0 for the other
    u32 measure, duty;
    u32 joint, solid[2];
    u32 rate;                      // of a sprung row: which of the state's
    u32 first_column, first_entry; // of its part of the mechanism's matrix, left of the diagonal

    // ---- Within a step
    screw jacobian[2];
    screw yield[2]; // what a unit of its impulse does to each solid's motion
    float value, last_rate;
    float goal, softness; // it holds once its rate + softness * impulse = goal
    float diagonal, inverse_pivot;
    float impulse, residual;
    u32 repeats; // a row_repetition
    float side;  // of a limit: 1 at the low one, -1 at the high one, and otherwise 0
} joint_row;
SHARED_SIZE(joint_row, 240);

// How a solid gives way to its contacts, with all of its mechanism behind it.
typedef struct backing {
    screw mobility[6]; // as a solid's
    u32 contacts;      // of the whole mechanism, which share it; 0 where it is not in use
} backing;
SHARED_SIZE(backing, 208);

// Free solids that rows tie to each other. The rows of each joint follow one another.
typedef struct mechanism {
    u32 first_row, end_row;
    float loop_size; // its longest lever, if its joints form a loop; otherwise 0
} mechanism;
SHARED_SIZE(mechanism, 12);

#endif
