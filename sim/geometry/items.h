// From the scene's shapes to the device's.
#ifndef SIM_GEOMETRY_ITEMS_H
#define SIM_GEOMETRY_ITEMS_H

#include "core/world.h"
#include "geometry/shapes.h"
#include "kernels/geometry/solid.h"

solid_shape solid_shape_of(const scene_shape *shape);
// A bare shape, whose own frame has its origin at `center`. A mesh has yet to get its field.
solid solid_of_shape(const world *w, const scene_shape *shape, const double center[3]);
solid solid_of_scene(const world *w, const shapes *all, size_t index);
solid solid_of_walls(const world *w, const shapes *all);

#endif
