// The hand drags the fluid along with it.
#include "kernels/models/fluid/pairs.cl"
#include "kernels/modifiers/hand/hand.h"

INLINE particle stirred(const world *w, const fluid_constants *fluid, particle self, float dt) {
    float3 away;
    const float grip = w->hand.radius > 0 ? touch_weight(&w->hand, self.position, &away) : 0;
    const float rate = length(w->hand.velocity) * grip * 4;
    if (grip > 0) {
        self.velocity = mix(self.velocity, w->hand.velocity, min(rate * dt / w->hand.radius, 0.5f));
    }
    return self;
}
