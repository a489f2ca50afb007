// Finds where free solids touch other solids. No launch reads what it writes for another solid.
#include "kernels/core/clock.h"
#include "kernels/core/environment.h"
#include "kernels/geometry/distance.cl"
#include "kernels/models/bodies/body.h"

typedef struct solid_pair {
    uint first, second; // in the order of their indices
    float3 apart;       // from the second's centre to the first's
    float slop;
    float closing; // the most that they can approach in this step
} solid_pair;

INLINE solid_pair pair_of_solids(global const step_clock *clock, const environment *env,
                                 global const solid *solids, global const body *bodies, uint a,
                                 uint b) {
    solid_pair p = {min(a, b), max(a, b)};
    global const solid *first = &solids[p.first], *second = &solids[p.second];
    p.apart = second->flags & SOLID_FREE ? -arm_to(first, second->pose.position)
                                         : arm_to(second, first->pose.position);
    p.slop = min(bodies[p.first].slop, bodies[p.second].slop);
    p.closing =
        2 * (first->top_speed + second->top_speed + length(env->gravity) * clock->dt) * clock->dt;
    return p;
}

// How near two solids must be for their contact to be solved.
INLINE float margin_of(const solid_pair *p) {
    return 4 * p->slop + p->closing;
}

INLINE bool is_moved_by_forces(global const solid *s) {
    return (s->flags & (SOLID_FREE | SOLID_DRIVEN)) == SOLID_FREE;
}

INLINE bool may_meet(global const solid *solids, const solid_pair *p) {
    global const solid *first = &solids[p->first], *second = &solids[p->second];
    if (!is_moved_by_forces(first) && !is_moved_by_forces(second)) {
        return false;
    }
    const float3 beyond = fabs(p->apart) - (first->extent + second->extent);
    return ((first->flags | second->flags) & SOLID_CONTAINER) ||
           max(max(beyond.x, beyond.y), beyond.z) < margin_of(p);
}

// Keeps a manifold for each solid that free solid k may meet, as far as there is room.
INLINE void update_manifolds(global const step_clock *clock, const environment *env,
                             global const solid *solids, uint solid_count,
                             global const body *bodies, global body_state *state,
                             global manifold *manifolds, uint k) {
    global manifold *mine = manifolds + bodies[k].first_manifold;
    uint used = 0;
    for (uint n = 0; n < state->manifolds_used; n++) {
        const solid_pair p = pair_of_solids(clock, env, solids, bodies, k, mine[n].other);
        mine[n].other = may_meet(solids, &p) ? mine[n].other : k;
        mine[n].touching &= mine[n].other != k;
        used = mine[n].other != k ? n + 1 : used;
    }
    for (uint other = solid_count; other-- > 0;) { // the walls first
        const solid_pair p = pair_of_solids(clock, env, solids, bodies, k, other);
        if (other == k || !may_meet(solids, &p)) {
            continue;
        }
        uint spare = used;
        bool known = false;
        for (uint n = used; n-- > 0;) {
            known |= mine[n].other == other;
            spare = mine[n].other == k ? n : spare;
        }
        if (!known && spare < bodies[k].manifold_count) {
            mine[spare].other = other;
            mine[spare].gap = mine[spare].carried = 0;
            used = max(used, spare + 1);
        }
    }
    state->manifolds_used = used;
}

// ---- The points of a manifold

// A container has other solids on its outside too.
INLINE bool encloses(global const solid *container, global const solid *s,
                     global const float *fields, bool is_domain) {
    return is_domain || ((container->flags & SOLID_CONTAINER) &&
                         container->bounding_radius > s->bounding_radius &&
                         nearest_face(container, fields, s->pose.position).distance > 0);
}

// One solid's balls, tried against the other's surface.
typedef struct trial {
    global const solid *owner, *target;
    global const solid *smaller; // whose octants sort the points
    global const float *fields;
    float side; // -1 where the target is a container that is met from outside
    bool owner_is_first;
} trial;

