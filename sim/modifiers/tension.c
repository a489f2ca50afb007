// Surface tension; see kernels/modifiers/tension/.
#include "kernels/modifiers/tension/tension.h"

#include "models/fluid/calibration.h"
#include "models/fluid/fluid.h"
#include "vector.h"

typedef struct tension_modifier {
    part base;
    tension_constants tension;
    cl_mem wide_wall_table, laws;
} tension_modifier;

// The fluid reads it too, since it bears on the step and the automatic settings.
static const scene_key keys[] = {
    {"surface_tension", KEY_NUMBER, KEY_LIVE, FIELD(scene_fluid, surface_tension), .unit = "N/m",
     .range = &not_negative, .fallback = "0", .help = "Water in air has 0.072"},
    {"contact_angle", KEY_NUMBER, KEY_LIVE, FIELD(scene_fluid, contact_angle), .unit = "degrees",
     BETWEEN(0, 180), .unset = NAN, .derived = "about 90",
     .help =
         "The angle at which the surface meets a wall, measured through the liquid; under 90 it wets"},
    {0},
};

static const binding bindings[] = {
    BIND_STRUCT(tension_modifier, tension_constants, tension),
    BIND_BUFFER(tension_modifier, wall_sums, wide_wall_table),
    BIND_BUFFER(tension_modifier, interface_law, laws),
    {0},
};

#define OUTLINES "kernels/modifiers/tension/outlines.cl"
static const pass find_normals = {"find_normals", OUTLINES,
                                  .reads = "world fluid tension wide_wall_table",
                                  .writes = "normals surfaces sides thirds"};
static const pass find_curvatures = {"find_curvatures", OUTLINES,
                                     .reads = "world fluid tension laws normals sides",
                                     .writes = "surfaces"};

#define FREE_SURFACE "kernels/modifiers/tension/free_surface.cl"
static const pass find_tension = {
    "find_tension", FREE_SURFACE,
    .reads = "world fluid tension wall_table wide_wall_table normals surfaces",
    .writes = "tension_misfits tensions"};

#define SURFACE_STRESS "kernels/modifiers/tension/surface_stress.cl"
static const pass balance_tension = {"balance_tension", SURFACE_STRESS,
                                     .reads = "world fluid tension tension_misfits",
                                     .writes = "tensions"};

#define INTERFACES "kernels/modifiers/tension/interfaces.cl"
static const pass smooth_jumps = {"smooth_jumps", INTERFACES,
                                  .reads = "world fluid laws surfaces sides", .writes = "jumps"};
static const pass pull_interfaces = {
    "pull_interfaces", INTERFACES,
    .reads = "world fluid tension laws wall_table wide_wall_table surfaces sides jumps",
    .writes = "tensions"};

#define JUNCTIONS "kernels/modifiers/tension/junctions.cl"
static const pass stress_outlines = {"stress_outlines", JUNCTIONS,
                                     .reads = "world tension laws normals sides",
                                     .writes = "surface_stresses"};
static const pass find_junction_misfits = {
    "find_junction_misfits", JUNCTIONS,
    .reads = "world fluid tension wide_wall_table surfaces thirds surface_stresses tensions",
    .writes = "tension_misfits"};

// Whether any three materials have a tension between each pair.
static bool has_junctions(const shoal_scene *scene) {
    for (int i = 0; (size_t)i < scene->fluid.material_count; i++) {
        for (int j = 0; j < i; j++) {
            for (int k = 0; k < j; k++) {
                if (tension_between(scene, i, j) > 0 && tension_between(scene, i, k) > 0 &&
                    tension_between(scene, j, k) > 0) {
                    return true;
                }
            }
        }
    }
    return false;
}

static bool has_interfaces(const shoal_scene *scene) {
    return scene_is_mixture(scene) || !isnan(scene->fluid.materials->contact_angle);
}

// Ends with NULL.
static const pass *const *passes_in(const shoal_scene *scene) {
    static const pass *const lists[3][8] = {
        {&find_normals, &find_curvatures, &find_tension, &balance_tension},
        {&find_normals, &find_curvatures, &smooth_jumps, &pull_interfaces},
        {&find_normals, &find_curvatures, &smooth_jumps, &pull_interfaces, &stress_outlines,
         &find_junction_misfits, &balance_tension}};
    return lists[has_interfaces(scene) + has_junctions(scene)];
}

