#include "mesh/distance.h"

#include "mesh/tree.h"

#include <stdlib.h>
#include <string.h>

// ---- Inside or outside. A line along each axis votes, unless it has slipped through a crack.

typedef struct point_winding {
    double coordinate;
    int before, total;
} point_winding;

static void wind_point(void *user, size_t triangle, double coordinate, int step) {
    (void)triangle;
    point_winding *winding = user;
    winding->before += coordinate < winding->coordinate ? step : 0;
    winding->total += step;
}

double mesh_distance(const mesh *m, const double point[3]) {
    mesh_nearest nearest = {.distance_squared = INFINITY};
    mesh_find_nearest(m, vec3_of(point), &nearest);
    int votes = 0;
    for (int axis = 0; axis < m->dimensions && m->closed; axis++) {
        point_winding winding = {.coordinate = point[axis]};
        mesh_find_crossings(m, vec3_of(point), axis, wind_point, &winding);
        votes += winding.total != 0 ? 0 : winding.before > 0 ? 1 : -1;
    }
    return (votes > 0 ? -1 : 1) * sqrt(nearest.distance_squared);
}

typedef struct baking {
    const mesh *mesh;
    const distance_grid *grid;
    size_t strides[4]; // the last is the count of samples
    float *squares;    // of the distances, in cells
    text seeds;        // points of the surface, as three floats in cells from the origin
    uint32_t *seed_of; // by sample, from 1
} baking;

static vec3 sample_point(const distance_grid *grid, vec3 cells) {
    return vec3_add(vec3_of(grid->origin), vec3_scale(cells, grid->cell));
}

static vec3 cells_of(const baking *b, size_t sample) {
    const size_t j = sample / b->strides[1] % b->grid->counts[1], k = sample / b->strides[2];
    return vec3_make((double)(sample % b->grid->counts[0]), (double)j, (double)k);
}

typedef struct row_winding {
    double start, cell;
    size_t count;
    int *steps; // just before each sample, and after the last
} row_winding;

static void wind_row(void *user, size_t triangle, double coordinate, int step) {
    (void)triangle;
    const row_winding *row = user;
    const double next = floor((coordinate - row->start) / row->cell) + 1;
    row->steps[(size_t)fmin(fmax(next, 0), (double)row->count)] += step;
}

static void vote_along_row(const baking *b, size_t first, int axis, int *steps, int8_t *votes) {
    row_winding row = {b->grid->origin[axis], b->grid->cell, b->grid->counts[axis], steps};
    mesh_find_crossings(b->mesh, sample_point(b->grid, cells_of(b, first)), axis, wind_row, &row);
    for (size_t i = 1; i <= row.count; i++) {
        steps[i] += steps[i - 1];
    }
    for (size_t i = 0; i < row.count; i++) {
        int8_t *vote = &votes[first + i * b->strides[axis]];
        *vote = (int8_t)(*vote + (steps[row.count] != 0 ? 0 : steps[i] > 0 ? 1 : -1));
        steps[i] = 0;
    }
    steps[row.count] = 0;
}

static bool add_signs(const baking *b, float *distances) {
    const size_t *counts = b->grid->counts;
    int8_t *votes = calloc(b->strides[3], sizeof *votes);
    int *steps = calloc(counts[0] + counts[1] + counts[2], sizeof *steps);
    const bool ok = votes && steps;
    for (int axis = 0; axis < b->mesh->dimensions && ok; axis++) {
        for (size_t layer = 0; layer < b->strides[3]; layer += b->strides[axis + 1]) {
            for (size_t row = 0; row < b->strides[axis]; row++) {
                vote_along_row(b, layer + row, axis, steps, votes);
            }
        }
    }
    for (size_t i = 0; i < b->strides[3] && ok; i++) {
        distances[i] = votes[i] > 0 ? -distances[i] : distances[i];
    }
    free(votes);
    free(steps);
    return ok;
}

// ---- Near the surface: a search of the tree for each sample

// `hint` is a point of the surface, which bounds the search, and receives the one found.
static void seed_sample(baking *b, size_t sample, double reach, vec3 *hint) {
    const vec3 point = sample_point(b->grid, cells_of(b, sample)), apart = vec3_sub(*hint, point);
    mesh_nearest nearest = {fmin(reach * reach, vec3_dot(apart, apart)), *hint};
    mesh_find_nearest(b->mesh, point, &nearest);
    if (nearest.distance_squared < reach * reach) {
        const vec3 at =
            vec3_scale(vec3_sub(nearest.point, vec3_of(b->grid->origin)), 1 / b->grid->cell);
        const float seed[3] = {(float)at.x, (float)at.y, (float)at.z};
        text_append(&b->seeds, seed, sizeof seed);
        b->seed_of[sample] = (uint32_t)(b->seeds.length / sizeof seed);
        b->squares[sample] = (float)(nearest.distance_squared / (b->grid->cell * b->grid->cell));
        *hint = nearest.point;
    }
}

