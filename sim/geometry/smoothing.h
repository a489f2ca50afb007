// A mesh's distance field as the fluid feels it; see kernels/geometry/smooth_distance.cl.
#ifndef SIM_GEOMETRY_SMOOTHING_H
#define SIM_GEOMETRY_SMOOTHING_H

#include "mesh/distance.h"

typedef struct field_plane {
    float distance, gradient[3];
} field_plane;

// Averages the field over a Gaussian as wide as a kernel of the support radius `reach`. `normals`
// has three floats for each node. The caller frees the result, which is NULL if memory ran out.
field_plane *smoothed_field(const distance_grid *grid, const float *distances, const float *normals,
                            double reach);

#endif
