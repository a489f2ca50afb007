// Which features the flocks' kernels are compiled with, so that a scene pays only for its own.
#ifndef SIM_MODELS_FLOCKS_FEATURES_H
#define SIM_MODELS_FLOCKS_FEATURES_H

#include "compute/passes.h"
#include "models/flocks/reach.h"

bool has_fish(const shoal_scene *scene);
// Defines the features, and includes the files of the models in use. Returns how many those files
// are.
unsigned features_describe(const reaches *r, program *p);

#endif
