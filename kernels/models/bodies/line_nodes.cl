// What acts on each node of a line, other than its tension: inertia, weight, the water and the
// floor.
//
// All is taken at the end of the step, as in the backward Euler method. A node that shifts by u in
// the step then needs a force of `impedance` u - `load` from its two segments.
#include "kernels/core/environment.h"
#include "kernels/core/matrices.cl"
#include "kernels/models/bodies/line.h"
#include "kernels/models/bodies/rows.cl"

#define ADDED_MASS 1.0f      // of a cylinder that moves sideways, over the mass that it displaces
#define FLOOR_PENALTY 100.0f // the floor's stiffness, over that of all else on the node
#define FLOOR_RECOVERY 20.0f // 1/s; the rate at which an overlap is undone
#define CREEP 1e-4f          // m/s; friction grows in proportion to any slower slip

// The sine of the angle at which a line must leave a solid that it is tied to, until it is a radius
// clear. To lift a line at that angle takes its tension times the tangent, so the sine has to be
// well under 1. At 30 degrees the lift is under the tension, and the line is clear in a diameter.
#define LEAVING_SLOPE 0.5f

// A node and the segment before it, within a step.
typedef struct node_work {
    symmetric impedance;
    symmetric held; // the same with the floor's
    float3 load;
    float3 segment; // at the start
    float3 shift;
    float3 normal, floor_shift; // of the nearest floor
    float least_rise;           // along that normal; -INFINITY where there is no floor
    float friction, penalty;
    float compliance;
    float stretch, lagging; // at the start; and the part of it that takes no tension

    // Of the two eliminations.
    float tension, residual, coupling, inverse_axial_pivot;
    symmetric inverse_pivot;
    float3 direction, carried;
} node_work;
SHARED_SIZE(node_work, LINE_WORK_BYTES);

typedef struct cable {
    global const line *is;
    global line_node *nodes;
    global node_work *work;
    uint last; // the index of its far end
    float dt;
    bool settling; // before the start, without friction or drag
} cable;

// Morison's drag and added mass.
INLINE void load_node(const cable *c, float3 gravity, uint n) {
    global const line *is = c->is;
    global const line_node *node = &c->nodes[n];
    global node_work *work = &c->work[n];
    const float3 along = unit_or(work[0].segment + work[1].segment, 0);
    const symmetric axial = outer_square(along, 1);
    const symmetric normal = symmetric_sum(1, isotropic(1), -1, axial);
    const float3 flow = node->water.xyz - node->velocity;
    const float density = node->water.w, stirred = c->settling ? 0 : density;
    const symmetric mass =
        symmetric_sum(is->mass, isotropic(1), stirred * ADDED_MASS * is->volume, normal);
    const symmetric drag =
        symmetric_sum(stirred * is->normal_drag * length(applied(normal, flow)), normal,
                      stirred * is->axial_drag * fabs(dot(along, flow)), axial);
    work->impedance = symmetric_sum(1 / (c->dt * c->dt), mass, 1 / c->dt, drag);
    work->load = applied(mass, node->velocity) / c->dt + applied(drag, node->water.xyz) +
                 (is->mass - density * is->volume) * gravity;
}

INLINE float3 place_of(global const line_node *node) {
    return node->position + node->position_rest;
}

// Notes solid s for each node that has no nearer floor. A line keeps its radius clear of it, but
// near an end that is tied to the solid, or within it, only as much as it can have risen since.
INLINE void find_floor(const cable *c, global const solid *s, global const float *fields,
                       float friction) {
    const float piece = c->is->piece_length, radius = c->is->radius;
    float2 end_heights = radius;
#pragma unroll 1
    for (uint k = 0; k <= c->last; k++) {
        const uint n = k == 0 ? c->last : k - 1; // the ends first
        const float3 place = place_of(&c->nodes[n]);
        const float2 risen =
            end_heights + LEAVING_SLOPE * piece * (float2)(n - 0.5f, c->last - n - 0.5f);
        const float clearance = min(radius, min(risen.x, risen.y));
        if (!may_be_within(s, place, radius + piece + length(c->nodes[n].velocity) * c->dt) ||
            (k > 1 && clearance < 0)) {
            continue;
        }
        const face f = nearest_face(s, fields, place);
        const float gap = f.distance - clearance;
        const float3 moving = c->settling ? 0 : solid_velocity(s, place);
        const float share = gap > 0 || c->settling ? 1 : min(FLOOR_RECOVERY * c->dt, 1.0f);
        const float least_rise = dot(moving, f.normal) * c->dt - share * gap;
        global node_work *work = &c->work[n];
        if (k <= 1) {
            end_heights =
                k == 1 ? (float2)(f.distance, end_heights.y) : (float2)(radius, f.distance);
        } else if (least_rise > work->least_rise) {
            work->least_rise = least_rise;
            work->normal = f.normal;
            work->floor_shift = (moving + to_world_axes(s, s->surface_velocity)) * c->dt;
            work->friction = c->settling ? 0 : friction;
        }
    }
}

// Adds the floor to a node's impedance, and returns its load with the floor's. Coulomb's friction
// is a resistance of its force over the last slip. `springs` is the stiffness of the two segments.
INLINE float3 hold_node(const cable *c, uint n, float springs) {
    global const line_node *node = &c->nodes[n];
    global node_work *work = &c->work[n];
    work->held = work->impedance;
    work->penalty = 0;
    if (node->pressing == 0) {
        return work->load;
    }
    const float3 normal = work->normal;
    const float rubbing = work->friction * node->pressing / (max(node->slip, CREEP) * c->dt);
    const float firmness = FLOOR_PENALTY * (trace(BY_VALUE(work->impedance)) + springs);
    work->penalty = firmness + rubbing;
    work->held =
        symmetric_sum(1, symmetric_sum(1, BY_VALUE(work->impedance), rubbing, isotropic(1)), 1,
                      outer_square(normal, firmness));
    const float3 sliding = across(work->floor_shift, normal);
    return work->load + work->penalty * work->least_rise * normal + rubbing * sliding;
}

// After the node's shift has been found. Returns whether it has landed or lifted off.
INLINE bool press_floor(const cable *c, uint n) {
    global line_node *node = &c->nodes[n];
    global const node_work *work = &c->work[n];
    const bool pressed = node->pressing > 0;
    const float depth = work->least_rise - dot(work->shift, work->normal);
    const float3 slide = work->shift - work->floor_shift;
    node->pressing = depth > 0 ? max(work->penalty * depth, FLT_MIN) : 0;
    node->slip = length(across(slide, work->normal)) / c->dt;
    return pressed != (depth > 0);
}
