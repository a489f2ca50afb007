#include "modifiers/emitters/emitters.h"

#include "models/fluid/fluid.h"
#include "modifiers/emitters/nozzle.h"
#include "scene/resolve.h"
#include "vector.h"

#include <inttypes.h>
#include <stdlib.h>

// Into one population.
typedef struct inflow {
    double total_room;  // the most particles that the devices and the domain hold
    u32 room;           // what other ranks leave of that
    float lead;         // how far in front of an opening they are born
    size_t step_births; // the most that a step of this batch can have
} inflow;

// Each counts from 1, and is 0 for the usual. Checkpoints store it.
typedef struct hose_load {
    u32 flock, material, tracer;
} hose_load;

typedef struct emitters_modifier {
    part base;
    emitter *items;       // the hose comes last
    size_t count;         // of the scene's
    shoal_pour_desc hose; // as it was last poured; zero if never
    hose_load load;
    inflow into[POPULATION_KINDS];
    bool domain_limits; // it holds less fluid than the device
    bool warned, warned_of_wall;

    u32 emitter_count; // with the hose, while that pours
    cl_mem emitters;
    cl_mem sites; // see nozzle_of
} emitters_modifier;

static const binding nozzles[] = {
    BIND_NUMBER(emitters_modifier, u32, emitter_count),
    BIND_BUFFER(emitters_modifier, emitter, emitters),
    {0},
};

static const binding inflows[] = {
    BIND_NUMBER(inflow, u32, room), BIND_NUMBER(inflow, float, lead), {0}};

#define SOURCE "kernels/modifiers/emitters/emit.cl"
static const pass plan_births = {"plan_births", SOURCE, .reads = "emitter_count room",
                                 .writes = "clock emitters"};
static const pass emit = {
    "emit", SOURCE, .reads = "clock env emitters emitter_count sites lead blank shape capacity",
    .writes = "state"};

static shoal_status plan(part *self, shoal_error *error) {
    const shoal_scene *scene = self->world->scene;
    const scene_emitters *given = emitters_in(scene);
    for (size_t i = 0; i < given->count; i++) {
        if (!nozzle_is_possible(scene, &given->items[i])) {
            return FAIL(error, SHOAL_BAD_INPUT,
                        "%s: the opening of emitter '%s' is thousands of spacings across",
                        scene->name, given->items[i].name);
        }
    }
    FOR_EACH_POPULATION (pop, self->world) {
        pop->planned_count += expected_emission(scene, pop->kind);
        pop->long_ids |= given->count > 0;
    }
    return SHOAL_OK;
}

static shoal_status create(part *self, shoal_error *error) {
    emitters_modifier *all = (emitters_modifier *)self;
    all->count = emitters_in(self->world->scene)->count;
    all->emitter_count = (u32)all->count;
    all->items = calloc(all->count + 1, sizeof(emitter));
    if (!all->items) {
        return FAIL_NO_MEMORY(error);
    }
    all->emitters =
        compute_upload(self->world->compute, all->items, (all->count + 1) * sizeof(emitter));
    return SHOAL_OK;
}

static void destroy(part *self) {
    emitters_modifier *all = (emitters_modifier *)self;
    bindings_release(self->world->compute, nozzles, all);
    compute_release(self->world->compute, &all->sites);
    free(all->items);
}

// ---- Configuring

static scene_emitter hose_as_emitter(const shoal_scene *scene, const shoal_pour_desc *pour) {
    scene_emitter hose = {.flock = scene->fluid.present ? SCENE_NONE : 0,
                          .material = scene->fluid.main_material,
                          .radius = pour->radius,
                          .speed = pour->speed,
                          .stop = INFINITY,
                          .rate = NAN};
    memcpy(hose.position, pour->position, (size_t)scene->dimensions * sizeof(double));
    memcpy(hose.direction, pour->direction, (size_t)scene->dimensions * sizeof(double));
    normalize3(hose.direction);
    return hose;
}

static bool can_pour(const shoal_scene *scene, const shoal_pour_desc *pour) {
    const scene_emitter hose = hose_as_emitter(scene, pour);
    const double length = length3(hose.direction);
    return length > 0 && hose.radius > 0 && hose.speed >= 0 &&
           isfinite(length + hose.radius + hose.speed + length3(hose.position)) &&
           nozzle_is_possible(scene, &hose);
}

