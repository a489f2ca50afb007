// Where a scene stands to be drawn: y up, the ground at y = 0, and scaled to a radius of 1.
#ifndef VIEWER_VIEW_STAGE_H
#define VIEWER_VIEW_STAGE_H

#include "gl/gl.h"

#include <shoal/simulation.h>

#define GRAVITY_FOR_LOOKS 9.81 // m/s^2, whatever the scene's is

typedef struct box {
    vec3s low, high;
} box;

typedef struct stage {
    bool flat; // 2-D
    bool has_fluid;
    bool periodic[3];
    bool on_ground; // the domain's floor is a wall, and lies on the ground

    double origin[3]; // of the state, in the scene
    mat4s from_state;
    float scale; // stage units per metre
    box bounds;  // of the domain

    // The walls that hold the water: those of the domain or of a box that is a container.
    box tank;          // relative to the state's origin, before any motion
    bool walled[3][2]; // by axis: the low and the high side; a periodic one counts
    size_t tank_pose;  // the solid that it moves with

    float spacing;       // of the fluid, on the stage
    float foaming_speed; // m/s: that of a ripple one spacing long
} stage;

// Which way is up, and where the ground is, follow the scene before any action, and so stay.
stage stage_of(const shoal_state *state, const shoal_scene *first);

// A point on the stage in the scene's own coordinates, and back; a direction, without changing its
// length.
void stage_to_scene(const stage *place, vec3s point, double in_scene[3]);
vec3s stage_from_scene(const stage *place, const double in_scene[3]);
void stage_direction_to_scene(const stage *place, vec3s direction, double in_scene[3]);

static inline bool stage_wraps(const stage *place) {
    return place->periodic[0] || place->periodic[1] || place->periodic[2];
}

static inline vec3s box_center(box b) {
    return glms_vec3_center(b.low, b.high);
}

static inline vec3s box_size(box b) {
    return glms_vec3_sub(b.high, b.low);
}

// Bit k of `index` chooses the high side of axis k.
static inline vec3s box_corner(box b, int index) {
    return vector((index & 1 ? b.high : b.low).x, (index & 2 ? b.high : b.low).y,
                  (index & 4 ? b.high : b.low).z);
}

static inline vec3s box_nearest(box b, vec3s point) {
    return glms_vec3_minv(glms_vec3_maxv(point, b.low), b.high);
}

static inline box box_union(box a, box b) {
    return (box){glms_vec3_minv(a.low, b.low), glms_vec3_maxv(a.high, b.high)};
}

// The box round a transformed box.
box box_transformed(mat4s matrix, box b);

#endif
