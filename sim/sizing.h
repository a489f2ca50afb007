// How many particles a scene has, and whether they fit a device.
#ifndef SIM_SIZING_H
#define SIM_SIZING_H

#include "model.h"

typedef struct population_size {
    const model_type *type; // NULL where the scene has no such population
    model_plan plan;
    layout layout;
    size_t bytes_each;
    uint64_t bytes;
} population_size;

typedef struct scene_size {
    population_size of[POPULATION_KINDS];
    uint64_t particles, bytes;
    double usable_bytes; // of the device, once size_fit has looked
} scene_size;

shoal_status size_scene(const shoal_scene *scene, const shapes *all, const tuning *tuned,
                        scene_size *size, shoal_error *error);
// Drops the models' caches if the scene is too large with them. Refuses one that still does not
// fit, with the number of particles that would.
shoal_status size_fit(scene_size *size, const compute_traits *device, shoal_error *error);
// The most particles of a kind that emitters may bring it to.
size_t size_room(const scene_size *size, shoal_kind kind, const compute_traits *device);

#endif
