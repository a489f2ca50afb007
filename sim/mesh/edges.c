#include "mesh/edges.h"

#include <stdlib.h>

static uint32_t lower_end(const mesh *m, size_t side) {
    return side_from(m, side) < side_to(m, side) ? side_from(m, side) : side_to(m, side);
}

static uint32_t higher_end(const mesh *m, size_t side) {
    return side_from(m, side) ^ side_to(m, side) ^ lower_end(m, side);
}

// Sides are chained by their lower end, and within a chain meet by their higher end. Unlike a hash
// table this follows the mesh's own order through memory, and is several times as fast.
uint32_t *mesh_link_sides(const mesh *m) {
    const uint32_t count = (uint32_t)(3 * m->triangle_count);
    struct {
        uint32_t chain, latest; // a side plus one, or 0
    } *ends = calloc(m->vertex_count + 1, sizeof *ends);
    uint32_t *next = ends ? calloc(count + 1, sizeof *next) : NULL;
    for (uint32_t side = 0; next && side < count; side++) {
        next[side] = ends[lower_end(m, side)].chain;
        ends[lower_end(m, side)].chain = side + 1;
    }
    for (uint32_t vertex = 0; next && vertex < m->vertex_count; vertex++) {
        for (uint32_t link = ends[vertex].chain; link;) {
            const uint32_t side = link - 1;
            uint32_t *latest = &ends[higher_end(m, side)].latest;
            const uint32_t partner =
                *latest && lower_end(m, *latest - 1) == vertex ? *latest - 1 : side;
            link = next[side];
            next[side] = next[partner];
            next[partner] = side;
            *latest = side + 1;
        }
    }
    free(ends);
    return next;
}

// Appends the sides of one ring that outnumber those in the other direction, and takes it apart.
static void collect_rims(const mesh *m, uint32_t *next, uint32_t first, text *edges) {
    long surplus = 0;
    uint32_t side = first;
    do {
        surplus += side_from(m, side) < side_to(m, side) ? 1 : -1;
        side = next[side];
    } while (side != first);
    do {
        const struct mesh_rim rim = {side_from(m, side), side_to(m, side), side / 3};
        const long direction = rim.from < rim.to ? 1 : -1;
        if (surplus * direction > 0) {
            text_append(edges, &rim, sizeof rim);
            surplus -= direction;
        }
        const uint32_t done = side;
        side = next[side];
        next[done] = UINT32_MAX;
    } while (side != first);
}

bool mesh_find_rims(const mesh *m, mesh_rims *rims) {
    uint32_t *next = mesh_link_sides(m);
    text edges = {.failed = !next};
    for (uint32_t side = 0; next && side < 3 * m->triangle_count; side++) {
        if (next[side] != UINT32_MAX) {
            collect_rims(m, next, side, &edges);
        }
    }
    free(next);
    *rims = (mesh_rims){(void *)edges.data, edges.length / sizeof *rims->edges};
    return !edges.failed;
}
