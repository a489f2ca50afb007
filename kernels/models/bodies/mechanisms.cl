// The impulses of joints. All the rows of a mechanism are solved together and directly, so that
// neither a long chain nor unequal masses make a joint soft.
//
// As in SHAKE (Ryckaert, Ciccotti and Berendsen 1977), impulses act along the joints' directions at
// the start of the step, and are such that the joints hold at its end. That takes no energy away.
#include "kernels/models/bodies/contacts.cl"
#include "kernels/models/bodies/rows.cl"

#define MOST_ITERATIONS 16
#define FEW_CONTACTS 4
#define FASTEST_RECOVERY 20.0f // 1/s
#define REPEATED 1e-4f         // the squared sine of the angle between a row and those before it
#define NEARLY_REPEATED 0.01f  // the same; rounding over this is well under REPEATED
#define TOLERANCE 1e-3f        // of an iteration's impulses, over the whole ones
#define SPRING_RADIANS 0.1f    // in a step; a spring's period is then right to 0.05%
#define TENSION_RADIANS                                                                            \
    0.7f // the same for a link that its joints' forces pull straight; 2 is unstable

typedef struct linkage {
    global step_clock *clock;
    const body_pace *pace;
    global solid *solids;
    global const body *bodies;
    global body_state *states;
    global const manifold *manifolds;
    global const joint *joints;
    global joint_state *joint_states;
    global joint_row *rows;
    global float *entries;
    uint first, end; // its rows
    uint round;      // of the contacts
} linkage;

#define FOR_EACH_JOINT(j, m)                                                                       \
    for (global const joint *j = &(m)->joints[(m)->rows[(m)->first].joint]; j;                     \
         j = j->first_row + j->row_count < (m)->end                                                \
                 ? &(m)->joints[(m)->rows[j->first_row + j->row_count].joint]                      \
                 : 0)
#define FOR_EACH_ROW(row, m, from, to)                                                             \
    for (global joint_row *row = (m)->rows + (from); row < (m)->rows + (to); row++)
#define FOR_EACH_ROW_OF(row, m, j)                                                                 \
    FOR_EACH_ROW (row, m, (j)->first_row, (j)->first_row + (j)->row_count)

INLINE screw yield_to(const linkage *m, uint k, screw impulse) {
    return yields(m->solids, k) ? free_response_to(&m->solids[k], impulse)
                                : (screw){(float3)0, (float3)0};
}

// A solid that the caller has pulled off its joint comes back over some time, however short the
// step.
INLINE float recovery_rate(float dt) {
    return min(DRIFT_RECOVERY / dt, FASTEST_RECOVERY);
}

INLINE void start_rows(const linkage *m, global const joint *j) {
    const joint_pose at = pose_of(j, m->solids, m->states);
    global joint_state *state = &m->joint_states[j - m->joints];
    FOR_EACH_ROW_OF(row, m, j) {
        const row_slope slope = slope_of(row, &at);
        row->jacobian[0] = slope.first;
        row->jacobian[1] = slope.second;
        row->value = slope.value;
        if (j->kind == JOINT_HINGE && row->measure == ROW_TWIST) {
            row->value = state->angle = unwrapped(slope.value, state->angle);
        }
        row->goal = row->duty == ROW_HELD ? -recovery_rate(m->clock->dt) * row->value : 0;
        row->last_rate = state->rates[row->rate];
        row->softness = row->impulse = row->side = 0;
    }
}

// ---- The matrix, as L D L^T. Each row keeps the entries from its first column on.

// How a unit of one row's impulse changes the rate of another.
INLINE float coupling(global const joint_row *a, global const joint_row *b) {
    float sum = 0;
    for (int n = 0; n < 4; n++) {
        if (a->solid[n / 2] == b->solid[n % 2]) {
            sum += screw_dot(BY_VALUE(a->jacobian[n / 2]), BY_VALUE(b->yield[n % 2]));
        }
    }
    return sum;
}

// A spring and a damper that the step resolves act as in the leapfrog, to second order. The stiffer
// they are, the more they go by the end of the step, which is stable at any stiffness.
INLINE void soften(const linkage *m, global joint_row *row, float mobility) {
    global const joint *j = &m->joints[row->joint];
    const float dt = m->clock->dt, k = j->stiffness, c = j->damping;
    const float spring_share = clamp(k * mobility * dt * dt, 1e-4f, 1.0f);
    const float damper_share = (1 + min(c * mobility * dt, 1.0f)) / 2;
    const float resistance = k * spring_share * dt + c * damper_share;
    row->softness = 1 / (kick_time(m->clock, m->pace) * resistance);
    row->goal =
        -(k * (row->value - j->rest) + c * (1 - damper_share) * row->last_rate) / resistance;
    resolve(m->clock, m->pace, sqrt(k * mobility), SPRING_RADIANS, FOR_ACCURACY);
}

