#include "flock/far_field.h"

#include "vector.h"

enum { ZOOM_SAMPLES = 1024, LONGEST_PERIOD = 8 };

static bool has_solids(const shoal_scene *scene, bool moving_only) {
    for (const scene_solid *s = scene->solids; s < scene->solids + scene->solid_count; s++) {
        if (!s->container && (!moving_only || s->motion.kind != SCENE_FIXED)) {
            return true;
        }
    }
    return false;
}

// A lone flock in empty space has nothing to avoid.
static bool is_wanted(const shoal_scene *scene) {
    for (size_t i = 0; i < scene->flock_count; i++) {
        if (scene->flocks[i].long_range > 0) {
            return scene->flock_count > 1 || has_solids(scene, false);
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

static size_t impression_bytes(const shoal_scene *scene) {
    return fine_cells(scene) * sizeof(far_impression) +
           far_cells_before(1, scene->dimensions) * sizeof(far_outlook);
}

size_t far_field_bytes(const shoal_scene *scene) {
    const size_t each = sizeof(far_cell) + sizeof(far_advice);
    return is_wanted(scene)
               ? fine_cells(scene) * each + pyramid_bytes(scene) + impression_bytes(scene)
               : 0;
}

static void frame_domain(far_field *far, const engine *e) {
    const scene_domain *domain = &e->scene->domain;
    double center[3] = {0}, size[3] = {1, 1, 1}, growth[3] = {0};
    for (int axis = 0; axis < e->scene->dimensions; axis++) {
        const scene_boundary *sides = domain->boundary[axis];
        center[axis] = (domain->min[axis] + domain->max[axis]) / 2;
        size[axis] = domain->max[axis] - domain->min[axis];
        growth[axis] = sides[0] == SCENE_UNBOUNDED || sides[1] == SCENE_UNBOUNDED ||
                       (sides[0] == SCENE_WALL && domain->motion.kind != SCENE_FIXED);
    }
    far->frame = (far_frame){device_point(e, center), device_vector(size), device_vector(growth)};
    far->zooms = length3(growth) > 0;
}

// No agent moves more than a quarter of a cell, or its own radius twice, between two fields.
static uint64_t period_of(const shoal_scene *scene, double step) {
    double cell = INFINITY, steps = LONGEST_PERIOD;
    for (int axis = 0; axis < scene->dimensions; axis++) {
        cell = fmin(cell, ldexp(scene->domain.max[axis] - scene->domain.min[axis],
                                -FAR_LEVELS(scene->dimensions)));
    }
    for (const scene_flock *f = scene->flocks; f < scene->flocks + scene->flock_count; f++) {
        steps = fmin(steps, fmin(cell / 4, 2 * f->radius) / (flock_cruise_speed(scene, f) * step));
    }
    return (uint64_t)fmax(steps, 1);
}

static void make_buffers(far_field *far, engine *e) {
    const size_t cells = fine_cells(e->scene);
    engine_fit(e, &far->zoom, ZOOMS * sizeof(cl_uint));
    engine_fit(e, &far->tallies, cells * sizeof(far_cell));
    engine_fit(e, &far->pyramids, pyramid_bytes(e->scene));
    engine_fit(e, &far->impressions, impression_bytes(e->scene));
    engine_fit(e, &far->advice, cells * sizeof(far_advice));
    engine_zero(e, far->zoom, ZOOMS * sizeof(cl_uint));
    engine_zero(e, far->tallies, cells * sizeof(far_cell));
    engine_zero(e, far->advice, cells * sizeof(far_advice));
}

void far_field_configure(far_field *far, engine *e, double step, text *defines) {
    const shoal_scene *scene = e->scene;
    if (is_wanted(scene) && !far->in_use) {
        make_buffers(far, e);
    }
    far->period = period_of(scene, step);
    far->in_use = is_wanted(scene);
    far->has_solids = far->in_use && has_solids(scene, false);
    far->solids_move = has_solids(scene, true);
    far->solids_sketched = false;
    frame_domain(far, e);
    text_printf(defines, "#define FAR_FIELD %d\n#define FAR_SOLIDS %d\n#define FAR_ZOOMS %d\n",
                far->in_use, far->has_solids, far->in_use && far->zooms);
}

#define FAR_PASS(items, kernel, ...)                                                               \
    LAUNCH_OVER(pop, items, kernel, ARG(table), ARG(far->frame), ARG(far->zoom), __VA_ARGS__)

static void fill_finest_level(far_field *far, population *pop, cl_mem table) {
    engine *e = pop->engine;
    if (far->zooms) {
        engine_zero(e, far->zoom, sizeof(cl_uint));
        FAR_PASS(ZOOM_SAMPLES, "zoom_far_field", ARG_U32(ZOOM_SAMPLES));
    }
    FAR_PASS(pop->slots, "tally_agents", ARG(far->tallies));
    FAR_PASS(fine_cells(e->scene), "settle_tallies", ARG(far->tallies), ARG(far->pyramids));
    if (far->has_solids && (!far->solids_sketched || far->solids_move || far->zooms)) {
        FAR_PASS(far_cells_before(1, e->scene->dimensions), "sketch_solids", ARG(far->pyramids));
        far->solids_sketched = true;
    }
}

void far_field_update(far_field *far, population *pop, cl_mem table, cl_mem rivals) {
    if (!far->in_use || pop->engine->queued_step % far->period != 0) {
        return;
    }
    const shoal_scene *scene = pop->engine->scene;
    fill_finest_level(far, pop, table);
    for (int level = 1; level < FAR_LEVELS(scene->dimensions); level++) {
        const size_t cells = far_cells_before(level + 1, scene->dimensions) -
                             far_cells_before(level, scene->dimensions);
        FAR_PASS((scene->flock_count + far->has_solids) * cells * FAR_CELL_WORDS / 4,
                 "coarsen_far_field", ARG_U32(level), ARG(far->pyramids));
    }
    FAR_PASS(far_cells_before(1, scene->dimensions), "find_outlooks", ARG(far->pyramids),
             ARG(far->impressions));
    FAR_PASS(fine_cells(scene), "survey_far_field", ARG(far->pyramids), ARG(far->impressions));
    FAR_PASS(fine_cells(scene), "advise_flocks", ARG(rivals), ARG(far->impressions),
             ARG(far->advice));
    engine_stage(pop->engine, "far field");
}

void far_field_archive(far_field *far, archive *a) {
    if (far->in_use) {
        archive_buffer(a, "far field zoom", far->zoom, ZOOMS * sizeof(cl_uint));
        archive_buffer(a, "far field advice", far->advice,
                       fine_cells(a->engine->scene) * sizeof(far_advice));
    }
}

void far_field_destroy(far_field *far, compute *c) {
    cl_mem *buffers[] = {&far->zoom, &far->tallies, &far->pyramids, &far->impressions,
                         &far->advice};
    for (size_t i = 0; i < LENGTH_OF(buffers); i++) {
        compute_release(c, buffers[i]);
    }
}
