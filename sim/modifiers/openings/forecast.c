// What the openings will do to the water, as far as the scene tells.
#include "input/number.h"
#include "models/fluid/flow_laws.h"
#include "models/fluid/lattice.h"
#include "models/fluid/settings.h"
#include "modifiers/openings/openings.h"
#include "scene/resolve.h"

enum { SAMPLES = 4096 };

typedef struct extremes {
    double least, most;
} extremes;

// Of the part of its value that lies along a vector.
static extremes extremes_of(const scene_series *series, vec3 along) {
    extremes found = {INFINITY, -INFINITY};
    for (size_t i = 0; i < series->count; i++) {
        const double value = dot3(series->rows[i].value, along.at);
        found = (extremes){fmin(found.least, value), fmax(found.most, value)};
    }
    return found;
}

static extremes heights_of(const scene_series *levels, vertical up) {
    return extremes_of(levels, vec3_make(up.sign, 0, 0));
}

// Positive where it brings water in.
static extremes values_of(const scene_opening *o) {
    vec3 along = {0};
    along.at[o->kind == OPENING_VELOCITY ? o->aperture.axis : 0] =
        o->kind == OPENING_VELOCITY ? o->aperture.inward : 1;
    return extremes_of(&o->value, along);
}

static double domain_volume(const shoal_scene *scene) {
    const vec3 size = vec3_sub(vec3_of(scene->domain.max), vec3_of(scene->domain.min));
    return size.x * size.y * (scene->dimensions == 3 ? size.z : 1);
}

// The volume that solids leave up to a height, or with `flat` the area that they leave there.
static double open_measure(const shapes *all, double height, bool flat) {
    const shoal_scene *scene = all->scene;
    const vertical up = vertical_of(scene);
    int open = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        vec3 point = spread_point(scene->domain.min, scene->domain.max, scene->dimensions, i);
        point.at[up.axis] = flat ? up.sign * height : point.at[up.axis];
        open += up.sign * point.at[up.axis] <= height && solids_clearance(all, point.at) > 0;
    }
    const double tall = scene->domain.max[up.axis] - scene->domain.min[up.axis];
    return domain_volume(scene) / (flat ? tall : 1) * open / SAMPLES;
}

static bool starts_full(const shapes *all) {
    const shoal_scene *scene = all->scene;
    double open = 0, wet = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const vec3 point = spread_point(scene->domain.min, scene->domain.max, scene->dimensions, i);
        const bool is_open = solids_clearance(all, point.at) > 0;
        open += is_open;
        wet += is_open && distance_to_liquid(all, point.at) < scene->fluid.spacing / 2;
    }
    for (size_t i = 0; i < scene->fluid.fill_count; i++) {
        const scene_particles *rows = scene->fluid.fills[i].particles;
        wet += rows ? SAMPLES * (double)rows->count * fluid_particle_volume(scene) /
                          domain_volume(scene)
                    : 0;
    }
    return wet > 0.98 * open;
}

// Of an opening that sets the head: as in opening.h.
static extremes heads_of(const shoal_scene *scene, const scene_opening *o) {
    const vertical up = vertical_of(scene);
    const double weight = scene->fluid.density * up.gravity;
    const double middle = weight * (o->aperture.bed + o->aperture.top) / 2;
    const double scale = scene->fluid.density / scene->fluid.materials[o->material].density;
    const extremes given = o->kind == OPENING_LEVEL ? heights_of(&o->value, up) : values_of(o);
    return o->kind == OPENING_LEVEL
               ? (extremes){weight * given.least, weight * given.most}
               : (extremes){middle + scale * given.least, middle + scale * given.most};
}

static bool lets_in_air(const shoal_scene *scene, const scene_opening *o) {
    const double weight = scene->fluid.density * vertical_of(scene).gravity;
    const bool is_floor =
        o->aperture.top == o->aperture.bed && o->aperture.inward * vertical_of(scene).sign > 0;
    return !SETS_FLOW(o->kind) && weight > 0 && scene_is_liquid(scene, o->material) &&
           heads_of(scene, o).least <
               weight * (o->aperture.top + (is_floor ? 0.5 : -0.5) * scene->fluid.spacing);
}

// ---- Speeds and heights

// Of the fastest stream tube, and the critical depth of the flow.
static double inflow_speed(const shoal_scene *scene, const scene_opening *o, double *critical) {
    const aperture *a = &o->aperture;
    const vertical up = vertical_of(scene);
    const double tall = a->top - a->bed, width = a->open_area / fmax(tall, scene->fluid.spacing);
    const double given = o->level.count > 0 ? fmax(heights_of(&o->level, up).least - a->bed, 0) : 0;
    double speed = 0, depth = fmin(fmax(a->first_level - a->bed, given), tall);
    for (size_t i = 0; i < o->value.count; i++) {
        speed = fmax(speed, length3(o->value.rows[i].value));
    }
    if (!has_surface(scene, o)) {
        depth = fmax(tall, scene->fluid.spacing);
    } else if (given == 0 && o->kind == OPENING_DISCHARGE) {
        depth = fmin(fmax(depth, cbrt(pow(speed / width, 2) / up.gravity)), tall);
    } else if (depth == 0) {
        depth = fmin(speed * speed / up.gravity, tall);
    }
    speed /= o->kind == OPENING_DISCHARGE
                 ? width * fmax(given > 0 ? fmin(given, tall) : depth, scene->fluid.spacing / 2)
                 : 1;
    *critical = up.gravity > 0 ? cbrt(pow(speed * depth, 2) / up.gravity) : 0;
    const double peak = o->profile == PROFILE_PARABOLIC ? (scene->dimensions == 3 ? 2.1 : 1.5)
                        : o->profile == PROFILE_LOG     ? 1.2
                                                        : 1;
    return peak * speed;
}

