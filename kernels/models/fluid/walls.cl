// The walls and solids around a particle, as the fluid feels them. The pressure behind them
// continues the fluid's, and the velocity there mirrors it.
#include "kernels/models/fluid/covers.cl"

// Steps by which the velocities in the continuity equation trail the positions.
#define LAG (INCOMPRESSIBLE ? 0 : 0.5f)

typedef struct walls {
    cover is;
    float3 velocity;          // of the one that fills the most
    float3 heave;             // `across` times their acceleration
    float3 friction_velocity; // friction times their velocity
    float3 gripping;          // the push of those that are no-slip
    float3 turning;           // their spin x that
    float push_velocity;      // push . their velocity
    float added_mass_ratio;   // of the lightest free solid
    uint count, loaded;       // of the solids; and of those that are SOLID_LOADED
} walls;

#define NO_WALLS ((walls){.count = 0})

INLINE walls joined_walls(walls a, walls b, const shares *of) {
    const float2 by = of->surface;
    const float3 pushes[2] = {by.x * a.is.push + applied(a.is.across, of->turn[0]),
                              by.y * b.is.push + applied(b.is.across, of->turn[1])};
    return (walls){
        .is = joined(a.is, b.is, of),
        .velocity = a.is.along > b.is.along ? a.velocity : b.velocity,
        .heave = by.x * a.heave + by.y * b.heave,
        .friction_velocity =
            max(by.x, 0.0f) * a.friction_velocity + max(by.y, 0.0f) * b.friction_velocity,
        .gripping = (a.is.friction > 0 ? by.x * a.gripping + pushes[0] - by.x * a.is.push : 0) +
                    (b.is.friction > 0 ? pushes[1] : 0),
        .turning = by.x * a.turning + by.y * b.turning,
        .push_velocity = by.x * a.push_velocity + dot(pushes[0] - by.x * a.is.push, a.velocity) +
                         dot(pushes[1], b.velocity),
        .added_mass_ratio = max(a.added_mass_ratio, b.added_mass_ratio),
        .count = a.count + b.count,
        .loaded = a.loaded + b.loaded,
    };
}

// Of one solid, as if there were no other.
INLINE walls walls_of(const world *w, const fluid_constants *fluid, global const wall_sums *table,
                      global const solid *s, float3 position) {
    cover is = cover_of(w, fluid, table, s, position);
    const float3 velocity = solid_velocity(s, position), normal = unit_or(is.push, 0);
    const float3 sliding = to_world_axes(s, s->surface_velocity);
    const bool grips = s->flags & SOLID_NO_SLIP, touches = is.along + dot(is.push, is.push) > 0;
    is.friction = grips ? is.friction : 0;
    return (walls){
        .is = is,
        .velocity = velocity,
        .heave = applied(is.across, solid_acceleration(s, position)),
        .friction_velocity = is.friction * (velocity + sliding - dot(sliding, normal) * normal),
        .gripping = grips ? is.push : 0,
        .turning = SOLIDS_TURN && grips ? cross(s->pose.spin, is.push) : 0,
        .push_velocity =
            dot(is.push, velocity - LAG * w->clock->dt * solid_acceleration(s, position)),
        .added_mass_ratio = FREE_SOLIDS ? s->response.added_mass_ratio : 0,
        .count = touches,
        .loaded = SOLIDS_LOADED && (s->flags & SOLID_LOADED) && touches,
    };
}

INLINE walls walls_around(const world *w, const fluid_constants *fluid,
                          global const wall_sums *table, float3 position) {
    walls all = NO_WALLS;
    FOR_EACH_SOLID_FELT (k, w, fluid, position) {
        const walls next = walls_of(w, fluid, table, &w->solids[k], position);
        if (all.count == 0) {
            all = next;
        } else if (next.count) {
            const shares of = union_of(fluid, all.is, next.is);
            all = joined_walls(all, next, &of);
        }
    }
    return all;
}

// Solid k's part of those.
INLINE walls share_of_walls(const world *w, const fluid_constants *fluid,
                            global const wall_sums *table, float3 position, uint wanted) {
    walls share = NO_WALLS;
    cover all = share.is;
    FOR_EACH_SOLID_FELT (k, w, fluid, position) {
        const walls next = walls_of(w, fluid, table, &w->solids[k], position);
        const shares of = unite(fluid, &all, next.is);
        share = joined_walls(share, k == wanted ? next : NO_WALLS, &of);
    }
    return share;
}

// ---- What they do

// The share of the kernel that they leave to the fluid. Its forces are divided by this, which is to
// continue them behind the walls (Ferrand et al. 2013).
INLINE float openness(const walls *near) {
    return max(1 - near->is.along, 0.25f);
}

// 0 in the first layer of particles, and 1 beyond the second.
INLINE float clear_of(const walls *near) {
    return max(1 - 10 * near->is.along, 0.0f);
}

// What the rise of pressure into the walls adds to its gradient, over the rest density. That rise
// carries the fluid's weight, and makes it follow the walls' acceleration.
INLINE float3 wall_weight(const fluid_constants *fluid, const walls *near) {
    return applied(near->is.across, fluid->hydrostatic_gravity) - near->heave;
}

// Artificial viscosity amounts to alpha c h / (4 (D + 2)), as it acts on half of the pairs.
INLINE float wall_viscosity(const fluid_constants *fluid) {
    return fluid->viscosity + fluid->approach_viscosity / (4 * (DIMENSIONS + 2));
}

// The acceleration by the friction of some walls.
INLINE float3 friction_by(const fluid_constants *fluid, const walls *some, float3 velocity) {
    return wall_viscosity(fluid) * (some->friction_velocity - some->is.friction * velocity);
}

// Morris's viscosity stands for the stress mu grad v, and the rest, mu (grad v)^T, comes with
// STRESSES. A no-slip wall has a part in each sum that is no load on the solid: without STRESSES
// that of its rotation, which the rest would cancel, and with them that of its curvature.
INLINE float3 wall_friction(const fluid_constants *fluid, const walls *near, float3 velocity) {
    float3 unloaded = 0;
    if (LAMINAR && STRESSES && near->is.friction > 0) {
        const float3 slip = velocity - near->friction_velocity / near->is.friction;
        const float3 normal = unit_or(near->is.push, 0);
        const float3 bent = applied(near->is.across, across(slip, normal));
        unloaded = bent / (2 * fluid->kernel_variance); // the particle's half; the wall's is 0
    } else if (LAMINAR && SOLIDS_TURN && !STRESSES) {
        unloaded = near->turning;
    }
    return friction_by(fluid, near, velocity) - 2 * fluid->viscosity * unloaded;
}
