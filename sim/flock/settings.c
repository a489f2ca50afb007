#include "flock/settings.h"

#include "fluid/settings.h"
#include "vector.h"

static const double frame_seconds = 1.0 / 60;

static bool has_wall(const shoal_scene *scene, int axis) {
    return scene->domain.boundary[axis][0] == SCENE_WALL ||
           scene->domain.boundary[axis][1] == SCENE_WALL;
}

bool has_obstacles(const shoal_scene *scene) {
    bool found = scene->solid_count > 0;
    for (int axis = 0; axis < scene->dimensions; axis++) {
        found = found || has_wall(scene, axis);
    }
    return found;
}

// No reach is so long that opposite walls leave no room between them.
static double longest_reach(const shoal_scene *scene) {
    double reach = domain_size(scene) / 8;
    for (int axis = 0; axis < scene->dimensions; axis++) {
        if (has_wall(scene, axis)) {
            reach = fmin(reach, (scene->domain.max[axis] - scene->domain.min[axis]) / 4);
        }
    }
    return reach;
}

double solid_reach(const shoal_scene *scene, const scene_flock *f) {
    return fmin(2 * f->radius, longest_reach(scene));
}

// Reynolds' flocks wheel round as a whole, however small their agents are. The research models
// meet walls no sooner than they must.
static double wall_reach(const shoal_scene *scene, const scene_flock *f) {
    return f->model == SCENE_REYNOLDS ? longest_reach(scene) : solid_reach(scene, f);
}

double cruise_speed(const shoal_scene *scene, const scene_flock *f) {
    return f->model == SCENE_REYNOLDS ? flock_cruise_speed(scene, f) : f->max_speed;
}

// A fraction of the time in which each rule acts.
static double reynolds_step(const shoal_scene *scene, const scene_flock *f) {
    const double speed = fmin(f->max_speed, 10 * cruise_speed(scene, f));
    double rate = fmax(1 / frame_seconds, 4 * speed / f->radius);
    rate = fmax(rate, fmax(3 * fabs(f->alignment), 4 * sqrt(fabs(f->cohesion))));
    if (f->separation_radius > 0) {
        rate = fmax(rate, 2 * sqrt(fabs(f->separation) / f->separation_radius));
    }
    if (f->waypoint_count > 0) {
        rate =
            fmax(rate, fmax(2 * speed / f->waypoint_radius, speed > 0 ? 4 * f->seek / speed : 0));
    }
    if (has_obstacles(scene)) {
        rate = fmax(rate, 8 * speed / solid_reach(scene, f));
    }
    return 1 / rate;
}

double flock_step(const shoal_scene *scene, const scene_flock *f) {
    switch (f->model) {
    case SCENE_REYNOLDS:
        return reynolds_step(scene, f);
    case SCENE_VICSEK:
        return 1;
    case SCENE_COUZIN:
        return 0.1;
    default:
        return frame_seconds;
    }
}

double flock_unstable_step(const scene_flock *f) {
    const double rate = fmax(fabs(f->alignment), sqrt(fabs(f->cohesion)));
    return f->model == SCENE_REYNOLDS && rate > 0 ? 50 / rate : INFINITY;
}

flock flock_settings(const reaches *r, const scene_flock *f) {
    static const flock_model models[] = {[SCENE_REYNOLDS] = MODEL_REYNOLDS,
                                         [SCENE_VICSEK] = MODEL_VICSEK,
                                         [SCENE_COUZIN] = MODEL_COUZIN,
                                         [SCENE_CUSTOM] = MODEL_CUSTOM};
    const shoal_scene *scene = r->scene;
    return (flock){
        .model = models[f->model],
        .radius = (float)f->radius,
        .nearest = (u32)f->nearest,
        .view_cosine = f->field_of_view < 360 ? (float)cos(f->field_of_view * PI / 360) : -2,
        .min_speed = (float)f->min_speed,
        .max_speed = (float)f->max_speed,
        .cruise_speed = (float)cruise_speed(scene, f),
        .separation_radius = (float)f->separation_radius,
        .cohesion = (float)f->cohesion,
        .alignment = (float)f->alignment,
        .separation = (float)f->separation,
        .stranger_radius = (float)stranger_radius(r, f),
        .meets_strangers = meets_strangers(r, f),
        .waypoint_radius = (float)f->waypoint_radius,
        .seek = f->waypoint_count > 0 ? (float)f->seek : 0,
        .solid_reach = (float)solid_reach(scene, f),
        .wall_reach = (float)wall_reach(scene, f),
        .surface_reach = f->in_fluid ? (float)(4 * fluid_smoothing_length(scene)) : 0,
        .long_range = (float)f->long_range,
        .census = is_emitted(scene, f) ? 0 : (u32)f->count,
        .noise = (float)f->noise,
        .repulsion_radius = (float)f->repulsion_radius,
        .orientation_radius = (float)(f->repulsion_radius + f->orientation_width),
        .turn_rate = (float)(f->turn_rate * PI / 180),
        .in_fluid = f->in_fluid,
        .wide = is_wide(r, f),
    };
}
