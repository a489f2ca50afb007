// The rows of joints, gathered into mechanisms; see kernels/models/bodies/mechanisms.cl.
#include "geometry/rotation.h"
#include "input/limits.h"
#include "models/bodies/body_set.h"

#include <stdio.h>
#include <stdlib.h>

#define NO_ROW UINT32_MAX

typedef struct builder {
    body_set *all;
    const shoal_scene *scene;
    text rows, mechanisms;
    u32 row_count, entry_count, widest;
    u32 *first_row_on; // each solid
    u32 *queue;        // of joints
    bool *queued;

    u32 joint, first_column; // of the rows being added
} builder;

static const vec3 nowhere = {0};

static vec3 unit_along(int axis) {
    return vec3_make(axis == 0, axis == 1, axis == 2);
}

// The direction, and two at right angles to it. For one in the plane of x and y, the last is z.
static void make_basis(vec3 direction, vec3 basis[3]) {
    int least = 2;
    for (int axis = 0; axis < 2; axis++) {
        least = fabs(direction.at[axis]) < fabs(direction.at[least]) ? axis : least;
    }
    basis[0] = vec3_length(direction) > 0 ? vec3_unit(direction) : unit_along(0);
    basis[1] = vec3_unit(vec3_cross(unit_along(least), basis[0]));
    basis[2] = vec3_cross(basis[0], basis[1]);
}

static void add_row(builder *b, row_measure measure, row_duty duty, vec3 first, vec3 second,
                    int rate) {
    joint *j = &b->all->joint_items[b->joint];
    const joint_row row = {{device_vector(first.at), device_vector(second.at)},
                           .measure = measure,
                           .duty = duty,
                           .joint = b->joint,
                           .solid = {j->solid[0], j->solid[1]},
                           .rate = (u32)rate,
                           .first_column = b->first_column,
                           .first_entry = b->entry_count};
    const u32 width = b->row_count++ - b->first_column;
    text_append(&b->rows, &row, sizeof row);
    b->entry_count += width;
    b->widest = width > b->widest ? width : b->widest;
    j->row_count++;
}

// How much more easily a push at the joint turns its solid than moves it.
static double leverage_of(const builder *b, const joint *j, int end) {
    if (!is_free_solid(b->scene, (int)j->solid[end])) {
        return -1;
    }
    const scene_solid *s = &b->scene->solids[j->solid[end]];
    const vec3 arm = host_vector(j->arm[end]);
    return s->mass * vec3_dot(arm, arm) / s->inertia[2][2];
}

// One row lies along the longer lever. Any other basis would lose the mass of a small bob on a long
// arm among the rounding of its inertia.
static void hold_point(builder *b, const joint *j) {
    const int end = leverage_of(b, j, 1) > leverage_of(b, j, 0);
    vec3 basis[3];
    make_basis(host_vector(j->arm[end]), basis);
    for (int k = 0; k < b->scene->dimensions && k < 3; k++) {
        add_row(b, ROW_OFFSET, ROW_HELD, end ? nowhere : basis[k], end ? basis[k] : nowhere, 0);
    }
}

static bool is_sprung(const joint *j) {
    return j->stiffness > 0 || j->damping > 0;
}

// The one freedom of a hinge or a slider.
static void add_freedom(builder *b, const joint *j, row_measure measure) {
    if (is_sprung(j)) {
        add_row(b, measure, ROW_SPRUNG, nowhere, host_vector(j->axis), 0);
    }
    if (isfinite(j->high)) {
        add_row(b, measure, j->low == j->high ? ROW_HELD : ROW_LIMITED, nowhere,
                host_vector(j->axis), 0);
    }
}

static void add_hinge(builder *b, const joint *j) {
    vec3 basis[3];
    make_basis(host_vector(j->axis), basis);
    hold_point(b, j);
    for (int k = 1; k < 3 && b->scene->dimensions == 3; k++) {
        add_row(b, ROW_SQUARE, ROW_HELD, basis[0], basis[k], 0);
    }
    add_freedom(b, j, ROW_TWIST);
}

static void add_slider(builder *b, const joint *j) {
    vec3 basis[3];
    make_basis(host_vector(j->axis), basis);
    for (int k = 1; k < b->scene->dimensions && k < 3; k++) {
        add_row(b, ROW_SQUARE, ROW_HELD, basis[0], basis[k], 0);
        add_row(b, ROW_SLIDE, ROW_HELD, nowhere, basis[k], 0);
    }
    if (b->scene->dimensions == 3) {
        add_row(b, ROW_SQUARE, ROW_HELD, basis[1], basis[2], 0);
    }
    add_freedom(b, j, ROW_SLIDE);
}

static void add_ball(builder *b, const joint *j) {
    hold_point(b, j);
    for (int k = b->scene->dimensions == 3 ? 0 : 2; k < 3 && is_sprung(j); k++) {
        add_row(b, ROW_TWIST, ROW_SPRUNG, nowhere, unit_along(k), k);
    }
    if (j->high > 0) {
        const vec3 axis = vec3_of(joints_in(b->scene)->items[b->joint].axis);
        add_row(b, ROW_SWING, ROW_LIMITED, axis, axis, 0);
    }
}

