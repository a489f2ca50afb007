// Signed distances to solids: the one way in which flocks, fluids and sinks see them.
#include "kernels/core/vectors.cl"
#include "kernels/geometry/paddle.cl"
#include "kernels/geometry/solid.h"

// What the scene needs, from sim/geometry/solids.c. Nothing else is compiled.
#ifndef SOLID_SHAPES
#define SOLID_SHAPES 0xf // a bit for each solid_shape
#define SOLIDS_MOVE 1
#define SOLIDS_TURN 1
#define SOLIDS_REPEAT 1
#define MANY_SOLIDS 0
#define FIELD_KINDS (SOLID_EXTRUDED | SOLID_TILED)
#define SOLIDS_OFF_CENTER 1
#define JOINED_SOLIDS 1
#endif

INLINE bool has_shape(global const solid *s, solid_shape shape) {
    return SOLID_SHAPES == 1 << shape || ((SOLID_SHAPES >> shape & 1) && s->shape == shape);
}

// A piece of a solid's surface, as a point sees it. The vector comes first, since Mesa miscompiles
// loops that copy a struct with padding between its fields.
typedef struct face {
    float3 normal;  // away from the solid
    float distance; // negative within the solid
} face;

// From the nearest periodic image of the solid's centre.
INLINE float3 arm_to(global const solid *s, float3 position) {
    const float3 arm = position - s->pose.position;
    return SOLIDS_REPEAT ? arm - s->period * rint(arm * s->inverse_period) : arm;
}

INLINE float3 to_own_frame(global const solid *s, float3 position) {
    const float3 arm = arm_to(s, position);
    return SOLIDS_TURN ? rotated(reversed(s->pose.rotation), arm) : arm;
}

INLINE float3 to_world_axes(global const solid *s, float3 v) {
    return SOLIDS_TURN ? rotated(s->pose.rotation, v) : v;
}

// Of the solid's matter at a place, leaving out its surface_velocity.
INLINE float3 solid_velocity(global const solid *s, float3 position) {
    const float3 rigid =
        SOLIDS_MOVE ? s->pose.velocity + cross(s->pose.spin, arm_to(s, position)) : 0;
    return PADDLES ? rigid + paddles_motion(s, position, true) : rigid;
}

INLINE float3 solid_acceleration(global const solid *s, float3 position) {
    const float3 arm = arm_to(s, position), spin = s->pose.spin;
    const float3 rigid = SOLIDS_MOVE ? s->pose.acceleration + cross(s->pose.spin_rate, arm) +
                                           cross(spin, cross(spin, arm))
                                     : 0;
    return PADDLES ? rigid + paddles_motion(s, position, false) : rigid;
}

// A quick test: false only where the surface is further away than `reach`.
INLINE bool may_be_within(global const solid *s, float3 position, float reach) {
    const float3 beyond = fabs(arm_to(s, position)) - s->extent;
    return (s->flags & SOLID_CONTAINER) || largest_of(beyond) < reach;
}

// A bit for each of the 32 solids from `first` on that may come within `reach` in this step.
INLINE uint solids_near(const slab_index *index, global const uint *bits, uint count, uint first,
                        float3 position, float reach) {
    if (reach > index->reach) {
        return UINT_MAX >> (32 - min(count - first, 32u));
    }
    bits += first / 32 * 3 * SLABS;
    const int3 slab =
        convert_int3(clamp((position - index->low) * index->inverse_width, 0.0f, SLABS - 1.0f));
    return bits[slab.x] & bits[SLABS + slab.y] & bits[2 * SLABS + slab.z];
}

// Visits in order the indices of those solids at least. `w` is a world.
#if MANY_SOLIDS
#define FOR_EACH_SOLID_NEAR(k, w, position, reach)                                                 \
    for (uint first_ = 0; first_ < (w)->solid_count; first_ += 32)                                 \
        for (uint k, bits_ = solids_near(&(w)->slabs, (w)->slab_bits, (w)->solid_count, first_,    \
                                         position, reach);                                         \
             k = first_ + 31 - clz(bits_ & -bits_), bits_; bits_ &= bits_ - 1)
#else
#define FOR_EACH_SOLID_NEAR(k, w, position, reach) for (uint k = 0; k < (w)->solid_count; k++)
#endif

// ---- In the solid's own frame, and as if it were no container

// The nearer of two parallel faces, at `low` and `high` along a unit vector.
INLINE face slab_face(float along, float low, float high, float3 axis) {
    return low - along > along - high ? (face){-axis, low - along} : (face){axis, along - high};
}

INLINE face round_face(float3 offset, float radius, float3 any_normal) {
    const float3 normal = unit_or(offset, any_normal);
    return (face){normal, dot(offset, normal) - radius};
}

