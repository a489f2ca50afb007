// What the surface and the grid of fields share on the host.
#ifndef SIM_OBSERVERS_VOLUMES_VOXELS_H
#define SIM_OBSERVERS_VOLUMES_VOXELS_H

#include "core/world.h"
#include "kernels/observers/volumes/voxels.h"

// With a kernel of this radius, and as yet no nodes.
voxels voxels_for(const world *w, double radius);
// How many items of this size the device has room for, beside the simulation.
double spare_room(const world *w, size_t bytes_each);
// The least of that on any rank.
double common_room(const world *w, size_t bytes_each);
// Begins a program that can read the fluid, and as `world` its grid and the solids.
void voxels_begin_program(const world *w, program *p);

static inline size_t node_total(const voxels *box) {
    return (size_t)box->nodes.s[0] * (size_t)box->nodes.s[1] * (size_t)box->nodes.s[2];
}

#endif
