// What a caller can learn of a simulation between steps.
#include "core/inspect.h"
#include "geometry/solids.h"
#include "kernels/core/random.h"
#include "kernels/scene/tracers.h"
#include "models/bodies/bodies.h"
#include "observers/files/snapshot.h"
#include "observers/files/volumes.h"
#include "observers/probes/probes.h"
#include "simulation/paddles.h"
#include "simulation/ranks_report.h"
#include "simulation/simulation.h"

#include <string.h>

const shoal_state *shoal_state_of(const shoal_sim *sim) {
    return sim ? &sim->state : NULL;
}

double simulation_imbalance(const shoal_sim *sim) {
    return division_figures_of(sim->world).imbalance;
}

double simulation_halo_bytes(const shoal_sim *sim) {
    return division_figures_of(sim->world).halo_bytes;
}

static uint64_t poses_hash(const solids *all) {
    uint64_t hash = 0;
    for (size_t i = 0; i < all->solid_count; i++) {
        uint32_t words[16];
        float matrix[16];
        solids_pose(all, i, matrix);
        memcpy(words, matrix, sizeof words);
        for (size_t k = 0; k < LENGTH_OF(words); k++) {
            hash = mix_bits(hash + words[k]);
        }
    }
    return hash;
}

shoal_status shoal_hash(shoal_sim *sim, uint64_t *hash, shoal_error *error) {
    NEEDS_WORKING(sim, hash, error);
    *hash = 0;
    FOR_EACH_POPULATION (pop, sim->world) {
        *hash = mix_bits(*hash + population_hash(pop));
    }
    if (!scene_has_particles(sim->scene)) {
        *hash = poses_hash(solids_of(sim->world));
    }
    return engine_status(&sim->engine, error);
}

static bool plan_tracers(const population *pop, pack_plan *plan) {
    const shoal_scene *scene = pop->world->scene;
    if (plan->words + MOST_TRACERS > PACK_MAX_WORDS) {
        return false;
    }
    for (size_t k = 0; k < MOST_TRACERS; k++) {
        plan->columns[plan->words++] =
            k < scene->fluid.tracer_count
                ? layout_quantity(&pop->layout, scene,
                                  scene_find_number(scene, scene->fluid.tracers[k].name))
                : (quantity){.kind = QUANTITY_ZERO};
    }
    return true;
}

// Returns false for a field that is unknown, or has no room.
static bool plan_field(const population *pop, shoal_field wanted, pack_plan *plan) {
    static const char *const names[] = {
        [SHOAL_POSITION] = "position",
        [SHOAL_VELOCITY] = "velocity",
        [SHOAL_DENSITY] = "density",
        [SHOAL_PRESSURE] = "pressure",
        [SHOAL_ID] = "id",
        [SHOAL_FLOCK] = "group",
    };
    const shoal_scene *scene = pop->world->scene;
    const size_t index =
        (size_t)wanted < LENGTH_OF(names) ? scene_find_field(scene, names[wanted]) : NO_FIELD;
    if (index != NO_FIELD) {
        return layout_pack_field(&pop->layout, scene, index, plan);
    }
    if (wanted == SHOAL_TRACERS) {
        return plan_tracers(pop, plan);
    }
    if ((size_t)wanted > SHOAL_SHOWN || plan->words == PACK_MAX_WORDS) {
        return false;
    }
    plan->columns[plan->words++] =
        wanted == SHOAL_SHOWN && scene->shown.field != NO_FIELD
            ? layout_quantity(&pop->layout, scene, scene->shown)
            : (quantity){.kind = wanted == SHOAL_CELL ? QUANTITY_GRID_SLOT : QUANTITY_ZERO};
    return true;
}

shoal_status shoal_pack(shoal_sim *sim, shoal_kind kind, const shoal_field *fields,
                        size_t field_count, cl_mem out, shoal_error *error) {
    NEEDS_WORKING(sim, fields || field_count == 0, error);
    if (kind != SHOAL_FLUID && kind != SHOAL_AGENTS) {
        return FAIL(error, SHOAL_BAD_INPUT, "shoal_pack: %d is no kind of particle", (int)kind);
    }
    population *pop = &sim->world->populations[kind];
    if (!pop->model) {
        return SHOAL_OK;
    }
    pack_plan plan = {0};
    for (size_t i = 0; i < field_count; i++) {
        if (!plan_field(pop, fields[i], &plan)) {
            return FAIL(error, SHOAL_BAD_INPUT,
                        "shoal_pack: field %zu is unknown, or makes more than %d words", i,
                        PACK_MAX_WORDS);
        }
    }
    const size_t rows = sim->world->ranks ? sim->gathered.count : population_total(pop);
    const size_t needed = rows * plan.words * sizeof(cl_uint);
    if (compute_size_of(out) < needed) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "shoal_pack: the buffer holds %zu bytes of the %zu needed",
                    compute_size_of(out), needed);
    }
    if (sim->world->ranks) {
        gathering_pack(sim, kind, &plan, out);
    } else {
        population_pack(pop, &plan, NULL, out);
    }
    return engine_status(&sim->engine, error);
}

void shoal_solid_pose(const shoal_sim *sim, size_t index, float matrix[16]) {
    if (matrix) {
        solids_pose(sim ? solids_of(sim->world) : NULL, index, matrix);
    }
}

size_t simulation_paddles(shoal_sim *sim, paddle found[MOST_PADDLES]) {
    const solids *s = solids_of(sim->world);
    if (s->paddle_count > 0) {
        compute_read(sim->world->compute, s->solids, s->solid_count * sizeof(solid), found,
                     s->paddle_count * sizeof *found);
    }
    return s->paddle_count;
}

size_t shoal_joints_surface(shoal_sim *sim, shoal_vertex *vertices, size_t capacity) {
    text drawn = {0};
    const size_t count =
        sim && bodies_draw_joints(sim->world, &drawn, NULL) ? drawn.length / sizeof *vertices : 0;
    if (vertices && count > 0 && count <= capacity) {
        memcpy(vertices, drawn.data, drawn.length);
    }
    text_free(&drawn);
    return count;
}

const shoal_column *shoal_column_at(const shoal_sim *sim, size_t index) {
    const probes *all = sim ? world_part(sim->world, &probes_part) : NULL;
    return all && index < all->column_count ? &all->columns[index] : NULL;
}

void shoal_time_stages(shoal_sim *sim, bool on) {
    if (sim) {
        stages_switch(&sim->engine.stages, &sim->engine.compute, on);
    }
}

const shoal_stage *shoal_stage_at(const shoal_sim *sim, size_t index) {
    return sim && index < sim->engine.stages.stage_count ? &sim->engine.stages.stages[index] : NULL;
}

shoal_status shoal_count_pairs(shoal_sim *sim, uint64_t *pairs, shoal_error *error) {
    NEEDS_WORKING(sim, pairs, error);
    *pairs = 0;
    stepping_survey(sim);
    FOR_EACH_POPULATION (pop, sim->world) {
        *pairs += population_pairs(pop);
    }
    return engine_status(&sim->engine, error);
}

shoal_status shoal_snapshot_take(shoal_sim *sim, shoal_snapshot **snapshot, shoal_error *error) {
    NEEDS_WORKING(sim, snapshot, error);
    return snapshot_take(sim->world, snapshot, error);
}

shoal_status shoal_export(shoal_sim *sim, const char *path, shoal_error *error) {
    NEEDS_WORKING(sim, path, error);
    if (volume_writer_for(path) == write_vti) {
        stepping_survey(sim);
    }
    return (volume_writer_for(path) ? volume_export : particles_export)(sim->world, path, error);
}
