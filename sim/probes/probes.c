#include "probes/probes.h"

#include "fluid/lattice.h"
#include "fluid/settings.h"
#include "vector.h"

#include <stdlib.h>

static probe_kind kind_of(const scene_probe *from) {
    static const probe_kind kinds[] = {
        [SCENE_PRESSURE] = PROBE_PRESSURE,     [SCENE_FLOW_VELOCITY] = PROBE_VELOCITY,
        [SCENE_HEIGHT] = PROBE_HEIGHT,         [SCENE_FRONT] = PROBE_FRONT,
        [SCENE_KINETIC_ENERGY] = PROBE_ENERGY, [SCENE_COUNT] = PROBE_ENERGY,
        [SCENE_POLARIZATION] = PROBE_HEADING,  [SCENE_ANGULAR_MOMENTUM] = PROBE_ROTATION,
        [SCENE_POSITION] = PROBE_CENTER,       [SCENE_FORCE] = PROBE_SOLID_FORCE,
        [SCENE_TORQUE] = PROBE_SOLID_TORQUE,
    };
    const bool of_solid = from->measure == SCENE_POSITION && from->of_solid != SCENE_NONE;
    return of_solid ? PROBE_SOLID_POSITION : kinds[from->measure];
}

static u32 populations_of(const scene_probe *from, probe_kind kind, const shoal_scene *scene) {
    const u32 fluid = 1 << SHOAL_FLUID, agents = 1 << SHOAL_AGENTS;
    if (kind >= PROBE_SOLID_POSITION) {
        return 0;
    }
    if (from->of_fluid || from->of_flock != SCENE_NONE) {
        return from->of_fluid ? fluid : agents;
    }
    if (kind <= PROBE_FRONT) {
        return scene->fluid.present ? fluid : agents;
    }
    if (kind == PROBE_HEADING || kind == PROBE_ROTATION) {
        return scene->flock_count > 0 ? agents : fluid;
    }
    return fluid | agents;
}

// A gauge on a wall stays on it where the wall moves to fit the lattice.
static float3 gauge_point(const engine *e, const shapes *all, const double at[3]) {
    const scene_domain *domain = &e->scene->domain;
    double point[3];
    for (int axis = 0; axis < 3; axis++) {
        const bool within = at[axis] >= domain->min[axis] && at[axis] <= domain->max[axis];
        point[axis] =
            within ? fmin(fmax(at[axis], all->wall_low[axis]), all->wall_high[axis]) : at[axis];
    }
    return device_point(e, point);
}

static probe device_probe(const engine *e, const shapes *all, const solids *bodies,
                          const scene_probe *from) {
    const probe_kind kind = kind_of(from);
    probe p = {
        .at = kind == PROBE_PRESSURE || kind == PROBE_VELOCITY ? gauge_point(e, all, from->at)
                                                               : device_point(e, from->at),
        .along = device_vector(from->along),
        .kind = kind,
        .populations = populations_of(from, kind, e->scene),
        .flock = (u32)from->of_flock,
        .solid = (u32)(kind >= PROBE_SOLID_POSITION ? from->of_solid : from->moves_with),
    };
    for (int axis = 0; axis < 3 && p.solid != NO_INDEX; axis++) {
        p.at.s[axis] -= bodies->items[p.solid].pose.position.s[axis];
    }
    return p;
}

// Returns how many of them need a histogram.
static size_t describe_probes(probes *p, const shapes *all, const solids *bodies, probe *items) {
    const shoal_scene *scene = p->engine->scene;
    u32 heights = 0;
    for (size_t i = 0; i < scene->probe_count; i++) {
        probe item = device_probe(p->engine, all, bodies, &scene->probes[i]);
        if (probe_readings(&scene->probes[i]) == 2) {
            items[p->settings.count] = item;
            items[p->settings.count++].kind = PROBE_CENTER;
        }
        item.histogram = item.kind == PROBE_HEIGHT ? heights++ : 0;
        items[p->settings.count++] = item;
        p->has_front |= item.kind == PROBE_FRONT;
        p->has_second_round |= item.kind == PROBE_ROTATION;
    }
    return heights;
}

