// From the device's sums to the probes' columns, and their statistics.
#include "geometry/solids.h"
#include "kernels/models/fluid/fluid.h"
#include "observers/probes/probes.h"
#include "vector.h"

#include <stdlib.h>
#include <string.h>

size_t probe_readings(const scene_probe *from) {
    return from->measure == SCENE_ANGULAR_MOMENTUM ? 2 : 1;
}

// The share of a gauge's weights that walls and solids leave to the water at the start.
static double open_share(const world *w, const double at[3]) {
    enum { SAMPLES = 512 };
    const shapes *all = &solids_of(w)->shapes;
    const double radius = PROBE_RADIUS * w->scene->fluid.spacing;
    double open = 0, whole = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const vec3 offset =
            spread_point((double[]){-1, -1, -1}, (double[]){1, 1, 1}, w->scene->dimensions, i);
        const vec3 point = vec3_add(vec3_of(at), vec3_scale(offset, radius));
        const double weight = KERNEL_VALUE(fmin(vec3_length(offset), 1));
        whole += weight;
        if (weight > 0 && boundary_clearance(all, point.at) > 0) {
            open += weight;
        }
    }
    return open / whole;
}

bool columns_create(probes *p) {
    const shoal_scene *scene = p->base.world->scene;
    const scene_probes *given = probes_in(scene);
    p->columns = calloc(3 * given->count, sizeof *p->columns);
    p->tallies = calloc(3 * given->count, sizeof *p->tallies);
    p->values = calloc(3 * given->count, sizeof *p->values);
    p->least_wet = calloc(given->count, sizeof *p->least_wet);
    bool whole = p->columns && p->tallies && p->values && p->least_wet;
    for (size_t i = 0; i < given->count && whole; i++) {
        // A gauge that only spray has reached feels its pressure on a part of its face. One at a
        // flat surface has water in half of its room and must read in full, with a tenth to spare.
        const bool is_gauge = given->items[i].measure == SCENE_PRESSURE;
        p->least_wet[i] =
            fmax(is_gauge ? 0.5 * 0.9 * open_share(p->base.world, given->items[i].at) : 0, 0.08);
        const char *axis = probe_axes(scene, &given->items[i]);
        do {
            text name = {0};
            text_printf(&name, "%s%s%.1s", given->items[i].name, *axis ? "_" : "", axis);
            p->tallies[p->column_count].last = NAN; // one that is added waits for its first reading
            p->columns[p->column_count++].name = name.data;
            whole = whole && !name.failed;
        } while (*axis && *++axis);
    }
    p->reported_count = p->column_count;
    return whole;
}

bool columns_lose_reported(const world *w, const shoal_scene *other) {
    const probes *p = world_part(w, &probes_part);
    const scene_probes *given = probes_in(w->scene), *kept = probes_in(other);
    size_t columns = 0;
    for (size_t i = 0; i < kept->count && i < given->count; i++) {
        if (strcmp(given->items[i].name, kept->items[i].name) != 0) {
            break;
        }
        const size_t axes = strlen(probe_axes(w->scene, &given->items[i]));
        columns += axes ? axes : 1;
    }
    return p && w->caller->on_probes && columns < p->reported_count;
}

void columns_destroy(probes *p) {
    for (size_t i = 0; i < p->column_count; i++) {
        free((char *)p->columns[i].name);
    }
    free(p->columns);
    free(p->tallies);
    free(p->values);
    free(p->least_wet);
}

// Among water the weights add up to about 1. Where they are under `least` the point is partly in
// the air, and the reading fades to 0.
static double wetness(const shoal_scene *scene, double weight, double least) {
    const double full =
        scene->dimensions == 3 ? 2 * PI / 21 * pow(PROBE_RADIUS, 3) : PI / 7 * pow(PROBE_RADIUS, 2);
    return fmin(weight / full / least, 1);
}

// Ranks report each step at once, and a row has only their own.
static double count_in(const world *w, const probe_row *row, shoal_kind kind) {
    return w->ranks ? (double)population_total(&w->populations[kind]) : row->count[kind];
}

static double count_of(const world *w, const scene_probe *from, const probe_row *row,
                       double summed) {
    if (from->of_flock != SCENE_NONE) { // a float counts exactly only to 2^24
        return w->scene->flock_count == 1 ? count_in(w, row, SHOAL_AGENTS) : summed;
    }
    if (from->of_material != SCENE_NONE && scene_is_mixture(w->scene)) {
        return summed;
    }
    return count_in(w, row, SHOAL_FLUID) + (from->of_fluid ? 0 : count_in(w, row, SHOAL_AGENTS));
}

