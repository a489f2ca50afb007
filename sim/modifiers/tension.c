// Surface tension; see kernels/modifiers/tension.cl.
#include "kernels/modifiers/tension.h"

#include "models/fluid/calibration.h"
#include "models/fluid/fluid.h"
#include "vector.h"

typedef struct tension_modifier {
    part base;
    tension_constants tension;
    cl_mem wide_wall_table;
} tension_modifier;

// The fluid reads it too, since it bears on the step and the automatic settings.
static const scene_key keys[] = {
    {"surface_tension", KEY_NUMBER, KEY_LIVE, FIELD(scene_fluid, surface_tension), .unit = "N/m",
     .range = &not_negative, .fallback = "0", .help = "Water in air has 0.072"},
    {0},
};

static const scratch_field scratch[] = {SCRATCH(float4, normals, 1),
                                        SCRATCH(float4, surfaces, 1),
                                        SCRATCH(float4, tension_misfits, 1),
                                        SCRATCH(float4, tensions, 1),
                                        {0}};

static const binding bindings[] = {
    BIND_STRUCT(tension_modifier, tension_constants, tension),
    BIND_BUFFER(tension_modifier, wall_sums, wide_wall_table),
    {0},
};

#define SOURCE "kernels/modifiers/tension.cl"
static const pass find_normals = {"find_normals", SOURCE,
                                  .reads = "world fluid tension wide_wall_table",
                                  .writes = "normals surfaces"};
static const pass find_curvatures = {"find_curvatures", SOURCE,
                                     .reads = "world fluid tension normals", .writes = "surfaces"};
static const pass find_tension = {
    "find_tension", SOURCE,
    .reads = "world fluid tension wall_table wide_wall_table normals surfaces",
    .writes = "tension_misfits tensions"};
static const pass balance_tension = {"balance_tension", SOURCE,
                                     .reads = "world fluid tension tension_misfits",
                                     .writes = "tensions"};

// The fluid's particles, or NULL while there is no tension.
static population *pulled_by(const part *self) {
    return self->world->scene->fluid.surface_tension > 0 ? &self->world->populations[SHOAL_FLUID]
                                                         : NULL;
}

// It needs a wider view than the solver's kernel gives.
static double radius_in(const shoal_scene *scene) {
    return fmax(2 * fluid_smoothing_length(scene), 4 * scene->fluid.spacing);
}

static shoal_status foresee(part *self, shoal_error *error) {
    (void)error;
    population *pop = pulled_by(self);
    if (pop) {
        pop->needs.longest_radius = fmax(pop->needs.longest_radius, radius_in(self->world->scene));
        population_add_scratch(pop, scratch);
    }
    return SHOAL_OK;
}

static tension_constants constants_for(const shoal_scene *scene, wall_sums table[WALL_TABLE_ROWS]) {
    const kernel_scales scales = calibrate_kernel(scene, radius_in(scene), false, table);
    // Under a flat surface, (1 - fullness)^2 adds up to this depth, as for a Gaussian kernel.
    const double depth = (sqrt(2) - 1) / (2 * sqrt(PI)) * sqrt(scales.variance);
    // The skin packs the surface, which leaves this much of its energy, as measured on drops.
    const double kept = 0.375;
    // Of a flat surface's stress, this much acts between particles: the integral of C dC from 1/2.
    const double within = 0.375;
    const double tension = scene->fluid.surface_tension / scene->fluid.density;
    const double skin_share = scene->fluid.solver == SCENE_DFSPH ? 0.06 : 0;
    return (tension_constants){.jump = (float)((1 - skin_share) * tension),
                               .stress = (float)((1 - skin_share) * tension / within),
                               .skin = (float)(2 * skin_share * tension / (depth * kept)),
                               .radius = (float)radius_in(scene),
                               .value_scale = (float)scales.value,
                               .gradient_scale = (float)scales.gradient,
                               .kernel_variance = (float)scales.variance};
}

static void configure(part *self) {
    tension_modifier *t = (tension_modifier *)self;
    population *pop = pulled_by(self);
    if (!pop) {
        return;
    }
    wall_sums table[WALL_TABLE_ROWS];
    t->tension = constants_for(self->world->scene, table);
    compute_fit(self->world->compute, &t->wide_wall_table, sizeof table);
    compute_write(self->world->compute, t->wide_wall_table, 0, table, sizeof table);

    program *p = &pop->program;
    program_bind(p, NULL, bindings, t);
    population_bind_scratch(pop, "tensions", p, "world", "float4", "pulls");
    PROGRAM_ADD(p, &find_normals, &find_curvatures, &find_tension, &balance_tension);
    program_hook(p, "FORCES", SOURCE, "tension_force");
}

static void sense(part *self) {
    population *pop = pulled_by(self);
    if (pop) {
        population_pass(pop, &find_normals);
        population_pass(pop, &find_curvatures);
        population_pass(pop, &find_tension);
        population_pass(pop, &balance_tension);
        engine_stage(self->world->engine, "surface");
    }
}

static void destroy(part *self) {
    bindings_release(self->world->compute, bindings, self);
}

const part_type tension_part = {
    .section = {keys, .group = "fluid"},
    .size = sizeof(tension_modifier),
    .foresee = foresee,
    .configure = configure,
    .at[STAGE_SENSE] = sense,
    .destroy = destroy,
};