// Where two faces meet at a right angle, with the solid behind both.
INLINE face edge_of(face a, face b) {
    if (a.distance > 0 && b.distance > 0) {
        return round_face(a.distance * a.normal + b.distance * b.normal, 0, a.normal);
    }
    return a.distance > b.distance ? a : b;
}

// In place of a face of the domain's box, if it is this paddle's.
INLINE face bent_face(global const paddle *p, float3 position, face flat) {
    if (dot(flat.normal, p->inward) > -0.9f) {
        return flat;
    }
    const float4 there = paddle_at(p, position);
    const float cosine = rsqrt(1 + there.y * there.y);
    return (face){cosine * (there.y * p->up - p->inward),
                  cosine * (p->rest + there.x - dot(position, p->inward))};
}

// The nearer of the two across an axis.
INLINE face box_face(global const solid *s, float3 p, int axis) {
    face f = slab_face(component(p, axis), component(s->low, axis), component(s->high, axis),
                       unit_along(axis));
    for (int k = 0; k < PADDLES && (s->flags & SOLID_PADDLED); k++) {
        f = bent_face(paddles_of(s) + k, p, f);
    }
    return f;
}

INLINE void box_faces(global const solid *s, float3 p, face faces[3]) {
    faces[0] = box_face(s, p, 0), faces[1] = box_face(s, p, 1), faces[2] = box_face(s, p, 2);
}

// A round solid's centre of mass need not be its middle.
INLINE float3 from_middle(global const solid *s, float3 p) {
    return SOLIDS_OFF_CENTER ? p - s->middle : p;
}

INLINE face sphere_face(global const solid *s, float3 p) {
    return round_face(from_middle(s, p), s->radius, (float3)(0, 1, 0));
}

// The side, then the nearer cap.
INLINE void cylinder_faces(global const solid *s, float3 p, face faces[2]) {
    p = from_middle(s, p);
    const float along = dot(p, s->axis);
    const float3 sideways = unit_or((float3)(-s->axis.y, s->axis.x, 0), (float3)(1, 0, 0));
    faces[0] = round_face(p - along * s->axis, s->radius, sideways);
    faces[1] = slab_face(along, -s->half_length, s->half_length, s->axis);
}

// A container's faces look inward.
INLINE face facing_out(global const solid *s, face f) {
    return s->flags & SOLID_CONTAINER ? (face){-f.normal, -f.distance} : f;
}

// ---- Meshes, in their own frame. A container's field looks inward already.

#if defined(LANES) && LANES == 1 // a GPU is short of registers
#define CORNERS_AT_ONCE 1
#else
#define CORNERS_AT_ONCE 8
#endif

typedef struct field_place {
    global const field_node *first; // of its cell
    float3 share;                   // of the way across the cell
    float cell;
    int row, layer;
} field_place;

INLINE bool has_field(global const solid *s, solid_flag kind) {
    return FIELD_KINDS & kind && s->flags & kind;
}

// The nearer end of an extruded shape.
INLINE face end_face(global const solid *s, float3 p) {
    return slab_face(p.z, s->low.z, s->high.z, (float3)(0, 0, 1));
}

INLINE field_place place_among(global const field_node *first, int3 nodes, float cell, float3 cells,
                               bool is_flat) {
    cells.z = is_flat ? 0 : cells.z;
    const int3 node = max(min(convert_int3(cells), nodes - 2), 0);
    const int row = nodes.x, layer = is_flat ? 0 : nodes.x * nodes.y;
    return (field_place){first + node.x + node.y * row + node.z * layer,
                         cells - convert_float3(node), cell, row, layer};
}

INLINE field_place field_place_of(global const solid *s, global const float *fields, float3 p) {
    global const field_node *all = (global const field_node *)fields, *own = all + s->field_start;
    const field_place at = place_among(own, s->field_nodes, s->field_cell,
                                       (p - s->low) / s->field_cell, has_field(s, SOLID_EXTRUDED));
    global const uint *tiles = (global const uint *)(own + s->field_nodes.x * s->field_nodes.y);
    if (has_field(s, SOLID_TILED) && tiles[at.first - own]) {
        return place_among(all + tiles[at.first - own], (int3)(TILE_NODES, TILE_NODES, 1),
                           s->field_cell / TILE_CELLS, at.share * TILE_CELLS, true);
    }
    return at;
}

// The finest of a mesh's field.
INLINE float finest_cell(global const solid *s) {
    return has_field(s, SOLID_TILED) ? s->field_cell / TILE_CELLS : s->field_cell;
}

INLINE field_node node_of_corner(const field_place *at, int k) {
    const uint4 words =
        ((global const uint4 *)at->first)[(k & 1) + (k >> 1 & 1) * at->row + (k >> 2) * at->layer];
    return (field_node){as_float(words.x), words.y, words.z, words.w};
}

