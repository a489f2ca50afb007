// What a caller can learn of a simulation between steps.
#include "kernels/common/random.h"
#include "particles/inspect.h"
#include "simulation.h"

const shoal_state *shoal_state_of(const shoal_sim *sim) {
    return &sim->state;
}

shoal_status shoal_hash(shoal_sim *sim, uint64_t *hash, shoal_error *error) {
    *hash = 0;
    FOR_EACH_MODEL (m, sim) {
        *hash = mix_bits(*hash + population_hash(&m->particles));
    }
    return engine_status(&sim->engine, error);
}

shoal_status shoal_pack(shoal_sim *sim, shoal_kind kind, const shoal_field *fields,
                        size_t field_count, cl_mem out, shoal_error *error) {
    if (kind != SHOAL_FLUID && kind != SHOAL_AGENTS) {
        return FAIL(error, SHOAL_BAD_INPUT, "shoal_pack: %d is no kind of particle", (int)kind);
    }
    model *m = sim->models[kind];
    return m ? population_pack(&m->particles, fields, field_count, false, out, error) : SHOAL_OK;
}

void shoal_solid_pose(const shoal_sim *sim, size_t index, float matrix[16]) {
    solids_pose(&sim->solids, index, matrix);
}

const shoal_column *shoal_column_at(const shoal_sim *sim, size_t index) {
    return index < sim->probes.column_count ? &sim->probes.columns[index] : NULL;
}

void shoal_time_stages(shoal_sim *sim, bool on) {
    stages_switch(&sim->engine.stages, &sim->engine.compute, on);
}

const shoal_stage *shoal_stage_at(const shoal_sim *sim, size_t index) {
    const stage_timer *timer = &sim->engine.stages;
    return index < timer->stage_count ? &timer->stages[index] : NULL;
}

shoal_status shoal_count_pairs(shoal_sim *sim, uint64_t *pairs, shoal_error *error) {
    *pairs = 0;
    stepping_survey(sim);
    FOR_EACH_MODEL (m, sim) {
        *pairs += population_pairs(&m->particles);
    }
    return engine_status(&sim->engine, error);
}
