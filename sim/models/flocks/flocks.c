#include "models/flocks/flocks.h"

#include "core/inspect.h"
#include "geometry/solids.h"
#include "models/flocks/far_field.h"
#include "models/flocks/features.h"
#include "models/flocks/fish.h"
#include "models/flocks/rule.h"
#include "models/flocks/settings.h"
#include "models/flocks/spawn.h"
#include "models/flocks/wide.h"

#include <stdlib.h>

typedef struct flocks {
    part base;
    population *agents;
    bool has_built_in_models;
    u32 *sizes; // of the flocks, at the start or after the last edit; they stop at UINT32_MAX
    wide_grid wide;
    far_field far;
    fish fish;
    rule rule;

    cl_mem flocks, waypoints, rivals;
} flocks;

static const population_type agents_type = {
    .name = "flocks",
    .size_key = "flocks",
    .cure = "Try a shorter time.step or weaker rules; in a rule of your own, look for a division "
            "by zero",
};

static const binding tables[] = {
    BIND_BUFFER(flocks, flock, flocks),
    BIND_BUFFER(flocks, float4, waypoints),
    BIND_BUFFER(flocks, rival, rivals),
    {0},
};

static const pass move_agents = {"move_agents", "kernels/models/flocks/move.cl",
                                 .reads = "world society", .writes = "state", .unshared = "state"};

// ---- Planning

static bool is_in(const shoal_scene *scene) {
    return scene->flock_count > 0;
}

static shoal_status plan(part *self, shoal_error *error) {
    flocks *f = (flocks *)self;
    const shoal_scene *scene = self->world->scene;
    uint64_t count = 0;
    for (size_t i = 0; i < scene->flock_count; i++) {
        count += scene->flocks[i].count;
    }
    f->agents = population_adopt(self, SHOAL_AGENTS, &agents_type, count);
    TRY(rule_plan(&f->rule, f->agents, error));
    return SHOAL_OK;
}

// An agent's claim is settled by those who claim the same, and by whom else they see.
static double ghost_reach(const flocks *f, const reaches *r) {
    double reach = 0;
    for (size_t i = 0; i < r->scene->flock_count; i++) {
        reach = fmax(reach, r->scene->flocks[i].radius);
    }
    return fmax(fmax(r->main.longest_radius, r->wide.longest_radius),
                f->rule.has_claims ? 3 * r->main.longest_radius : reach);
}

static shoal_status foresee(part *self, shoal_error *error) {
    flocks *f = (flocks *)self;
    const shoal_scene *scene = self->world->scene;
    for (size_t i = 0; i < scene->flock_count; i++) {
        const scene_flock *given = &scene->flocks[i];
        if (i >= MOST_FLOCKS || given->waypoint_count > MOST_WAYPOINTS) {
            return FAIL(error, SHOAL_BAD_INPUT,
                        "%s: flock '%s': a scene has at most %d flocks, of %d waypoints each",
                        scene->name, given->name, MOST_FLOCKS, MOST_WAYPOINTS);
        }
        const double step = flock_step(scene, given);
        TRY(world_limit_step(self->world, f->agents, (step_limits){step, step, 0},
                             flock_unstable_step(given), error));
    }
    const reaches r = reaches_of(scene, f->agents->planned_count);
    f->agents->needs = r.main;
    f->agents->reach = ghost_reach(f, &r);
    f->agents->bytes_once = far_field_bytes(scene);
    wide_foresee(f->agents, &r);
    fish_foresee(&f->fish, f->agents, rule_sounds_water(&f->rule));
    return SHOAL_OK;
}

static const char *beyond_ranks(const part *self) {
    const flocks *f = (const flocks *)self;
    const shoal_scene *scene = self->world->scene;
    FOR_EACH_FLOCK (one, scene) {
        if (one->k_nearest > 0) {
            return "k_nearest, whose search has no bound,";
        }
    }
    return f->fish.sounds ? "a rule's water.depth, whose search climbs to the surface," : NULL;
}

static shoal_status create(part *self, shoal_error *error) {
    flocks *f = (flocks *)self;
    const shoal_scene *scene = self->world->scene;
    f->sizes = calloc(scene->flock_count, sizeof *f->sizes);
    for (size_t i = 0; i < scene->flock_count && f->sizes; i++) {
        f->sizes[i] = (u32)fmin((double)scene->flocks[i].count, UINT32_MAX);
    }
    return f->sizes ? rule_open(&f->rule, self->world, error) : FAIL_NO_MEMORY(error);
}

// ---- Configuring

static entries append_rivals(text *table, const reaches *r, const scene_flock *f,
                             const scene_indices *others,
                             rival (*describe)(const reaches *, const scene_flock *, int)) {
    const entries added = {(u32)(table->length / sizeof(rival)), (u32)others->count};
    for (size_t k = 0; k < others->count; k++) {
        const rival other = describe(r, f, others->items[k]);
        text_append(table, &other, sizeof other);
    }
    return added;
}

