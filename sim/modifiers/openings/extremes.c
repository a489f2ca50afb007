#include "modifiers/openings/extremes.h"

extremes series_extremes(const scene_series *series, vec3 along) {
    extremes found = {INFINITY, -INFINITY};
    for (size_t i = 0; i < series->count; i++) {
        const double value = dot3(series->rows[i].value, along.at);
        found = (extremes){fmin(found.least, value), fmax(found.most, value)};
    }
    return found;
}

extremes level_heights(const scene_series *levels, vertical up) {
    return series_extremes(levels, vec3_make(up.sign, 0, 0));
}

extremes opening_values(const scene_opening *o) {
    vec3 along = {0};
    along.at[o->kind == OPENING_VELOCITY ? o->aperture.axis : 0] =
        o->kind == OPENING_VELOCITY ? o->aperture.inward : 1;
    return series_extremes(&o->value, along);
}

extremes opening_heads(const shoal_scene *scene, const scene_opening *o) {
    const vertical up = vertical_of(scene);
    const double weight = scene->fluid.density * up.gravity;
    const double middle = weight * (o->aperture.bed + o->aperture.top) / 2;
    const double scale = scene->fluid.density / scene->fluid.materials[o->material].density;
    const extremes given =
        o->kind == OPENING_LEVEL ? level_heights(&o->value, up) : opening_values(o);
    return o->kind == OPENING_LEVEL
               ? (extremes){weight * given.least, weight * given.most}
               : (extremes){middle + scale * given.least, middle + scale * given.most};
}

bool lets_in_air(const shoal_scene *scene, const scene_opening *o) {
    const double weight = scene->fluid.density * vertical_of(scene).gravity;
    const bool is_floor =
        o->aperture.top == o->aperture.bed && o->aperture.inward * vertical_of(scene).sign > 0;
    return !SETS_FLOW(o->kind) && weight > 0 && scene_is_liquid(scene, o->material) &&
           opening_heads(scene, o).least <
               weight * (o->aperture.top + (is_floor ? 0.5 : -0.5) * scene->fluid.spacing);
}
