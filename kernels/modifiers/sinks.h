// A bounding volume hierarchy over the sinks, laid out so that a search needs no stack.
#ifndef KERNELS_MODIFIERS_SINKS_H
#define KERNELS_MODIFIERS_SINKS_H

#include "kernels/geometry/solid.h"

// Its subtree follows it.
typedef struct sink_node {
    float3 low, high;
    u32 after; // the first node beyond its subtree
    u32 sink;  // of a leaf
} sink_node;
SHARED_SIZE(sink_node, 48);

#endif
