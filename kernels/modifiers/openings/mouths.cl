// What openings do to the particles in front of them, within the solver's own passes.
#include "kernels/models/fluid/ambient.cl"
#include "kernels/modifiers/openings/opening.h"

#define HELD_DEPTH 1.5f // spacings; a particle leaves room for the next before it is let go
#define STRAIGHTENING 5 // per spacing of the way in, the rate at which it loses sideways speed

// A place as an opening sees it.
typedef struct mouth_place {
    float2 across; // from its corner
    float depth;   // in front of the side
    float within;  // its rim
} mouth_place;

INLINE mouth_place place_at(global const opening *o, float3 position) {
    const float3 offset = position - o->corner;
    const float2 across = (float2)(dot(offset, o->across[0]), dot(offset, o->across[1]));
    const float2 within = min(across - o->low, o->high - across);
    return (mouth_place){across, dot(offset, o->inward), min(within.x, within.y)};
}

// Visits the openings, unless the place is far from all.
#define FOR_EACH_OPENING_NEAR(k, w, position)                                                      \
    for (uint k = is_calm(w, position) ? UINT_MAX : 0; k < (w)->mouths.count; k++)

INLINE bool is_calm(const world *w, float3 position) {
    const float3 room = min(position - w->mouths.calm_low, w->mouths.calm_high - position);
    return min(min(room.x, room.y), room.z) > 0;
}

INLINE float opened_at(const world *w, mouth_place at) {
    return ramp(at.within, 0, w->mouths.spacing / 2);
}

INLINE bool is_of_gas(global const opening *o) {
    return GASES && o->is_gas;
}

INLINE float mass_share_beyond(global const opening *o) {
    return MIXTURE ? o->mass_share : 1;
}

// Under gravity, there is air above the level.
INLINE float pressure_under(const world *w, uint k, float3 position) {
    global const opening *o = &w->openings[k];
    const float pressure =
        w->opening_states[k].head - w->mouths.weight * dot(w->mouths.up, position);
    return mass_share_beyond(o) *
           (w->mouths.weight > 0 && !is_of_gas(o) ? max(pressure, 0.0f) : pressure);
}

INLINE bool has_void_beyond(const world *w, uint k, float3 position) {
    return pressure_under(w, k, position) == 0 && !w->mouths.flooded && !is_of_gas(&w->openings[k]);
}

// Within the rim, the wall draws back out of the kernel's reach. A gas would pour into the void.
INLINE float3 past_the_wall(const world *w, const fluid_constants *fluid, float3 position) {
    float3 moved = position;
    FOR_EACH_OPENING_NEAR(k, w, position) {
        const mouth_place at = place_at(&w->openings[k], position);
        if (!is_gas(fluid) || !has_void_beyond(w, k, position)) {
            moved +=
                opened_at(w, at) * max(w->mouths.reach - at.depth, 0.0f) * w->openings[k].inward;
        }
    }
    return moved;
}

// That of the nearest opening, unless there is air beyond it.
INLINE ambient water_beyond(const world *w, float3 position) {
    const float spacing = w->mouths.spacing;
    ambient nearest = {0};
    float least = INFINITY;
    FOR_EACH_OPENING_NEAR(k, w, position) {
        const mouth_place at = place_at(&w->openings[k], position);
        const float share = ramp(w->mouths.reach - fabs(at.depth), -spacing / 2, spacing / 2) *
                            ramp(at.within, -2 * spacing, -spacing);
        const float distance = at.depth + max(-at.within, 0.0f);
        const float pressure = pressure_under(w, k, position);
        const bool is_gas = is_of_gas(&w->openings[k]);
        const float weight = mass_share_beyond(&w->openings[k]) * w->mouths.weight;
        if (share > 0 && distance < least && !has_void_beyond(w, k, position)) {
            least = distance;
            nearest = (ambient){pressure > 0 || is_gas ? -weight * w->mouths.up : 0,
                                w->openings[k].inward,
                                pressure,
                                opened_at(w, at),
                                at.depth,
                                share,
                                w->openings[k].material,
                                is_gas,
                                SETS_FLOW(w->openings[k].kind)};
        }
    }
    return nearest;
}

INLINE uint tube_at(global const opening *o, float2 across) {
    const float2 last = (float2)(o->tubes[0], o->tubes[1]) - 1;
    const uint2 place = convert_uint2(clamp(across / o->tube_size, (float2)0, last));
    return o->first_tube + place.x + place.y * o->tubes[0];
}