static entries append_waypoints(text *table, const world *w, const scene_flock *f) {
    const entries added = {(u32)(table->length / sizeof(float4)), (u32)f->waypoint_count};
    for (size_t k = 0; k < f->waypoint_count; k++) {
        const float4 point = device_point(w, f->waypoints[k]);
        text_append(table, &point, sizeof point);
    }
    return added;
}

static void upload_tables(flocks *f, const reaches *r) {
    const world *w = f->base.world;
    text table = {0}, waypoints = {0}, rivals = {0};
    for (size_t i = 0; i < w->scene->flock_count; i++) {
        const scene_flock *given = &w->scene->flocks[i];
        flock row = flock_settings(r, given);
        const bool varies =
            given->emitted || rule_changes(&f->rule, "flock") || f->rule.life.in_use;
        row.planned_count = varies || f->sizes[i] == UINT32_MAX ? 0 : f->sizes[i];
        fish_weigh(&f->fish, given, &row);
        row.waypoints = append_waypoints(&waypoints, w, given);
        row.predators = append_rivals(&rivals, r, given, &given->flee, as_predator);
        row.prey = append_rivals(&rivals, r, given, &given->chase, as_prey);
        text_append(&table, &row, sizeof row);
    }
    compute_fill_from(w->compute, &f->flocks, &table);
    compute_fill_from(w->compute, &f->waypoints, &waypoints);
    compute_fill_from(w->compute, &f->rivals, &rivals);
}

static void configure(part *self) {
    flocks *f = (flocks *)self;
    program *p = &f->agents->program;
    const reaches r = reaches_of(self->world->scene, f->agents->planned_count);
    upload_tables(f, &r);
    program_offer_hook(p, "URGES");
    program_offer_hook(p, "SHOVES");
    program_bundle(p, "society", "all");
    program_bind(p, "society", tables, f);
    program_bind(p, NULL, tables, f);
    f->has_built_in_models = features_describe(&r, p) > 0;
    if (f->has_built_in_models) {
        PROGRAM_ADD(p, &move_agents);
    }
    fish_configure(&f->fish, f->agents);
    wide_configure(&f->wide, f->agents, &r);
    far_field_configure(&f->far, f->agents);
    rule_configure(&f->rule, f->agents);
}

static shoal_status explain_failure(part *self, shoal_error *error) {
    const flocks *f = (flocks *)self;
    return f->rule.path ? rule_reject(&f->rule, self->world->compute, error) : SHOAL_OK;
}

static shoal_status place(part *self, shoal_error *error) {
    return spawn_flocks(((flocks *)self)->agents, &solids_of(self->world)->shapes, error);
}

// ---- Stepping

// The far field samples each flock by its size.
static void prepare(part *self, size_t steps) {
    flocks *f = (flocks *)self;
    const shoal_scene *scene = self->world->scene;
    if (f->agents->recount && f->far.in_use) {
        f->agents->recount = false;
        population_count_groups(f->agents, scene_find_field(scene, "group"), f->sizes);
        const reaches r = reaches_of(scene, f->agents->planned_count);
        upload_tables(f, &r);
    }
    life_prepare(&f->rule.life, f->agents, steps);
}

static void collect(part *self) {
    flocks *f = (flocks *)self;
    life_collect(&f->rule.life, f->agents);
}

static void sense(part *self) {
    flocks *f = (flocks *)self;
    if (f->agents->slots == 0) {
        return;
    }
    wide_regroup(&f->wide, f->agents);
    far_field_update(&f->far, f->agents);
    fish_sense(&f->fish, f->agents);
}

static void act(part *self) {
    flocks *f = (flocks *)self;
    if (f->has_built_in_models) {
        population_team_pass(f->agents, &move_agents);
    }
    life_begin(&f->rule.life, f->agents);
    rule_move(&f->rule, f->agents);
    engine_stage(self->world->engine, "interact");
    life_settle(&f->rule.life, f->agents);
    fish_push(&f->fish, f->agents);
}

static void archive_flocks(part *self, archive *a) {
    flocks *f = (flocks *)self;
    far_field_archive(&f->far, self->world->scene, a);
    if (f->agents->edited) {
        archive_array(a, "flock sizes", 0, f->sizes,
                      self->world->scene->flock_count * sizeof *f->sizes);
    }
}

static void destroy(part *self) {
    flocks *f = (flocks *)self;
    compute *c = self->world->compute;
    bindings_release(c, tables, f);
    wide_destroy(&f->wide, c);
    far_field_destroy(&f->far, c);
    rule_close(&f->rule, c);
    free(f->sizes);
}

const part_type flocks_part = {
    .section = {flocks_keys, .declare = flocks_declare, .resolve = flocks_resolve},
    .size = sizeof(flocks),
    .is_in = is_in,
    .plan = plan,
    .foresee = foresee,
    .create = create,
    .configure = configure,
    .explain_failure = explain_failure,
    .place = place,
    .prepare = prepare,
    .at = {[STAGE_SENSE] = sense, [STAGE_ACT] = act},
    .collect = collect,
    .archive = archive_flocks,
    .destroy = destroy,
    .beyond_ranks = beyond_ranks,
};
