// The tracers' keys and fields.
#include "models/flocks/flocks.h"
#include "modifiers/tracers/tracers.h"
#include "scene/resolve.h"
#include "scene/tracers.h"

static const scene_key tracer_keys[] = {
    {"name", KEY_NAME, KEY_REQUIRED, FIELD(scene_tracer, name),
     .help = "Names its column in files, and its field for probes, colours and rules"},
    {"diffusivity", KEY_NUMBER, KEY_LIVE, FIELD(scene_tracer, diffusivity), .unit = "m^2/s",
     .range = &not_negative, .fallback = "0",
     .help = "In water, heat has 1.4e-7 and salt 1.5e-9; with 0 it is only carried"},
    {"background", KEY_NUMBER, FIELD(scene_tracer, background), .fallback = "0",
     .help = "Its value in fluid that is given no other"},
    {"expansion", KEY_NUMBER, KEY_LIVE, FIELD(scene_tracer, expansion), .fallback = "0",
     .help = "The share of its weight that the fluid loses for each unit above the background"},
    {"crosses", KEY_CHOICE, FIELD(scene_tracer, crosses), CHOICES("none", "liquids", "all"),
     .fallback = "liquids",
     .help = "The interfaces that it diffuses across: none, those between liquids, or all"},
    {"color", KEY_VECTOR, COLOR},
    {"opacity", KEY_NUMBER, BETWEEN(0, 1), .fallback = "1", .help = "How strongly it is drawn"},
    {0},
};

const scene_key tracers_keys[] = {
    {"tracers", KEY_LIST, ITEMS(scene_fluid, tracers, tracer_count),
     EACH(KEY_GROUP, .keys = tracer_keys)},
    {0},
};

static shoal_status declare_tracer(shoal_scene *scene, const node *n) {
    const scene_tracer *t = n->field;
    if (t - scene->fluid.tracers >= MOST_TRACERS) {
        return REJECT(&scene->store->doc, n, "a scene has at most %d tracers", MOST_TRACERS);
    }
    const field own = {t->name, SHOAL_FLOAT32, FIELD_STATE, .start = t->background};
    TRY(state_check_name(scene, node_child(n, "name"), &own));
    return scene_add_fields(scene, SHOAL_FLUID, (field[]){own, {0}});
}

static shoal_status check_given(const shoal_scene *scene, const node *given) {
    const document *doc = &scene->store->doc;
    if (scene_find_tracer(scene, given->name) != SCENE_NONE) {
        return SHOAL_OK;
    }
    nearest_word nearest = {.typed = span_of(given->name)};
    for (size_t k = 0; k < scene->fluid.tracer_count; k++) {
        nearest_word_offer(&nearest, scene->fluid.tracers[k].name);
    }
    return nearest.best
               ? REJECT(doc, given, "is none of fluid.tracers; did you mean '%s'?", nearest.best)
               : REJECT(doc, given,
                        "must first be declared, as in 'fluid: {tracers: [{name: %s}]}'",
                        given->name);
}

static shoal_status check_givers(shoal_scene *scene, const char *list) {
    FOR_EACH_ENTRY (n, scene_part(scene, list)) {
        const char *of = node_word(n, "of");
        FOR_EACH_ENTRY (given, node_child(n, "tracers")) {
            TRY(check_given(scene, given));
            if (of && node_find(scene_part(scene, "flocks"), of)) {
                return REJECT(
                    &scene->store->doc, given,
                    "only the fluid has tracers; agents start with their flock's 'state'");
            }
        }
    }
    return SHOAL_OK;
}

static void review_solids(shoal_scene *scene) {
    FOR_EACH_ENTRY (n, scene_part(scene, "solids")) {
        FOR_EACH_ENTRY (given, node_child(n, "tracers")) {
            if (scene->fluid.tracers[scene_find_tracer(scene, given->name)].diffusivity == 0) {
                scene_warn(scene, given, "has no effect while the tracer has no 'diffusivity'");
            }
        }
    }
}

shoal_status tracers_declare(shoal_scene *scene) {
    static const field coverage[] = {{"coverage", SHOAL_FLOAT32, FIELD_PRIVATE, .start = 1}, {0}};
    static const char *const givers[] = {"fluid.fill", "emitters", "openings", "solids"};
    TRY(scene->fluid.tracer_count > 0 ? scene_add_fields(scene, SHOAL_FLUID, coverage) : SHOAL_OK);
    FOR_EACH_ENTRY (n, scene_part(scene, "fluid.tracers")) {
        TRY(declare_tracer(scene, n));
    }
    for (size_t i = 0; i < LENGTH_OF(givers); i++) {
        TRY(check_givers(scene, givers[i]));
    }
    review_solids(scene);
    return SHOAL_OK;
}