// The fluid's particles, or NULL while there is no tension.
static population *pulled_by(const part *self) {
    return tautest_surface(self->world->scene).tension > 0 ? &self->world->populations[SHOAL_FLUID]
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
        const bool two_sided = has_interfaces(self->world->scene);
        const bool three_sided = has_junctions(self->world->scene);
        population_add_scratch(
            pop, (scratch_field[]){SCRATCH(float4, normals, 1),
                                   SCRATCH(float4, surfaces, 1),
                                   SCRATCH(float4, tension_misfits, !two_sided || three_sided),
                                   SCRATCH(float, thirds, three_sided),
                                   SCRATCH(float4, surface_stresses, three_sided),
                                   SCRATCH(float2, sides, two_sided),
                                   SCRATCH(float, jumps, two_sided),
                                   SCRATCH(float4, tensions, 1),
                                   {0}});
    }
    return SHOAL_OK;
}

static double skin_share_in(const shoal_scene *scene) {
    return scene->fluid.solver == SCENE_DFSPH ? 0.06 : 0;
}

// Where each material's outline has a tension of its own, three of them meet in Neumann's triangle
// (Smith, Solis and Chopp 2002). With more, that holds for the mean of the others.
static double tension_of_side(const shoal_scene *scene, int own, int other) {
    const int count = (int)scene->fluid.material_count;
    const double whole = tension_between(scene, own, other);
    if (own == other) {
        return (1 - skin_share_in(scene)) * whole;
    }
    double lead = 0;
    for (int third = 0; third < count; third++) {
        if (third != own && third != other) {
            lead += (tension_between(scene, own, third) - tension_between(scene, other, third)) /
                    (count - 2);
        }
    }
    return fmin(fmax((whole + lead) / 2, 0), whole);
}

static interface_law law_of_side(const shoal_scene *scene, int own, int other) {
    // The skin has no contact angle, so the jump bears all of the wall's pull.
    const double borne = own == other ? 1 - skin_share_in(scene) : 1;
    const surface whole = surface_between(scene, own, other);
    return (interface_law){
        (float)tension_of_side(scene, own, other),
        (float)(cos(contact_angle_between(scene, own, other) * PI / 180) / borne),
        whole.tension > 0 ? (float)sqrt(whole.density * scene->fluid.spacing / whole.tension) : 0};
}

static void upload_laws(tension_modifier *t) {
    const world *w = t->base.world;
    const int count = (int)w->scene->fluid.material_count;
    interface_law laws[MOST_MATERIALS][MOST_MATERIALS] = {0};
    for (int own = 0; own < count; own++) {
        for (int other = 0; other < count; other++) {
            laws[own][other] = law_of_side(w->scene, own, other);
        }
    }
    compute_store(w->compute, &t->laws, laws, sizeof laws);
}

static tension_constants constants_for(const shoal_scene *scene, wall_sums table[WALL_TABLE_ROWS]) {
    const kernel_scales scales = calibrate_kernel(scene, radius_in(scene), false, table);
    // Under a flat surface, (1 - fullness)^2 adds up to this depth, as for a Gaussian kernel.
    const double depth = (sqrt(2) - 1) / (2 * sqrt(PI)) * sqrt(scales.variance);
    // The skin packs the surface, which leaves this much of its energy, as measured on drops.
    const double kept = 0.375;
    // Of a flat surface's stress, this much acts between particles: the integral of C dC from 1/2.
    const double within = 0.375;
    const double skin_share = skin_share_in(scene);
    const double tension = has_interfaces(scene)
                               ? 1 / (1 - skin_share)
                               : scene->fluid.materials->surface_tension / scene->fluid.density;
    return (tension_constants){
        .jump = (float)((1 - skin_share) * tension),
        .stress = (float)((has_interfaces(scene) ? 1 : 1 - skin_share) * tension / within),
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
    compute_store(self->world->compute, &t->wide_wall_table, table, sizeof table);
    upload_laws(t);

    program *p = &pop->program;
    program_define(p, "INTERFACES", has_interfaces(self->world->scene));
    program_define(p, "JUNCTIONS", has_junctions(self->world->scene));
    program_bind(p, NULL, bindings, t);
    population_bind_scratch(pop, "tensions", p, "world", "float4", "pulls");
    program_add(p, passes_in(self->world->scene));
    program_hook(p, "FORCES", OUTLINES, "tension_force");
}

static void sense(part *self) {
    population *pop = pulled_by(self);
    if (pop) {
        for (const pass *const *each = passes_in(self->world->scene); *each; each++) {
            population_pass(pop, *each);
        }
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
    .beyond_ranks = works_over_ranks,
};
