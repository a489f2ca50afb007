// Tracers on the device; see kernels/modifiers/tracers/.
#include "modifiers/tracers/tracers.h"

#include "kernels/modifiers/tracers/tracer.h"
#include "models/fluid/calibration.h"
#include "models/fluid/fluid.h"
#include "scene/tracers.h"
#include "vector.h"

typedef struct tracers_modifier {
    part base;
    u32 rounds;       // of diffusion in a step
    bool accelerated; // they are the stages of one Runge-Kutta-Legendre step
    diffusion_round spread;
    cl_mem tracers, held_tracers;
} tracers_modifier;

static const binding seen_by_hooks[] = {BIND_BUFFER(tracers_modifier, tracer, tracers), {0}};

static const binding own[] = {
    BIND_STRUCT(tracers_modifier, diffusion_round, spread),
    BIND_BUFFER(tracers_modifier, tracer_values, held_tracers),
    {0},
};

#define SOURCE "kernels/modifiers/tracers/diffusion.cl"
static const pass diffuse = {"diffuse", SOURCE,
                             .reads = "world fluid wall_table spread held_tracers",
                             .writes = "tracer_changes"};

// Euler's rounds make no new extremes. Where it would take more than this many, Legendre's stages
// do the work of their number squared, over two (Meyer, Balsara and Aslam 2014).
enum { MOST_PLAIN_ROUNDS = 16 };

static bool is_in(const shoal_scene *scene) {
    return scene->fluid.tracer_count > 0;
}

// A bit for each tracer that does.
static unsigned diffusing(const shoal_scene *scene) {
    unsigned bits = 0;
    for (size_t k = 0; k < scene->fluid.tracer_count; k++) {
        bits |= (unsigned)(scene->fluid.tracers[k].diffusivity > 0) << k;
    }
    return bits;
}

static shoal_status foresee(part *self, shoal_error *error) {
    (void)error;
    const shoal_scene *scene = self->world->scene;
    const size_t arrays = diffusing(scene) ? 1 + 2 * scene->fluid.tracer_count : 0;
    population_add_scratch(fluid_of(self->world)->particles,
                           (scratch_field[]){SCRATCH(float, tracer_changes, arrays), {0}});
    return SHOAL_OK;
}

void tracers_define(const shoal_scene *scene, program *p) {
    program_define(p, "TRACER_COUNT", scene->fluid.tracer_count);
    text_printf(&p->defines, "#define FOR_EACH_TRACER(X)");
    for (size_t k = 0; k < scene->fluid.tracer_count; k++) {
        text_printf(&p->defines, " X(%zu, state_%s)", k, scene->fluid.tracers[k].name);
    }
    text_printf(&p->defines, "\n");
}

static double longest_step(const world *w) {
    return engine_seconds(w->engine, w->engine->limits.longest_ticks);
}

// One that evens out the whole domain within a step leaves nothing for a higher one to do.
static double diffusivity_of(const world *w, const scene_tracer *t) {
    const vec3 diagonal = vec3_sub(vec3_of(w->scene->domain.max), vec3_of(w->scene->domain.min));
    return fmin(t->diffusivity, vec3_dot(diagonal, diagonal) / longest_step(w));
}

static u32 partners_of(const scene_fluid *fluid, const scene_tracer *t, size_t from) {
    u32 bits = 0;
    for (size_t to = 0; to < fluid->material_count; to++) {
        const bool are_liquids = !fluid->materials[from].gas && !fluid->materials[to].gas;
        bits |= (u32)(to == from || t->crosses == CROSSES_ALL ||
                      (t->crosses == CROSSES_LIQUIDS && are_liquids))
                << to;
    }
    return bits;
}

static void upload_tracers(tracers_modifier *m) {
    const world *w = m->base.world;
    text rows = {0};
    for (size_t k = 0; k < w->scene->fluid.tracer_count; k++) {
        const scene_tracer *t = &w->scene->fluid.tracers[k];
        tracer row = {(float)diffusivity_of(w, t), (float)t->background,
                      .expansion = (float)t->expansion};
        for (size_t from = 0; from < w->scene->fluid.material_count; from++) {
            row.partners[from] = partners_of(&w->scene->fluid, t, from);
        }
        text_append(&rows, &row, sizeof row);
    }
    compute_fill_from(w->compute, &m->tracers, &rows);
}

