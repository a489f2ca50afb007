// The fluid's materials: their keys, and their table for the device.
#ifndef SIM_MODELS_FLUID_MATERIALS_H
#define SIM_MODELS_FLUID_MATERIALS_H

#include "kernels/models/fluid/materials.h"
#include "models/fluid/settings.h"
#include "scene/keys.h"

// ---- material_keys.c

extern const scene_key material_keys[], interface_keys[];
// Completes scene->fluid's materials, before any field is declared.
shoal_status resolve_materials(shoal_scene *scene);

// ---- materials.c

// Over the scene's materials.
typedef struct material_range {
    double lightest, densest;  // kg/m^3
    double thinnest, thickest; // m^2/s
} material_range;

material_range range_of_materials(const shoal_scene *scene);
bool has_light_material(const shoal_scene *scene);
bool has_gas(const shoal_scene *scene);
double sound_speed_of(const shoal_scene *scene, const scene_material *m, double of_densest);
// The share of its volume that trapped gas may give up to an inflow.
double most_squeeze_of_gas(const shoal_scene *scene, double sound_speed);

// The first that the scene gives, or NULL.
const scene_interface *interface_between(const scene_fluid *fluid, int own, int other);
// Of two materials, or where they are the same, of its free surface. The angle is through `own`.
double tension_between(const shoal_scene *scene, int own, int other);
double contact_angle_between(const shoal_scene *scene, int own, int other);
// Whether any material's free surface has a tension.
bool has_taut_free_surface(const shoal_scene *scene);

typedef struct surface {
    double tension, density; // that of both sides together
} surface;

surface surface_between(const shoal_scene *scene, int own, int other);
// The one whose capillary waves are the fastest.
surface tautest_surface(const shoal_scene *scene);

void describe_materials(const shoal_scene *scene, const fluid_settings *settings,
                        double relaxing_rate, material_constants table[MOST_MATERIALS]);

#endif
