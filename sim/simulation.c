// Making, changing and destroying a simulation.
#include "simulation.h"

#include "fluid/fluid.h"
#include "input/file.h"
#include "sizing.h"
#include "vector.h"

#include <stdlib.h>
#include <string.h>

static void describe_environment(engine *e) {
    double up[3] = {-e->scene->gravity[0], -e->scene->gravity[1], -e->scene->gravity[2]};
    if (normalize3(up) == 0) {
        up[1] = 1;
    }
    e->environment.gravity = device_vector(e->scene->gravity);
    e->environment.up = device_vector(up);
    e->environment.seed = e->scene->seed;
}

shoal_status simulation_configure(shoal_sim *sim, shoal_error *error) {
    describe_environment(&sim->engine);
    FOR_EACH_MODEL (m, sim) {
        TRY(m->type->configure(m, error));
    }
    TRY(time_step_configure(sim, error));
    solids_configure(&sim->solids);
    emitters_configure(&sim->emitters);
    return engine_status(&sim->engine, error);
}

static shoal_status create_model(shoal_sim *sim, shoal_kind kind, const population_size *size,
                                 const shoal_desc *desc, const shapes *all, shoal_error *error) {
    const model_links links = {desc,      all, &size->plan, &sim->solids, sim->models[SHOAL_FLUID],
                               &sim->rule};
    model *m = sim->models[kind] = calloc(1, size->type->size);
    if (!m) {
        return FAIL_NO_MEMORY(error);
    }
    m->type = size->type;
    m->particles = (population){.engine = &sim->engine, .kind = kind, .layout = size->layout};
    m->planned_particles = size->plan.grid.particles;
    return m->type->create(m, &links, error);
}

static shoal_status create_parts(shoal_sim *sim, const shoal_desc *desc, const shapes *all,
                                 bool place_particles, shoal_error *error) {
    engine *e = &sim->engine;
    scene_size size;
    TRY(size_scene(e->scene, all, &e->tuning, &size, error));
    TRY(size_fit(&size, &e->compute.traits, error));
    TRY(solids_create(&sim->solids, e, all, error));
    TRY(emitters_create(&sim->emitters, e, all, &size, error));
    for (int kind = 0; kind < POPULATION_KINDS; kind++) {
        if (size.of[kind].type) {
            TRY(create_model(sim, (shoal_kind)kind, &size.of[kind], desc, all, error));
        }
    }
    TRY(simulation_configure(sim, error));
    FOR_EACH_MODEL (m, sim) {
        if (place_particles) {
            population_reserve(&m->particles, size.of[m->particles.kind].plan.particles);
            TRY(m->type->place(m, all, error));
        }
    }
    if (e->scene->fluid.fill_count > 0 && size.of[SHOAL_FLUID].plan.particles == 0) {
        engine_warn(e, "fluid.fill makes no particles: each fill is too small, outside the domain "
                       "or a container, or within a solid");
    }
    return probes_create(&sim->probes, e, sim->models, all, &sim->solids, desc, error);
}

shoal_status simulation_assemble(const shoal_desc *desc, bool place_particles, shoal_sim **made,
                                 shoal_error *error) {
    if (!desc->scene || desc->sort > SHOAL_SORT_COUNTING) {
        return FAIL(error, SHOAL_BAD_INPUT, "a simulation needs a scene, and a sort that exists");
    }
    shoal_sim *sim = *made = calloc(1, sizeof *sim);
    if (!sim) {
        return FAIL_NO_MEMORY(error);
    }
    if (desc->rule_file) {
        TRY(file_read(desc->rule_file, MAX_RULE_BYTES, &sim->rule, error));
    }
    TRY(engine_open(&sim->engine, desc, error));
    shapes all = {0};
    shoal_status status = shapes_create(sim->engine.scene, &all, error);
    if (status == SHOAL_OK) {
        status = create_parts(sim, desc, &all, place_particles, error);
    }
    shapes_destroy(&all);
    return status;
}

