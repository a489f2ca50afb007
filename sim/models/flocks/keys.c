// The keys and fields that all flocks have. Defaults follow from the room and the count, so that
// any scale looks alike.
#include "input/limits.h"
#include "input/number.h"
#include "models/flocks/flocks.h"
#include "vector.h"

#include <string.h>

static bool is_dry(const shoal_scene *scene, const void *f) {
    (void)scene;
    return !((const scene_flock *)f)->in_fluid;
}

static const scene_key common_keys[] = {
    {"name", KEY_NAME, FIELD(scene_flock, name), .reserved = "fluid",
     .derived = "flock0, flock1, ...", .help = "Names it in keys, probes and the `group` column"},
    {"model", KEY_CHOICE, KEY_SELECTS, FIELD(scene_flock, model), .fallback = "reynolds",
     .help = "The rule that agents follow; custom is the one given with --rule"},
    {"count", KEY_WHOLE, FIELD(scene_flock, count), BETWEEN(0, MAX_RUN_PARTICLES),
     .derived = "1000, or the rows of spawn.file", .help = "Agents at the start"},
    {"spawn", KEY_GROUP, SHAPE(scene_flock, spawn),
     KEYS({"file", KEY_PATH, KEY_EXCLUSIVE,
           .help = "Agents from a CSV or PLY file; with no file or shape they fill the domain"},
          TABLE_KEYS("x, y, z, vx, vy, vz and group", particle_columns, particle_scales))},
    {"radius", KEY_NUMBER, FIELD(scene_flock, radius), .unit = "m", .range = &positive,
     .length_power = 1, .derived = "about a dozen neighbours, if spread evenly",
     .help = "How far an agent sees"},
    {"nearest", KEY_WHOLE, FIELD(scene_flock, nearest), BETWEEN(0, 16), .fallback = "0",
     .help = "Unless 0, an agent heeds only this many of the nearest within the radius"},
    {"k_nearest", KEY_WHOLE, FIELD(scene_flock, k_nearest), BETWEEN(0, 32), .fallback = "0",
     .help = "Unless 0, an agent heeds exactly this many of the nearest, however far they are"},
    {"field_of_view", KEY_NUMBER, KEY_LIVE, FIELD(scene_flock, field_of_view), .unit = "degrees",
     ABOVE_ZERO_UP_TO(360), .derived = "360; couzin: 270",
     .help = "The full angle that an agent sees, about its heading"},
    {"speed", KEY_GROUP, KEY_SPREADS, .help = "One number for a constant speed",
     KEYS({"min", KEY_NUMBER, KEY_LIVE, FIELD(scene_flock, min_speed), .unit = "m/s",
           .range = &not_negative, .derived = "reynolds: half the maximum; else the maximum",
           .help = "The lowest speed"},
          {"max", KEY_NUMBER, KEY_LIVE, FIELD(scene_flock, max_speed), .unit = "m/s",
           .range = &not_negative, .derived = "suits the model and the domain",
           .help = "The highest speed"})},
    {"in_fluid", KEY_SWITCH, FIELD(scene_flock, in_fluid), .fallback = "false",
     .help = "Lives in the fluid: is carried by it, stays under its surface, and falls back in"},
    {"mass", KEY_NUMBER, KEY_LIVE, FIELD(scene_flock, mass), .unit = "kg", .range = &not_negative,
     .fallback = "0", .is_idle = is_dry,
     .help = "Unless 0, the fluid gets the momentum that an agent in it loses; in 2-D, per metre"},
    {"at_walls", KEY_CHOICE, FIELD(scene_flock, at_walls), CHOICES("slide", "bounce"),
     .fallback = "slide", .help = "What an agent does that reaches a wall or a solid"},
    {"state", KEY_STATE, ITEMS(scene_flock, state, state_count),
     .help =
         "Fields of your own with their first values, as in {energy: 1.5, goal: [0, 0], sick: {int: 0}}"},
    {"look", KEY_CHOICE, CHOICES("auto", "bird", "fish", "arrow", "shark"), .fallback = "auto",
     .help = "What its agents are drawn as"},
    {"size", KEY_NUMBER, .range = &positive, .fallback = "1",
     .help = "Their drawn length, as a multiple of the usual"},
    {"color", KEY_VECTOR, COLOR},
    {0},
};

const scene_key flocks_keys[] = {
    {"flocks", KEY_LIST, ITEMS(shoal_scene, flocks, flock_count),
     EACH(KEY_GROUP, .keys = common_keys, .variants = flock_models)},
    {0},
};

shoal_status flocks_declare(shoal_scene *scene) {
    const field of_all[] = {
        FIELD_OF_GROUPS(scene->flock_count),
        {0},
    };
    static const field of_fish[] = {
        {"flow", SHOAL_FLOAT32, FIELD_VECTOR | FIELD_PRIVATE, .unit = "m/s"}, {0}};
    FOR_EACH_FLOCK (f, scene) {
        TRY(scene_add_fields(scene, SHOAL_AGENTS, of_all));
        TRY(scene_add_fields(scene, SHOAL_AGENTS, f->in_fluid ? of_fish : NULL));
        TRY(scene_add_fields(scene, SHOAL_AGENTS, model_of(f)->fields));
    }
    return state_declare(scene);
}

