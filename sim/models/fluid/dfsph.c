// Divergence-free SPH; see kernels/models/fluid/dfsph.cl, which says what each scratch field holds.
#include "kernels/models/fluid/dfsph.h"

#include "models/fluid/fluid.h"

#define SOURCE "kernels/models/fluid/dfsph.cl"
#define LISTED "world fluid lists list_counts"
static const pass list_neighbours = {
    "list_neighbours", SOURCE, .reads = "world fluid wall_table",
    .writes =
        "lists list_counts places impulses velocities start_velocities stresses misfits shifts wall_pushes solve errors holds hold_counts"};
static const pass relax_impulses = {"relax_impulses", SOURCE,
                                    .reads = LISTED
                                    " iteration places velocities wall_pushes holds hold_counts",
                                    .writes = "impulses solve errors"};
static const pass apply_impulses = {
    "apply_impulses", SOURCE,
    .reads = LISTED " iteration errors impulses start_velocities wall_pushes solve holds",
    .writes = "velocities hold_counts"};
static const pass apply_forces = {"apply_forces", SOURCE,
                                  .reads = LISTED " wall_table places velocities stresses shifts",
                                  .writes = "start_velocities solve impulses misfits"};
static const pass finish_dfsph = {
    "finish_dfsph", SOURCE,
    .reads = "world fluid places velocities impulses solve errors misfits shifts",
    .writes = "state"};

// Room for two fifths more than a particle has in the bulk.
unsigned dfsph_list_length(const shoal_scene *scene) {
    return 16 * (unsigned)ceil((1.4 * fluid_neighbours(scene) + 1) / 16);
}

static void foresee(fluid_model *f) {
    const size_t loaded = solids_of(f->base.world)->features.loaded;
    population_add_scratch(f->particles,
                           (scratch_field[]){
                               CACHE(u32, lists, dfsph_list_length(f->base.world->scene)),
                               CACHE(u32, list_counts, 1),
                               SCRATCH(float4, places, 1),
                               SCRATCH(float4, impulses, 1),
                               SCRATCH(float4, velocities, 1),
                               SCRATCH(float4, start_velocities, 1),
                               SCRATCH(float4, wall_pushes, 1),
                               SCRATCH(float4, solve, 1),
                               SCRATCH(float, misfits, 1),
                               SCRATCH(float, stresses, fluid_stress_words(f)),
                               SCRATCH(float4, shifts, 1),
                               SCRATCH(float4, holds, loaded ? MAX_HOLDS : 0),
                               SCRATCH(float2, hold_counts, loaded),
                               {0},
                           });
}

static void configure(fluid_model *f, program *p) {
    compute_fit(f->base.world->compute, &f->errors, DENSITY_ITERATIONS * sizeof(u32));
    program_define(p, "LISTS", f->particles->keeps_caches);
    PROGRAM_ADD(p, &list_neighbours, &relax_impulses, &apply_impulses, &apply_forces,
                &finish_dfsph);
}

static double density_under(const fluid_constants *c, double pressure) {
    (void)pressure;
    return c->rest_density;
}

static double pressure_at(const fluid_constants *c, double density) {
    (void)c, (void)density;
    return 0;
}

static void iterate(fluid_model *f, int first, int end) {
    for (f->iteration = first; f->iteration < end; f->iteration++) {
        population_pass(f->particles, &relax_impulses);
        population_pass(f->particles, &apply_impulses);
    }
}

static void move(fluid_model *f) {
    engine *e = f->base.world->engine;
    population_pass(f->particles, &list_neighbours);
    engine_stage(e, "lists");
    iterate(f, -DIVERGENCE_ITERATIONS, 0);
    engine_stage(e, "divergence");
    population_pass(f->particles, &apply_forces);
    engine_stage(e, "interact");
    population_pass(f->particles, &apply_impulses); // the warm start, as iteration 0
    iterate(f, 0, DENSITY_ITERATIONS);
    engine_stage(e, "pressure");
    population_pass(f->particles, &finish_dfsph);
    engine_stage(e, "interact");
}

const solver dfsph_solver = {
    .shortest_period = 2, // a list holds each neighbour once
    .foresee = foresee,
    .configure = configure,
    .density_under = density_under,
    .pressure_at = pressure_at,
    .move = move,
};
