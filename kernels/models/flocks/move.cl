// One step of an agent: its model, then all that the scene adds.
//
// The host lists the models in use as FOR_EACH_FLOCK_MODEL(X), with X(name, number, steers).
#include "kernels/models/flocks/landing.cl"

#define IS_MODEL(m, number) (MODELS_IN_USE == 1 || (m).flock->model == (number))

PARTICLE_PASS(move_agents) {
    mover m = mover_of(w, all, i);
    bool steers = false, drifts = false;
#define STEP(name, number, its_agents_steer)                                                       \
    if (IS_MODEL(m, number)) {                                                                     \
        name##_step(w, all, &m, (global const name##_keys *)m.flock->own);                         \
        steers = its_agents_steer;                                                                 \
        drifts = !its_agents_steer;                                                                \
    }
    FOR_EACH_FLOCK_MODEL(STEP)
#undef STEP
    if (steers) {
        steer_and_land(w, state, i, m);
    } else if (drifts) {
        m.swimming += m.acceleration * w->clock->dt;
        drift_and_land(w, state, i, m, (m.swimming + m.lag) * w->clock->dt);
    }
}
