// A free solid's step: the fluid's load and gravity, then its contacts, then the move.
#include "kernels/models/bodies/contacts.cl"

// Against fluid that is more than this many times as heavy, a solid would overshoot in one step.
#define MOST_ADDED_MASS_RATIO 1.0f

#define FILM_FOLLOWING 0.2f // of a change in the head, in each step

INLINE float3 turned_times(float4 rotation, global const float3 rows[3], float3 v) {
    return rotated(rotation, times_rows(rows, rotated(reversed(rotation), v)));
}

INLINE void update_response(global solid *s, global const body *b, global const body_state *state) {
    const float share = 1 / (1 + state->virtual_mass);
    s->response.inverse_mass = share / b->mass;
    for (int axis = 0; axis < 3; axis++) {
        s->response.inverse_inertia[axis] =
            share * turned_times(s->pose.rotation, b->inverse_inertia,
                                 (float3)(axis == 0, axis == 1, axis == 2));
    }
}

INLINE void apply_impulse(global solid *s, global const body *b, global body_state *state,
                          screw impulse) {
    s->pose.velocity += s->response.inverse_mass * impulse.linear;
    state->angular_momentum += impulse.angular / (1 + state->virtual_mass);
    s->pose.spin = turned_times(s->pose.rotation, b->inverse_inertia, state->angular_momentum);
}

// A solid much lighter than the layer of fluid on it takes some of that layer's inertia as virtual
// mass. Its weight stays its own, and so does its draft.
INLINE void update_virtual_mass(global solid *s, global body_state *state, float2 measured) {
    const float added_mass_ratio = max(measured.x, measured.y) * (1 + state->virtual_mass);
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
        update_virtual_mass(s, state, direct.s67);
        update_response(s, &bodies[i], state);
        pressure.linear += bodies[i].mass * env->gravity * clock->dt;
        apply_impulse(s, &bodies[i], state, pressure);
        state->unpressed = (screw){s->pose.velocity, s->pose.spin};
        apply_impulse(s, &bodies[i], state, rest);
    }
    if (s->flags & SOLID_FREE) {
        update_manifolds(clock, env, solids, solid_count, bodies, &states[i], manifolds, i);
    }
}

// The smaller of two steps' accelerations where their signs agree, which leaves out an impact.
INLINE float3 lasting(float3 a, float3 b) {
    return clamp(a, min(b, 0.0f), max(b, 0.0f));
}

// A sum that keeps what rounding drops (Kahan 1965).
INLINE float4 add_carefully(float4 sum, float4 change, global float4 *rest) {
    const float4 wanted = change + *rest, result = sum + wanted;
    *rest = wanted - (result - sum);
    return result;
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
    s->response.forecast =
        (screw){env->gravity / (1 + state->virtual_mass) + lasting(jolt.linear, state->jolt.linear),
                lasting(jolt.angular, state->jolt.angular)};
    state->jolt = jolt;

    s->pose.position =
        add_carefully((float4)(s->pose.position, 0), (float4)(s->pose.velocity * dt, 0),
                      (global float4 *)&state->position_rest)
            .xyz;
    // The spin in the middle of the step, where a tumbling solid's has moved on.
    const float4 halfway =
        normalize(s->pose.rotation + dt / 4 *
                                         (float4)(s->pose.rotation.w * s->pose.spin +
                                                      cross(s->pose.spin, s->pose.rotation.xyz),
                                                  -dot(s->pose.spin, s->pose.rotation.xyz)));
    const float3 spin = turned_times(halfway, b->inverse_inertia, state->angular_momentum);
    s->pose.rotation = turned_by(s->pose.rotation, spin * dt, &state->rotation_rest);
    s->pose.spin = turned_times(s->pose.rotation, b->inverse_inertia, state->angular_momentum);
    update_response(s, b, state);
}
