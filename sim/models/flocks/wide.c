#include "models/flocks/wide.h"

#include "core/world.h"

static const pass flag_wide_agents = {"flag_wide_agents", "kernels/models/flocks/wide.cl",
                                      .reads = "world flocks", .writes = "wide_flags scouted",
                                      .unshared = "wide_flags"};

void wide_foresee(population *agents, const reaches *r) {
    enum { EACH_WIDE_AGENT = 96 };
    if (r->wide.radius > 0) {
        population_add_scratch(
            agents,
            (scratch_field[]){SCRATCH(u32, wide_flags, 1), SCRATCH(u32, wide_members, 1), {0}});
        agents->bytes_once += EACH_WIDE_AGENT * r->wide.particles;
    }
}

static bool has_scouts(const reaches *r) {
    bool scouts = false;
    FOR_EACH_FLOCK (f, r->scene) {
        for (size_t k = 0; k < f->chase.count; k++) {
            const rival prey = as_prey(r, f, f->chase.items[k]);
            scouts |= prey.searched < prey.reach;
        }
    }
    return scouts;
}

static void bind_sample(wide_grid *wide, population *agents, bool is_wanted) {
    static const binding sample = BIND_BUFFER(wide_grid, uint, scouted);
    if (is_wanted) {
        compute_fit(agents->world->compute, &wide->scouted, (1 + MOST_SCOUTED) * sizeof(u32));
    } else {
        compute_release(agents->world->compute, &wide->scouted);
    }
    program_bind_one(&agents->program, NULL, sample, is_wanted ? wide : NULL);
    program_bind_one(&agents->program, "society", sample, is_wanted ? wide : NULL);
}

void wide_configure(wide_grid *wide, population *agents, const reaches *r) {
    const world *w = agents->world;
    wide->in_use = r->wide.radius > 0;
    program_define(&agents->program, "WIDE_FLOCKS", wide->in_use);
    grid_bind_search(wide->in_use ? &wide->grid : NULL, &agents->program, "society.wide");
    bind_sample(wide, agents, has_scouts(r));
    if (!wide->in_use) {
        return;
    }
    PROGRAM_ADD(&agents->program, &flag_wide_agents);
    wide->most_agents = agents->edited || agents->regroups ? SIZE_MAX : r->wide.particles;
    FOR_EACH_FLOCK (f, w->scene) {
        wide->most_agents = is_wide(r, f) && f->emitted ? SIZE_MAX : wide->most_agents;
    }
    if (!wide->counters) {
        wide->grid = population_new_grid(agents);
        wide->counters = compute_upload(w->compute, (u32[2]){0}, sizeof(u32[2]));
    }
    const grid_box box = world_box(w);
    grid_configure(&wide->grid, &box, &r->wide);
    grid_match(&wide->grid, &agents->grid);
    program_begin(&wide->program, &w->engine->programs);
    grid_describe(&wide->grid, &wide->program);
    grid_add_passes(&wide->grid, &wide->program);
    program_build(&wide->program);
}

static void find_members(wide_grid *wide, population *agents) {
    engine *e = agents->world->engine;
    if (wide->scouted) {
        engine_zero(e, wide->scouted, sizeof(u32));
    }
    population_launch(agents, &flag_wide_agents, agents->slots);
    engine_check(
        e, clprim_compact(e->primitives,
                          &(clprim_compact_desc){.flags = *population_scratch(agents, "wide_flags"),
                                                 .out = wide->grid.input.members,
                                                 .count = agents->slots,
                                                 .kept = wide->counters}));
}

void wide_regroup(wide_grid *wide, population *agents) {
    engine *e = agents->world->engine;
    neighbour_grid *g = &wide->grid;
    if (!wide->in_use) {
        return;
    }
    const size_t slots = wide->most_agents < agents->slots ? wide->most_agents : agents->slots;
    if (!records_fit(slots, g->capacity)) {
        grid_reserve(g, wide->most_agents == SIZE_MAX ? agents->grid.capacity
                                                      : record_capacity_for(wide->most_agents));
        compute_fit(&e->compute, &wide->keys, g->capacity * sizeof(u32));
    }
    g->input = (grid_input){.points = agents->grid.sorted,
                            .point_capacity = agents->grid.capacity,
                            .members = *population_scratch(agents, "wide_members"),
                            .counters = wide->counters,
                            .slots = (u32)slots,
                            .has_spare_slots = true,
                            .keys = wide->keys};
    if (compute_is_live(&e->compute)) {
        find_members(wide, agents);
        grid_hash(g, &wide->program);
        if (!grid_build_few(g, &wide->program)) {
            grid_sort(g);
            grid_find_bounds(g);
            grid_reorder(g, &wide->program);
        }
        engine_stage(e, "wide grid");
    }
}

void wide_destroy(wide_grid *wide, compute *c) {
    compute_release(c, &wide->counters);
    compute_release(c, &wide->keys);
    compute_release(c, &wide->scouted);
    grid_destroy(&wide->grid);
    program_free(&wide->program);
}