INLINE global float *entries_of(const linkage *m, global const joint_row *row) {
    return m->entries + row->first_entry - row->first_column; // indexed by column
}

// Fills in row r, and returns its pivot.
INLINE float eliminate(const linkage *m, uint r) {
    global joint_row *row = &m->rows[r];
    global float *own = entries_of(m, row);
    for (uint c = row->first_column; c < r; c++) {
        global const float *theirs = entries_of(m, &m->rows[c]);
        float entry = coupling(row, &m->rows[c]);
        for (uint k = max(row->first_column, m->rows[c].first_column); k < c; k++) {
            entry -= own[k] * theirs[k];
        }
        own[c] = entry;
    }
    float pivot = row->diagonal = coupling(row, row);
    for (uint c = row->first_column; c < r; c++) {
        pivot -= own[c] * own[c] * m->rows[c].inverse_pivot;
        own[c] *= m->rows[c].inverse_pivot;
    }
    return pivot;
}

INLINE void factor(const linkage *m) {
    for (uint r = m->first; r < m->end; r++) {
        global joint_row *row = &m->rows[r];
        row->yield[0] = yield_to(m, row->solid[0], BY_VALUE(row->jacobian[0]));
        row->yield[1] = yield_to(m, row->solid[1], BY_VALUE(row->jacobian[1]));
        float pivot = eliminate(m, r);
        if (row->duty == ROW_SPRUNG) {
            soften(m, row, max(pivot, 0.0f));
        }
        pivot = max(pivot, ROUNDING * row->diagonal) + row->softness;
        const bool acts =
            pivot > 0 && !row->repeats && (row->duty != ROW_LIMITED || row->side != 0);
        row->inverse_pivot = acts ? 1 / pivot : 0;
    }
}

// Replaces the residuals by the impulses that remove them.
INLINE void substitute(const linkage *m) {
    for (uint r = m->first; r < m->end; r++) {
        global const float *own = entries_of(m, &m->rows[r]);
        float sum = m->rows[r].residual;
        for (uint c = m->rows[r].first_column; c < r; c++) {
            sum -= own[c] * m->rows[c].residual;
        }
        m->rows[r].residual = sum;
    }
    FOR_EACH_ROW (row, m, m->first, m->end) {
        row->residual *= row->inverse_pivot;
    }
    for (uint r = m->end; r-- > m->first;) {
        global const float *own = entries_of(m, &m->rows[r]);
        const float impulse = m->rows[r].residual;
        for (uint c = m->rows[r].first_column; c < r; c++) {
            m->rows[c].residual -= own[c] * impulse;
        }
    }
}

// ---- Redundant rows

// Factors the rows that hold. It leaves out those that repeat, and marks as such any whose squared
// sine to the rows before it is `least` or less.
INLINE void factor_held_rows(const linkage *m, float least) {
    for (uint r = m->first; r < m->end; r++) {
        global joint_row *row = &m->rows[r];
        const float pivot = eliminate(m, r);
        const bool holds = row->duty <= ROW_STILL;
        if (holds && !row->repeats && pivot <= least * row->diagonal) {
            row->repeats = pivot <= REPEATED * row->diagonal ? REPEATS_FULLY : REPEATS_NEARLY;
        }
        row->inverse_pivot = holds && !row->repeats ? 1 / pivot : 0;
    }
}

// Of a row that was left out: its pivot if it came after all the others.
INLINE float last_pivot(const linkage *m, global const joint_row *row) {
    FOR_EACH_ROW (other, m, m->first, m->end) {
        other->residual = coupling(other, row);
    }
    substitute(m);
    float pivot = row->diagonal;
    FOR_EACH_ROW (other, m, m->first, m->end) {
        pivot -= other->residual * coupling(other, row);
    }
    return pivot;
}

