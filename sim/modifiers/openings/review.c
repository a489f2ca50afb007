// Warnings of openings that are allowed, but probably not meant.
#include "input/number.h"
#include "modifiers/openings/extremes.h"
#include "scene/resolve.h"

static void review_level(shoal_scene *scene, const node *key, const scene_series *levels) {
    const extremes values = series_extremes(levels, vec3_make(1, 0, 0));
    const int up = vertical_of(scene).axis;
    const double low = scene->domain.min[up], high = scene->domain.max[up];
    const double furthest = values.most - high > low - values.least ? values.most : values.least;
    if (levels->count > 0 && fmax(furthest - high, low - furthest) > 10 * (high - low)) {
        scene_warn(scene, key,
                   "reaches %s m, while the domain spans %s to %s m; check its unit and its datum",
                   number_rounded(furthest, 6).text, number_rounded(low, 6).text,
                   number_rounded(high, 6).text);
    }
}

// A velocity into a dry channel is only as deep as is critical.
static void review_depth(shoal_scene *scene, const node *n) {
    const scene_opening *o = n->field;
    const double speed = opening_values(o).most;
    if (o->kind == OPENING_VELOCITY && speed > 0 && has_surface(scene, o) && o->level.count == 0 &&
        o->aperture.first_level <= o->aperture.bed &&
        speed * speed < vertical_of(scene).gravity * scene->fluid.spacing) {
        scene_warn(scene, n,
                   "runs into a dry channel, and will be under a spacing deep. Give it a 'level'");
    }
}

// Values that are more likely in another unit, or from another datum, than meant.
static void review_units(shoal_scene *scene, const node *n) {
    const double atmosphere = 101325, fastest_river = 50; // beyond the foot of any spillway
    const scene_opening *o = n->field;
    const extremes values = opening_values(o);
    const double speed = fmax(values.most, -values.least) / o->aperture.open_area;
    if (o->kind == OPENING_DISCHARGE && speed > fastest_river) {
        scene_warn(scene, node_child(n, "discharge"),
                   "makes the water pass at over %s m/s; is it in m^%d/s?",
                   number_rounded(speed, 2).text, scene->dimensions);
    }
    review_level(scene, node_child(n, "level"), o->kind == OPENING_LEVEL ? &o->value : &o->level);
    if (o->kind == OPENING_PRESSURE && fabs(values.least / atmosphere - 1) < 0.02) {
        scene_warn(scene, node_child(n, "pressure"),
                   "looks like an absolute pressure; that of the air is 0 here");
    }
}

void opening_review(shoal_scene *scene, const node *n) {
    const scene_opening *o = n->field;
    const aperture *a = &o->aperture;
    const vertical up = vertical_of(scene);
    const double spacing = scene->fluid.spacing;
    const double width = scene->dimensions == 3 ? fmin(a->size[0] * (double)a->counts[0],
                                                       a->size[1] * (double)a->counts[1])
                                                : a->open_area;
    review_units(scene, n);
    review_depth(scene, n);
    const int fewest = 4; // spacings; a kernel is three in radius
    if (width < (fewest - 0.5) * spacing) {
        scene_warn(
            scene, n,
            "is only %s spacings wide, so the flow through it is doubtful. Use a spacing of at most %s m",
            number_rounded(width / spacing, 2).text, number_rounded(width / (2 * fewest), 2).text);
    }
    if (o->kind == OPENING_LEVEL && level_heights(&o->value, up).most < a->bed) {
        scene_warn(
            scene, node_child(n, "level"),
            "lies below the opening, which begins at %c = %s m, so it is a free outfall. A level is a height in the scene, not a depth",
            'x' + up.axis, number_rounded(up.sign * a->bed, 6).text);
    }
    if (o->kind == OPENING_PRESSURE && up.gravity > 0 && opening_values(o).least < 0) {
        scene_warn(
            scene, node_child(n, "pressure"),
            "under gravity there is air beyond an opening of less than 0 Pa, so it counts as 0. Raise all the pressures alike, or set gravity to 0");
    }
    const scene_openings *all = openings_in(scene);
    if (all->starts_full && o->kind == OPENING_PRESSURE && lets_in_air(scene, o) &&
        has_surface(scene, o) && all->count > 1) {
        scene_warn(
            scene, node_child(n, "pressure"),
            "is too low to keep the domain full under gravity, so it will drain. For flow in a pipe, set gravity to 0 or give a 'level'");
    }
    if (all->flooded && !all->has_outlet && SETS_FLOW(o->kind) && opening_values(o).least > 0) {
        scene_warn(
            scene, n,
            "the water fills the scene and has no way out for as much, so that cannot come in. Add an opening with a 'pressure' or a 'level'");
    }
}
