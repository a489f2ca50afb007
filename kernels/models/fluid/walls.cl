// Walls and solids, as the fluid feels them.
//
// A wall stands for the particles that would lie behind it: their pressure continues the fluid's,
// as in Adami, Hu and Adams (2012), and their velocity mirrors it. Their sums depend on the
// distance alone and come from a table, so there are no wall particles. Faces that meet combine as
// if the kernel were a product of one factor for each.
#include "kernels/geometry/distance.cl"
#include "kernels/models/fluid/pairs.cl"

enum { MAX_FACES = 6 };

// The faces of one solid around a point, in its own frame, with normals that point into the fluid.
typedef struct corner {
    face faces[MAX_FACES];
    int count;
    float bulge;  // of a mesh's first face
    bool concave; // the solid is behind any of the faces; otherwise it is behind all of them
} corner;

// Its vectors come first, as in `face`.
typedef struct walls {
    float3 push;   // -(the gradient of their volume)
    float3 weight; // the part of gravity that a hydrostatic pressure in them carries
    float3 friction_velocity;
    float3 turning;            // their spin x push, at no-slip walls
    float friction;            // at no-slip walls, per viscosity
    float push_velocity;       // push . their velocity
    float open;                // the share of the kernel that no wall fills
    float position_divergence; // the walls' part of it, over the dimensions
    float doubt;               // how much that may lack where solids meet
    float added_mass_ratio;    // of the lightest free solid
    bool loaded;               // one of them is SOLID_LOADED
} walls;

#define NO_WALLS ((walls){.open = 1})

// A curved face fills as much of the kernel as a flat one that is a little further away.
INLINE face flattened(const fluid_constants *fluid, face round, float radius, int curved_axes) {
    round.distance += curved_axes * fluid->kernel_variance / 2 /
                      max(radius + round.distance, fluid->smoothing_length);
    return round;
}

// A distance field shows only the nearest face. Stepping away from it reveals the next, if any.
INLINE void find_mesh_faces(const world *w, const fluid_constants *fluid, global const solid *s,
                            float3 point, corner *c) {
    float3 from = point;
#pragma unroll 1
    for (c->count = 0; c->count < DIMENSIONS; c->count++) {
        const mesh_sample sample = sample_mesh(s, w->distance_fields, from);
        face found = sample.face;
        if (c->count == 0) {
            c->bulge = sample.bulge;
        } else if (found.distance > 0.9f * fluid->radius ||
                   dot(found.normal, c->faces[c->count - 1].normal) > 0.8f ||
                   dot(found.normal, c->faces[0].normal) > 0.8f ||
                   found.distance <
                       dot(found.normal, from - point) + c->faces[0].distance - s->field_cell) {
            break;
        }
        const float3 onward = from + (fluid->radius - found.distance) * found.normal;
        found.distance -= dot(found.normal, from - point);
        c->faces[c->count] = found;
        from = onward;
    }
}

INLINE corner corner_of(const world *w, const fluid_constants *fluid, global const solid *s,
                        float3 position) {
    const float3 p = to_own_frame(s, position);
    corner c;
    c.bulge = 0;
    c.concave = (s->flags & SOLID_CONTAINER) || has_shape(s, SOLID_MESH);
    if (has_shape(s, SOLID_MESH)) {
        find_mesh_faces(w, fluid, s, p, &c);
        return c;
    }
    if (has_shape(s, SOLID_BOX)) {
        box_faces(s, p, c.faces);
        c.count = DIMENSIONS;
        // In a narrow container the far sides count too.
        const float widths[3] = {s->high.x - s->low.x, s->high.y - s->low.y, s->high.z - s->low.z};
        for (int axis = 0; axis < DIMENSIONS && c.concave; axis++) {
            if (widths[axis] < 2 * fluid->radius) {
                c.faces[c.count++] =
                    (face){-c.faces[axis].normal, -widths[axis] - c.faces[axis].distance};
            }
        }
    } else if (has_shape(s, SOLID_CYLINDER)) {
        cylinder_faces(s, p, c.faces);
        c.faces[0] = flattened(fluid, c.faces[0], s->radius, DIMENSIONS - 2);
        c.count = 2;
    } else {
        c.faces[0] = flattened(fluid, round_face(p, s->radius, (float3)(0, 1, 0)), s->radius,
                               DIMENSIONS - 1);
        c.count = 1;
    }
    for (int k = 0; k < c.count; k++) {
        c.faces[k] = facing_out(s, c.faces[k]);
    }
    return c;
}

INLINE wall_sums sums_at(global const wall_sums *table, const fluid_constants *fluid,
                         float distance) {
    const float place =
        clamp(distance * fluid->inverse_radius, -1.0f, 0.9999f) * (WALL_TABLE_ROWS / 2) +
        WALL_TABLE_ROWS / 2;
    const int row = (int)place;
    global const float4 *rows = (global const float4 *)table; // Mesa miscompiles vload4 here
    const float4 sums = rows[row] + (place - row) * (rows[row + 1] - rows[row]);
    return (wall_sums){sums.x, sums.y, sums.z, sums.w};
}

INLINE bool is_felt(const world *w, const fluid_constants *fluid, global const solid *s,
                    float3 position) {
    return is_about_within(s, w->distance_fields, position, fluid->radius);
}

