// From what has passed the openings in this step to what each sets in the next. One work-item does
// this for all, since what leaves through one must have come in through another.
#include "kernels/modifiers/openings/mouths.cl"

// Times over which a running mean forgets, in crossings of the domain by a wave.
#define IMBALANCE_MEMORY 3.6f    // damps a basin's slowest mode critically
#define SURE_IMBALANCE_MEMORY 20 // where all flows are known; 1 / 20 of a wave's volume comes back
#define THROUGH_MEMORY 0.25f // it adds twice this share to the inertia of a flow between two levels
#define HEAD_MEMORY 0.5f
#define SURFACE_MEMORY 0.5f // in sqrt(depth / g), the time that a surface takes to answer a push

#define RECOIL 0.5f // of the speed in a sound wave; with all of it, the lag of a step would ring
#define MOST_STRETCH 0.002f // by the suction that lets sound out; the last layers tear near 0.01
#define ARREARS_LAYERS 4    // by which a discharge that is drawn out may fall behind

// The share by which more particles come in, for each share that the mouth lacks. The water beyond
// cannot press across a gap, and nothing else would close one.
#define SUPPLY_GAIN 2
#define MOST_SUPPLY 1.5f
#define RAGGED_FILL 0.875f // of the weights, where the last layer lies half a spacing further in

// The highest speed over the mean: of laminar flow in a square pipe, and in an open channel.
#define PIPE_PEAK 2.1f
#define CHANNEL_PEAK 1.5f

typedef struct steering {
    const opening_settings *all;
    const fluid_constants *fluid;
    global const opening *openings;
    global opening_state *states;
    global opening_totals *totals;
    global const float4 *rows;
    float time, dt; // at the end of this step, and its length
    bool is_full;
} steering;

INLINE float3 table_at(global const float4 *rows, table_rows range, float time) {
    uint low = range.first, high = range.first + range.count - 1;
    while (high - low > 1) {
        const uint middle = (low + high) / 2;
        *(rows[middle].w <= time ? &low : &high) = middle;
    }
    const float4 before = rows[low], after = rows[high];
    const float share = (time - before.w) / max(after.w - before.w, 1e-20f);
    return mix(before.xyz, after.xyz, clamp(share, 0.0f, 1.0f));
}

// A ramp starts a level from that of the first water, and all else from 0.
INLINE float3 value_at(const steering *s, global const opening *o, float time) {
    time = max(time, 0.0f);
    const float share = time < o->ramp ? (1 - cospi(time / o->ramp)) / 2 : 1;
    const float3 start = o->kind == OPENING_LEVEL ? o->first_level : 0;
    return start + share * (table_at(s->rows, BY_VALUE(o->values), time) - start);
}

INLINE float total_of(const steering *s, uint k, int which) {
    return (float)((long)s->totals[k].high[which] * 65536 + s->totals[k].low[which]) / SUM_ONE;
}

// The section of one particle.
INLINE float unit_area(const steering *s) {
    return pown(s->fluid->spacing, DIMENSIONS - 1);
}

INLINE float wet_area(const steering *s, uint k) {
    return total_of(s, k, TOTAL_WET) * s->openings[k].tube_area;
}

INLINE float measured_flow(const steering *s, uint k) {
    return total_of(s, k, TOTAL_SPEED) * s->all->speed_unit * unit_area(s);
}

// Moves a running mean on, and returns by how much the value exceeds it.
INLINE float beyond_mean(const steering *s, global float *mean, float value, float memory) {
    *mean += (value - *mean) * (s->dt / (memory + s->dt));
    return value - *mean;
}

INLINE float gravity_of(const steering *s) {
    return s->all->weight / s->fluid->rest_density;
}

// ---- Where the flow is set

// The level follows the water's own, but the flow is at most critical unless the scene says how
// deep it is. Nothing tells a supercritical inflow of the water ahead, until that drowns it.
INLINE float level_of_inflow(const steering *s, uint k, float speed) {
    global const opening *o = &s->openings[k];
    global opening_state *state = &s->states[k];
    const float spacing = s->fluid->spacing, depth = max(state->level - o->bed, spacing);
    beyond_mean(s, &state->mean_surface, state->head / s->all->weight,
                SURFACE_MEMORY * sqrt(depth / gravity_of(s)));

    const float critical = pown(max(speed, 0.0f), 2) / gravity_of(s);
    const float first = o->first_level > o->bed ? o->first_level - o->bed : INFINITY;
    const float least = o->levels.count > 0
                            ? table_at(s->rows, BY_VALUE(o->levels), s->time).x - o->bed
                        : o->kind == OPENING_VELOCITY ? min(critical, first)
                                                      : cbrt(critical * depth * depth);
    const bool shoots = (o->levels.count > 0 || o->kind == OPENING_VELOCITY) && critical > least;
    const bool is_drowned = state->mean_surface > o->bed + least + (shoots ? spacing : 0);
    return clamp(is_drowned ? state->mean_surface : o->bed + least, o->bed + 0.51f * o->tube_height,
                 o->top);
}

