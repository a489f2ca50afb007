// Water creeps between a free solid and a wall that it touches, where no particle fits. Without its
// pressure there, a light solid would be held on the floor.
//
// The film is hydrostatic, at the mean head of the water on the solid. Its force is what such a
// pressure would do on the whole solid, which is the buoyancy, less what it would do through the
// particles. Only the part along the film's normal is taken.
#include "kernels/geometry/loads.cl"
#include "kernels/models/fluid/walls.cl"

// A smaller solid has too few particles on it to tell the film's pressure from their own blows.
INLINE bool may_have_film(const fluid_constants *fluid, global const solid *s) {
    return fluid->films && (s->flags & SOLID_FREE) && s->bounding_radius > 2.5f * fluid->spacing;
}

#define FILM_WIDTH 1.5f // spacings; particles enter any wider gap

// The normal of what solid k lies on, times how surely a particle is at the rim of the film there.
INLINE float3 film_normal_at(const world *w, const fluid_constants *fluid, uint k,
                             float3 position) {
    const face own = nearest_face(&w->solids[k], w->distance_fields, position);
    const float3 foot = position - own.distance * own.normal;
    float3 sum = 0;
    FOR_EACH_SOLID_NEAR (other, w, foot, fluid->radius) {
        if (!(w->solids[other].flags & SOLID_FREE) && is_felt(w, fluid, &w->solids[other], foot)) {
            const face f = nearest_face(&w->solids[other], w->distance_fields, foot);
            const float width = max(f.distance, own.distance) / fluid->spacing;
            sum += clamp(1 + 2 * (FILM_WIDTH - width), 0.0f, 1.0f) * f.normal;
        }
    }
    return sum;
}

// Adds a particle to the sums from which the next step has solid k's film.
INLINE void report_film(const world *w, const fluid_constants *fluid, uint k, const walls *share,
                        float3 normal, particle self) {
    global const solid *s = &w->solids[k];
    const float head = self.pressure / fluid->rest_density -
                       dot(fluid->hydrostatic_gravity, arm_to(s, self.position));
    const float area = length(share->is.push) * fluid->spacing;
    if ((any(normal != 0) || any(s->film.xyz != 0)) && team_member() == 0) {
        // No blow reaches into the film.
        const float scaled =
            clamp(head / (fluid->expected_speed * fluid->expected_speed), -1.0f, 1.0f);
        add_load(&w->loads[k], LOAD_FILM, (float8)(normal, area * scaled, area, 0, 0, 0));
    }
}

// A particle's two parts in the film's force, as accelerations of its own that the solid answers.
typedef struct film_share {
    float3 unpressed;   // at the particle
    float3 buoyed, via; // at the centre of the water that the particle's piece of surface encloses
} film_share;

// As far as the particle is `within` the film, the film bears on the solid in its place.
INLINE film_share film_share_of(const fluid_constants *fluid, global const solid *s,
                                const walls *share, particle self, float within) {
    const float3 position = self.position;
    const float3 gravity = fluid->hydrostatic_gravity, arm = arm_to(s, position);
    const float head =
        mix(s->film.w + dot(gravity, arm), self.pressure / fluid->rest_density, within);
    const float3 pressed =
        2 * head * share->is.push - applied(share->is.across, gravity) - share->is.along * gravity;

    // The volume under water, by the divergence theorem along the level directions.
    const float3 down = unit_or(gravity, 0), level = across(arm, down);
    const float steep = 1 - pown(dot(unit_or(share->is.push, 0), down), 2);
    const float volume =
        2 * (dot(share->is.push, level) - steep * share->is.along) / (DIMENSIONS - 1);

    const float3 normal = s->film.xyz;
    return (film_share){-dot(pressed, normal) * normal, volume * dot(gravity, normal) * normal,
                        position - level / DIMENSIONS};
}
