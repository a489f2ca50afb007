// When and where probes sample.
#include "kernels/core/vectors.cl"
#include "kernels/geometry/solid.h"
#include "kernels/observers/probes/probe.h"

// Whether the step that just ended crossed a multiple of the probes' interval.
INLINE bool is_sampling(global const step_clock *clock, const probe_settings *settings) {
    const ulong every = settings->every_ticks;
    return settings->forced ||
           (clock->stepped &&
            (every == 0 || clock->ticks / every != (clock->ticks - clock->last_ticks) / every));
}

INLINE float3 probe_point(global const probe *p, global const solid *solids) {
    if (p->solid == NO_INDEX) {
        return p->at;
    }
    return solids[p->solid].pose.position + rotated(solids[p->solid].pose.rotation, p->at);
}
