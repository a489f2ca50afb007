// A line's step. It follows its ends to where they are, before the fluid moves, and gives its pull
// on their solids.
//
// The step is implicit, and alternates between two tridiagonal systems. Given each segment's
// tension over its length, the nodes' shifts are linear (Schek 1974), and bounded whatever those
// are. Given the shifts, Newton's method finds the tensions at which each segment has its length,
// or is slack.
#include "kernels/models/bodies/line_nodes.cl"

#define TENSION_TOLERANCE 0.01f // of Newton's last change, over the highest tension
#define MOST_ANISOTROPY 1000.0f // of a matrix that is to be inverted
#define LENGTH_ROUNDING 3e-7f   // of a segment's length
#define LEAST_RETARDATION 0.25f // steps; stills a stretch that is too fast for the step
#define STRETCH_RADIANS 0.2f    // in a step, of a solid that bounces on the line
#define SETTLING_RADIANS 0.1f   // the same for the line's slowest swing while it settles

// The cofactors would overflow for a heavy line at a short step.
INLINE symmetric scaled_inverse(symmetric m) {
    const float scale = 1 / trace(m);
    return symmetric_sum(scale, inverse(symmetric_sum(scale, m, 0, m)), 0, m);
}

INLINE symmetric commuting_product(symmetric a, symmetric b) {
    const matrix m = product(matrix_of(a), b);
    return (symmetric){(float3)(m.x.x, m.y.y, m.z.z), (float3)(m.y.z, m.z.x, m.x.y)};
}

INLINE float slack_length_of(const cable *c, uint n) {
    return c->is->piece_length * (n == 1 || n == c->last ? 0.5f : 1);
}

// ---- The two systems

// Returns whether the nodes that press on the floor are now others. `yielding` is the share of a
// node's shift that the one before does not follow. It is found as a product, since a difference
// would lose a light node among stiff segments.
INLINE bool solve_shifts(const cable *c) {
    global node_work *work = c->work;
    symmetric yielding = isotropic(1);
    float3 followed = work[0].shift; // by the node before, if this one stayed
    for (uint n = 1; n < c->last; n++) {
        const float before = c->nodes[n].force_density, after = c->nodes[n + 1].force_density;
        work[n].carried = hold_node(c, n, before + after) + after * work[n + 1].segment +
                          before * (followed - work[n].segment);
        const symmetric behind = symmetric_sum(1, BY_VALUE(work[n].held), before, yielding);
        work[n].inverse_pivot = scaled_inverse(symmetric_sum(1, behind, after, isotropic(1)));
        yielding = commuting_product(behind, BY_VALUE(work[n].inverse_pivot));
        followed = applied(BY_VALUE(work[n].inverse_pivot), work[n].carried);
    }
    bool changed = false;
    for (uint n = c->last - 1; n > 0; n--) {
        work[n].shift =
            applied(BY_VALUE(work[n].inverse_pivot),
                    work[n].carried + c->nodes[n + 1].force_density * work[n + 1].shift);
        changed |= press_floor(c, n);
    }
    return changed;
}

INLINE float3 segment_now(const cable *c, uint n) {
    return c->work[n].segment + (c->work[n].shift - c->work[n - 1].shift);
}

INLINE float stretch_now(const cable *c, uint n) {
    return c->work[n].stretch +
           lengthening(c->work[n].segment, c->work[n].shift - c->work[n - 1].shift);
}

// Returns the largest error in a length that tension can mend.
INLINE float measure_segments(const cable *c) {
    float worst = 0;
    for (uint n = 1; n <= c->last; n++) {
        global node_work *work = &c->work[n];
        const float3 segment = segment_now(c, n);
        work->direction = unit_or(segment, 0);
        work->tension = c->nodes[n].force_density * length(segment);
        work->residual = stretch_now(c, n) - work->lagging - work->compliance * work->tension;
        worst = max(worst, work->tension > 0 ? fabs(work->residual) : work->residual);
    }
    return worst;
}

