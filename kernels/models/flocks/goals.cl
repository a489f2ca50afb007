// What a Reynolds agent wants beyond its flock: waypoints, prey, and room from strangers and
// predators. Gains are accelerations in units of speed^2 / reach.
#include "kernels/models/flocks/mover.cl"

#define CHASE_GAIN 4.0f
#define FLEE_GAIN 8.0f
#define HOMING_GAIN 3.0f

// Adds unit(x_i - x_j) (1 - r / radius) for those of `among` with 0 < r < radius.
INLINE void add_separation(lane3 *push, lane_mask among, const neighbour *other, float radius) {
    const lane_mask too_close =
        among & (other->distance_squared < radius * radius) & (other->distance_squared > 0);
    const float inverse_radius = quick_recip(radius);
    if (any_lane(too_close)) {
        add_scaled(push, too_close, other->offset,
                   inverse_radius - quick_rsqrt(other->distance_squared));
    }
}

// Moves on from a waypoint that is reached, and gives the offset to the current one.
INLINE float3 follow_waypoints(const world *w, const society *all, global const flock *mine,
                               particle *self) {
    global const float4 *route = all->waypoints + mine->waypoints.first;
    uint next = min((self->tag & ~DIVERTED) >> TAG_BITS, mine->waypoints.count - 1);
    const float3 offset = shortest_offset(&w->grid.shape, route[next].xyz - self->position);
    if (dot(offset, offset) >= mine->waypoint_radius * mine->waypoint_radius) {
        return offset;
    }
    next = next + 1 < mine->waypoints.count ? next + 1 : 0;
    self->tag = FLOCK_OF(self->tag) | next << TAG_BITS;
    return shortest_offset(&w->grid.shape, route[next].xyz - self->position);
}

// Brings an agent back on course once the far field lets it go, which a weak `seek` would not.
INLINE float3 recover_from(float3 diversion, global const flock *mine, float3 to_waypoint,
                           particle *self) {
    const float distance = max(length(to_waypoint), mine->waypoint_radius);
    const float homing = dot(self->velocity, self->velocity) / distance;
    self->tag |= length(diversion) > homing / 10 ? DIVERTED : 0;
    if (!(self->tag & DIVERTED) || homing == 0) {
        return 0;
    }
    return HOMING_GAIN * homing * saturated(1 - 2 * length(diversion) / homing) *
           across(unit_or(to_waypoint, 0), unit_or(self->velocity, 0));
}

// Separation from other flocks, where the search for mates does not cover it. Prey is exempt.
INLINE float3 keep_from_strangers(const world *w, const society *all, particle self,
                                  global const flock *mine, const sight *eyes) {
    lane3 push = LANE3_ZERO;
    FOR_EACH_NEIGHBOUR (other, &w->grid, self.position, mine->stranger_radius) {
        lane_mask strange = in_view(eyes, &other) & (FLOCK_OF(other.tag) != eyes->flock);
        for (uint k = 0; RIVALS && k < mine->prey.count; k++) {
            strange &= FLOCK_OF(other.tag) != all->rivals[mine->prey.first + k].flock;
        }
        add_separation(&push, strange, &other, mine->separation_radius);
    }
    return mine->separation * lane3_sum(push);
}

INLINE float3 flee(const world *w, const society *all, particle self, global const flock *mine) {
    float3 acceleration = 0;
    for (uint k = 0; k < mine->predators.count; k++) {
        const rival predators = all->rivals[mine->predators.first + k];
        const grid theirs = home_of(w, all, predators.flock);
        lane3 push = LANE3_ZERO;
        FOR_EACH_DISTANT_NEIGHBOUR (other, &theirs, self.position, predators.reach) {
            add_separation(&push, other.near & (FLOCK_OF(other.tag) == predators.flock), &other,
                           predators.reach);
        }
        const float3 fear = lane3_sum(push);
        acceleration += fear / (predators.reach * max(sqrt(dot(fear, fear)), 1.0f));
    }
    return FLEE_GAIN * mine->cruise_speed * mine->cruise_speed * acceleration;
}

INLINE void keep_nearer(float3 *nearest, float3 offset) {
    if (dot(offset, offset) < dot(*nearest, *nearest)) {
        *nearest = offset;
    }
}

// The offset to the nearest of a flock's agents in the sample. Their list has no fixed order, so
// the id settles a tie.
INLINE float3 scout(const world *w, const society *all, float3 position, uint prey) {
    float3 nearest = (float3)(FAR_AWAY, 0, 0);
    ulong best = ULONG_MAX;
    const uint count = min(all->scouted[0], (uint)MOST_SCOUTED);
#pragma unroll 4
    for (uint n = 1; n <= count; n++) { // with no branch, so that loads overlap
        const particle other = sorted_particle(w, all->scouted[n]);
        const float3 offset = shortest_offset(&w->grid.shape, other.position - position);
        const ulong order = FLOCK_OF(other.tag) == prey
                                ? upsample(as_uint(dot(offset, offset)), other.id)
                                : ULONG_MAX;
        nearest = order < best ? offset : nearest;
        best = min(best, order);
    }
    return nearest;
}

// Toward the nearest prey. Beyond the grid's reach, that is the nearest of a sample of the agents.
INLINE float3 chase(const world *w, const society *all, particle self, global const flock *mine) {
    float3 nearest = (float3)(FAR_AWAY, 0, 0);
    for (uint k = 0; k < mine->prey.count; k++) {
        const rival prey = all->rivals[mine->prey.first + k];
        const grid theirs = home_of(w, all, prey.flock);
        // One work-item does all this while the rest of the device waits, so it looks close first.
        for (float reach = prey.searched / 4, done = 0; done < min(prey.searched, length(nearest));
             done = reach, reach *= 2) {
            FOR_EACH_SINGLE_NEIGHBOUR (other, &theirs, self.position, reach) {
                if (FLOCK_OF(other.is.tag) == prey.flock) {
                    keep_nearer(&nearest, other.offset);
                }
            }
        }
        if (prey.searched < prey.reach && length(nearest) >= prey.searched) {
            keep_nearer(&nearest, scout(w, all, self.position, prey.flock));
        }
    }
    const float strength = CHASE_GAIN * mine->cruise_speed * mine->cruise_speed / mine->radius;
    return length(nearest) < mine->radius ? strength * unit_or(nearest, 0) : 0;
}
