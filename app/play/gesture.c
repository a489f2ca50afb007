#include "play/gesture.h"

#include "play/bounds.h"
#include "status.h"

#include <string.h>

// All in seconds of the clock.
static const double tick = 1.0 / 60;
static const double longest_rest = 0.25; // that is kept while the simulation lags

// In a solid's own weights: enough to hold under water a ball of a sixth of its density.
static const double hand_strength = 5;
static const double crossings_a_second = 1.25; // of the domain's diagonal, at most

static tool_use *points_of(const gesture *g) {
    return (tool_use *)g->path.data;
}

static size_t point_count(const gesture *g) {
    return g->path.length / sizeof(tool_use);
}

static double distance_between(const tool_use *a, const tool_use *b) {
    return distance3(a->at, b->at);
}

void gesture_add(gesture *g, const tool_use *use) {
    if (g->next == point_count(g)) {
        g->path.length = g->next = 0;
        g->still = 0;
    }
    const tool_use *end = g->path.length > 0 ? &points_of(g)[point_count(g) - 1] : &g->here;
    const bool rests =
        use->phase == TOOL_MOVED && distance_between(end, use) == 0 && end->degrees == use->degrees;
    if (!rests || g->still < longest_rest * g->second) {
        g->still = rests ? g->still + use->seconds : 0;
        text_append(&g->path, use, sizeof *use);
        g->due = isfinite(g->due) ? g->due : 0;
    }
}

bool gesture_is_active(const gesture *g) {
    return g->is_down || g->next < point_count(g);
}

double gesture_next_time(const gesture *g) {
    return g->is_down ? g->due : gesture_is_active(g) ? 0 : INFINITY;
}

void gesture_free(gesture *g) {
    text_free(&g->path);
}

// ---- Following the path

// Water that is moved faster than it could fall through the whole domain only bursts.
static double top_speed(const gesture *g, const shoal_scene *scene) {
    const bounds domain = domain_bounds(scene);
    const double across = vec3_length(vec3_sub(domain.high, domain.low));
    const bool has_fluid = shoal_scene_numbers(scene, "fluid.spacing", NULL, 0) > 0;
    return fmin(crossings_a_second * across / g->second,
                has_fluid ? sqrt(2 * STANDARD_GRAVITY * across) : INFINITY);
}

static void move_toward(tool_use *here, const tool_use *goal, double share) {
    vec3_store(vec3_mix(vec3_of(here->at), vec3_of(goal->at), share), here->at);
    vec3_store(vec3_mix(vec3_of(here->along), vec3_of(goal->along), share), here->along);
    here->degrees += share * (goal->degrees - here->degrees);
    here->radius = goal->radius;
}

// Goes along the path for `span` seconds, or up to the release, and returns for how long it went.
// That is 0 where the pointer has not yet come so far.
static double walk(gesture *g, double span, double fastest) {
    tool_use here = g->here;
    double left = span;
    for (size_t i = g->next; i < point_count(g); i++) {
        tool_use *goal = &points_of(g)[i];
        const double seconds = fmax(goal->seconds, distance_between(&here, goal) / fastest);
        if (goal->phase == TOOL_MOVED && seconds <= left) {
            move_toward(&here, goal, 1);
            left -= seconds;
            continue;
        }
        if (goal->phase == TOOL_MOVED) {
            move_toward(&here, goal, left / seconds);
            goal->seconds = seconds - left;
            left = 0;
        }
        g->here = here;
        g->next = i;
        return span - left > 0 ? span - left : span;
    }
    return 0;
}

// ---- Acting

static shoal_status take_if_new(gesture *g, shoal_sim *sim, const action *a, shoal_error *error) {
    bool same = a->kind == g->last.kind && a->radius == g->last.radius;
    for (int axis = 0; axis < 3; axis++) {
        same = same && a->at[axis] == g->last.at[axis] && a->spin[axis] == g->last.spin[axis] &&
               a->velocity[axis] == g->last.velocity[axis];
    }
    g->last = *a;
    return same ? SHOAL_OK : gesture_take_hold(g, sim, error);
}

