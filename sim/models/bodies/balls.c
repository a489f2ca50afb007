#include "models/bodies/balls.h"

#include "status.h"

#include <stdlib.h>

enum { MOST_EDGES = 12000, PIECES_ACROSS = 16, OUTERMOST = 40 };

typedef struct site {
    vec3 place;
    double loneliness; // the square of its distance from the nearest site chosen
} site;

typedef struct sampler {
    const shapes *all;
    const scene_shape *shape;
    vec3 center;
    double size;
    text sites;
    site *first, *end; // once all are there
} sampler;

double shape_girth(const scene_shape *shape, int dimensions) {
    double shortest = shape->kind == SCENE_CYLINDER ? 2 * shape->radius : INFINITY, longest = 0;
    for (int axis = 0; axis < dimensions; axis++) {
        shortest = fmin(shortest, shape->max[axis] - shape->min[axis]);
        longest = fmax(longest, shape->max[axis] - shape->min[axis]);
    }
    return fmax(shortest, longest / 50);
}

// ---- Sites along the edges of the surface

static void add_edge(sampler *s, vec3 from, vec3 to) {
    if (s->all->scene->dimensions == 2) {
        from.z = to.z = 0;
    }
    const int pieces = (int)(vec3_length(vec3_sub(to, from)) / s->size * PIECES_ACROSS) * 2 + 1;
    for (int i = 0; i < pieces; i++) {
        const site one = {vec3_mix(from, to, (double)i / pieces), INFINITY};
        text_append(&s->sites, &one, sizeof one);
    }
}

static void add_mesh_edges(sampler *s, const mesh *m) {
    const size_t stride = 3 * m->triangle_count / MOST_EDGES + 1;
    for (size_t t = 0; t < m->triangle_count; t += stride) {
        for (size_t k = 0; k < 3; k++) {
            add_edge(s, mesh_corner(m, t, k), mesh_corner(m, t, (k + 1) % 3));
        }
    }
}

static vec3 vertex_place(const sampler *s, const shoal_vertex *v) {
    return vec3_add(s->center, vec3_make(v->position[0], v->position[1], v->position[2]));
}

static bool add_drawn_edges(sampler *s, size_t index) {
    const size_t count = shoal_scene_solid_surface(s->all->scene, index, s->center.at, NULL, 0);
    shoal_vertex *vertices = calloc(count + 1, sizeof *vertices);
    if (!vertices) {
        return false;
    }
    shoal_scene_solid_surface(s->all->scene, index, s->center.at, vertices, count);
    for (size_t i = 0; i < count; i++) {
        add_edge(s, vertex_place(s, &vertices[i]),
                 vertex_place(s, &vertices[i / 3 * 3 + (i + 1) % 3]));
    }
    free(vertices);
    return true;
}

// ---- Balls

static double exact_distance(const sampler *s, vec3 point) {
    return s->shape->mesh ? mesh_distance(s->shape->mesh, point.at)
                          : shape_distance(s->all, s->shape, point.at);
}

static void add_ball(const sampler *s, vec3 place, text *balls) {
    const vec3 arm = vec3_sub(place, s->center);
    const float ball[4] = {(float)arm.x, (float)arm.y, (float)arm.z,
                           (float)fmax(-exact_distance(s, place), 0)};
    text_append(balls, ball, sizeof ball);
}

// Moves a site to `depth` below the surface, as far as the solid is that thick. A point on the very
// corner of a box could not tell the top of an equal box from its side.
static vec3 sunk(const sampler *s, vec3 place, double depth) {
    for (int step = 0; step < 6; step++) {
        const double here = exact_distance(s, place), probe = depth / (step ? 64 : 2);
        if (here < -0.999 * depth) {
            break;
        }
        vec3 slope = {0};
        for (int axis = 0; axis < s->all->scene->dimensions && axis < 3; axis++) {
            vec3 ahead = place, behind = place;
            ahead.at[axis] += probe, behind.at[axis] -= probe;
            slope.at[axis] = exact_distance(s, ahead) - exact_distance(s, behind);
        }
        const vec3 next = vec3_sub(place, vec3_scale(vec3_unit(slope), here + depth));
        place = exact_distance(s, next) < here + depth / 100 ? next : place;
    }
    return place;
}

