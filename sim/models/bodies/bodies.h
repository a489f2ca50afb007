// Rigid bodies: the fluid's loads on solids, and the masses, contacts and moves of the free ones.
#ifndef SIM_MODELS_BODIES_BODIES_H
#define SIM_MODELS_BODIES_BODIES_H

#include "core/part.h"

extern const part_type bodies_part;

// After the caller has taken hold of a solid, or let go of it.
void bodies_follow_drive(const world *w, size_t index);

#endif
