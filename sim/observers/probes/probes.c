#include "observers/probes/probes.h"

#include "geometry/solids.h"
#include "models/bodies/bodies.h"
#include "models/fluid/lattice.h"
#include "models/fluid/settings.h"
#include "vector.h"

#include <stdlib.h>

static const binding bindings[] = {
    BIND_STRUCT(probes, probe_settings, settings),
    BIND_NUMBER(probes, u32, second_round),
    BIND_BUFFER(probes, probe, probes),
    BIND_BUFFER(probes, float, partial_sums),
    BIND_BUFFER(probes, float4, totals),
    BIND_BUFFER(probes, float4, maxima),
    BIND_BUFFER(probes, uint, histograms),
    BIND_BUFFER(probes, float4, rows),
    {0},
};

static const pass measure = {
    "measure", "kernels/observers/probes/measure.cl",
    .reads = "clock env shape state capacity solids settings probes second_round mass totals",
    .writes = "partial_sums histograms"};
static const pass add_few_parts = {"add_few_parts", "kernels/observers/probes/record.cl",
                                   .reads = "clock settings partial_sums",
                                   .writes = "totals maxima"};
static const pass record_probes = {"record_probes", "kernels/observers/probes/record.cl",
                                   .reads = "clock solids settings probes totals maxima tensions",
                                   .writes = "histograms rows"};

// ---- From the scene's probes to the device's

