#include "simulation/saved_state.h"

#include "core/saved_particles.h"
#include "input/limits.h"
#include "simulation/simulation.h"

// Positions are stored as they are on the device, so they mean nothing without it.
static void archive_origin(const world *w, archive *a) {
    double origin[3] = {w->origin[0], w->origin[1], w->origin[2]};
    archive_array(a, "origin", 0, origin, sizeof origin);
    archive_require(
        a, origin[0] == w->origin[0] && origin[1] == w->origin[1] && origin[2] == w->origin[2],
        "origin");
}

static void archive_clock(shoal_sim *sim, archive *a) {
    engine *e = &sim->engine;
    step_clock kept = e->now;
    FOR_EACH_POPULATION (pop, sim->world) {
        kept.population[pop->kind].count = (u32)fmin((double)population_total(pop), MAX_PARTICLES);
    }
    archive_struct(a, "clock", &kept, sizeof kept);
    e->now = archive_restores(a) ? kept : e->now;
    archive_struct(a, "tick", &e->tick_seconds, sizeof e->tick_seconds);
    bool sound = e->tick_seconds > 0 && isfinite(e->tick_seconds) && e->now.step_ticks > 0 &&
                 e->now.fault == FAULT_NONE;
    for (int kind = 0; kind < POPULATION_KINDS; kind++) {
        const particle_counts *those = &e->now.population[kind];
        sound = sound && those->born == 0 &&
                those->count <= (sim->world->populations[kind].model ? MAX_PARTICLES : 0);
    }
    archive_require(a, sound, "clock");
}

static shoal_status archive_simulation(shoal_sim *sim, archive *a) {
    archive_clock(sim, a);
    archive_origin(sim->world, a);
    division_archive(sim->world, a);
    FOR_EACH_POPULATION (pop, sim->world) {
        archive_particles(pop, a);
    }
    FOR_EACH_PART (p, sim->world) {
        if (a->earlier && p->type->inherit) {
            p->type->inherit(p, world_part(a->earlier, p->type), a);
        } else if (p->type->archive) {
            p->type->archive(p, a);
        }
    }
    return a->status != SHOAL_OK ? a->status : engine_status(&sim->engine, a->error);
}

static shoal_status save(shoal_sim *sim, archive *a) {
    return sim->engine.now.fault
               ? FAIL(a->error, SHOAL_UNSTABLE, "a simulation that became unstable cannot be saved")
               : archive_simulation(sim, a);
}

shoal_status state_save_world(shoal_sim *sim, const state_writer *writer, shoal_error *error) {
    return save(sim,
                &(archive){&sim->engine, .writer = writer, .stays_on_rank = true, .error = error});
}

shoal_status state_save(shoal_sim *sim, const state_writer *writer, shoal_error *error) {
    archive a = {&sim->engine, .writer = writer, .error = error};
    a.status = save(sim, &a);
    history_archive(sim, &a);
    return a.status;
}

shoal_status state_inherit(shoal_sim *sim, const world *earlier, const state_reader *reader,
                           shoal_error *error) {
    TRY(archive_simulation(sim, &(archive){&sim->engine, .reader = reader, .earlier = earlier,
                                           .stays_on_rank = earlier != NULL, .error = error}));
    TRY(world_configure(sim->world, error));
    return simulation_start(sim, error);
}

static shoal_status resume(const shoal_desc *desc, const state_reader *reader, shoal_sim **sim,
                           shoal_error *error) {
    TRY(simulation_assemble(desc, sim, error));
    archive a = {&(*sim)->engine, .reader = reader, .error = error};
    history_archive(*sim, &a);
    return a.status == SHOAL_OK ? state_inherit(*sim, NULL, reader, error) : a.status;
}

shoal_status state_resume(const shoal_desc *desc, const state_reader *reader, shoal_sim **sim,
                          shoal_error *error) {
    *sim = NULL;
    const shoal_status status = resume(desc, reader, sim, error);
    if (status != SHOAL_OK) {
        shoal_destroy(*sim);
        *sim = NULL;
    }
    return status;
}
