#include "controls/dashboard.h"

#include "platform/clock.h"
#include "status.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double plot_seconds = 12, notice_seconds = 6;

static void read_dial(dial *d, const shoal_scene *scene) {
    double numbers[3] = {0};
    const size_t count = shoal_scene_numbers(scene, d->key.path, numbers, 3);
    d->is_auto = count == 0;
    d->components = d->is_auto ? 1 : (int)count;
    d->changed = false;
    for (int i = 0; i < 3; i++) {
        d->value[i] = (float)numbers[i];
    }
}

// A slider reaches a few times as far as the scene's own value, within the key's limits.
// A value near zero tells nothing of the scale, so its slider covers many.
static void choose_range(dial *d) {
    const float size = fmaxf(fmaxf(fabsf(d->value[0]), fabsf(d->value[1])), fabsf(d->value[2]));
    const float reach = size >= 1e-3F ? (d->components > 1 ? 2.0F : 4.0F) * size : 2;
    const bool signed_value = d->components > 1 || d->value[0] < 0;
    d->low = fmaxf(signed_value ? -reach : 0, (float)d->key.min);
    d->high = isfinite(d->key.max) ? (float)d->key.max : reach;
    d->is_logarithmic = !signed_value && size < 1e-3F;
}

void dashboard_read_dials(dashboard *board, const shoal_scene *scene) {
    for (size_t i = 0; i < board->dial_count; i++) {
        read_dial(&board->dials[i], scene);
    }
}

static shoal_status list_dials(dashboard *board, const shoal_scene *scene, shoal_error *error) {
    size_t count = 0;
    for (shoal_key key; shoal_scene_live_key_at(scene, count, &key);) {
        count++;
    }
    dashboard_free(board);
    board->dials = calloc(count + 1, sizeof *board->dials);
    if (!board->dials) {
        return FAIL_NO_MEMORY(error);
    }
    board->dial_count = count;
    for (size_t i = 0; i < count; i++) {
        shoal_scene_live_key_at(scene, i, &board->dials[i].key);
        read_dial(&board->dials[i], scene);
        choose_range(&board->dials[i]);
    }
    return SHOAL_OK;
}

shoal_status dashboard_start(dashboard *board, const shoal_sim *sim, shoal_error *error) {
    const shoal_state *state = shoal_state_of(sim);
    snprintf(board->device, sizeof board->device, "%s", state->device);
    board->notice_ends = 0;
    board->plot_count = board->point_count = board->stage_count = 0;
    for (const shoal_column *column;
         board->plot_count < MOST_PLOTS && (column = shoal_column_at(sim, board->plot_count));) {
        plot *trace = &board->plots[board->plot_count++];
        snprintf(trace->name, sizeof trace->name, "%s", column->name);
    }
    return list_dials(board, state->scene, error);
}

static void add_points(dashboard *board, const shoal_sim *sim) {
    const bool full = board->point_count == PLOT_POINTS;
    board->point_count += !full;
    for (size_t i = 0; i < board->plot_count; i++) {
        float *values = board->plots[i].values;
        if (full) {
            memmove(values, values + 1, (PLOT_POINTS - 1) * sizeof *values);
        }
        const double last = shoal_column_at(sim, i)->last;
        values[board->point_count - 1] = isfinite(last) ? (float)last : 0;
    }
    board->plotted_time = board->time;
}

void dashboard_update(dashboard *board, const shoal_sim *sim, double speed) {
    const shoal_state *state = shoal_state_of(sim);
    board->sort = state->sort;
    board->particles = state->fluid + state->agents;
    board->step = state->step;
    board->time = state->time;
    if (board->point_count == 0 ||
        board->time >= board->plotted_time + speed * plot_seconds / PLOT_POINTS) {
        add_points(board, sim);
    }
}

void dashboard_read_stages(dashboard *board, const shoal_sim *sim) {
    size_t count = 0;
    for (const shoal_stage *timed; count < MOST_STAGES && (timed = shoal_stage_at(sim, count));) {
        stage_time *row = &board->stages[count++];
        snprintf(row->name, sizeof row->name, "%s", timed->name);
        row->ms = timed->ms;
    }
    board->stage_count = count;
}

void dashboard_free(dashboard *board) {
    free(board->dials);
    board->dials = NULL;
    board->dial_count = 0;
}

void dashboard_notify(dashboard *board, bool is_error, const char *message) {
    snprintf(board->notice, sizeof board->notice, "%s", message);
    board->notice_is_error = is_error;
    board->notice_ends = is_error ? INFINITY : clock_seconds() + notice_seconds;
}

const char *dashboard_notice(const dashboard *board) {
    return clock_seconds() < board->notice_ends ? board->notice : NULL;
}