shoal_status gesture_take_hold(const gesture *g, shoal_sim *sim, shoal_error *error) {
    action a = g->last;
    a.solid = g->here.subject;
    return g->is_down && !g->tugs ? action_take(sim, &a, error) : SHOAL_OK;
}

static shoal_status move_hand(gesture *g, shoal_sim *sim, const tool_use *from, double span,
                              shoal_error *error) {
    const shoal_scene *scene = shoal_state_of(sim)->scene;
    const vec3 start = vec3_of(from->at), end = vec3_of(g->here.at);
    action a = {.kind = (action_kind)(g->here.with - TOOL_STIR),
                .radius = tidy(scene, g->here.radius)};
    tidy_store(scene, vec3_mix(start, end, 0.5), a.at);
    tidy_store(scene, vec3_scale(vec3_of(g->here.along), a.radius), a.along);
    tidy_store(scene, vec3_scale(vec3_sub(end, start), 1 / span), a.velocity);
    return take_if_new(g, sim, &a, error);
}

static vec3 goal_for(const gesture *g, const tool_use *pointer) {
    return bounds_fit((bounds){vec3_of(g->low), vec3_of(g->high)}, (bounds){0},
                      vec3_add(vec3_of(pointer->at), vec3_of(g->grip)));
}

// A solid that is driven would stretch a line without limit. So it stops along each axis on which
// it would reach a joint within `seconds`.
static vec3 short_of_joints(const gesture *g, shoal_sim *sim, vec3 velocity, double seconds) {
    const shoal_scene *scene = shoal_state_of(sim)->scene;
    if (g->tugs || shoal_scene_length(scene, "joints") == 0) {
        return velocity;
    }
    bounds swept = solid_bounds(scene, sim, g->solid);
    for (int axis = 0; axis < 3; axis++) {
        const double way = velocity.at[axis] * seconds;
        double *front = way > 0 ? &swept.high.at[axis] : &swept.low.at[axis];
        bounds ahead = swept;
        ahead.low.at[axis] = *front + fmin(way, 0);
        ahead.high.at[axis] = *front + fmax(way, 0);
        if (joints_meet(sim, ahead)) {
            velocity.at[axis] = 0;
        } else {
            *front += way;
        }
    }
    return velocity;
}

// It makes up half of its lag in each span, which is stable even where a span is one step. A free
// solid is tugged with a limited force, so that contacts, joints and trapped water can hold it
// back; it then closes in no faster than half of that force could stop it.
static shoal_status move_solid(gesture *g, shoal_sim *sim, const tool_use *from, double span,
                               shoal_error *error) {
    const shoal_scene *scene = shoal_state_of(sim)->scene;
    const vec3 start = goal_for(g, from), end = goal_for(g, &g->here);
    const vec3 pace = vec3_scale(vec3_sub(end, start), 1 / span);
    const double left = g->due - shoal_state_of(sim)->time; // the step has ended within the span
    const vec3 lag = vec3_sub(vec3_mix(end, start, left / span), solid_center(sim, g->solid));
    const double acceleration = g->tugs ? hand_strength * STANDARD_GRAVITY : INFINITY;
    const double closing = fmin(0.5 * vec3_length(lag) / fmax(span, tick * g->second),
                                fmin(sqrt(acceleration * vec3_length(lag)), top_speed(g, scene)));
    const vec3 velocity =
        short_of_joints(g, sim, vec3_add(pace, vec3_scale(vec3_unit(lag), closing)),
                        span + shoal_state_of(sim)->time_step);

    action a = {.kind = g->tugs ? ACTION_TUG : ACTION_DRIVE, .solid = g->here.subject};
    if (vec3_length(velocity) > 1e-3 * top_speed(g, scene)) {
        tidy_store(scene, velocity, a.velocity);
    }
    for (int axis = 0; axis < 3; axis++) {
        a.spin[axis] = round((g->here.degrees - from->degrees) / span * g->here.along[axis]) + 0;
    }
    if (!g->tugs) {
        return take_if_new(g, sim, &a, error);
    }
    a.speed = tidy(scene, acceleration * span);
    return action_take(sim, &a, error);
}

