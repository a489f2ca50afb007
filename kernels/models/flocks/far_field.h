// The far field: a pyramid of coarse cells that hold each flock's traffic as spherical harmonics
// (after Cosenza 2015). The solids have one more pyramid, with their normals as their traffic.
#ifndef KERNELS_MODELS_FLOCKS_FAR_FIELD_H
#define KERNELS_MODELS_FLOCKS_FAR_FIELD_H

#include "kernels/models/flocks/harmonics.h"
#include "kernels/primitives/shared.h"

// The finest level has 2^FAR_LEVELS cells along each axis, and the coarsest has 2.
#define FAR_LEVELS(dimensions) ((dimensions) == 3 ? 4 : 5)

// Cells in all the levels that are finer than `level`, which come before it.
static inline u32 far_cells_before(int level, int dimensions) {
    u32 cells = 0;
    for (int finer = 0; finer < level; finer++) {
        cells += 1u << dimensions * (FAR_LEVELS(dimensions) - finer);
    }
    return cells;
}

// The box that the pyramid covers, before it grows to hold agents beyond an unbounded domain.
typedef struct far_frame {
    float3 center, size;
    float3 growth; // 1 along an axis that may grow, else 0
} far_frame;
SHARED_SIZE(far_frame, 48);

enum { ZOOM_SAMPLES = 1024 }; // agents that the frame is grown to hold

// How often the frame is doubled: for the field being made, and for the advice in force.
enum { NEXT_ZOOM, ADVISED_ZOOM, ZOOMS };

// Sums over a cell's agents, with positions taken from the frame's centre.
typedef struct far_cell {
    float4 places; // of x, and in w of 1
    float squares; // of |x|^2
    float traffic[HARMONICS][3];
} far_cell;
SHARED_SIZE(far_cell, 128);

enum { FAR_CELL_WORDS = sizeof(far_cell) / 4 };

// Of more flocks than this, a cell heeds only the nearest, or the cost would be their number
// squared.
enum { HEEDED_FLOCKS = 128 };

// With too many flocks, for a cell of the finest level: the nearest, in order, and the squares of
// their distances.
typedef struct far_outlook {
    u32 heeded[HEEDED_FLOCKS];
    float squares[HEEDED_FLOCKS];
} far_outlook;
SHARED_SIZE(far_outlook, 1024);

// One flock as it appears from a cell, with nearer parts counting for more.
typedef struct far_impression {
    float4 center;   // from the cell's agents, and in w the radius of a ball of that spread
    float4 velocity; // w is 0 where it has no agents, and -1 where it needs no advice
    // The same for its traffic that heads this way, and in w the share of that traffic.
    float4 threat_center;
    float3 threat_velocity;
    float4 detour; // as in far_advice
} far_impression;
SHARED_SIZE(far_impression, 80);

// Accelerations for one flock's agents in one cell.
typedef struct far_advice {
    float4 swerve; // from other flocks; w is 1 where the cell has agents, and else all is 0
    float4 detour; // round solids, and in w the distance to them
} far_advice;
SHARED_SIZE(far_advice, 32);

#endif
