// Joints as the scene gives them.
#ifndef SIM_MODELS_BODIES_JOINT_KEYS_H
#define SIM_MODELS_BODIES_JOINT_KEYS_H

#include "kernels/models/bodies/joint.h"
#include "scene/keys.h"

typedef struct scene_joint {
    const char *name;
    joint_kind kind;
    int solids[2];   // SCENE_NONE is the world, and the index after the last solid the domain
    double at[2][3]; // the same twice, but for a spring or a line
    double axis[3];
    double stiffness, damping, rest;
    double limits[2], cone;
    double length;
    double mass_per_length, diameter, drag;
    int pieces;
} scene_joint;

typedef struct scene_joints {
    scene_joint *items;
    size_t count;
} scene_joints;

extern const scene_key joints_keys[];
shoal_status joints_resolve(shoal_scene *scene);
const scene_joints *joints_in(const shoal_scene *scene);

#endif
