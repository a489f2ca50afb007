// The openings' keys, and the checks that span them.
#include "modifiers/openings/openings.h"
#include "scene/data_files.h"
#include "scene/resolve.h"
#include "scene/tracers.h"

#define TABLE_OF(name)                                                                             \
    OR_TABLE(name, 1, "time and " name, ((const scene_key[]){COLUMN("time"), COLUMN(name), {0}}),  \
             ((const scene_key[]){SCALE(name), SCALE("time"), {0}}))

static const scene_key velocity_columns[] = {
    COLUMN("time"), COLUMN("vx"), COLUMN("vy"), COLUMN("vz"), {0}};
static const scene_key velocity_scales[] = {
    SCALE("vx"), SCALE("vy"), SCALE("vz"), SCALE("time"), {0}};

static const scene_key opening_keys[] = {
    {"name", KEY_NAME, FIELD(scene_opening, name), .derived = "opening0, opening1, ...",
     .help = "Names it in keys"},
    {"side", KEY_CHOICE, KEY_REQUIRED, FIELD(scene_opening, side), SIDE_NAMES,
     .help = "The side of the domain that it opens"},
    {"within", KEY_GROUP, KEY_OPTIONAL,
     KEYS({"min", KEY_VECTOR, .unit = "m", .derived = "the domain's",
           .help = "The lowest corner of a box to which the opening is limited"},
          {"max", KEY_VECTOR, .unit = "m", .derived = "the domain's",
           .help = "The highest corner of that box"})},
    {"velocity", KEY_VECTOR, KEY_EXCLUSIVE | KEY_LIVE, .unit = "m/s",
     OR_TABLE("velocity", 3, "time, vx, vy and vz", velocity_columns, velocity_scales),
     .help = "The mean over the water in the opening"},
    {"discharge", KEY_NUMBER, KEY_EXCLUSIVE | KEY_LIVE, .unit = "m^3/s", TABLE_OF("discharge"),
     .help = "Into the domain, or out of it if negative; in 2-D it is in m^2/s"},
    {"pressure", KEY_NUMBER, KEY_EXCLUSIVE | KEY_LIVE, .unit = "Pa", TABLE_OF("pressure"),
     .help = "The mean over the opening; under gravity, 0 is a free outfall"},
    {"level", KEY_NUMBER, KEY_LIVE, .unit = "m", TABLE_OF("level"),
     .help =
         "The height of the surface outside; with a velocity or a discharge, the least height of the inflow"},
    {"profile", KEY_CHOICE, FIELD(scene_opening, profile), CHOICES("uniform", "parabolic", "log"),
     .fallback = "uniform", .help = "How a velocity or a discharge is spread over the opening"},
    {"roughness", KEY_NUMBER, FIELD(scene_opening, roughness), .unit = "m", .range = &positive,
     .fallback = "0.001", .help = "The walls' sand roughness (Nikuradse's), for a log profile"},
    {"ramp", KEY_NUMBER, FIELD(scene_opening, ramp), .unit = "s", .range = &not_negative,
     .fallback = "0", .help = "The time in which the value rises from 0, or from the first level"},
    {"absorb", KEY_SWITCH, FIELD(scene_opening, absorb), .fallback = "true",
     .help = "Gives way to sound and waves, so that they leave; false holds the value rigidly"},
    MATERIAL_KEY("that lies beyond it, and comes in"),
    TRACERS_KEY(scene_opening, KEY_LIVE, "Their values in the fluid that comes in"),
    {0},
};

const scene_key openings_keys[] = {
    {"openings", KEY_LIST, ITEMS(scene_openings, items, count),
     EACH(KEY_GROUP, .keys = opening_keys)},
    {0},
};

static const struct {
    const char *key;
    series_type type;
} kinds[] = {
    [OPENING_VELOCITY] = {"velocity",
                          {SPEED,
                           {"vx u ux velocityx xvelocity", "vy v uy velocityy yvelocity",
                            "vz w uz velocityz zvelocity"}}},
    [OPENING_DISCHARGE] = {"discharge", {DISCHARGE, {"discharge q flow flowrate inflow value"}}},
    [OPENING_LEVEL] = {"level",
                       {LENGTH, {"level waterlevel wl wse stage elevation height eta h value"}}},
    [OPENING_PRESSURE] = {"pressure", {STRESS, {"pressure press p value"}}},
};

shoal_status openings_declare(shoal_scene *scene) {
    scene->fluid.has_openings = openings_in(scene)->count > 0;
    return SHOAL_OK;
}

static shoal_status check_scene(const shoal_scene *scene, const node *list) {
    const document *doc = &scene->store->doc;
    if (!scene->fluid.present) {
        return REJECT(doc, list, "let water in and out, but the scene has no 'fluid'");
    }
    if (scene->fluid.solver != SCENE_WCSPH) {
        return REJECT(doc, list, "dfsph does not take openings; use fluid.solver: wcsph");
    }
    return scene->domain.motion.kind == SCENE_FIXED
               ? SHOAL_OK
               : REJECT(doc, list, "need a domain that stands still, but it has a 'motion'");
}

