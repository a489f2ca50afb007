// How a pass is written. The host declares its name and what it reads and writes
// (primitives/compute/passes.h), and those names are its parameters, beside the work-item `i`:
//
//     PASS(scale) {
//         out[i] = factor * in[i];
//     }
#include "kernels/primitives/shared.h"

// The body runs for the work-items that meet the condition.
#define PASS_WHERE(name, condition)                                                                \
    INLINE void pass_body_##name(uint i PASS_PARAMETERS_##name);                                   \
    kernel void pass_##name(PASS_KERNEL_PARAMETERS_##name uint items) {                            \
        PASS_BUNDLES_##name const uint i = get_global_id(0);                                       \
        if (condition) {                                                                           \
            pass_body_##name(i PASS_ARGUMENTS_##name);                                             \
        }                                                                                          \
    }                                                                                              \
    INLINE void pass_body_##name(uint i PASS_PARAMETERS_##name)

// For as many as the launch asked for.
#define PASS(name) PASS_WHERE(name, i < items)
