// The guard against leaks: whatever the pressure does, no particle's step carries it into a solid.
#include "kernels/models/fluid/coupling.cl"

// A particle's move in this step, as the guard has allowed it so far.
typedef struct passage {
    float3 velocity;
    float3 shift;    // a further move, which gives it no speed
    float3 tightest; // the normal of the face that leaves it the least to spare
    float least;     // the speed along that normal which keeps it clear
} passage;

INLINE passage free_passage(float3 velocity, float3 shift) {
    return (passage){velocity, shift, .least = -FLT_MAX};
}

// In a wedge, turning away from one face leads into the other. Then the particle stops short of the
// wedge's tip, or it would keep a speed toward it for ever, and drag the water along.
INLINE void stop_in_wedge(passage *way, face f, float3 face_velocity) {
    const float lacking = way->least - dot(way->velocity, way->tightest);
    if (lacking > 0) {
        const float3 back = across(way->tightest, f.normal);
        const float inward = max(dot(face_velocity - way->velocity, back), 0.0f);
        way->velocity += min(lacking, inward) / max(dot(back, back), 1e-6f) * back;
    }
}

// Takes from the velocity, and then from the shift, what would carry the particle too near a face
// in this step. The two stay apart, since a shift that is stopped must not become momentum. A
// particle that is too near already is shifted out.
INLINE void keep_clear_of(const fluid_constants *fluid, face f, float3 face_velocity, float dt,
                          passage *way) {
    const float room = f.distance - fluid->wall_clearance;
    const float least = dot(face_velocity, f.normal) - max(room, 0.0f) / dt;
    const float excess = least - dot(way->velocity, f.normal);
    if (excess > 0) {
        way->velocity += excess * f.normal;
        stop_in_wedge(way, f, face_velocity);
    }
    if (excess > way->least - dot(way->velocity, way->tightest)) {
        way->tightest = f.normal;
        way->least = least;
    }
    const float least_shift = room < 0 ? min(-room, fluid->spacing / 4) : min(excess, 0.0f) * dt;
    way->shift +=
        max(least_shift - dot(way->shift, f.normal), 0.0f) * (SHIFTING || room < 0) * f.normal;
}

INLINE void keep_out_of(const world *w, const fluid_constants *fluid, global const solid *s,
                        float3 position, float3 face_velocity, float dt, passage *way) {
    if (!(s->flags & SOLID_CONTAINER) && !has_shape(s, SOLID_MESH)) {
        keep_clear_of(fluid, nearest_face(s, w->distance_fields, position), face_velocity, dt, way);
        return;
    }
    // In a sharp corner, turning away from one face leads into another. The nearest comes last.
    const float3 p = to_own_frame(s, felt_from(w, fluid, s, position));
    const bool is_mesh = has_shape(s, SOLID_MESH);
    corner c;
    if (is_mesh) {
        find_mesh_faces(w, fluid, s, p, &c);
    }
#pragma unroll 1
    for (int k = (is_mesh ? 3 * c.count : face_count(fluid, s)) - 1; k >= 0; k--) {
        const face own = is_mesh ? c.faces[k % c.count] : nth_face(s, p, k);
        keep_clear_of(fluid, (face){to_world_axes(s, own.normal), own.distance}, face_velocity, dt,
                      way);
    }
}

// Coulomb's friction with a no-slip solid that has just given this kick.
INLINE float3 rubbed(global const solid *s, float3 position, float3 velocity, float3 kick,
                     float friction) {
    const float3 normal = unit_or(kick, 0);
    const float3 slip = across(
        velocity - solid_velocity(s, position) - to_world_axes(s, s->surface_velocity), normal);
    return velocity - min(friction * length(kick) / max(length(slip), 1e-30f), 1.0f) * slip;
}

INLINE void keep_out_of_solids(const world *w, const fluid_constants *fluid, float3 position,
                               float friction, float dt, passage *way) {
    // An earlier solid may turn the particle, and add its own speed.
    const float reach = fluid->spacing + length(way->velocity) * dt;
    FOR_EACH_SOLID_NEAR (k, w, position, reach) {
        global const solid *s = &w->solids[k];
        if (is_about_within(s, w->distance_fields, position,
                            SOLIDS_MOVE ? reach + s->top_speed * dt : reach)) {
            const float3 before = way->velocity;
            keep_out_of(w, fluid, s, position, solid_velocity(s, position), dt, way);
            if (friction > 0 && (s->flags & SOLID_NO_SLIP)) {
                way->velocity =
                    rubbed(s, position, way->velocity, way->velocity - before, friction);
            }
            if (SOLIDS_LOADED && (s->flags & SOLID_LOADED)) {
                // A particle that is kicked follows the solid fully, and so all its mass is added.
                const float3 kick = way->velocity - before;
                react(
                    w, fluid, k, LOAD_DIRECT, position, kick, 0,
                    FREE_SOLIDS && any(kick != 0)
                        ? added_mass_ratio_of(fluid, s, position, unit_or(kick, 0) / fluid->spacing)
                        : 0);
            }
        }
    }
}
