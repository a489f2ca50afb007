// The constants of surface tension.
#ifndef KERNELS_MODIFIERS_TENSION_H
#define KERNELS_MODIFIERS_TENSION_H

#include "kernels/primitives/shared.h"

typedef struct tension_constants {
    float jump, stress, skin; // its parts, each per density; see tension.cl
    // Of the kernel through which the surface is seen, as in fluid_constants.
    float radius, value_scale, gradient_scale, kernel_variance;
} tension_constants;
SHARED_SIZE(tension_constants, 28);

#endif
