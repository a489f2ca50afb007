// Births: the first thing in a step, which appends particles to the state.
#include "kernels/core/clock.h"
#include "kernels/core/environment.h"
#include "kernels/core/random.h"
#include "kernels/core/tracers.cl"
#include "kernels/modifiers/emitters/emitter.h"
#include "kernels/primitives/grid/cells.cl"

INLINE float seconds_open(global const step_clock *clock, global const nozzle *n) {
    const ulong from = max(clock->ticks, n->start_ticks);
    const ulong to = min(clock->ticks + clock->step_ticks, n->stop_ticks);
    return clock->running && from < to ? clock->dt * ((float)(to - from) / clock->step_ticks) : 0;
}

// One work-item gives each emitter its slots and its ids. The population may grow to `room`.
PASS(plan_births) {
    global particle_counts *those = &clock->population[POPULATION];
    for (uint k = 0; k < emitter_count; k++) {
        global emitter *e = &emitters[k];
        if (e->nozzle.population != POPULATION) {
            continue;
        }
        const float passing = e->nozzle.layer_rate * seconds_open(clock, &e->nozzle);
        const float layers = floor(e->owed + passing);
        const ulong wanted = convert_uint_sat(layers) * (ulong)e->nozzle.sites;
        if (wanted > 0) {
            e->paused =
                those->active + wanted > room || (!LONG_IDS && clock->next_id + wanted > UINT_MAX);
            clock->emission_paused |= e->paused;
        }
        e->owed = e->owed + passing - layers;
        e->first_slot = those->active;
        e->first_id = clock->next_id;
        e->born = e->paused ? 0 : (uint)wanted;
        those->born += e->born;
        those->active += e->born;
        clock->next_id += e->born;
    }
}

// Places in the opening run from -1 to 1, sideways and upward.
INLINE float2 random_site(global const nozzle *n, dice d) {
    const float a = roll(&d), b = roll(&d);
    return n->round ? sqrt(a) * (float2)(cospi(2 * b), sinpi(2 * b)) : 2 * (float2)(a, b) - 1;
}

// A layer of fluid is born `lead` in front of the opening, and further on by the way that it would
// have come since. This is the emitter's k-th particle of a step.
INLINE float3 birthplace(global const emitter *e, uint k, float2 site, float lead, float dt) {
    global const nozzle *n = &e->nozzle;
    const float age = (e->owed + k / n->sites) / n->layer_rate - dt;
    return n->position + max(lead + n->speed * age, 0.0f) * n->direction +
           site.x * n->half_width * n->sideways + site.y * n->half_height * n->upward;
}

PASS(emit) {
    global const particle_counts *those = &clock->population[POPULATION];
    const uint slot = those->count + i;
    for (uint index = 0; index < emitter_count && slot < those->active; index++) {
        global const emitter *e = &emitters[index];
        global const nozzle *n = &e->nozzle;
        const uint k = slot - e->first_slot;
        if (n->population != POPULATION || k >= e->born) {
            continue;
        }
        const float2 site = EMITS_LAYERS
                                ? sites[n->first_site + k % n->sites]
                                : random_site(n, dice_for(env->seed, e->first_id + k, ULONG_MAX));
        particle p = new_particle_in(n->group, blank, e->first_id + k);
        p.position = wrapped_position(shape, birthplace(e, k, site, lead, clock->dt));
        p.velocity = n->speed * n->direction;
        store_particle(state, capacity, slot, with_tracers(p, BY_VALUE(n->tracers)));
    }
}
