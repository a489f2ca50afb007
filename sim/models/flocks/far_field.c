#include "models/flocks/far_field.h"

#include "geometry/solids.h"
#include "models/flocks/settings.h"
#include "vector.h"

enum { LONGEST_PERIOD = 8 };

static const binding advising[] = {
    BIND_STRUCT(far_field, far_frame, frame),
    BIND_BUFFER(far_field, uint, zoom),
    BIND_BUFFER(far_field, far_advice, advice),
    {0},
};

static const binding building[] = {
    BIND_NUMBER(far_field, int, level),
    BIND_BUFFER(far_field, far_cell, tallies),
    BIND_BUFFER(far_field, far_cell, pyramids),
    BIND_BUFFER(far_field, float4, all_places), // the sum of far_cell.places over the flocks
    BIND_BUFFER(far_field, far_outlook, outlooks),
    BIND_BUFFER(far_field, far_impression, impressions),
    {0},
};

#define BUILD "kernels/models/flocks/far_build.cl"
#define STEER "kernels/models/flocks/far_steer.cl"
static const pass zoom_far_field = {"zoom_far_field", BUILD, .reads = "world frame",
                                    .writes = "zoom"};
static const pass tally_agents = {"tally_agents", BUILD, .reads = "world flocks frame zoom",
                                  .writes = "tallies"};
static const pass settle_tallies = {"settle_tallies", BUILD, .reads = "flocks frame zoom",
                                    .writes = "tallies pyramids"};
static const pass tally_solids = {"tally_solids", BUILD, .reads = "world frame zoom",
                                  .writes = "pyramids"};
static const pass coarsen_far_field = {"coarsen_far_field", BUILD, .reads = "level",
                                       .writes = "pyramids"};
static const pass find_outlooks = {"find_outlooks", STEER, .reads = "world pyramids",
                                   .writes = "all_places outlooks"};
static const pass survey_far_field = {
    "survey_far_field", STEER, .reads = "world flocks frame zoom pyramids all_places outlooks",
    .writes = "impressions"};
static const pass advise_flocks = {"advise_flocks", STEER,
                                   .reads = "world flocks rivals outlooks impressions",
                                   .writes = "zoom advice"};

// With `moving`, only those count that may move.
static bool has_solids(const shoal_scene *scene, const shapes *moving) {
    for (size_t i = 0; i < scene->solid_count; i++) {
        if (!scene->solids[i].container && !(moving && solid_is_fixed(moving, i))) {
            return true;
        }
    }
    return false;
}

// A lone flock in empty space has nothing to avoid.
static bool is_wanted(const shoal_scene *scene) {
    for (size_t i = 0; i < scene->flock_count; i++) {
        if (scene->flocks[i].long_range > 0) {
            return scene->flock_count > 1 || has_solids(scene, NULL);
        }
    }
    return false;
}

// Over all flocks.
static size_t fine_cells(const shoal_scene *scene) {
    return scene->flock_count * far_cells_before(1, scene->dimensions);
}

static size_t pyramid_bytes(const shoal_scene *scene) {
    return (scene->flock_count + 1) * sizeof(far_cell) *
           far_cells_before(FAR_LEVELS(scene->dimensions), scene->dimensions);
}

static size_t outlook_bytes(const shoal_scene *scene) {
    return scene->flock_count > HEEDED_FLOCKS
               ? far_cells_before(1, scene->dimensions) * sizeof(far_outlook)
               : 0;
}

size_t far_field_bytes(const shoal_scene *scene) {
    const size_t each = sizeof(far_cell) + sizeof(far_impression) + sizeof(far_advice);
    return is_wanted(scene) ? fine_cells(scene) * each + pyramid_bytes(scene) + outlook_bytes(scene)
                            : 0;
}

static void frame_domain(far_field *far, const world *w) {
    const scene_domain *domain = &w->scene->domain;
    double center[3] = {0}, size[3] = {1, 1, 1}, growth[3] = {0};
    for (int axis = 0; axis < w->scene->dimensions; axis++) {
        const scene_boundary *sides = domain->boundary[axis];
        center[axis] = (domain->min[axis] + domain->max[axis]) / 2;
        size[axis] = domain->max[axis] - domain->min[axis];
        growth[axis] = sides[0] == SCENE_UNBOUNDED || sides[1] == SCENE_UNBOUNDED ||
                       (sides[0] == SCENE_WALL &&
                        !solid_is_fixed(&solids_of(w)->shapes, w->scene->solid_count));
    }
    far->frame = (far_frame){device_point(w, center), device_vector(size), device_vector(growth)};
    far->zooms = length3(growth) > 0;
}