static bool find_solid(gesture *g, const shoal_scene *scene) {
    const shoal_solid *s;
    for (g->solid = 0; (s = shoal_scene_solid_at(scene, g->solid)); g->solid++) {
        if (strcmp(s->name, g->here.subject) == 0) {
            return true;
        }
    }
    return false;
}

// It stays within the walls, or no further out than it is.
static void take_grip(gesture *g, const shoal_sim *sim) {
    const shoal_scene *scene = shoal_state_of(sim)->scene;
    const vec3 center = solid_center(sim, g->solid);
    const bounds walls = wall_bounds(scene), own = solid_bounds(scene, sim, g->solid);
    for (int axis = 0; axis < 3; axis++) {
        g->grip[axis] = center.at[axis] - g->here.at[axis];
        g->low[axis] = center.at[axis] + fmin(walls.low.at[axis] - own.low.at[axis], 0);
        g->high[axis] = center.at[axis] + fmax(walls.high.at[axis] - own.high.at[axis], 0);
    }
    g->tugs = solid_is_free(scene, g->solid);
}

shoal_status gesture_let_go(const gesture *g, shoal_sim *sim, shoal_error *error) {
    const action a = {.kind = g->here.with == TOOL_GRAB ? ACTION_RELEASE : ACTION_LIFT,
                      .solid = g->here.subject};
    return g->is_down && !g->tugs ? action_take(sim, &a, error) : SHOAL_OK;
}

static shoal_status act_once(gesture *g, shoal_sim *sim, shoal_error *error) {
    const shoal_state *state = shoal_state_of(sim);
    const tool_use *ahead = g->next < point_count(g) ? &points_of(g)[g->next] : NULL;
    if (g->is_down && ahead && ahead->phase != TOOL_MOVED) {
        const shoal_status status = gesture_let_go(g, sim, error);
        g->is_down = false;
        return status;
    }
    const bool presses = !g->is_down;
    if (presses && ahead) {
        g->here = *ahead;
        g->next++;
        g->is_down = ahead->phase == TOOL_PRESSED;
        g->due = 0;
        g->last.kind = ACTION_LIFT;
        g->tugs = false;
    }
    const bool grabs = g->here.with == TOOL_GRAB;
    g->is_down = g->is_down && (!grabs || find_solid(g, state->scene));
    if (!g->is_down) {
        return SHOAL_OK;
    }
    if (presses && grabs) {
        take_grip(g, sim);
    }
    const tool_use from = g->here;
    const double whole = fmax(tick * g->second, state->time_step);
    const double walked = walk(g, whole, top_speed(g, state->scene));
    const double span = walked == 0 && g->tugs ? whole : walked; // which must be held up meanwhile
    g->due = span > 0 ? (g->due > 0 ? g->due : state->time) + span : INFINITY;
    if (grabs) {
        return span > 0 ? move_solid(g, sim, &from, span, error)
                        : take_if_new(g, sim, &(action){.kind = ACTION_DRIVE}, error);
    }
    return move_hand(g, sim, &from, span > 0 ? span : INFINITY, error);
}

shoal_status gesture_act(gesture *g, shoal_sim *sim, shoal_error *error) {
    while (shoal_reached(sim, UINT64_MAX, gesture_next_time(g))) {
        const shoal_status status = act_once(g, sim, error);
        if (status != SHOAL_OK) {
            g->is_down = false;
            return status;
        }
    }
    return SHOAL_OK;
}