// Halves a block of samples down to single ones, leaving out the halves that are beyond the band.
static void seed_block(baking *b, const size_t first[3], const size_t end[3], double band,
                       vec3 *hint) {
    enum { SMALL_BLOCK = 8 };
    vec3 center, size;
    int longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        center.at[axis] = (double)(first[axis] + end[axis] - 1) / 2;
        size.at[axis] = (double)(end[axis] - 1 - first[axis]);
        longest = size.at[axis] > size.at[longest] ? axis : longest;
    }
    if (size.at[longest] == 0) {
        seed_sample(b, first[0] + first[1] * b->strides[1] + first[2] * b->strides[2], band, hint);
        return;
    }
    const vec3 point = sample_point(b->grid, center);
    const double reach = band + vec3_length(size) * b->grid->cell / 2;
    if ((size.x + 1) * (size.y + 1) * (size.z + 1) >= SMALL_BLOCK &&
        vec3_length(vec3_sub(*hint, point)) >= reach) {
        mesh_nearest nearest = {.distance_squared = reach * reach};
        mesh_find_nearest(b->mesh, point, &nearest);
        if (nearest.distance_squared >= reach * reach) {
            return;
        }
        *hint = nearest.point;
    }
    size_t low_end[3] = {end[0], end[1], end[2]}, high_first[3] = {first[0], first[1], first[2]};
    low_end[longest] = high_first[longest] = (first[longest] + end[longest]) / 2;
    seed_block(b, first, low_end, band, hint);
    seed_block(b, high_first, end, band, hint);
}

// A few samples all over the grid find the parts of the surface that lie outside it.
static void seed_lattice(baking *b, vec3 *hint) {
    enum { STEPS = 4, SIDE = STEPS + 1 };
    for (size_t i = 0; i < SIDE * SIDE * SIDE; i++) {
        const size_t steps[3] = {i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE};
        size_t sample = 0;
        for (int axis = 0; axis < 3; axis++) {
            sample += (b->grid->counts[axis] - 1) * steps[axis] / STEPS * b->strides[axis];
        }
        if (!b->seed_of[sample]) {
            seed_sample(b, sample, INFINITY, hint);
        }
    }
}

// ---- Beyond the band: samples pass their nearest points on (Danielsson 1980)

static void offer_seed(baking *b, size_t sample, const size_t at[3], uint32_t seed) {
    if (seed && seed != b->seed_of[sample]) {
        const float *point = (const float *)b->seeds.data + 3 * (size_t)(seed - 1);
        const float x = point[0] - (float)at[0], y = point[1] - (float)at[1],
                    z = point[2] - (float)at[2];
        if (x * x + y * y + z * z < b->squares[sample]) {
            b->squares[sample] = x * x + y * y + z * z;
            b->seed_of[sample] = seed;
        }
    }
}

// Each sample hears from the three neighbours that it comes after. A bit of `reversed` turns an
// axis.
static void sweep(baking *b, unsigned reversed, float band_square) {
    const size_t *counts = b->grid->counts;
    size_t turn[3], at[3];
    for (turn[2] = 0; turn[2] < counts[2]; turn[2]++) {
        for (turn[1] = 0; turn[1] < counts[1]; turn[1]++) {
            for (turn[0] = 0; turn[0] < counts[0]; turn[0]++) {
                size_t sample = 0;
                for (int axis = 0; axis < 3; axis++) {
                    at[axis] = reversed >> axis & 1 ? counts[axis] - 1 - turn[axis] : turn[axis];
                    sample += at[axis] * b->strides[axis];
                }
                for (int axis = 0; axis < 3 && b->squares[sample] > band_square; axis++) {
                    const size_t stride = turn[axis] ? b->strides[axis] : 0;
                    offer_seed(
                        b, sample, at,
                        b->seed_of[reversed >> axis & 1 ? sample + stride : sample - stride]);
                }
            }
        }
    }
}

bool mesh_bake_nearest(const mesh *m, const distance_grid *grid, double band, float *distances,
                       float (*nearest)[3]) {
    const size_t *counts = grid->counts, total = counts[0] * counts[1] * counts[2];
    baking b = {
        .mesh = m,
        .grid = grid,
        .strides = {1, counts[0], counts[0] * counts[1], total},
        .squares = distances,
        .seed_of = total < UINT32_MAX ? calloc(total + 1, sizeof *b.seed_of) : NULL,
    };
    bool ok = b.seed_of != NULL;
    if (ok && total > 0) {
        for (size_t i = 0; i < total; i++) {
            distances[i] = INFINITY;
        }
        const double cells = fmax(band / grid->cell, 1);
        vec3 hint = mesh_corner(m, 0, 1);
        seed_block(&b, (size_t[]){0, 0, 0}, counts, cells * grid->cell, &hint);
        seed_lattice(&b, &hint);
        ok = !b.seeds.failed;
        for (unsigned reversed = 0; reversed < 1U << m->dimensions && ok; reversed++) {
            sweep(&b, reversed, (float)(cells * cells));
        }
        for (size_t i = 0; i < total; i++) {
            distances[i] = (float)(sqrtf(distances[i]) * grid->cell);
        }
        for (size_t i = 0; i < total && nearest && ok; i++) {
            memcpy(nearest[i], b.seeds.data + (b.seed_of[i] - 1) * sizeof *nearest,
                   sizeof *nearest);
        }
        ok = ok && (!m->closed || add_signs(&b, distances));
    }
    text_free(&b.seeds);
    free(b.seed_of);
    return ok;
}