// In a loop of joints some rows may follow from others, as most of a door's second hinge does. With
// the true masses that could not be told from a heavy solid on a light one, so here all are alike.
// A row that nearly repeats would amplify rounding, so it is taken only if no later one does its
// job.
INLINE void find_repeats(const linkage *m, float size) {
    FOR_EACH_ROW (row, m, m->first, m->end) {
        for (int end = 0; end < 2; end++) {
            const float share = yields(m->solids, row->solid[end]);
            row->yield[end] = (screw){share * row->jacobian[end].linear,
                                      share / (size * size) * row->jacobian[end].angular};
        }
        row->repeats = REPEATS_NOT;
    }
    factor_held_rows(m, NEARLY_REPEATED);
    FOR_EACH_ROW (row, m, m->first, m->end) {
        if (row->repeats == REPEATS_NEARLY && last_pivot(m, row) > REPEATED * row->diagonal) {
            row->repeats = REPEATS_NOT;
            factor_held_rows(m, ROUNDING);
        }
    }
}

// ---- An iteration

INLINE contacts contacts_on(const linkage *m, uint k) {
    return contacts_of(&m->bodies[k], &m->states[k], m->manifolds, m->round);
}

// How solid k would shift and turn in this step, with the impulses so far.
INLINE screw move_of(const linkage *m, uint k) {
    const float dt = m->clock->dt;
    if (k == THE_WORLD) {
        return (screw){(float3)0, (float3)0};
    }
    global const solid *s = &m->solids[k];
    if (!is_moved_by_forces(s)) {
        return (screw){s->pose.velocity * dt, s->pose.spin * dt};
    }
    const screw pushed = contacts_on(m, k).impulse;
    const float3 momentum =
        m->states[k].angular_momentum + pushed.angular / (1 + m->states[k].virtual_mass);
    return (screw){(s->pose.velocity + s->response.inverse_mass * pushed.linear) * dt,
                   turn_over(s->pose.rotation, &m->bodies[k], momentum, dt)};
}

// Returns whether this change takes the row to a limit, which then holds it without a bounce.
INLINE bool reaches_limit(global const joint *j, global joint_row *row, float change, float dt) {
    const float next = row->value + change;
    if (row->duty != ROW_LIMITED || row->side != 0 || (next >= j->low && next <= j->high)) {
        return false;
    }
    row->side = next < j->low ? 1 : -1;
    const float room = (next < j->low ? j->low : j->high) - row->value;
    row->goal = room * (room * row->side > 0 ? recovery_rate(dt) : 1 / dt);
    return true;
}

// Returns whether a limit has been reached.
INLINE bool find_residuals(const linkage *m, global const joint *j, bool seeks_limits) {
    const joint_pose at = pose_of(j, m->solids, m->states);
    const screw first = move_of(m, j->solid[0]), second = move_of(m, j->solid[1]);
    const float dt = m->clock->dt;
    bool limited = false;
    FOR_EACH_ROW_OF(row, m, j) {
        const float change = change_of(row, &at, first, second);
        limited |= seeks_limits && reaches_limit(j, row, change, dt);
        row->residual = row->goal - change / dt - row->softness * row->impulse;
        if (row->duty == ROW_SPRUNG) {
            m->joint_states[row->joint].rates[row->rate] = change / dt;
        }
    }
    return limited;
}

// The share of the impulse that `substitute` found at which a limit would begin to pull, or 1.
INLINE float share_until_release(global const joint_row *row) {
    return row->side * (row->impulse + row->residual) < 0 ? -row->impulse / row->residual : 1;
}

// Gives the solids a share of those impulses. A limit that is left with none lets go.
INLINE void push_solids(const linkage *m, global const joint *j, float share) {
    screw sums[2] = {{(float3)0, (float3)0}, {(float3)0, (float3)0}};
    FOR_EACH_ROW_OF(row, m, j) {
        const bool lets_go = share < 1 && share_until_release(row) <= share;
        row->residual = lets_go ? -row->impulse : share * row->residual;
        row->side = lets_go ? 0 : row->side;
        row->impulse += row->residual;
        sums[0] = screw_sum(sums[0], row->residual, BY_VALUE(row->jacobian[0]));
        sums[1] = screw_sum(sums[1], row->residual, BY_VALUE(row->jacobian[1]));
    }
    for (int end = 0; end < 2; end++) {
        const uint k = j->solid[end];
        if (yields(m->solids, k)) {
            apply_impulse(&m->solids[k], &m->bodies[k], &m->states[k], sums[end]);
        }
    }
}

INLINE bool has_converged(const linkage *m) {
    float last = 0, whole = 0;
    FOR_EACH_ROW (row, m, m->first, m->end) {
        last += row->diagonal * row->residual * row->residual;
        whole += row->diagonal * row->impulse * row->impulse;
    }
    return last <= TOLERANCE * TOLERANCE * whole;
}

// ---- The pass

