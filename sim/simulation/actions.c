// Taking actions: the user's as they come, and the scene's as their times do.
#include "geometry/solids.h"
#include "input/limits.h"
#include "models/bodies/bodies.h"
#include "modifiers/emitters/emitters.h"
#include "modifiers/hand.h"
#include "scene/resolve.h"
#include "simulation/simulation.h"
#include "vector.h"

#include <stdio.h>

static shoal_status find_solid(const shoal_scene *scene, const action *a, size_t *index,
                               shoal_error *error) {
    const int found = scene_solid_named(scene, a->solid);
    *index = (size_t)found;
    if (found == SCENE_NONE) {
        return FAIL(error, SHOAL_BAD_INPUT, "no solid is named '%s'", a->solid);
    }
    return a->kind != ACTION_TUG || scene->solids[found].motion.kind == SCENE_FREE
               ? SHOAL_OK
               : FAIL(error, SHOAL_BAD_INPUT, "'%s' is not free, so a tug cannot move it; drive it",
                      a->solid);
}

// An edit in the words of shoal_set.
typedef struct setting {
    char key[MAX_VALUE_BYTES];
    const char *value;
} setting;

static setting setting_of(const shoal_scene *scene, const action *a) {
    setting s = {.value = a->kind == ACTION_REMOVE ? "null" : a->value};
    snprintf(s.key, sizeof s.key, a->kind == ACTION_ADD ? "%s.%zu" : "%s", a->key,
             shoal_scene_length(scene, a->key));
    return s;
}

static bool is_an_edit(const action *a) {
    return a->kind == ACTION_SET || a->kind == ACTION_ADD || a->kind == ACTION_REMOVE;
}

static vec3 direction_of(const action *a, vec3 fallback) {
    return length3(a->along) > 0 ? vec3_of(a->along) : fallback;
}

static shoal_status use_hand(shoal_sim *sim, const action *a, shoal_error *error) {
    shoal_touch_desc touch = {.radius = a->radius};
    vec3_store(vec3_of(a->at), touch.origin);
    vec3_store(direction_of(a, vec3_make(0, 0, 1)), touch.direction);
    vec3_store(vec3_of(a->velocity), touch.velocity);
    return hand_touch(sim->world, &touch, a->kind, error);
}

static shoal_status use_hose(shoal_sim *sim, const action *a, shoal_error *error) {
    shoal_pour_desc pour = {.radius = a->radius, .speed = a->speed};
    vec3_store(vec3_of(a->at), pour.position);
    vec3_store(direction_of(a, vec3_make(0, -1, 0)), pour.direction);
    return simulation_pour(sim, &pour, a->of, error);
}

static shoal_status move_solid(shoal_sim *sim, const action *a, shoal_error *error) {
    size_t index = 0;
    TRY(find_solid(sim->scene, a, &index, error));
    shoal_drive_desc desc = {0};
    vec3_store(vec3_of(a->velocity), desc.velocity);
    vec3_store(vec3_of(a->spin), desc.spin);
    if (a->kind == ACTION_TUG) {
        TRY(solids_check_drive(solids_of(sim->world), index, &desc, error));
        bodies_tug(sim->world, index, a->velocity, a->spin, a->speed);
        return engine_status(&sim->engine, error);
    }
    return shoal_drive(sim, index, a->kind == ACTION_DRIVE ? &desc : NULL, error);
}

static shoal_status perform(shoal_sim *sim, const action *a, shoal_error *error) {
    if (is_an_edit(a)) {
        const setting s = setting_of(sim->scene, a);
        return shoal_set(sim, s.key, s.value, error);
    }
    switch (a->kind) {
    case ACTION_LIFT:
        return shoal_touch(sim, NULL, error);
    case ACTION_POUR:
        return use_hose(sim, a, error);
    case ACTION_SHUT:
        return shoal_pour(sim, NULL, error);
    case ACTION_DRIVE:
    case ACTION_RELEASE:
    case ACTION_TUG:
        return move_solid(sim, a, error);
    default:
        return use_hand(sim, a, error);
    }
}

// It is written down first, since its words may be the scene's, which an edit replaces.
shoal_status action_take(shoal_sim *sim, const action *a, shoal_error *error) {
    NEEDS_WORKING(sim, a, error);
    if (a->kind == ACTION_STOP) {
        return SHOAL_OK;
    }
    history *h = &sim->history;
    TRY(h->first ? SHOAL_OK : shoal_scene_copy(sim->scene, &h->first, error));
    action now = *a;
    now.time = sim->state.time;
    text line = {0};
    action_write(&now, sim->scene->dimensions, &line);
    const shoal_status status = line.failed ? FAIL_NO_MEMORY(error) : perform(sim, &now, error);
    if (status == SHOAL_OK && h->counts.taken++ < MAX_ACTIONS) {
        text_append(&h->log, line.data, line.length);
    }
    text_free(&line);
    return status;
}

