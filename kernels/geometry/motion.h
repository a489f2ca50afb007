// Motions that the scene or the caller prescribes: functions of the clock's ticks alone.
#ifndef KERNELS_GEOMETRY_MOTION_H
#define KERNELS_GEOMETRY_MOTION_H

#include "kernels/primitives/shared.h"

typedef enum motion_kind {
    MOTION_NONE,
    MOTION_STEADY, // `change` in each second
    MOTION_SPIN,   // `change` in each period, which is a whole turn
    MOTION_SINE,   // `change` is the amplitude
    MOTION_TABLE,
} motion_kind;

// An offset, with an angle in radians as its fourth number, is a `change`.
typedef struct motion {
    float4 change;
    float3 axis, about;
    u64 period_ticks;
    u32 kind;
    u32 first_row, rows;
} motion;
SHARED_SIZE(motion, 80);

// From a row to the next, a table follows a straight line or the cubic that starts like this.
typedef struct motion_row {
    float4 change, rate, curve, jerk;
    u64 ticks;
    u32 curved;
} motion_row;
SHARED_SIZE(motion_row, 80);

// A steady motion that the caller has set, from one pose on. Checkpoints store it.
typedef struct drive {
    float4 rotation;
    float3 position, velocity, spin;
    u64 from_ticks, until_ticks;
    u32 on;
    u32 unused[3];
} drive;
SHARED_SIZE(drive, 96);

#endif