// Particles do not fill the section through which they are drawn out evenly. So those that leave
// are counted, and any that are behind make the rest go faster.
INLINE float drawing_factor(const steering *s, uint k, float discharge, float area) {
    global opening_state *state = &s->states[k];
    const float layers = ARREARS_LAYERS * s->fluid->spacing * area;
    const float passed = total_of(s, k, TOTAL_PASSED) * unit_area(s) * s->fluid->spacing;
    state->arrears =
        discharge < 0 ? clamp(state->arrears + passed - discharge * s->dt, -layers, layers) : 0;
    return 1 + state->arrears / layers;
}

// Returns the flow. The water beyond has the head of that in front.
INLINE float set_flow(const steering *s, uint k) {
    global const opening *o = &s->openings[k];
    global opening_state *state = &s->states[k];
    const float weight = total_of(s, k, TOTAL_WEIGHT), wet = max(wet_area(s, k), 1e-20f);
    state->head += weight > 0 ? total_of(s, k, TOTAL_HEAD) / weight * s->all->head_unit : 0;
    state->mean_head = state->started ? state->mean_head : state->head;
    const float sound = o->sound_speed;
    const float blow =
        beyond_mean(s, &state->mean_head, state->head, HEAD_MEMORY * o->length / sound);
    state->recoil = o->absorb ? -RECOIL * blow / (s->fluid->rest_density * sound) : 0;

    float3 velocity = value_at(s, o, s->time);
    if (o->kind == OPENING_DISCHARGE) {
        velocity = velocity.x / wet * drawing_factor(s, k, velocity.x, wet) * o->inward;
    }
    const float speed = dot(velocity, o->inward);
    const float profile = total_of(s, k, TOTAL_PROFILE) * o->tube_area;
    state->velocity = s->is_full && speed > 0 ? 0 : velocity * (wet / max(profile, 1e-20f));
    state->level = o->has_surface ? level_of_inflow(s, k, speed) : INFINITY;
    if (o->kind == OPENING_VELOCITY && o->has_surface) { // or its waves would feed the outlet's
        state->mean_area = state->started ? state->mean_area : wet;
        beyond_mean(s, &state->mean_area, wet,
                    IMBALANCE_MEMORY * o->length * rsqrt(gravity_of(s) * (state->level - o->bed)));
        return speed * state->mean_area;
    }
    return speed > 0 ? (speed + state->recoil) * wet : measured_flow(s, k);
}

// ---- Where the head is set

// A pressure is the mean over the opening. One too low to keep it full stands for a lower level.
INLINE float set_head(const steering *s, global const opening *o, float time) {
    const float value = value_at(s, o, time).x, weight = s->all->weight;
    const float filling = weight * (o->top - o->bed) / 2;
    return o->kind == OPENING_LEVEL ? weight * value
           : value >= filling || weight == 0 || is_of_gas(o)
               ? weight * o->bed + filling + value
               : weight * o->bed + 2 * sqrt(max(value, 0.0f) * filling);
}

// Of what the opening lets out: sound in a scene with no air, or else long waves if it has a
// surface. 0 for neither.
INLINE float wave_speed(const steering *s, global const opening *o) {
    if (is_of_gas(o)) {
        return 0;
    }
    if (SETS_FLOW(o->kind) || !o->absorb || s->all->flooded || s->all->weight == 0) {
        return !SETS_FLOW(o->kind) && o->absorb && s->all->flooded ? o->sound_speed : 0;
    }
    const float level = set_head(s, o, s->time) / s->all->weight;
    return level > o->bed + s->fluid->spacing && level < o->top
               ? sqrt(gravity_of(s) * (level - o->bed))
               : 0;
}

// The flow that such a wave carries for each pascal, on the stream that there is.
INLINE float admittance(const steering *s, uint k) {
    const float speed = wave_speed(s, &s->openings[k]);
    const float onward = clamp(speed - s->states[k].speed, speed / 2, 2 * speed);
    return speed > 0 ? wet_area(s, k) * onward / (s->fluid->rest_density * speed * speed) : 0;
}

