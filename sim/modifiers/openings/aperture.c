// Where an opening is open: its stream tubes, the walls around each, and the water before it.
#include "input/limits.h"
#include "kernels/models/fluid/fluid.h"
#include "models/fluid/lattice.h"
#include "models/fluid/settings.h"
#include "modifiers/openings/openings.h"
#include "scene/resolve.h"

enum { HALVINGS = 16 }; // find an edge to well under a thousandth of a spacing

bool has_surface(const shoal_scene *scene, const scene_opening *o) {
    const vertical up = vertical_of(scene);
    const aperture *a = &o->aperture;
    const int k = a->across[1] == up.axis;
    return up.gravity > 0 && a->axis != up.axis && scene_is_liquid(scene, o->material) &&
           isinf(up.sign > 0 ? a->rim_high[k] : a->rim_low[k]);
}

vec3 tube_center(const aperture *a, size_t index) {
    const size_t place[2] = {index % a->counts[0], index / a->counts[0]};
    vec3 center = {0};
    center.at[a->axis] = a->plane;
    for (int k = 0; k < 2; k++) {
        center.at[a->across[k]] = a->low[k] + ((double)place[k] + 0.5) * a->size[k];
    }
    return center;
}

typedef struct survey {
    const shapes *all;
    aperture *of;
    int axes; // across the side
    double spacing;
    double low[2], high[2]; // of the side, as far as `within` leaves it
} survey;

// Half a spacing in, where the first layer of particles lies.
static vec3 mouth_of(const survey *s, size_t index) {
    vec3 point = tube_center(s->of, index);
    point.at[s->of->axis] += s->of->inward * s->spacing / 2;
    return point;
}

static bool is_clear(const survey *s, vec3 point) {
    return !is_walled_in(s->all, point);
}

static bool is_wet(const survey *s, vec3 point) {
    return distance_to_liquid(s->all, point.at) < 0;
}

// Where something that holds at the point ceases to, within `way` along an axis.
static double edge_of(const survey *s, bool (*holds)(const survey *, vec3), vec3 point, int axis,
                      double way) {
    for (int i = 0; i < HALVINGS; i++) {
        vec3 ahead = point;
        ahead.at[axis] += way /= 2;
        point = holds(s, ahead) ? ahead : point;
    }
    return point.at[axis] + way;
}

static bool has_room(const survey *s, vec3 point) {
    bool clear = is_clear(s, point);
    for (int n = 0; n < 2 * s->axes && clear; n++) {
        vec3 beside = point;
        beside.at[s->of->across[n / 2]] += (n % 2 ? WALL_CLEARANCE : -WALL_CLEARANCE) * s->spacing;
        clear = is_clear(s, beside);
    }
    return clear;
}

// A run of open tubes shares its ends. This finds the low ones if `way` is -1, or else the high.
static void find_ends(const survey *s, int k, int way) {
    const aperture *a = s->of;
    const size_t count = a->counts[0] * a->counts[1], stride = k == 0 ? 1 : a->counts[0];
    for (size_t n = 0; n < count; n++) {
        const size_t i = way < 0 ? n : count - 1 - n, place = i / stride % a->counts[k];
        const bool is_last = place == (way < 0 ? 0 : a->counts[k] - 1);
        const tube_plan *before = is_last ? NULL : &a->tubes[way < 0 ? i - stride : i + stride];
        double *end = way < 0 ? &a->tubes[i].low[k] : &a->tubes[i].high[k];
        if (before && before->is_open) {
            *end = way < 0 ? before->low[k] : before->high[k];
        } else if (a->tubes[i].is_open) {
            const double edge =
                edge_of(s, is_clear, mouth_of(s, i), a->across[k], way * 2 * a->size[k]);
            *end = fmin(fmax(edge, s->low[k]), s->high[k]);
        }
    }
}

