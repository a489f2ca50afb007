#include "window/turns.h"

#include "platform/clock.h"
#include "report/prose.h"
#include "status.h"
#include "view/scene_keys.h"
#include "window/keepsakes.h"

// A mistake is shown, and the window stays open.
static void show_error(viewer *v, const shoal_error *error) {
    say("%s", error->message);
    dashboard_notify(&v->dashboard, true, error->message);
}

static double wanted_speed(const viewer *v) {
    return v->controls.paused || v->halt != SHOAL_OK ? 0 : v->studio.dress.speed;
}

// ---- Requests that take no time

static void apply_dials(viewer *v, shoal_sim *sim) {
    for (size_t i = 0; i < v->dashboard.dial_count; i++) {
        const dial *d = &v->dashboard.dials[i];
        if (d->changed) {
            const double value[3] = {d->value[0], d->value[1], d->value[2]};
            shoal_error refusal;
            if (shoal_set(sim, d->key.path, key_value(value, d->components, 4).text, &refusal)) {
                dashboard_notify(&v->dashboard, false, refusal.message);
            }
            dashboard_read_dials(&v->dashboard, shoal_state_of(sim)->scene);
        }
    }
}

static shoal_status apply_hand(viewer *v, shoal_sim *sim, shoal_error *error) {
    if (v->controls.asked.has_tilt) {
        TRY(hand_tilt(&v->hand, v->controls.tilt, &v->studio.set.place, sim, error));
        dashboard_read_dials(&v->dashboard, shoal_state_of(sim)->scene);
    }
    const float aspect = (float)v->darkroom.size.width / (float)v->darkroom.size.height;
    return hand_apply(&v->hand, &v->controls.hand, &v->studio, aspect, sim, error);
}

// A simulation that has halted gives no more, so the colours go back to those that it gave.
static void fetch_field(viewer *v, shoal_sim *sim) {
    studio *source = &v->studio;
    shoal_error error;
    if (studio_lacks_field(source) && studio_update(source, sim, &error) != SHOAL_OK) {
        source->dress.color_by = source->held.color_by;
        source->dress.field = source->held.field;
        show_error(v, &error);
    }
}

static void report_saving(viewer *v, shoal_status status, const path_text *path,
                          shoal_error *message) {
    if (status != SHOAL_OK) {
        show_error(v, message);
        return;
    }
    describe_error(message, "saved %s", path_resolved(path->text).text);
    say("%s", message->message);
    dashboard_notify(&v->dashboard, false, message->message);
}

static void save_keepsakes(viewer *v, shoal_sim *sim) {
    path_text path;
    shoal_error error;
    if (v->controls.asked.save_scene) {
        report_saving(v, save_scene(&v->studio, shoal_state_of(sim)->scene, &path, &error), &path,
                      &error);
    }
    if (v->controls.asked.save_picture) {
        report_saving(v, save_picture(&v->pictures, sim, &path, &error), &path, &error);
    }
}

// Timing slows the steps a little, so it runs only while the panel shows it.
static void time_stages(viewer *v, shoal_sim *sim, double now) {
    const bool wanted = v->controls.show_panel && v->controls.show_stages,
               timed = v->stages_read > 0;
    if (wanted == timed && (!wanted || now < v->stages_read + 1 || v->controls.paused)) {
        return;
    }
    if (timed) {
        dashboard_read_stages(&v->dashboard, sim);
    }
    shoal_time_stages(sim, wanted);
    v->stages_read = wanted ? now : 0;
}

// ---- Choosing the job

static bool choose_replacement(viewer *v, double now, job *task) {
    const requests *asked = &v->controls.asked;
    const bool file_changed = watch_changed(&v->scene_file, now);
    const bool rule_changed = watch_changed(&v->rule_file, now);
    if (asked->has_scene || asked->scene_hops != 0) {
        const size_t next = playlist_after(&v->scenes, asked->scene_hops);
        *task = (job){.kind = JOB_LOAD, .scene = asked->has_scene ? asked->scene : next};
    } else if (file_changed) {
        *task = (job){.kind = JOB_LOAD, .scene = v->scenes.first};
    } else if (rule_changed || asked->restart || asked->doublings != 0) {
        *task = (job){.kind = JOB_RESTART, .doublings = asked->doublings};
    } else {
        return false;
    }
    return true;
}