// Its normal, and its bulge over FIELD_BULGE cells.
INLINE float4 unpacked(field_node node) {
    return convert_float4(as_short4((uint2)(node.normal_xy, node.normal_z_bulge))) *
           (1.0f / FIELD_ONE);
}

// From corner k to the place, in cells.
INLINE float3 from_corner(const field_place *at, int k) {
    return at->share - (float3)(k & 1, k >> 1 & 1, k >> 2);
}

// What corner k of the cell says of the place, and how much that counts. A plane that has the
// place behind it may be the far side of a thin wall, so it counts only where all do.
INLINE face face_of_corner(const field_place *at, int k, float *weight) {
    const field_node node = node_of_corner(at, k);
    const float3 normal = unpacked(node).xyz, offset = from_corner(at, k);
    const float3 nearness = 1.001f - fabs(offset);
    const float distance = node.distance + at->cell * dot(normal, offset);
    *weight =
        nearness.x * nearness.y * nearness.z * dot(normal, normal) * (distance > 0 ? 1 : 1e-3f);
    return (face){normal, distance};
}

// Blends the planes that agree with the nearest corner's, so that creases stay sharp. Beyond the
// field, the nearest point of the surface is taken to be that of the field's edge.
OUT_OF_LINE face nearest_mesh_face(global const solid *s, global const float *fields, float3 p) {
    const float3 within = clamp(p, s->low, s->high);
    const float3 beyond =
        (float3)(p.xy - within.xy, has_field(s, SOLID_EXTRUDED) ? 0 : p.z - within.z);
    const field_place at = field_place_of(s, fields, within);
    float3 leader = 0;
    float weight, best = 0, total = 1e-30f;
#pragma unroll CORNERS_AT_ONCE
    for (int k = 0; k < 1 << DIMENSIONS; k++) {
        const float3 normal = face_of_corner(&at, k, &weight).normal;
        leader = weight > best ? normal : leader;
        best = max(best, weight);
    }
    face sum = {(float3)0, 0};
#pragma unroll CORNERS_AT_ONCE
    for (int k = 0; k < 1 << DIMENSIONS; k++) {
        const face one = face_of_corner(&at, k, &weight);
        weight *= clamp(4 * dot(one.normal, leader) - 2, 0.0f, 1.0f);
        sum.distance += weight * one.distance;
        sum.normal += weight * one.normal;
        total += weight;
    }
    face f = {unit_or(sum.normal / total, (float3)(0, 1, 0)), sum.distance / total};
    if (dot(beyond, beyond) > 0) {
        const face outside = facing_out(s, f);
        if (outside.distance > 0) {
            f = facing_out(
                s, round_face(outside.distance * outside.normal + beyond, 0, outside.normal));
        }
    }
    return has_field(s, SOLID_EXTRUDED) ? facing_out(s, edge_of(facing_out(s, f), end_face(s, p)))
                                        : f;
}

// Less than the distance, from one node.
INLINE float least_mesh_distance(global const solid *s, global const float *fields, float3 p) {
    const field_place at = field_place_of(s, fields, clamp(p, s->low, s->high));
    float least = at.first->distance - 2 * at.cell;
    if (has_field(s, SOLID_TILED) && at.cell == s->field_cell && at.first->distance > 0) {
        least = max(least, TILE_MARGIN * at.cell);
    }
    if (has_field(s, SOLID_EXTRUDED)) {
        const float end = end_face(s, p).distance;
        least = s->flags & SOLID_CONTAINER ? min(least, -end) : max(least, end);
    }
    return least;
}

// ---- Any shape

INLINE face own_nearest_face(global const solid *s, global const float *fields, float3 p) {
    face faces[3];
    if (has_shape(s, SOLID_MESH)) {
        return nearest_mesh_face(s, fields, p);
    }
    if (has_shape(s, SOLID_SPHERE)) {
        return facing_out(s, sphere_face(s, p));
    }
    if (has_shape(s, SOLID_CYLINDER)) {
        cylinder_faces(s, p, faces);
        return facing_out(s, edge_of(faces[0], faces[1]));
    }
    box_faces(s, p, faces);
    return facing_out(s, edge_of(edge_of(faces[0], faces[1]), faces[2]));
}

INLINE face nearest_face(global const solid *s, global const float *fields, float3 position) {
    const face own = own_nearest_face(s, fields, to_own_frame(s, position));
    return (face){to_world_axes(s, own.normal), own.distance};
}

// Like may_be_within, but wrong far less often.
INLINE bool is_about_within(global const solid *s, global const float *fields, float3 position,
                            float reach) {
    if (!may_be_within(s, position, reach)) {
        return false;
    }
    const float3 p = to_own_frame(s, position);
    return (has_shape(s, SOLID_MESH) ? least_mesh_distance(s, fields, p)
                                     : own_nearest_face(s, fields, p).distance) < reach;
}
