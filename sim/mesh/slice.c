#include "mesh/slice.h"

#include "mesh/edges.h"
#include "mesh/tree.h"
#include "ordering.h"

#include <stdlib.h>

static void add_edge(mesh *outline, vec3 start, vec3 end, double half_height) {
    if (start.x == end.x && start.y == end.y) {
        return;
    }
    const uint32_t first = (uint32_t)(3 * outline->triangle_count);
    outline->vertices[first] = vec3_make(start.x, start.y, -half_height);
    outline->vertices[first + 1] = vec3_make(end.x, end.y, 0);
    outline->vertices[first + 2] = vec3_make(start.x, start.y, half_height);
    outline->triangles[outline->triangle_count++] = (mesh_triangle){{first, first + 1, first + 2}};
}

// A face that lies in the plane is cut just within the mesh.
static bool is_above(const mesh *m, vec3 point) {
    return m->bounds.max.z > 0 ? point.z > 0 : point.z >= 0;
}

// Finds where the triangle's edges go down and come up through the plane, if they do.
static bool cut(const mesh *m, size_t triangle, vec3 *down, vec3 *up) {
    bool crosses = false;
    for (size_t k = 0; k < 3; k++) {
        const vec3 from = mesh_corner(m, triangle, k), to = mesh_corner(m, triangle, (k + 1) % 3);
        if (is_above(m, from) != is_above(m, to)) {
            // Always from below, so that both faces on an edge find the very same point.
            const vec3 low = is_above(m, to) ? from : to, high = is_above(m, to) ? to : from;
            *(is_above(m, to) ? up : down) = vec3_mix(low, high, low.z / (low.z - high.z));
            crosses = true;
        }
    }
    return crosses;
}

static mesh *outline_of_cut(const mesh *m, double half_height) {
    vec3 down = {0}, up = {0};
    size_t count = 0;
    for (size_t t = 0; t < m->triangle_count; t++) {
        count += cut(m, t, &down, &up);
    }
    mesh *outline = mesh_create(3 * count, count);
    if (outline) {
        outline->triangle_count = 0;
        outline->closed = m->closed;
        for (size_t t = 0; t < m->triangle_count; t++) {
            if (cut(m, t, &down, &up)) {
                add_edge(outline, down, up, half_height);
            }
        }
    }
    return outline;
}

static mesh *outline_of_faces(const mesh *m, double half_height) {
    mesh_rims rims = {0};
    mesh *outline = mesh_find_rims(m, &rims) ? mesh_create(3 * rims.count, rims.count) : NULL;
    if (outline) {
        outline->triangle_count = 0;
        outline->closed = true;
        for (size_t i = 0; i < rims.count; i++) {
            const vec3 from = m->vertices[rims.edges[i].from], to = m->vertices[rims.edges[i].to];
            const bool faces_up = mesh_normal(m, rims.edges[i].triangle).z > 0;
            add_edge(outline, faces_up ? from : to, faces_up ? to : from, half_height);
        }
    }
    free(rims.edges);
    return outline;
}

mesh *mesh_slice(const mesh *m) {
    const double thin = 1e-6 * mesh_box_diagonal(m->bounds);
    const bool is_flat = m->bounds.max.z - m->bounds.min.z <= thin;
    mesh *outline = is_flat ? outline_of_faces(m, thin) : outline_of_cut(m, thin);
    if (outline) {
        outline->dimensions = 2;
        outline->bounds = mesh_bounds(outline, 0, outline->triangle_count);
        outline->bounds.min.z = outline->bounds.max.z = 0;
    }
    return outline;
}

// ---- The inside, in level strips between the heights of the corners

typedef struct crossing {
    double x; // first, to sort by
    size_t edge;
    int step;
} crossing;

static void note_crossing(void *user, size_t edge, double x, int step) {
    text_append(user, &(crossing){x, edge, step}, sizeof(crossing));
}

static vec3 edge_at_height(const mesh *outline, size_t edge, double y) {
    const vec3 start = outline_start(outline, edge), end = outline_end(outline, edge);
    return vec3_mix(start, end, fmin(fmax((y - start.y) / (end.y - start.y), 0), 1));
}

static void cover_strip(const mesh *outline, double low, double high, outline_quad_visitor *visit,
                        void *user) {
    text found = {0};
    mesh_find_crossings(outline, vec3_make(0, (low + high) / 2, 0), 0, note_crossing, &found);
    crossing *crossings = (void *)found.data;
    const size_t count = found.length / sizeof *crossings;
    if (count > 0) {
        qsort(crossings, count, sizeof *crossings, compare_doubles_at); // by their first members
    }
    int winding = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        winding += crossings[i].step;
        const size_t left = crossings[i].edge, right = crossings[i + 1].edge;
        if (winding > 0) {
            visit(user,
                  (vec3[]){edge_at_height(outline, left, low), edge_at_height(outline, right, low),
                           edge_at_height(outline, right, high),
                           edge_at_height(outline, left, high)});
        }
    }
    text_free(&found);
}

void outline_cover(const mesh *outline, outline_quad_visitor *visit, void *user) {
    double *heights = calloc(outline->triangle_count + 1, sizeof *heights);
    if (!heights) {
        return;
    }
    for (size_t edge = 0; edge < outline->triangle_count; edge++) {
        heights[edge] = outline_start(outline, edge).y;
    }
    sort_doubles(heights, outline->triangle_count);
    for (size_t i = 0; i + 1 < outline->triangle_count; i++) {
        if (heights[i] < heights[i + 1]) {
            cover_strip(outline, heights[i], heights[i + 1], visit, user);
        }
    }
    free(heights);
}