static bool choose_advance(viewer *v, const shoal_sim *sim, double now, job *task) {
    const frame_times *lately = &v->frames.recent;
    const double time = pacing_tick(&v->pace, now, wanted_speed(v));
    if (v->controls.asked.steps > 0 && v->halt == SHOAL_OK) {
        *task = (job){.kind = JOB_ADVANCE,
                      .step = shoal_state_of(sim)->step + v->controls.asked.steps,
                      .time = INFINITY,
                      .wall_seconds = INFINITY};
        return true;
    }
    *task = (job){.kind = JOB_ADVANCE,
                  .step = NO_STEP_LIMIT,
                  .time = time,
                  .wall_seconds = pacing_budget(&v->pace, lately->drawing + lately->transfer)};
    return wanted_speed(v) > 0;
}

void turn_begin(viewer *v) {
    shoal_sim *sim = session_sim(v->session);
    const double now = clock_seconds();
    job task;
    const bool replacing = choose_replacement(v, now, &task);
    if (replacing && v->hand.tilted) { // a scene starts level
        v->controls.tilt = vector(0, 0, 0);
        v->controls.asked.has_tilt = true;
    }
    if (v->controls.asked.has_sort) {
        shoal_set_sort(sim, v->controls.asked.sort);
        v->dashboard.sort = shoal_state_of(sim)->sort;
    }
    apply_dials(v, sim);
    shoal_error error;
    if (v->halt == SHOAL_OK && apply_hand(v, sim, &error) != SHOAL_OK) {
        dashboard_notify(&v->dashboard, false, error.message);
    }
    fetch_field(v, sim);
    save_keepsakes(v, sim);
    time_stages(v, sim, now);

    const bool has_job = replacing || choose_advance(v, sim, now, &task);
    v->controls.asked = (requests){0};
    if (has_job) {
        v->dashboard.busy_with = replacing ? "Loading" : NULL;
        worker_start(&v->worker, task);
    }
}

// ---- Taking the result

static shoal_status take_state(viewer *v, shoal_sim *sim, shoal_error *error) {
    const double started = clock_seconds();
    TRY(studio_update(&v->studio, sim, error));
    dashboard_update(&v->dashboard, sim, v->studio.given.speed);
    v->frames.current.transfer += clock_seconds() - started;
    return SHOAL_OK;
}

static shoal_status welcome_scene(viewer *v, shoal_sim *sim, shoal_error *error) {
    if (v->worker.task.kind == JOB_LOAD) {
        v->scenes.current = v->worker.task.scene;
    }
    v->halt = SHOAL_OK;
    v->hand = (hand){0};
    v->stages_read = 0;
    TRY(dashboard_start(&v->dashboard, sim, error));
    TRY(take_state(v, sim, error));
    v->frames.current = (frame_times){0};
    v->is_new_scene = true;
    v->pace = pacing_start(v->dashboard.time, clock_seconds());
    return SHOAL_OK;
}

static shoal_status take_steps(viewer *v, shoal_sim *sim, shoal_error *error) {
    const shoal_state *state = shoal_state_of(sim);
    const uint64_t steps = state->step - v->dashboard.step;
    v->frames.current.stepping += v->worker.seconds;
    v->frames.current.steps += (double)steps;
    if (v->worker.task.step != NO_STEP_LIMIT) {
        v->pace = pacing_start(state->time, clock_seconds());
    }
    pacing_settle(&v->pace, state->time, v->studio.dress.speed);
    return steps > 0 ? take_state(v, sim, error) : SHOAL_OK;
}

// A run that is meant to end by itself has nobody to restart it.
static bool is_unattended(const options *opts) {
    return opts->quit_after_frames > 0 || opts->steps != NO_STEP_LIMIT || isfinite(opts->time);
}

static shoal_status take_failure(viewer *v, shoal_error *error) {
    const worker *w = &v->worker;
    const bool advancing = w->task.kind == JOB_ADVANCE;
    if (w->task.kind == JOB_START ||
        (advancing && (w->status != SHOAL_UNSTABLE || is_unattended(v->opts)))) {
        return FAIL(error, w->status, "%s", w->error.message);
    }
    if (advancing) {
        v->halt = w->status;
        v->halt_reason = w->error;
    }
    v->pace.wall = clock_seconds();
    show_error(v, &w->error);
    return SHOAL_OK;
}

shoal_status turn_end(viewer *v, shoal_error *error) {
    const worker *w = &v->worker;
    v->dashboard.busy_with = NULL;
    if (w->status != SHOAL_OK) {
        return take_failure(v, error);
    }
    shoal_sim *sim = session_sim(v->session);
    TRY(w->task.kind == JOB_ADVANCE ? take_steps(v, sim, error) : welcome_scene(v, sim, error));
    if (w->warning[0]) {
        dashboard_notify(&v->dashboard, false, w->warning);
    }
    return SHOAL_OK;
}
