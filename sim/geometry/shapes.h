// Distances to the scene's shapes on the host, for placing particles. Needs no device.
#ifndef SIM_GEOMETRY_SHAPES_H
#define SIM_GEOMETRY_SHAPES_H

#include "geometry/box_tree.h"
#include "mesh/distance.h"
#include "scene/scene.h"

// Coarse distances to a mesh, which spare most exact searches.
typedef struct coarse_field {
    const mesh *mesh;
    distance_grid grid;
    float *distances;
} coarse_field;

typedef struct shapes {
    const shoal_scene *scene;
    bool *driven;         // for each solid and then the domain: the caller has taken it over
    coarse_field *coarse; // of the meshes with many triangles
    size_t coarse_count;
    box_tree solids, fills; // without the fills from files
} shapes;

shoal_status shapes_create(const shoal_scene *scene, shapes *all, shoal_error *error);
// The same without the coarse distances, which repay their making only over many points.
shoal_status shapes_create_exact(const shoal_scene *scene, shapes *all, shoal_error *error);
void shapes_destroy(shapes *all);

// Whether a solid stays where the scene gives it. The index after the last solid is the domain.
bool solid_is_fixed(const shapes *all, size_t index);

// To the surface of any of the scene's shapes; negative inside. More than a spacing away from a
// mesh, it may fall short.
double shape_distance(const shapes *all, const scene_shape *shape, const double point[3]);
// To the nearest of the scene's solids at the start; negative within one, or outside a container.
double solids_clearance(const shapes *all, const double point[3]);
// The same for the solids and the domain's walls together.
double boundary_clearance(const shapes *all, const double point[3]);
// Whether a point lies behind a wall, or in a solid, that never moves. For a few points, `all` need
// have only its `scene`.
bool is_walled_in(const shapes *all, vec3 point);
// How far a site of the fluid's lattice could move and stay clear of the solids; negative where it
// must stay empty. A site that is a little too near is moved away, and has no room to spare.
double solids_seat(const shapes *all, double site[3]);

// Point i of a sequence that covers a box evenly.
vec3 spread_point(const double min[3], const double max[3], int dimensions, size_t i);

// Whether a shape is as long as a periodic axis, so that it meets itself.
bool spans_period(const shoal_scene *scene, const scene_shape *shape, int axis);
// The period with which a solid repeats along an axis, or 0.
double solid_period(const shoal_scene *scene, const scene_solid *solid, int axis);

#endif
