// A population's particles in a checkpoint.
#ifndef SIM_FILES_SAVED_PARTICLES_H
#define SIM_FILES_SAVED_PARTICLES_H

#include "engine/archive.h"
#include "particles/population.h"

// They keep the order that they have on the device, on which the next step's bits depend. Their
// fields are stored by name: one that the file lacks starts at zero, and one that the model has
// given up is passed over.
void archive_particles(population *pop, const char *name, archive *a);

#endif
