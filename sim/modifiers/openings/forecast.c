// What the openings will do to the water, as far as the scene tells.
#include "models/fluid/flow_laws.h"
#include "models/fluid/lattice.h"
#include "models/fluid/settings.h"
#include "modifiers/openings/extremes.h"
#include "scene/resolve.h"

enum { SAMPLES = 4096 };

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

// ---- Speeds and heights

// Of the fastest stream tube, and the critical depth of the flow.
static double inflow_speed(const shoal_scene *scene, const scene_opening *o, double *critical) {
    const aperture *a = &o->aperture;
    const vertical up = vertical_of(scene);
    const double tall = a->top - a->bed, width = a->open_area / fmax(tall, scene->fluid.spacing);
    const double given =
        o->level.count > 0 ? fmax(level_heights(&o->level, up).least - a->bed, 0) : 0;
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
            speed =
                fmax(speed, SETS_FLOW(o->kind)
                                ? inflow_speed(scene, o, &(double){0})
                                : sqrt(2 * fmax(opening_values(o).most, -opening_values(o).least) /
                                       scene->fluid.density));
            continue;
        }
        if (SETS_FLOW(o->kind)) {
            double critical = 0;
            const double own = inflow_speed(scene, o, &critical);
            const double drop = all->flooded * drop_behind(scene, &o->aperture, own);
            speed = fmax(speed, fmax(own, sqrt(drop))); // a creeping flow must not be squeezed
            rise =
                opening_values(o).most > 0 ? fmax(rise, 1.5 * critical) : rise; // the least energy
            sill = fmax(sill, fmax(o->aperture.bed, level_heights(&o->level, up).most));
            level = has_surface(scene, o) ? level : fmax(level, o->aperture.top);
            continue;
        }
        const extremes own = opening_heads(scene, o);
        heads = (extremes){fmin(heads.least, own.least), fmax(heads.most, own.most)};
        speed = fmax(speed,
                     all->flooded ? piped_speed(scene, &o->aperture, heads.most - heads.least) : 0);
        if (weight == 0) {
            speed = fmax(speed, sqrt(2 * fmax(own.most, -own.least) / scene->fluid.density));
        } else if (o->kind == OPENING_LEVEL || opening_values(o).most > 0) {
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

// ---- Ways out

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
        const double flow = SETS_FLOW(o->kind) ? area * opening_values(o).most : 0;
        in += fmax(flow, 0), out += fmax(-flow, 0);
    }
    return out > 0.999 * in;
}

void openings_forecast(shoal_scene *scene, const shapes *all) {
    scene_openings *given = scene_settings(scene, &openings_part.section);
    given->has_outlet = is_drained(scene);
    given->leaks = given->has_outlet || scene_part(scene, "emitters.0") != NULL;
    given->has_outlet |= is_pumped_out(given);
    given->flooded = given->starts_full = starts_full(all);
    for (scene_opening *o = given->items; o < given->items + given->count; o++) {
        given->has_outlet |= !SETS_FLOW(o->kind);
        given->flooded &= !lets_in_air(scene, o);
        if (!SETS_FLOW(o->kind) && o->value.count + (o->ramp > 0) > 1 &&
            vertical_of(scene).gravity > 0) {
            const extremes heads = opening_heads(scene, o);
            const double weight = scene->fluid.density * vertical_of(scene).gravity;
            o->plan_area = open_measure(all, (heads.least + heads.most) / (2 * weight), true);
        }
    }
    const double level = forecast_speeds(scene, given);
    given->most_volume =
        open_measure(all, scene_liquids(scene) == UINT32_MAX ? level : INFINITY, false);
}

double expected_inflow(const shoal_scene *scene) {
    return scene->fluid.has_openings
               ? openings_in(scene)->most_volume / fluid_particle_volume(scene)
               : 0;
}