// Of one solid, as if there were no other.
INLINE walls walls_of(const world *w, const fluid_constants *fluid, global const wall_sums *table,
                      global const solid *s, float3 position) {
    const corner c = corner_of(w, fluid, s, position);
    float volume = 1, along = 1; // products over the faces: of what is open, or of what is filled
    float3 push = 0, carried = 0;
    float across = 0, friction = 0;
    const float3 gravity = fluid->hydrostatic_gravity;
    for (int k = 0; k < c.count; k++) {
        const wall_sums sums = sums_at(table, fluid, c.faces[k].distance + (k ? 0 : c.bulge));
        const float3 normal = to_world_axes(s, c.faces[k].normal);
        const float factor = c.concave ? 1 - sums.along : sums.along;
        // Each term ends up times the other faces' factors.
        push = push * factor + along * sums.slope * normal;
        carried = carried * factor + along * sums.across * dot(gravity, normal) * normal;
        across = across * factor + along * sums.across;
        friction =
            friction * factor +
            along * sums.slope / max(fabs(c.faces[k].distance), WALL_CLEARANCE * fluid->spacing);
        along *= factor;
        volume *= c.concave ? 1 - sums.volume : sums.volume;
    }
    const float filled = c.concave ? 1 - along : along;
    const float3 velocity = solid_velocity(s, position), normal = unit_or(push, 0);
    const float3 sliding = to_world_axes(s, s->surface_velocity);
    if (SOLIDS_MOVE) { // the fluid follows a wall's acceleration only along its normal
        carried -= (filled + across) * dot(solid_acceleration(s, position), normal) * normal;
    }
    friction = s->flags & SOLID_NO_SLIP ? 2 * friction : 0;
    return (walls){
        .open = max(c.concave ? volume : 1 - volume, 0.05f),
        .position_divergence = filled + across / DIMENSIONS,
        .push = push,
        .push_velocity = dot(push, velocity),
        .weight = filled * gravity + carried,
        .friction = friction,
        .friction_velocity = friction * (velocity + sliding - dot(sliding, normal) * normal),
        .turning =
            LAMINAR && SOLIDS_TURN && s->flags & SOLID_NO_SLIP ? cross(s->pose.spin, push) : 0,
        .added_mass_ratio = FREE_SOLIDS ? s->response.added_mass_ratio : 0,
        .loaded = SOLIDS_LOADED && (s->flags & SOLID_LOADED) && fabs(filled) + dot(push, push) > 0,
    };
}

// Where two solids overlap, each counts for the share that the other leaves open.
INLINE walls both_walls(walls a, walls b) {
    return (walls){
        .open = a.open * b.open,
        .position_divergence = a.position_divergence * b.open + b.position_divergence * a.open,
        .push = a.push * b.open + b.push * a.open,
        .push_velocity = a.push_velocity * b.open + b.push_velocity * a.open,
        .weight = a.weight * b.open + b.weight * a.open,
        .friction = a.friction * b.open + b.friction * a.open,
        .friction_velocity = a.friction_velocity * b.open + b.friction_velocity * a.open,
        .turning = a.turning * b.open + b.turning * a.open,
        .added_mass_ratio = max(a.added_mass_ratio, b.added_mass_ratio),
        .loaded = a.loaded || b.loaded,
        .doubt = a.doubt + b.doubt + a.position_divergence * (1 - b.open) +
                 b.position_divergence * (1 - a.open),
    };
}

INLINE walls walls_around(const world *w, const fluid_constants *fluid,
                          global const wall_sums *table, float3 position) {
    walls all = NO_WALLS;
    FOR_EACH_SOLID_NEAR (k, w, position, fluid->radius) {
        if (is_felt(w, fluid, &w->solids[k], position)) {
            all = both_walls(all, walls_of(w, fluid, table, &w->solids[k], position));
        }
    }
    return all;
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
                const face f = nearest_face(s, w->distance_fields, position);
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

// The relative rate at which the walls compress a particle. Its mirror image closes in as fast.
INLINE float wall_compression(float3 push, float push_velocity, float3 velocity) {
    return 2 * (push_velocity - dot(push, velocity));
}

// What some of the walls `near` do beyond passing on the particle's own pressure. They carry weight
// only where there is pressure, so that water falls freely beside them.
INLINE float3 support_by(const fluid_constants *fluid, const walls *some, const walls *near,
                         particle self, float dt) {
    // Under a ceiling, what they carry pulls toward them, and must not outdo the pressure's push.
    const float pull = dot(near->weight, near->push) / max(2 * dot(near->push, near->push), 1e-20f);
    const float head =
        fluid->rest_density * max(length(fluid->hydrostatic_gravity) * fluid->spacing / 4, pull);
    const float wet = CLOSED ? 1 : clamp(self.pressure / max(head, 1e-20f), 0.0f, 1.0f);
    // Artificial viscosity amounts to alpha c h / (4 (D + 2)), as it acts on half of the pairs.
    const float viscosity = fluid->viscosity + fluid->approach_viscosity / (4 * (DIMENSIONS + 2));
    return viscosity * (some->friction_velocity - some->friction * self.velocity) /
               (1 + viscosity * near->friction * dt * !LAMINAR) -
           wet * some->weight;
}

// Morris's viscosity stands for the stress mu grad v. At a wall that turns, it has a part that is
// there in rigid rotation too, and which the rest of the stress, mu (grad v)^T, cancels. So the
// fluid's sum needs that part, but it is no load on the solid.
INLINE float3 wall_support(const fluid_constants *fluid, const walls *near, particle self,
                           float dt) {
    const float3 support = support_by(fluid, near, near, self, dt);
    return LAMINAR && SOLIDS_TURN ? support - 2 * fluid->viscosity * near->turning : support;
}
