// Weakly compressible SPH; see kernels/models/fluid/wcsph.cl.
#include "models/fluid/fluid.h"

static const pass step_wcsph = {"step_wcsph", "kernels/models/fluid/wcsph.cl",
                                .reads = "world fluid wall_table", .writes = "state"};

// Of Tait's equation.
static double stiffness(const fluid_constants *c) {
    return (double)c->rest_density * c->sound_speed * c->sound_speed / 7;
}

static double density_under(const fluid_constants *c, double pressure) {
    return c->rest_density * pow(fmax(1 + pressure / stiffness(c), 0.01), 1.0 / 7);
}

static double pressure_at(const fluid_constants *c, double density) {
    return stiffness(c) * (pow(density / c->rest_density, 7) - 1);
}

static void configure(fluid_model *f, program *p) {
    (void)f;
    PROGRAM_ADD(p, &step_wcsph);
}

static void move(fluid_model *f) {
    population_pass(f->particles, &step_wcsph);
    engine_stage(f->base.world->engine, "interact");
}

const solver wcsph_solver = {
    .shortest_period = 1.01,
    .configure = configure,
    .density_under = density_under,
    .pressure_at = pressure_at,
    .move = move,
};
