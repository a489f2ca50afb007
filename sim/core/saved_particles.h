// A population's particles in a checkpoint.
#ifndef SIM_CORE_SAVED_PARTICLES_H
#define SIM_CORE_SAVED_PARTICLES_H

#include "core/archive.h"
#include "core/population.h"

// They keep the order that they have on the device, on which the next step's bits depend. Their
// fields are stored by name: one that the file lacks has its starting value, and one that the model
// has given up is passed over.
void archive_particles(population *pop, archive *a);

#endif
