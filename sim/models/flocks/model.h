// A flock model: one C file that defines `NAME_model`, one kernel file that defines NAME_step (see
// kernels/models/flocks/mover.cl), and one line in models.c.
#ifndef SIM_MODELS_FLOCKS_MODEL_H
#define SIM_MODELS_FLOCKS_MODEL_H

#include "scene/resolve.h"

typedef struct flock_model {
    // Its name and its own keys. Each number among those that has no FIELD reaches the kernel under
    // its name, and the host in scene_flock.own.
    key_variant is;
    const char *source;  // NULL for the user's own rule
    const field *fields; // that its agents carry

    // Its agents turn away from walls in good time, and keep within their range of speeds. Others
    // go their own way until something stops them.
    bool steers;
    // Its speeds come from accelerations, and so vary. Its flocks wheel round from afar, and keep
    // their speed across the scene when that is rescaled.
    bool accelerates;
    bool meets_all; // it searches for agents of any flock, and so in the main grid

    // Optional. Gives a flock the defaults that depend on other keys, before the usual ones.
    shoal_status (*resolve)(shoal_scene *scene, node *n);
    // Optional: the automatic step, by default a sixtieth of a second; and a fixed step beyond
    // which the result means nothing.
    double (*step)(const shoal_scene *scene, const scene_flock *f);
    double (*unstable_step)(const scene_flock *f);
} flock_model;

// Ends with NULL.
extern const key_variant *const flock_models[];

static inline const flock_model *model_of(const scene_flock *f) {
    return (const flock_model *)flock_models[f->model];
}

static inline bool is_own_number(const scene_key *key) {
    return key->type == KEY_NUMBER && key->size == 0;
}

#define FRAME_SECONDS (1.0 / 60)

// ---- keys.c. For a model's `resolve`; each leaves alone what has a value.

// A default with few digits, which reads better in a saved scene.
shoal_status suggest(shoal_scene *scene, node *group, const char *name, double number);
// About a dozen neighbours.
shoal_status suggest_radius(shoal_scene *scene, node *n);
// `usual` is the top speed, unless a given minimum needs more.
shoal_status suggest_speeds(shoal_scene *scene, node *n, double usual);
// The side of a cube with the domain's volume.
double domain_size(const shoal_scene *scene);
// A speed that crosses that in a few seconds.
double crossing_speed(const shoal_scene *scene);

#endif
