#include "studio/director.h"

#include "view/scene_keys.h"

static const float flock_lag_seconds = 1.5F, agent_lag_seconds = 0.6F;

static camera usual_camera(const shoal_scene *scene, const stage *place, sky_kind sky) {
    static const vec2s bearings[SKY_COUNT] = {[SKY_DAY] = {{0.42F, 0.21F}},
                                              [SKY_SUNSET] = {{0.25F, -0.2F}},
                                              [SKY_UNDERWATER] = {{0.3F, 0.07F}}};
    camera cam = {
        .target = box_center(place->bounds),
        .distance = 1,
        .field_of_view = glm_rad((float)key_number(scene, "view.camera.field_of_view", 35)),
        .orthographic = place->flat,
    };
    if (!place->flat) {
        // A scene that is long in z is seen from its side.
        const vec3s size = box_size(place->bounds);
        cam.yaw = bearings[sky].x + (sky == SKY_DAY && size.z > 1.3F * size.x ? 0.6F : 0);
        const bool birds_by_day = sky == SKY_DAY && place->on_ground && !place->has_fluid;
        cam.pitch = birds_by_day ? 0.03F : bearings[sky].y; // to see them against the sky
    }
    return cam;
}

// Returns whether the scene places the camera.
static bool read_camera(camera *cam, const shoal_scene *scene, const stage *place) {
    vec3s aim_point, eye;
    const bool has_target = key_vector(scene, "view.camera.target", place->origin, &aim_point);
    const bool has_eye = key_vector(scene, "view.camera.position", place->origin, &eye);
    const vec3s middle = cam->target;
    camera_frame(cam, place->bounds, DESIGNED_ASPECT);
    cam->target = has_target ? transformed(place->from_state, aim_point) : middle;
    if (has_eye && !place->flat) {
        camera_look_from(cam, transformed(place->from_state, eye));
    } else if (has_eye) {
        eye = transformed(place->from_state, eye);
        cam->target = has_target ? cam->target : vector(eye.x, eye.y, 0);
        cam->distance = eye.z > 0 ? eye.z : cam->distance;
    }
    return has_eye || has_target;
}

static bool same_camera(const camera *a, const camera *b) {
    return glms_vec3_eqv(a->target, b->target) && a->yaw == b->yaw && a->pitch == b->pitch &&
           a->distance == b->distance && a->field_of_view == b->field_of_view &&
           a->orthographic == b->orthographic;
}

void director_start(director *d, const shoal_scene *scene, const scenery *set, sky_kind sky,
                    bool same_scene) {
    const stage *place = &set->place;
    camera home = usual_camera(scene, place, sky);
    const bool roams = !place->has_fluid && set->flock_count > 0 && !stage_wraps(place) &&
                       !place->flat && shoal_scene_length(scene, "emitters") == 0;
    d->at_home = read_camera(&home, scene, place) ? AIM_BY_HAND
                 : roams                          ? AIM_AT_FLOCK
                                                  : AIM_AT_SCENE;
    d->fills_up = shoal_scene_length(scene, "emitters") > 0;
    d->leeway = key_is(scene, "domain.motion", "fixed") ? 0 : 0.08F;
    const bool keep = same_scene && same_camera(&home, &d->home) && d->now != AIM_AT_AGENT;
    d->home = home;
    d->has_subject = false;
    if (!keep) {
        director_reset(d);
    }
}

void director_reset(director *d) {
    d->cam = d->home;
    d->now = d->at_home;
    d->zoom = 1;
    d->has_subject = false;
}

// Where most of the particles are: stragglers do not count.
static box find_action(surveyor *s, const pass *p, const particle_buffer *particles) {
    const survey found = survey_take(s, p, particles, 0);
    const vec3s mean = glms_vec3(found.mean), deviation = glms_vec3(found.deviation);
    const float length = p->set->flock_count ? p->set->flocks[0].length : p->set->place.spacing;
    const float reach = p->dress->sky == SKY_SUNSET ? 2.8F : 2.0F; // a murmuration needs sky
    return (box){glms_vec3_subs(moved(mean, deviation, -reach), length / 2),
                 glms_vec3_adds(moved(mean, deviation, reach), length / 2)};
}

// The domain, unless the particles are lost in it or have left it.
static box whole_scene(const director *d, surveyor *s, const pass *p) {
    const box domain = {glms_vec3_subs(p->set->place.bounds.low, d->leeway),
                        glms_vec3_adds(p->set->place.bounds.high, d->leeway)};
    const particle_buffer *particles = p->set->fluid.count ? &p->set->fluid : &p->set->agents;
    if (particles->count == 0 || d->fills_up) {
        return domain;
    }
    const box action = find_action(s, p, particles);
    const vec3s middle = box_center(action), size = box_size(action);
    const bool left = glms_vec3_distance(middle, box_center(domain)) > 1;
    const bool lost = glms_vec3_norm(size) < 0.12F && p->set->solid_count == 0;
    return left || lost ? (box){moved(middle, size, -1.2F), moved(middle, size, 1.2F)} : domain;
}

