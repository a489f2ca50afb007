// What suits a kind of device, apart from the algorithms.
#ifndef SIM_CORE_TUNING_H
#define SIM_CORE_TUNING_H

#include "compute/compute.h"

#include <shoal/status.h>

// What the fluid's kernels are held to on a GPU. Their code for walls would take more, though
// few particles run it.
enum { TUNED_FLUID_REGISTERS = 64 };

typedef struct tuning {
    unsigned lanes; // neighbours that a work-item takes at once: 1, or a CPU's vector width
    unsigned group; // work-items in a work-group
    // Cells to a radius, along a row and across it, by shoal_kind. Across, 0 is automatic.
    unsigned cells_along[2], cells_across[2];
    unsigned prefilter; // whether searches begin with kernels/primitives/grid/prefilter.cl
    unsigned lists;     // whether neighbours are stored where that pays, and memory allows
} tuning;

// The table's row for the device, changed by the environment variable SHOAL_TUNE.
shoal_status tuning_for(const compute_traits *device, tuning *chosen, shoal_error *error);
// The row for a device that is not known.
tuning tuning_default(void);

#endif
