#include "geometry/motions.h"

#include "geometry/table_curve.h"

#include <stdlib.h>

static const double radians_per_degree = PI / 180;

static vec3 pivot_of(const scene_motion *from, vec3 center) {
    return isnan(from->about[0]) ? center : vec3_of(from->about);
}

static size_t first_row_after_start(const scene_motion *from) {
    size_t next = 0;
    while (next < from->table_rows && from->table[next].time <= 0) {
        next++;
    }
    return next;
}

// The table at time 0. It holds still before its first row and after its last.
static scene_waypost table_start(const scene_motion *from) {
    const size_t next = first_row_after_start(from);
    scene_waypost start = from->table[next > 0 ? next - 1 : 0];
    if (next > 0 && next < from->table_rows) {
        const scene_waypost *after = &from->table[next];
        const double share = -start.time / (after->time - start.time);
        vec3_store(vec3_mix(vec3_of(start.offset), vec3_of(after->offset), share), start.offset);
        start.degrees += share * (after->degrees - start.degrees);
    }
    start.time = 0;
    return start;
}

static float4 change_of(const double offset[3], double degrees) {
    float4 change = device_vector(offset);
    change.s[3] = (float)(degrees * radians_per_degree);
    return change;
}

// `piece` is the curve from `piece_time` on, or NULL before the table begins.
static void append_row(const world *w, const scene_waypost *post, const curve_piece *piece,
                       double piece_time, motion *m, text *rows) {
    motion_row row = {.change = change_of(post->offset, post->degrees),
                      .ticks = clock_tick_at(w->engine, post->time),
                      .curved = piece && piece->curved};
    if (row.curved) {
        const curve_piece at_tick =
            curve_piece_after(*piece, (double)row.ticks * w->engine->tick_seconds - piece_time);
        float4 *terms[] = {&row.change, &row.rate, &row.curve, &row.jerk};
        for (size_t k = 0; k < LENGTH_OF(terms); k++) {
            *terms[k] = change_of(at_tick.terms[k], at_tick.terms[k][3]);
        }
    }
    text_append(rows, &row, sizeof row);
    m->rows++;
}

static void append_table(const world *w, const scene_motion *from, motion *m, text *rows) {
    curve_piece *pieces = table_curve(from);
    if (!pieces) {
        rows->failed = true;
        return;
    }
    const scene_waypost start = table_start(from);
    size_t next = first_row_after_start(from);
    append_row(w, &start, next > 0 ? &pieces[next - 1] : NULL,
               next > 0 ? from->table[next - 1].time : 0, m, rows);
    for (; next < from->table_rows; next++) {
        append_row(w, &from->table[next], &pieces[next], from->table[next].time, m, rows);
    }
    free(pieces);
}

static u64 period_ticks(const world *w, double seconds) {
    return (u64)fmin(fmax(round(seconds / w->engine->tick_seconds), 1), 0x1p63);
}

motion motion_of(const world *w, const scene_motion *from, vec3 center, text *rows) {
    const double none[3] = {0};
    motion m = {
        .axis = device_vector(from->axis), .about = device_point(w, center.at), .period_ticks = 1};
    if (from->kind == SCENE_SPIN || from->kind == SCENE_ROLL || from->kind == SCENE_TABLE) {
        m.about = device_point(w, pivot_of(from, center).at);
    }
    if (from->kind == SCENE_VELOCITY) {
        m.kind = MOTION_STEADY;
        m.change = change_of(from->velocity, 0);
    } else if (from->kind == SCENE_SPIN && from->degrees != 0) {
        m.kind = MOTION_SPIN;
        m.change = change_of(none, copysign(360, from->degrees));
        m.period_ticks = period_ticks(w, from->period * 360 / fabs(from->degrees));
    } else if (from->kind == SCENE_OSCILLATE || from->kind == SCENE_ROLL) {
        m.kind = MOTION_SINE;
        m.change = from->kind == SCENE_ROLL ? change_of(none, from->degrees)
                                            : change_of(from->amplitude, 0);
        m.period_ticks = period_ticks(w, from->period);
    } else if (from->kind == SCENE_TABLE) {
        m.kind = MOTION_TABLE;
        m.first_row = (u32)(rows->length / sizeof(motion_row));
        append_table(w, from, &m, rows);
    }
    return m;
}

bool motion_starts_away(const scene_motion *from) {
    if (from->kind != SCENE_TABLE) {
        return false;
    }
    const scene_waypost start = table_start(from);
    return length3(start.offset) > 0 || start.degrees != 0;
}

vec3 motion_undo_start(const scene_motion *from, vec3 center, vec3 point) {
    const scene_waypost start = table_start(from);
    const vec3 pivot = pivot_of(from, center), axis = vec3_of(from->axis);
    const vec3 arm = vec3_sub(vec3_sub(point, vec3_of(start.offset)), pivot);
    const vec3 along = vec3_scale(axis, vec3_dot(axis, arm));
    const double angle = -start.degrees * radians_per_degree;
    return vec3_add(vec3_add(pivot, vec3_mix(along, arm, cos(angle))),
                    vec3_scale(vec3_cross(axis, arm), sin(angle)));
}
