#include "models/flocks/features.h"

#include "models/flocks/settings.h"
#include "status.h"

bool has_fish(const shoal_scene *scene) {
    bool found = false;
    for (size_t i = 0; i < scene->flock_count; i++) {
        found = found || scene->flocks[i].in_fluid;
    }
    return found;
}

// The struct through which its kernel reads its own keys.
static void define_own_keys(const flock_model *model, text *defines) {
    text_printf(defines, "typedef struct {");
    for (const scene_key *key = model->is.keys; key && key->name; key++) {
        if (is_own_number(key)) {
            text_printf(defines, " float %s;", key->name);
        }
    }
    text_printf(defines, " float none_; } %s_keys;\n", model->is.name);
}

static unsigned describe_models(const shoal_scene *scene, program *p) {
    unsigned used = 0, in_use = 0, built_in = 0;
    for (size_t i = 0; i < scene->flock_count; i++) {
        used |= 1U << scene->flocks[i].model;
    }
    text list = {0};
    for (unsigned k = 0; flock_models[k]; k++) {
        const flock_model *model = (const flock_model *)flock_models[k];
        in_use += used >> k & 1;
        if (used >> k & 1 && model->source) {
            built_in++;
            define_own_keys(model, &p->defines);
            program_include(p, model->source);
            text_printf(&list, " X(%s, %u, %d)", model->is.name, k, model->steers);
        }
    }
    program_define(p, "MODELS_IN_USE", in_use);
    text_printf(&p->defines, "#define FOR_EACH_FLOCK_MODEL(X)%s\n", list.data ? list.data : "");
    p->defines.failed |= list.failed;
    text_free(&list);
    return built_in;
}

unsigned features_describe(const reaches *r, program *p) {
    const shoal_scene *scene = r->scene;
    bool blind_spots = false, strangers = false, rivals = false, waypoints = false;
    bool bounces = false;
    uint64_t nearest = 0, k_nearest = 0;
    FOR_EACH_FLOCK (f, scene) {
        blind_spots = blind_spots || f->field_of_view < 360;
        strangers = strangers || (scene->flock_count > 1 && !meets_strangers(r, f));
        rivals = rivals || f->flee.count + f->chase.count > 0;
        waypoints = waypoints || f->waypoint_count > 0;
        nearest = f->nearest > nearest ? f->nearest : nearest;
        k_nearest = f->k_nearest > k_nearest ? f->k_nearest : k_nearest;
        bounces = bounces || f->at_walls == SCENE_BOUNCE;
    }
    program_define(p, "FLOCK_COUNT", scene->flock_count);
    program_define(p, "BLIND_SPOTS", blind_spots);
    program_define(p, "MOST_NEAREST", nearest);
    program_define(p, "MOST_K_NEAREST", k_nearest);
    program_define(p, "BOUNCES", bounces);
    program_define(p, "STRANGER_SEARCH", strangers);
    program_define(p, "RIVALS", rivals);
    program_define(p, "WAYPOINTS", waypoints);
    program_define(p, "OBSTACLES", has_obstacles(scene));
    program_define(p, "FISH", has_fish(scene));
    return describe_models(scene, p);
}
