// The fluid's settings, with every `auto` worked out.
#ifndef SIM_MODELS_FLUID_SETTINGS_H
#define SIM_MODELS_FLUID_SETTINGS_H

#include "geometry/shapes.h"
#include "kernels/models/fluid/materials.h"

typedef struct fluid_settings {
    double smoothing_length, speed, sound_speed, cfl;
    double approach_viscosity, noise_viscosity; // alpha c h and its like
    double sound_speeds[MOST_MATERIALS], noise_viscosities[MOST_MATERIALS];
    double viscosities[MOST_MATERIALS]; // as plain_viscosity
    double shifting, gradient_correction, balance;
    double capillarity; // the speed of the shortest capillary waves, over `speed`
    bool laminar;       // the real viscosity outweighs the artificial
    bool stresses;      // some term needs the velocity's gradient
    bool one_pass;      // of WCSPH over the neighbours, in a step
    double longest_step, first_step, unstable_step;
} fluid_settings;

// `speed` is the highest to expect.
fluid_settings fluid_settings_for(const shoal_scene *scene, double speed);
// Completes them with the hydrostatic balance. `has_own_buoyancy` is for the user's rule.
void choose_balance(const shoal_scene *scene, bool has_own_buoyancy, fluid_settings *s);
double fluid_smoothing_length(const shoal_scene *scene);
// The kernel's support radius at most, however the live keys change.
double fluid_longest_reach(const shoal_scene *scene);
double fluid_particle_volume(const shoal_scene *scene);
double fluid_neighbours(const shoal_scene *scene); // of a particle in the bulk
// About how many particles fill the domain at the start; infinite if it has an open side.
double fluid_room(const shapes *all);

// That by which the pressures in one material's files follow from their densities, or NAN. In
// wcsph.c.
double sound_speed_in_files(const shoal_scene *scene);

// Gravity without its parts along periodic axes, which no pressure can balance.
void hydrostatic_gravity(const shoal_scene *scene, double gravity[3]);
// The unit vector against that, or +y.
void hydrostatic_up(const shoal_scene *scene, double up[3]);

// Heights are along the axis that is nearest to up, so that a tilted gravity makes a sloping bed.
typedef struct vertical {
    int axis;
    double sign;    // of up along it
    double gravity; // its part; 0 where there is none
} vertical;

vertical vertical_of(const shoal_scene *scene);

#endif
