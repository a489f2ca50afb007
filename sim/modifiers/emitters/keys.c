// The emitters' keys, and what the fluid and the flocks must know of them.
#include "models/fluid/settings.h"
#include "modifiers/emitters/emitters.h"
#include "scene/resolve.h"
#include "scene/tracers.h"
#include "vector.h"

static bool emits_fluid(const shoal_scene *scene, const void *enclosing) {
    (void)scene;
    return ((const scene_emitter *)enclosing)->flock == SCENE_NONE;
}

static const scene_key emitter_keys[] = {
    {"name", KEY_NAME, FIELD(scene_emitter, name), .derived = "emitter0, emitter1, ...",
     .help = "Names it in keys"},
    {"of", KEY_NAME, .derived = "the fluid, or else the only flock",
     .help = "What it emits: fluid, or the name of a material or a flock"},
    MATERIAL_KEY("that it emits"),
    {"position", KEY_VECTOR, KEY_REQUIRED | KEY_LIVE, FIELD(scene_emitter, position), .unit = "m",
     .help = "The centre of the opening"},
    {"direction", KEY_DIRECTION, KEY_LIVE, FIELD(scene_emitter, direction), .derived = "down",
     .help = "The direction of the jet"},
    {"radius", KEY_NUMBER, KEY_EXCLUSIVE, FIELD(scene_emitter, radius), .unit = "m",
     .range = &positive, .derived = "three spacings, or the flock's radius",
     .help = "The radius of a round opening"},
    {"size", KEY_VECTOR, KEY_EXCLUSIVE | KEY_ON_A_FACE, FIELD(scene_emitter, size), .unit = "m",
     .range = &positive, .help = "The width and, in 3-D, the height of a rectangular opening"},
    {"speed", KEY_NUMBER, KEY_LIVE, FIELD(scene_emitter, speed), .unit = "m/s",
     .range = &not_negative, .derived = "1, or the flock's highest",
     .help = "The speed of the jet; 0 is off"},
    {"rate", KEY_NUMBER, KEY_LIVE, FIELD(scene_emitter, rate), .is_idle = emits_fluid,
     .unit = "1/s", .range = &not_negative, .fallback = "auto",
     .help = "Agents a second, for a flock; auto follows from the opening and the speed"},
    {"start", KEY_NUMBER, FIELD(scene_emitter, start), .unit = "s", .range = &not_negative,
     .fallback = "0", .help = "When it opens"},
    {"stop", KEY_NUMBER, FIELD(scene_emitter, stop), .unit = "s", .range = &not_negative,
     .unset = INFINITY, .derived = "never", .help = "When it closes"},
    TRACERS_KEY(scene_emitter, KEY_LIVE, "Their values in the fluid that it emits"),
    {0},
};

const scene_key emitters_keys[] = {
    {"emitters", KEY_LIST, ITEMS(scene_emitters, items, count),
     EACH(KEY_GROUP, .keys = emitter_keys)},
    {0},
};

static shoal_status resolve_emitted(shoal_scene *scene, node *n) {
    scene_emitter *emitter = n->field;
    const node *of = node_child(n, "of");
    emitter->flock = SCENE_NONE;
    const int named = of ? index_of_name(scene, "fluid.materials", of->word) : SCENE_NONE;
    if (of && strcmp(of->word, "fluid") != 0 && node_child(n, "material")) {
        return REJECT(&scene->store->doc, node_child(n, "material"), "cannot go with 'of: %s'",
                      of->word);
    }
    TRY(resolve_material(scene, n, &emitter->material));
    if (named != SCENE_NONE) {
        emitter->material = named;
    } else if (of && strcmp(of->word, "fluid") != 0) {
        return resolve_reference(scene, "flocks", of, &emitter->flock);
    }
    if (!of && !scene->fluid.present && scene->flock_count == 1) {
        emitter->flock = 0;
    } else if (!scene->fluid.present) {
        return REJECT(&scene->store->doc, n, "the scene has no fluid, so 'of' must name a flock");
    }
    return SHOAL_OK;
}

static shoal_status resolve_emitter(shoal_scene *scene, node *n) {
    const scene_emitter *emitter = n->field;
    TRY(resolve_emitted(scene, n));
    const scene_flock *flock = emitter->flock == SCENE_NONE ? NULL : &scene->flocks[emitter->flock];
    if (!node_child(n, "size")) {
        TRY(default_number(scene, n, "radius", flock ? flock->radius : 3 * scene->fluid.spacing));
    }
    const vec3 down = vec3_unit(vec3_of(scene->gravity));
    TRY(default_vector(scene, n, "direction",
                       vec3_length(down) > 0 ? down.at : (double[]){0, -1, 0}));
    TRY(default_number(scene, n, "speed", flock ? flock->max_speed : 1));
    if (emitter->stop < emitter->start) {
        return REJECT(&scene->store->doc, node_child(n, "stop"), "comes before 'start'");
    }
    review_point(scene, node_child(n, "position"));
    return SHOAL_OK;
}

shoal_status emitters_resolve(shoal_scene *scene) {
    scene_fluid *fluid = &scene->fluid;
    double up[3];
    hydrostatic_up(scene, up);
    FOR_EACH_ENTRY (n, scene_part(scene, "emitters")) {
        const scene_emitter *emitter = n->field;
        TRY(resolve_emitter(scene, n));
        fluid->inflow_height = fmax(fluid->inflow_height, dot3(emitter->position, up));
        if (emitter->flock == SCENE_NONE) {
            fluid->inflow_speed = fmax(fluid->inflow_speed, emitter->speed);
        } else {
            scene->flocks[emitter->flock].emitted = true;
        }
    }
    if (fluid->present && fluid->fill_count == 0 && emitters_in(scene)->count == 0 &&
        !fluid->has_openings) {
        scene_warn(scene, scene_part(scene, "fluid"),
                   "has no 'fill' and no emitter, so there will be none");
    }
    return SHOAL_OK;
}
