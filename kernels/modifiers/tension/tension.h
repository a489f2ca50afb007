// The constants of surface tension.
#ifndef KERNELS_MODIFIERS_TENSION_TENSION_H
#define KERNELS_MODIFIERS_TENSION_TENSION_H

#include "kernels/primitives/shared.h"

typedef struct tension_constants {
    float jump, stress, skin; // its parts, per density; with INTERFACES, per law's tension
    // Of the kernel through which the surface is seen, as in fluid_constants.
    float radius, value_scale, gradient_scale, kernel_variance;
} tension_constants;
SHARED_SIZE(tension_constants, 28);

// For one material's side of its interface with another, or with the void.
typedef struct interface_law {
    float tension;  // the part that this side bears
    float cosine;   // of the contact angle through it
    float slowness; // 1 over the capillary speed at the spacing, sqrt(sigma / (rho spacing))
} interface_law;
SHARED_SIZE(interface_law, 12);

#endif
