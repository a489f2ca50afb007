// The triangles that draw a solid.
#include "mesh/slice.h"
#include "scene/scene.h"

#include <stdlib.h>

enum { AROUND = 48, POLE_TO_POLE = 24 };

// Counts vertices, and stores them too if it has somewhere to.
typedef struct surface {
    vec3 origin;
    shoal_vertex *vertices;
    size_t count;
} surface;

typedef struct corner {
    vec3 position, normal;
} corner;

static const vec3 toward_viewer = {.at = {0, 0, 1}};

static void add_triangle(surface *s, corner a, corner b, corner c) {
    const corner corners[] = {a, b, c};
    for (size_t i = 0; i < 3 && s->vertices; i++) {
        for (int axis = 0; axis < 3; axis++) {
            shoal_vertex *vertex = &s->vertices[s->count + i];
            vertex->position[axis] = (float)(corners[i].position.at[axis] - s->origin.at[axis]);
            vertex->normal[axis] = (float)corners[i].normal.at[axis];
        }
    }
    s->count += 3;
}

static void add_quad(surface *s, corner a, corner b, corner c, corner d) {
    add_triangle(s, a, b, c);
    add_triangle(s, a, c, d);
}

// It faces the way of u x v.
static void add_rectangle(surface *s, vec3 start, vec3 u, vec3 v) {
    const vec3 normal = vec3_unit(vec3_cross(u, v));
    add_quad(s, (corner){start, normal}, (corner){vec3_add(start, u), normal},
             (corner){vec3_add(start, vec3_add(u, v)), normal},
             (corner){vec3_add(start, v), normal});
}

// One of AROUND unit vectors at right angles to `axis`, which go anticlockwise about it.
static vec3 spoke(vec3 axis, int index) {
    const vec3 aside = fabs(axis.x) < 0.5 ? vec3_make(1, 0, 0) : vec3_make(0, 1, 0);
    const vec3 u = vec3_unit(vec3_cross(axis, aside)), v = vec3_cross(axis, u);
    const double angle = 2 * PI * (index % AROUND) / AROUND;
    return vec3_add(vec3_scale(u, cos(angle)), vec3_scale(v, sin(angle)));
}

static corner corner_toward(vec3 center, vec3 direction, double radius) {
    return (corner){vec3_add(center, vec3_scale(direction, radius)), direction};
}

static void add_disc(surface *s, vec3 center, vec3 normal, double radius) {
    for (int i = 0; i < AROUND; i++) {
        add_triangle(
            s, (corner){center, normal},
            (corner){corner_toward(center, spoke(normal, i), radius).position, normal},
            (corner){corner_toward(center, spoke(normal, i + 1), radius).position, normal});
    }
}

static void add_box(surface *s, const scene_shape *box, int dimensions) {
    vec3 sides[3] = {0};
    for (int axis = 0; axis < 3; axis++) {
        sides[axis].at[axis] = box->max[axis] - box->min[axis];
    }
    for (int axis = dimensions == 3 ? 0 : 2; axis < 3; axis++) {
        const vec3 u = sides[(axis + 1) % 3], v = sides[(axis + 2) % 3];
        add_rectangle(s, vec3_add(vec3_of(box->min), sides[axis]), u, v);
        if (dimensions == 3) {
            add_rectangle(s, vec3_of(box->min), v, u);
        }
    }
}

static corner sphere_corner(const scene_shape *sphere, int ring, int index) {
    const double angle = PI * ring / POLE_TO_POLE;
    const vec3 direction = vec3_add(vec3_scale(spoke(toward_viewer, index), sin(angle)),
                                    vec3_scale(toward_viewer, -cos(angle)));
    return corner_toward(vec3_of(sphere->center), direction, sphere->radius);
}