// How a node gives way to a change of tension. Sideways, its segments resist at least as they do in
// the line's slowest swing.
INLINE symmetric node_mobility(const cable *c, uint n) {
    if (n == c->last) {
        return isotropic(0);
    }
    global const node_work *work = &c->work[n];
    const float wavenumber = M_PI_F / c->last;
    const float stiffness =
        min(work[0].tension, work[1].tension) / c->is->piece_length * wavenumber * wavenumber;
    const symmetric sideways = symmetric_sum(1, isotropic(1), -1, outer_square(work->direction, 1));
    return scaled_inverse(
        symmetric_sum(1, BY_VALUE(work->held),
                      min(stiffness, MOST_ANISOTROPY * trace(BY_VALUE(work->held))), sideways));
}

// Returns whether the tensions have hardly changed. The elimination carries the compliance of all
// that lies behind a segment as a sum of positive terms, since a difference would lose a heavy
// solid's beside that of a light node.
INLINE bool solve_tensions(const cable *c) {
    global node_work *work = c->work;
    float behind = 0, carried = 0;
    for (uint n = 1; n <= c->last; n++) {
        const symmetric mobility = node_mobility(c, n);
        const float3 own = work[n].direction, next = n < c->last ? work[n + 1].direction : 0;
        const float ahead = dot(own, applied(mobility, own));
        const float coupling = dot(next, applied(mobility, own));
        const float share = ahead > 0 ? coupling / ahead : 0;
        const float3 bend = next - share * own;
        behind += work[n].compliance;
        const bool taut = work[n].tension > 0 || work[n].residual > 0;
        const float inverse_pivot = taut ? 1 / (behind + ahead) : 0;
        work[n].residual += carried;
        work[n].coupling = coupling;
        work[n].inverse_axial_pivot = inverse_pivot;
        carried = coupling * inverse_pivot * work[n].residual;
        behind = dot(bend, applied(mobility, bend)) +
                 share * coupling * (taut ? behind * inverse_pivot : 1);
    }
    float change = 0, largest_change = 0, highest = 0;
    for (uint n = c->last; n > 0; n--) {
        change = (work[n].residual + work[n].coupling * change) * work[n].inverse_axial_pivot;
        const float tension = max(work[n].tension + change, 0.0f);
        c->nodes[n].force_density =
            tension / (slack_length_of(c, n) + work[n].lagging + work[n].compliance * tension);
        largest_change = max(largest_change, fabs(change));
        highest = max(highest, tension);
    }
    return largest_change <= TENSION_TOLERANCE * highest;
}

// A snap may reach only one more segment in each iteration.
INLINE void solve_line(const cable *c) {
    bool converged = false;
    for (uint iteration = 0;; iteration++) {
        const bool floor_changed = solve_shifts(c);
        if (iteration > c->last + 8 || (converged && !floor_changed)) {
            break;
        }
        const float error = measure_segments(c);
        converged = solve_tensions(c) || error < LENGTH_ROUNDING * c->is->piece_length;
    }
}

// ---- Before and after

// The solids feel the line's pull as it is at the start of their step, which is stable only if the
// line gives way by at least `give` for each newton at each end. So that much of its compliance is
// moved to its ends, or added where it has less. Stretching is damped as by Kelvin and Voigt.
INLINE void describe_segments(const cable *c, float2 give) {
    const float least = give.x + give.y, own = c->is->compliance;
    const float lag =
        max(min(c->is->retardation / c->dt, own / (2 * least) - 1), LEAST_RETARDATION);
    const float per_metre =
        max(own / (1 + lag) - least, 0.0f) / (c->is->pieces * c->is->piece_length);
    for (uint n = 1; n <= c->last; n++) {
        global const line_node *node = &c->nodes[n];
        global node_work *work = &c->work[n];
        work->segment = (node[0].position - node[-1].position) +
                        (node[0].position_rest - node[-1].position_rest);
        // A length has too few digits for a stiff line's tension, so it only corrects the drift.
        work->stretch = mix(node->stretch, length(work->segment) - slack_length_of(c, n),
                            c->settling ? 1 : DRIFT_RECOVERY);
        work->lagging = max(work->stretch, 0.0f) * lag / (1 + lag);
        work->compliance =
            per_metre * slack_length_of(c, n) + (n == 1) * give.x + (n == c->last) * give.y;
    }
}