// Of all the openings.
typedef struct balance {
    float imbalance;        // what comes in, beyond what leaves and what a tide stores
    float flow, admittance; // of those that let waves out
} balance;

INLINE void add_to_balance(const steering *s, uint k, balance *sum, float *stored) {
    global const opening *o = &s->openings[k];
    const float own = admittance(s, k), flow = measured_flow(s, k);
    sum->imbalance += flow;
    if (own > 0) {
        sum->flow += flow;
        sum->admittance += own;
    }
    if (own > 0 && !s->all->flooded) {
        const float crossing = o->length / wave_speed(s, o);
        const float rise =
            set_head(s, o, s->time + crossing / 2) - set_head(s, o, s->time - crossing / 2);
        *stored += own * o->plan_area * rise / (s->all->weight * crossing);
    }
}

// Water that came in as fast as it is drawn would bring energy without end to an eddy or a jet. So
// it enters at little more than the mean speed. Where there is air, nor does it exceed Torricelli's
// speed under the mean pressure, which with a surface is the critical one.
INLINE float fastest_entry(const steering *s, uint k) {
    global const opening *o = &s->openings[k];
    global const opening_state *state = &s->states[k];
    const float mean = max(state->speed, 0.0f);
    const float pressure = state->head - s->all->weight * (o->bed + min(state->level, o->top)) / 2;
    return s->all->flooded || is_of_gas(o)
               ? PIPE_PEAK * mean
               : min(CHANNEL_PEAK * mean, sqrt(2 * max(pressure, 0.0f) / s->fluid->rest_density));
}

// The head rises with any flow out that the scene does not explain, as it does in a wave that
// travels on (Flather 1976). The running means take up what lasts.
INLINE void hold_head(const steering *s, uint k, const balance *sum) {
    global const opening *o = &s->openings[k];
    global opening_state *state = &s->states[k];
    const float own = admittance(s, k), weight = s->all->weight;
    float head = set_head(s, o, s->time);
    if (own > 0 && s->dt > 0) {
        const float crossing = o->length / wave_speed(s, o);
        const float through = measured_flow(s, k) - sum->flow * own / sum->admittance;
        state->mean_through = !state->started ? through : state->mean_through;
        const float memory =
            s->all->leaks || s->all->flooded ? IMBALANCE_MEMORY : SURE_IMBALANCE_MEMORY;
        float rise = -beyond_mean(s, &state->mean_imbalance, sum->imbalance, memory * crossing) /
                     sum->admittance;
        if (!s->all->flooded) {
            const float most = (head - weight * o->bed) / 2;
            rise -= beyond_mean(s, &state->mean_through, through, THROUGH_MEMORY * crossing) / own;
            rise = clamp(rise, -most, most);
        }
        const float stiffness = s->fluid->rest_density * pown(s->fluid->sound_speed, 2);
        head += s->all->flooded ? max(rise, -MOST_STRETCH * stiffness) : rise;
    }
    state->head = head;
    state->level = weight > 0 && !is_of_gas(o) ? head / weight : INFINITY;
    state->speed = measured_flow(s, k) / (max(total_of(s, k, TOTAL_WEIGHT), 1e-6f) * unit_area(s));
    const float filled = total_of(s, k, TOTAL_WEIGHT) * unit_area(s) / max(wet_area(s, k), 1e-20f);
    state->supply = min(1 + SUPPLY_GAIN * max(RAGGED_FILL - filled, 0.0f), MOST_SUPPLY);
    const float on_bed = max(set_head(s, o, s->time) - weight * o->bed, 0.0f);
    state->celerity = s->all->flooded || weight == 0 ? 0 : sqrt(on_bed / s->fluid->rest_density);
    state->fastest = fastest_entry(s, k);
}

INLINE void steer(const steering *s) {
    balance sum = {0};
    float stored = 0;
    for (uint k = 0; k < s->all->count; k++) {
        if (SETS_FLOW(s->openings[k].kind)) {
            const float flow = set_flow(s, k);
            sum.imbalance += is_of_gas(&s->openings[k]) ? 0 : flow;
        } else if (!is_of_gas(&s->openings[k])) {
            add_to_balance(s, k, &sum, &stored);
        }
    }
    sum.imbalance -= stored / max(sum.admittance, 1e-30f);
    for (uint k = 0; k < s->all->count; k++) {
        if (!SETS_FLOW(s->openings[k].kind)) {
            hold_head(s, k, &sum);
        }
        s->states[k].started = s->dt > 0;
        s->totals[k] = (opening_totals){0};
    }
}
