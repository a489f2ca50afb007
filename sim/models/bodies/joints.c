// From the scene's joints and locks to the device's.
#include "geometry/rotation.h"
#include "models/bodies/body_set.h"

#include <stdlib.h>

// Half as far as the corners of a shape's box are from a pivot, or from a hinge's axis.
static float heel_of(const scene_shape *shape, vec3 pivot, vec3 axis) {
    double reach = 0;
    for (int corner = 0; corner < 8; corner++) {
        vec3 arm;
        for (int k = 0; k < 3; k++) {
            arm.at[k] = (corner >> k & 1 ? shape->max[k] : shape->min[k]) - pivot.at[k];
        }
        reach = fmax(reach, vec3_length(vec3_sub(arm, vec3_scale(axis, vec3_dot(arm, axis)))));
    }
    return (float)(reach / 2);
}

static float3 arm_to(const body_set *all, int index, const double point[3]) {
    const world *w = all->base.world;
    if (index == SCENE_NONE) {
        return device_point(w, point);
    }
    const vec3 center =
        (size_t)index < w->scene->solid_count
            ? vec3_of(w->scene->solids[index].center_of_mass)
            : vec3_add(vec3_of(w->origin), host_vector(all->geometry->items[index].home));
    return device_vector(vec3_sub(vec3_of(point), center).at);
}

static joint joint_of(const body_set *all, const scene_joint *from) {
    const shoal_scene *scene = all->base.world->scene;
    const bool turns = from->kind == JOINT_HINGE || from->kind == JOINT_BALL;
    const double unit = turns ? PI / 180 : 1;
    const vec3 axis = from->kind == JOINT_BALL ? vec3_make(0, 0, 0) : vec3_of(from->axis);
    joint j = {
        .axis = device_vector(axis.at),
        .kind = from->kind,
        .stiffness = (float)from->stiffness,
        .damping = (float)from->damping,
        .rest = (float)(from->kind == JOINT_SPRING ? from->length
                        : from->kind == JOINT_BALL ? 0
                                                   : unit * from->rest),
        .low = from->kind == JOINT_BALL ? -INFINITY : (float)(unit * from->limits[0]),
        .high = (float)(unit * (from->kind == JOINT_BALL ? from->cone : from->limits[1])),
    };
    for (int end = 0; end < 2; end++) {
        j.solid[end] = (u32)from->solids[end];
        j.arm[end] = arm_to(all, from->solids[end], from->at[end]);
        if (turns && is_free_solid(scene, from->solids[end])) {
            j.heel[end] = heel_of(&scene->solids[j.solid[end]].shape, vec3_of(from->at[end]), axis);
        }
    }
    return j;
}

// Only free solids have any.
static void list_attachments(body_set *all) {
    const shoal_scene *scene = all->base.world->scene;
    u32 count = 0;
    for (u32 k = 0; k < scene->solid_count; k++) {
        body *b = &all->items[k];
        b->first_attachment = count;
        for (u32 n = 0; n < 2 * all->joint_count && is_free_solid(scene, (int)k); n++) {
            if (all->joint_items[n / 2].solid[n % 2] == k) {
                all->attachment_items[count++] = (attachment){n / 2, n % 2};
                b->line_count += all->joint_items[n / 2].kind == JOINT_LINE;
            }
        }
        b->attachment_count = count - b->first_attachment;
    }
}

bool joints_describe(body_set *all) {
    const shoal_scene *scene = all->base.world->scene;
    const scene_joints *given = joints_in(scene);
    const size_t most = given->count + scene->solid_count;
    all->joint_items = calloc(most, sizeof *all->joint_items);
    all->attachment_items = calloc(2 * most, sizeof *all->attachment_items);
    if (!all->joint_items || !all->attachment_items) {
        return false;
    }
    for (size_t i = 0; i < given->count; i++) {
        all->joint_items[all->joint_count++] = joint_of(all, &given->items[i]);
    }
    for (u32 k = 0; k < scene->solid_count; k++) {
        if (scene->solids[k].locks) {
            all->joint_items[all->joint_count++] = (joint){.arm[1] = all->geometry->items[k].home,
                                                           .solid = {k, THE_WORLD},
                                                           .kind = JOINT_LOCK};
        }
    }
    list_attachments(all);
    return true;
}

void joints_upload(body_set *all) {
    const world *w = all->base.world;
    const scene_joints *given = joints_in(w->scene);
    const size_t count = all->joint_count;
    text tensions = {0};
    for (size_t i = 0; i < count; i++) { // before the first step, only a spring's is known
        const scene_joint *j = i < given->count ? &given->items[i] : NULL;
        const float tension =
            j && j->kind == JOINT_SPRING
                ? (float)(j->stiffness * (distance3(j->at[0], j->at[1]) - j->length))
                : 0;
        text_append(&tensions, &tension, sizeof tension);
    }
    compute_fill_from(w->compute, &all->tensions, &tensions);
    all->joints = compute_upload(w->compute, all->joint_items, count * sizeof(joint));
    all->attachments =
        compute_upload(w->compute, all->attachment_items, 2 * count * sizeof(attachment));
    all->joint_states = compute_buffer(w->compute, count * sizeof(joint_state));
    engine_zero(w->engine, all->joint_states, count * sizeof(joint_state));
}

void joints_archive(body_set *all, archive *a) {
    if (all->joint_count > 0) {
        archive_buffer(a, "joints", all->joint_states, all->joint_count * sizeof(joint_state));
        archive_buffer(a, "tensions", all->tensions, all->joint_count * sizeof(float));
    }
    if (all->node_count > 0) {
        archive_buffer(a, "lines", all->nodes, all->node_count * sizeof(line_node));
    }
}

void bodies_bind_tensions(const world *w, program *p) {
    program_bind_one(p, NULL, (binding)BIND_BUFFER(body_set, float, tensions),
                     world_part(w, &bodies_part));
}