// The site that stands out most toward a corner of the shape's box, or after those toward a point
// of a spiral. It is a corner of the shape, as no direction is square to a face.
static const site *outermost(const sampler *s, int n) {
    const double height = 1 - 2 * (n - 7.5) / (OUTERMOST - 8), turn = 2.39996 * n;
    const double across = sqrt(fmax(1 - height * height, 0));
    vec3 direction = n < 8 ? vec3_make(n & 1 ? 1 : -1, n & 2 ? 1.01 : -1.01, n & 4 ? 1.02 : -1.02)
                           : vec3_make(across * cos(turn), across * sin(turn), height);
    for (int axis = 0; axis < 3; axis++) {
        direction.at[axis] /= s->shape->max[axis] - s->shape->min[axis] + s->size / 100;
    }
    const site *best = s->first;
    for (const site *one = s->first; one < s->end; one++) {
        best = vec3_dot(vec3_sub(one->place, best->place), direction) > 0 ? one : best;
    }
    return best;
}

// Returns the site that is now furthest from all those chosen.
static const site *choose(const sampler *s, vec3 place) {
    const site *loneliest = s->first;
    for (site *one = s->first; one < s->end; one++) {
        const vec3 apart = vec3_sub(one->place, place);
        one->loneliness = fmin(vec3_dot(apart, apart), one->loneliness);
        loneliest = one->loneliness > loneliest->loneliness ? one : loneliest;
    }
    return loneliest;
}

static void add_spread_balls(const sampler *s, int count, text *balls) {
    const bool hollow = s->shape->mesh && !s->shape->mesh->closed;
    const double depth = 0.03 * shape_girth(s->shape, s->all->scene->dimensions);
    const site *loneliest = s->first;
    for (int n = 0; count > 0 && loneliest->loneliness > 0; n++) {
        const site *next = n < OUTERMOST ? outermost(s, n) : loneliest;
        if (next->loneliness > 0) {
            add_ball(s, hollow ? next->place : sunk(s, next->place, depth), balls);
            loneliest = choose(s, next->place);
            count--;
        }
    }
}

// On these, a cylinder rolls smoothly.
static void add_axis_balls(const sampler *s, text *balls) {
    const vec3 from = vec3_of(s->shape->from), to = vec3_of(s->shape->to);
    const double end = s->shape->radius / vec3_length(vec3_sub(to, from));
    const double shares[] = {end, 1 - end, 0.5, (end + 0.5) / 2, (1.5 - end) / 2};
    for (size_t i = 0; i < LENGTH_OF(shares) && end <= 0.5; i++) {
        add_ball(s, vec3_mix(from, to, shares[i]), balls);
    }
}

bool balls_append(const shapes *all, size_t solid_index, text *balls) {
    const scene_shape *shape = &all->scene->solids[solid_index].shape;
    if (shape->kind == SCENE_SPHERE) {
        return true;
    }
    sampler s = {.all = all,
                 .shape = shape,
                 .center = vec3_of(shoal_scene_solid_at(all->scene, solid_index)->center),
                 .size = distance3(shape->max, shape->min)};
    const bool flat = all->scene->dimensions == 2;
    bool ok = true;
    if (shape->mesh) {
        add_mesh_edges(&s, shape->mesh);
    } else {
        ok = add_drawn_edges(&s, solid_index);
    }
    if (shape->kind == SCENE_CYLINDER && !flat) {
        add_axis_balls(&s, balls);
    }
    const int count = shape->mesh                ? (flat ? 64 : 192)
                      : flat                     ? 4
                      : shape->kind == SCENE_BOX ? 56
                                                 : 96;
    if (s.sites.length > 0) {
        s.first = (site *)s.sites.data;
        s.end = s.first + s.sites.length / sizeof(site);
        add_spread_balls(&s, count, balls);
    }
    ok = ok && !s.sites.failed && !balls->failed;
    text_free(&s.sites);
    return ok;
}