static void upload_nozzles(emitters_modifier *all) {
    const world *w = all->base.world;
    scene_emitter hose = hose_as_emitter(w->scene, &all->hose);
    hose.flock = all->load.flock ? (int)all->load.flock - 1 : hose.flock;
    hose.material = all->load.material ? (int)all->load.material - 1 : hose.material;
    scene_parameter dye = {.value = 1};
    if (all->load.tracer) {
        dye.name = w->scene->fluid.tracers[all->load.tracer - 1].name;
        hose.tracers = (scene_numbers){&dye, 1};
    }
    text sites = {0};
    for (size_t i = 0; i < all->emitter_count; i++) {
        const scene_emitter *from = i < all->count ? &emitters_in(w->scene)->items[i] : &hose;
        nozzle *n = &all->items[i].nozzle;
        *n = nozzle_of(w, from, &sites);
        compute_write(w->compute, all->emitters, i * sizeof(emitter), n, sizeof *n);
        if (n->sites == 0 && from != &hose && !all->warned_of_wall) {
            all->warned_of_wall = true;
            world_warn(w,
                       "emitter '%s' opens into a wall or a solid, or outside a container, and so "
                       "emits nothing. Check its 'position' and its 'direction'",
                       from->name);
        }
    }
    compute_fill_from(w->compute, &all->sites, &sites);
}

// A closed tank takes no more than fills it. One with a piston may yet grow.
static double domain_room(const world *w) {
    const shapes *geometry = &solids_of(w)->shapes;
    bool rigid = true;
    for (size_t i = 0; i < w->scene->solid_count; i++) {
        rigid &= solid_is_fixed(geometry, i) || w->scene->solids[i].motion.kind == SCENE_FREE;
    }
    return rigid ? 1.01 * fluid_of(w)->room : INFINITY;
}

static void configure_fluid(emitters_modifier *all, population *pop) {
    const double room = domain_room(pop->world);
    inflow *into = &all->into[pop->kind];
    all->domain_limits = room < into->total_room;
    into->total_room = fmin(room, into->total_room);
    into->lead = (float)(pop->world->scene->fluid.spacing / 2);
    program_bind(&pop->program, "world", nozzles, all);
    program_hook(&pop->program, "CONSTRAINTS", "kernels/modifiers/emitters/nozzles.cl",
                 "held_by_nozzles");
    program_hook(&pop->program, "INFLOWS", "kernels/modifiers/emitters/nozzles.cl", "inflow_near");
}

static void configure(part *self) {
    emitters_modifier *all = (emitters_modifier *)self;
    upload_nozzles(all);
    FOR_EACH_POPULATION (pop, self->world) {
        program *p = &pop->program;
        all->into[pop->kind].total_room = population_total_room(pop);
        program_define(p, "EMITS_LAYERS", pop->kind == SHOAL_FLUID);
        program_include(p, "kernels/modifiers/emitters/emitter.h");
        program_bind(p, NULL, nozzles, all);
        program_bind(p, NULL, inflows, &all->into[pop->kind]);
        program_bind_one(p, NULL, (binding)BIND_BUFFER(emitters_modifier, float2, sites), all);
        PROGRAM_ADD(p, &plan_births, &emit);
        if (pop->kind == SHOAL_FLUID) {
            configure_fluid(all, pop);
        }
    }
}

static bool is_full(const fluid_model *f) {
    return !f->base.world->scene->fluid.drained && !f->particles->drained &&
           (double)f->particles->first_count > 0.98 * f->room;
}

static shoal_status find_load(const shoal_scene *scene, const char *name, hose_load *load,
                              shoal_error *error) {
    *load = (hose_load){0};
    if (!name || (scene->fluid.present && strcmp(name, "fluid") == 0)) {
        return SHOAL_OK;
    }
    load->material = (u32)(index_of_name(scene, "fluid.materials", name) + 1);
    load->flock = (u32)(index_of_name(scene, "flocks", name) + 1);
    load->tracer = (u32)(index_of_name(scene, "fluid.tracers", name) + 1);
    return load->material || load->flock || load->tracer
               ? SHOAL_OK
               : FAIL(error, SHOAL_BAD_INPUT, "no material, tracer or flock is named '%s'", name);
}

shoal_status emitters_check_load(const shoal_scene *scene, const char *name, shoal_error *error) {
    return find_load(scene, name, &(hose_load){0}, error);
}

shoal_status emitters_pour(const world *w, const shoal_pour_desc *pour, const char *of,
                           shoal_error *error) {
    emitters_modifier *all = world_part(w, &emitters_part);
    if (!pour) {
        all->emitter_count = (u32)all->count;
        return SHOAL_OK;
    }
    hose_load load;
    TRY(find_load(w->scene, of, &load, error));
    if (fluid_of(w) && !load.flock && is_full(fluid_of(w))) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "the fluid fills the scene, so there is no room to pour");
    }
    if (!can_pour(w->scene, pour)) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "pouring needs a direction, a radius of at most 2000 spacings, a speed of at "
                    "least 0 and finite numbers");
    }
    all->hose = *pour;
    all->load = load;
    all->emitter_count = (u32)all->count + 1;
    upload_nozzles(all);
    return engine_status(w->engine, error);
}

const shoal_pour_desc *emitters_hose(const world *w) {
    const emitters_modifier *all = world_part(w, &emitters_part);
    return all->emitter_count > all->count ? &all->hose : NULL;
}

// ---- Batches

