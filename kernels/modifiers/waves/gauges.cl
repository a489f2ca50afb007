// The particles at the surface before each paddle add to its gauge.
#include "kernels/geometry/distance.cl"
#include "kernels/models/fluid/pairs.cl"
#include "kernels/modifiers/waves/maker.h"

// Spray above the last reading and hollows below it count for little, but never for nothing, so
// that the gauge finds the surface again.
INLINE particle seen_by_paddles(const world *w, const fluid_constants *fluid, particle self,
                                float dt) {
    const float surface = IS_WATER(self) ? fabs(self.surface) : 0;
    for (int k = 0; k < PADDLES && surface > 0 && team_member() == 0; k++) {
        global const paddle *p = paddles_of(&w->solids[w->solid_count - 1]) + k;
        const float q = (dot(self.position, p->inward) - p->rest - paddle_at(p, self.position).x) /
                        (GAUGE_WIDTH * fluid->spacing);
        if (q < 1) {
            global paddle_gauge *gauge = &w->gauges[k];
            const float above = (dot(self.position, p->up) - gauge->level) / fluid->spacing;
            const float weight =
                GAUGE_UNIT * surface * KERNEL_VALUE(max(q, 0.0f)) / (1 + pown(above / 2, 4));
            atomic_add(&gauge->weight, convert_int_rte(weight));
            atomic_add(&gauge->moment, convert_int_rte(weight * above));
        }
    }
    return self;
}