// Returns the joint's tension, and keeps the step short enough for the swing that it causes.
INLINE float finish_joint(const linkage *m, global const joint *j) {
    const float kick = kick_time(m->clock, m->pace);
    float3 force = 0;
    FOR_EACH_ROW_OF(row, m, j) {
        force += row->impulse / kick * row->jacobian[0].linear;
    }
    for (int end = 0; end < 2; end++) {
        if (yields(m->solids, j->solid[end])) {
            global const solid *s = &m->solids[j->solid[end]];
            const float3 arm = to_world_axes(s, j->arm[end]);
            const float stiffness = point_mobility(s, arm, 0) / max(length(arm), FLT_MIN);
            resolve(m->clock, m->pace, sqrt(length(force) * stiffness), TENSION_RADIANS,
                    FOR_STABILITY);
        }
    }
    return j->kind == JOINT_SPRING ? -m->rows[j->first_row].impulse / kick : length(force);
}

INLINE uint count_contacts(const linkage *m) {
    uint count = 0;
    FOR_EACH_JOINT(j, m) {
        for (int end = 0; end < 2; end++) {
            count += j->leads[end] ? contacts_on(m, j->solid[end]).count : 0;
        }
    }
    return count;
}

// The change of solid k's motion by an impulse on it, once all its joints have answered.
INLINE screw backed_response(const linkage *m, uint k, screw impulse) {
    FOR_EACH_ROW (row, m, m->first, m->end) {
        const int end = row->solid[1] == k;
        row->residual = row->solid[end] == k ? screw_dot(BY_VALUE(row->yield[end]), impulse) : 0;
    }
    substitute(m);
    screw change = yield_to(m, k, impulse);
    FOR_EACH_ROW (row, m, m->first, m->end) {
        const int end = row->solid[1] == k;
        change =
            screw_sum(change, row->solid[end] == k ? -row->residual : 0, BY_VALUE(row->yield[end]));
    }
    return change;
}

// A light wheel under a heavy cart would take many rounds to stop it. So where a mechanism has few
// contacts, they share all of it. Where it has many, each does better with its own solid.
INLINE void back_contacts(const linkage *m, uint count, global backing *backings) {
    FOR_EACH_JOINT(j, m) {
        for (int end = 0; end < 2; end++) {
            const uint k = j->solid[end];
            if (j->leads[end]) {
                const bool is_backed = count <= FEW_CONTACTS && contacts_on(m, k).count > 0;
                backings[k].contacts = is_backed ? count : 0;
                for (int n = 0; n < 6 && is_backed; n++) {
                    backings[k].mobility[n] = backed_response(m, k, unit_screw(n));
                }
            }
        }
    }
}

// Limits come and go as in the active set method of Lawson and Hanson (1974): impulses are given
// only as far as no limit pulls, and once one has let go, the rest are solved before another is
// sought.
INLINE void iterate(const linkage *m) {
    bool released = false;
    for (uint iteration = 0, releases = 0; iteration < MOST_ITERATIONS + releases; iteration++) {
        bool reached = false;
        FOR_EACH_JOINT(j, m) {
            reached |= find_residuals(m, j, !released);
        }
        const bool is_settled = !reached && !released;
        if (!is_settled) {
            factor(m);
        }
        substitute(m);
        float share = 1;
        FOR_EACH_ROW (row, m, m->first, m->end) {
            share = min(share, share_until_release(row));
        }
        released = share < 1;
        FOR_EACH_JOINT(j, m) {
            push_solids(m, j, share);
        }
        releases += released && releases < m->end - m->first;
        if (is_settled && !released && has_converged(m)) {
            return;
        }
    }
    if (released) {
        factor(m); // for the contacts' next round
    }
}

// Before the contacts' first round, and after each.
PASS(solve_joints) {
    const linkage all = {clock,
                         pace,
                         solids,
                         bodies,
                         states,
                         manifolds,
                         joints,
                         joint_states,
                         rows,
                         entries,
                         mechanisms[i].first_row,
                         mechanisms[i].end_row,
                         round};
    const linkage *m = &all;
    const uint contact_count = count_contacts(m);
    if (!clock->running || (round > 0 && contact_count == 0)) {
        return;
    }
    if (round == 0) {
        FOR_EACH_JOINT(j, m) {
            start_rows(m, j);
        }
        if (mechanisms[i].loop_size > 0) {
            find_repeats(m, mechanisms[i].loop_size);
        }
        factor(m);
        back_contacts(m, contact_count, backings);
    }
    iterate(m);
    FOR_EACH_JOINT(j, m) {
        tensions[j - joints] = finish_joint(m, j);
    }
}
