// The end of every model's step: moving a particle, and telling the clock how it fared.
#include "kernels/core/faults.cl"
#include "kernels/core/world.cl"

INLINE void report_fault(const world *w, step_fault fault, float3 place) {
    note_fault(w->clock, fault, POPULATION, place);
}

// Asks that the next step be no longer than `dt`. Only the few particles that bind it do an atomic.
INLINE void propose_step(const world *w, float dt, float3 place) {
    if (dt < w->clock->ceiling) {
        atomic_min(&w->clock->proposal, as_uint(dt));
        if (dt < w->clock->shortest) {
            report_fault(w, FAULT_STEP_COLLAPSED, place);
        }
    }
}

// position + shift, where the shift may be far below the position's last bit. Rounding is dithered
// by the golden-ratio sequence, so that slow motion adds up without a stored remainder.
INLINE float3 displaced(const world *w, float3 position, float3 shift) {
    const uint phase = (uint)w->clock->step * GOLDEN_FRACTION;
    const float dither = (float)(phase >> 9) * 0x1p-23f + (0x1p-24f - 0.5f);
    const float3 last_bit = as_float3(as_uint3(position) & 0x7f800000u) * 0x1p-23f;
    return shift == 0 ? position : position + (shift + dither * last_bit);
}

// Hook: may end a step early. `end` is wrapped into a periodic domain, and `shift` is not.
#define DECLARE(function)                                                                          \
    INLINE void function(const world *w, float3 start, float3 shift, float3 *end);
HOOK_PATHS(DECLARE)
#undef DECLARE

// Stores a particle as the result of this step, and its key for the next.
INLINE void put_in_place(const world *w, global uint *state, uint slot, particle p) {
    store_particle(state, w->grid.capacity, slot, p);
    keys_in(state, w->grid.capacity)[slot] = slot_at(&w->grid.shape, p.position);
}

// The same for particle i, moved by `shift`.
INLINE void finish_step(const world *w, global uint *state, uint i, particle self, float3 shift) {
    if (team_member() > 0) {
        return;
    }
    const float3 all_numbers = shift + self.velocity, start = self.position;
    if (!isfinite(all_numbers.x + all_numbers.y + all_numbers.z)) {
        report_fault(w, FAULT_NOT_FINITE, start);
        return;
    }
    self.position = wrapped_position(&w->grid.shape, displaced(w, start, shift));
#define CALL(function) function(w, start, shift, &self.position);
    HOOK_PATHS(CALL)
#undef CALL
    put_in_place(w, state, i, self);
}
