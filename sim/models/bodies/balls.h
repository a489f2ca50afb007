// The balls with which a solid meets other solids. Each lies within it and touches its surface.
#ifndef SIM_MODELS_BODIES_BALLS_H
#define SIM_MODELS_BODIES_BALLS_H

#include "geometry/shapes.h"

// The shortest side of the shape's box, but no less than a fiftieth of the longest.
double shape_girth(const scene_shape *shape, int dimensions);

// Appends four floats for each: its centre, from the solid's, and its radius. Those that stand out
// furthest come first. A sphere is its own ball, and gets none. False when memory runs out.
bool balls_append(const shapes *all, size_t solid_index, text *balls);

#endif
