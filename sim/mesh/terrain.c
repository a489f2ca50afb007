// The ground of a survey as a closed mesh. Its footprint is always a rectangle.
#include "mesh/survey.h"

#include <libqhull_r/qhull_ra.h>

// Seen from above, triangles and the rim run anticlockwise.
typedef struct ground {
    text vertices, triangles, rim; // of vec3, mesh_triangle and uint32_t
    size_t corners[4];             // the places in `rim` where it turns
} ground;

static uint32_t add_vertex(ground *g, vec3 point) {
    text_append(&g->vertices, &point, sizeof point);
    return (uint32_t)(g->vertices.length / sizeof point - 1);
}

static void add_triangle(ground *g, uint32_t a, uint32_t b, uint32_t c) {
    text_append(&g->triangles, &(mesh_triangle){{a, b, c}}, sizeof(mesh_triangle));
}

static void add_to_rim(ground *g, int side, size_t step, uint32_t vertex) {
    if (step == 0) {
        g->corners[side] = g->rim.length / sizeof vertex;
    }
    text_append(&g->rim, &vertex, sizeof vertex);
}

static vec3 vertex_of(const ground *g, size_t index) {
    return ((const vec3 *)(const void *)g->vertices.data)[index];
}

// The lattice point that lies so many steps along a side of a rectangle of `size` steps.
static void walk_side(int side, size_t step, const size_t size[2], size_t at[2]) {
    const int along = side % 2;
    at[along] = side < 2 ? step : size[along] - step;
    at[!along] = side == 1 || side == 2 ? size[!along] : 0;
}

// ---- A grid, with one more line on each side for the rim

static vec3 grid_point(const survey *s, const size_t at[2]) {
    vec3 point = {0};
    size_t within[2];
    for (int axis = 0; axis < 2; axis++) {
        const size_t count = s->grid.counts[axis];
        within[axis] = at[axis] == 0 ? 0 : at[axis] > count ? count - 1 : at[axis] - 1;
        point.at[axis] = at[axis] == 0      ? s->bounds.min.at[axis]
                         : at[axis] > count ? s->bounds.max.at[axis]
                                            : s->grid.lines[axis][within[axis]];
    }
    point.z = s->grid.heights[within[1] * s->grid.counts[0] + within[0]];
    return point;
}

// Each cell is cut along its more level diagonal, which follows a ridge or a channel.
static void cover_grid(const survey *s, ground *g) {
    const size_t size[2] = {s->grid.counts[0] + 1, s->grid.counts[1] + 1}, row = size[0] + 1;
    for (size_t y = 0; y <= size[1]; y++) {
        for (size_t x = 0; x <= size[0]; x++) {
            const uint32_t c = add_vertex(g, grid_point(s, (size_t[]){x, y}));
            if (x > 0 && y > 0 && !g->vertices.failed) {
                const uint32_t d = c - 1, b = c - (uint32_t)row, a = b - 1;
                const bool from_a = fabs(vertex_of(g, a).z - vertex_of(g, c).z) <=
                                    fabs(vertex_of(g, b).z - vertex_of(g, d).z);
                add_triangle(g, a, b, from_a ? c : d);
                add_triangle(g, from_a ? a : b, c, d);
            }
        }
    }
    for (int side = 0; side < 4; side++) {
        for (size_t step = 0, at[2]; step < size[side % 2]; step++) {
            walk_side(side, step, size, at);
            add_to_rim(g, side, step, (uint32_t)(at[1] * row + at[0]));
        }
    }
}

// ---- Scattered points

static double nearest_height(const vec3 *points, size_t count, vec3 place) {
    double least = INFINITY, height = 0;
    for (size_t i = 0; i < count; i++) {
        const double x = points[i].x - place.x, y = points[i].y - place.y;
        if (x * x + y * y < least) {
            least = x * x + y * y, height = points[i].z;
        }
    }
    return height;
}

// As close together as the points themselves, where the search for their heights stays short.
static void add_scattered_rim(const survey *s, ground *g) {
    const vec3 *points = (const void *)s->points.data, low = s->bounds.min, high = s->bounds.max;
    const size_t count = s->points.length / sizeof *points;
    size_t size[2];
    for (int axis = 0; axis < 2; axis++) {
        const double apart = (high.at[axis] - low.at[axis]) / (2 * s->rim[axis]);
        size[axis] = (size_t)ceil(fmin(apart, 0x1p27 / (double)count));
    }
    for (int side = 0; side < 4; side++) {
        for (size_t step = 0, at[2]; step < size[side % 2]; step++) {
            walk_side(side, step, size, at);
            vec3 place = high;
            for (int axis = 0; axis < 2; axis++) {
                if (at[axis] < size[axis]) {
                    place.at[axis] =
                        vec3_mix(low, high, (double)at[axis] / (double)size[axis]).at[axis];
                }
            }
            place.z = nearest_height(points, count, place);
            add_to_rim(g, side, step, add_vertex(g, place));
        }
    }
}

