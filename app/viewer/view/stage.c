#include "view/stage.h"

#include "view/scene_keys.h"

#include <string.h>

// Of a domain with no floor to stand on. A tank needs room to rock.
static const float height_of_a_tank = 0.14F, height_of_the_air = 0.04F;

box box_transformed(mat4s matrix, box b) {
    const vec3s first = transformed(matrix, b.low);
    box around = {first, first};
    for (int i = 1; i < 8; i++) {
        const vec3s corner = transformed(matrix, box_corner(b, i));
        around = box_union(around, (box){corner, corner});
    }
    return around;
}

static bool boundary_is(const shoal_scene *scene, int axis, int side, const char *kind) {
    return key_is(scene, key("domain.boundary.%d.%d", axis, side).text, kind);
}

// The axis nearest to straight up, so that a tank stands level under a slanted gravity. Gravity
// along a periodic axis drives a channel, and is no guide.
static vec3s upward_axis(const shoal_scene *scene, int *axis) {
    vec3s gravity = vector(0, 0, 0);
    key_vector(scene, "gravity", NULL, &gravity);
    float strongest = 0;
    *axis = 1;
    for (int i = 0; i < 3; i++) {
        if (fabsf(gravity.raw[i]) > strongest && !boundary_is(scene, i, 0, "periodic")) {
            strongest = fabsf(gravity.raw[i]);
            *axis = i;
        }
    }
    vec3s up = vector(0, 0, 0);
    up.raw[*axis] = strongest > 0 && gravity.raw[*axis] > 0 ? -1.0F : 1.0F;
    return up;
}

static mat4s upright(vec3s up) {
    if (up.z != 0) {
        return glms_rotate_make(-up.z * GLM_PI_2f, vector(1, 0, 0));
    }
    return glms_rotate_make(atan2f(up.x, up.y), vector(0, 0, 1));
}

static void find_tank(stage *place, const shoal_scene *scene, box domain) {
    const size_t solid_count = shoal_scene_length(scene, "solids");
    place->tank = domain;
    place->tank_pose = solid_count;
    const bool alone = shoal_scene_length(scene, "emitters") == 0;
    for (size_t i = 0; i < solid_count && alone && place->tank_pose == solid_count; i++) {
        if (shoal_scene_solid_at(scene, i)->container &&
            key_vector(scene, key("solids.%zu.box.min", i).text, place->origin, &place->tank.low)) {
            key_vector(scene, key("solids.%zu.box.max", i).text, place->origin, &place->tank.high);
            place->tank_pose = i;
        }
    }
    for (int axis = 0; axis < (place->flat ? 2 : 3); axis++) {
        place->periodic[axis] = boundary_is(scene, axis, 0, "periodic");
        for (int side = 0; side < 2; side++) {
            place->walled[axis][side] =
                place->tank_pose < solid_count || !boundary_is(scene, axis, side, "unbounded");
        }
    }
}

stage stage_of(const shoal_state *state, const shoal_scene *first) {
    const shoal_scene *scene = state->scene;
    const double spacing = key_number(scene, "fluid.spacing", 0);
    stage place = {.flat = key_number(scene, "dimensions", 3) == 2, .has_fluid = spacing > 0};
    memcpy(place.origin, state->origin, sizeof place.origin);

    box domain = {vector(-1, -1, -1), vector(1, 1, 1)};
    key_vector(scene, "domain.min", place.origin, &domain.low);
    key_vector(scene, "domain.max", place.origin, &domain.high);
    find_tank(&place, scene, domain);

    int axis = 1;
    const vec3s up = upward_axis(first, &axis);
    const bool stands_still = key_is(scene, "domain.motion", "fixed");
    place.on_ground = boundary_is(scene, axis, up.raw[axis] < 0, "wall") && stands_still &&
                      (place.has_fluid || shoal_scene_length(first, "solids") > 0);

    place.scale = 2 / glms_vec3_norm(box_size(domain));
    const mat4s turned = glms_scale_uni(upright(up), place.scale);
    const box around = box_transformed(turned, domain);
    vec3s shift = glms_vec3_negate(box_center(around));
    const float raised = place.has_fluid ? height_of_a_tank : height_of_the_air;
    shift.y = (place.on_ground ? 0 : raised) - around.low.y;
    place.from_state = glms_mat4_mul(glms_translate_make(shift), turned);
    place.bounds = box_transformed(place.from_state, domain);

    place.spacing = (float)spacing * place.scale;
    place.foaming_speed = (float)sqrt(GRAVITY_FOR_LOOKS * spacing);
    return place;
}

void stage_to_scene(const stage *place, vec3s point, double in_scene[3]) {
    const vec3s in_state = transformed(glms_mat4_inv(place->from_state), point);
    for (int axis = 0; axis < 3; axis++) {
        in_scene[axis] = place->origin[axis] + in_state.raw[axis];
    }
}

vec3s stage_from_scene(const stage *place, const double in_scene[3]) {
    vec3s in_state;
    for (int axis = 0; axis < 3; axis++) {
        in_state.raw[axis] = (float)(in_scene[axis] - place->origin[axis]);
    }
    return transformed(place->from_state, in_state);
}

void stage_direction_to_scene(const stage *place, vec3s direction, double in_scene[3]) {
    const vec3s turned = glms_mat4_mulv3(glms_mat4_transpose(place->from_state), direction, 0);
    for (int axis = 0; axis < 3; axis++) {
        in_scene[axis] = turned.raw[axis] / place->scale;
    }
}