// In `steps` steps, if the emitter is open during the next `batch` of them.
static double most_births(const engine *e, const nozzle *n, size_t batch, size_t steps) {
    const double longest = e->limits.longest_ticks;
    const bool opens = (double)n->start_ticks <= (double)e->now.ticks + (double)batch * longest &&
                       e->now.ticks < n->stop_ticks && n->layer_rate > 0;
    const double layers = n->layer_rate * (double)steps * longest * e->tick_seconds;
    return opens && batch > 0 ? floor(1.001 * layers + 1.001) * n->sites : 0;
}

// Grows the populations and their slots for what may be born.
static void prepare(part *self, size_t steps) {
    emitters_modifier *all = (emitters_modifier *)self;
    const engine *e = self->world->engine;
    FOR_EACH_POPULATION (pop, self->world) {
        double each = 0, total = 0;
        for (size_t i = 0; i < all->emitter_count; i++) {
            const nozzle *n = &all->items[i].nozzle;
            each += n->population == pop->kind ? most_births(e, n, steps, 1) : 0;
            total += n->population == pop->kind ? most_births(e, n, steps, steps) : 0;
        }
        all->into[pop->kind].room = population_room_left(pop, all->into[pop->kind].total_room);
        const double room = fmax(all->into[pop->kind].room, (double)pop->slots);
        all->into[pop->kind].step_births = (size_t)fmin(each, room);
        if (each > 0) {
            pop->slots = (size_t)fmin((double)pop->slots + total, room);
            pop->changing = true;
        }
        population_grow(pop, pop->slots, (size_t)room);
    }
}

static void emit_particles(part *self) {
    const emitters_modifier *all = (emitters_modifier *)self;
    FOR_EACH_POPULATION (pop, self->world) {
        if (all->into[pop->kind].step_births > 0) {
            program_run(&pop->program, &plan_births, ONE_ITEM);
            population_launch(pop, &emit, all->into[pop->kind].step_births);
            engine_stage(self->world->engine, "emit");
        }
    }
}

// Warns, once, where the device or the domain is full.
static void collect(part *self) {
    emitters_modifier *all = (emitters_modifier *)self;
    const engine *e = self->world->engine;
    if (all->warned || !e->now.emission_paused) {
        return;
    }
    all->warned = true;
    const population *pops = self->world->populations;
    const inflow *water = &all->into[SHOAL_FLUID];
    const bool in_domain =
        all->domain_limits && (double)(population_total(&pops[SHOAL_FLUID]) + water->step_births) >
                                  floor(water->total_room / 2);
    world_warn(self->world,
               "%s is full at %" PRIu64 " particles, so emitters pause until there is room. Add a "
               "sink or a 'stop', or %s",
               in_domain ? "the domain" : e->compute.traits.name,
               population_total(&pops[SHOAL_FLUID]) + population_total(&pops[SHOAL_AGENTS]),
               in_domain ? "open a side with domain.boundary" : "ask for fewer with -n");
}

// ---- Checkpoints

static void archive_hose(emitters_modifier *all, archive *a) {
    struct {
        shoal_pour_desc pour;
        float owed;
        u32 pours;
        hose_load load;
    } kept = {all->hose, all->items[all->count].owed, all->emitter_count > all->count, all->load};
    const shoal_scene *scene = all->base.world->scene;
    archive_struct(a, "hose", &kept, sizeof kept);
    if (archive_require(a,
                        kept.owed >= 0 && kept.owed < 1 && can_pour(scene, &kept.pour) &&
                            kept.load.tracer <= scene->fluid.tracer_count &&
                            kept.load.flock <= scene->flock_count &&
                            kept.load.material <= scene->fluid.material_count,
                        "hose")) {
        all->hose = kept.pour;
        all->load = kept.load;
        all->items[all->count].owed = kept.owed;
        all->emitter_count = (u32)all->count + (kept.pours != 0);
    }
}

// Of the scene's emitters, only what each one owes lasts from step to step.
static void archive_emitters(part *self, archive *a) {
    emitters_modifier *all = (emitters_modifier *)self;
    const size_t bytes = (all->count + 1) * sizeof(emitter);
    compute_read(self->world->compute, all->emitters, 0, all->items, bytes);
    for (size_t i = 0; i < all->count; i++) {
        float *owed = &all->items[i].owed;
        archive_array(a, "emitters", i, owed, sizeof *owed);
        archive_require(a, *owed >= 0 && *owed < 1, "emitters");
    }
    if (archive_holds(a, "hose", all->hose.radius > 0)) {
        archive_hose(all, a);
    }
    compute_write(self->world->compute, all->emitters, 0, all->items, bytes);
}

const part_type emitters_part = {
    .section = {emitters_keys, .settings_size = sizeof(scene_emitters),
                .resolve = emitters_resolve},
    .size = sizeof(emitters_modifier),
    .plan = plan,
    .create = create,
    .configure = configure,
    .prepare = prepare,
    .at[STAGE_EMIT] = emit_particles,
    .collect = collect,
    .archive = archive_emitters,
    .destroy = destroy,
    .beyond_ranks = works_over_ranks,
};
