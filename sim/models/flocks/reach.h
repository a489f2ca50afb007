// How far each flock looks for whom, and the grids that those searches need.
//
// The main grid holds all agents and suits the flocks of the finest radius. Flocks that see much
// further are "wide", and find each other in a second grid.
#ifndef SIM_MODELS_FLOCKS_REACH_H
#define SIM_MODELS_FLOCKS_REACH_H

#include "grid/shape.h"
#include "kernels/models/flocks/flock.h"
#include "models/flocks/model.h"

typedef struct reaches {
    const shoal_scene *scene;
    double fine_radius;
    grid_needs main, wide; // wide.radius is 0 where no flock is wide
} reaches;

// `particles` is the most agents to expect.
reaches reaches_of(const shoal_scene *scene, uint64_t particles);

bool is_wide(const reaches *r, const scene_flock *f);
// Whether a Reynolds flock's search for its mates serves for separation from other flocks too.
bool meets_strangers(const reaches *r, const scene_flock *f);
// Of the search that it otherwise needs for that; 0 for none.
double stranger_radius(const reaches *r, const scene_flock *f);
rival as_predator(const reaches *r, const scene_flock *f, int predator);
rival as_prey(const reaches *r, const scene_flock *f, int prey);

#endif
