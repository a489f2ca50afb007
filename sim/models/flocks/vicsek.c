// The model of Vicsek et al. (1995); see kernels/models/flocks/vicsek.cl.
#include "models/flocks/model.h"

static const scene_key keys[] = {
    {"noise", KEY_NUMBER, KEY_LIVE, .unit = "radians", .range = &not_negative, .fallback = "0.5",
     .help = "The full width of the error in the heading, in each step"},
    {0},
};

// As in the paper, an agent covers 0.03 radii in a step of one second.
static shoal_status resolve(shoal_scene *scene, node *n) {
    TRY(suggest_radius(scene, n));
    return suggest_speeds(scene, n, 0.03 * ((const scene_flock *)n->field)->radius);
}

static double step(const shoal_scene *scene, const scene_flock *f) {
    (void)scene, (void)f;
    return 1;
}

const flock_model vicsek_model = {
    .is = {"vicsek", keys},
    .source = "kernels/models/flocks/vicsek.cl",
    .steers = true,
    .resolve = resolve,
    .step = step,
};
