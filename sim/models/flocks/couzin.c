// The model of Couzin et al. (2002), with that paper's defaults; see
// kernels/models/flocks/couzin.cl.
#include "models/flocks/model.h"

static const scene_key keys[] = {
    {"noise", KEY_NUMBER, KEY_LIVE, .unit = "radians", .range = &not_negative, .fallback = "0.05",
     .help = "The standard deviation of the error in the heading, in each step"},
    {"repulsion_radius", KEY_NUMBER, .unit = "m", .range = &positive, .length_power = 1,
     .fallback = "1", .help = "The radius of the innermost zone, in which agents repel"},
    {"orientation_width", KEY_NUMBER, .unit = "m", .range = &not_negative, .length_power = 1,
     .derived = "1.5 repulsion radii", .help = "The width of the zone in which agents align"},
    {"attraction_width", KEY_NUMBER, .unit = "m", .range = &not_negative, .length_power = 1,
     .derived = "14 repulsion radii",
     .help = "The width of the outer zone, in which agents attract"},
    {"turn_rate", KEY_NUMBER, KEY_LIVE, .unit = "degrees/s", .range = &not_negative,
     .fallback = "40", .help = "The fastest that an agent turns"},
    {0},
};

// An agent sees as far as the three zones together.
static shoal_status resolve(shoal_scene *scene, node *n) {
    const double repulsion = node_child(n, "repulsion_radius")->number;
    TRY(suggest(scene, n, "orientation_width", 1.5 * repulsion));
    TRY(suggest(scene, n, "attraction_width", 14 * repulsion));
    ((scene_flock *)n->field)->radius = repulsion + node_child(n, "orientation_width")->number +
                                        node_child(n, "attraction_width")->number;
    TRY(default_number(scene, n, "field_of_view", 270));
    return suggest_speeds(scene, n, 3 * repulsion);
}

static double step(const shoal_scene *scene, const scene_flock *f) {
    (void)scene, (void)f;
    return 0.1;
}

const flock_model couzin_model = {
    .is = {"couzin", keys, .without = "radius k_nearest"},
    .source = "kernels/models/flocks/couzin.cl",
    .steers = true,
    .resolve = resolve,
    .step = step,
};
