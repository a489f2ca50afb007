// The end of both solvers' steps: the modifiers, a guard against leaks, and the next step's length.
#include "kernels/core/motion.cl"
#include "kernels/models/fluid/guard.cl"
#include "kernels/models/fluid/hooks.cl"

// The speed that limits the step. Water that has left the domain may fall for ever, and meets
// nothing but itself.
INLINE float limiting_speed(const fluid_constants *fluid, particle self) {
    const float3 beyond =
        self.position - clamp(self.position, fluid->domain_low, fluid->domain_high);
    const float speed = length(self.velocity);
    const float fall = 2 * length(fluid->hydrostatic_gravity) * length(beyond);
    return fall > 0 ? sqrt(max(speed * speed - fall, 0.0f)) : speed;
}

// Hook: learns where sorted particle i ends its step.
#define DECLARE(function) INLINE void function(const world *w, uint i, float3 end);
HOOK_DEPARTURES(DECLARE)
#undef DECLARE

// Hook: changes fields of sorted particle i that the solver only carries.
#define DECLARE(function) INLINE particle function(const world *w, uint i, particle self);
HOOK_UPDATES(DECLARE)
#undef DECLARE

// Hook: Coulomb's coefficient for a particle that rests on a wall by the guard, not by pressure.
#define DECLARE(function) INLINE float function(const world *w, particle self);
HOOK_FRICTIONS(DECLARE)
#undef DECLARE

// `self` has its new velocity, and `shift` moves it further.
INLINE void advance_fluid(const world *w, const fluid_constants *fluid, global uint *state, uint i,
                          particle self, float3 shift, float dt) {
    self = constrained(w, fluid, dragged(w, fluid, self, dt), dt);
    passage way = free_passage(self.velocity, shift);
#define CALL(function) +function(w, self)
    const float friction = 0 HOOK_FRICTIONS(CALL);
#undef CALL
    keep_out_of_solids(w, fluid, self.position, friction, dt, &way);
    self.velocity = way.velocity;
#define CALL(function) function(w, i, self.position + way.velocity * dt + way.shift);
    HOOK_DEPARTURES(CALL)
#undef CALL
#define CALL(function) self = function(w, i, self);
    HOOK_UPDATES(CALL)
#undef CALL
    finish_step(w, state, i, self, way.velocity * dt + way.shift);
}
