#include "play/things.h"

#include "compute/text.h"
#include "input/number.h"
#include "platform/paths.h"
#include "play/bounds.h"
#include "scene/yaml_text.h"
#include "simulation/action.h"
#include "status.h"

#include <stdio.h>
#include <string.h>

// Of the fluid's. The hull floats upright from a fifth to three quarters.
static const double ball_density = 0.3, box_density = 0.6, boat_density = 0.35;
static const double boat_length = 4; // in radii of the tool

static const char *const toy_colors[] = {"[0.93, 0.33, 0.27]", "[0.98, 0.76, 0.2]",
                                         "[0.3, 0.75, 0.45]",  "[0.95, 0.55, 0.2]",
                                         "[0.7, 0.45, 0.85]",  "[0.95, 0.93, 0.88]"};

// An entry of a list, as it is being written.
typedef struct entry {
    shoal_sim *sim;
    const shoal_scene *scene;
    const char *list;
    text yaml;
} entry;

static double number_in(const shoal_scene *scene, const char *key, double fallback) {
    shoal_scene_numbers(scene, key, &fallback, 1);
    return fallback;
}

static entry entry_begin(shoal_sim *sim, const char *list, const char *stem) {
    entry e = {sim, shoal_state_of(sim)->scene, .list = list};
    char key[64];
    int number = 0;
    do {
        snprintf(key, sizeof key, "%s.%s%d.name", list, stem, ++number);
    } while (shoal_scene_word(e.scene, key));
    text_printf(&e.yaml, "{name: %s%d", stem, number);
    return e;
}

static void put_point(entry *e, const char *before, vec3 point) {
    double tidied[3];
    tidy_store(e->scene, point, tidied);
    for (int axis = 0; axis < (int)number_in(e->scene, "dimensions", 3); axis++) {
        text_printf(&e->yaml, "%s%s%s", axis ? "" : before, axis ? ", " : "[",
                    number_exact(tidied[axis]).text);
    }
    text_printf(&e->yaml, "]");
}

static void put_radius(entry *e, double radius) {
    text_printf(&e->yaml, ", radius: %s}", number_rounded(radius, 4).text);
}

static void put_box(entry *e, bounds b) {
    put_point(e, ", box: {min: ", b.low);
    put_point(e, ", max: ", b.high);
    text_printf(&e->yaml, "}");
}

static shoal_status entry_add(entry *e, shoal_error *error) {
    text_printf(&e->yaml, "}");
    const action add = {.kind = ACTION_ADD, .key = e->list, .value = e->yaml.data};
    const shoal_status status =
        e->yaml.failed ? FAIL_NO_MEMORY(error) : action_take(e->sim, &add, error);
    text_free(&e->yaml);
    return status;
}

// ---- What is dropped

// Among flocks alone, whose steps are too long for contacts, it hangs where it is put.
static shoal_status add_toy(entry *e, double density, shoal_error *error) {
    const size_t turn = shoal_scene_length(e->scene, "solids") % LENGTH_OF(toy_colors);
    const double fluid = number_in(e->scene, "fluid.density", 0);
    if (density > 0 && (fluid > 0 || shoal_scene_length(e->scene, "flocks") == 0)) {
        text_printf(&e->yaml, ", motion: free, density: %s",
                    number_rounded(density * (fluid > 0 ? fluid : 1000), 4).text);
    }
    text_printf(&e->yaml, ", color: %s", toy_colors[turn]);
    return entry_add(e, error);
}

static bool meets_what_moves(shoal_sim *sim, bounds b) {
    const shoal_scene *scene = shoal_state_of(sim)->scene;
    for (size_t i = 0; i < shoal_scene_length(scene, "solids"); i++) {
        if (solid_is_free(scene, i) && bounds_overlap(b, solid_bounds(scene, sim, i))) {
            return true;
        }
    }
    return joints_meet(sim, b);
}

// A long thing is taken as a row of balls.
static bool is_clear(shoal_sim *sim, vec3 place, vec3 half, double radius) {
    bool clear = !meets_what_moves(sim, (bounds){vec3_sub(place, half), vec3_add(place, half)});
    for (int k = 0; k < 6; k++) {
        vec3 center = place;
        center.at[k / 2] += (k % 2 ? 1 : -1) * fmax(half.at[k / 2] - radius, 0);
        const bool is_flat = number_in(shoal_state_of(sim)->scene, "dimensions", 3) == 2;
        center.z = is_flat ? 0 : center.z;
        clear = clear && actions_have_room(sim, center.at, radius);
    }
    return clear;
}

