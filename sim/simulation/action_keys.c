// Actions as a scene's text, both ways.
#include "input/number.h"
#include "scene/resolve.h"
#include "scene/yaml_text.h"
#include "simulation/history.h"

#include <string.h>

#define OF_THE_HAND (ONLY(ACTION_LIFT) - 1)
#define MOVES_A_SOLID (ONLY(ACTION_DRIVE) | ONLY(ACTION_TUG))
#define OF_AN_EDIT (ONLY(ACTION_SET) | ONLY(ACTION_ADD) | ONLY(ACTION_REMOVE))

static const scene_key action_keys[] = {
    {"time", KEY_NUMBER, KEY_REQUIRED, FIELD(action, time), .unit = "s", .range = &not_negative,
     .help = "It is taken after the first step that reaches this time"},
    {"do", KEY_CHOICE, KEY_REQUIRED | KEY_SELECTS, FIELD(action, kind),
     CHOICES("stir", "push", "pull", "lure", "scare", "lift", "pour", "shut", "drive", "release",
             "tug", "set", "add", "remove", "stop"),
     .help = "The first five go on until `lift`, `pour` until `shut`, and `drive` until `release`"},
    {"solid", KEY_NAME, KEY_REQUIRED, FIELD(action, solid),
     .only = MOVES_A_SOLID | ONLY(ACTION_RELEASE), .help = "The name of the solid"},
    {"of", KEY_NAME, FIELD(action, of), .only = ONLY(ACTION_POUR),
     .derived = "the fluid, or the first flock",
     .help = "What is poured: a material, a flock, or fluid in which this tracer is 1"},
    {"at", KEY_VECTOR, KEY_REQUIRED, FIELD(action, at), .only = OF_THE_HAND | ONLY(ACTION_POUR),
     .unit = "m", .help = "Where the hand or the spout is"},
    {"along", KEY_VECTOR, KEY_ALLOWS_Z, FIELD(action, along),
     .only = OF_THE_HAND | ONLY(ACTION_POUR), .derived = "z for the hand; -y for the spout",
     .help = "The hand reaches along this line, both ways, and the spout points this way"},
    {"radius", KEY_NUMBER, KEY_REQUIRED, FIELD(action, radius),
     .only = OF_THE_HAND | ONLY(ACTION_POUR), .unit = "m", .range = &positive,
     .help = "The radius of the hand or the spout"},
    {"speed", KEY_NUMBER, KEY_REQUIRED, FIELD(action, speed),
     .only = ONLY(ACTION_POUR) | ONLY(ACTION_TUG), .unit = "m/s", .range = &not_negative,
     .help = "The speed of what is poured, or the most by which a tug changes its solid's speed"},
    {"velocity", KEY_VECTOR, FIELD(action, velocity), .only = OF_THE_HAND | MOVES_A_SOLID,
     .unit = "m/s", .derived = "0",
     .help = "The velocity of the solid, or of the fluid that the hand holds"},
    {"spin", KEY_VECTOR, KEY_ABOUT_Z, FIELD(action, spin), .only = MOVES_A_SOLID, .components = 3,
     .unit = "degrees/s", .derived = "0", .help = "The spin of the solid; one number is about z"},
    {"key", KEY_TEXT, KEY_REQUIRED, FIELD(action, key), .only = OF_AN_EDIT,
     .help = "A live key to set, a list to add to, or an entry to remove, as in solids.NAME"},
    {"value", KEY_TEXT, KEY_REQUIRED, FIELD(action, value),
     .only = ONLY(ACTION_SET) | ONLY(ACTION_ADD), .help = "The key's value, or the new entry"},
    {0},
};

static const scene_key keys[] = {
    {"actions", KEY_LIST, ITEMS(scene_actions, items, count), EACH(KEY_GROUP, .keys = action_keys)},
    {0},
};

static shoal_status resolve(shoal_scene *scene) {
    scene_actions *all = scene_settings(scene, &actions_part.section);
    double latest = 0;
    FOR_EACH_ENTRY (n, scene_part(scene, "actions")) {
        const action *a = n->field;
        if (a->time < latest) {
            return REJECT(&scene->store->doc, node_child(n, "time"),
                          "is before that of the action above it, %s s", number_exact(latest).text);
        }
        latest = a->time;
        all->stop = !all->stop && a->kind == ACTION_STOP ? a : all->stop;
    }
    return SHOAL_OK;
}

static bool is_in(const shoal_scene *scene) {
    (void)scene;
    return false;
}

const part_type actions_part = {
    .section = {keys, .settings_size = sizeof(scene_actions), .resolve = resolve},
    .is_in = is_in,
};

double actions_end_time(const shoal_scene *scene) {
    return actions_in(scene)->stop ? actions_in(scene)->stop->time : scene->end_time;
}

// ---- Writing

static void write_value(const scene_key *key, const void *value, int dimensions, text *yaml) {
    const double *numbers = value;
    if (key->type == KEY_CHOICE) {
        text_printf(yaml, "%s", key->choices[*(const action_kind *)value]);
    } else if (key->type == KEY_NUMBER) {
        text_printf(yaml, "%s", number_exact(*numbers).text);
    } else if (key->type == KEY_VECTOR) {
        const int count = key->components || key->flags & KEY_ALLOWS_Z ? 3 : dimensions;
        for (int i = 0; i < count; i++) {
            text_printf(yaml, "%s%s", i ? ", " : "[", number_exact(numbers[i]).text);
        }
        text_printf(yaml, "]");
    } else {
        yaml_text_quote(*(const char *const *)value, yaml);
    }
}

void action_write(const action *a, int dimensions, text *yaml) {
    static const action blank;
    for (const scene_key *key = action_keys; key->name; key++) {
        const char *value = (const char *)a + key->offset;
        const bool is_given = memcmp(value, (const char *)&blank + key->offset, key->size) != 0;
        if ((!key->only || key->only & ONLY(a->kind)) && (is_given || key->flags & KEY_REQUIRED)) {
            text_printf(yaml, "%s%s: ", key == action_keys ? "- {" : ", ", key->name);
            write_value(key, value, dimensions, yaml);
        }
    }
    text_printf(yaml, "}\n");
}
