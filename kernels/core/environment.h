// What every population's kernels know of the scene.
#ifndef KERNELS_CORE_ENVIRONMENT_H
#define KERNELS_CORE_ENVIRONMENT_H

#include "kernels/primitives/shared.h"

typedef struct environment {
    float3 gravity;
    float3 up; // a unit vector
    u64 seed;
} environment;
SHARED_SIZE(environment, 48);

#endif
