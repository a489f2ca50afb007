#include "window/hand.h"

#include "platform/clock.h"
#include "status.h"
#include "view/scene_keys.h"

static const float fastest = 2.5F; // stage units a second

// Where the pointer's ray meets the plane that faces the eye through the camera's target.
static vec3s point_at(ray line, const viewpoint *from, vec3s middle) {
    const float depth = glms_vec3_dot(glms_vec3_sub(middle, line.origin), from->forward);
    return moved(line.origin, line.direction, depth / glms_vec3_dot(line.direction, from->forward));
}

static void follow_pointer(hand *h, vec3s place) {
    const double now = clock_seconds();
    const float elapsed = fmaxf((float)(now - h->wall), 1e-3F);
    vec3s velocity = glms_vec3_divs(glms_vec3_sub(place, h->place), elapsed);
    velocity =
        glms_vec3_norm(velocity) > fastest ? glms_vec3_scale_as(velocity, fastest) : velocity;
    // The mouse reports less often than the frames come.
    h->velocity = h->stirring ? glms_vec3_lerp(h->velocity, velocity, 1 - expf(-elapsed / 0.06F))
                              : vector(0, 0, 0);
    h->place = place;
    h->wall = now;
}

static shoal_touch_desc describe_touch(const hand *h, ray line, float span, const studio *source) {
    const stage *place = &source->set.place;
    shoal_touch_desc touch = {.radius =
                                  fmaxf(HAND_RADIUS * span, 2 * place->spacing) / place->scale};
    const float per_simulated_metre = 1 / (place->scale * (float)source->given.speed);
    stage_to_scene(place, line.origin, touch.origin);
    stage_direction_to_scene(place, line.direction, touch.direction);
    stage_direction_to_scene(place, glms_vec3_scale(h->velocity, per_simulated_metre),
                             touch.velocity);
    return touch;
}

// The nozzle points down, and stays inside the domain wherever the pointer goes.
static shoal_pour_desc describe_hose(const hand *h, const stage *place) {
    const float radius = fmaxf(0.03F, 2 * place->spacing);
    const vec3s room = glms_vec3_maxv(
        glms_vec3_subs(glms_vec3_scale(box_size(place->bounds), 0.5F), radius + place->spacing),
        vector(0, 0, 0));
    const vec3s middle = box_center(place->bounds);
    const vec3s nozzle = glms_vec3_minv(glms_vec3_maxv(h->place, glms_vec3_sub(middle, room)),
                                        glms_vec3_add(middle, room));
    const double fall = 0.15 / place->scale;
    shoal_pour_desc hose = {.radius = radius / place->scale, .speed = sqrt(2 * 9.81 * fall)};
    stage_to_scene(place, nozzle, hose.position);
    stage_direction_to_scene(place, vector(0, -1, 0), hose.direction);
    return hose;
}

shoal_status hand_apply(hand *h, const pointer *mouse, const studio *source, float aspect,
                        shoal_sim *sim, shoal_error *error) {
    const camera *cam = &source->camera_crew.cam;
    const viewpoint from = camera_viewpoint(cam, aspect);
    const ray line = viewpoint_ray(&from, mouse->at);
    follow_pointer(h, point_at(line, &from, cam->target));

    if (mouse->stirring || h->stirring) {
        h->touch = describe_touch(h, line, viewpoint_span(&from, cam->target), source);
        TRY(shoal_touch(sim, mouse->stirring ? &h->touch : NULL, error));
        h->stirring = mouse->stirring;
    }

    if (source->set.place.has_fluid && (mouse->pouring || h->pouring)) {
        h->hose = describe_hose(h, &source->set.place);
        TRY(shoal_pour(sim, mouse->pouring ? &h->hose : NULL, error));
        h->pouring = mouse->pouring;
    }
    return SHOAL_OK;
}

shoal_status hand_let_go(shoal_sim *sim, shoal_error *error) {
    TRY(shoal_touch(sim, NULL, error));
    return shoal_pour(sim, NULL, error);
}

shoal_status hand_take_hold(const hand *h, shoal_sim *sim, shoal_error *error) {
    TRY(h->stirring ? shoal_touch(sim, &h->touch, error) : SHOAL_OK);
    return h->pouring ? shoal_pour(sim, &h->hose, error) : SHOAL_OK;
}

shoal_status hand_tilt(hand *h, vec3s tilt, const stage *place, shoal_sim *sim,
                       shoal_error *error) {
    if (!h->tilted) {
        key_vector(shoal_state_of(sim)->scene, "gravity", NULL, &h->level_gravity);
    }
    h->tilted = glms_vec3_norm(tilt) > 1e-3F;
    const float strength = glms_vec3_norm(h->level_gravity);
    double lean[3];
    stage_direction_to_scene(place, glms_vec3_scale(tilt, strength), lean);
    const vec3s leaning =
        glms_vec3_add(h->level_gravity, vector((float)lean[0], (float)lean[1], (float)lean[2]));
    const vec3s gravity = h->tilted ? glms_vec3_scale_as(leaning, strength) : h->level_gravity;
    const double value[3] = {gravity.x, gravity.y, gravity.z};
    return shoal_set(sim, "gravity", key_value(value, place->flat ? 2 : 3, FLT_DIG).text, error);
}
