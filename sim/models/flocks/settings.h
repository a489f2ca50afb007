// What follows from a flock's keys: its kernels' parameters, and its time step.
#ifndef SIM_MODELS_FLOCKS_SETTINGS_H
#define SIM_MODELS_FLOCKS_SETTINGS_H

#include "models/flocks/reach.h"

// Without its entries in the shared tables.
flock flock_settings(const reaches *r, const scene_flock *f);
// The automatic step of one flock, and of all, in seconds.
double flock_step(const shoal_scene *scene, const scene_flock *f);
double flocks_step(const shoal_scene *scene);
// A fixed step beyond this overshoots so far that the result means nothing.
double flock_unstable_step(const scene_flock *f);
// Its top speed, unless that is so far above any other that it means "no limit".
double flock_cruise_speed(const shoal_scene *scene, const scene_flock *f);
// The scale of its speeds. Only a flock that accelerates may have a top speed that it never
// reaches.
double cruise_speed(const shoal_scene *scene, const scene_flock *f);
// From how far an agent turns away from a solid.
double solid_reach(const shoal_scene *scene, const scene_flock *f);
// Whether the scene has any wall or solid.
bool has_obstacles(const shoal_scene *scene);

#endif
