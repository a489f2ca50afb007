#include "models/fluid/materials.h"

#include "models/fluid/flow_laws.h"

// A material is light where the densest has over this many times its density. It is then as many
// times softer, so that the highest pressure to expect squeezes it by 4%, and the step is twice as
// long.
#define LIGHT_RATIO 4

material_range range_of_materials(const shoal_scene *scene) {
    material_range range = {INFINITY, 0, INFINITY, 0};
    FOR_EACH_MATERIAL (m, scene) {
        range = (material_range){fmin(range.lightest, m->density), fmax(range.densest, m->density),
                                 fmin(range.thinnest, linear_viscosity(m)),
                                 fmax(range.thickest, linear_viscosity(m))};
    }
    return range;
}

bool has_light_material(const shoal_scene *scene) {
    const material_range range = range_of_materials(scene);
    return range.lightest * LIGHT_RATIO < range.densest;
}

bool has_gas(const shoal_scene *scene) {
    bool any = false;
    FOR_EACH_MATERIAL (m, scene) {
        any |= m->gas;
    }
    return any;
}

// The share of its stiffness that relaxes. A gas must keep air's, so more would shorten the step.
static double relaxing_in(const shoal_scene *scene, const scene_material *m) {
    return scene->fluid.acoustic_damping * (m->gas && scene_is_mixture(scene) ? 0.5 : 1);
}

// A light material bears the pressures of the densest, so it is nearly as stiff. A gas is no
// stiffer than air is.
double sound_speed_of(const shoal_scene *scene, const scene_material *m, double of_densest) {
    const double atmosphere = 101325, densest = range_of_materials(scene).densest;
    const double needed = of_densest * sqrt(fmax(densest / m->density / LIGHT_RATIO, 1));
    const double real =
        m->gas && scene_is_mixture(scene)
            ? sqrt(ADIABATIC_INDEX * atmosphere / m->density / (1 - relaxing_in(scene, m)))
            : INFINITY;
    return auto_or(m->sound_speed, fmin(needed, real));
}

// The liquids must stay nearly incompressible, so the pressure may squeeze them by 5%. A gas at
// under half of its volume would have too many neighbours.
double most_squeeze_of_gas(const shoal_scene *scene, double sound_speed) {
    const double pressure = 0.05 * range_of_materials(scene).densest * sound_speed * sound_speed;
    double squeeze = 0.5;
    FOR_EACH_MATERIAL (m, scene) {
        const double stiffness = (1 - relaxing_in(scene, m)) * m->density *
                                 pow(sound_speed_of(scene, m, sound_speed), 2);
        const double volume = pow(1 + ADIABATIC_INDEX * pressure / stiffness, -1 / ADIABATIC_INDEX);
        squeeze = m->gas ? fmin(squeeze, 1 - volume) : squeeze;
    }
    return squeeze;
}

// ---- Surface tension

const scene_interface *interface_between(const scene_fluid *fluid, int own, int other) {
    for (size_t i = 0; i < fluid->interface_count; i++) {
        const int *ends = fluid->interfaces[i].between;
        if ((ends[0] == own && ends[1] == other) || (ends[0] == other && ends[1] == own)) {
            return &fluid->interfaces[i];
        }
    }
    return NULL;
}

double tension_between(const shoal_scene *scene, int own, int other) {
    const scene_material *a = &scene->fluid.materials[own], *b = &scene->fluid.materials[other];
    const scene_interface *given = interface_between(&scene->fluid, own, other);
    if (given || own == other) {
        return given ? given->surface_tension : a->surface_tension;
    }
    return a->gas == b->gas ? 0 : (a->gas ? b : a)->surface_tension;
}

double contact_angle_between(const shoal_scene *scene, int own, int other) {
    const scene_material *a = &scene->fluid.materials[own], *b = &scene->fluid.materials[other];
    const scene_interface *given = interface_between(&scene->fluid, own, other);
    if (given && !isnan(given->contact_angle)) {
        return given->between[0] == own ? given->contact_angle : 180 - given->contact_angle;
    }
    const bool is_denser = a->density > b->density || (a->density == b->density && own <= other);
    return !isnan(a->contact_angle) && (is_denser || isnan(b->contact_angle))
               ? a->contact_angle
               : 180 - auto_or(b->contact_angle, 90);
}

bool has_taut_free_surface(const shoal_scene *scene) {
    for (int k = 0; k < (int)scene->fluid.material_count; k++) {
        if (tension_between(scene, k, k) > 0) {
            return true;
        }
    }
    return false;
}

surface surface_between(const shoal_scene *scene, int own, int other) {
    const scene_material *all = scene->fluid.materials;
    return (surface){tension_between(scene, own, other),
                     all[own].density + (own == other ? 0 : all[other].density)};
}

surface tautest_surface(const shoal_scene *scene) {
    surface most = {0, scene->fluid.density};
    for (int i = 0; (size_t)i < scene->fluid.material_count; i++) {
        for (int k = 0; k <= i; k++) {
            const surface own = surface_between(scene, i, k);
            most = own.tension * most.density > most.tension * own.density ? own : most;
        }
    }
    return most;
}

// ---- The table

// The pair's dynamic viscosity is the harmonic mean, as for two layers in a shear flow. Its
// stresses are scaled alike, so that they still cancel in a rigid rotation.
static material_pair pair_between(const material_constants *own, const material_constants *other,
                                  bool is_weighted) {
    const double densities[2] = {own->rest_density, other->rest_density};
    const double viscosities[2] = {own->viscosity + own->noise_viscosity,
                                   other->viscosity + other->noise_viscosity};
    const double weight = 2 * densities[1] / (densities[0] + densities[1]);
    const double dynamic = densities[0] * viscosities[0] + densities[1] * viscosities[1];
    const double viscosity =
        dynamic > 0 ? 2 * viscosities[0] * densities[1] * viscosities[1] / dynamic : 0;
    return (material_pair){
        is_weighted ? (float)weight : 1,
        (float)(dynamic > 0 ? 2 * viscosity / (viscosities[0] + viscosities[1]) : weight),
        (float)viscosity, 1 / other->mass_share};
}

void describe_materials(const shoal_scene *scene, const fluid_settings *settings,
                        double relaxing_rate, material_constants table[MOST_MATERIALS]) {
    const size_t count = scene->fluid.material_count;
    for (size_t i = 0; i < count; i++) {
        const scene_material *m = &scene->fluid.materials[i];
        table[i] = (material_constants){
            .rest_density = (float)m->density,
            .gas_density = m->gas && count > 1 ? (float)m->density : 0,
            .relaxing = (float)relaxing_in(scene, m),
            .relaxing_rate =
                (float)(relaxing_rate * settings->sound_speeds[i] / settings->sound_speed),
            .mass_share = (float)(m->density / scene->fluid.density),
            .viscosity = (float)settings->viscosities[i],
            .noise_viscosity = (float)settings->noise_viscosities[i],
            .sound_speed = (float)settings->sound_speeds[i],
            .diffusion = (float)(2 * scene->fluid.density_diffusion * settings->smoothing_length /
                                 settings->sound_speeds[i])};
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < count; k++) {
            table[i].with[k] =
                pair_between(&table[i], &table[k], scene->fluid.solver == SCENE_WCSPH);
        }
    }
}