// The number of parts decides how sums round, so it follows the scene and not the moment.
static u32 parts_for(const probes *p) {
    uint64_t most = 0;
    for (int kind = 0; kind < POPULATION_KINDS; kind++) {
        const uint64_t planned = p->models[kind] ? p->models[kind]->planned_particles : 0;
        most = planned > most ? planned : most;
    }
    const uint64_t each = p->engine->tuning.lanes == 1 ? 32 : 256;
    u32 parts = 16;
    while (parts * each < most && parts < 32768 && (size_t)parts * p->settings.count < 1 << 20) {
        parts *= 2;
    }
    return parts;
}

// A bin for each spacing across the domain, whichever way gravity comes to point, within 64 MiB.
static u32 bins_for(const shoal_scene *scene, size_t histograms) {
    const double across =
        vec3_length(vec3_sub(vec3_of(scene->domain.max), vec3_of(scene->domain.min)));
    return (u32)fmax(fmin(ceil(across / scene->fluid.spacing), 0x1p24 / (double)(histograms + 1)),
                     1024);
}

static size_t row_size(const probes *p) {
    return sizeof(probe_row) + p->settings.count * sizeof(float4);
}

// A front's parts start below every position, for a population that it does not cover.
static void create_sums(probes *p, const probe *items) {
    engine *e = p->engine;
    const size_t each = 4 * POPULATION_KINDS * (size_t)p->settings.parts;
    p->partial_sums = compute_buffer(&e->compute, p->settings.count * each * sizeof(float));
    for (size_t i = 0; i < p->settings.count && compute_ok(&e->compute); i++) {
        const float start = items[i].kind == PROBE_FRONT ? -INFINITY : 0;
        engine_check(e, clprim_fill(e->primitives, &(clprim_fill_desc){.out = p->partial_sums,
                                                                       .out_offset = i * each,
                                                                       .count = each,
                                                                       .value = &start}));
    }
    p->totals = compute_buffer(&e->compute, p->settings.count * sizeof(float4));
    p->maxima = compute_buffer(&e->compute, p->settings.count * sizeof(float4));
}

shoal_status probes_create(probes *p, engine *e, model *const *models, const shapes *all,
                           const solids *bodies, const shoal_desc *desc, shoal_error *error) {
    *p = (probes){.engine = e, .models = models, .on_row = desc->on_probes};
    if (e->scene->probe_count == 0) {
        return SHOAL_OK;
    }
    probe *items = calloc(2 * e->scene->probe_count, sizeof *items);
    if (!items || !columns_create(p)) {
        free(items);
        return FAIL_NO_MEMORY(error);
    }
    const size_t heights = describe_probes(p, all, bodies, items);
    p->settings.bins = bins_for(e->scene, heights);
    const size_t histogram_bytes = heights * (1 + p->settings.bins) * sizeof(u32);
    p->settings.parts = parts_for(p);
    p->items = engine_upload(e, items, p->settings.count * sizeof *items);
    create_sums(p, items);
    free(items);
    p->histograms = compute_buffer(&e->compute, histogram_bytes);
    engine_zero(e, p->histograms, histogram_bytes);
    p->rows = compute_buffer(&e->compute, MAX_BATCH_STEPS * row_size(p));
    p->row_bytes = malloc(MAX_BATCH_STEPS * row_size(p));

    static const char *const files[] = {"kernels/common/shared.h",  "kernels/common/clock.h",
                                        "kernels/solids/solid.h",   "kernels/solids/distance.cl",
                                        "kernels/probes/probe.h",   "kernels/probes/place.cl",
                                        "kernels/probes/record.cl", NULL};
    p->program = engine_build(e, "#define DIMENSIONS 3\n", files, NULL, 0);
    return p->row_bytes ? engine_status(e, error) : FAIL_NO_MEMORY(error);
}