static void add_facet(ground *g, qhT *qh, const facetT *facet) {
    uint32_t at[3];
    for (int k = 0; k < 3; k++) {
        const int point = qh_pointid(qh, SETelemt_(facet->vertices, k, vertexT)->point);
        if ((size_t)point >= g->vertices.length / sizeof(vec3)) {
            return;
        }
        at[k] = (uint32_t)point;
    }
    const vec3 a = vertex_of(g, at[0]);
    const double turn =
        vec3_cross(vec3_sub(vertex_of(g, at[1]), a), vec3_sub(vertex_of(g, at[2]), a)).z;
    if (turn != 0) {
        add_triangle(g, at[0], at[turn > 0 ? 1 : 2], at[turn > 0 ? 2 : 1]);
    }
}

// Delaunay's triangles, with Qhull's usual options for points that may lie on one circle.
static void cover_scattered(const survey *s, ground *g) {
    text_append(&g->vertices, s->points.data, s->points.length);
    add_scattered_rim(s, g);
    const size_t count = g->vertices.length / sizeof(vec3);
    const vec3 middle = vec3_mix(s->bounds.min, s->bounds.max, 0.5);
    coordT *flat = g->vertices.failed ? NULL : malloc(2 * count * sizeof *flat);
    qhT *qh = malloc(sizeof *qh);
    g->triangles.failed = true;
    if (flat && qh) {
        for (size_t i = 0; i < 2 * count; i++) {
            flat[i] = vertex_of(g, i / 2).at[i % 2] - middle.at[i % 2];
        }
        char options[] = "qhull d Qt Qbb Qc Qz Q12 Pp";
        qh_zero(qh, NULL);
        g->triangles.failed = qh_new_qhull(qh, 2, (int)count, flat, False, options, NULL, NULL);
        for (const facetT *f = qh->facet_list; !g->triangles.failed && f->next; f = f->next) {
            if (!f->upperdelaunay) {
                add_facet(g, qh, f);
            }
        }
        qh_freeqhull(qh, !qh_ALL);
        qh_memfreeshort(qh, &(int){0}, &(int){0});
    }
    free(qh);
    free(flat);
}

// ---- The solid

static void add_sides_and_base(ground *g, double base) {
    const uint32_t *rim = (const void *)g->rim.data;
    const uint32_t count = (uint32_t)(g->rim.length / sizeof *rim);
    const uint32_t below = (uint32_t)(g->vertices.length / sizeof(vec3));
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t next = (i + 1) % count;
        add_vertex(g, vec3_make(vertex_of(g, rim[i]).x, vertex_of(g, rim[i]).y, base));
        add_triangle(g, below + i, below + next, rim[next]);
        add_triangle(g, below + i, rim[next], rim[i]);
    }
    for (int k = 1; k < 3; k++) {
        add_triangle(g, below, below + (uint32_t)g->corners[k + 1],
                     below + (uint32_t)g->corners[k]);
    }
}

static bool is_whole(const ground *g) {
    return !g->vertices.failed && !g->triangles.failed && !g->rim.failed;
}

mesh *survey_solid(const survey *s, double base, vec3 origin) {
    ground g = {0};
    (s->grid.heights ? cover_grid : cover_scattered)(s, &g);
    if (is_whole(&g)) {
        add_sides_and_base(&g, base);
    }
    mesh *m = is_whole(&g) ? mesh_create(g.vertices.length / sizeof(vec3),
                                         g.triangles.length / sizeof(mesh_triangle))
                           : NULL;
    if (m) {
        for (size_t i = 0; i < m->vertex_count; i++) {
            const vec3 point = vec3_sub(vertex_of(&g, i), origin);
            m->vertices[i] = vec3_make(point.x, point.z, -point.y);
        }
        memcpy(m->triangles, g.triangles.data, g.triangles.length);
        m->closed = true;
        m->bounds = mesh_bounds(m, 0, m->triangle_count);
    }
    text_free(&g.vertices);
    text_free(&g.triangles);
    text_free(&g.rim);
    return m;
}
