// The equations of docs/models.md and docs/materials.md in double precision, summed over all pairs.
// The water lies in the corner of three no-slip walls through the origin, whose sums are taken
// particle by particle.
#ifndef TESTS_SIM_PLAIN_FLUID_H
#define TESTS_SIM_PLAIN_FLUID_H

#include "vector.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct plain_material {
    double density, viscosity, sound_speed;
    bool gas;
} plain_material;

// The scene's keys.
typedef struct plain_settings {
    bool weak, one_pass;
    double step, spacing, smoothing, density, viscosity, sound_speed;
    double alpha, beta, delta, noise, correction, shifting, volume, damping, venting;
    double tensile, background, balance;
    vec3 gravity;
    plain_material second; // lighter; its density is 0 where there is none
} plain_settings;

typedef struct plain_particle {
    vec3 position, velocity;
    double density, pressure, surface, unrelaxed;
    double volume; // over V
    bool is_second;
} plain_particle;

void plain_wcsph_step(const plain_settings *s, plain_particle *all, size_t count);
// The first one. `solved` has the pressures that the iterations came to.
void plain_dfsph_step(const plain_settings *s, plain_particle *all, size_t count,
                      const double *solved);

#endif
