#include "mesh/survey.h"

#include "ordering.h"

#include <stdlib.h>
#include <string.h>

bool height_grid_create(height_grid *grid, size_t columns, size_t rows) {
    *grid = (height_grid){{columns, rows},
                          {calloc(columns, sizeof(double)), calloc(rows, sizeof(double))},
                          calloc(columns * rows, sizeof(double))};
    return grid->lines[0] && grid->lines[1] && grid->heights;
}

void survey_clear(survey *s) {
    free(s->grid.lines[0]);
    free(s->grid.lines[1]);
    free(s->grid.heights);
    text_free(&s->points);
}

// ---- From points to a grid

// Row by row, and at one place the missing heights last.
static int compare_points(const void *first, const void *second) {
    const vec3 *a = first, *b = second;
    return a->y != b->y                 ? compare_numbers(a->y, b->y)
           : a->x != b->x               ? compare_numbers(a->x, b->x)
           : isnan(a->z) || isnan(b->z) ? !isnan(b->z) - !isnan(a->z)
                                        : compare_numbers(a->z, b->z);
}

// Of sorted points. Each place gets the mean of its heights. Returns how many are left.
static size_t merge_repeats(vec3 *points, size_t count, size_t *clashes) {
    size_t kept = 0;
    for (size_t first = 0, end = 1; first < count; first = end++) {
        vec3 mean = points[first];
        for (; end < count && points[end].x == mean.x && points[end].y == mean.y; end++) {
            if (!isnan(points[end].z)) {
                *clashes += points[end].z != points[first].z;
                mean.z += (points[end].z - mean.z) / (double)(end - first + 1);
            }
        }
        points[kept++] = mean;
    }
    return kept;
}

// The different values of one coordinate, rising. Returns how many.
static size_t find_lines(const vec3 *points, size_t count, int axis, double *lines) {
    for (size_t i = 0; i < count; i++) {
        lines[i] = points[i].at[axis];
    }
    sort_doubles(lines, count);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        lines[kept] = lines[i];
        kept += lines[i] != lines[kept - 1];
    }
    return kept;
}

static size_t line_of(const height_grid *grid, int axis, vec3 point) {
    const double *found = bsearch(&point.at[axis], grid->lines[axis], grid->counts[axis],
                                  sizeof(double), compare_doubles_at);
    return found ? (size_t)(found - grid->lines[axis]) : 0;
}

static bool put_on_grid(survey *s, const vec3 *points, size_t count) {
    height_grid *grid = &s->grid;
    const size_t cells = grid->counts[0] * grid->counts[1];
    grid->heights = malloc(cells * sizeof *grid->heights);
    for (size_t i = 0; grid->heights && i < cells; i++) {
        grid->heights[i] = NAN;
    }
    for (size_t i = 0; grid->heights && i < count; i++) {
        grid->heights[line_of(grid, 1, points[i]) * grid->counts[0] + line_of(grid, 0, points[i])] =
            points[i].z;
    }
    for (int axis = 0; axis < 2; axis++) {
        s->rim[axis] = grid->counts[axis] > 1 ? INFINITY : 0;
        for (size_t i = 1; i < grid->counts[axis]; i++) {
            s->rim[axis] =
                fmin(s->rim[axis], (grid->lines[axis][i] - grid->lines[axis][i - 1]) / 2);
        }
    }
    text_free(&s->points);
    return grid->heights != NULL;
}

bool survey_arrange(survey *s) {
    vec3 *points = (void *)s->points.data;
    size_t count = s->points.length / sizeof *points;
    qsort(points, count, sizeof *points, compare_points);
    count = merge_repeats(points, count, &s->clashes);
    for (int axis = 0; axis < 2; axis++) {
        s->grid.lines[axis] = malloc((count + 1) * sizeof(double));
        if (!s->grid.lines[axis]) {
            return false;
        }
        s->grid.counts[axis] = find_lines(points, count, axis, s->grid.lines[axis]);
    }
    if ((double)s->grid.counts[0] * (double)s->grid.counts[1] < 1.5 * (double)count) {
        return put_on_grid(s, points, count);
    }
    size_t kept = 0;
    double area = 1;
    for (size_t i = 0; i < count; i++) {
        points[kept] = points[i];
        kept += isnan(points[i].z) ? 0 : 1;
    }
    for (int axis = 0; axis < 2; axis++) {
        area *= s->grid.lines[axis][s->grid.counts[axis] - 1] - s->grid.lines[axis][0];
    }
    s->gaps = count - kept;
    s->points.length = kept * sizeof *points;
    s->rim[0] = s->rim[1] = sqrt(area / (double)count) / 2;
    return true;
}