// Within the walls, and above any solids that are at the pointer.
static shoal_status find_room(shoal_sim *sim, const tool_use *use, vec3 half, vec3 *place,
                              shoal_error *error) {
    enum { MOST_RISES = 100 };
    const bounds walls = wall_bounds(shoal_state_of(sim)->scene);
    for (int rises = 0; rises < MOST_RISES; rises++) {
        const vec3 rise = vec3_scale(vec3_of(use->up), rises * use->radius / 2);
        *place = bounds_fit(walls, (bounds){vec3_scale(half, -1), half},
                            vec3_add(vec3_of(use->at), rise));
        if (is_clear(sim, *place, half, use->radius)) {
            return SHOAL_OK;
        }
    }
    return FAIL(error, SHOAL_BAD_INPUT, "there is no room for it there");
}

static shoal_status drop_ball_or_box(shoal_sim *sim, const tool_use *use, shoal_error *error) {
    const vec3 half = vec3_make(use->radius, use->radius, use->radius);
    vec3 place;
    TRY(find_room(sim, use, half, &place, error));
    entry e = entry_begin(sim, "solids", use->with == TOOL_BALL ? "ball" : "box");
    if (use->with == TOOL_BOX) {
        put_box(&e, (bounds){vec3_sub(place, half), vec3_add(place, half)});
        return add_toy(&e, box_density, error);
    }
    put_point(&e, ", sphere: {center: ", place);
    put_radius(&e, use->radius);
    text_printf(&e.yaml, ", restitution: 0.4");
    return add_toy(&e, ball_density, error);
}

// The file's y becomes the scene's up.
static void put_mesh(text *yaml, const char *path, const double up[3]) {
    text_printf(yaml, ", mesh: {file: ");
    yaml_text_quote(path, yaml);
    const vec3 axis = vec3_cross(vec3_make(0, 1, 0), vec3_of(up));
    if (vec3_length(axis) > 0.5) {
        text_printf(yaml, ", rotation: {axis: [%d, 0, %d], degrees: 90}", (int)round(axis.x),
                    (int)round(axis.z));
    }
}

// Reads it alone into a 3-D scene of its own.
static shoal_status measure_mesh(const char *path, const double up[3], bounds *extent,
                                 bool *is_closed, shoal_error *error) {
    text yaml = {0};
    text_printf(&yaml,
                "{domain: {max: [1, 1, 1]}, flocks: {count: 1, radius: 1}, solids: {name: mesh");
    put_mesh(&yaml, path, up);
    text_printf(&yaml, "}}}");
    shoal_scene *alone = NULL;
    const shoal_status status =
        shoal_scene_parse("the drop", yaml.data, yaml.length, &alone, error);
    if (status == SHOAL_OK) {
        *extent = solid_bounds(alone, NULL, 0);
        *is_closed = shoal_scene_solid_at(alone, 0)->volume > 0;
    }
    shoal_scene_destroy(alone);
    text_free(&yaml);
    return status;
}

static shoal_status drop_mesh(shoal_sim *sim, const tool_use *use, const char *path,
                              const char *stem, shoal_error *error) {
    bounds own;
    bool is_closed = false;
    TRY(measure_mesh(path, use->up, &own, &is_closed, error));
    const vec3 size = vec3_sub(own.high, own.low);
    const double scale = boat_length * use->radius / fmax(fmax(size.x, size.y), size.z);
    vec3 place;
    TRY(find_room(sim, use, vec3_scale(size, scale / 2), &place, error));
    place = vec3_sub(place, vec3_scale(vec3_mix(own.low, own.high, 0.5), scale));

    entry e = entry_begin(sim, "solids", stem);
    put_mesh(&e.yaml, path, use->up);
    text_printf(&e.yaml, ", scale: %s, position: [%s, %s, %s]}", number_rounded(scale, 6).text,
                number_rounded(place.x, 12).text, number_rounded(place.y, 12).text,
                number_rounded(place.z, 12).text);
    return add_toy(&e, is_closed ? boat_density : 0, error);
}

