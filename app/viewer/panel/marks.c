// What is drawn on the picture for the user alone: the gauges, and what the tool would do.
#include "panel/cards.h"

#include "status.h"

enum { RING_POINTS = 48 };

typedef struct easel {
    viewpoint from;
    const stage *place;
    bool has_spout; // in the picture itself
} easel;

static void mark_path(const easel *e, const vec3s *points, int count, gui_tone tone,
                      bool is_closed) {
    vec2s flat[RING_POINTS];
    for (int i = 0; i < count; i++) {
        if (viewpoint_span(&e->from, points[i]) <= 0) {
            return; // behind the eye
        }
        flat[i] = viewpoint_project(&e->from, points[i]);
    }
    gui_mark_line(flat->raw, count, tone, is_closed);
}

static void mark_ring(const easel *e, vec3s middle, vec3s across, vec3s along, float radius,
                      gui_tone tone) {
    vec3s points[RING_POINTS];
    for (int i = 0; i < RING_POINTS; i++) {
        const float angle = 2 * GLM_PIf * (float)i / RING_POINTS;
        points[i] = moved(moved(middle, across, radius * cosf(angle)), along, radius * sinf(angle));
    }
    mark_path(e, points, RING_POINTS, tone, true);
}

static void mark_box(const easel *e, mat4s pose, box b, gui_tone tone) {
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 0; axis < 3; axis++) {
            const vec3s ends[] = {transformed(pose, box_corner(b, corner)),
                                  transformed(pose, box_corner(b, corner | 1 << axis))};
            if (!(corner >> axis & 1) && (!e->place->flat || (corner < 4 && axis < 2))) {
                mark_path(e, ends, 2, tone, false);
            }
        }
    }
}

static void mark_label(const easel *e, vec3s point, gui_tone tone, const char *words) {
    if (viewpoint_span(&e->from, point) > 0) {
        gui_mark_label(viewpoint_project(&e->from, point).raw, tone, words);
    }
}

static void mark_gauge(const easel *e, const gauge *g, gui_tone tone) {
    const float radius = 0.008F * viewpoint_span(&e->from, box_center(e->place->bounds));
    const vec3s foot = stage_from_scene(e->place, g->at);
    vec3s top = moved(foot, e->from.up, radius);
    if (g->is_upright) {
        top = vector(foot.x, glm_lerp(foot.y, e->place->bounds.high.y, 0.8F), foot.z);
        mark_path(e, (vec3s[]){foot, top}, 2, tone, false);
    } else {
        mark_ring(e, foot, e->from.right, e->from.up, radius, tone);
    }
    mark_label(e, top, tone, g->name);
}

// ---- The tool

// It tells how far away a point is.
static void mark_plumb_line(const easel *e, vec3s point, float radius) {
    const vec3s below = vector(point.x, e->place->bounds.low.y, point.z);
    if (!e->place->flat && e->place->on_ground) {
        mark_path(e, (vec3s[]){moved(point, vector(0, -1, 0), radius), below}, 2, GUI_QUIET, false);
        mark_ring(e, below, vector(1, 0, 0), vector(0, 0, 1), radius, GUI_QUIET);
    }
}

static void mark_wall(const easel *e, const pointer *mouse) {
    const vec3s from = mouse->is_down ? mouse->anchor : mouse->point, to = mouse->point;
    const vec3s way = glms_vec3_sub(to, from);
    if (!e->place->flat) {
        const int along = fabsf(way.x) > fabsf(way.z) ? 0 : 2;
        vec3s half = vector(mouse->radius, 0, mouse->radius);
        half.raw[along] += fabsf(way.raw[along]) / 2;
        box b = {glms_vec3_sub(glms_vec3_center(from, to), half),
                 glms_vec3_add(glms_vec3_center(from, to), half)};
        b.high.y += (float)WALL_HEIGHT * box_size(e->place->bounds).y;
        mark_box(e, glms_mat4_identity(), b, GUI_PLAIN);
    } else if (glms_vec3_norm(way) < mouse->radius) {
        mark_ring(e, to, e->from.right, e->from.up, mouse->radius, GUI_PLAIN);
    } else {
        const vec3s aside = glms_vec3_scale_as(vector(-way.y, way.x, 0), mouse->radius);
        const vec3s corners[] = {moved(from, aside, 1), moved(to, aside, 1), moved(to, aside, -1),
                                 moved(from, aside, -1)};
        mark_path(e, corners, 4, GUI_PLAIN, true);
    }
}

