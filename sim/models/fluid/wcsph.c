// Weakly compressible SPH; see kernels/models/fluid/wcsph.cl.
#include "models/fluid/fluid.h"

#define SOURCE "kernels/models/fluid/wcsph.cl"
static const pass compress = {"compress", SOURCE, .reads = "world fluid wall_table",
                              .writes = "state stresses shifts supports backgrounds",
                              .unshared = "shifts supports"};
static const pass accelerate = {
    "accelerate", SOURCE, .reads = "world fluid wall_table stresses shifts supports backgrounds",
    .writes = "state"};
static const pass step_wcsph = {"step_wcsph", SOURCE, .reads = "world fluid wall_table",
                                .writes = "state"};

// Both of Tait's equation.
static double exponent(const material_constants *m) {
    return m->gas_density > 0 ? ADIABATIC_INDEX : 7;
}

static double stiffness(const material_constants *m) {
    const double lasting = m->gas_density > 0 ? 1 - m->relaxing : 1;
    return lasting * m->rest_density * m->sound_speed * m->sound_speed / exponent(m);
}

static double density_under(const material_constants *m, double pressure) {
    return m->rest_density * pow(fmax(1 + pressure / stiffness(m), 0.01), 1 / exponent(m));
}

static double pressure_at(const material_constants *m, double density) {
    return stiffness(m) * (pow(density / m->rest_density, exponent(m)) - 1);
}

double sound_speed_in_files(const shoal_scene *scene) {
    const material_constants unit = {.rest_density = (float)scene->fluid.density, .sound_speed = 1};
    double both = 0, by_density = 0, given = 0;
    for (size_t k = 0; k < scene->fluid.fill_count && !scene_is_mixture(scene); k++) {
        const scene_particles *rows = scene->fluid.fills[k].particles;
        if (!rows || !rows->density || !rows->pressure) {
            continue;
        }
        FOR_EACH_FILE_ROW (i, rows) {
            const double own = pressure_at(&unit, rows->density[i]);
            both += own * rows->pressure[i];
            by_density += own * own;
            given += pow(rows->pressure[i], 2);
        }
    }
    const double least_correlation = 0.9; // a pressure that looks a step ahead is a little off
    return both > least_correlation * sqrt(by_density * given) ? sqrt(both / by_density) : NAN;
}

static void foresee(fluid_model *f) {
    f->particles->takes_cohorts = true;
    const bool hands_over = !f->settings.one_pass || f->keeps_stresses;
    const bool is_open = f->base.world->scene->fluid.has_openings;
    population_add_scratch(f->particles,
                           (scratch_field[]){
                               SCRATCH(float, stresses, hands_over ? fluid_stress_words(f) : 0),
                               SCRATCH(float4, shifts, hands_over),
                               SCRATCH(float4, supports, hands_over && is_open),
                               SCRATCH(float4, backgrounds,
                                       hands_over && (scene_is_mixture(f->base.world->scene) ||
                                                      f->settings.balance > 0)),
                               {0},
                           });
}

static void configure(fluid_model *f, program *p) {
    program_define(p, "ONE_PASS", f->settings.one_pass);
    if (f->settings.one_pass) {
        const neighbour_grid *grid = &f->particles->grid;
        p->registers =
            grid->has_cohorts || grid->tuning.team > 1 ? p->registers : TUNED_ONE_PASS_REGISTERS;
        PROGRAM_ADD(p, &step_wcsph);
    } else {
        PROGRAM_ADD(p, &compress, &accelerate);
    }
}

static void move(fluid_model *f) {
    if (f->settings.one_pass) {
        population_cohort_pass(f->particles, &step_wcsph);
    } else {
        population_team_pass(f->particles, &compress);
        if (f->after_pressure) {
            f->after_pressure(f);
        }
        population_cohort_pass(f->particles, &accelerate);
    }
    engine_stage(f->base.world->engine, "interact");
}

const solver wcsph_solver = {
    .shortest_period = 1.01,
    .foresee = foresee,
    .configure = configure,
    .density_under = density_under,
    .pressure_at = pressure_at,
    .move = move,
};
