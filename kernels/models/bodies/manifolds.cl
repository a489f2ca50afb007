// Finds where free solids touch other solids. No launch reads what it writes for another solid.
#include "kernels/core/environment.h"
#include "kernels/models/bodies/rows.cl"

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
    const float speeds = first->top_speed + second->top_speed + paddles_top_speed(second);
    p.closing = 2 * (speeds + length(env->gravity) * clock->dt) * clock->dt;
    return p;
}

// How near two solids must be for their contact to be solved.
INLINE float margin_of(const solid_pair *p) {
    return 4 * p->slop + p->closing;
}

INLINE bool may_meet(global const solid *solids, const solid_pair *p) {
    global const solid *first = &solids[p->first], *second = &solids[p->second];
    if (!is_moved_by_forces(first) && !is_moved_by_forces(second)) {
        return false;
    }
    const float3 beyond = fabs(p->apart) - (first->extent + second->extent);
    return ((first->flags | second->flags) & SOLID_CONTAINER) || largest_of(beyond) < margin_of(p);
}

INLINE bool is_joined_to(global const body *b, global const attachment *attachments,
                         global const joint *joints, uint other) {
    bool joined = false;
    FOR_EACH_ATTACHMENT(on, attachments, *b) {
        joined |= IS_RIGID(joints[on->joint].kind) && joints[on->joint].solid[1 - on->end] == other;
    }
    return joined;
}

// Keeps a manifold for each solid that free solid k may meet, as far as there is room.
INLINE void update_manifolds(global const step_clock *clock, const environment *env,
                             global const solid *solids, uint solid_count,
                             global const body *bodies, global const attachment *attachments,
                             global const joint *joints, global body_state *state,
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
        if (other == k || !may_meet(solids, &p) ||
            (other + 1 < solid_count && is_joined_to(&bodies[k], attachments, joints, other))) {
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

// A flap that is hinged on the floor could not turn if its heel touched there. So where a fixed
// pivot is within a solid's girth of another, the half of the solid about that pivot passes
// through.
typedef struct heel {
    float3 pivot, axis;
    float reach; // 0 where there is none
} heel;

INLINE heel heel_of(global const solid *solids, global const body *bodies,
                    global const attachment *attachments, global const joint *joints,
                    global const float *fields, const solid_pair *p) {
    heel found = {(float3)0, (float3)0, 0};
    const bool is_first = is_moved_by_forces(&solids[p->first]);
    const uint k = is_first ? p->first : p->second;
    global const solid *s = &solids[k], *other = &solids[is_first ? p->second : p->first];
    FOR_EACH_ATTACHMENT(on, attachments, bodies[k]) {
        global const joint *j = &joints[on->joint];
        const float3 pivot = s->pose.position + to_world_axes(s, j->arm[on->end]);
        if (j->heel[on->end] > 0 && !is_moved_by_forces(other) &&
            !yields(solids, j->solid[1 - on->end]) &&
            nearest_face(other, fields, pivot).distance < bodies[k].girth) {
            found = (heel){pivot, to_world_axes(s, j->axis), j->heel[on->end]};
        }
    }
    return found;
}

INLINE bool is_on_heel(const heel *h, float3 place) {
    return length(across(place - h->pivot, h->axis)) < h->reach;
}

// A contact that gives way less than this is left to the two solids' joints.
INLINE float least_mobility(global const solid *a, global const solid *b) {
    return 1e-4f * (a->response.inverse_mass + b->response.inverse_mass);
}

INLINE float mobility_along(global const solid *s, float3 place, float3 way) {
    const screw push = {way, cross(arm_to(s, place), way)};
    return screw_dot(push, response_to(s, push));
}

// One solid's balls, tried against the other's surface.
typedef struct trial {
    global const solid *owner, *target;
    global const solid *smaller; // whose octants sort the points
    global const float *fields;
    const heel *heel;
    float side; // -1 where the target is a container that is met from outside
    bool owner_is_first;
} trial;

INLINE face face_met(const trial *t, float3 place) {
    const face f = nearest_face(t->target, t->fields, place);
    return (face){t->side * f.normal, t->side * f.distance};
}

// A sphere is eight balls, each of which feels for the nearest face in its own octant.
INLINE face face_met_by_sphere(const trial *t, uint octant) {
    const float3 center = t->owner->pose.position + to_world_axes(t->owner, t->owner->middle);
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

INLINE bool is_left_to_joints(const trial *t, float3 place, float3 normal) {
    return JOINTS &&
           (is_on_heel(t->heel, place) ||
            mobility_along(t->owner, place, normal) + mobility_along(t->target, place, normal) <
                least_mobility(t->owner, t->target));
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
            is_sphere ? (float4)(t->owner->middle, t->owner->radius) : balls[b->first_ball + n];
        const float3 arm = to_world_axes(t->owner, ball.xyz);
        const face f = is_sphere && count > 1 ? face_met_by_sphere(t, n)
                                              : face_met(t, t->owner->pose.position + arm);
        const float gap = f.distance - ball.w;
        least = min(least, gap);
        const float3 touch = arm - (ball.w + gap / 2) * f.normal;
        if (gap > margin_of(p) || is_left_to_joints(t, t->owner->pose.position + touch, f.normal)) {
            continue;
        }
        const float3 own =
            to_own_frame(t->smaller, t->owner->pose.position + touch) - t->smaller->middle;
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
                         const solid_pair *p, const heel *h, global contact_point *points) {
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
            .heel = h,
            .side = (target->flags & SOLID_CONTAINER) && !holds_first && !holds_second ? -1 : 1,
            .owner_is_first = by_first,
        };
        gap = min(gap, try_balls(&t, p, &bodies[by_first ? p->first : p->second], balls, points));
    }
    return gap;
}
