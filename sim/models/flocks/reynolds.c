// Reynolds' boids, with waypoints, predators and prey; see kernels/models/flocks/reynolds.cl.
#include "models/flocks/settings.h"

// Reynolds' gains, in units of the radius and of the time that it takes to cross it at top speed.
static const double cohesion_gain = 0.35, alignment_gain = 1.2, separation_gain = 1.0;

static bool has_no_route(const shoal_scene *scene, const void *enclosing) {
    (void)scene;
    return ((const scene_flock *)enclosing)->waypoint_count == 0;
}

#define FOLLOWS_SCALE "from the radius and the speed"

static const scene_key keys[] = {
    {"separation_radius", KEY_NUMBER, KEY_LIVE, FIELD(scene_flock, separation_radius),
     .length_power = 1, .unit = "m", .range = &not_negative, .derived = "0.4 of the radius",
     .help = "Agents closer than this push each other apart, in any flock"},
    {"cohesion", KEY_NUMBER, KEY_LIVE, FIELD(scene_flock, cohesion), .length_power = -2,
     .unit = "1/s^2", .derived = FOLLOWS_SCALE, .help = "The pull toward the neighbours' centre"},
    {"alignment", KEY_NUMBER, KEY_LIVE, FIELD(scene_flock, alignment), .length_power = -1,
     .unit = "1/s", .derived = FOLLOWS_SCALE, .help = "The pull toward the neighbours' velocity"},
    {"separation", KEY_NUMBER, KEY_LIVE, FIELD(scene_flock, separation), .length_power = -1,
     .unit = "m/s^2", .derived = FOLLOWS_SCALE, .help = "The push from a neighbour at no distance"},
    {"waypoints", KEY_LIST, KEY_LIVE, ITEMS(scene_flock, waypoints, waypoint_count),
     EACH(KEY_VECTOR, KEY_LIVE, .size = sizeof(double[3]), .unit = "m",
          .help = "Points that each agent visits in turn; after the last comes the first")},
    {"waypoint_radius", KEY_NUMBER, KEY_LIVE, FIELD(scene_flock, waypoint_radius),
     .is_idle = has_no_route, .unit = "m", .range = &positive, .derived = "a tenth of the domain",
     .help = "Within this distance a waypoint counts as reached"},
    {"seek", KEY_NUMBER, KEY_LIVE, FIELD(scene_flock, seek), .is_idle = has_no_route,
     .unit = "m/s^2", .range = &not_negative, .derived = "turns within the waypoint radius",
     .help = "The acceleration toward the waypoint"},
    {"long_range", KEY_NUMBER, KEY_LIVE, FIELD(scene_flock, long_range), .range = &not_negative,
     .fallback = "0",
     .help = "How strongly it avoids other flocks and solids from afar; 1 suits any scene"},
    {"flee", KEY_LIST, EACH(KEY_NAME, .help = "Flocks that it flees from")},
    {"chase", KEY_LIST, EACH(KEY_NAME, .help = "Flocks that it chases")},
    {0},
};

static shoal_status resolve_steering(shoal_scene *scene, node *n) {
    const scene_flock *f = n->field;
    const double speed = flock_cruise_speed(scene, f);
    const double rate = speed / f->radius;
    TRY(suggest(scene, n, "separation_radius", 0.4 * f->radius));
    TRY(suggest(scene, n, "cohesion", cohesion_gain * rate * rate));
    TRY(suggest(scene, n, "alignment", alignment_gain * rate));
    TRY(suggest(scene, n, "separation", separation_gain * rate * speed));
    TRY(suggest(scene, n, "waypoint_radius", domain_size(scene) / 10));
    return suggest(scene, n, "seek", speed * speed / f->waypoint_radius);
}

static shoal_status resolve_others(shoal_scene *scene, const node *list, scene_indices *others) {
    if (!list) {
        return SHOAL_OK;
    }
    document *doc = &scene->store->doc;
    others->items = arena_array(&doc->memory, list->length, sizeof *others->items);
    if (!others->items) {
        return FAIL_NO_MEMORY(doc->error);
    }
    FOR_EACH_ENTRY (name, list) {
        int *index = &others->items[others->count++];
        TRY(resolve_reference(scene, "flocks", name, index));
        if (&scene->flocks[*index] == list->parent->field) {
            return REJECT(doc, name, "a flock cannot %s itself", list->name);
        }
    }
    return SHOAL_OK;
}

static shoal_status resolve(shoal_scene *scene, node *n) {
    scene_flock *f = n->field;
    TRY(suggest_radius(scene, n));
    TRY(suggest_speeds(scene, n, crossing_speed(scene)));
    TRY(resolve_steering(scene, n));
    TRY(resolve_others(scene, node_child(n, "flee"), &f->flee));
    return resolve_others(scene, node_child(n, "chase"), &f->chase);
}

// A fraction of the time in which each rule acts.
static double step(const shoal_scene *scene, const scene_flock *f) {
    const double speed = fmin(f->max_speed, 10 * cruise_speed(scene, f));
    double rate = fmax(1 / FRAME_SECONDS, 4 * speed / f->radius);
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

static double unstable_step(const scene_flock *f) {
    const double rate = fmax(fabs(f->alignment), sqrt(fabs(f->cohesion)));
    return rate > 0 ? 50 / rate : INFINITY;
}

const flock_model reynolds_model = {
    .is = {"reynolds", keys},
    .source = "kernels/models/flocks/reynolds.cl",
    .steers = true,
    .accelerates = true,
    .resolve = resolve,
    .step = step,
    .unstable_step = unstable_step,
};