// Where there are no particles, each is 0.
static void interpret_field(const world *w, const scene_probe *from, double count,
                            double value[3]) {
    for (int k = 0; k < 3; k++) {
        const int axis = from->field.axis == WHOLE_FIELD ? k : from->field.axis;
        const double origin = from->field.field == POSITION_FIELD ? w->origin[axis] : 0;
        value[k] = count <= 0                    ? 0
                   : from->measure == SCENE_SUM  ? origin * count + value[k]
                   : from->measure == SCENE_MEAN ? origin + value[k] / count
                   : from->measure == SCENE_MIN  ? origin - value[k]
                                                 : origin + value[k];
    }
}

// A number goes into value[0].
static void interpret(const world *w, const scene_probe *from, const probe_row *row, float4 reading,
                      double least_wet, double value[3]) {
    const double weight = reading.s[3], scale = weight > 0 ? 1 / weight : 0;
    const double sum[3] = {reading.s[0], reading.s[1], reading.s[2]}, zero[3] = {0};
    memcpy(value, sum, sizeof sum);
    switch (from->measure) {
    case SCENE_PRESSURE: // carrying it up into the air makes no suction
        value[0] = fmax(sum[1], fmin(sum[0], 0)) * scale * wetness(w->scene, weight, least_wet);
        break;
    case SCENE_FLOW_VELOCITY:
        add_scaled3(zero, scale * wetness(w->scene, weight, least_wet), sum, value);
        break;
    case SCENE_FRONT: { // a fluid particle reaches half a spacing beyond its centre
        const bool of_fluid = w->scene->fluid.present && from->of_flock == SCENE_NONE;
        const double reach =
            dot3(w->origin, from->along) + (of_fluid ? w->scene->fluid.spacing / 2 : 0);
        value[0] = isfinite(sum[0]) ? sum[0] + reach : 0;
        break;
    }
    case SCENE_RUN_UP:
        value[0] = run_up_of(w, from, sum[0]);
        break;
    case SCENE_COUNT:
        value[0] = count_of(w, from, row, weight);
        break;
    case SCENE_POLARIZATION:
    case SCENE_ANGULAR_MOMENTUM:
        value[0] = length3(sum) * scale;
        break;
    case SCENE_POSITION:
        add_scaled3(w->origin, scale, sum, value);
        break;
    case SCENE_SUM:
    case SCENE_MEAN:
    case SCENE_MIN:
    case SCENE_MAX:
        interpret_field(w, from, weight, value);
        break;
    default:
        break;
    }
}

static void tally(column_tally *t, double value, bool averaged) {
    t->last = value;
    if (averaged) {
        const double change = value - t->mean;
        t->min = t->samples > 0 ? fmin(t->min, value) : value;
        t->max = t->samples > 0 ? fmax(t->max, value) : value;
        t->mean += change / ++t->samples;
        t->squares += change * (value - t->mean);
    }
}

// Before the averaging has begun, the last value stands for all.
void columns_publish(probes *p) {
    for (size_t i = 0; i < p->column_count; i++) {
        const column_tally *t = &p->tallies[i];
        const bool any = t->samples > 0;
        p->columns[i] = (shoal_column){
            .name = p->columns[i].name,
            .last = t->last,
            .mean = any ? t->mean : t->last,
            .sd = t->samples > 1 ? sqrt(t->squares / (t->samples - 1)) : 0,
            .min = any ? t->min : t->last,
            .max = any ? t->max : t->last,
        };
    }
}

void columns_take_row(probes *p, const probe_row *row, const float4 *readings) {
    const world *w = p->base.world;
    const scene_probes *given = probes_in(w->scene);
    const double time = engine_seconds(w->engine, row->ticks);
    size_t column = 0;
    for (size_t i = 0; i < given->count; i++) {
        const scene_probe *from = &given->items[i];
        double value[3];
        readings += probe_readings(from);
        interpret(w, from, row, readings[-1], p->least_wet[i], value);
        const char *axis = probe_axes(w->scene, from);
        do {
            p->values[column] = value[*axis ? *axis - 'x' : 0];
            tally(&p->tallies[column], p->values[column],
                  time >= w->scene->average_from * (1 - 1e-12));
            column++;
        } while (*axis && *++axis);
    }
    columns_publish(p);
    if (w->caller->on_probes && p->reported_count > 0) {
        w->caller->on_probes(w->caller->user, time, p->values, p->reported_count);
    }
}