shoal_status place_mesh(shoal_sim *sim, const tool_use *use, const char *path, shoal_error *error) {
    return drop_mesh(sim, use, path_resolved(path).text, "mesh", error);
}

// ---- What stays

// In 3-D it stands on the floor, along whichever axis the stroke went further.
static bounds wall_box(const shoal_scene *scene, const tool_use *use) {
    const bounds domain = domain_bounds(scene);
    const vec3 from = vec3_of(use->from), to = vec3_of(use->at), way = vec3_sub(to, from);
    const double furthest = fmax(fmax(fabs(way.x), fabs(way.y)), fabs(way.z));
    bounds b;
    for (int axis = 0; axis < 3; axis++) {
        const double half = use->radius + (fabs(way.at[axis]) == furthest ? furthest / 2 : 0);
        const double low = domain.low.at[axis], high = domain.high.at[axis];
        const double middle = (from.at[axis] + to.at[axis]) / 2, up = round(use->up[axis]);
        b.low.at[axis] = up > 0 ? low : up < 0 ? high - WALL_HEIGHT * (high - low) : middle - half;
        b.high.at[axis] = up < 0 ? high : up > 0 ? low + WALL_HEIGHT * (high - low) : middle + half;
    }
    return b;
}

// A line cannot get out of a new wall, and a free solid is thrown out so hard that the water
// bursts.
static bool wall_would_trap(shoal_sim *sim, const tool_use *use) {
    enum { PIECES = 32 };
    const shoal_scene *scene = shoal_state_of(sim)->scene;
    if (number_in(scene, "dimensions", 3) == 3) {
        return meets_what_moves(sim, wall_box(scene, use));
    }
    const vec3 from = vec3_of(use->from), to = vec3_of(use->at);
    const double reach = use->radius + vec3_length(vec3_sub(to, from)) / (2 * PIECES);
    const bounds piece = {vec3_make(-reach, -reach, -reach), vec3_make(reach, reach, reach)};
    bool traps = false;
    for (int i = 0; i <= PIECES && !traps; i++) {
        traps = meets_what_moves(sim, bounds_moved(piece, vec3_mix(from, to, (double)i / PIECES)));
    }
    return traps;
}

static shoal_status build_wall(shoal_sim *sim, const tool_use *use, shoal_error *error) {
    if (wall_would_trap(sim, use)) {
        return FAIL(error, SHOAL_BAD_INPUT, "a joint or a free solid is in the way of that wall");
    }
    entry e = entry_begin(sim, "solids", "wall");
    if (number_in(e.scene, "dimensions", 3) == 3) {
        put_box(&e, wall_box(e.scene, use));
    } else if (distance3(use->at, use->from) < use->radius) {
        put_point(&e, ", sphere: {center: ", vec3_of(use->at));
        put_radius(&e, use->radius);
    } else {
        put_point(&e, ", cylinder: {from: ", vec3_of(use->from));
        put_point(&e, ", to: ", vec3_of(use->at));
        put_radius(&e, use->radius);
    }
    text_printf(&e.yaml, ", color: [0.62, 0.6, 0.57]");
    return entry_add(&e, error);
}

// A height is measured upward from its point, so that goes to the floor.
static shoal_status place_gauge(shoal_sim *sim, const tool_use *use, shoal_error *error) {
    entry e = entry_begin(sim, "probes", use->subject);
    const bounds domain = domain_bounds(e.scene);
    const double drop =
        strcmp(use->subject, "height") == 0 ? vec3_length(vec3_sub(domain.high, domain.low)) : 0;
    const vec3 at = vec3_sub(vec3_of(use->at), vec3_scale(vec3_of(use->up), drop));
    text_printf(&e.yaml, ", measure: %s", use->subject);
    put_point(&e, ", at: ", bounds_fit(domain, (bounds){0}, at));
    return entry_add(&e, error);
}

shoal_status place_thing(shoal_sim *sim, const tool_use *use, shoal_error *error) {
    switch (use->with) {
    case TOOL_BOAT:
        return drop_mesh(sim, use, "builtin:hull", "boat", error);
    case TOOL_WALL:
        return build_wall(sim, use, error);
    case TOOL_GAUGE:
        return place_gauge(sim, use, error);
    default:
        return drop_ball_or_box(sim, use, error);
    }
}
