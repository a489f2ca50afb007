// The forces between solids that touch: impulses that never pull, with Coulomb's friction and
// Newton's restitution. All manifolds are solved at once, each with its share of the two solids'
// mass (Tonge, Benevolenski and Voroshilov 2012), over several rounds and from the last step's
// forces.
#include "kernels/models/bodies/manifolds.cl"

#define SWEEPS 3       // over a manifold's points, in each round
#define RECOVERY 0.05f // of an overlap that one step undoes
#define MOST_SEPARATION                                                                            \
    1000.0f // the most speed at which it does, squared, in slops per second squared

typedef struct contacts {
    screw impulse;
    float count;
} contacts;

INLINE contacts contacts_of(global const body *b, global const body_state *state,
                            global const manifold *manifolds, uint round) {
    contacts sum = {{(float3)0, (float3)0}, 0};
    for (uint n = b->first_manifold; n < b->first_manifold + state->manifolds_used; n++) {
        if (manifolds[n].touching) {
            sum.impulse = screw_sum(sum.impulse, 1, BY_VALUE(manifolds[n].impulse[round % 2]));
            sum.count++;
        }
    }
    return sum;
}

INLINE void sum_manifold(global manifold *m, const solid_pair *p, float dt, uint round) {
    const bool on_first = m->owner == p->first;
    screw sum = {(float3)0, (float3)0};
    for (int n = 0; n < MANIFOLD_POINTS; n++) {
        global const contact_point *point = &m->points[n];
        if (isfinite(point->arm.w)) {
            const float3 arm = on_first ? point->arm.xyz : point->arm.xyz + p->apart;
            sum = screw_sum(sum, on_first ? dt : -dt,
                            (screw){point->force, cross(arm, point->force)});
        }
    }
    m->impulse[round % 2] = sum;
}

// A load that lasts is soon carried over whole, but a blow is not repeated.
INLINE void start_manifold(global const step_clock *clock, const environment *env,
                           global const body *bodies, const solid_pair *p, global manifold *m,
                           bool was_touching) {
    float force = 0;
    for (int n = 0; n < MANIFOLD_POINTS; n++) {
        global contact_point *point = &m->points[n];
        point->force = was_touching && isfinite(point->arm.w) ? point->force : 0;
        force += length(point->force);
    }
    const float weight = (bodies[p->first].mass + bodies[p->second].mass) * length(env->gravity);
    m->carried = min(force, 2 * m->carried + max(weight, 0.01f * force));
    for (int n = 0; n < MANIFOLD_POINTS && m->carried < force; n++) {
        m->points[n].force *= m->carried / force;
    }
    sum_manifold(m, p, clock->dt, 0);
}

PASS(find_contacts) {
    global manifold *m = &manifolds[i];
    if (!clock->running || m->other == m->owner) {
        return;
    }
    const solid_pair p = pair_of_solids(clock, env, solids, bodies, m->owner, m->other);
    const bool was_touching = m->touching;
    m->gap -= p.closing;
    if (m->gap < margin_of(&p)) {
        for (int n = 0; n < MANIFOLD_POINTS; n++) {
            m->points[n].arm.w = INFINITY;
        }
        const heel h = heel_of(solids, bodies, attachments, joints, distance_fields, &p);
        m->gap =
            find_points(solids, solid_count, bodies, balls, distance_fields, &p, &h, m->points);
        m->touching = m->gap <= margin_of(&p);
    }
    if (m->touching) {
        start_manifold(clock, env, bodies, &p, m, was_touching);
    }
}

// A manifold's share of one of its solids.
typedef struct party {
    global const solid *solid;
    global const screw *backed; // its mobility, if its mechanism has given one
    screw motion;
    float parts;
} party;

INLINE party party_of(global const solid *s, global const body *b, global const body_state *state,
                      global const backing *behind, global const manifold *manifolds, uint round) {
    const contacts all = contacts_of(b, state, manifolds, round);
    const screw unhindered = {s->pose.velocity, s->pose.spin};
    const bool is_backed = JOINTS && is_moved_by_forces(s) && behind->contacts > 0;
    return (party){s, is_backed ? behind->mobility : 0,
                   screw_sum(unhindered, 1, free_response_to(s, all.impulse)),
                   is_backed ? behind->contacts : max(all.count, 1.0f)};
}

// The change of a party's motion by an impulse at `arm`.
INLINE screw yield_of(const party *p, float3 arm, float3 impulse) {
    const screw share = {p->parts * impulse, p->parts * cross(arm, impulse)};
    if (JOINTS && p->backed) {
        return times_screws(p->backed, share);
    }
    return response_to(p->solid, share);
}

