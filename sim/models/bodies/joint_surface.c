// The triangles that draw joints: tubes in 3-D, and ribbons in 2-D.
#include "geometry/rotation.h"
#include "input/limits.h"
#include "models/bodies/body_set.h"

#include <stdlib.h>

enum { SIDES = 8, COILS = 10, POINTS_IN_A_COIL = 12 };

typedef struct pen {
    text *vertices;
    bool flat;
    double fine; // the least radius that shows
} pen;

// At right angles to a unit vector, and near `last` unless that is 0.
static vec3 aside_of(const pen *p, vec3 along, vec3 last) {
    const vec3 kept = vec3_sub(last, vec3_scale(along, vec3_dot(last, along)));
    const bool is_upright = !p->flat && fabs(along.z) > 0.9;
    return !p->flat && vec3_length(kept) > 0.1
               ? vec3_unit(kept)
               : vec3_unit(vec3_cross(vec3_make(is_upright, 0, !is_upright), along));
}

typedef struct ring {
    shoal_vertex around[SIDES];
} ring;

static ring ring_at(const pen *p, vec3 center, vec3 along, vec3 aside, double radius) {
    ring made;
    for (int k = 0; k < SIDES; k++) {
        const double angle = p->flat ? PI * k : 2 * PI * k / SIDES;
        const vec3 out = vec3_add(vec3_scale(aside, cos(angle)),
                                  vec3_scale(vec3_cross(along, aside), p->flat ? 0 : sin(angle)));
        for (int axis = 0; axis < 3; axis++) {
            made.around[k].position[axis] = (float)(center.at[axis] + radius * out.at[axis]);
            made.around[k].normal[axis] = (float)(p->flat ? axis == 2 : out.at[axis]);
        }
    }
    return made;
}

static void join_rings(const pen *p, const ring *a, const ring *b) {
    for (int k = 0; k < (p->flat ? 1 : SIDES); k++) {
        const int next = (k + 1) % SIDES;
        const shoal_vertex quad[] = {a->around[k], a->around[next], b->around[next],
                                     a->around[k], b->around[next], b->around[k]};
        text_append(p->vertices, quad, sizeof quad);
    }
}

// In 3-D its ends are closed.
static void add_tube(const pen *p, const vec3 *points, size_t count, double radius) {
    vec3 aside = {0}, along = vec3_make(1, 0, 0);
    ring last;
    for (size_t i = 0; i < count; i++) {
        const vec3 chord = vec3_sub(points[i + 1 < count ? i + 1 : i], points[i > 0 ? i - 1 : 0]);
        along = vec3_length(chord) > 0 ? vec3_unit(chord) : along;
        aside = aside_of(p, along, aside);
        const ring here = ring_at(p, points[i], along, aside, radius);
        const ring tip = ring_at(p, points[i], along, aside, 0);
        if (i > 0 || !p->flat) {
            join_rings(p, i > 0 ? &last : &tip, &here);
        }
        if (i + 1 == count && !p->flat) {
            join_rings(p, &here, &tip);
        }
        last = here;
    }
}

static void add_rod(const pen *p, vec3 from, vec3 to, double radius) {
    add_tube(p, (vec3[]){from, to}, 2, radius);
}

static void add_spring(const pen *p, vec3 from, vec3 to) {
    enum { WOUND = COILS * POINTS_IN_A_COIL };
    const vec3 along = vec3_unit(vec3_sub(to, from)), aside = aside_of(p, along, (vec3){0});
    const vec3 deep = vec3_scale(vec3_cross(along, aside), !p->flat);
    vec3 points[WOUND + 5] = {from, vec3_mix(from, to, 0.1), [WOUND + 3] = vec3_mix(from, to, 0.9),
                              to};
    for (int i = 0; i <= WOUND; i++) {
        const double angle = 2 * PI * i / POINTS_IN_A_COIL;
        const vec3 out = vec3_add(vec3_scale(aside, sin(angle)), vec3_scale(deep, cos(angle)));
        points[i + 2] =
            vec3_add(vec3_mix(from, to, 0.1 + 0.8 * i / WOUND), vec3_scale(out, 7 * p->fine));
    }
    add_tube(p, points, LENGTH_OF(points), 0.7 * p->fine);
}