INLINE void move_nodes(const cable *c) {
    for (uint n = 1; n <= c->last; n++) {
        global line_node *node = &c->nodes[n];
        node->stretch = stretch_now(c, n);
        if (n < c->last) {
            node->position =
                moved_carefully(node->position, c->work[n].shift, &node->position_rest);
            // Critical damping for the slowest swing.
            node->velocity =
                c->work[n].shift / c->dt * (c->settling ? 1 - 2 * SETTLING_RADIANS : 1);
        }
    }
}

INLINE void load_nodes(const cable *c, float3 gravity, global const solid *solids, uint solid_count,
                       global const body *bodies, global const float *fields) {
    for (uint n = 1; n < c->last; n++) {
        c->work[n].normal = c->work[n].floor_shift = 0;
        c->work[n].least_rise = -INFINITY;
    }
    for (uint k = 0; k < solid_count; k++) {
        if (!(solids[k].flags & SOLID_FREE)) {
            find_floor(c, &solids[k], fields, friction_between(bodies[k].friction, NAN));
        }
    }
    for (uint n = 1; n < c->last; n++) {
        load_node(c, gravity, n);
        c->nodes[n].pressing *= isfinite(c->work[n].least_rise);
    }
}

INLINE void follow_end(const cable *c, uint n, const joint_end *at) {
    global line_node *node = &c->nodes[n];
    c->work[n].shift = (at->center - node->position) + (at->rest + at->arm - node->position_rest);
    node->position = at->center;
    node->position_rest = at->rest + at->arm;
}

// While `settling`, the line falls into its shape at rest, in long steps.
PASS(step_lines) {
    if (!clock->running) {
        return;
    }
    global const line *is = &lines[i];
    global const joint *j = &joints[is->joint];
    const float slowest = 2 * sqrt(length(env->gravity) / (is->pieces * is->piece_length));
    const float last_step = clock->step > 0 ? last_step_time(clock) : clock->dt;
    const cable c = {is,
                     nodes + is->first_node,
                     node_works + is->first_node,
                     is->pieces + 1,
                     settling && slowest > 0 ? SETTLING_RADIANS / slowest : last_step,
                     settling};
    const joint_end ends[2] = {end_of(j, 0, solids, states), end_of(j, 1, solids, states)};
    float mobility[2] = {0, 0};
    for (uint end = 0; end < 2; end++) {
        const uint k = j->solid[end];
        if (!settling && yields(solids, k)) {
            // A virtual mass that has yet to be measured may well be gone within this step.
            const float scale =
                states[k].virtual_mass < FIRST_VIRTUAL_MASS ? 1 : 1 + FIRST_VIRTUAL_MASS;
            mobility[end] =
                scale * bodies[k].line_count * point_mobility(&solids[k], ends[end].arm, 1);
        }
    }
    describe_segments(&c, clock->dt * clock->dt / 2 * (float2)(mobility[0], mobility[1]));
    follow_end(&c, 0, &ends[0]);
    follow_end(&c, c.last, &ends[1]);
    load_nodes(&c, env->gravity, solids, solid_count, bodies, distance_fields);
    solve_line(&c);

    const float3 pulls[2] = {c.nodes[1].force_density * segment_now(&c, 1),
                             -c.nodes[c.last].force_density * segment_now(&c, c.last)};
    check_finite(clock, pulls[0] + pulls[1], c.nodes[1].position);
    for (uint end = 0; end < 2; end++) {
        joint_states[is->joint].pull[end] = (screw){pulls[end], cross(ends[end].arm, pulls[end])};
    }
    tensions[is->joint] = length(pulls[0]);
    move_nodes(&c);
    if (pace->alone) {
        resolve(clock, pace, sqrt((mobility[0] + mobility[1]) / is->compliance), STRETCH_RADIANS,
                2 * FOR_ACCURACY);
    }
}

// DFSPH would otherwise learn of a pull only from the jolt, and so late that a light solid bounces.
PASS(foresee_pulls) {
    global solid *s = &solids[i];
    if (clock->running && is_moved_by_forces(s) && bodies[i].line_count > 0) {
        s->response.forecast =
            screw_sum(BY_VALUE(s->response.forecast), 1,
                      response_to(s, pull_on(&bodies[i], attachments, joint_states)));
    }
}
