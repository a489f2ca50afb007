// How space is divided among ranks. A particle belongs to the rank in whose region it lies.
#ifndef KERNELS_CORE_REGION_H
#define KERNELS_CORE_REGION_H

#include "kernels/primitives/shared.h"

// Cuts lean by this slope, so that one can pass through a plane of a lattice and share it out. A
// power of two multiplies exactly, and this one still spans 256 floats.
#define CUT_SLOPE 0x1p-15f

// It includes its low sides only. The outermost regions reach to infinity.
typedef struct region {
    float4 low, high; // w is the range of coordinates beyond which its sides lean no further
} region;
SHARED_SIZE(region, 32);

// The ranks from `first` up to `end` are halved by the cut with the index (first + end) / 2. Those
// before that index have what lies below its place.
typedef struct cut {
    u32 axis;
    float place;
} cut;
SHARED_SIZE(cut, 8);

// The words of `tallies`, in which a rank counts what it sends. Those outside some bounds are
// listed, some of them are picked, some leave gaps among those that stay, and the picks for each
// peer have a start.
enum { TALLY_LISTED, TALLY_PICKED, TALLY_GAPS, TALLY_STARTS };

#endif