static double length_behind(const shoal_scene *scene, const aperture *a) {
    return scene->domain.max[a->axis] - scene->domain.min[a->axis];
}

// The gap between plates that resist as a full pipe behind the opening does; infinite if it does
// not.
static double gap_behind(const shoal_scene *scene, const aperture *a) {
    double sum = 0;
    for (int k = 0; k < scene->dimensions - 1 && k < 2; k++) {
        const bool repeats = scene->domain.boundary[a->across[k]][0] == SCENE_PERIODIC;
        sum += repeats ? 0 : 1 / pow((double)a->counts[k] * a->size[k], 2);
    }
    const bool has_friction = scene->domain.walls == SCENE_NO_SLIP || scene->solid_count > 0;
    return 1 / sqrt(has_friction * sum);
}

// The drop of pressure along that pipe, over the density, at this speed on its axis.
static double drop_behind(const shoal_scene *scene, const aperture *a, double speed) {
    const double gap = gap_behind(scene, a);
    return 2 * length_behind(scene, a) / gap * stress_at_rate(scene, 4 * speed / gap);
}

// A difference of heads drives a full pipe until friction balances it, or the scene ends.
static double piped_speed(const shoal_scene *scene, const aperture *a, double heads) {
    const double drive = heads / scene->fluid.density / length_behind(scene, a);
    return fmin(drive * scene->end_time, channel_speed(scene, drive, gap_behind(scene, a), 0));
}

// The highest that a set flow may have to pass over: the first water, or a solid that ends below
// the top of the domain.
static double highest_sill(const shoal_scene *scene, const double up[3], double roof) {
    double sill = -INFINITY, bottom = 0, top = 0;
    for (size_t i = 0; i < scene->solid_count; i++) {
        const scene_solid *solid = &scene->solids[i];
        box_heights(solid->shape.min, solid->shape.max, up, &bottom, &top);
        sill = top < roof && solid->motion.kind == SCENE_FIXED ? fmax(sill, top) : sill;
    }
    liquid_heights(scene, up, &bottom, &top);
    return fmax(sill, top);
}

// Returns the highest level to expect.
static double forecast_speeds(shoal_scene *scene, const scene_openings *all) {
    const vertical up = vertical_of(scene);
    const double weight = scene->fluid.density * up.gravity;
    vec3 axis = {0};
    axis.at[up.axis] = up.sign;
    double floor = 0, roof = 0;
    box_heights(scene->domain.min, scene->domain.max, axis.at, &floor, &roof);

    double level = floor, speed = 0, rise = -INFINITY, sill = highest_sill(scene, axis.at, roof);
    extremes heads = {INFINITY, -INFINITY};
    for (const scene_opening *o = all->items; o < all->items + all->count; o++) {
        if (!scene_is_liquid(scene, o->material)) { // its pressure may drive the liquids
            speed = fmax(speed, SETS_FLOW(o->kind)
                                    ? inflow_speed(scene, o, &(double){0})
                                    : sqrt(2 * fmax(values_of(o).most, -values_of(o).least) /
                                           scene->fluid.density));
            continue;
        }
        if (SETS_FLOW(o->kind)) {
            double critical = 0;
            const double own = inflow_speed(scene, o, &critical);
            const double drop = all->flooded * drop_behind(scene, &o->aperture, own);
            speed = fmax(speed, fmax(own, sqrt(drop))); // a creeping flow must not be squeezed
            rise = values_of(o).most > 0 ? fmax(rise, 1.5 * critical) : rise; // the least energy
            sill = fmax(sill, fmax(o->aperture.bed, heights_of(&o->level, up).most));
            level = has_surface(scene, o) ? level : fmax(level, o->aperture.top);
            continue;
        }
        const extremes own = heads_of(scene, o);
        heads = (extremes){fmin(heads.least, own.least), fmax(heads.most, own.most)};
        speed = fmax(speed,
                     all->flooded ? piped_speed(scene, &o->aperture, heads.most - heads.least) : 0);
        if (weight == 0) {
            speed = fmax(speed, sqrt(2 * fmax(own.most, -own.least) / scene->fluid.density));
        } else if (o->kind == OPENING_LEVEL || values_of(o).most > 0) {
            level = fmax(level, own.most / weight);
        }
        sill = fmax(sill, o->aperture.bed);
    }
    level = fmax(level, fmin(fmax(sill, level) + rise, roof));
    level = isfinite(rise) && !all->has_outlet ? fmax(level, roof) : level;

    // The fluid measures heights along gravity itself.
    vec3 true_up, highest = vec3_of(scene->domain.min);
    hydrostatic_up(scene, true_up.at);
    for (int k = 0; k < 3; k++) {
        highest.at[k] = k == up.axis        ? up.sign * level
                        : true_up.at[k] > 0 ? scene->domain.max[k]
                                            : highest.at[k];
    }
    scene->fluid.inflow_speed = fmax(scene->fluid.inflow_speed, speed);
    scene->fluid.inflow_height = fmax(scene->fluid.inflow_height, vec3_dot(highest, true_up));
    return weight > 0 ? level : INFINITY;
}