// Outlines in radii of the tool, with x to the right.
static void mark_outline(const easel *e, const pointer *mouse, const vec2s *outline, int count) {
    vec3s points[RING_POINTS];
    for (int i = 0; i < count; i++) {
        const vec2s at = glms_vec2_scale(outline[i], mouse->radius);
        points[i] = glms_vec3_add(mouse->point, vector(at.x, at.y, 0));
    }
    mark_path(e, points, count, GUI_PLAIN, true);
}

static void mark_tool(const easel *e, const pointer *mouse) {
    static const vec2s boat[] = {{{-2, 0.2F}},    {{-0.4F, 0.2F}}, {{-0.4F, 0.55F}}, {{0.3F, 0.5F}},
                                 {{0.45F, 0.3F}}, {{2, 0.4F}},     {{1.5F, -0.3F}},  {{-2, -0.3F}}};
    static const vec2s spout[] = {{{-1.3F, 0}},   {{-1.3F, 1.8F}}, {{-2.2F, 2}},
                                  {{-5, 2}},      {{-5, 4.4F}},    {{-1.6F, 4.4F}},
                                  {{0.4F, 3.5F}}, {{1.3F, 1.6F}},  {{1.3F, 0}}};
    const float r = mouse->radius;
    if (mouse->with == TOOL_WALL) {
        mark_wall(e, mouse);
    } else if (mouse->with == TOOL_BOX) {
        mark_box(e, glms_mat4_identity(),
                 (box){glms_vec3_subs(mouse->point, r), glms_vec3_adds(mouse->point, r)},
                 GUI_PLAIN);
    } else if (mouse->with == TOOL_BOAT) {
        mark_outline(e, mouse, boat, LENGTH_OF(boat));
    } else if (mouse->with == TOOL_POUR) {
        mark_outline(e, mouse, spout, e->has_spout ? 0 : LENGTH_OF(spout));
    } else if (mouse->with > TOOL_GRAB || (mouse->with == TOOL_GRAB && !mouse->is_down)) {
        mark_ring(e, mouse->point, e->from.right, e->from.up, r,
                  mouse->is_down ? GUI_ACCENT : GUI_PLAIN);
    }
    if (mouse->with >= TOOL_POUR && mouse->with != TOOL_WALL && mouse->with != TOOL_ERASE) {
        mark_plumb_line(e, mouse->point, r);
    }
}

void show_marks(const panel_subject *subject) {
    const scenery *set = &subject->source->set;
    const controls *wishes = subject->wishes;
    const pointer *mouse = &wishes->hand;
    const easel e = {camera_viewpoint(&subject->source->camera_crew.cam, subject->aspect),
                     &set->place, (size_t)set->joints.vertex_count > set->joint_vertices};
    const bool shows_gauges = controls_show_page(wishes, PAGE_GAUGES) || mouse->with >= TOOL_GAUGE;
    for (size_t i = 0; i < subject->board->gauge_count && shows_gauges; i++) {
        const bool is_doomed = mouse->over.kind == ON_GAUGE && mouse->over.index == i;
        mark_gauge(&e, &subject->board->gauges[i], is_doomed ? GUI_ALARM : GUI_QUIET);
    }
    if (mouse->over.kind == ON_SOLID && mouse->over.index < set->solid_count &&
        mouse->with != TOOL_LOOK) {
        const solid_model *solid = &set->solids[mouse->over.index];
        mark_box(&e, scenery_staged(set, solid), solid->extent,
                 mouse->with == TOOL_ERASE ? GUI_ALARM : GUI_ACCENT);
    }
    if (mouse->over.kind != ON_NOTHING || (mouse->is_down && mouse->with == TOOL_GRAB)) {
        gui_show_hand_cursor();
    }
    if (mouse->is_in_picture || mouse->is_down) {
        mark_tool(&e, mouse);
    }
}
