// Where solids are, after each step.
#include "kernels/core/clock.h"
#include "kernels/geometry/distance.cl"
#include "kernels/geometry/motion.h"

typedef struct progress {
    float4 change, rate, curve; // and its first two derivatives
} progress;

// The first row is at tick 0, and after the last the solid is at rest.
INLINE progress table_progress(global const motion_row *rows, uint count, ulong ticks,
                               float tick_seconds) {
    uint low = 0, high = count;
    while (high - low > 1) {
        const uint middle = (low + high) / 2;
        if (rows[middle].ticks <= ticks) {
            low = middle;
        } else {
            high = middle;
        }
    }
    if (rows[low].curved) {
        global const motion_row *r = &rows[low];
        const float t = (ticks - r->ticks) * tick_seconds;
        return (progress){r->change + t * (r->rate + t / 2 * (r->curve + t / 3 * r->jerk)),
                          r->rate + t * (r->curve + t / 2 * r->jerk), r->curve + t * r->jerk};
    }
    const float4 rate = high < count ? (rows[high].change - rows[low].change) /
                                           ((rows[high].ticks - rows[low].ticks) * tick_seconds)
                                     : 0;
    return (progress){rows[low].change + rate * ((ticks - rows[low].ticks) * tick_seconds), rate,
                      (float4)0};
}

INLINE progress progress_at(global const motion *m, global const motion_row *rows, ulong ticks,
                            float tick_seconds) {
    const float phase = (float)(ticks % m->period_ticks) / m->period_ticks;
    const float period = m->period_ticks * tick_seconds, frequency = 2 * M_PI_F / period;
    switch (m->kind) {
    case MOTION_STEADY:
        return (progress){m->change * (ticks * tick_seconds), m->change, (float4)0};
    case MOTION_SPIN:
        return (progress){m->change * phase, m->change / period, (float4)0};
    case MOTION_SINE:
        return (progress){m->change * sinpi(2 * phase), m->change * frequency * cospi(2 * phase),
                          -m->change * frequency * frequency * sinpi(2 * phase)};
    default:
        return table_progress(rows + m->first_row, m->rows, ticks, tick_seconds);
    }
}

// The velocities are those in the middle of the coming step, which carry the solid to its end.
INLINE solid_pose prescribed_pose(global const step_clock *clock, float tick_seconds, float3 home,
                                  global const motion *m, global const motion_row *rows) {
    const progress now = progress_at(m, rows, clock->ticks, tick_seconds);
    const float4 rate =
        progress_at(m, rows, clock->ticks + clock->step_ticks / 2, tick_seconds).rate;
    const float half_turns = now.change.w / (2 * M_PI_F);
    const float4 rotation = (float4)(sinpi(half_turns) * m->axis, cospi(half_turns));
    const float3 arm = rotated(rotation, home - m->about);
    const float3 spin = rate.w * m->axis, spin_rate = now.curve.w * m->axis;
    return (solid_pose){
        .rotation = rotation,
        .position = m->about + arm + now.change.xyz,
        .velocity = rate.xyz + cross(spin, arm),
        .acceleration = now.curve.xyz + cross(spin_rate, arm) + cross(spin, cross(spin, arm)),
        .spin = spin,
        .spin_rate = spin_rate,
    };
}

// In the step in which a drive ends, the velocities are those that carry the solid to that end.
INLINE solid_pose driven_pose(global const step_clock *clock, float tick_seconds,
                              global const drive *d) {
    const ulong now = min(clock->ticks, d->until_ticks);
    const float seconds = (now - d->from_ticks) * tick_seconds;
    const float share =
        (float)min(d->until_ticks - now, (ulong)clock->step_ticks) / clock->step_ticks;
    const float half_turns = length(d->spin) * seconds / (2 * M_PI_F);
    const float4 turn = (float4)(sinpi(half_turns) * unit_or(d->spin, 0), cospi(half_turns));
    return (solid_pose){
        .rotation = normalize(composed(turn, d->rotation)),
        .position = d->position + d->velocity * seconds,
        .velocity = share * d->velocity,
        .spin = share * d->spin,
    };
}

INLINE void update_bounds(global solid *s) {
    const float4 rotation = s->pose.rotation;
    const float3 extent = fabs(rotated(rotation, (float3)(s->own_extent.x, 0, 0))) +
                          fabs(rotated(rotation, (float3)(0, s->own_extent.y, 0))) +
                          fabs(rotated(rotation, (float3)(0, 0, s->own_extent.z)));
    s->extent = min(extent, s->bounding_radius);
    s->top_speed = length(s->pose.velocity) + length(s->pose.spin) * s->bounding_radius;
}

// At the start of a batch, and after the clock has ended each step.
PASS(place_solids) {
    global solid *s = &solids[i];
    if (s->flags & SOLID_DRIVEN) {
        s->pose = driven_pose(clock, tick_seconds, &drives[i]);
    } else if (motions[i].kind != MOTION_NONE) {
        s->pose = prescribed_pose(clock, tick_seconds, s->home, &motions[i], motion_rows);
    }
    update_bounds(s);
    if (DIMENSIONS == 2) {
        s->angle = unwrapped(rotation_vector(s->pose.rotation).z, s->angle);
    }
}

// One work-item for each word of the index.
PASS(index_solids) {
    const uint first = i / (3 * SLABS) * 32, slab = i % SLABS, axis = i / SLABS % 3;
    const float3 along = unit_along(axis);
    const float3 middle = slabs->low + (slab + 0.5f) * slabs->width;
    uint bits = 0;
    for (uint k = first; k < min(first + 32, solid_count); k++) {
        global const solid *s = &solids[k];
        const float arm = dot(arm_to(s, middle), along);
        // The first and the last slab go on for ever.
        const bool beyond =
            dot(s->period, along) == 0 && (slab == 0 ? arm > 0 : slab == SLABS - 1 && arm < 0);
        const float reach =
            dot(s->extent + 0.51f * slabs->width, along) + slabs->reach + s->top_speed * clock->dt;
        bits |= (uint)((s->flags & SOLID_CONTAINER) || beyond || fabs(arm) < reach) << (k - first);
    }
    slab_bits[i] = bits;
}