// As far as they lie in the domain.
static box with_solids(box subject, const scenery *set) {
    const box domain = set->place.bounds;
    for (size_t i = 0; i < set->solid_count; i++) {
        const solid_model *solid = &set->solids[i];
        const box b = box_transformed(scenery_staged(set, solid), solid->extent);
        subject = box_union(
            subject, (box){glms_vec3_maxv(b.low, domain.low), glms_vec3_minv(b.high, domain.high)});
    }
    return subject;
}

static void keep_up_with_flock(director *d, surveyor *s, const pass *p, float elapsed) {
    const scenery *set = p->set;
    const box action =
        set->agents.count ? with_solids(find_action(s, p, &set->agents), set) : set->place.bounds;
    const float share = d->has_subject ? 1 - expf(-elapsed / flock_lag_seconds) : 1;
    d->subject.low = glms_vec3_lerp(d->subject.low, action.low, share);
    d->subject.high = glms_vec3_lerp(d->subject.high, action.high, share);
}

// The camera swings round behind the agent, at whatever angle the user has orbited to.
static void keep_up_with_agent(director *d, const pass *p, float elapsed) {
    particle_record agent;
    if (p->set->agents.count == 0 || !select_by_id(&d->picked, p, d->agent_id, &agent)) {
        director_reset(d);
        return;
    }
    const mat4s from_state = p->set->place.from_state;
    const float lag = (float)(p->set->time - p->time);
    d->cam.target = transformed(from_state, moved(agent.position, agent.velocity, -lag));
    if (!d->cam.orthographic) {
        const vec3s ahead = glms_mat4_mulv3(from_state, agent.velocity, 0);
        const float turn = remainderf(atan2f(-ahead.x, -ahead.z) - d->agent_yaw, 2 * GLM_PIf) *
                           (1 - expf(-elapsed / agent_lag_seconds));
        d->agent_yaw += turn;
        d->cam.yaw += turn;
    }
}

void director_aim(director *d, surveyor *s, const pass *p, float aspect) {
    const double time = p->time / p->set->natural_speed;
    const float elapsed = (float)fmax(time - d->time, 0);
    d->time = time;
    if (d->now == AIM_AT_AGENT) {
        keep_up_with_agent(d, p, elapsed);
    }
    if (d->now == AIM_AT_FLOCK) {
        keep_up_with_flock(d, s, p, elapsed);
    } else if (d->now != AIM_AT_SCENE) {
        return;
    } else if (!d->has_subject) {
        d->subject = whole_scene(d, s, p);
    }
    d->has_subject = true;
    camera_frame(&d->cam, d->subject, aspect);
    camera_zoom(&d->cam, d->zoom);
}

void director_free(director *d) {
    selection_free(&d->picked);
}

void director_show(director *d, set_view view) {
    director_reset(d);
    d->now = d->at_home == AIM_AT_FLOCK ? AIM_AT_FLOCK : AIM_AT_SCENE;
    if (!d->cam.orthographic) {
        d->cam.yaw = view == VIEW_SIDE ? GLM_PI_2f : 0;
        d->cam.pitch = view == VIEW_TOP ? GLM_PI_2f : 0;
    }
}

// A framed scene would grow and shrink as it turned, so orbiting holds the distance.
void director_orbit(director *d, vec2s drag) {
    if (d->cam.orthographic) {
        director_pan(d, drag);
        return;
    }
    d->now = d->now == AIM_AT_SCENE ? AIM_BY_HAND : d->now;
    camera_orbit(&d->cam, drag);
}

void director_pan(director *d, vec2s drag) {
    d->now = AIM_BY_HAND;
    camera_pan(&d->cam, drag);
}

void director_zoom(director *d, float factor) {
    d->zoom = glm_clamp(d->zoom * factor, 1e-3F, 30);
    camera_zoom(&d->cam, factor);
}

void director_toggle_following(director *d, const scenery *set) {
    if (d->now == AIM_AT_AGENT) {
        director_reset(d);
    } else if (set->agents.count > 0) {
        const particle_record agent = particle_buffer_read(&set->agents, set->agents.count / 2);
        d->agent_id[0] = agent.id[0];
        d->agent_id[1] = agent.id[1];
        d->now = AIM_AT_AGENT;
        d->cam.distance = set->flocks[agent.flock].length * (set->place.flat ? 60.0F : 9.0F);
        d->cam.pitch = set->place.flat ? 0 : 0.04F;
        d->agent_yaw = d->cam.yaw - 0.35F;
    }
}
