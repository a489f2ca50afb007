// The distance fields through which the device sees meshes.
#ifndef SIM_GEOMETRY_DISTANCE_FIELDS_H
#define SIM_GEOMETRY_DISTANCE_FIELDS_H

#include "core/world.h"
#include "kernels/geometry/solid.h"

// A mesh that kernels need the distance to.
typedef struct field_order {
    const scene_shape *shape;
    bool is_felt; // by the fluid, as a wall
    bool stays;   // neither it nor the domain ever moves
    solid *item;  // has its home and its flags, and receives the field's place
} field_order;

// Bakes them all into one new buffer.
void distance_fields_create(const world *w, const field_order *orders, size_t count,
                            cl_mem *buffer);

#endif
