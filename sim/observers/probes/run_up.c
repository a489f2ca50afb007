// The run-up of the main body of water; see kernels/observers/probes/run_up.cl.
#include "geometry/solids.h"
#include "models/fluid/lattice.h"
#include "observers/probes/probes.h"
#include "vector.h"

// Particles this many spacings apart are always of one body, as in the thin tip of a swash.
static const double cell_spacings = 2;

static const binding bindings[] = {
    BIND_STRUCT(water_bodies, wet_lattice, lattice),
    BIND_BUFFER(water_bodies, uint, largest_body),
    BIND_STRUCT(water_bodies, region, own),
    BIND_BUFFER(water_bodies, uint, rim_count),
    {0},
};

#define SOURCE "kernels/observers/probes/run_up.cl"
static const pass dry_cells = {"dry_cells", SOURCE, .reads = "clock settings probes",
                               .writes = "wet_cells largest_body maxima"};
static const pass wet_the_cells = {"wet_the_cells", SOURCE,
                                   .reads = "clock settings lattice state capacity",
                                   .writes = "wet_cells"};
static const pass join_cells = {"join_cells", SOURCE, .reads = "clock settings lattice",
                                .writes = "wet_cells"};
static const pass weigh_bodies = {"weigh_bodies", SOURCE, .reads = "clock settings",
                                  .writes = "wet_cells largest_body"};
static const pass find_run_up = {
    "find_run_up", SOURCE,
    .reads =
        "clock env settings lattice state capacity probes solids distance_fields wet_cells largest_body",
    .writes = "maxima"};
#define SHARED "kernels/observers/probes/shared_bodies.cl"
static const pass list_rim_cells = {"list_rim_cells", SHARED,
                                    .reads = "clock settings lattice own wet_cells",
                                    .writes = "sorted rim_count"};
static const pass take_whole_weights = {"take_whole_weights", SHARED, .reads = "sorted",
                                        .writes = "wet_cells largest_body"};

static bool is_wanted(const shoal_scene *scene) {
    const scene_probes *given = probes_in(scene);
    bool any = false;
    for (size_t i = 0; i < given->count; i++) {
        any |= given->items[i].measure == SCENE_RUN_UP;
    }
    return any;
}

shoal_status run_up_foresee(part *self, shoal_error *error) {
    (void)error;
    if (is_wanted(self->world->scene)) {
        population_add_scratch(
            &self->world->populations[SHOAL_FLUID],
            (scratch_field[]){SCRATCH(wet_cell, wet_cells, WET_SLOTS_EACH), {0}});
    }
    return SHOAL_OK;
}

// Along an axis that is not periodic, the cells repeat only well beyond the domain.
static wet_lattice lattice_for(const world *w) {
    const grid_box box = world_box(w);
    wet_lattice lattice = {.cells = {{1, 1, 1, 1}}};
    double unused_keys = UINT32_MAX - 1.0;
    for (int axis = box.dimensions - 1; axis >= 0; axis--) {
        const double across = ceil(box.size[axis] / (cell_spacings * w->scene->fluid.spacing));
        const double whole = box.periodic[axis] ? fmax(across - 1, 1) : across;
        const double most = fmin(floor(axis ? sqrt(unused_keys) : unused_keys), INT32_MAX / 2);
        const double cells = fmin(box.periodic[axis] ? whole : 2 * whole + 2, most);
        lattice.corner.s[axis] = (float)box.corner[axis];
        lattice.cells_per_metre.s[axis] =
            (float)(box.periodic[axis] ? cells / box.size[axis]
                                       : 1 / (cell_spacings * w->scene->fluid.spacing));
        lattice.cells.s[axis] = (cl_int)cells;
        unused_keys /= cells;
    }
    return lattice;
}

void run_up_describe(probes *p, program *into) {
    world *w = p->base.world;
    if (!is_wanted(w->scene)) {
        return;
    }
    p->bodies.lattice = lattice_for(w);
    compute_fit(w->compute, &p->bodies.largest_body, sizeof(u32));
    solids_define(solids_of(w), into);
    program_include(into, "kernels/core/region.h");
    program_include(into, "kernels/observers/probes/run_up.h");
    program_bind(into, NULL, bindings, &p->bodies);
    population_bind_scratch(&w->populations[SHOAL_FLUID], "wet_cells", into, NULL, "wet_cell",
                            "wet_cells");
    PROGRAM_ADD(into, &dry_cells, &wet_the_cells, &join_cells, &weigh_bodies, &find_run_up,
                &list_rim_cells, &take_whole_weights);
}

static void weigh_over_ranks(probes *p, size_t slots) {
    const world *w = p->base.world;
    program *kernels = &p->of[SHOAL_FLUID].program;
    u32 count = 0;
    p->bodies.own = world_region_within_periods(w);
    compute_fit(w->compute, &p->bodies.rim_count, sizeof count);
    engine_zero(w->engine, p->bodies.rim_count, sizeof count);
    engine_run(w->engine, kernels, &list_rim_cells, slots);
    compute_read(w->compute, p->bodies.rim_count, 0, &count, sizeof count);
    bodies_agree(w, &p->bodies.lattice, w->populations[SHOAL_FLUID].grid.sorted, count);
    engine_run(w->engine, kernels, &take_whole_weights, count);
    maximum_agree(w, p->bodies.largest_body);
}

void run_up_measure(probes *p) {
    if (!p->bodies.largest_body) {
        return;
    }
    const world *w = p->base.world;
    program *kernels = &p->of[SHOAL_FLUID].program;
    const size_t particles = w->populations[SHOAL_FLUID].grid.capacity;
    const size_t slots = WET_SLOTS_EACH * particles;
    engine_run(w->engine, kernels, &dry_cells, slots + 1); // its first item runs even with no fluid
    engine_run(w->engine, kernels, &wet_the_cells, particles);
    engine_run(w->engine, kernels, &join_cells, slots);
    engine_run(w->engine, kernels, &weigh_bodies, slots);
    if (w->ranks) {
        weigh_over_ranks(p, slots);
    }
    engine_run(w->engine, kernels, &find_run_up, particles);
}

double run_up_of(const world *w, const scene_probe *from, double highest) {
    const shoal_scene *scene = w->scene;
    const vec3 up = vec3_make(w->env.up.s[0], w->env.up.s[1], w->env.up.s[2]);
    if (isfinite(highest)) { // a particle reaches half a spacing beyond its centre
        return dot3(w->origin, up.at) + highest + scene->fluid.spacing / 2;
    }
    double floor = 0, foot = -INFINITY, top = 0;
    box_heights(scene->domain.min, scene->domain.max, up.at, &floor, &top);
    if ((size_t)from->of_solid < scene->solid_count) {
        const scene_shape *shape = &scene->solids[from->of_solid].shape;
        box_heights(shape->min, shape->max, up.at, &foot, &top);
    }
    return fmax(floor, foot);
}
