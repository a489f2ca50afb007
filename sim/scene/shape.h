// What the simulation needs to know of a scene's shapes.
#ifndef SIM_SCENE_SHAPE_H
#define SIM_SCENE_SHAPE_H

#include "mesh/mesh.h"
#include "scene/scene.h"

mass_properties shape_properties(const scene_shape *shape, int dimensions);

// Its own, or that of the container that it fills.
const scene_shape *fill_shape(const shoal_scene *scene, const scene_fill *fill);
// A rough upper bound on what a fill covers within the domain; 0 for a file.
double fill_volume(const shoal_scene *scene, const scene_fill *fill);

#endif
