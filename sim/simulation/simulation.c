// Making, resetting and destroying a simulation.
#include "simulation/simulation.h"

#include "input/file.h"
#include "scene/store.h"
#include "simulation/sizing.h"

#include <stdlib.h>
#include <string.h>

shoal_desc desc_of_size(const shoal_desc *given, size_t size) {
    shoal_desc desc = {0};
    if (given) {
        memcpy(&desc, given, size < sizeof desc ? size : sizeof desc);
    }
    return desc;
}

shoal_status simulation_plan(const shoal_sim *sim, const caller *given, world **planned,
                             shoal_error *error) {
    TRY(world_plan(sim->scene, &sim->engine.tuning, given, planned, error));
    return size_fit(*planned, &sim->engine.compute.traits, sim->usable_bytes, error);
}

shoal_status caller_open(caller *c, const shoal_desc *desc, shoal_error *error) {
    *c = (caller){desc->on_warning, desc->on_probes, .user = desc->user, .ranks = desc->ranks};
    if (desc->rule_file) {
        TRY(file_read(desc->rule_file, MAX_RULE_BYTES, &c->rule, error));
        text_printf(&c->rule_path, "%s", desc->rule_file);
    }
    return SHOAL_OK;
}

void caller_close(caller *c) {
    text_free(&c->rule);
    text_free(&c->rule_path);
}

shoal_status simulation_plan_beside(engine *lender, const caller *given, double usable_bytes,
                                    shoal_scene *scene, shoal_sim **made, shoal_error *error) {
    shoal_sim *sim = *made = calloc(1, sizeof *sim);
    if (!sim) {
        shoal_scene_destroy(scene);
        return FAIL_NO_MEMORY(error);
    }
    sim->scene = scene;
    sim->usable_bytes = usable_bytes;
    engine_borrow(&sim->engine, lender);
    return simulation_plan(sim, given, &sim->world, error);
}

shoal_status simulation_assemble(const shoal_desc *desc, shoal_sim **made, shoal_error *error) {
    if (!desc->scene || desc->sort > SHOAL_SORT_COUNTING) {
        return FAIL(error, SHOAL_BAD_INPUT, "a simulation needs a scene, and a sort that exists");
    }
    shoal_sim *sim = *made = calloc(1, sizeof *sim);
    if (!sim) {
        return FAIL_NO_MEMORY(error);
    }
    TRY(caller_open(&sim->caller, desc, error));
    TRY(shoal_scene_copy(desc->scene, &sim->scene, error));
    TRY(check_same_scene(desc->ranks, sim->scene, &sim->caller.rule, error));
    TRY(engine_open(&sim->engine, desc, error));
    sim->usable_bytes = (double)ranks_reduce_one(
        desc->ranks, (int64_t)size_usable(&sim->engine.compute.traits), RANKS_MIN);
    TRY(simulation_plan(sim, &sim->caller, &sim->world, error));
    return world_create(sim->world, &sim->engine, error);
}

shoal_status simulation_start(shoal_sim *sim, shoal_error *error) {
    division_start(sim->world);
    clock_send(&sim->engine);
    (sim->engine.compute.pool ? stepping_survey : stepping_rehearse)(sim);
    return engine_status(&sim->engine, error);
}

static shoal_status begin(shoal_sim *sim, shoal_error *error) {
    TRY(world_place(sim->world, error));
    TRY(simulation_start(sim, error));
    CALL_EACH_PART(sim->world, start);
    return engine_status(&sim->engine, error);
}

shoal_status simulation_begin(shoal_sim *sim, shoal_error *error) {
    TRY(world_create(sim->world, &sim->engine, error));
    return begin(sim, error);
}

shoal_status shoal_create_sized(const shoal_desc *given, size_t desc_size, shoal_sim **sim,
                                shoal_error *error) {
    NEEDS(sim, error);
    const shoal_desc desc = desc_of_size(given, desc_size);
    *sim = NULL;
    shoal_status status = simulation_assemble(&desc, sim, error);
    status = status == SHOAL_OK ? begin(*sim, error) : status;
    if (status != SHOAL_OK) {
        shoal_destroy(*sim);
        *sim = NULL;
    }
    return status;
}

// The old world goes before the new one takes any of the device's memory.
static shoal_status replace_world(shoal_sim *sim, shoal_error *error) {
    world *planned = NULL;
    const shoal_status status = simulation_plan(sim, &sim->caller, &planned, error);
    world_destroy(status == SHOAL_OK ? sim->world : planned);
    TRY(status);
    sim->world = planned;
    sim->state.stepping_seconds = 0;
    sim->state.rebuilds = 0;
    history_clear(&sim->history);
    sim->batch_steps = 0;
    sim->warned_of_crowd = false;
    return simulation_begin(sim, error);
}

shoal_status shoal_reset(shoal_sim *sim, const shoal_scene *scene, shoal_error *error) {
    NEEDS_WORKING(sim, true, error);
    shoal_scene *other = NULL;
    TRY(scene ? shoal_scene_copy(scene, &other, error) : history_restart_scene(sim, &other, error));
    const world *before = sim->world;
    scenes_swap(sim->scene, other);
    const shoal_status status = replace_world(sim, error);
    if (status != SHOAL_OK) {
        scenes_swap(sim->scene, other);
    }
    if (status != SHOAL_OK && sim->world != before && replace_world(sim, NULL) != SHOAL_OK) {
        compute_fail(&sim->engine.compute, CL_INVALID_OPERATION,
                     "a reset failed, and left no scene to run");
    }
    shoal_scene_destroy(other);
    return status;
}

void shoal_destroy(shoal_sim *sim) {
    if (!sim) {
        return;
    }
    if (sim->engine.compute.queue && !sim->engine.compute.pool) {
        clFinish(sim->engine.compute.queue);
    }
    world_destroy(sim->world);
    engine_close(&sim->engine);
    shoal_scene_destroy(sim->scene);
    history_clear(&sim->history);
    caller_close(&sim->caller);
    free(sim);
}
