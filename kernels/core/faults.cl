// The first fault stops the clock, and is the one that the host reports.
#include "kernels/core/clock.h"

// `kind` is a population, or FAULT_OF_SOLIDS.
INLINE void note_fault(global step_clock *clock, step_fault fault, uint kind, float3 place) {
    if (atomic_cmpxchg(&clock->fault, FAULT_NONE, fault) == FAULT_NONE) {
        clock->fault_kind = kind;
        vstore3(place, 0, clock->fault_place);
    }
}
