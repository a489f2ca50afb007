// Placing the flocks' first agents.
#ifndef SIM_MODELS_FLOCKS_SPAWN_H
#define SIM_MODELS_FLOCKS_SPAWN_H

#include "core/population.h"
#include "geometry/shapes.h"

shoal_status spawn_flocks(population *pop, const shapes *all, shoal_error *error);

#endif
