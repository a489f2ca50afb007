// Whether a world's particles fit a device.
#ifndef SIM_SIMULATION_SIZING_H
#define SIM_SIMULATION_SIZING_H

#include "core/world.h"

typedef struct world_size {
    uint64_t particles, bytes;
    uint64_t bytes_once; // of those, what does not follow the particles
    double largest_buffer;
    unsigned populations;
} world_size;

world_size size_of(const world *w);
// How much of a device's memory a simulation may take.
double size_usable(const compute_traits *device);
// For a planned world. Drops the caches if it is too large with them, and gives each population its
// room. Refuses one that still does not fit, with the number of particles that would.
shoal_status size_fit(world *w, const compute_traits *device, double usable, shoal_error *error);

#endif