static probe_kind kind_of(const scene_probe *from) {
    static const probe_kind kinds[] = {
        [SCENE_PRESSURE] = PROBE_PRESSURE,     [SCENE_FLOW_VELOCITY] = PROBE_VELOCITY,
        [SCENE_HEIGHT] = PROBE_HEIGHT,         [SCENE_FRONT] = PROBE_FRONT,
        [SCENE_KINETIC_ENERGY] = PROBE_ENERGY, [SCENE_COUNT] = PROBE_ENERGY,
        [SCENE_POLARIZATION] = PROBE_HEADING,  [SCENE_ANGULAR_MOMENTUM] = PROBE_ROTATION,
        [SCENE_POSITION] = PROBE_CENTER,       [SCENE_FORCE] = PROBE_SOLID_FORCE,
        [SCENE_TORQUE] = PROBE_SOLID_TORQUE,   [SCENE_SUM] = PROBE_FIELD_SUM,
        [SCENE_MEAN] = PROBE_FIELD_SUM,        [SCENE_MIN] = PROBE_FIELD_MIN,
        [SCENE_MAX] = PROBE_FIELD_MAX,         [SCENE_DISCHARGE] = PROBE_DISCHARGE,
        [SCENE_RUN_UP] = PROBE_RUN_UP,         [SCENE_ORIENTATION] = PROBE_SOLID_TURN,
        [SCENE_TENSION] = PROBE_TENSION,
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
    return from->measure >= SCENE_SUM ? scene->fields[from->field.field].info.kinds
                                      : fluid | agents;
}

// A section at a side of the domain is moved in, until all of its weights lie among particles.
static vec3 place_of(const shoal_scene *scene, const scene_probe *from) {
    const double margin = SECTION_REACH * scene->fluid.spacing;
    vec3 at = vec3_of(from->at);
    for (int axis = 0; axis < 3 && from->measure == SCENE_DISCHARGE; axis++) {
        if (fabs(from->along[axis]) == 1) {
            at.at[axis] = fmin(fmax(at.at[axis], scene->domain.wall_low[axis] + margin),
                               scene->domain.wall_high[axis] - margin);
        }
    }
    return at;
}

// What looks for a surface or for a flow passes over gases, unless it names one.
static u32 materials_of(const shoal_scene *scene, const scene_probe *from) {
    const bool wants_liquid = from->measure == SCENE_HEIGHT || from->measure == SCENE_FRONT ||
                              from->measure == SCENE_RUN_UP || from->measure == SCENE_DISCHARGE;
    return from->of_material != SCENE_NONE ? 1U << from->of_material
           : wants_liquid                  ? scene_liquids(scene)
                                           : NO_INDEX;
}

static probe device_probe(const world *w, const scene_probe *from) {
    const probe_kind kind = kind_of(from);
    probe p = {
        .at = device_point(w, place_of(w->scene, from).at),
        .along = device_vector(from->along),
        .kind = kind,
        .populations = populations_of(from, kind, w->scene),
        .groups = {materials_of(w->scene, from), (u32)from->of_flock},
        .joint = (u32)from->of_joint,
        .solid = (u32)(kind >= PROBE_SOLID_POSITION ? from->of_solid : from->moves_with),
    };
    for (int axis = 0; axis < 3 && p.solid != NO_INDEX; axis++) {
        p.at.s[axis] -= solids_of(w)->items[p.solid].home.s[axis];
    }
    FOR_EACH_POPULATION (pop, w) {
        for (int k = 0; from->measure >= SCENE_SUM && k < (*probe_axes(w->scene, from) ? 3 : 1);
             k++) {
            const field_number number = {from->field.field,
                                         *probe_axes(w->scene, from) ? k : from->field.axis};
            p.field[pop->kind][k] = layout_quantity(&pop->layout, w->scene, number);
        }
    }
    return p;
}

// Returns how many of them need a histogram.
static size_t describe_probes(probes *p, text *items) {
    const world *w = p->base.world;
    const scene_probes *given = probes_in(w->scene);
    u32 heights = 0;
    for (const scene_probe *from = given->items; from < given->items + given->count; from++) {
        probe item = device_probe(w, from);
        if (probe_readings(from) == 2) {
            probe center = item;
            center.kind = PROBE_CENTER;
            text_append(items, &center, sizeof center);
        }
        item.histogram = item.kind == PROBE_HEIGHT ? heights++ : 0;
        text_append(items, &item, sizeof item);
        p->has_maxima |= IS_A_MAXIMUM(item.kind);
        const u32 rounds = item.kind == PROBE_ROTATION ? 2 : item.populations != 0;
        p->rounds = rounds > p->rounds ? rounds : p->rounds;
    }
    return heights;
}

// ---- Making and configuring

static bool is_in(const shoal_scene *scene) {
    return probes_in(scene)->count > 0;
}

static size_t row_size(const probes *p) {
    return sizeof(probe_row) + p->settings.count * sizeof(float4);
}

static shoal_status create(part *self, shoal_error *error) {
    probes *p = (probes *)self;
    compute *c = self->world->compute;
    const scene_probes *given = probes_in(self->world->scene);
    for (size_t i = 0; i < given->count; i++) {
        p->settings.count += (u32)probe_readings(&given->items[i]);
    }
    p->totals = compute_buffer(c, p->settings.count * sizeof(float4));
    p->maxima = compute_buffer(c, p->settings.count * sizeof(float4));
    p->rows = compute_watched_buffer(c, MAX_BATCH_STEPS * row_size(p));
    p->row_bytes = malloc(MAX_BATCH_STEPS * row_size(p));
    return p->row_bytes && columns_create(p) ? SHOAL_OK : FAIL_NO_MEMORY(error);
}

static void destroy(part *self) {
    probes *p = (probes *)self;
    bindings_release(self->world->compute, bindings, p);
    compute_release(self->world->compute, &p->bodies.largest_body);
    compute_release(self->world->compute, &p->bodies.rim_count);
    for (int kind = 0; kind < POPULATION_KINDS; kind++) {
        program_free(&p->of[kind].program);
    }
    program_free(&p->recorder);
    free(p->row_bytes);
    columns_destroy(p);
}

enum { FEW_PARTS = 128 }; // one work-item adds so many in less time than a launch takes

// The number of parts decides how sums round, so it follows the scene and not the moment.
static u32 parts_for(const probes *p) {
    const world *w = p->base.world;
    uint64_t most = 0;
    FOR_EACH_POPULATION (pop, w) {
        most = pop->planned_count > most ? pop->planned_count : most;
    }
    const uint64_t each = w->tuning.lanes == 1 ? 8 : 256;
    // A small scene needs no call of clprim, and so can share its launches.
    const u32 limit = world_is_small(w) && most < 256 * (uint64_t)FEW_PARTS ? FEW_PARTS : 131072;
    u32 parts = 16;
    while (parts * each < most && parts < limit && (size_t)parts * p->settings.count < 1 << 20) {
        parts *= 2;
    }
    return parts;
}

// A bin for each spacing across the domain, whichever way gravity comes to point, within 64 MiB.
static u32 bins_for(const shoal_scene *scene, size_t histograms) {
    const double across = distance3(scene->domain.max, scene->domain.min);
    return (u32)fmax(fmin(ceil(across / scene->fluid.spacing), 0x1p24 / (double)(histograms + 1)),
                     1024);
}

// The parts of a maximum start below every value, for a population that it does not cover.
static void make_sums(probes *p, const probe *items, size_t heights) {
    engine *e = p->base.world->engine;
    p->settings.parts = parts_for(p);
    p->settings.bins = bins_for(p->base.world->scene, heights);
    const size_t each = 4 * POPULATION_KINDS * (size_t)p->settings.parts;
    p->histogram_bytes = heights * (1 + p->settings.bins) * sizeof(u32);
    compute_fit(&e->compute, &p->partial_sums, p->settings.count * each * sizeof(float));
    for (size_t i = 0; i < p->settings.count && compute_ok(&e->compute); i++) {
        const float start = IS_A_MAXIMUM(items[i].kind) ? -INFINITY : 0;
        fill_words(&e->compute, e->primitives, p->partial_sums, i * each, each, &start);
    }
    compute_fit(&e->compute, &p->histograms, p->histogram_bytes);
    engine_zero(e, p->histograms, p->histogram_bytes);
}

static void follow_scene(probes *p) {
    const shoal_scene *scene = p->base.world->scene;
    double gravity[3], up[3], bottom = 0, top = 0;
    hydrostatic_up(scene, up);
    box_heights(scene->domain.min, scene->domain.max, up, &bottom, &top);
    hydrostatic_gravity(scene, gravity);
    p->settings.every_ticks =
        (u64)fmin(round(scene->probe_every / p->base.world->engine->tick_seconds), 0x1p62);
    p->settings.spacing = (float)scene->fluid.spacing;
    p->settings.radius = (float)(PROBE_RADIUS * scene->fluid.spacing);
    for (size_t i = 0; i < scene->fluid.material_count; i++) {
        p->settings.densities[i] = (float)scene->fluid.materials[i].density;
    }
    p->settings.bin_height = (float)fmax(scene->fluid.spacing, (top - bottom) / p->settings.bins);
    p->settings.hydrostatic_gravity = device_vector(gravity);
}

static void compile(probes *p, const population *pop) {
    measuring *m = &p->of[pop->kind];
    m->mass = (float)pop->particle_mass;
    program_begin(&m->program, &pop->world->engine->programs);
    program_define(&m->program, "MEASURES_FLUID", pop->kind == SHOAL_FLUID);
    program_define(&m->program, "MAIN_MATERIAL", (unsigned)pop->world->scene->fluid.main_material);
    population_describe(pop, &m->program);
    solids_bind(solids_of(pop->world), &m->program, NULL);
    program_bind(&m->program, NULL, bindings, p);
    program_bind_one(&m->program, NULL, (binding)BIND_NUMBER(measuring, float, mass), m);
    PROGRAM_ADD(&m->program, &measure);
    if (pop->kind == SHOAL_FLUID) {
        run_up_describe(p, &m->program);
    }
    program_build(&m->program);
}

static void compile_recorder(probes *p) {
    const world *w = p->base.world;
    program_begin(&p->recorder, &w->engine->programs);
    program_define(&p->recorder, "DIMENSIONS", (unsigned)w->scene->dimensions);
    clock_bind(w->engine, &p->recorder);
    solids_bind(solids_of(w), &p->recorder, NULL);
    bodies_bind_tensions(w, &p->recorder);
    program_bind(&p->recorder, NULL, bindings, p);
    PROGRAM_ADD(&p->recorder, &add_few_parts, &record_probes);
    program_build(&p->recorder);
}

static void configure(part *self) {
    probes *p = (probes *)self;
    text items = {0};
    const size_t heights = describe_probes(p, &items);
    if (items.data && !items.failed && p->settings.parts != parts_for(p)) {
        make_sums(p, (const probe *)items.data, heights);
    }
    compute_fill_from(self->world->compute, &p->probes, &items);
    follow_scene(p);
    FOR_EACH_POPULATION (pop, self->world) {
        compile(p, pop);
    }
    compile_recorder(p);
}

// ---- Sampling

static void reduce_parts(probes *p, clprim_op op, cl_mem out) {
    engine *e = p->base.world->engine;
    engine_check(e, clprim_reduce(e->primitives, &(clprim_reduce_desc){
                                                     .in = p->partial_sums,
                                                     .out = out,
                                                     .count = POPULATION_KINDS * p->settings.parts,
                                                     .batch = 4 * p->settings.count,
                                                     .type = CLPRIM_F32,
                                                     .op = op}));
}

static void observe(part *self) {
    probes *p = (probes *)self;
    engine *e = self->world->engine;
    if (!compute_ok(&e->compute)) {
        return;
    }
    for (p->second_round = 0; p->second_round < p->rounds; p->second_round++) {
        FOR_EACH_POPULATION (pop, self->world) {
            engine_run(e, &p->of[pop->kind].program, &measure,
                       (size_t)p->settings.count * p->settings.parts);
        }
        if (p->settings.parts <= FEW_PARTS) {
            engine_run(e, &p->recorder, &add_few_parts, 4 * (size_t)p->settings.count);
        } else {
            reduce_parts(p, CLPRIM_SUM, p->totals);
        }
        floats_agree(self->world, p->totals, 4 * (size_t)p->settings.count, RANKS_SUM);
    }
    if (p->has_maxima && p->settings.parts > FEW_PARTS) {
        reduce_parts(p, CLPRIM_MAX, p->maxima);
    }
    run_up_measure(p);
    floats_agree(self->world, p->maxima, p->has_maxima ? 4 * (size_t)p->settings.count : 0,
                 RANKS_MAX);
    sums_agree(self->world, &(shared_sums){&p->histograms, .bytes = p->histogram_bytes});
    engine_run(e, &p->recorder, &record_probes, p->settings.count);
    engine_stage(e, "probes");
}

static void take_rows(probes *p, size_t count) {
    compute *c = p->base.world->compute;
    compute_read(c, p->rows, 0, p->row_bytes, count * row_size(p));
    for (size_t i = 0; i < count && compute_ok(c); i++) {
        const probe_row *row = (const probe_row *)(p->row_bytes + i * row_size(p));
        if (row->sampled) {
            columns_take_row(p, row, (const float4 *)(row + 1));
        }
    }
}

static void report(part *self) {
    take_rows((probes *)self, self->world->engine->now.batch_step);
}

static void start(part *self) {
    probes *p = (probes *)self;
    p->settings.forced = true;
    observe(self);
    p->settings.forced = false;
    take_rows(p, 1);
}

static void archive_probes(part *self, archive *a) {
    probes *p = (probes *)self;
    if (archive_holds(a, "probes", true)) { // it lacks those added since
        archive_struct(a, "probes", p->tallies, p->column_count * sizeof *p->tallies);
    }
    columns_publish(p);
}

static void inherit(part *self, const part *earlier, archive *a) {
    probes *p = (probes *)self;
    const probes *old = (const probes *)earlier;
    p->reported_count = old ? old->reported_count : 0;
    for (size_t was = 0, i = 0; old && was < old->column_count && i < p->column_count; was++) {
        if (strcmp(old->columns[was].name, p->columns[i].name) == 0) {
            p->tallies[i++] = old->tallies[was];
        }
    }
    (void)a;
    columns_publish(p);
}

const part_type probes_part = {
    .section = {probes_keys, .settings_size = sizeof(scene_probes), .resolve = probes_resolve},
    .size = sizeof(probes),
    .is_in = is_in,
    .foresee = run_up_foresee,
    .create = create,
    .configure = configure,
    .start = start,
    .at[STAGE_OBSERVE] = observe,
    .report = report,
    .archive = archive_probes,
    .inherit = inherit,
    .destroy = destroy,
    .beyond_ranks = works_over_ranks,
};