// Spreads tubes evenly over a box, and shrinks that to the part that is open.
static shoal_status lay_tubes(const survey *s, const node *n, double low[2], double high[2]) {
    aperture *a = s->of;
    document *doc = &s->all->scene->store->doc;
    double counts[2] = {1, 1};
    for (int k = 0; k < s->axes && k < 2; k++) {
        counts[k] = fmax(round((high[k] - low[k]) / s->spacing), 1);
        a->low[k] = low[k], a->size[k] = (high[k] - low[k]) / counts[k];
        low[k] = INFINITY, high[k] = -INFINITY;
    }
    if (counts[0] * counts[1] > MAX_OPENING_TUBES) {
        return REJECT(doc, n, "has room for %.3g particles side by side; the limit is %d",
                      counts[0] * counts[1], MAX_OPENING_TUBES);
    }
    a->counts[0] = (size_t)counts[0], a->counts[1] = (size_t)counts[1];
    const size_t count = a->counts[0] * a->counts[1];
    if (!(a->tubes = arena_array(&doc->memory, count, sizeof *a->tubes))) {
        return FAIL_NO_MEMORY(doc->error);
    }
    a->open_area = 0;
    for (size_t i = 0; i < count; i++) {
        a->tubes[i] =
            (tube_plan){has_room(s, mouth_of(s, i)), {-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
        a->open_area += a->tubes[i].is_open * a->size[0] * (s->axes > 1 ? a->size[1] : 1);
    }
    for (int k = 0; k < s->axes && k < 2; k++) {
        find_ends(s, k, -1);
        find_ends(s, k, 1);
        for (const tube_plan *t = a->tubes; t < a->tubes + count; t++) {
            low[k] = t->is_open ? fmin(low[k], t->low[k]) : low[k];
            high[k] = t->is_open ? fmax(high[k], t->high[k]) : high[k];
        }
    }
    return a->open_area > 0 ? SHOAL_OK
                            : REJECT(doc, n, "is blocked by solids, or lies outside the container");
}

// Particles from a file count where they lie within two spacings of the opening.
static double level_in_files(const survey *s, vertical up) {
    const scene_fluid *fluid = &s->all->scene->fluid;
    double level = -INFINITY;
    for (const scene_fill *fill = fluid->fills; fill < fluid->fills + fluid->fill_count; fill++) {
        FOR_EACH_FILE_ROW (i, fill->particles) {
            const double *p = fill->particles->position[i];
            bool near =
                fabs(p[s->of->axis] - s->of->plane) < 2 * s->spacing &&
                scene_is_liquid(s->all->scene, material_of_row(fill->particles, i, fill->material));
            for (int k = 0; k < s->axes && k < 2; k++) {
                near &= p[s->of->across[k]] > s->low[k] && p[s->of->across[k]] < s->high[k];
            }
            level = near ? fmax(level, up.sign * p[up.axis] + s->spacing / 2) : level;
        }
    }
    return level;
}

static void find_heights(const survey *s) {
    const scene_domain *domain = &s->all->scene->domain;
    const vertical up = vertical_of(s->all->scene);
    aperture *a = s->of;
    const int k = a->across[1] == up.axis;
    const double low = a->axis == up.axis ? a->plane : a->low[k];
    const double high = a->axis == up.axis ? low : low + (double)a->counts[k] * a->size[k];
    a->bed = fmin(up.sign * low, up.sign * high);
    a->top = fmax(up.sign * low, up.sign * high);

    vec3 highest = {0};
    bool any = false;
    for (size_t i = 0; i < a->counts[0] * a->counts[1]; i++) {
        const vec3 point = mouth_of(s, i);
        if ((!any || up.sign * (point.at[up.axis] - highest.at[up.axis]) > 0) &&
            a->tubes[i].is_open && is_wet(s, point)) {
            highest = point, any = true;
        }
    }
    const double height = domain->max[up.axis] - domain->min[up.axis];
    const double level =
        any ? up.sign * edge_of(s, is_wet, highest, up.axis, up.sign * height) : a->bed;
    a->first_level = fmax(level, level_in_files(s, up));
}

shoal_status aperture_survey(const shapes *all, const node *n) {
    const shoal_scene *scene = all->scene;
    const scene_domain *domain = &scene->domain;
    scene_opening *o = n->field;
    const int axis = side_axis(o->side);
    o->aperture = (aperture){.axis = axis,
                             .across = {axis == 0, axis == 2 ? 1 : 2},
                             .plane = side_coordinate(scene, o->side, 0),
                             .inward = side_inward(o->side).at[axis],
                             .rim_low = {-INFINITY, -INFINITY},
                             .rim_high = {INFINITY, INFINITY}};
    aperture *a = &o->aperture;
    survey s = {all, a, scene->dimensions - 1, scene->fluid.spacing, {0}, {0}};
    if (a->plane < o->within.min[axis] - s.spacing || a->plane > o->within.max[axis] + s.spacing) {
        return REJECT(&scene->store->doc, node_child(n, "within"), "does not reach the side %s",
                      node_word(n, "side"));
    }
    for (int k = 0; k < s.axes && k < 2; k++) {
        const int along = a->across[k];
        s.low[k] = fmax(o->within.min[along], domain->min[along]);
        s.high[k] = fmin(o->within.max[along], domain->max[along]);
        a->rim_low[k] = s.low[k] > domain->min[along] ? s.low[k] : -INFINITY;
        a->rim_high[k] = s.high[k] < domain->max[along] ? s.high[k] : INFINITY;
        if (s.high[k] - s.low[k] < 0.99 * s.spacing) {
            return REJECT(&scene->store->doc, n,
                          "is less than a spacing wide along %c, so no water could pass",
                          'x' + along);
        }
    }
    double low[2] = {s.low[0], s.low[1]}, high[2] = {s.high[0], s.high[1]};
    TRY(lay_tubes(&s, n, low, high));
    TRY(lay_tubes(&s, n, low, high));
    find_heights(&s);
    return SHOAL_OK;
}
