// From a scene's prescribed motions to the device's.
#ifndef SIM_GEOMETRY_MOTIONS_H
#define SIM_GEOMETRY_MOTIONS_H

#include "core/world.h"
#include "kernels/geometry/motion.h"
#include "vector.h"

// The length of a tick must be known. Appends a table's rows to `rows`. `center` is the shape's.
motion motion_of(const world *w, const scene_motion *from, vec3 center, text *rows);

// Only a table can start away from where the scene gives the shape.
bool motion_starts_away(const scene_motion *from);
// Where `point` lies, at the start, relative to the shape as the scene gives it.
vec3 motion_undo_start(const scene_motion *from, vec3 center, vec3 point);

#endif