// No agent moves more than a quarter of a cell, or its own radius twice, between two fields.
static uint64_t period_of(const shoal_scene *scene, double step) {
    double cell = INFINITY, steps = LONGEST_PERIOD;
    for (int axis = 0; axis < scene->dimensions; axis++) {
        cell = fmin(cell, ldexp(scene->domain.max[axis] - scene->domain.min[axis],
                                -FAR_LEVELS(scene->dimensions)));
    }
    FOR_EACH_FLOCK (f, scene) {
        steps = fmin(steps, fmin(cell / 4, 2 * f->radius) / (flock_cruise_speed(scene, f) * step));
    }
    return (uint64_t)fmax(steps, 1);
}

static void make_buffers(far_field *far, const world *w) {
    const size_t cells = fine_cells(w->scene);
    compute_fit(w->compute, &far->zoom, ZOOMS * sizeof(cl_uint));
    compute_fit(w->compute, &far->tallies, cells * sizeof(far_cell));
    compute_fit(w->compute, &far->pyramids, pyramid_bytes(w->scene));
    compute_fit(w->compute, &far->all_places,
                far_cells_before(1, w->scene->dimensions) * sizeof(float4));
    compute_fit(w->compute, &far->outlooks, outlook_bytes(w->scene));
    compute_fit(w->compute, &far->impressions, cells * sizeof(far_impression));
    compute_fit(w->compute, &far->advice, cells * sizeof(far_advice));
    engine_zero(w->engine, far->zoom, ZOOMS * sizeof(cl_uint));
    engine_zero(w->engine, far->tallies, cells * sizeof(far_cell));
    engine_zero(w->engine, far->advice, cells * sizeof(far_advice));
}

void far_field_configure(far_field *far, population *agents) {
    const world *w = agents->world;
    const shoal_scene *scene = w->scene;
    if (is_wanted(scene) && !far->in_use) {
        make_buffers(far, w);
    }
    far->period = period_of(scene, auto_or(scene->time_step, flocks_step(scene)));
    far->in_use = is_wanted(scene);
    far->has_solids = far->in_use && has_solids(scene, NULL);
    far->solids_move = has_solids(scene, &solids_of(w)->shapes);
    far->solids_tallied = false;
    frame_domain(far, w);

    program *p = &agents->program;
    program_define(p, "FAR_FIELD", far->in_use);
    program_define(p, "FAR_SOLIDS", far->has_solids);
    program_define(p, "FAR_ZOOMS", far->in_use && far->zooms);
    program_include(p, "kernels/models/flocks/far_field.h");
    program_bind(p, "society", advising, far->in_use ? far : NULL);
    if (far->in_use) {
        program_bind(p, NULL, advising, far);
        program_bind(p, NULL, building, far);
        PROGRAM_ADD(p, &zoom_far_field, &tally_agents, &settle_tallies, &tally_solids,
                    &coarsen_far_field, &find_outlooks, &survey_far_field, &advise_flocks);
    }
}

static void fill_finest_level(far_field *far, population *agents) {
    const world *w = agents->world;
    if (far->zooms) {
        engine_zero(w->engine, far->zoom, sizeof(cl_uint));
        population_launch(agents, &zoom_far_field, agents->slots);
        maximum_agree(w, far->zoom);
    }
    population_launch(agents, &tally_agents, agents->slots);
    sums_agree(w, &(shared_sums){&far->tallies, .bytes = fine_cells(w->scene) * sizeof(far_cell)});
    population_launch(agents, &settle_tallies, fine_cells(w->scene));
    if (far->has_solids && (!far->solids_tallied || far->solids_move || far->zooms)) {
        population_launch(agents, &tally_solids, far_cells_before(1, w->scene->dimensions));
        far->solids_tallied = true;
    }
}

void far_field_update(far_field *far, population *agents) {
    const world *w = agents->world;
    const shoal_scene *scene = w->scene;
    // Its steps are not all alike, so they cannot be replayed.
    if (!far->in_use || !compute_is_live(w->compute) || w->engine->queued_step % far->period != 0 ||
        engine_retakes(w->engine)) {
        return;
    }
    fill_finest_level(far, agents);
    for (far->level = 1; far->level < FAR_LEVELS(scene->dimensions); far->level++) {
        const size_t cells = far_cells_before(far->level + 1, scene->dimensions) -
                             far_cells_before(far->level, scene->dimensions);
        population_launch(agents, &coarsen_far_field,
                          (scene->flock_count + far->has_solids) * cells * FAR_CELL_WORDS / 4);
    }
    population_launch(agents, &find_outlooks, far_cells_before(1, scene->dimensions));
    population_launch(agents, &survey_far_field, fine_cells(scene));
    population_launch(agents, &advise_flocks, fine_cells(scene));
    engine_stage(w->engine, "far field");
}

void far_field_archive(far_field *far, const shoal_scene *scene, archive *a) {
    if (far->in_use) {
        archive_buffer(a, "far field zoom", far->zoom, ZOOMS * sizeof(cl_uint));
        archive_buffer(a, "far field advice", far->advice, fine_cells(scene) * sizeof(far_advice));
    }
}

void far_field_destroy(far_field *far, compute *c) {
    bindings_release(c, advising, far);
    bindings_release(c, building, far);
}
