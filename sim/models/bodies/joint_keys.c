#include "models/bodies/joint_keys.h"

#include "input/limits.h"
#include "input/number.h"
#include "models/bodies/bodies.h"
#include "scene/resolve.h"
#include "scene/side.h"
#include "vector.h"

#include <string.h>

#define HINGE ONLY(JOINT_HINGE)
#define SLIDER ONLY(JOINT_SLIDER)
#define BALL ONLY(JOINT_BALL)
#define SPRING ONLY(JOINT_SPRING)
#define LINE ONLY(JOINT_LINE)
// clang-format off
#define NUMBER(name, kinds, its_unit)                                                              \
    #name, KEY_NUMBER, FIELD(scene_joint, name), .only = (kinds), .unit = (its_unit)
#define LIMITS(kinds, its_unit)                                                                    \
    "limits", KEY_VECTOR, FIELD(scene_joint, limits), .only = (kinds), .unit = (its_unit),         \
    .components = 2
// clang-format on

static const scene_key joint_keys[] = {
    {"name", KEY_NAME, FIELD(scene_joint, name), .derived = "joint0, joint1, ...",
     .help = "Names it in keys and probes"},
    {"kind", KEY_CHOICE, KEY_REQUIRED | KEY_SELECTS, FIELD(scene_joint, kind),
     CHOICES("hinge", "slider", "ball", "spring", "line"), .help = "The kind of joint"},
    {"solids", KEY_LIST,
     EACH(KEY_NAME, .help = "Two solids, or one to join to the world; `domain` may be one")},
    {"at", KEY_LIST,
     EACH(KEY_VECTOR, .unit = "m",
          .help = "Where it is at the start; a spring or a line has a point for each end")},
    {"axis", KEY_DIRECTION, FIELD(scene_joint, axis), .only = HINGE, .components = 3,
     .fallback = "[0, 0, 1]",
     .help = "What it turns about, anticlockwise when the axis points at you"},
    {"axis", KEY_DIRECTION, KEY_REQUIRED | KEY_ALLOWS_Z, FIELD(scene_joint, axis), .only = SLIDER,
     .help = "What it slides along"},
    {"axis", KEY_DIRECTION, KEY_ALLOWS_Z, FIELD(scene_joint, axis), .only = BALL,
     .derived = "toward the first solid's centre", .help = "The middle of its `cone`"},
    {LIMITS(HINGE, "degrees"), .help = "The least and the most that it turns from the start"},
    {LIMITS(SLIDER, "m"), .help = "The least and the most that it slides from the start"},
    {NUMBER(cone, BALL, "degrees"), ABOVE_ZERO_UP_TO(179),
     .help = "The most that it leans from its axis"},
    {NUMBER(stiffness, HINGE | BALL, "N m/rad"), .range = &not_negative, .fallback = "0",
     .help = "The stiffness of a spring that turns it back"},
    {NUMBER(stiffness, SLIDER | SPRING, "N/m"), .range = &not_negative, .fallback = "0",
     .help = "The force for each metre from its rest"},
    {NUMBER(stiffness, LINE, "N"), .range = &positive, .derived = "that of wire rope",
     .help = "EA: the tension over the strain"},
    {NUMBER(damping, HINGE | BALL, "N m s/rad"), .range = &not_negative, .fallback = "0",
     .help = "The torque against its rate of turning"},
    {NUMBER(damping, SLIDER | SPRING, "N s/m"), .range = &not_negative, .fallback = "0",
     .help = "The force against its speed"},
    {NUMBER(damping, LINE, "N s"), .range = &not_negative, .fallback = "0",
     .help = "The tension over the rate of strain"},
    {NUMBER(rest, HINGE, "degrees"), .fallback = "0",
     .help = "The turn from the start at which its spring is slack"},
    {NUMBER(rest, SLIDER, "m"), .fallback = "0",
     .help = "The slide from the start at which its spring is slack"},
    {NUMBER(length, SPRING | LINE, "m"), .range = &not_negative,
     .derived = "that between its points", .help = "Its length without any load"},
    {NUMBER(mass_per_length, LINE, "kg/m"), .range = &not_negative, .derived = "that of steel",
     .help = "The mass of one metre, weighed in air"},
    {NUMBER(diameter, LINE, "m"), .range = &positive,
     .derived = "that of steel of its mass, or 1/500 of its length",
     .help = "That of a round rope of the same volume; gives its buoyancy, drag and added mass"},
    {NUMBER(drag, LINE, NULL), .range = &not_negative, .fallback = "1.2",
     .help = "The coefficient for water that flows across it"},
    {"pieces", KEY_WHOLE, FIELD(scene_joint, pieces), .only = LINE, BETWEEN(1, MAX_LINE_PIECES),
     .fallback = "24", .help = "How many point masses stand for it"},
    {0},
};