static const solid_pose *pose_of(const body_set *all, const joint *j, int end) {
    static const solid_pose still = {.rotation = {{0, 0, 0, 1}}};
    return j->solid[end] == THE_WORLD ? &still : &all->geometry->items[j->solid[end]].pose;
}

static vec3 point_of(const body_set *all, const joint *j, int end) {
    const solid_pose *pose = pose_of(all, j, end);
    return vec3_add(host_vector(pose->position), rotated(pose->rotation, host_vector(j->arm[end])));
}

// A pin or a rail, and an arm to each free solid.
static void add_rigid(const pen *p, const body_set *all, const joint *j) {
    const vec3 at = point_of(all, j, 0);
    const bool slides = j->kind == JOINT_SLIDER;
    const vec3 axis = slides || (j->kind == JOINT_HINGE && !p->flat)
                          ? rotated(pose_of(all, j, 1)->rotation, host_vector(j->axis))
                          : vec3_make(0, 1, 0);
    const double half = (j->kind == JOINT_HINGE && !p->flat ? 10 : 3) * p->fine;
    add_rod(p, vec3_sub(at, vec3_scale(axis, half)), vec3_add(at, vec3_scale(axis, half)),
            3 * p->fine);
    if (slides) {
        const vec3 home = point_of(all, j, 1);
        const double now = vec3_dot(vec3_sub(at, home), axis), spare = 60 * p->fine;
        add_rod(
            p, vec3_add(home, vec3_scale(axis, isfinite(j->low) ? j->low : fmin(now, 0) - spare)),
            vec3_add(home, vec3_scale(axis, isfinite(j->high) ? j->high : fmax(now, 0) + spare)),
            p->fine);
    }
    for (int end = 0; end < 2; end++) {
        if (is_free_solid(all->base.world->scene, (int)j->solid[end])) {
            add_rod(p, point_of(all, j, end), host_vector(pose_of(all, j, end)->position), p->fine);
        }
    }
}

// Its ends are drawn where their solids have got to since its own step.
static void add_line(const pen *p, const body_set *all, const joint *j, const scene_joint *from,
                     const line_node *nodes) {
    vec3 points[MAX_LINE_PIECES + 2] = {point_of(all, j, 0)};
    for (int n = 1; n <= from->pieces; n++) {
        points[n] = host_vector(nodes[n].position);
    }
    points[from->pieces + 1] = point_of(all, j, 1);
    add_tube(p, points, (size_t)from->pieces + 2, fmax(from->diameter / 2, p->fine));
}

bool bodies_draw_joints(const world *w, text *vertices, size_t *ends) {
    const scene_joints *given = joints_in(w->scene);
    const body_set *all = world_part(w, &bodies_part);
    if (given->count == 0) {
        return true;
    }
    line_node *nodes = calloc(all->node_count + 1, sizeof *nodes);
    if (!nodes) {
        return false;
    }
    if (all->node_count > 0) {
        compute_read(w->compute, all->nodes, 0, nodes, all->node_count * sizeof *nodes);
    }
    const scene_domain *domain = &w->scene->domain;
    const pen p = {vertices, w->scene->dimensions == 2, distance3(domain->max, domain->min) / 800};
    for (size_t i = 0, first_node = 0; i < given->count; i++) {
        const joint *j = &all->joint_items[i];
        if (j->kind == JOINT_LINE) {
            add_line(&p, all, j, &given->items[i], nodes + first_node);
            first_node += (size_t)given->items[i].pieces + 2;
        } else if (j->kind == JOINT_SPRING) {
            add_spring(&p, point_of(all, j, 0), point_of(all, j, 1));
        } else {
            add_rigid(&p, all, j);
        }
        if (ends) {
            ends[i] = vertices->length / sizeof(shoal_vertex);
        }
    }
    free(nodes);
    return !vertices->failed;
}
