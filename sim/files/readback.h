// Host memory that a device can fill at the bus's full speed, and the way there.
#ifndef SIM_FILES_READBACK_H
#define SIM_FILES_READBACK_H

#include "compute/compute.h"

#include <shoal/simulation.h>

// Starts zeroed.
typedef struct readback {
    compute compute;
    void *memory;
    size_t size;
    cl_mem pinned; // what `memory` is a mapping of, or NULL where it came from malloc
    cl_mem staging;
    size_t staging_size;
} readback;

// Makes `memory` at least `size` bytes, keeping it where that is enough. False if there is none.
bool readback_reserve(readback *r, cl_command_queue queue, size_t size);
// Copies one field, of `size` bytes over all particles of the kind, to a place within `memory`.
// The device puts them in the order of their ids where it can, which takes the host far longer.
shoal_status readback_field(readback *r, shoal_sim *sim, shoal_kind kind, shoal_field field,
                            void *to, size_t size, shoal_error *error);
// Gives back device memory that the simulation might miss before the next reading.
void readback_rest(readback *r);
void readback_close(readback *r);

#endif