// ---- Doubts

static void review_level(shoal_scene *scene, const node *key, const scene_series *levels) {
    const extremes values = extremes_of(levels, vec3_make(1, 0, 0));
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
    const double speed = values_of(o).most;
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
    const extremes values = values_of(o);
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

static void review_opening(shoal_scene *scene, const node *n, bool is_full) {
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
    if (o->kind == OPENING_LEVEL && heights_of(&o->value, up).most < a->bed) {
        scene_warn(
            scene, node_child(n, "level"),
            "lies below the opening, which begins at %c = %s m, so it is a free outfall. A level is a height in the scene, not a depth",
            'x' + up.axis, number_rounded(up.sign * a->bed, 6).text);
    }
    if (o->kind == OPENING_PRESSURE && up.gravity > 0 && values_of(o).least < 0) {
        scene_warn(
            scene, node_child(n, "pressure"),
            "under gravity there is air beyond an opening of less than 0 Pa, so it counts as 0. Raise all the pressures alike, or set gravity to 0");
    }
    const scene_openings *all = openings_in(scene);
    if (is_full && o->kind == OPENING_PRESSURE && lets_in_air(scene, o) && has_surface(scene, o) &&
        all->count > 1) {
        scene_warn(
            scene, node_child(n, "pressure"),
            "is too low to keep the domain full under gravity, so it will drain. For flow in a pipe, set gravity to 0 or give a 'level'");
    }
    if (all->flooded && !all->has_outlet && SETS_FLOW(o->kind) && values_of(o).least > 0) {
        scene_warn(
            scene, n,
            "the water fills the scene and has no way out for as much, so that cannot come in. Add an opening with a 'pressure' or a 'level'");
    }
}

// Into a sink, or over a side that has no wall. Under gravity, it does not leave by the top.
static bool is_drained(const shoal_scene *scene) {
    const scene_openings *all = openings_in(scene);
    const vertical up = vertical_of(scene);
    bool drained = scene_part(scene, "sinks.0") != NULL;
    for (int side = 0; side < 2 * scene->dimensions; side++) {
        bool is_held = up.gravity > 0 && side == 2 * up.axis + (up.sign > 0);
        for (size_t i = 0; i < all->count; i++) {
            is_held |= all->items[i].side == side;
        }
        drained |= !is_held &&
                   scene->domain.boundary[side_axis(side)][side_is_high(side)] == SCENE_UNBOUNDED;
    }
    return drained;
}

// Whether the set flows draw out at least what they ever bring in.
static bool is_pumped_out(const scene_openings *all) {
    double in = 0, out = 0;
    for (const scene_opening *o = all->items; o < all->items + all->count; o++) {
        const double area = o->kind == OPENING_VELOCITY ? o->aperture.open_area : 1;
        const double flow = SETS_FLOW(o->kind) ? area * values_of(o).most : 0;
        in += fmax(flow, 0), out += fmax(-flow, 0);
    }
    return out > 0.999 * in;
}

void openings_forecast(shoal_scene *scene, const shapes *all) {
    scene_openings *given = scene_settings(scene, &openings_part.section);
    given->has_outlet = is_drained(scene);
    given->leaks = given->has_outlet || scene_part(scene, "emitters.0") != NULL;
    given->has_outlet |= is_pumped_out(given);
    const bool is_full = given->flooded = starts_full(all);
    for (scene_opening *o = given->items; o < given->items + given->count; o++) {
        given->has_outlet |= !SETS_FLOW(o->kind);
        given->flooded &= !lets_in_air(scene, o);
        if (!SETS_FLOW(o->kind) && o->value.count + (o->ramp > 0) > 1 &&
            vertical_of(scene).gravity > 0) {
            const extremes heads = heads_of(scene, o);
            const double weight = scene->fluid.density * vertical_of(scene).gravity;
            o->plan_area = open_measure(all, (heads.least + heads.most) / (2 * weight), true);
        }
    }
    const double level = forecast_speeds(scene, given);
    given->most_volume =
        open_measure(all, scene_liquids(scene) == UINT32_MAX ? level : INFINITY, false);
    FOR_EACH_ENTRY (n, scene_part(scene, "openings")) {
        review_opening(scene, n, is_full);
    }
}

double expected_inflow(const shoal_scene *scene) {
    return scene->fluid.has_openings
               ? openings_in(scene)->most_volume / fluid_particle_volume(scene)
               : 0;
}