typedef struct meeting {
    party first, second;
    float3 arm, second_arm;
    float3 dragging; // the first's surface velocity, less the second's
    float friction, restitution;
    float least_mobility;
} meeting;

INLINE float3 slip_of(const meeting *m) {
    return at_arm(m->first.motion, m->arm) - at_arm(m->second.motion, m->second_arm);
}

// How an impulse on the first, and its opposite on the second, changes the slip.
INLINE float3 slip_by(const meeting *m, float3 impulse) {
    return at_arm(yield_of(&m->first, m->arm, impulse), m->arm) +
           at_arm(yield_of(&m->second, m->second_arm, impulse), m->second_arm);
}

INLINE float mobility_of(const meeting *m, float3 way) {
    return max(dot(slip_by(m, way), way), m->least_mobility);
}

INLINE void push_apart(meeting *m, float3 impulse) {
    m->first.motion = screw_sum(m->first.motion, 1, yield_of(&m->first, m->arm, impulse));
    m->second.motion =
        screw_sum(m->second.motion, -1, yield_of(&m->second, m->second_arm, impulse));
}

// The two may close a gap within the step, but no more. If they came together at an `approach` that
// would lift them off again, they rebound at the start of the step that is nearest to their
// meeting.
INLINE float separating_speed(const meeting *m, float gap, float slop, float approach,
                              float gravity, float dt) {
    const float resting =
        gap > 0 ? -gap / dt
                : min(RECOVERY * max(-gap - slop, 0.0f) / dt, sqrt(MOST_SEPARATION * slop));
    const float rebound = m->restitution * approach;
    if (rebound <= max(sqrt(2 * gravity * slop), gravity * dt)) {
        return resting;
    }
    return gap < approach * dt / 2 ? max(rebound, resting) : resting - approach;
}

// Returns the point's new impulse.
INLINE float3 solve_point(meeting *m, float3 normal, float separating, float3 before) {
    const float pressed = dot(before, normal);
    const float pressing =
        max(pressed + (separating - dot(slip_of(m), normal)) / mobility_of(m, normal), 0.0f);
    push_apart(m, (pressing - pressed) * normal);

    const float3 sliding = across(slip_of(m) + m->dragging, normal);
    const float3 way = unit_or(sliding, normal), rubbed = before - pressed * normal;
    const float3 rubbing =
        no_longer_than(m->friction * pressing, rubbed - sliding / mobility_of(m, way));
    push_apart(m, rubbing - rubbed);
    return pressing * normal + rubbing;
}

PASS(solve_contacts) {
    global manifold *m = &manifolds[i];
    if (!clock->running || !m->touching) {
        return;
    }
    const solid_pair p = pair_of_solids(clock, env, solids, bodies, m->owner, m->other);
    global const solid *first = &solids[p.first], *second = &solids[p.second];
    meeting at = {
        .first = party_of(first, &bodies[p.first], &states[p.first], &backings[p.first], manifolds,
                          round),
        .second = party_of(second, &bodies[p.second], &states[p.second], &backings[p.second],
                           manifolds, round),
        .dragging = to_world_axes(first, first->surface_velocity) -
                    to_world_axes(second, second->surface_velocity),
        .friction = friction_between(bodies[p.first].friction, bodies[p.second].friction),
        .restitution =
            coefficient_between(bodies[p.first].restitution, bodies[p.second].restitution, 0),
        .least_mobility = least_mobility(first, second),
    };
    const float dt = clock->dt;
    for (int n = 0; n < SWEEPS * MANIFOLD_POINTS; n++) {
        global contact_point *point = &m->points[n % MANIFOLD_POINTS];
        if (isfinite(point->arm.w)) {
            at.arm = point->arm.xyz;
            at.second_arm = at.arm + p.apart;
            const float approach = dot(at_arm(BY_VALUE(arrivals[p.second]), at.second_arm) -
                                           at_arm(BY_VALUE(arrivals[p.first]), at.arm),
                                       point->normal);
            const float paddled =
                dot(paddles_motion(second, first->pose.position + at.arm, true), point->normal);
            const float separating =
                paddled + separating_speed(&at, point->arm.w, p.slop, approach + paddled,
                                           length(env->gravity), dt);
            point->force = solve_point(&at, point->normal, separating, point->force * dt) / dt;
        }
    }
    sum_manifold(m, &p, dt, round + 1);
}