shoal_status simulation_start(shoal_sim *sim, shoal_error *error) {
    engine *e = &sim->engine;
    compute_write(&e->compute, e->clock, 0, &e->now, sizeof e->now);
    stepping_rehearse(sim);
    return engine_status(e, error);
}

shoal_desc desc_of_size(const shoal_desc *given, size_t size) {
    shoal_desc desc = {0};
    if (given) {
        memcpy(&desc, given, size < sizeof desc ? size : sizeof desc);
    }
    return desc;
}

shoal_status shoal_create_sized(const shoal_desc *given, size_t desc_size, shoal_sim **sim,
                                shoal_error *error) {
    const shoal_desc desc = desc_of_size(given, desc_size);
    *sim = NULL;
    shoal_status status = simulation_assemble(&desc, true, sim, error);
    if (status == SHOAL_OK) {
        status = simulation_start(*sim, error);
    }
    if (status == SHOAL_OK) {
        probes_sample_now(&(*sim)->probes);
        status = engine_status(&(*sim)->engine, error);
    }
    if (status != SHOAL_OK) {
        shoal_destroy(*sim);
        *sim = NULL;
    }
    return status;
}

void shoal_destroy(shoal_sim *sim) {
    if (!sim) {
        return;
    }
    if (sim->engine.compute.queue) {
        clFinish(sim->engine.compute.queue);
    }
    probes_destroy(&sim->probes);
    FOR_EACH_MODEL (m, sim) {
        m->type->destroy(m);
        population_destroy(&m->particles);
        free(m);
    }
    emitters_destroy(&sim->emitters);
    solids_destroy(&sim->solids);
    compute_program_destroy(sim->clock_program);
    engine_close(&sim->engine);
    text_free(&sim->rule);
    free(sim);
}

shoal_status shoal_set(shoal_sim *sim, const char *key, const char *value, shoal_error *error) {
    engine *e = &sim->engine;
    shoal_scene *before = NULL;
    TRY(shoal_scene_copy(e->scene, &before, error));
    shoal_status status = shoal_scene_set(e->scene, key, value, error);
    if (status == SHOAL_OK) {
        const bool can_change = scene_key_is_live(before, key) || strcmp(key, "time.end") == 0 ||
                                strncmp(key, "view.", 5) == 0;
        status = can_change
                     ? simulation_configure(sim, error)
                     : FAIL(error, SHOAL_BAD_INPUT, "%s cannot change while a scene runs", key);
    }
    if (status == SHOAL_OK) {
        shoal_scene_destroy(before);
    } else {
        shoal_scene_destroy(e->scene);
        sim->state.scene = e->scene = before;
        simulation_configure(sim, NULL);
    }
    return status;
}

void shoal_set_sort(shoal_sim *sim, shoal_sort sort) {
    if (sort <= SHOAL_SORT_COUNTING) {
        sim->engine.sort = sort;
        stepping_look(sim);
    }
}

shoal_status shoal_touch(shoal_sim *sim, const shoal_touch_desc *touch, shoal_error *error) {
    engine *e = &sim->engine;
    e->environment.touch_radius = 0;
    if (!touch) {
        return SHOAL_OK;
    }
    double direction[3] = {touch->direction[0], touch->direction[1], touch->direction[2]};
    const double length = normalize3(direction);
    if (!(length > 0 && touch->radius > 0 &&
          isfinite(length + touch->radius + length3(touch->origin) + length3(touch->velocity)))) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "a touch needs a direction, a radius and finite numbers");
    }
    e->environment.touch_origin = device_point(e, touch->origin);
    e->environment.touch_direction = device_vector(direction);
    e->environment.touch_velocity = device_vector(touch->velocity);
    e->environment.touch_radius = (float)touch->radius;
    return SHOAL_OK;
}

shoal_status shoal_pour(shoal_sim *sim, const shoal_pour_desc *pour, shoal_error *error) {
    const model *m = sim->models[SHOAL_FLUID];
    if (pour && m && ((const fluid *)m)->closed) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "the fluid fills the scene, so there is no room to pour");
    }
    return emitters_pour(&sim->emitters, pour, error);
}