// A row for each solid and one for the domain, with NAN for what it does not hold. Returns whether
// any holds one.
static bool upload_held_values(tracers_modifier *m) {
    const shoal_scene *scene = m->base.world->scene;
    text rows = {0};
    bool any = false;
    for (size_t s = 0; s <= scene->solid_count; s++) {
        const scene_numbers given =
            s < scene->solid_count ? scene->solids[s].tracers : (scene_numbers){0};
        tracer_values row;
        for (size_t k = 0; k < MOST_TRACERS; k++) {
            row.of[k] = NAN;
        }
        for (size_t k = 0; k < given.count; k++) {
            row.of[scene_find_tracer(scene, given.items[k].name)] = (float)given.items[k].value;
            any = true;
        }
        text_append(&rows, &row, sizeof row);
    }
    compute_fill_from(m->base.world->compute, &m->held_tracers, &rows);
    return any;
}

// `fastest` is the highest rate of exchange, in those of the bulk.
static void plan_rounds(tracers_modifier *m, double fastest) {
    const world *w = m->base.world;
    wall_sums table[WALL_TABLE_ROWS];
    const kernel_scales scales =
        calibrate_kernel(w->scene, 2 * fluid_smoothing_length(w->scene), false, table);
    double diffusivity = 0;
    for (size_t k = 0; k < w->scene->fluid.tracer_count; k++) {
        diffusivity = fmax(diffusivity, diffusivity_of(w, &w->scene->fluid.tracers[k]));
    }
    const double bulk_rate = 2 * diffusivity * scales.gradient * scales.bulk_gradient;
    const double plain = fmax(ceil(fastest * bulk_rate * longest_step(w)), 1);
    m->accelerated = plain > MOST_PLAIN_ROUNDS;
    m->rounds = (u32)(m->accelerated ? ceil(sqrt(2 * plain)) : plain);
    m->spread.per_bulk = (float)(1 / scales.bulk_gradient);
}

static void configure_diffusion(tracers_modifier *m, population *pop) {
    program *p = &pop->program;
    const bool solids_hold = upload_held_values(m);
    plan_rounds(m, FASTEST_EXCHANGE * (1 + solids_hold));
    program_define(p, "DIFFUSING", diffusing(pop->world->scene));
    program_define(p, "SOLIDS_HOLD_TRACERS", solids_hold);
    program_bind(p, NULL, own, m);
    population_bind_scratch(pop, "tracer_changes", p, "world", "float", "tracer_changes");
    const unsigned arrays = 1 + 2 * (unsigned)pop->world->scene->fluid.tracer_count;
    population_add_halo(
        pop, (halo_field){"tracer_changes", "tracer_changes", arrays, (1U << arrays) - 1});
    PROGRAM_ADD(p, &diffuse);
    program_hook(p, "UPDATES", SOURCE, "diffused");
}

static void configure(part *self) {
    tracers_modifier *m = (tracers_modifier *)self;
    const shoal_scene *scene = self->world->scene;
    population *pop = fluid_of(self->world)->particles;
    program *p = &pop->program;
    tracers_define(scene, p);
    upload_tracers(m);
    program_include(p, "kernels/modifiers/tracers/tracer.h");
    program_bind(p, "world", seen_by_hooks, m);
    m->rounds = 0;
    if (diffusing(scene)) {
        configure_diffusion(m, pop);
    }
    bool expands = false;
    for (size_t k = 0; k < scene->fluid.tracer_count; k++) {
        expands |= scene->fluid.tracers[k].expansion != 0;
    }
    if (expands) {
        program_hook(p, "BODY_FORCES", "kernels/modifiers/tracers/buoyancy.cl",
                     "buoyancy_by_tracers");
    }
}

static void sense(part *self) {
    tracers_modifier *m = (tracers_modifier *)self;
    const double all = m->rounds;
    for (u32 done = 0; done < m->rounds; done++) {
        const double stage = done + 1;
        m->spread.share =
            (float)(m->accelerated ? (2 * stage - 1) / stage * 2 / (all * (all + 1)) : 1 / all);
        m->spread.inertia = (float)(m->accelerated ? (stage - 1) / stage : 0);
        m->spread.done = done;
        m->spread.left = m->rounds - 1 - done;
        population_pass(fluid_of(self->world)->particles, &diffuse);
    }
    if (m->rounds > 0) {
        engine_stage(self->world->engine, "tracers");
    }
}

static void destroy(part *self) {
    bindings_release(self->world->compute, seen_by_hooks, self);
    bindings_release(self->world->compute, own, self);
}

const part_type tracers_part = {
    .section = {tracers_keys, .group = "fluid", .declare = tracers_declare},
    .size = sizeof(tracers_modifier),
    .is_in = is_in,
    .foresee = foresee,
    .configure = configure,
    .at[STAGE_SENSE] = sense,
    .destroy = destroy,
    .beyond_ranks = works_over_ranks,
};
