// Smagorinsky's large-eddy term; see kernels/modifiers/eddies.cl.
#include "models/fluid/fluid.h"

enum { NONE, SMAGORINSKY };

typedef struct eddies_modifier {
    part base;
    float mixing_length;
} eddies_modifier;

static const scene_key keys[] = {
    {"turbulence", KEY_CHOICE, FIELD(scene_fluid, turbulence), CHOICES("none", "smagorinsky"),
     .fallback = "none", .help = "Adds the viscosity of eddies that are smaller than the spacing"},
    {0},
};

// As Dalrymple and Rogers (2006) have it, for a filter as wide as the spacing.
static const double smagorinsky_constant = 0.12;

static const binding bindings[] = {BIND_NUMBER(eddies_modifier, float, mixing_length), {0}};

#define SOURCE "kernels/modifiers/eddies.cl"
static const pass find_eddy_stresses = {
    "find_eddy_stresses", SOURCE, .reads = "world fluid mixing_length", .writes = "eddy_stresses"};
static const pass find_eddy_forces = {
    "find_eddy_forces", SOURCE, .reads = "world fluid eddy_stresses", .writes = "eddy_forces"};

static bool is_in(const shoal_scene *scene) {
    return scene->fluid.present && scene->fluid.turbulence == SMAGORINSKY;
}

static population *fluid_in(const part *self) {
    return &self->world->populations[SHOAL_FLUID];
}

static shoal_status foresee(part *self, shoal_error *error) {
    (void)error;
    const size_t rows = (size_t)self->world->scene->dimensions;
    population_add_scratch(fluid_in(self), (scratch_field[]){SCRATCH(float4, eddy_stresses, rows),
                                                             SCRATCH(float4, eddy_forces, 1),
                                                             {0}});
    return SHOAL_OK;
}

static void configure(part *self) {
    eddies_modifier *e = (eddies_modifier *)self;
    program *p = &fluid_in(self)->program;
    e->mixing_length = (float)(smagorinsky_constant * self->world->scene->fluid.spacing);
    program_bind(p, NULL, bindings, e);
    population_bind_scratch(fluid_in(self), "eddy_forces", p, "world", "float4", "eddy_drags");
    PROGRAM_ADD(p, &find_eddy_stresses, &find_eddy_forces);
    program_hook(p, "FORCES", SOURCE, "eddy_force");
}

static void sense(part *self) {
    population_pass(fluid_in(self), &find_eddy_stresses);
    population_pass(fluid_in(self), &find_eddy_forces);
    engine_stage(self->world->engine, "eddies");
}

const part_type eddies_part = {
    .section = {keys, .group = "fluid"},
    .size = sizeof(eddies_modifier),
    .is_in = is_in,
    .foresee = foresee,
    .configure = configure,
    .at[STAGE_SENSE] = sense,
};