INLINE face face_met(const trial *t, float3 place) {
    const face f = nearest_face(t->target, t->fields, place);
    return (face){t->side * f.normal, t->side * f.distance};
}

// A sphere is eight balls, each of which feels for the nearest face in its own octant.
INLINE face face_met_by_sphere(const trial *t, uint octant) {
    const float3 center = t->owner->pose.position;
    float3 direction = -(float3)(octant & 1 ? 1 : -1, octant & 2 ? 1 : -1,
                                 DIMENSIONS == 2 ? 0
                                 : octant & 4    ? 1
                                                 : -1) /
                       2;
    face f;
#pragma unroll 1
    for (int look = 0; look < 2; look++) {
        const float3 offset = -0.9f * t->owner->radius * direction;
        f = face_met(t, center + offset);
        f.distance -= dot(offset, f.normal);
        direction = f.normal;
    }
    return f;
}

// The balls that stand out furthest come first, and keep their octant against any that is hardly
// deeper, so that a flat face rests on its corners.
INLINE float try_balls(const trial *t, const solid_pair *p, global const body *b,
                       global const float4 *balls, global contact_point *points) {
    const bool is_sphere = has_shape(t->owner, SOLID_SPHERE);
    const uint count =
        !is_sphere ? b->ball_count
        : t->side > 0 && !(t->target->flags & SOLID_CONTAINER) && !has_shape(t->target, SOLID_MESH)
            ? 1
            : 1 << DIMENSIONS;
    float least = INFINITY;
    for (uint n = 0; n < count; n++) {
        const float4 ball =
            is_sphere ? (float4)(0, 0, 0, t->owner->radius) : balls[b->first_ball + n];
        const float3 arm = to_world_axes(t->owner, ball.xyz);
        const face f = is_sphere && count > 1 ? face_met_by_sphere(t, n)
                                              : face_met(t, t->owner->pose.position + arm);
        const float gap = f.distance - ball.w;
        least = min(least, gap);
        if (gap > margin_of(p)) {
            continue;
        }
        const float3 touch = arm - (ball.w + gap / 2) * f.normal;
        const float3 own = to_own_frame(t->smaller, t->owner->pose.position + touch);
        global contact_point *point =
            &points[is_sphere ? n : (own.x > 0) + 2 * (own.y > 0) + 4 * (own.z > 0)];
        if (gap < point->arm.w - p->slop / 2) {
            point->arm = (float4)(t->owner_is_first ? touch : touch - p->apart, gap);
            point->normal = t->owner_is_first ? f.normal : -f.normal;
        }
    }
    return least;
}

// Returns the gap between the two.
INLINE float find_points(global const solid *solids, uint solid_count, global const body *bodies,
                         global const float4 *balls, global const float *fields,
                         const solid_pair *p, global contact_point *points) {
    global const solid *first = &solids[p->first], *second = &solids[p->second];
    const bool first_is_smaller = first->bounding_radius <= second->bounding_radius;
    const bool holds_first = encloses(second, first, fields, p->second == solid_count - 1);
    const bool holds_second = !holds_first && encloses(first, second, fields, false);
    // Where one is a sphere, it alone finds the whole contact.
    const bool first_rolls = has_shape(first, SOLID_SPHERE) && !holds_second;
    const bool second_rolls = has_shape(second, SOLID_SPHERE) && !holds_first && !first_rolls;
    float gap = INFINITY;
#pragma unroll 1
    for (int turn = 0; turn < 2; turn++) {
        const bool by_first = turn == !first_is_smaller;
        if (by_first ? holds_second || second_rolls : holds_first || first_rolls) {
            continue;
        }
        global const solid *target = by_first ? second : first;
        const trial t = {
            .owner = by_first ? first : second,
            .target = target,
            .smaller = first_is_smaller || holds_first ? first : second,
            .fields = fields,
            .side = (target->flags & SOLID_CONTAINER) && !holds_first && !holds_second ? -1 : 1,
            .owner_is_first = by_first,
        };
        gap = min(gap, try_balls(&t, p, &bodies[by_first ? p->first : p->second], balls, points));
    }
    return gap;
}
