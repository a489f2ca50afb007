#include "window/hand.h"

#include "platform/clock.h"
#include "view/picking.h"

#include <stdio.h>
#include <string.h>

// On the clock. Moves that are closer together count as one, and a mouse that is silent for longer
// is at rest.
static const double shortest_move = 0.008, longest_move = 0.1;

static viewpoint sight_of(const hand *h) {
    return camera_viewpoint(&h->source->camera_crew.cam, h->aspect);
}

static vec3s on_plane(ray line, vec3s point, vec3s normal) {
    const float depth = glms_vec3_dot(glms_vec3_sub(point, line.origin), normal);
    return moved(line.origin, line.direction, depth / glms_vec3_dot(line.direction, normal));
}

// On the plane that faces the eye, through the camera's target or what is held. In 3-D a wall is
// drawn on the floor, where that is in sight.
static vec3s point_for(const hand *h, tool with, const viewpoint *from) {
    const pointer *mouse = &h->wishes->hand;
    const stage *place = &h->source->set.place;
    const ray line = viewpoint_ray(from, mouse->at);
    if (with == TOOL_WALL && !place->flat) {
        const bool sees_floor = line.direction.y < -0.05F && line.origin.y > place->bounds.low.y;
        vec3s point = sees_floor ? on_plane(line, place->bounds.low, vector(0, 1, 0))
                                 : on_plane(line, h->source->camera_crew.cam.target, from->forward);
        point.y = place->bounds.low.y;
        return box_nearest(place->bounds, point);
    }
    const bool holds = with == TOOL_GRAB && mouse->is_down;
    const vec3s point =
        on_plane(line, holds ? mouse->anchor : h->source->camera_crew.cam.target, from->forward);
    return with >= TOOL_POUR && with != TOOL_WALL && with != TOOL_ERASE
               ? box_nearest(place->bounds, point)
               : point;
}

// The fluid cannot feel what is much finer than its spacing.
static float radius_for(const hand *h, tool with, const viewpoint *from) {
    const float spacings = with == TOOL_WALL                         ? 0.75F
                           : with == TOOL_GRAB || with == TOOL_ERASE ? 0
                                                                     : 1.5F;
    return fmaxf(h->wishes->sizes[with] * viewpoint_span(from, h->source->camera_crew.cam.target),
                 spacings * h->source->set.place.spacing);
}

static void store_direction(const stage *place, vec3s direction, double out[3]) {
    stage_direction_to_scene(place, direction, out);
    for (int axis = 0; axis < 3; axis++) {
        out[axis] = round(out[axis] * 1e5) / 1e5;
    }
}

tool_use hand_aim(const hand *h, tool with) {
    const stage *place = &h->source->set.place;
    const viewpoint from = sight_of(h);
    tool_use use = {with, .radius = radius_for(h, with, &from) / place->scale};
    stage_to_scene(place, point_for(h, with, &from), use.at);
    stage_to_scene(place, h->wishes->hand.anchor, use.from);
    store_direction(place, viewpoint_ray(&from, h->wishes->hand.at).direction, use.along);
    store_direction(place, vector(0, 1, 0), use.up);
    const tool_choices *choices = &h->board->choices[with];
    if (h->wishes->options[with] < choices->count) {
        snprintf(use.subject, sizeof use.subject, "%s", choices->names[h->wishes->options[with]]);
    }
    return use;
}

// ---- What it is at

static bool is_near_gauge(const hand *h, const gauge *g, const viewpoint *from, float reach) {
    const stage *place = &h->source->set.place;
    vec3s foot = stage_from_scene(place, g->at), top = foot;
    top.y = g->is_upright ? place->bounds.high.y : top.y;
    const vec2s start = viewpoint_project(from, foot), at = h->wishes->hand.at;
    const vec2s way = glms_vec2_sub(viewpoint_project(from, top), start);
    const float share = glm_clamp_zo(glms_vec2_dot(glms_vec2_sub(at, start), way) /
                                     fmaxf(glms_vec2_norm2(way), 1e-9F));
    return glms_vec2_distance(at, glms_vec2_add(start, glms_vec2_scale(way, share))) < reach;
}

static quarry quarry_for(const hand *h, tool with) {
    const viewpoint from = sight_of(h);
    const scenery *set = &h->source->set;
    const float reach = h->wishes->sizes[with];
    pick found;
    if ((with <= TOOL_GRAB || with == TOOL_ERASE) &&
        pick_solid(set, &from, h->wishes->hand.at, reach, with == TOOL_LOOK, &found)) {
        return (quarry){ON_SOLID, found.solid, found.point};
    }
    for (size_t i = 0; i < h->board->gauge_count && with == TOOL_ERASE; i++) {
        if (is_near_gauge(h, &h->board->gauges[i], &from, reach)) {
            return (quarry){ON_GAUGE, .index = i};
        }
    }
    return (quarry){.kind = ON_NOTHING};
}