const scene_key joints_keys[] = {
    {"joints", KEY_LIST, ITEMS(scene_joints, items, count), EACH(KEY_GROUP, .keys = joint_keys)},
    {0},
};

const scene_joints *joints_in(const shoal_scene *scene) {
    return scene_settings(scene, &bodies_part.section);
}

static shoal_status resolve_ends(shoal_scene *scene, const node *n) {
    const document *doc = &scene->store->doc;
    scene_joint *j = n->field;
    const node *names = node_child(n, "solids");
    const size_t count = names ? names->length : 0;
    if (count > 2 || (count == 0 && j->kind != JOINT_LINE)) {
        return REJECT(doc, names ? names : n,
                      "a joint needs 'solids': the names of two, or of one to join to the world");
    }
    int *end = j->solids;
    end[0] = end[1] = SCENE_NONE;
    FOR_EACH_ENTRY (name, names) {
        *end = (int)scene->solid_count;
        TRY(strcmp(name->word, "domain") == 0 ? SHOAL_OK
                                              : resolve_reference(scene, "solids", name, end));
        end++;
    }
    if (count == 2 && j->solids[0] == j->solids[1]) {
        return REJECT(doc, names, "joins '%s' to itself", names->first->word);
    }
    bool any_free = false;
    for (int i = 0; i < 2 && IS_RIGID(j->kind); i++) {
        if (is_free_solid(scene, j->solids[i])) {
            any_free = scene->solids[j->solids[i]].joined = true;
        }
    }
    return any_free || !IS_RIGID(j->kind)
               ? SHOAL_OK
               : REJECT(doc, names, "a %s needs a solid with 'motion: free'", node_word(n, "kind"));
}

static const double *center_of(const shoal_scene *scene, const scene_joint *j) {
    return scene->solids[j->solids[!is_free_solid(scene, j->solids[0])]].center_of_mass;
}

static shoal_status resolve_points(const shoal_scene *scene, const node *n) {
    scene_joint *j = n->field;
    const node *at = node_child(n, "at");
    if (!at && j->kind == JOINT_SLIDER) {
        memcpy(j->at[0], center_of(scene, j), sizeof j->at[0]);
        memcpy(j->at[1], j->at[0], sizeof j->at[0]);
        return SHOAL_OK;
    }
    if (!at || at->length != (IS_RIGID(j->kind) ? 1 : 2)) {
        return REJECT(&scene->store->doc, at ? at : n, "a %s needs 'at' with %s",
                      node_word(n, "kind"),
                      IS_RIGID(j->kind)
                          ? "one point"
                          : "two points: on its first solid, and on its second or in the world");
    }
    node_numbers(at->first, j->at[0], 3);
    node_numbers(at->last, j->at[1], 3);
    return SHOAL_OK;
}

// In diagonals of the box.
static double distance_from_box(const double min[3], const double max[3], const double point[3]) {
    vec3 beyond;
    for (int axis = 0; axis < 3; axis++) {
        beyond.at[axis] = fmax(fmax(min[axis] - point[axis], point[axis] - max[axis]), 0);
    }
    return vec3_length(beyond) / distance3(max, min);
}

// Whether an end's own point is well off its solid, and further from it than the other end's.
static bool has_wrong_point(const shoal_scene *scene, const scene_joint *j, int end) {
    if ((size_t)j->solids[end] >= scene->solid_count) {
        return false;
    }
    const scene_shape *shape = &scene->solids[j->solids[end]].shape;
    const double on_it = 0.05;
    return distance_from_box(shape->min, shape->max, j->at[end]) >
           distance_from_box(shape->min, shape->max, j->at[1 - end]) + on_it;
}

// An anchor may lie in the floor, but a line would catch on any other wall.
static bool is_behind_a_wall(const shoal_scene *scene, const double point[3]) {
    for (scene_side side = 0; side < 2 * scene->dimensions; side++) {
        const int axis = side_axis(side);
        const bool is_floor =
            -dot3(side_inward(side).at, scene->gravity) > length3(scene->gravity) / 2;
        const double hair = 1e-3 * (scene->domain.max[axis] - scene->domain.min[axis]);
        if (!is_floor && scene->domain.boundary[axis][side_is_high(side)] == SCENE_WALL &&
            side_distance(scene, side, point) < -hair) {
            return true;
        }
    }
    return false;
}

