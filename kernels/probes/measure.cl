// Each probe's sums over a population, in parts that a reduction then adds in a fixed order.
// They read the state between steps, where no grid is current, so each looks at every particle.

INLINE float3 shortest_offset(const world *w, float3 offset) {
    return (float3)(PERIODIC_X ? NEAREST_IMAGE(offset.x, w->grid.period.x) : offset.x,
                    PERIODIC_Y ? NEAREST_IMAGE(offset.y, w->grid.period.y) : offset.y,
                    PERIODIC_Z ? NEAREST_IMAGE(offset.z, w->grid.period.z) : offset.z);
}

// Wendland's bell, 1 at the centre.
INLINE float bell(float distance_squared, float radius) {
    const float q = sqrt(distance_squared) / radius, t = 1 - q;
    return t * t * t * t * (1 + 4 * q);
}

#ifdef FLUID
// Pressure is also carried to the point as if at rest, which makes it true at a wall (Adami, Hu and
// Adams 2012).
INLINE float4 point_sample(const probe_settings *settings, uint kind, particle p, float3 offset) {
    const float distance_squared = offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
    if (distance_squared >= settings->radius * settings->radius) {
        return 0;
    }
    const float carried =
        p.pressure - settings->rest_density * dot(settings->hydrostatic_gravity, offset);
    const float3 value = kind == PROBE_VELOCITY ? p.velocity : (float3)(p.pressure, carried, 0);
    return bell(distance_squared, settings->radius) * (float4)(value, 1);
}

// Spreads a particle near the vertical line over the bins that it spans. Integers add in any order.
INLINE void fill_bins(const world *w, const probe_settings *settings, float3 offset,
                      global uint *histogram) {
    const float height = offset.x * w->env.up.x + offset.y * w->env.up.y + offset.z * w->env.up.z;
    const float3 aside = offset - height * w->env.up;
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
#ifdef FLUID
    return true;
#else
    return pr->flock == NO_INDEX || pr->flock == FLOCK_OF(p.tag);
#endif
}

// The second round is for probes that need the first one's `totals`.
kernel void measure(WORLD_PARAMETERS, probe_settings settings, global const probe *probes,
                    uint second_round, float mass, global const float4 *totals,
                    global float *partial_sums, global uint *histograms) {
    const world w = WORLD;
    const uint index = get_global_id(0) / settings.parts, part = get_global_id(0) % settings.parts;
    global const probe *pr = &probes[index];
    if (index >= settings.count || !is_sampling(clock, &settings) ||
        !(pr->populations >> POPULATION & 1) || second_round != (pr->kind == PROBE_ROTATION)) {
        return;
    }
    const uint kind = pr->kind, count = census_of(&w)->count;
    const float3 point =
        second_round ? totals[index - 1].xyz / totals[index - 1].w : probe_point(pr, solids);
    // A GPU's neighbouring work-items take neighbouring particles; a CPU's take a run each.
    const uint each = (count + settings.parts - 1) / settings.parts;
    const uint first = LANES == 1 ? part : part * each, stride = LANES == 1 ? settings.parts : 1;

    float4 sum = kind == PROBE_FRONT ? -INFINITY : 0;
    for (uint k = 0, i = first; k < each && i < count; k++, i += stride) {
        const particle p = load_particle(&w, state, i);
        if (!is_measured(pr, p)) {
            continue;
        }
        if (kind == PROBE_FRONT) {
            sum.x = max(sum.x, dot(p.position, pr->along));
#ifdef FLUID
        } else if (kind == PROBE_HEIGHT) {
            fill_bins(&w, &settings, shortest_offset(&w, p.position - point),
                      histograms + pr->histogram * (1 + settings.bins));
        } else if (kind == PROBE_PRESSURE || kind == PROBE_VELOCITY) {
            sum += point_sample(&settings, kind, p, shortest_offset(&w, p.position - point));
#endif
        } else {
            sum += sample_of(kind, p, point, mass);
        }
    }
    const uint array = POPULATION_KINDS * settings.parts;
    global float *out = partial_sums + 4 * index * array + POPULATION * settings.parts + part;
    out[0] = sum.x, out[array] = sum.y, out[2 * array] = sum.z, out[3 * array] = sum.w;
}
