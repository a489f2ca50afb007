// Warnings of shapes, particles and points that are allowed, but probably misplaced.
#include "input/number.h"
#include "scene/resolve.h"

static double longest_side(const double min[3], const double max[3]) {
    return fmax(max[0] - min[0], fmax(max[1] - min[1], max[2] - min[2]));
}

// Whether a box lies wholly beyond a side of the domain; `walls_only` ignores the other sides.
static bool is_beyond(const shoal_scene *scene, const double min[3], const double max[3],
                      bool walls_only) {
    const scene_domain *domain = &scene->domain;
    for (int axis = 0; axis < scene->dimensions; axis++) {
        const bool beyond[2] = {max[axis]<domain->min[axis], min[axis]> domain->max[axis]};
        for (int side = 0; side < 2; side++) {
            if (beyond[side] && (!walls_only || domain->boundary[axis][side] == SCENE_WALL)) {
                return true;
            }
        }
    }
    return false;
}

static void review_mesh(shoal_scene *scene, const node *n, const scene_shape *shape) {
    enum { FAR_LARGER = 50 };
    const double size = longest_side(shape->min, shape->max);
    const double room = longest_side(scene->domain.min, scene->domain.max);
    const bool too_small = size < (scene->fluid.present ? scene->fluid.spacing : room / 1000);
    const char *problem = is_beyond(scene, shape->min, shape->max, false)
                              ? "lies wholly outside the domain"
                          : size > FAR_LARGER * room ? "is far larger than the domain"
                          : !too_small               ? NULL
                          : scene->fluid.present     ? "is smaller than the fluid's spacing"
                                                     : "is tiny beside the domain";
    if (problem) {
        double scale = 1;
        node_numbers(node_child(n, "scale"), &scale, 1);
        // Files come in metres, centimetres or millimetres: suggest a power of ten that fits.
        const double fitting = pow(10, floor(log10(scale * room / size)));
        scene_warn(scene, n,
                   "%s: it is %s m across and the domain %s m. Check its 'position' and its "
                   "'scale', of which %s would fit",
                   problem, number_rounded(size, 3).text, number_rounded(room, 3).text,
                   number_rounded(fitting, 3).text);
    }
}

void review_shape(shoal_scene *scene, const node *group, const scene_shape *shape) {
    if (node_child(group, "mesh")) {
        review_mesh(scene, node_child(group, "mesh"), shape);
    } else if (is_beyond(scene, shape->min, shape->max, true)) {
        scene_warn(scene, group, "lies wholly outside the domain");
    } else if (node_child(group, "density") && scene->fluid.present &&
               longest_side(shape->min, shape->max) < scene->fluid.spacing) {
        scene_warn(scene, group, "is smaller than the fluid's spacing, and may not float");
    }
}

// The most that a row of its table puts between a solid and the domain, along one axis.
static double farthest_gap(const shoal_scene *scene, const scene_solid *solid) {
    double gap = 0;
    for (size_t i = 0; i < solid->motion.table_rows; i++) {
        for (int axis = 0; axis < scene->dimensions; axis++) {
            const double offset = solid->motion.table[i].offset[axis];
            gap = fmax(gap, fmax(solid->shape.min[axis] + offset - scene->domain.max[axis],
                                 scene->domain.min[axis] - solid->shape.max[axis] - offset));
        }
    }
    return gap;
}

static void review_times(shoal_scene *scene, const node *file, double first, double last,
                         const char *verb) {
    double end = 0;
    node_numbers(scene_part(scene, "time.end"), &end, 1);
    if (last <= 0 || (first > 0 && first >= end)) {
        scene_warn(scene, file,
                   "%s has times from %s to %s s, so nothing %s between 0 and time.end, %s s",
                   file->word, number_exact(first).text, number_exact(last).text, verb,
                   number_exact(end).text);
    }
}

void review_series(shoal_scene *scene, const node *file, const scene_series *series) {
    if (series->count > 1) {
        review_times(scene, file, series->rows[0].time, series->rows[series->count - 1].time,
                     "changes");
    }
}

void review_motion(shoal_scene *scene, const node *n, const scene_solid *solid) {
    const scene_motion *motion = n->field;
    if (motion->table_rows < 2) {
        return;
    }
    const node *file = node_child(n, "file");
    review_times(scene, file, motion->table[0].time, motion->table[motion->table_rows - 1].time,
                 "moves");
    // A gate may be lifted clear, and a container or a moving domain may travel.
    const bool stays = solid && !solid->container && scene->domain.motion.kind == SCENE_FIXED;
    const double gap = stays ? farthest_gap(scene, solid) : 0;
    const double room = longest_side(scene->domain.min, scene->domain.max);
    if (gap > room) {
        scene_warn(scene, file,
                   "%s takes the solid %s m outside the domain, which is %s m across; if it is in "
                   "millimetres, give 'scale: 0.001' beside 'file'",
                   file->word, number_rounded(gap, 3).text, number_rounded(room, 3).text);
    }
}

void review_particles(shoal_scene *scene, const node *file, const scene_particles *particles) {
    size_t outside = 0;
    FOR_EACH_FILE_ROW (i, particles) {
        outside += is_beyond(scene, particles->position[i], particles->position[i], true);
    }
    if (outside > 0) {
        scene_warn(scene, file, "%zu of its %zu particles lie outside the domain", outside,
                   particles->count);
    }
}

void review_point(shoal_scene *scene, const node *point) {
    if (point && is_beyond(scene, point->field, point->field, true)) {
        scene_warn(scene, point, "lies outside the domain");
        return;
    }
    for (int axis = 0; point && axis < scene->dimensions && axis < 3; axis++) {
        const double at = ((const double *)point->field)[axis];
        const double low = scene->domain.wall_low[axis], high = scene->domain.wall_high[axis];
        if ((at < low && low > scene->domain.min[axis]) ||
            (at > high && high < scene->domain.max[axis])) {
            scene_warn(scene, point, "lies behind a wave maker's paddle, which rests at %c = %s m",
                       'x' + axis, number_rounded(at < low ? low : high, 10).text);
        }
    }
}