static shoal_status resolve_value(shoal_scene *scene, const node *n) {
    const document *doc = &scene->store->doc;
    scene_opening *o = n->field;
    const node *level = node_child(n, "level"), *profile = node_child(n, "profile");
    while (o->kind < OPENING_PRESSURE && !node_child(n, kinds[o->kind].key)) {
        o->kind++;
    }
    const node *value = node_child(n, kinds[o->kind].key);
    if (!value) {
        return REJECT(doc, n, "needs one of velocity, discharge, level and pressure");
    }
    if (level && node_child(n, "pressure")) {
        return REJECT(doc, level, "cannot go with 'pressure'; give one or the other");
    }
    if (level && !scene_is_liquid(scene, o->material)) {
        return REJECT(doc, level,
                      "'%s' is a gas, which has none; give a 'pressure', or a liquid as 'material'",
                      scene->fluid.materials[o->material].name);
    }
    if (level && vertical_of(scene).gravity == 0) {
        return REJECT(doc, level, "needs gravity; without it, give a 'pressure'");
    }
    if (!SETS_FLOW(o->kind) && o->profile != PROFILE_UNIFORM) {
        scene_warn(scene, profile, "has no effect without a 'velocity' or a 'discharge'");
    }
    TRY(resolve_series(scene, value, &kinds[o->kind].type, &o->value));
    return resolve_series(scene, level == value ? NULL : level, &kinds[OPENING_LEVEL].type,
                          &o->level);
}

static shoal_status resolve_place(shoal_scene *scene, node *n) {
    const document *doc = &scene->store->doc;
    scene_opening *o = n->field;
    node *within = node_child(n, "within");
    TRY(check_side(scene, node_child(n, "side"), o->side));
    FOR_EACH_ENTRY (maker, scene_part(scene, "waves")) {
        if (strcmp(node_word(maker, "side"), node_word(n, "side")) == 0) {
            return REJECT(doc, node_child(n, "side"),
                          "is the paddle of a wave maker, so it cannot be open too");
        }
    }
    if (scene->domain.boundary[side_axis(o->side)][0] == SCENE_PERIODIC) {
        return REJECT(doc, node_child(n, "side"),
                      "the domain repeats along %c, so it has no side there to open",
                      'x' + side_axis(o->side));
    }
    memcpy(o->within.min, scene->domain.min, sizeof o->within.min);
    memcpy(o->within.max, scene->domain.max, sizeof o->within.max);
    TRY(within ? default_vector(scene, within, "min", scene->domain.min) : SHOAL_OK);
    TRY(within ? default_vector(scene, within, "max", scene->domain.max) : SHOAL_OK);
    node_numbers(node_child(within, "min"), o->within.min, 3);
    node_numbers(node_child(within, "max"), o->within.max, 3);
    return SHOAL_OK;
}

static bool overlap(const scene_opening *a, const scene_opening *b, double hair) {
    bool meet = a->side == b->side;
    for (int k = 0; k < 2; k++) {
        meet &= fmin(a->aperture.rim_high[k], b->aperture.rim_high[k]) >
                fmax(a->aperture.rim_low[k], b->aperture.rim_low[k]) + hair;
    }
    return meet;
}

static shoal_status resolve_opening(shoal_scene *scene, const shapes *all, node *n) {
    scene_opening *o = n->field;
    TRY(resolve_material(scene, n, &o->material));
    TRY(resolve_place(scene, n));
    TRY(resolve_value(scene, n));
    TRY(aperture_survey(all, n));
    for (const scene_opening *earlier = openings_in(scene)->items; earlier < o; earlier++) {
        if (overlap(earlier, o, scene->fluid.spacing / 100)) {
            return REJECT(&scene->store->doc, n,
                          "overlaps the opening '%s'; part them with 'within'", earlier->name);
        }
    }
    if (o->level.count > 0 && !has_surface(scene, o)) {
        scene_warn(
            scene, node_child(n, "level"),
            "has no effect, since an inlet in the floor, in the roof or under the top of 'within' runs full");
    }
    return SHOAL_OK;
}

shoal_status openings_resolve(shoal_scene *scene) {
    const node *list = scene_part(scene, "openings");
    if (openings_in(scene)->count == 0) {
        return SHOAL_OK;
    }
    TRY(check_scene(scene, list));
    shapes all;
    shoal_status status = shapes_create(scene, &all, scene->store->doc.error);
    FOR_EACH_ENTRY (n, list) {
        status = status == SHOAL_OK ? resolve_opening(scene, &all, n) : status;
    }
    if (status == SHOAL_OK) {
        openings_forecast(scene, &all);
    }
    shapes_destroy(&all);
    TRY(status);
    FOR_EACH_ENTRY (n, list) {
        opening_review(scene, n);
    }
    return default_word(scene, scene_part(scene, "fluid"), "aeration",
                        openings_in(scene)->flooded || scene_liquids(scene) != UINT32_MAX ? "false"
                                                                                          : "true");
}
