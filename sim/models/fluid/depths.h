// How deep the particles of a file lie, so that they can start with a hydrostatic pressure.
#ifndef SIM_MODELS_FLUID_DEPTHS_H
#define SIM_MODELS_FLUID_DEPTHS_H

#include "geometry/shapes.h"

typedef struct row_depth {
    uint32_t row; // a file has fewer bytes than this can count
    float depth;  // as in fluid_seed
} row_depth;

// One for each row of the fill's file, in their order. The caller frees them. False when memory
// runs out.
bool depths_of(const shapes *all, const scene_fill *fill, spool *depths);

#endif
