// What the files of the rigid bodies share.
#ifndef SIM_MODELS_BODIES_BODY_SET_H
#define SIM_MODELS_BODIES_BODY_SET_H

#include "geometry/solids.h"
#include "kernels/models/bodies/body.h"
#include "kernels/models/bodies/joint.h"
#include "kernels/models/bodies/line.h"
#include "models/bodies/bodies.h"
#include "models/bodies/joint_keys.h"

typedef struct body_set {
    part base;
    solids *geometry;
    size_t free_count, manifold_count;
    body *items; // one for each solid; NULL where none is free or joined

    joint *joint_items; // the scene's, and then one for each solid that has locks
    attachment *attachment_items;
    size_t joint_count, mechanism_count, line_count, node_count;

    program program;
    body_pace pace;
    u32 round, settling;
    cl_mem bodies, states, arrivals, manifolds, balls;
    cl_mem joints, joint_states, attachments, tensions;
    cl_mem mechanisms, rows, entries, backings;
    cl_mem lines, nodes, node_works;
} body_set;

// ---- masses.c. Each is of the scene's free solid `index`.

// Until its first step, it answers as if it had no joints.
void masses_give(const shoal_scene *scene, size_t index, body *b, solid *item);
// Its virtual mass until a step has measured the fluid on it.
float masses_first_virtual(const shoal_scene *scene, size_t index);
// Gives it its first velocities, less what its locks forbid.
void masses_launch(const scene_solid *from, solid_pose *pose);
float3 masses_angular_momentum(const shoal_scene *scene, size_t index, const solid_pose *pose);

// ---- joints.c

// Fills `joint_items`, and the attachments of `items`. False when memory runs out.
bool joints_describe(body_set *all);
// Once the joints have their rows.
void joints_upload(body_set *all);
void joints_archive(body_set *all, archive *a);

// ---- mechanisms.c

shoal_status mechanisms_create(body_set *all, shoal_error *error);

// ---- lines.c

void lines_create(body_set *all);
void lines_add_passes(program *p);
void lines_configure(body_set *all);
// Lets them fall into their shapes at rest.
void lines_settle(body_set *all);
void lines_step(body_set *all);

#endif
