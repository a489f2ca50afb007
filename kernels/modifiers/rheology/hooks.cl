// What pastes change within the solver's own passes.
#include "kernels/models/fluid/neighbourhood.cl"
#include "kernels/modifiers/rheology/carried.cl"
#include "kernels/modifiers/rheology/pores.cl"

INLINE float3 shear_force(const world *w, uint i) {
    return w->sheared[i].xyz;
}

#define FLOWING 0.01f // expected speeds per h

// A paste's pressure need not be hydrostatic, and its particles cannot slip into order, so whatever
// evens them out would make it creep. All that goes by its rate of flow.
INLINE neighbourhood as_it_flows(const world *w, const fluid_constants *fluid, particle self,
                                 neighbourhood n) {
    const paste m = paste_of(w, self);
    if (is_paste(&m)) {
        n.stirring = self.shear_rate;
        n.tremor = 0;
        const float flowing =
            ramp(self.shear_rate * fluid->smoothing_length / fluid->expected_speed, 0, FLOWING);
        n.excess_pressure *= flowing;
        n.exposure -= (1 - flowing) * max(n.exposure - 1, 0.0f);
        // Shifting would keep up a dense crust on a fast flow, and push a loose grain for ever.
        if (GRAINS && m.kind == PASTE_GRANULAR) {
            n.surface_shifting = effective_pressure(self) > 0 ? 1 - flowing : 0;
        }
    }
    return n;
}

INLINE float grain_friction(const world *w, particle self) {
    return paste_of(w, self).friction;
}

#define LOOSEST 0.9f // of the rest density

// Grains that part bear no tension, and press again once they are back at their density.
INLINE particle without_tension(const world *w, const fluid_constants *fluid, particle self) {
    const paste m = paste_of(w, self);
    if (m.kind != PASTE_GRANULAR) {
        return as_pore(&m, self);
    }
    self.pressure = max(self.pressure, gas_in_pores(self));
    self.density = max(self.density, LOOSEST * fluid->rest_density);
    return self;
}
