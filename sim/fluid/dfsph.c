// Divergence-free SPH; see kernels/fluid/dfsph.cl, which says what each buffer holds.
#include "kernels/fluid/dfsph.h"

#include "fluid/fluid.h"
#include "fluid/settings.h"

enum {
    LISTS,
    LIST_COUNTS,
    PLACES,
    IMPULSES,
    VELOCITIES,
    START_VELOCITIES,
    WALL_PUSHES,
    SOLVE,
    HOLDS,
    ERRORS
};

// Room for two fifths more than a particle has in the bulk.
unsigned dfsph_list_length(const shoal_scene *scene) {
    return 16 * (unsigned)ceil((1.4 * fluid_neighbours(scene) + 1) / 16);
}

static size_t buffer_bytes_each(const shoal_scene *scene, int buffer) {
    return buffer == LISTS         ? dfsph_list_length(scene) * sizeof(u32)
           : buffer == HOLDS       ? solids_hold_bytes(scene)
           : buffer == LIST_COUNTS ? sizeof(u32)
                                   : sizeof(float4);
}

static void plan(const shoal_scene *scene, model_plan *made) {
    for (int buffer = 0; buffer < ERRORS; buffer++) {
        made->bytes_each += buffer_bytes_each(scene, buffer);
    }
    made->cache_bytes_each =
        buffer_bytes_each(scene, LISTS) + buffer_bytes_each(scene, LIST_COUNTS);
}

static void fit_buffers(fluid *f) {
    const population *pop = &f->base.particles;
    for (int buffer = f->keeps_lists ? LISTS : PLACES; buffer < ERRORS; buffer++) {
        engine_fit(pop->engine, &f->solver_buffers[buffer],
                   pop->capacity * buffer_bytes_each(pop->engine->scene, buffer));
    }
    engine_fit(pop->engine, &f->solver_buffers[ERRORS], DENSITY_ITERATIONS * sizeof(u32));
}

static double density_under(const fluid_constants *c, double pressure) {
    (void)pressure;
    return c->rest_density;
}

static double pressure_at(const fluid_constants *c, double density) {
    (void)c, (void)density;
    return 0;
}

// The arguments of DFSPH_PARAMETERS that follow the fluid's.
#define BUFFERS(b)                                                                                 \
    ARG((b)[LISTS]), ARG((b)[LIST_COUNTS]), ARG((b)[PLACES]), ARG((b)[IMPULSES]),                  \
        ARG((b)[VELOCITIES]), ARG((b)[START_VELOCITIES]), ARG((b)[WALL_PUSHES]), ARG((b)[SOLVE]),  \
        ARG((b)[ERRORS]), ARG((b)[HOLDS])

static void apply_impulses(fluid *f, cl_int iteration) {
    FLUID_PASS(f, "apply_impulses", BUFFERS(f->solver_buffers), ARG(iteration));
}

static void iterate(fluid *f, cl_int first, cl_int end) {
    for (cl_int iteration = first; iteration < end; iteration++) {
        FLUID_PASS(f, "relax_impulses", BUFFERS(f->solver_buffers), ARG(iteration));
        apply_impulses(f, iteration);
    }
}

static void interact(fluid *f) {
    engine *e = f->base.particles.engine;
    fit_buffers(f);
    FLUID_PASS(f, "list_neighbours", BUFFERS(f->solver_buffers));
    engine_stage(e, "lists");
    iterate(f, -DIVERGENCE_ITERATIONS, 0);
    engine_stage(e, "divergence");
    FLUID_PASS(f, "apply_forces", BUFFERS(f->solver_buffers), ARG(f->tensions));
    engine_stage(e, "interact");
    apply_impulses(f, 0); // the warm start
    iterate(f, 0, DENSITY_ITERATIONS);
    engine_stage(e, "pressure");
    FLUID_PASS(f, "finish_dfsph", BUFFERS(f->solver_buffers));
    engine_stage(e, "interact");
}

const solver dfsph_solver = {
    .files = {"kernels/grid/lists.cl", "kernels/fluid/dfsph.h", "kernels/fluid/dfsph.cl"},
    .shortest_period = 2, // a list holds each neighbour once
    .plan = plan,
    .density_under = density_under,
    .pressure_at = pressure_at,
    .interact = interact,
};