// ---- Defaults

enum { DEFAULT_COUNT = 1000 };

shoal_status suggest(shoal_scene *scene, node *group, const char *name, double number) {
    return default_word(scene, group, name, number_rounded(number, 3).text);
}

double domain_size(const shoal_scene *scene) {
    double volume = 1;
    for (int axis = 0; axis < scene->dimensions; axis++) {
        volume *= scene->domain.max[axis] - scene->domain.min[axis];
    }
    return pow(volume, 1.0 / scene->dimensions);
}

double crossing_speed(const shoal_scene *scene) {
    enum { CROSSING_SECONDS = 6 };
    return domain_size(scene) / CROSSING_SECONDS;
}

static shoal_status resolve_spawn(shoal_scene *scene, node *n) {
    scene_flock *f = n->field;
    const node *spawn = node_child(n, "spawn");
    node *file = node_child(spawn, "file"), *count = node_child(n, "count");
    if (f->spawn.kind == SCENE_NO_SHAPE) {
        f->spawn.kind = SCENE_BOX;
        memcpy(f->spawn.min, scene->domain.min, sizeof f->spawn.min);
        memcpy(f->spawn.max, scene->domain.max, sizeof f->spawn.max);
    } else {
        TRY(resolve_volume(scene, spawn, &f->spawn));
    }
    TRY(reject_table_keys(scene, spawn));
    if (!file) {
        return default_number(scene, n, "count", DEFAULT_COUNT);
    }
    TRY(resolve_particles(scene, file, f->name, &f->particles));
    if (count && f->count != f->particles->count) {
        scene_warn(scene, count, "gives way to the %zu agents of spawn.file", f->particles->count);
        node_remove(count);
    }
    return default_number(scene, n, "count", (double)f->particles->count);
}

shoal_status suggest_radius(shoal_scene *scene, node *n) {
    enum { NEIGHBOURS = 12, FEWEST_AGENTS = 200 };
    const scene_flock *f = n->field;
    const double unit_ball = scene->dimensions == 3 ? 4 * PI / 3 : PI;
    const double share = NEIGHBOURS / fmax((double)f->count, FEWEST_AGENTS);
    return f->radius > 0
               ? SHOAL_OK
               : suggest(scene, n, "radius",
                         domain_size(scene) * pow(share / unit_ball, 1.0 / scene->dimensions));
}

shoal_status suggest_speeds(shoal_scene *scene, node *n, double usual) {
    const scene_flock *f = n->field;
    node *speed = node_child(n, "speed");
    const double range = model_of(f)->accelerates ? 2 : 1;
    const double needed = range * f->min_speed;
    TRY(usual > 1.01 * needed ? suggest(scene, speed, "max", usual)
                              : default_number(scene, speed, "max", needed));
    TRY(default_number(scene, speed, "min", f->max_speed / range));
    if (f->min_speed > f->max_speed) {
        return REJECT(&scene->store->doc, speed, "min is %s, which is above max, %s",
                      number_exact(f->min_speed).text, number_exact(f->max_speed).text);
    }
    return SHOAL_OK;
}

static shoal_status resolve_flock(shoal_scene *scene, node *n) {
    scene_flock *f = n->field;
    const flock_model *model = model_of(f);
    TRY(resolve_spawn(scene, n));
    TRY(model->resolve ? model->resolve(scene, n) : SHOAL_OK);
    TRY(suggest_radius(scene, n));
    TRY(default_number(scene, n, "field_of_view", 360));
    TRY(suggest_speeds(scene, n, model->source ? crossing_speed(scene) : 0));
    if (f->nearest > 0 && f->k_nearest > 0) {
        return REJECT(&scene->store->doc, node_child(n, "k_nearest"),
                      "cannot go with 'nearest'; give one or the other");
    }
    if (f->mass > 0 && !f->in_fluid) {
        scene_warn(scene, node_child(n, "mass"), "has no effect without in_fluid");
    }
    size_t count = 0;
    for (const scene_key *key = model->is.keys; key && key->name && count < MOST_OWN_KEYS; key++) {
        if (is_own_number(key)) {
            node_numbers(node_child(n, key->name), &f->own[count++], 1);
        }
    }
    return f->in_fluid && !scene->fluid.present
               ? REJECT(&scene->store->doc, node_child(n, "in_fluid"), "the scene has no fluid")
               : SHOAL_OK;
}

shoal_status flocks_resolve(shoal_scene *scene) {
    FOR_EACH_ENTRY (n, scene_part(scene, "flocks")) {
        TRY(resolve_flock(scene, n));
    }
    return SHOAL_OK;
}
