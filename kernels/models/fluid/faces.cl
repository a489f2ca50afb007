// The faces of solids that a particle of the fluid is near, and what they hide from it.
#include "kernels/geometry/distance.cl"
#include "kernels/models/fluid/materials.cl"

// The faces of a mesh around a point, in its own frame, with normals that point into the fluid.
typedef struct corner {
    face faces[3];
    int count;
} corner;

// A distance field shows only the nearest face. Stepping away from it reveals the next, if any.
INLINE void find_mesh_faces(const world *w, const fluid_constants *fluid, global const solid *s,
                            float3 point, corner *c) {
    float3 from = point;
#pragma unroll 1
    for (c->count = 0; c->count < DIMENSIONS; c->count++) {
        face found = nearest_mesh_face(s, w->distance_fields, from);
        if (c->count > 0 && (found.distance > 0.9f * fluid->radius ||
                             dot(found.normal, c->faces[c->count - 1].normal) > 0.8f ||
                             dot(found.normal, c->faces[0].normal) > 0.8f ||
                             found.distance < dot(found.normal, from - point) +
                                                  c->faces[0].distance - finest_cell(s))) {
            break;
        }
        const float3 onward = from + (fluid->radius - found.distance) * found.normal;
        found.distance -= dot(found.normal, from - point);
        c->faces[c->count] = found;
        from = onward;
    }
}

// Of a solid that is no mesh. In a narrow container the far sides count too.
INLINE int face_count(const fluid_constants *fluid, global const solid *s) {
    if (!has_shape(s, SOLID_BOX)) {
        return has_shape(s, SOLID_CYLINDER) ? 2 : 1;
    }
    const float3 width = s->high - s->low;
    const float least = min(min(width.x, width.y), DIMENSIONS == 3 ? width.z : width.y);
    return (s->flags & SOLID_CONTAINER) && least < 2 * fluid->radius ? 2 * DIMENSIONS : DIMENSIONS;
}

// One of those, as in `corner`. A GPU would keep an array of them in memory.
INLINE face nth_face(global const solid *s, float3 p, int k) {
    if (has_shape(s, SOLID_BOX)) {
        const int axis = k < DIMENSIONS ? k : k - DIMENSIONS;
        const face near = box_face(s, p, axis);
        const face far = {-near.normal, -component(s->high - s->low, axis) - near.distance};
        return facing_out(s, k < DIMENSIONS ? near : far);
    }
    if (has_shape(s, SOLID_CYLINDER)) {
        face faces[2];
        cylinder_faces(s, p, faces);
        return facing_out(s, k == 0 ? faces[0] : faces[1]);
    }
    return facing_out(s, sphere_face(s, p));
}

// Hook: where a container has a hole, it is felt as from a place further in, which this returns.
#define DECLARE(function)                                                                          \
    INLINE float3 function(const world *w, const fluid_constants *fluid, float3 position);
HOOK_APERTURES(DECLARE)
#undef DECLARE

INLINE float3 felt_from(const world *w, const fluid_constants *fluid, global const solid *s,
                        float3 position) {
#define CALL(function)                                                                             \
    position = s->flags & SOLID_CONTAINER ? function(w, fluid, position) : position;
    HOOK_APERTURES(CALL)
#undef CALL
    return position;
}

INLINE bool is_felt(const world *w, const fluid_constants *fluid, global const solid *s,
                    float3 position) {
    return is_about_within(s, w->distance_fields, position, fluid->radius);
}

#define FOR_EACH_SOLID_FELT(k, w, fluid, position)                                                 \
    FOR_EACH_SOLID_NEAR (k, w, position, (fluid)->radius)                                          \
        if (is_felt(w, fluid, &(w)->solids[k], position))

// Whether the fluid can be just behind a face of a mesh, against another that looks the other way.
INLINE bool has_far_side(const world *w, const fluid_constants *fluid, global const solid *s,
                         float3 position, face f) {
    const float depth = f.distance + max(THIN_WALL * fluid->spacing, finest_cell(s));
    const float3 behind = position - depth * f.normal;
    const face far = nearest_face(s, w->distance_fields, behind);
    global const solid *walls = &w->solids[w->solid_count - 1];
    const float3 in_domain = to_own_frame(walls, behind);
    return far.distance > 0 && dot(far.normal, f.normal) < FACING_AWAY &&
           all(in_domain > walls->low) && all(in_domain < walls->high);
}

// A mesh may be thin in parts only, as a plate on a bed is, and then its other faces hide nothing.
INLINE face thin_face_of(const world *w, const fluid_constants *fluid, global const solid *s,
                         float3 position) {
    if (!has_shape(s, SOLID_MESH)) {
        return nearest_face(s, w->distance_fields, position);
    }
    corner c;
    find_mesh_faces(w, fluid, s, to_own_frame(s, position), &c);
#pragma unroll 1
    for (int k = 0; k < c.count; k++) {
        const face f = {to_world_axes(s, c.faces[k].normal), c.faces[k].distance};
        float3 lift = 0; // off the other faces, which may go on behind this one
        for (int other = 0; other < c.count; other++) {
            const float3 normal = c.faces[other].normal;
            lift += max(fluid->radius - c.faces[other].distance, 0.0f) *
                    (normal - dot(normal, c.faces[k].normal) * c.faces[k].normal);
        }
        if (has_far_side(w, fluid, s, position + to_world_axes(s, lift), f)) {
            return f;
        }
    }
    return (face){(float3)0, 0};
}

// The nearest thin wall. It stands for all that lies behind it, so the fluid there must not count
// too. A free solid hides nothing, since near its rim not every pair would agree, and momentum
// would be lost.
INLINE face screen_near(const world *w, const fluid_constants *fluid, float3 position) {
    face screen = {(float3)0, fluid->radius};
    if (THIN_SOLIDS) {
        FOR_EACH_SOLID_NEAR (k, w, position, fluid->radius) {
            global const solid *s = &w->solids[k];
            if ((s->flags & (SOLID_THIN | SOLID_FREE)) == SOLID_THIN &&
                is_felt(w, fluid, s, position)) {
                const face f = thin_face_of(w, fluid, s, position);
                screen = f.distance > 0 && f.distance < screen.distance ? f : screen;
            }
        }
    }
    return screen;
}

INLINE lane_mask unscreened(face screen, lane3 offset, lane_mask near) {
    return THIN_SOLIDS
               ? near & (lane3_dot_from((lane)screen.distance, lane3_of(screen.normal), offset) > 0)
               : near;
}

INLINE pair pair_seen(const fluid_constants *fluid, face screen, const neighbour *other) {
    return pair_of(fluid, other->offset, unscreened(screen, other->offset, other->near));
}
