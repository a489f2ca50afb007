// Each probe's sums over a population, in parts that a reduction then adds in a fixed order.
// They read the state between steps, where no grid is current, so each looks at every particle.
#include "kernels/core/environment.h"
#include "kernels/core/particle.cl"
#include "kernels/core/quantity.cl"
#include "kernels/models/fluid/fluid.h"
#include "kernels/observers/probes/place.cl"

// Wendland's bell, 1 at the centre.
INLINE float bell(float distance_squared, float radius) {
    const float q = sqrt(distance_squared) / radius;
    return KERNEL_VALUE(q);
}

// Its rest density. An index would move the table out of registers.
INLINE float density_of(const probe_settings *settings, uint material) {
    float density = settings->densities[0];
#pragma unroll
    for (uint k = 1; k < MOST_MATERIALS; k++) {
        density = material == k ? settings->densities[k] : density;
    }
    return density;
}

INLINE float mass_share(const probe_settings *settings, particle p) {
    return MEASURES_FLUID && GROUP_OF(p) != MAIN_MATERIAL
               ? density_of(settings, GROUP_OF(p)) / settings->densities[MAIN_MATERIAL]
               : 1;
}

#if MEASURES_FLUID
// Pressure is also carried to the point as if at rest, which makes it true at a wall (Adami, Hu and
// Adams 2012).
INLINE float4 point_sample(const probe_settings *settings, uint kind, particle p, float3 offset) {
    const float distance_squared = offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
    if (distance_squared >= settings->radius * settings->radius) {
        return 0;
    }
    const float carried =
        p.pressure - density_of(settings, GROUP_OF(p)) * dot(settings->hydrostatic_gravity, offset);
    const float3 value = kind == PROBE_VELOCITY ? p.velocity : (float3)(p.pressure, carried, 0);
    return bell(distance_squared, settings->radius) * (float4)(value, 1);
}

// A particle's part in the flow through a plane. The weights are the quadratic B-spline's, which
// add up to 1 wherever the layers of a lattice lie.
INLINE float discharge_sample(const probe_settings *settings, float3 along, particle p,
                              float3 offset) {
    const float away = fabs(dot(offset, along)) / settings->spacing;
    const float weight =
        away < 0.5f ? 0.75f - away * away : pown(max(SECTION_REACH - away, 0.0f), 2) / 2;
    return weight * dot(p.velocity, along) * pown(settings->spacing, DIMENSIONS - 1);
}

// Spreads a particle near the vertical line over the bins that it spans. Integers add in any order.
INLINE void fill_bins(float3 up, const probe_settings *settings, float3 offset,
                      global uint *histogram) {
    const float height = offset.x * up.x + offset.y * up.y + offset.z * up.z;
    const float3 aside = offset - height * up;
    const float aside_squared = aside.x * aside.x + aside.y * aside.y + aside.z * aside.z;
    if (aside_squared >= settings->radius * settings->radius) {
        return;
    }
    const float cross_section = DIMENSIONS == 3 ? M_PI_F / 7 * settings->radius * settings->radius
                                                : 2 * settings->radius / 3;
    const float share = bell(aside_squared, settings->radius) / cross_section * settings->spacing *
                        (DIMENSIONS == 3 ? settings->spacing : 1);
    const float bottom = (height - settings->spacing / 2) / settings->bin_height;
    const float top = (height + settings->spacing / 2) / settings->bin_height;
    for (float bin = max(floor(bottom), 0.0f); bin < top && bin < settings->bins; bin++) {
        const float overlap = min(top, bin + 1) - max(bottom, bin);
        atomic_add(&histogram[1 + (int)bin], (uint)(share * overlap * HEIGHT_BIN_FULL));
        atomic_max(histogram, 1 + (uint)bin);
    }
}
#endif

INLINE float4 sample_of(uint kind, particle p, float3 center, float mass) {
    switch (kind) {
    case PROBE_ENERGY:
        return (float4)(mass / 2 * dot(p.velocity, p.velocity), 0, 0, 1);
    case PROBE_HEADING:
        return (float4)(unit_or(p.velocity, 0), 1);
    case PROBE_CENTER:
        return (float4)(p.position, 1);
    default:
        return (float4)(cross(unit_or(p.position - center, 0), unit_or(p.velocity, 0)), 1);
    }
}

INLINE bool is_measured(global const probe *pr, particle p) {
    const uint wanted = pr->groups[POPULATION];
    return MEASURES_FLUID ? wanted >> GROUP_OF(p) & 1 : wanted == NO_INDEX || wanted == GROUP_OF(p);
}

INLINE float4 field_sample(global const probe *pr, const record *r, const grid_shape *shape) {
    global const quantity *of = pr->field[POPULATION];
    return (float4)(as_float(quantity_bits(r, BY_VALUE(of[0]), shape)),
                    as_float(quantity_bits(r, BY_VALUE(of[1]), shape)),
                    as_float(quantity_bits(r, BY_VALUE(of[2]), shape)), 1);
}

// The second round is for probes that need the first one's `totals`.
PASS(measure) {
    const uint index = i / settings->parts, part = i % settings->parts;
    global const probe *pr = &probes[index];
    if (!is_sampling(clock, settings) || !(pr->populations >> POPULATION & 1) ||
        second_round != (pr->kind == PROBE_ROTATION)) {
        return;
    }
    const uint kind = pr->kind, count = clock->population[POPULATION].count;
    const float3 point =
        second_round ? totals[index - 1].xyz / totals[index - 1].w : probe_point(pr, solids);
    // A GPU's neighbouring work-items take neighbouring particles; a CPU's take a run each.
    const uint each = (count + settings->parts - 1) / settings->parts;
    const uint first = LANES == 1 ? part : part * each, stride = LANES == 1 ? settings->parts : 1;

    float4 sum = IS_A_MAXIMUM(kind) ? -INFINITY : 0;
    for (uint k = 0, j = first; k < each && j < count; k++, j += stride) {
        const record r = load_record(state, capacity, j);
        const particle p = particle_in(&r);
        if (!is_measured(pr, p)) {
            continue;
        }
        if (kind == PROBE_FRONT) {
            sum.x = max(sum.x, dot(p.position, pr->along));
        } else if (kind == PROBE_FIELD_SUM) {
            sum += field_sample(pr, &r, shape);
        } else if (IS_A_MAXIMUM(kind)) {
            const float sign = kind == PROBE_FIELD_MIN ? -1 : 1;
            sum = max(sum, field_sample(pr, &r, shape) * (float4)(sign, sign, sign, 1));
#if MEASURES_FLUID
        } else if (kind == PROBE_HEIGHT) {
            fill_bins(env->up, settings, shortest_offset(shape, p.position - point),
                      histograms + pr->histogram * (1 + settings->bins));
        } else if (kind == PROBE_DISCHARGE) {
            sum.x += discharge_sample(settings, pr->along, p,
                                      shortest_offset(shape, p.position - point));
        } else if (kind == PROBE_PRESSURE || kind == PROBE_VELOCITY) {
            sum += point_sample(settings, kind, p, shortest_offset(shape, p.position - point));
#endif
        } else {
            sum += sample_of(kind, p, point, mass * mass_share(settings, p));
        }
    }
    const uint array = POPULATION_KINDS * settings->parts;
    global float *out = partial_sums + 4 * index * array + POPULATION * settings->parts + part;
    out[0] = sum.x, out[array] = sum.y, out[2 * array] = sum.z, out[3 * array] = sum.w;
}
