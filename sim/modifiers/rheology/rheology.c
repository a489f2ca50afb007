#include "modifiers/rheology/rheology.h"

#include "kernels/modifiers/rheology/paste.h"
#include "models/fluid/fluid.h"

typedef struct rheology_modifier {
    part base;
    rheology_constants rheology;
    cl_mem pastes;
} rheology_modifier;

static const binding bindings[] = {
    BIND_STRUCT(rheology_modifier, rheology_constants, rheology),
    BIND_BUFFER(rheology_modifier, paste, pastes),
    {0},
};

#define HOOKS "kernels/modifiers/rheology/hooks.cl"
#define SOURCE "kernels/modifiers/rheology/passes.cl"
static const pass strain_pastes = {"strain_pastes", SOURCE, .reads = "world fluid wall_table",
                                   .writes = "state tractions"};
static const pass shear_pastes = {"shear_pastes", SOURCE,
                                  .reads = "world fluid wall_table tractions", .writes = "shearing",
                                  .unshared = "shearing"};

static void shear(fluid_model *f) {
    population_team_pass(f->particles, &strain_pastes);
    population_team_pass(f->particles, &shear_pastes);
}

static shoal_status foresee(part *self, shoal_error *error) {
    (void)error;
    fluid_model *f = fluid_of(self->world);
    const size_t dimensions = (size_t)self->world->scene->dimensions;
    f->after_pressure = shear;
    population_add_scratch(f->particles, (scratch_field[]){SCRATCH(float4, tractions, dimensions),
                                                           SCRATCH(float4, shearing, 1),
                                                           {0}});
    return SHOAL_OK;
}

// `plain` is the part of its viscosity that the solver takes itself.
static paste paste_for(const scene_material *m, double plain, double sound_speed) {
    paste made = {.kind = m->gas ? PASTE_GAS : PASTE_NONE,
                  .modulus = (float)(SHEAR_MODULUS * m->density * sound_speed * sound_speed)};
    if (m->rheology == SCENE_GRANULAR) {
        made.kind = PASTE_GRANULAR;
        made.friction = (float)m->friction;
        made.friction_rise = (float)(m->friction_limit - m->friction);
        made.grain_time = (float)(m->grain_size * sqrt(m->density) / m->inertial_number);
        return made;
    }
    made.yield_stress = (float)m->yield_stress;
    made.flow_index = is_power_law(m) ? (float)m->flow_index : 1;
    made.consistency =
        (float)(is_power_law(m) ? m->consistency : m->density * (linear_viscosity(m) - plain));
    made.kind = made.yield_stress > 0 || made.consistency > 0 ? PASTE_VISCOPLASTIC : made.kind;
    return made;
}

static void configure(part *self) {
    rheology_modifier *r = (rheology_modifier *)self;
    const shoal_scene *scene = self->world->scene;
    const fluid_model *f = fluid_of(self->world);
    paste table[MOST_MATERIALS] = {0};
    bool has_grains = false, has_power_laws = false;
    r->rheology = (rheology_constants){.pore_density = (float)pore_density(scene)};
    for (size_t i = 0; i < scene->fluid.material_count; i++) {
        const scene_material *m = &scene->fluid.materials[i];
        table[i] = paste_for(m, f->settings.viscosities[i], f->settings.sound_speeds[i]);
        r->rheology.members |= (u32)(table[i].kind >= PASTE_VISCOPLASTIC) << i;
        r->rheology.aired |= (u32)(m->gas || m->rheology == SCENE_GRANULAR) << i;
        r->rheology.porous |= (u32)(m->rheology != SCENE_HERSCHEL_BULKLEY) << i;
        has_grains |= m->rheology == SCENE_GRANULAR;
        has_power_laws |= is_power_law(m);
    }
    compute_store(self->world->compute, &r->pastes, table, sizeof table);

    program *p = &f->particles->program;
    const unsigned words = 4 * (unsigned)scene->dimensions;
    population_add_halo(f->particles,
                        (halo_field){"tractions", "tractions", words, 0x111 & ((1U << words) - 1)});
    program_define(p, "GRAINS", has_grains);
    program_define(p, "POWER_LAWS", has_power_laws);
    program_define(p, "WET_PORES", r->rheology.pore_density > 0);
    program_define(p, "AIRED_PORES", has_grains_in_gas(scene));
    program_include(p, "kernels/modifiers/rheology/paste.h");
    program_bind(p, "world", bindings, r);
    population_bind_scratch(f->particles, "shearing", p, "world", "float4", "sheared");
    PROGRAM_ADD(p, &strain_pastes, &shear_pastes);
    program_hook(p, "FORCES", HOOKS, "shear_force");
    program_hook(p, "NEIGHBOURHOODS", HOOKS, "as_it_flows");
    if (has_grains) {
        program_hook(p, "PRESSURES", HOOKS, "without_tension");
        program_hook(p, "FRICTIONS", HOOKS, "grain_friction");
    }
}

static void destroy(part *self) {
    bindings_release(self->world->compute, bindings, self);
}

const part_type rheology_part = {
    .section = {rheology_keys, .group = "fluid", .declare = rheology_declare,
                .resolve = rheology_resolve},
    .size = sizeof(rheology_modifier),
    .is_in = scene_has_pastes,
    .foresee = foresee,
    .configure = configure,
    .destroy = destroy,
    .beyond_ranks = works_over_ranks,
};