void probes_destroy(probes *p) {
    cl_mem *buffers[] = {&p->items,  &p->partial_sums, &p->totals,
                         &p->maxima, &p->histograms,   &p->rows};
    for (size_t i = 0; i < LENGTH_OF(buffers) && p->engine; i++) {
        compute_release(&p->engine->compute, buffers[i]);
    }
    compute_program_destroy(p->program);
    free(p->row_bytes);
    columns_destroy(p);
}

// Before each sample, since gravity is a live key.
static void follow_scene(probes *p) {
    const engine *e = p->engine;
    const shoal_scene *scene = e->scene;
    double gravity[3], up[3], bottom = 0, top = 0;
    hydrostatic_up(scene, up);
    box_heights(scene->domain.min, scene->domain.max, up, &bottom, &top);
    hydrostatic_gravity(scene, gravity);
    p->settings.every_ticks = (u64)fmin(round(scene->probe_every / e->tick_seconds), 0x1p62);
    p->settings.spacing = (float)scene->fluid.spacing;
    p->settings.radius = (float)(PROBE_RADIUS * scene->fluid.spacing);
    p->settings.rest_density = (float)scene->fluid.density;
    p->settings.bin_height = (float)fmax(scene->fluid.spacing, (top - bottom) / p->settings.bins);
    p->settings.hydrostatic_gravity = device_vector(gravity);
}

static void reduce_parts(probes *p, clprim_op op, cl_mem out) {
    engine *e = p->engine;
    engine_check(e, clprim_reduce(e->primitives, &(clprim_reduce_desc){
                                                     .in = p->partial_sums,
                                                     .out = out,
                                                     .count = POPULATION_KINDS * p->settings.parts,
                                                     .batch = 4 * p->settings.count,
                                                     .type = CLPRIM_F32,
                                                     .op = op}));
}

static void measure(probes *p, bool second_round) {
    for (int kind = 0; kind < POPULATION_KINDS; kind++) {
        model *m = p->models[kind];
        if (m) {
            LAUNCH_OVER(&m->particles, (size_t)p->settings.count * p->settings.parts, "measure",
                        ARG(p->settings), ARG(p->items), ARG_U32(second_round),
                        ARG_F32(m->particle_mass), ARG(p->totals), ARG(p->partial_sums),
                        ARG(p->histograms));
        }
    }
    reduce_parts(p, CLPRIM_SUM, p->totals);
}

void probes_enqueue(probes *p) {
    engine *e = p->engine;
    if (p->settings.count == 0 || !compute_ok(&e->compute)) {
        return;
    }
    follow_scene(p);
    measure(p, false);
    if (p->has_second_round) {
        measure(p, true);
    }
    if (p->has_front) {
        reduce_parts(p, CLPRIM_MAX, p->maxima);
    }
    LAUNCH(&e->compute, p->program, "record_probes", engine_range(e, p->settings.count),
           ARG(e->clock), ARG(p->settings), ARG(p->items), ARG(e->solids), ARG(p->totals),
           ARG(p->maxima), ARG(p->histograms), ARG(p->rows));
    engine_stage(e, "probes");
}

static void take_rows(probes *p, size_t count) {
    compute *c = &p->engine->compute;
    if (p->settings.count == 0) {
        return;
    }
    compute_read(c, p->rows, 0, p->row_bytes, count * row_size(p));
    for (size_t i = 0; i < count && compute_ok(c); i++) {
        const probe_row *row = (const probe_row *)(p->row_bytes + i * row_size(p));
        if (row->sampled) {
            columns_take_row(p, row, (const float4 *)(row + 1));
        }
    }
}

void probes_collect(probes *p) {
    take_rows(p, p->engine->now.batch_step);
}

void probes_sample_now(probes *p) {
    p->settings.forced = true;
    probes_enqueue(p);
    p->settings.forced = false;
    take_rows(p, 1);
}

void probes_archive(probes *p, archive *a) {
    archive_array(a, "probes", 0, p->tallies, p->column_count * sizeof *p->tallies);
    columns_publish(p);
}
