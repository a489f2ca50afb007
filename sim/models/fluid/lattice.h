// Where a scene's fills put the fluid's first particles. Needs no device.
#ifndef SIM_MODELS_FLUID_LATTICE_H
#define SIM_MODELS_FLUID_LATTICE_H

#include "geometry/shapes.h"
#include "vector.h"

typedef struct fluid_seed {
    double position[3], velocity[3];
    double depth;             // below the surface of water that rests on something, or else 0; in a
                              // mixture, that of the main material with the same weight
    double density, pressure; // as a file gives them, or NAN
    const scene_particles *file; // if it is from one
    size_t row;
    int material;
    const scene_fill *fill;
} fluid_seed;

// Calls `take` for each particle, in the order of their ids. False when memory runs out.
bool lattice_fill(const shapes *all, void (*take)(void *user, const fluid_seed *seed), void *user);

typedef struct lattice_survey {
    uint64_t count; // beyond any device's reach, only an estimate
    uint64_t gas;   // of those, in a mixture
    bool misfit;    // a wall or a solid cuts across the lattice
    bool uneven;    // fills that meet have their surfaces at different heights
} lattice_survey;

// The same without making the particles.
bool lattice_count(const shapes *all, lattice_survey *survey);

struct sites; // see sites.h

// Whether a fill has sites, but solids and earlier fills take them all. `of_fills` is from
// sites_of_fills. False also where the first samples find none among very many sites.
bool fill_is_covered(const shapes *all, struct sites *of_fills, size_t index);

// The range of heights of a box or a fill, along the unit vector `up`.
void box_heights(const double min[3], const double max[3], const double up[3], double *bottom,
                 double *top);
void fill_heights(const shoal_scene *scene, const scene_fill *fill, const double up[3],
                  double *bottom, double *top);
// Of all the fills' liquids. Where there are none, `bottom` is INFINITY and `top` is -INFINITY.
void liquid_heights(const shoal_scene *scene, const double up[3], double *bottom, double *top);
// The point at this height above or below the middle of a fill.
vec3 point_over_fill(const shoal_scene *scene, size_t index, double height);
// The first fill that holds the point and is not from a file, or SIZE_MAX.
size_t fill_at(const shapes *all, const double point[3]);
// To those whose materials have their bits in `materials`; negative within one.
double distance_to_materials(const shapes *all, uint32_t materials, const double point[3]);

static inline double distance_to_liquid(const shapes *all, const double point[3]) {
    return distance_to_materials(all, scene_liquids(all->scene), point);
}

static inline double distance_to_water(const shapes *all, const double point[3]) {
    return distance_to_materials(all, scene_waters(all->scene), point);
}

#endif