bool actions_have_room(const shoal_sim *sim, const double center[3], double radius) {
    bool clear = true;
    for (size_t i = 0; i < sim->scene->solid_count && clear; i++) {
        clear = !solid_is_near(solids_of(sim->world), i, vec3_of(center), radius);
    }
    return clear;
}

const shoal_pour_desc *actions_hose(const shoal_sim *sim) {
    return emitters_hose(sim->world);
}

shoal_status actions_let_go(shoal_sim *sim, shoal_error *error) {
    if (hand_is_on(sim->world)) {
        TRY(action_take(sim, &(action){.kind = ACTION_LIFT}, error));
    }
    if (emitters_hose(sim->world)) {
        TRY(action_take(sim, &(action){.kind = ACTION_SHUT}, error));
    }
    for (size_t i = 0; i < sim->scene->solid_count; i++) {
        const scene_solid *s = &sim->scene->solids[i];
        if (solid_is_held(solids_of(sim->world), i)) {
            TRY(action_take(sim, &(action){.kind = ACTION_RELEASE, .solid = s->name}, error));
        }
    }
    return SHOAL_OK;
}

// ---- The scene's

static shoal_status blame(const shoal_scene *scene, size_t index, shoal_status status,
                          const shoal_error *cause, shoal_error *error) {
    return FAIL(error, status, "%s: %s", scene_place(scene, "actions.%zu", index).text,
                cause->message);
}

u64 actions_next_tick(const shoal_sim *sim) {
    const scene_actions *script = actions_in(sim->scene);
    const u64 next = sim->history.counts.scripted;
    return next < script->count ? clock_tick_at(&sim->engine, script->items[next].time)
                                : UINT64_MAX;
}

shoal_status actions_take_due(shoal_sim *sim, shoal_error *error) {
    u64 *next = &sim->history.counts.scripted;
    for (; actions_next_tick(sim) <= sim->engine.now.ticks && !sim->engine.now.fault; ++*next) {
        shoal_error cause;
        const shoal_status status = action_take(sim, &actions_in(sim->scene)->items[*next], &cause);
        TRY(status == SHOAL_OK ? status : blame(sim->scene, *next, status, &cause, error));
    }
    return SHOAL_OK;
}

static shoal_status rehearse(shoal_scene *scene, const action *a, shoal_error *error) {
    if (a->kind == ACTION_POUR) {
        return emitters_check_load(scene, a->of, error);
    }
    if (!is_an_edit(a)) {
        const bool names_one = a->kind >= ACTION_DRIVE && a->kind <= ACTION_TUG;
        return names_one ? find_solid(scene, a, &(size_t){0}, error) : SHOAL_OK;
    }
    const setting s = setting_of(scene, a);
    shoal_scene *changed = NULL;
    TRY(scene_with(scene, s.key, s.value, &changed, error));
    const shoal_status status = check_change(scene, s.key, changed, error);
    scenes_swap(scene, changed);
    shoal_scene_destroy(changed);
    return status;
}

// On `stand_in`, whose edits must leave the words of `scene` in place.
static shoal_status rehearse_first(const shoal_scene *scene, u64 count, shoal_scene *stand_in,
                                   shoal_error *error) {
    const scene_actions *script = actions_in(scene);
    for (size_t i = 0; i < script->count && i < count; i++) {
        shoal_error cause;
        const shoal_status status = rehearse(stand_in, &script->items[i], &cause);
        TRY(status == SHOAL_OK ? status : blame(scene, i, status, &cause, error));
    }
    return SHOAL_OK;
}

shoal_status actions_check(const shoal_scene *scene, shoal_error *error) {
    if (actions_in(scene)->count == 0) {
        return SHOAL_OK;
    }
    shoal_scene *stand_in = NULL;
    TRY(scene_with(scene, "actions", "null", &stand_in, error));
    const shoal_status status = rehearse_first(scene, UINT64_MAX, stand_in, error);
    shoal_scene_destroy(stand_in);
    return status;
}

shoal_status actions_edit_scene(shoal_scene *scene, u64 count, shoal_error *error) {
    shoal_scene *first = NULL;
    TRY(shoal_scene_copy(scene, &first, error));
    const shoal_status status = rehearse_first(first, count, scene, error);
    shoal_scene_destroy(first);
    return status;
}
