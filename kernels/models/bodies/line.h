// Mooring lines, as chains of point masses.
#ifndef KERNELS_MODELS_BODIES_LINE_H
#define KERNELS_MODELS_BODIES_LINE_H

#include "kernels/primitives/shared.h"

// It is cut into equal pieces, with a node in the middle of each. Its two ends are nodes too, which
// have no mass and are half a piece from the next.
typedef struct line {
    u32 joint;
    u32 first_node, pieces;
    float piece_length, radius;
    float mass, volume;            // of a piece
    float normal_drag, axial_drag; // on a piece, over the water's density and its speed squared
    float compliance;              // of the whole line, in m/N
    float retardation;             // its damping over its stiffness, in seconds
} line;
SHARED_SIZE(line, 44);

// A node, and the segment that leads to it. Checkpoints store it.
typedef struct line_node {
    float3 position, position_rest; // it is at their sum
    float3 velocity;
    float4 water;        // the water's velocity, and its density times the node's share under it
    float force_density; // the segment's tension over its length
    float stretch;       // the segment's length, less that at which it comes taut
    float pressing;      // the node's force on the floor
    float slip;          // the speed at which it slides there
} line_node;
SHARED_SIZE(line_node, 80);

enum { LINE_WORK_BYTES = 256 }; // that a node needs within a step; see lines.cl

#endif
