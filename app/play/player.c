#include "play/player.h"

#include "play/bounds.h"
#include "play/choices.h"
#include "play/things.h"
#include "status.h"

#include <stdio.h>

void player_free(player *p) {
    gesture_free(&p->drag);
    text_free(&p->errands);
}

void player_start(player *p, double second) {
    player_free(p);
    *p = (player){.drag.second = second};
}

void player_add(player *p, const tool_use *use) {
    if (use->with < TOOL_POUR) {
        gesture_add(&p->drag, use);
    } else {
        text_append(&p->errands, use, sizeof *use);
    }
}

void player_add_mesh(player *p, tool_use where, const char *path) {
    where.with = TOOL_COUNT;
    p->mesh = path_join("", path);
    player_add(p, &where);
}

double player_next_time(const player *p) {
    return p->errands.length > 0 ? 0 : gesture_next_time(&p->drag);
}

// The spout points down and stays within the domain. What leaves it is as fast as if it had fallen
// through a fifteenth of the domain's diagonal.
static action pouring(const tool_use *hose, const shoal_scene *scene) {
    const bounds domain = domain_bounds(scene);
    const double fall = vec3_length(vec3_sub(domain.high, domain.low)) / 15;
    action a = {.kind = ACTION_POUR,
                .of = hose->subject,
                .radius = tidy(scene, hose->radius),
                .speed = tidy(scene, sqrt(2 * STANDARD_GRAVITY * fall))};
    const vec3 half = vec3_scale(vec3_make(1, 1, 1), 1.5 * a.radius);
    tidy_store(scene, bounds_fit(domain, (bounds){vec3_scale(half, -1), half}, vec3_of(hose->at)),
               a.at);
    tidy_store(scene, vec3_scale(vec3_of(hose->up), -1), a.along);
    return a;
}

// Fluid that is forced against a solid is shot out sideways, so the spout waits while one is at
// its mouth.
static shoal_status tend_hose(player *p, shoal_sim *sim, shoal_error *error) {
    action a = pouring(&p->hose, shoal_state_of(sim)->scene);
    double mouth[3];
    add_scaled3(a.at, a.radius / 2, a.along, mouth);
    const bool flows = p->pours && actions_have_room(sim, mouth, 1.25 * a.radius);
    const bool is_news = flows != p->flows || (flows && p->hose_moved);
    p->flows = flows, p->hose_moved = false;
    if (!is_news) {
        return SHOAL_OK;
    }
    shoal_status status = flows ? choice_supply(sim, &a.of, error) : SHOAL_OK;
    status = status ? status : action_take(sim, flows ? &a : &(action){.kind = ACTION_SHUT}, error);
    p->pours = p->pours && status == SHOAL_OK;
    return status;
}

// A stroke of the eraser meets a thing many times before it is gone.
static shoal_status erase(shoal_sim *sim, const tool_use *use, shoal_error *error) {
    char name[sizeof use->subject + 8];
    snprintf(name, sizeof name, "%s.name", use->subject);
    shoal_error cause;
    if (!shoal_scene_word(shoal_state_of(sim)->scene, name) ||
        action_take(sim, &(action){.kind = ACTION_REMOVE, .key = use->subject}, &cause) ==
            SHOAL_OK) {
        return SHOAL_OK;
    }
    return FAIL(error, SHOAL_BAD_INPUT, "the scene cannot do without %s: %s", use->subject,
                cause.message);
}

static shoal_status run_errand(player *p, shoal_sim *sim, const tool_use *use, shoal_error *error) {
    switch (use->with) {
    case TOOL_POUR:
        p->pours = use->phase == TOOL_PRESSED || (p->pours && use->phase == TOOL_MOVED);
        p->hose = *use;
        p->hose_moved = true;
        return SHOAL_OK;
    case TOOL_ERASE:
        return erase(sim, use, error);
    case TOOL_COUNT:
        return place_mesh(sim, use, p->mesh.text, error);
    default:
        return place_thing(sim, use, error);
    }
}

void player_act(player *p, shoal_sim *sim) {
    shoal_error error;
    for (size_t i = 0; i < p->errands.length / sizeof(tool_use); i++) {
        if (run_errand(p, sim, (const tool_use *)p->errands.data + i, &error) != SHOAL_OK) {
            p->refusal = error;
        }
    }
    p->errands.length = 0;
    while ((p->pours || p->flows) && tend_hose(p, sim, &error) != SHOAL_OK) {
        p->refusal = error;
    }
    while (gesture_act(&p->drag, sim, &error) != SHOAL_OK) {
        p->refusal = error;
    }
}

shoal_status player_let_go(player *p, shoal_sim *sim, shoal_error *error) {
    TRY(gesture_let_go(&p->drag, sim, error));
    const bool flowed = p->flows;
    p->flows = false;
    return flowed ? action_take(sim, &(action){.kind = ACTION_SHUT}, error) : SHOAL_OK;
}

shoal_status player_take_hold(player *p, shoal_sim *sim, shoal_error *error) {
    TRY(gesture_take_hold(&p->drag, sim, error));
    return p->pours ? tend_hose(p, sim, error) : SHOAL_OK;
}