// At the rim, a particle feels either the wall or the opening, though its kernel has some of each
// before it. This is the relative rate of compression that it misses, with a Gaussian for the
// kernel.
INLINE float inflow_at_rims(const world *w, const fluid_constants *fluid, particle self) {
    float rate = 0;
    FOR_EACH_OPENING_NEAR(k, w, self.position) {
        const mouth_place at = place_at(&w->openings[k], self.position);
        if (max(fabs(at.within), fabs(at.depth)) < w->mouths.reach) {
            const float sharpness = rsqrt(2 * fluid->kernel_variance);
            const float missed = (1 + erf(at.within * sharpness)) / 2 - opened_at(w, at);
            rate += missed * w->tube_states[tube_at(&w->openings[k], at.across)].speed * sharpness *
                    M_2_SQRTPI_F / 2 * exp(-pown(at.depth * sharpness, 2));
        }
    }
    return self.pressure > 0 || w->mouths.flooded ? rate
                                                  : max(rate, 0.0f); // a jet in air misses none
}

INLINE int as_sum(float value) {
    return (int)(clamp(value, -64.0f, 64.0f) * SUM_ONE);
}

// The weights of a tube's particles add up to 1, wherever its layers lie.
INLINE void report_to_tube(const world *w, global tube_sums *sums, float depth, float speed,
                           float excess) {
    const float weight = 1 - fabs(depth / w->mouths.spacing - 1);
    if (weight > 0 && team_member() == 0) {
        atomic_add(&sums->weight, as_sum(weight));
        atomic_add(&sums->speed, as_sum(weight * speed / w->mouths.speed_unit));
        atomic_add(&sums->head, as_sum(weight * excess / w->mouths.head_unit));
        atomic_max(&sums->nearness, as_sum(2 - depth / w->mouths.spacing));
    }
}

// Where the flow is set, the first layer moves in or out with its tube. Along the side it is free,
// so that its surface can rise and fall, but water that comes in soon takes the set direction.
INLINE particle held_by_openings(const world *w, const fluid_constants *fluid, particle self,
                                 float dt) {
    FOR_EACH_OPENING_NEAR(k, w, self.position) {
        global const opening *o = &w->openings[k];
        const mouth_place at = place_at(o, self.position);
        if (at.within < 0 || fabs(at.depth) > w->mouths.reach) {
            continue;
        }
        const uint index = tube_at(o, at.across);
        const bool is_held = SETS_FLOW(o->kind) && at.depth < HELD_DEPTH * fluid->spacing;
        if (IS_LIQUID(self) == is_of_gas(o)) {
            if (is_held && is_of_gas(o)) { // a liquid does not drain against the gas's flow
                const float least = min(w->tube_states[index].speed, 0.0f);
                self.velocity += max(least - dot(self.velocity, o->inward), 0.0f) * o->inward;
            }
            continue;
        }
        if (is_held) {
            const tube_state own = w->tube_states[index];
            const float share = clamp(STRAIGHTENING * own.speed * dt / fluid->spacing, 0.0f, 1.0f);
            self.velocity += share * (own.profile * w->opening_states[k].velocity - self.velocity);
            self.velocity += (own.speed - dot(self.velocity, o->inward)) * o->inward;
        } else if (!SETS_FLOW(o->kind)) {
            global const opening_state *state = &w->opening_states[k];
            const float lead =
                dot(self.velocity, o->inward) - state->speed - w->tube_states[index].mean_lead;
            const float weight = max(1 - fabs(at.depth / fluid->spacing - 1), 0.0f);
            // Where no wave can pass, the water beyond does not move along the side either.
            const float3 sliding = state->level > o->top ? across(self.velocity, o->inward) : 0;
            self.velocity -=
                weight * state->celerity * dt / fluid->spacing * (lead * o->inward + sliding);
        }
        const float speed = dot(self.velocity, o->inward);
        const float head = self.pressure / mass_share_beyond(o) +
                           w->mouths.weight * dot(w->mouths.up, self.position);
        report_to_tube(w, &w->sums_of_tubes[index], at.depth + speed * dt, speed,
                       head - w->opening_states[k].head);
    }
    return self;
}

// The highest id goes first, since the order in memory differs with the number of ranks.
INLINE void claim_exit(const world *w, global tube_sums *tube, uint i) {
    const uint id = sorted_particle(w, i).id;
    for (uint held = 0, found; held == 0 || sorted_particle(w, held - 1).id < id; held = found) {
        if ((found = atomic_cmpxchg(&tube->leaver, held, i + 1)) == held) {
            break;
        }
    }
    if (RANKS) {
        atomic_max(&tube->leaver_id, id);
    }
}

// A tube takes one particle in a step, which is more than can arrive on average.
INLINE void note_leaver(const world *w, uint i, float3 end) {
    FOR_EACH_OPENING_NEAR(k, w, end) {
        const mouth_place at = place_at(&w->openings[k], end);
        if (at.depth < 0 && min(at.depth, at.within) > -w->mouths.reach) {
            claim_exit(w, &w->sums_of_tubes[tube_at(&w->openings[k], at.across)], i);
            return;
        }
    }
}
