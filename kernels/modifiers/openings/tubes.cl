// The stream tubes of an opening: how fast each flows, and the particles that it lets in.
#include "kernels/core/tracers.cl"
#include "kernels/modifiers/openings/mouths.cl"

#define NEIGHBOURS_SHARE 0.125f // of each, in the speed of a tube whose head is set
#define LEAD_MEMORY 4           // in sqrt(depth / g); about the period of a wave four depths long
#define LEAST_OWED (-0.5f) // where water flows out, but its particles leave through other tubes
#define LAST_OWED 0.999f   // just short of a birth
#define BIRTH_ROOM 0.9f   // spacings; a newborn any nearer to the last would push it on for nothing
#define WHOLLY_WET 0.999f // allows for rounding

INLINE bool is_open_tube(tube_site site) {
    return site.room.x > 0;
}

// The topmost tube that has its middle under water reaches up to the level, so it is between a
// half and one and a half times as high as the others.
INLINE float wet_share(const opening_settings *all, global const opening *o, tube_site site,
                       float level) {
    const float depth =
        (o->tube_height > 0 ? min(level, o->top) : level) - dot(all->up, site.center);
    return !is_open_tube(site) || depth <= 0 ? 0
           : depth < o->tube_height          ? depth / o->tube_height + 0.5f
                                             : 1;
}

// Up to a factor. A surface is a mirror. The harmonic sum of two parabolas is the laminar flow
// between plates and in any ellipse, and near that in a rectangle.
INLINE float profile_of(const opening_settings *all, global const opening *o, tube_site site,
                        float level) {
    if (o->profile == PROFILE_UNIFORM || !is_open_tube(site)) {
        return is_open_tube(site);
    }
    float4 room = site.room;
    const float depth = level - dot(all->up, site.center);
    if (depth < room.y - all->spacing / 2 && o->has_surface) {
        room.x = max(room.x + min(depth, 0.0f), all->spacing / 4);
        room.y = room.x + 2 * max(depth, 0.0f);
    }
    if (o->profile == PROFILE_LOG) {
        return log1p(min(min(room.x, room.y), min(room.z, room.w)) / o->roughness_length);
    }
    return o->parabola_scale / (1 / (room.x * room.y) + 1 / (room.z * room.w));
}

INLINE void sum_up_tubes(const world *w, uint k, global const tube_site *sites,
                         global opening_totals *totals) {
    global const opening *o = &w->openings[k];
    const uint end = o->first_tube + o->tubes[0] * o->tubes[1];
    const float level = w->opening_states[k].level;
    long sums[TOTAL_COUNT] = {0};
    for (uint j = o->first_tube + get_local_id(0); j < end; j += get_local_size(0)) {
        const tube_sums own = w->sums_of_tubes[j];
        const float wet = wet_share(&w->mouths, o, BY_VALUE(sites[j]), level);
        const float profile = profile_of(&w->mouths, o, BY_VALUE(sites[j]), level);
        w->tube_states[j].wet = wet;
        w->tube_states[j].profile = profile;
        sums[TOTAL_WEIGHT] += own.weight;
        sums[TOTAL_SPEED] += own.speed;
        sums[TOTAL_HEAD] += own.head;
        sums[TOTAL_PASSED] += as_sum(w->tube_states[j].passed);
        sums[TOTAL_WET] += as_sum(wet);
        sums[TOTAL_PROFILE] += as_sum(wet * profile);
    }
#pragma unroll
    for (int which = 0; which < TOTAL_COUNT; which++) {
        if (sums[which] != 0) {
            atomic_add(&totals->low[which], (int)(sums[which] & 0xffff));
            atomic_add(&totals->high[which], (int)(sums[which] >> 16));
        }
    }
}