static void add_locks(builder *b, const joint *j) {
    for (int k = 0; k < 6; k++) {
        if (b->scene->solids[j->solid[0]].locks >> k & 1) {
            add_row(b, k < 3 ? ROW_OFFSET : ROW_TWIST, k < 3 ? ROW_HELD : ROW_STILL, nowhere,
                    unit_along(k % 3), 0);
        }
    }
}

static void add_joint(builder *b, u32 index) {
    joint *j = &b->all->joint_items[index];
    b->joint = index;
    b->first_column = j->first_row = b->row_count;
    for (int end = 0; end < 2; end++) {
        if (is_free_solid(b->scene, (int)j->solid[end])) {
            u32 *first = &b->first_row_on[j->solid[end]];
            j->leads[end] = *first == NO_ROW;
            *first = j->leads[end] ? j->first_row : *first;
            b->first_column = *first < b->first_column ? *first : b->first_column;
        }
    }
    switch (j->kind) {
    case JOINT_HINGE:
        add_hinge(b, j);
        break;
    case JOINT_SLIDER:
        add_slider(b, j);
        break;
    case JOINT_BALL:
        add_ball(b, j);
        break;
    case JOINT_SPRING:
        add_row(b, ROW_DISTANCE, ROW_SPRUNG, nowhere, nowhere, 0);
        break;
    default:
        add_locks(b, j);
    }
}

static void enqueue(builder *b, u32 index, size_t *length) {
    if (!b->queued[index] && b->all->joint_items[index].kind != JOINT_LINE) {
        b->queued[index] = true;
        b->queue[(*length)++] = index;
    }
}

// A tree has one joint fewer than its solids, where all that is not free counts as one.
static float loop_size_of(const builder *b, size_t length) {
    size_t rigid = 0, free_solids = 0;
    bool grounded = false, sprung = false;
    double size = 0;
    for (size_t n = 0; n < length; n++) {
        const joint *j = &b->all->joint_items[b->queue[n]];
        sprung |= j->kind == JOINT_SPRING;
        rigid += j->kind != JOINT_SPRING;
        for (int end = 0; end < 2; end++) {
            const u32 k = j->solid[end];
            free_solids += j->leads[end];
            if (is_free_solid(b->scene, (int)k)) {
                size = fmax(size, fmax(vec3_length(host_vector(j->arm[end])),
                                       b->all->geometry->items[k].bounding_radius));
            } else {
                grounded |= j->kind != JOINT_SPRING;
            }
        }
    }
    // Springs may tie a loop to solids that have no other joint, and so hide it from the count.
    return rigid > 1 && (sprung || rigid >= free_solids + grounded) ? (float)size : 0;
}

// Breadth first, which keeps the matrix's entries near its diagonal (Cuthill and McKee 1969).
static void add_mechanism(builder *b, u32 first_joint) {
    mechanism made = {.first_row = b->row_count};
    size_t length = 0;
    enqueue(b, first_joint, &length);
    for (size_t next = 0; next < length && b->widest <= MAX_COUPLED_ROWS; next++) {
        add_joint(b, b->queue[next]);
        for (int end = 0; end < 2; end++) {
            const u32 k = b->all->joint_items[b->queue[next]].solid[end];
            const body *on = k == THE_WORLD ? &(body){0} : &b->all->items[k];
            for (u32 n = 0; n < on->attachment_count; n++) {
                enqueue(b, b->all->attachment_items[on->first_attachment + n].joint, &length);
            }
        }
    }
    made.end_row = b->row_count;
    made.loop_size = loop_size_of(b, length);
    if (length > 0) {
        text_append(&b->mechanisms, &made, sizeof made);
        b->all->mechanism_count++;
    }
}

static shoal_status build(builder *b, shoal_error *error) {
    for (size_t k = 0; k < b->scene->solid_count; k++) {
        b->first_row_on[k] = NO_ROW;
    }
    for (u32 i = 0; i < b->all->joint_count; i++) {
        add_mechanism(b, i);
        if (b->widest > MAX_COUPLED_ROWS) {
            return FAIL(
                error, SHOAL_BAD_INPUT,
                "%s: its mechanism is too densely joined: over %d freedoms that joints take "
                "depend directly on each other",
                scene_place(b->scene, "joints.%u", i).text, MAX_COUPLED_ROWS);
        }
    }
    compute *c = b->all->base.world->compute;
    compute_fill_from(c, &b->all->rows, &b->rows);
    compute_fill_from(c, &b->all->mechanisms, &b->mechanisms);
    const size_t backing_bytes = (b->scene->solid_count + 1) * sizeof(backing);
    b->all->backings = compute_buffer(c, backing_bytes);
    engine_zero(b->all->base.world->engine, b->all->backings, backing_bytes);
    b->all->entries = compute_buffer(c, (b->entry_count + 1) * sizeof(float));
    return SHOAL_OK;
}

shoal_status mechanisms_create(body_set *all, shoal_error *error) {
    builder b = {.all = all, .scene = all->base.world->scene};
    b.first_row_on = calloc(b.scene->solid_count + 1, sizeof *b.first_row_on);
    b.queue = calloc(all->joint_count, sizeof *b.queue);
    b.queued = calloc(all->joint_count, sizeof *b.queued);
    const shoal_status status =
        b.first_row_on && b.queue && b.queued ? build(&b, error) : FAIL_NO_MEMORY(error);
    free(b.first_row_on);
    free(b.queue);
    free(b.queued);
    text_free(&b.rows);
    text_free(&b.mechanisms);
    return status;
}
