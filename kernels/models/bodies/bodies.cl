// A free solid's step: the fluid's load and gravity, then its joints and contacts, then the move.
#include "kernels/models/bodies/contacts.cl"

#define FILM_FOLLOWING 0.2f // of a change in the head, in each step
#define TURN_RADIANS 0.05f  // in a step, where a solid may shorten it

INLINE void update_response(global solid *s, global const body *b, global const body_state *state) {
    const float share = 1 / (1 + state->virtual_mass);
    s->response.inverse_mass = share / b->mass;
    for (int axis = 0; axis < 3; axis++) {
        s->response.inverse_inertia[axis] =
            share * turned_times(s->pose.rotation, b->inverse_inertia, unit_along(axis));
    }
}

// A solid much lighter than the layer of fluid on it takes some of that layer's inertia as virtual
// mass. Its weight stays its own, and so does its draft. The layer is `measured` against moving and
// against turning, as a and b. The stiffest motion is the largest eigenvalue of the matrix with
// that diagonal and with correlation * sqrt(a b) beside it, which the sum below bounds.
INLINE void update_virtual_mass(global solid *s, global const body *b, global body_state *state,
                                float2 measured) {
    const float added_mass_ratio =
        (max(measured.x, measured.y) + b->correlation * min(measured.x, measured.y)) *
        (1 + state->virtual_mass);
    state->virtual_mass = max(added_mass_ratio / MOST_ADDED_MASS_RATIO - 1, 0.0f);
    s->response.added_mass_ratio = added_mass_ratio / (1 + state->virtual_mass);
}

// From the sums of kernels/models/fluid/films.cl. Its pressure takes some steps to follow the
// fluid's, since it would otherwise feed on the noise that it makes.
INLINE void update_film(global solid *s, float8 sums, float speed) {
    const float head = sums.s4 > 0 ? sums.s3 / sums.s4 * speed * speed : 0;
    const float3 normal = unit_or(sums.s012, 0) * min(length(sums.s012), 1.0f);
    s->film = (float4)(normal, any(s->film.xyz != 0) ? mix(s->film.w, head, FILM_FOLLOWING) : head);
}

// `load_speed` is the fluid's expected speed, and `load_unit` a particle's mass times that.
PASS(take_loads) {
    global solid *s = &solids[i];
    arrivals[i] = (screw){s->pose.velocity, s->pose.spin};
    if (!clock->running || !(s->flags & SOLID_LOADED)) {
        return;
    }
    global load_sums *sums = &loads[i];
    const float8 direct = total_load(sums, LOAD_DIRECT);
    screw pressure = impulse_of(s, total_load(sums, LOAD_SOLVED), load_unit);
    const screw rest = impulse_of(s, direct, load_unit), all = screw_sum(pressure, 1, rest);
    update_film(s, total_load(sums, LOAD_FILM), load_speed);
    for (uint word = 0; word < sizeof *sums / sizeof(int4); word++) {
        ((global int4 *)sums)[word] = 0;
    }
    s->load = (screw){all.linear / clock->dt, all.angular / clock->dt};
    if (is_moved_by_forces(s)) {
        global body_state *state = &states[i];
        update_virtual_mass(s, &bodies[i], state, direct.s67);
        update_response(s, &bodies[i], state);
        screw foreseen = pull_on(&bodies[i], attachments, joint_states);
        foreseen.linear += bodies[i].mass * env->gravity;
        pressure = screw_sum(pressure, kick_time(clock, pace), foreseen);
        apply_impulse(s, &bodies[i], state, pressure);
        state->unpressed = (screw){s->pose.velocity, s->pose.spin};
        if (JOINTS && s->flags & SOLID_JOINED) {
            update_mobility(solids, bodies, states, attachments, joints, rows, i);
            state->unpressed = screw_sum(BY_VALUE(arrivals[i]), 1, response_to(s, pressure));
        }
        apply_impulse(s, &bodies[i], state, rest);
    }
    if (s->flags & SOLID_FREE) {
        update_manifolds(clock, env, solids, solid_count, bodies, attachments, joints, &states[i],
                         manifolds, i);
    }
}

// The smaller of two steps' accelerations where their signs agree, which leaves out an impact.
INLINE float3 lasting(float3 a, float3 b) {
    return clamp(a, min(b, 0.0f), max(b, 0.0f));
}

INLINE float4 turned_by(float4 rotation, float3 turn, global float4 *rest) {
    const float quarter = length(turn) / 4, sine = sin(quarter);
    const float4 step = (float4)(turn * (quarter > 0 ? sine * cos(quarter) / (2 * quarter) : 0),
                                 -2 * sine * sine); // a quaternion, less 1
    const float4 change =
        step.w * rotation + (float4)(rotation.w * step.xyz + cross(step.xyz, rotation.xyz),
                                     -dot(step.xyz, rotation.xyz));
    const float4 turned = add_carefully(rotation, change, rest);
    return fabs(dot(turned, turned) - 1) > 1e-6f ? normalize(turned) : turned;
}

// `round` is the number of rounds that the manifolds have had.
PASS(move_bodies) {
    if (!clock->running || !is_moved_by_forces(&solids[i])) {
        return;
    }
    global solid *s = &solids[i];
    global const body *b = &bodies[i];
    global body_state *state = &states[i];
    const float dt = clock->dt;
    apply_impulse(s, b, state, contacts_of(b, state, manifolds, round).impulse);

    const screw jolt = {(s->pose.velocity - state->unpressed.linear) / dt,
                        (s->pose.spin - state->unpressed.angular) / dt};
    s->response.forecast = screw_sum(response_to(s, (screw){b->mass * env->gravity, (float3)0}), 1,
                                     (screw){lasting(jolt.linear, state->jolt.linear),
                                             lasting(jolt.angular, state->jolt.angular)});
    state->jolt = jolt;

    check_finite(clock, s->pose.velocity + s->pose.spin, s->pose.position);
    if (pace->alone || s->flags & SOLID_JOINED) {
        resolve(clock, pace, length(s->pose.spin), TURN_RADIANS, FOR_STABILITY);
    }
    s->pose.position =
        moved_carefully(s->pose.position, s->pose.velocity * dt, &state->position_rest);
    s->pose.rotation =
        turned_by(s->pose.rotation, turn_over(s->pose.rotation, b, state->angular_momentum, dt),
                  &state->rotation_rest);
    s->pose.spin = turned_times(s->pose.rotation, b->inverse_inertia, state->angular_momentum);
    update_response(s, b, state);
}