static void review_points(shoal_scene *scene, const node *n) {
    const scene_joint *j = n->field;
    const node *at = node_child(n, "at");
    for (int end = 0; end < 2 && at; end++) {
        if (distance_from_box(scene->domain.min, scene->domain.max, j->at[end]) > 1) {
            scene_warn(scene, at, "lies far outside the domain; points are in metres");
            return;
        }
        if (j->kind == JOINT_LINE && is_behind_a_wall(scene, j->at[end])) {
            scene_warn(scene, at,
                       "lies beyond a wall of the domain, on which the line will catch. Make the "
                       "domain reach it, or that side unbounded");
            return;
        }
        if (has_wrong_point(scene, j, end)) {
            scene_warn(scene, at,
                       "its %s point is fixed to '%s', but the other is nearer to that; give the "
                       "points in the order of 'solids', and the world's last",
                       end ? "second" : "first", scene->solids[j->solids[end]].name);
            return;
        }
    }
}

static shoal_status resolve_freedom(shoal_scene *scene, node *n) {
    const document *doc = &scene->store->doc;
    scene_joint *j = n->field;
    if (j->kind == JOINT_BALL) {
        const vec3 arm = vec3_sub(vec3_of(center_of(scene, j)), vec3_of(j->at[0]));
        TRY(default_vector(scene, n, "axis",
                           vec3_length(arm) > 0 ? vec3_unit(arm).at : (double[]){0, 1, 0}));
    }
    const bool is_flat = j->kind == JOINT_HINGE ? fabs(j->axis[2]) == 1 : j->axis[2] == 0;
    if (scene->dimensions == 2 && !is_flat) {
        return REJECT(doc, node_child(n, "axis"), "in 2-D it must %s",
                      j->kind == JOINT_HINGE ? "be [0, 0, 1] or [0, 0, -1]" : "lie in the plane");
    }
    const node *limits = node_child(n, "limits");
    if (!limits) {
        j->limits[0] = -INFINITY, j->limits[1] = INFINITY;
    }
    return j->limits[0] <= 0 && j->limits[1] >= 0
               ? SHOAL_OK
               : REJECT(
                     doc, limits,
                     "count from where it starts, so the first must be at most 0 and the second at least 0");
}

// A solid that is given a spin and a fixed pivot starts by turning about that.
static void start_on_pivot(shoal_scene *scene, const scene_joint *j) {
    const bool first = is_free_solid(scene, j->solids[0]);
    if (j->kind == JOINT_SLIDER || first == is_free_solid(scene, j->solids[1])) {
        return;
    }
    scene_solid *s = &scene->solids[j->solids[!first]];
    if (length3(s->velocity) == 0) {
        const vec3 arm = vec3_sub(vec3_of(s->center_of_mass), vec3_of(j->at[0]));
        vec3_store(vec3_cross(vec3_scale(vec3_of(s->angular_velocity), PI / 180), arm),
                   s->velocity);
    }
}

static shoal_status resolve_line(shoal_scene *scene, node *n, double apart) {
    const double steel_density = 7850, rope_modulus = 1e11; // kg/m^3; Pa, half that of solid steel
    const scene_joint *j = n->field;
    if (j->length == 0) {
        return REJECT(&scene->store->doc, n, "a line needs a 'length' above 0");
    }
    if (apart > 1.1 * j->length) {
        scene_warn(scene, node_child(n, "length"),
                   "is far below the %s m between its points, so the line starts stretched",
                   number_rounded(apart, 3).text);
    }
    if (j->diameter > j->length) {
        scene_warn(scene, node_child(n, "diameter"),
                   "is more than the line's length; it is in metres");
    }
    TRY(default_number(scene, n, "diameter",
                       j->mass_per_length > 0 ? sqrt(4 / PI * j->mass_per_length / steel_density)
                                              : j->length / 500));
    const double area = PI / 4 * j->diameter * j->diameter;
    TRY(default_number(scene, n, "mass_per_length", steel_density * area));
    return default_number(scene, n, "stiffness", rope_modulus * area);
}

static shoal_status resolve_joint(shoal_scene *scene, node *n) {
    const scene_joint *j = n->field;
    TRY(resolve_ends(scene, n));
    TRY(resolve_points(scene, n));
    review_points(scene, n);
    if (IS_RIGID(j->kind)) {
        start_on_pivot(scene, j);
        return resolve_freedom(scene, n);
    }
    const double apart = distance3(j->at[0], j->at[1]);
    TRY(default_number(scene, n, "length", apart));
    if (j->kind == JOINT_LINE) {
        return resolve_line(scene, n, apart);
    }
    return j->stiffness > 0 || j->damping > 0
               ? SHOAL_OK
               : REJECT(&scene->store->doc, n,
                        "a spring needs a 'stiffness' or a 'damping' above 0");
}

shoal_status joints_resolve(shoal_scene *scene) {
    FOR_EACH_ENTRY (n, scene_part(scene, "joints")) {
        TRY(resolve_joint(scene, n));
    }
    return SHOAL_OK;
}