static void add_sphere(surface *s, const scene_shape *sphere, int dimensions) {
    if (dimensions == 2) {
        add_disc(s, vec3_of(sphere->center), toward_viewer, sphere->radius);
        return;
    }
    for (int ring = 0; ring < POLE_TO_POLE; ring++) {
        for (int i = 0; i < AROUND; i++) {
            add_quad(s, sphere_corner(sphere, ring, i), sphere_corner(sphere, ring, i + 1),
                     sphere_corner(sphere, ring + 1, i + 1), sphere_corner(sphere, ring + 1, i));
        }
    }
}

static void add_bar(surface *s, vec3 from, vec3 to, double half_width) {
    const vec3 along = vec3_sub(to, from);
    const vec3 aside = vec3_scale(vec3_unit(vec3_cross(toward_viewer, along)), half_width);
    add_rectangle(s, vec3_sub(from, aside), along, vec3_scale(aside, 2));
}

static void add_cylinder(surface *s, const scene_shape *cylinder, int dimensions) {
    const vec3 from = vec3_of(cylinder->from), to = vec3_of(cylinder->to);
    const vec3 axis = vec3_unit(vec3_sub(to, from));
    const double radius = cylinder->radius;
    if (dimensions == 2) {
        add_bar(s, from, to, radius);
        return;
    }
    add_disc(s, from, vec3_scale(axis, -1), radius);
    add_disc(s, to, axis, radius);
    for (int i = 0; i < AROUND; i++) {
        const vec3 here = spoke(axis, i), next = spoke(axis, i + 1);
        add_quad(s, corner_toward(from, here, radius), corner_toward(from, next, radius),
                 corner_toward(to, next, radius), corner_toward(to, here, radius));
    }
}

static void add_flat_quad(void *s, const vec3 at[4]) {
    add_quad(s, (corner){at[0], toward_viewer}, (corner){at[1], toward_viewer},
             (corner){at[2], toward_viewer}, (corner){at[3], toward_viewer});
}

static void add_outline(surface *s, const mesh *outline) {
    if (outline->closed) {
        outline_cover(outline, add_flat_quad, s);
        return;
    }
    const double half_width = 0.004 * mesh_box_diagonal(outline->bounds);
    for (size_t edge = 0; edge < outline->triangle_count; edge++) {
        add_bar(s, outline_start(outline, edge), outline_end(outline, edge), half_width);
    }
}

static void add_mesh(surface *s, const mesh *m) {
    vec3 *normals = s->vertices ? mesh_shading_normals(m) : NULL;
    for (size_t t = 0; t < m->triangle_count; t++) {
        corner corners[3];
        for (size_t k = 0; k < 3; k++) {
            corners[k] = (corner){mesh_corner(m, t, k),
                                  normals ? normals[3 * t + k] : vec3_unit(mesh_normal(m, t))};
        }
        add_triangle(s, corners[0], corners[1], corners[2]);
    }
    free(normals);
}

static void add_shape(surface *s, const scene_shape *shape, int dimensions) {
    if (shape->kind == SCENE_BOX) {
        add_box(s, shape, dimensions);
    } else if (shape->kind == SCENE_SPHERE) {
        add_sphere(s, shape, dimensions);
    } else if (shape->kind == SCENE_CYLINDER) {
        add_cylinder(s, shape, dimensions);
    } else if (dimensions == 2) {
        add_outline(s, shape->mesh);
    } else {
        add_mesh(s, shape->mesh);
    }
}

size_t shoal_scene_solid_surface(const shoal_scene *scene, size_t index, const double origin[3],
                                 shoal_vertex *vertices, size_t capacity) {
    if (!scene || index >= scene->solid_count) {
        return 0;
    }
    surface counted = {0};
    add_shape(&counted, &scene->solids[index].shape, scene->dimensions);
    if (vertices && capacity >= counted.count) {
        surface stored = {.origin = origin ? vec3_of(origin) : vec3_make(0, 0, 0),
                          .vertices = vertices};
        add_shape(&stored, &scene->solids[index].shape, scene->dimensions);
    }
    return counted.count;
}
