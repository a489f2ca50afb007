// Runs the user's own rule, which is compiled just before this file.

#if LONG_IDS
#define ID_AT(other, k) upsample(LANE_AT(uint, other.id_high, k), LANE_AT(uint, other.id, k))
#else
#define ID_AT(other, k) LANE_AT(uint, other.id, k)
#endif
#define VECTOR_AT(v, k)                                                                            \
    (float3)(LANE_AT(float, v.x, k), LANE_AT(float, v.y, k), LANE_AT(float, v.z, k))

// `origin` takes positions from the device's frame to the scene's.
PARTICLE_PASS(move_by_rule) {
    mover m = mover_of(w, all, i);
    const particle stored = m.self;
    global const flock *mine = m.flock;
    if (MODELS_IN_USE > 1 && mine->model != CUSTOM_MODEL) {
        return;
    }
    agent self = {stored.position + origin,
                  m.swimming,
                  id_of(stored),
                  flock_index(stored),
                  mine->radius,
                  w->clock->step,
                  parameters[flock_index(stored)],
                  dice_of(w, stored, DICE_FOR_RULE)};

    struct sums gathered = {0};
    const sight eyes = sight_of(&w->grid, stored, mine, EVERY_FLOCK);
    FOR_EACH_NEIGHBOUR (other, &w->grid, stored.position, eyes.radius) {
        const lane_mask seen = in_view(&eyes, &other) & (other.index != i);
        const lane distances = quick_sqrt(other.distance_squared);
        int chosen[LANES], count = 0; // listed first, which spares a CPU a branch for each lane
#pragma unroll
        for (int k = 0; k < LANES; k++) {
            chosen[count] = k;
            count += LANE_AT(int, seen, k) != 0;
        }
        for (int n = 0; n < count; n++) {
            const int k = LANES > 1 ? chosen[n] : 0;
            meet(self,
                 (other_agent){VECTOR_AT(other.offset, k), VECTOR_AT(other.velocity, k),
                               LANE_AT(float, distances, k), ID_AT(other, k),
                               FLOCK_OF(LANE_AT(uint, other.tag, k))},
                 &gathered);
        }
    }
    const float3 before = self.position;
    update(&self, gathered, w->clock->dt);

    const float3 plane = (float3)(1, 1, DIMENSIONS == 3);
    m.swimming = plane * self.velocity;
    drift_and_land(w, state, i, m, plane * (self.position - before));
}
