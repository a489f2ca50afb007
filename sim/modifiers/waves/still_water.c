#include "modifiers/waves/still_water.h"

#include "models/fluid/lattice.h"
#include "models/fluid/settings.h"

typedef struct span_of_heights {
    double low, high;
} span_of_heights;

// So is the seam between two fills.
static bool is_wet(const shapes *all, vec3 point) {
    return distance_to_water(all, point.at) < 1e-6 * all->scene->fluid.spacing &&
           boundary_clearance(all, point.at) > 0;
}

// Between a wet point and a dry one.
static vec3 shore_between(const shapes *all, vec3 wet, vec3 dry) {
    for (int i = 0; i < 30; i++) {
        const vec3 middle = vec3_mix(wet, dry, 0.5);
        *(is_wet(all, middle) ? &wet : &dry) = middle;
    }
    return wet;
}

// The lowest body of water on the line that rises from `foot`.
static span_of_heights sound_fills(const shapes *all, vec3 foot, vec3 up, double height) {
    const int steps = (int)fmin(ceil(height / all->scene->fluid.spacing), 4096);
    const vec3 step = vec3_scale(up, height / steps);
    span_of_heights found = {INFINITY, -INFINITY};
    vec3 point = vec3_sub(foot, vec3_scale(step, 0.5));
    for (int i = 0; i <= steps && found.high == -INFINITY; i++) {
        const vec3 below = point;
        point = vec3_add(point, step);
        const bool wet = i < steps && is_wet(all, point);
        if (wet && found.low == INFINITY) {
            found.low = vec3_dot(shore_between(all, point, below), up);
        } else if (!wet && found.low < INFINITY) {
            found.high = vec3_dot(shore_between(all, below, point), up);
        }
    }
    return found;
}

// An export of an earlier run with waves begins at its paddle, so the search starts from the
// nearest particle.
static span_of_heights sound_file(const shoal_scene *scene, const scene_fill *fill, scene_side side,
                                  double inset, still_water *water) {
    const double spacing = scene->fluid.spacing;
    const scene_particles *rows = fill->particles;
    double nearest = INFINITY;
    FOR_EACH_FILE_ROW (i, rows) {
        nearest = fmin(nearest, side_distance(scene, side, rows->position[i]) - spacing / 2);
    }
    water->clearance = fmin(water->clearance, nearest);
    span_of_heights found = {INFINITY, -INFINITY};
    FOR_EACH_FILE_ROW (i, rows) {
        const double from = side_distance(scene, side, rows->position[i]) - fmax(nearest, inset);
        if (fabs(from) < 10 * spacing &&
            scene_waters(scene) >> material_of_row(rows, i, fill->material) & 1) {
            const double height = dot3(rows->position[i], water->up.at);
            found = (span_of_heights){fmin(found.low, height - spacing / 2),
                                      fmax(found.high, height + spacing / 2)};
        }
    }
    return found;
}

static void keep_deeper(still_water *water, span_of_heights found) {
    if (found.high - found.low > water->depth) {
        water->floor = found.low;
        water->depth = found.high - found.low;
    }
}

static void sound(const shapes *all, scene_side side, int upright, double inset,
                  still_water *water) {
    const shoal_scene *scene = all->scene;
    const scene_domain *domain = &scene->domain;
    const int across = 3 - upright - side_axis(side), lines = scene->dimensions == 3 ? 15 : 1;
    for (int line = 0; line < lines; line++) {
        vec3 foot;
        foot.at[across] = domain->min[across] +
                          (line + 0.5) / lines * (domain->max[across] - domain->min[across]);
        foot.at[upright] = (water->up.at[upright] > 0 ? domain->min : domain->max)[upright];
        foot.at[side_axis(side)] = side_coordinate(scene, side, inset + scene->fluid.spacing / 2);
        keep_deeper(water,
                    sound_fills(all, foot, water->up, domain->max[upright] - domain->min[upright]));
    }
    for (size_t i = 0; i < scene->fluid.fill_count; i++) {
        if (scene->fluid.fills[i].particles) {
            keep_deeper(water, sound_file(scene, &scene->fluid.fills[i], side, inset, water));
        }
    }
}

shoal_status still_water_at(shoal_scene *scene, const node *key, scene_side side, double inset,
                            still_water *found) {
    const document *doc = &scene->store->doc;
    TRY(check_side(scene, key, side));
    const vertical up = vertical_of(scene);
    *found = (still_water){.gravity = up.gravity, .clearance = INFINITY};
    if (!scene->fluid.present || found->gravity == 0) {
        return REJECT(doc, key->parent, "needs %s", scene->fluid.present ? "gravity" : "a 'fluid'");
    }
    if (up.axis == side_axis(side)) {
        return REJECT(doc, key, "must be an upright side, but gravity is along %c", 'x' + up.axis);
    }
    found->up.at[up.axis] = up.sign;
    shapes all;
    const shoal_status status = shapes_create(scene, &all, doc->error);
    if (status == SHOAL_OK) {
        sound(&all, side, up.axis, inset, found);
    }
    shapes_destroy(&all);
    return status;
}