void survey_bound(survey *s) {
    const height_grid *grid = &s->grid;
    const vec3 *points = (const void *)s->points.data;
    s->bounds = mesh_box_empty();
    for (size_t i = 0; i < s->points.length / sizeof *points; i++) {
        mesh_box_include(&s->bounds, points[i]);
    }
    for (size_t i = 0; grid->heights && i < grid->counts[0] * grid->counts[1]; i++) {
        mesh_box_include(&s->bounds, // which passes over a NAN
                         vec3_make(grid->lines[0][i % grid->counts[0]],
                                   grid->lines[1][i / grid->counts[0]], grid->heights[i]));
    }
    for (int axis = 0; axis < 2; axis++) {
        s->bounds.min.at[axis] -= s->rim[axis];
        s->bounds.max.at[axis] += s->rim[axis];
    }
}

// ---- Grids

void survey_crop(survey *s, mesh_box box) {
    height_grid *grid = &s->grid;
    const size_t stride = grid->counts[0];
    size_t first[2] = {0};
    for (int axis = 0; axis < 2; axis++) {
        double *lines = grid->lines[axis];
        size_t end = grid->counts[axis];
        while (first[axis] + 2 < end && lines[first[axis] + 1] < box.min.at[axis]) {
            first[axis]++;
        }
        while (first[axis] + 2 < end && lines[end - 2] > box.max.at[axis]) {
            end--;
        }
        grid->counts[axis] = end - first[axis];
        memmove(lines, lines + first[axis], grid->counts[axis] * sizeof *lines);
    }
    for (size_t row = 0; row < grid->counts[1]; row++) {
        memmove(grid->heights + row * grid->counts[0],
                grid->heights + (first[1] + row) * stride + first[0],
                grid->counts[0] * sizeof(double));
    }
}

typedef struct estimate {
    double sum, weight;
} estimate;

// Gives each gap the last height before it along an axis, weighted by the inverse of the distance.
static void look_along(const height_grid *grid, int axis, bool backward, estimate *estimates) {
    const size_t strides[2] = {1, grid->counts[0]}, count = grid->counts[axis];
    for (size_t line = 0; line < grid->counts[!axis]; line++) {
        double height = NAN, place = 0;
        for (size_t step = 0; step < count; step++) {
            const size_t at = backward ? count - 1 - step : step;
            const size_t cell = line * strides[!axis] + at * strides[axis];
            if (!isnan(grid->heights[cell])) {
                height = grid->heights[cell], place = grid->lines[axis][at];
            } else if (!isnan(height)) {
                const double weight = 1 / fabs(grid->lines[axis][at] - place);
                estimates[cell].sum += weight * height;
                estimates[cell].weight += weight;
            }
        }
    }
}

// Between two known heights those weights are a straight line's, so a hole in a plane is closed
// exactly. The second round reaches the gaps that have no height in their row or column.
bool survey_fill_gaps(survey *s) {
    const height_grid *grid = &s->grid;
    const size_t cells = grid->heights ? grid->counts[0] * grid->counts[1] : 0;
    for (int round = 0; round < 2 && cells > 0; round++) {
        estimate *estimates = calloc(cells, sizeof *estimates);
        if (!estimates) {
            return false;
        }
        for (int way = 0; way < 4; way++) {
            look_along(grid, way / 2, way % 2, estimates);
        }
        for (size_t i = 0; i < cells; i++) {
            if (estimates[i].weight > 0) {
                grid->heights[i] = estimates[i].sum / estimates[i].weight;
                s->gaps++;
            }
        }
        free(estimates);
    }
    return true;
}