// Where the head is set, water comes in as fast as the water in front moves off. Into a tube that
// is empty and wholly under water, it falls.
INLINE float speed_under_head(const world *w, const fluid_constants *fluid, uint k, uint j,
                              tube_site site, float wet) {
    global const opening *o = &w->openings[k];
    const uint row = o->tubes[0], x = (j - o->first_tube) % row, y = (j - o->first_tube) / row;
    const uint around[4] = {j - (x > 0), j + (x + 1 < row), j - (y > 0) * row,
                            j + (y + 1 < o->tubes[1]) * row};
    float2 sum = (float2)(w->sums_of_tubes[j].speed, w->sums_of_tubes[j].weight);
#pragma unroll
    for (int n = 0; n < 2 * (DIMENSIONS - 1); n++) {
        sum += NEIGHBOURS_SHARE *
               (float2)(w->sums_of_tubes[around[n]].speed, w->sums_of_tubes[around[n]].weight);
    }
    const float pressure = pressure_under(w, k, site.center) / mass_share_beyond(o);
    const float falling = wet < WHOLLY_WET ? 0 : sqrt(max(pressure, 0.0f) / fluid->rest_density);
    return sum.y > 0 ? sum.x / sum.y * w->mouths.speed_unit : falling;
}

// Moves tube j on by this step. When a particle leaves, the one after it says when the next is due.
INLINE tube_state advanced(const world *w, const fluid_constants *fluid, uint k, uint j,
                           tube_site site, float dt) {
    global const opening *o = &w->openings[k];
    global const opening_state *state = &w->opening_states[k];
    tube_state own = w->tube_states[j];
    const float next = SETS_FLOW(o->kind)
                           ? own.profile * dot(state->velocity, o->inward) + state->recoil
                           : speed_under_head(w, fluid, k, j, site, own.wet);
    own.speed = clamp(next, -w->mouths.top_speed, w->mouths.top_speed);
    if (state->celerity > 0) {
        const float memory = LEAD_MEMORY * state->celerity * fluid->rest_density / w->mouths.weight;
        own.mean_lead += (own.speed - state->speed - own.mean_lead) * (dt / (memory + dt));
        own.mean_lead = clamp(own.mean_lead, -fabs(state->speed), fabs(state->speed));
    }
    const tube_sums before = w->sums_of_tubes[j];
    const float volume = own.wet * o->tube_area * own.speed * dt *
                         (SETS_FLOW(o->kind) || state->speed <= 0 ? 1 : state->supply);
    own.owed =
        max(own.owed + min(volume / pown(fluid->spacing, DIMENSIONS), LAST_OWED), LEAST_OWED);
    const float room = 2 - (float)before.nearness / SUM_ONE;
    if (before.leaver > 0) {
        own.owed = min(room, LAST_OWED);
    } else if (!SETS_FLOW(o->kind) && room < BIRTH_ROOM) {
        own.owed = min(own.owed, LAST_OWED);
    }
    own.passed = own.owed - w->tube_states[j].owed - (before.leaver > 0);
    return own;
}

INLINE particle entering(const world *w, const fluid_constants *fluid, particle p, uint k, uint j,
                         tube_site site) {
    global const opening *o = &w->openings[k];
    TAKE_MATERIAL_OF(p);
    const tube_state own = w->tube_states[j];
    const float3 center = site.center + (own.wet - 1) / 2 * o->tube_height * w->mouths.up;
    p.position = wrapped_position(&w->grid.shape, center + own.owed * fluid->spacing * o->inward);
    p.velocity = own.profile * w->opening_states[k].velocity;
    const bool follows = !SETS_FLOW(o->kind) && w->sums_of_tubes[j].weight > 0;
    const float speed = follows ? min(own.speed, w->opening_states[k].fastest) : own.speed;
    p.velocity += (speed - dot(p.velocity, o->inward)) * o->inward;
    p.pressure = pressure_under(w, k, p.position);
    const float stiffness = fluid->rest_density * fluid->sound_speed * fluid->sound_speed / 7;
    p.density = fluid->rest_density * rootn(max(1 + p.pressure / stiffness, 0.5f), 7);
    if (is_gas(fluid)) {
        p.density = fluid->gas_density *
                    powr(max(1 + p.pressure / resting_pressure(fluid), 0.5f), 1 / ADIABATIC_INDEX);
    }
    return with_tracers(p, BY_VALUE(o->tracers));
}
