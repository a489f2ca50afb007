// The fluid's surface as a closed mesh; see kernels/observers/volumes/surface.cl.
#ifndef SIM_OBSERVERS_VOLUMES_SURFACE_H
#define SIM_OBSERVERS_VOLUMES_SURFACE_H

#include "core/world.h"
#include "vector.h"

typedef struct fluid_surface {
    float (*vertices)[3];     // relative to the world's origin
    uint32_t (*triangles)[3]; // anticlockwise from outside
    size_t vertex_count, triangle_count;
} fluid_surface;

// Start from zero, and clear it after a failure too. Of several ranks, only the first gets it.
shoal_status fluid_surface_make(const world *w, fluid_surface *made, shoal_error *error);
void fluid_surface_clear(fluid_surface *s);

static inline vec3 surface_corner(const fluid_surface *s, size_t triangle, int corner) {
    const float *at = s->vertices[s->triangles[triangle][corner]];
    return vec3_make(at[0], at[1], at[2]);
}

// At right angles to the triangle, and twice as long as its area.
static inline vec3 surface_normal(const fluid_surface *s, size_t triangle) {
    const vec3 a = surface_corner(s, triangle, 0);
    return vec3_cross(vec3_sub(surface_corner(s, triangle, 1), a),
                      vec3_sub(surface_corner(s, triangle, 2), a));
}

#endif