// ---- Uses

static void send(hand *h, tool_use use, tool_phase phase) {
    use.phase = phase;
    text_append(&h->uses, &use, sizeof use);
}

static void erase_at_pointer(hand *h) {
    const quarry over = quarry_for(h, TOOL_ERASE);
    tool_use use = {.with = TOOL_ERASE};
    if (over.kind != ON_NOTHING) {
        snprintf(use.subject, sizeof use.subject, over.kind == ON_SOLID ? "solids.%s" : "probes.%s",
                 over.kind == ON_SOLID ? h->source->set.solids[over.index].name
                                       : h->board->gauges[over.index].name);
        send(h, use, TOOL_PRESSED);
    }
}

bool hand_press(hand *h, tool with) {
    pointer *mouse = &h->wishes->hand;
    const viewpoint from = sight_of(h);
    const quarry over = quarry_for(h, with);
    const bool grabs = with <= TOOL_GRAB;
    if (grabs && over.kind != ON_SOLID) {
        return false;
    }
    mouse->with = grabs ? TOOL_GRAB : with;
    mouse->anchor = grabs ? over.point : point_for(h, with, &from);
    mouse->is_down = true;
    h->held = hand_aim(h, mouse->with);
    h->moved = clock_seconds();
    h->has_moved = false;
    if (grabs) {
        snprintf(h->held.subject, sizeof h->held.subject, "%s",
                 h->source->set.solids[over.index].name);
    }
    if (with == TOOL_ERASE) {
        erase_at_pointer(h);
    } else if (with != TOOL_WALL) {
        send(h, h->held, TOOL_PRESSED);
    }
    if (with == TOOL_GAUGE) {
        h->wishes->page = PAGE_GAUGES;
        h->wishes->show_panel = true;
    }
    return true;
}

static void send_move(hand *h) {
    const double now = clock_seconds();
    tool_use use = hand_aim(h, h->held.with);
    use.seconds = (now - h->moved) * h->source->given.speed;
    use.degrees = h->held.degrees;
    memcpy(use.subject, h->held.subject, sizeof use.subject);
    if (use.with == TOOL_ERASE && h->has_moved) {
        erase_at_pointer(h);
    } else if (use.with < TOOL_POUR || (use.with == TOOL_POUR && h->has_moved)) {
        send(h, use, TOOL_MOVED);
    }
    h->held = use;
    h->moved = now;
    h->has_moved = false;
}

static void note_move(hand *h) {
    h->has_moved = true;
    if (h->wishes->hand.is_down && clock_seconds() >= h->moved + shortest_move) {
        send_move(h);
    }
}

void hand_move(hand *h, vec2s at) {
    h->wishes->hand.at = at;
    note_move(h);
    if (h->pours) {
        send(h, hand_aim(h, TOOL_POUR), TOOL_MOVED);
    }
}

void hand_turn(hand *h, float degrees) {
    h->held.degrees += degrees;
    note_move(h);
}

void hand_release(hand *h) {
    if (!h->wishes->hand.is_down) {
        return;
    }
    if (h->has_moved) {
        send_move(h);
    }
    if (h->held.with <= TOOL_POUR || h->held.with == TOOL_WALL) {
        send(h, h->held, TOOL_RELEASED);
    }
    h->wishes->hand.is_down = false;
}

void hand_pour(hand *h, bool pours) {
    if (pours != h->pours) {
        send(h, hand_aim(h, TOOL_POUR), pours ? TOOL_PRESSED : TOOL_RELEASED);
    }
    h->pours = pours;
}

void hand_update(hand *h) {
    pointer *mouse = &h->wishes->hand;
    if (mouse->is_down &&
        clock_seconds() >= h->moved + (h->has_moved ? shortest_move : longest_move)) {
        send_move(h);
    }
    const viewpoint from = sight_of(h);
    mouse->with = mouse->is_down ? mouse->with : h->wishes->chosen;
    mouse->point = point_for(h, mouse->with, &from);
    mouse->radius = radius_for(h, mouse->with, &from);
    mouse->over = mouse->is_in_picture && !mouse->is_down ? quarry_for(h, mouse->with)
                                                          : (quarry){.kind = ON_NOTHING};
}

void hand_pass_on(hand *h, player *user) {
    FOR_EACH_IN (const tool_use, use, h->uses) {
        player_add(user, use);
    }
    h->uses.length = 0;
}

void hand_forget(hand *h) {
    text_free(&h->uses);
    h->pours = h->wishes->hand.is_down = false;
}
