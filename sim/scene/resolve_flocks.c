// Flocks, with defaults that follow from the room and the count, so that any scale looks alike.
#include "input/number.h"
#include "scene/resolve.h"
#include "vector.h"

#include <string.h>

enum { DEFAULT_COUNT = 1000 };

// Reynolds' gains, in units of the radius and of the time that it takes to cross it at top speed.
static const double cohesion_gain = 0.35, alignment_gain = 1.2, separation_gain = 1.0;

// Gives a default with few digits, which reads better in a saved scene.
static shoal_status suggest(shoal_scene *scene, node *group, const char *name, double number) {
    return default_word(scene, group, name, number_rounded(number, 3).text);
}

double domain_size(const shoal_scene *scene) {
    double volume = 1;
    for (int axis = 0; axis < scene->dimensions; axis++) {
        volume *= scene->domain.max[axis] - scene->domain.min[axis];
    }
    return pow(volume, 1.0 / scene->dimensions);
}

bool uses_model(const shoal_scene *scene, scene_model model) {
    bool found = false;
    for (size_t i = 0; i < scene->flock_count; i++) {
        found = found || scene->flocks[i].model == model;
    }
    return found;
}

static shoal_status resolve_spawn(shoal_scene *scene, node *n) {
    scene_flock *flock = n->field;
    const node *spawn = node_child(n, "spawn");
    node *file = node_child(spawn, "file"), *count = node_child(n, "count");
    if (flock->spawn.kind == SCENE_NO_SHAPE) {
        flock->spawn.kind = SCENE_BOX;
        memcpy(flock->spawn.min, scene->domain.min, sizeof flock->spawn.min);
        memcpy(flock->spawn.max, scene->domain.max, sizeof flock->spawn.max);
    } else {
        TRY(resolve_volume(scene, spawn, &flock->spawn));
    }
    TRY(reject_table_keys(scene, spawn));
    if (!file) {
        return default_number(scene, n, "count", DEFAULT_COUNT);
    }
    TRY(resolve_particles(scene, file, flock->name, &flock->particles));
    if (count && flock->count != flock->particles->count) {
        scene_warn(scene, count, "gives way to the %zu agents of spawn.file",
                   flock->particles->count);
        node_remove(count);
    }
    return default_number(scene, n, "count", (double)flock->particles->count);
}

static shoal_status resolve_sight(shoal_scene *scene, node *n) {
    enum { NEIGHBOURS = 12, FEWEST_AGENTS = 200 };
    scene_flock *flock = n->field;
    if (flock->model == SCENE_COUZIN) {
        TRY(suggest(scene, n, "orientation_width", 1.5 * flock->repulsion_radius));
        TRY(suggest(scene, n, "attraction_width", 14 * flock->repulsion_radius));
        flock->radius =
            flock->repulsion_radius + flock->orientation_width + flock->attraction_width;
        return default_number(scene, n, "field_of_view", 270);
    }
    const double unit_ball = scene->dimensions == 3 ? 4 * PI / 3 : PI;
    const double share = NEIGHBOURS / fmax((double)flock->count, FEWEST_AGENTS);
    TRY(suggest(scene, n, "radius",
                domain_size(scene) * pow(share / unit_ball, 1.0 / scene->dimensions)));
    return default_number(scene, n, "field_of_view", 360);
}

static double usual_speed(const shoal_scene *scene, const scene_flock *flock) {
    enum { CROSSING_SECONDS = 6 };
    switch (flock->model) {
    case SCENE_REYNOLDS:
        return domain_size(scene) / CROSSING_SECONDS;
    case SCENE_VICSEK:
        return 0.03 * flock->radius; // Vicsek et al. 1995
    case SCENE_COUZIN:
        return 3 * flock->repulsion_radius; // Couzin et al. 2002
    default:
        return 0;
    }
}

static shoal_status resolve_speed(shoal_scene *scene, node *n) {
    const scene_flock *flock = n->field;
    node *speed = node_child(n, "speed");
    const double range = flock->model == SCENE_REYNOLDS ? 2 : 1;
    const double usual = usual_speed(scene, flock), needed = range * flock->min_speed;
    TRY(usual > 1.01 * needed ? suggest(scene, speed, "max", usual)
                              : default_number(scene, speed, "max", needed));
    TRY(default_number(scene, speed, "min", flock->max_speed / range));
    if (flock->min_speed > flock->max_speed) {
        return REJECT(&scene->store->doc, speed, "min is %s, which is above max, %s",
                      number_exact(flock->min_speed).text, number_exact(flock->max_speed).text);
    }
    return SHOAL_OK;
}

double flock_cruise_speed(const shoal_scene *scene, const scene_flock *flock) {
    return fmin(flock->max_speed, fmax(4 * flock->min_speed, domain_size(scene)));
}

static shoal_status resolve_steering(shoal_scene *scene, node *n) {
    const scene_flock *flock = n->field;
    const double speed = flock_cruise_speed(scene, flock);
    const double rate = speed / flock->radius;
    TRY(suggest(scene, n, "separation_radius", 0.4 * flock->radius));
    TRY(suggest(scene, n, "cohesion", cohesion_gain * rate * rate));
    TRY(suggest(scene, n, "alignment", alignment_gain * rate));
    TRY(suggest(scene, n, "separation", separation_gain * rate * speed));
    TRY(suggest(scene, n, "waypoint_radius", domain_size(scene) / 10));
    return suggest(scene, n, "seek", speed * speed / flock->waypoint_radius);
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

shoal_status resolve_flocks(shoal_scene *scene) {
    FOR_EACH_ENTRY (n, scene_part(scene, "flocks")) {
        scene_flock *flock = n->field;
        TRY(resolve_spawn(scene, n));
        TRY(resolve_sight(scene, n));
        TRY(resolve_speed(scene, n));
        if (flock->model == SCENE_REYNOLDS) {
            TRY(resolve_steering(scene, n));
        }
        TRY(default_number(scene, n, "noise",
                           flock->model == SCENE_VICSEK   ? 0.5
                           : flock->model == SCENE_COUZIN ? 0.05
                                                          : 0));
        TRY(resolve_others(scene, node_child(n, "flee"), &flock->flee));
        TRY(resolve_others(scene, node_child(n, "chase"), &flock->chase));
        if (flock->in_fluid && !scene->fluid.present) {
            return REJECT(&scene->store->doc, node_child(n, "in_fluid"), "the scene has no fluid");
        }
    }
    return SHOAL_OK;
}
