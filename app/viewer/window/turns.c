#include "window/turns.h"

#include "input/words.h"
#include "platform/clock.h"
#include "report/prose.h"
#include "status.h"
#include "view/scene_keys.h"
#include "window/keepsakes.h"
#include "window/tilt.h"

// A mistake is shown, and the window stays open.
static void show_error(viewer *v, const shoal_error *error) {
    say("%s", error->message);
    dashboard_notify(&v->dashboard, true, error->message);
}

// It cannot run ahead of a drag, which goes by the scene's own speed.
static double wanted_speed(const viewer *v) {
    const double most = gesture_is_active(&v->worker.user.drag) ? v->studio.given.speed : INFINITY;
    return v->controls.paused || v->halt != SHOAL_OK ? 0 : fmin(v->studio.dress.speed, most);
}

// ---- Requests that take no time

static void apply_dials(viewer *v, shoal_sim *sim) {
    for (size_t i = 0; i < v->dashboard.dial_count; i++) {
        const dial *d = &v->dashboard.dials[i];
        if (d->changed) {
            const double value[3] = {d->value[0], d->value[1], d->value[2]};
            const key_text words = key_value(value, d->components, 4);
            const action set = {.kind = ACTION_SET, .key = d->key.path, .value = words.text};
            shoal_error refusal;
            if (action_take(sim, &set, &refusal) != SHOAL_OK) {
                dashboard_notify(&v->dashboard, false, refusal.message);
            }
            dashboard_read_dials(&v->dashboard, shoal_state_of(sim)->scene);
        }
    }
}

static void set_tilt(viewer *v, shoal_sim *sim, vec3s tilt) {
    shoal_error refusal;
    if (tilt_to(sim, &v->studio.set.place, tilt, &refusal) != SHOAL_OK) {
        dashboard_notify(&v->dashboard, false, refusal.message);
    }
    dashboard_read_dials(&v->dashboard, shoal_state_of(sim)->scene);
}

// A scene starts again without what the arrows have done.
static void apply_tilt(viewer *v, shoal_sim *sim, bool restarts) {
    const float steepest = 0.8F;
    const requests *asked = &v->controls.asked;
    const vec3s before = tilt_of(sim, &v->studio.set.place);
    if (restarts && v->is_tilted) {
        set_tilt(v, sim, v->first_tilt);
    } else if (asked->level || glms_vec3_norm(asked->lean) > 0) {
        v->first_tilt = asked->level ? vector(0, 0, 0) : v->is_tilted ? v->first_tilt : before;
        v->is_tilted = true;
        const vec3s tilt = asked->level ? asked->lean : glms_vec3_add(before, asked->lean);
        set_tilt(v, sim,
                 glms_vec3_norm(tilt) > steepest ? glms_vec3_scale_as(tilt, steepest) : tilt);
    }
    v->dashboard.lean = glm_deg(atanf(glms_vec3_norm(tilt_of(sim, &v->studio.set.place))));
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

// Timing slows the steps a little, so it runs only while the panel shows it.
static void time_stages(viewer *v, shoal_sim *sim, double now) {
    const bool wanted = controls_show_page(&v->controls, PAGE_PERFORMANCE),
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

// A mesh joins the running scene, and anything else takes its place.
static bool choose_dropped(viewer *v, const char *path, job *task) {
    if (has_suffix(path, CHECKPOINT_SUFFIX)) {
        *task = (job){.kind = JOB_RESUME, .path = path_join("", path)};
    } else if (has_suffix(path, ".yaml") || has_suffix(path, ".yml") || has_suffix(path, ".json")) {
        v->watched_scene = playlist_take_file(&v->scenes, path);
        v->scene_file = watch_start(playlist_name(&v->scenes, v->watched_scene));
        *task = (job){.kind = JOB_LOAD, .scene = v->watched_scene};
    } else {
        player_add_mesh(&v->worker.user, hand_aim(&v->hand, TOOL_BOAT), path);
        return false;
    }
    return true;
}

static bool choose_replacement(viewer *v, double now, job *task) {
    const requests *asked = &v->controls.asked;
    const bool file_changed = watch_changed(&v->scene_file, now);
    const bool rule_changed = watch_changed(&v->rule_file, now);
    if (*asked->dropped.text && choose_dropped(v, asked->dropped.text, task)) {
        return true;
    }
    if (asked->has_scene || asked->scene_hops != 0) {
        const size_t next = playlist_after(&v->scenes, asked->scene_hops);
        *task = (job){.kind = JOB_LOAD, .scene = asked->has_scene ? asked->scene : next};
    } else if (file_changed) {
        *task = (job){.kind = JOB_LOAD, .scene = v->watched_scene};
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
    const double drawing = lately->drawing + lately->transfer;
    *task = (job){.kind = JOB_ADVANCE,
                  .step = NO_STEP_LIMIT,
                  .wall_seconds = fmax(pacing_budget(&v->pace, drawing, steps_during_swap(v)),
                                       v->overlaps ? drawing : 0)};
    const bool has_errand = shoal_reached(sim, NO_STEP_LIMIT, player_next_time(&v->worker.user));
    task->time = wanted_speed(v) > 0 ? time : 0;
    return wanted_speed(v) > 0 || (has_errand && v->halt == SHOAL_OK);
}

void turn_begin(viewer *v) {
    shoal_sim *sim = session_sim(v->session);
    const double now = clock_seconds();
    job task;
    const bool replacing = choose_replacement(v, now, &task);
    if (v->controls.asked.has_sort) {
        shoal_set_sort(sim, v->controls.asked.sort);
        v->dashboard.sort = shoal_state_of(sim)->sort;
    }
    apply_dials(v, sim);
    apply_tilt(v, sim, replacing && task.kind == JOB_RESTART);
    hand_pass_on(&v->hand, &v->worker.user);
    fetch_field(v, sim);
    keepsakes_save(v, sim);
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
    TRY(dashboard_update(&v->dashboard, sim, v->studio.given.speed, error));
    v->frames.current.transfer += clock_seconds() - started;
    return SHOAL_OK;
}

// A restart leaves the user's own choice.
static void choose_tool(viewer *v, const shoal_scene *scene) {
    const char *names[TOOL_COUNT];
    for (int which = 0; which < TOOL_COUNT; which++) {
        names[which] = toolbox[which].name;
    }
    const tool given = (tool)key_choice(scene, "view.tool", names, TOOL_COUNT, TOOL_LOOK);
    if (v->worker.task.kind != JOB_RESTART) {
        v->controls.chosen = tool_suits(given, &v->studio.set) ? given : TOOL_LOOK;
        v->controls.options[TOOL_POUR] = 0;
    }
}

static shoal_status welcome_scene(viewer *v, shoal_sim *sim, shoal_error *error) {
    if (v->worker.task.kind == JOB_LOAD) {
        v->scenes.current = v->worker.task.scene;
    }
    v->halt = SHOAL_OK;
    v->is_tilted = v->is_behind = false;
    hand_forget(&v->hand);
    v->stages_read = 0;
    TRY(dashboard_start(&v->dashboard, sim, error));
    TRY(take_state(v, sim, error));
    player_start(&v->worker.user, v->studio.given.speed);
    choose_tool(v, shoal_state_of(sim)->scene);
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
    shoal_error *refusal = &v->worker.user.refusal;
    if (*refusal->message) {
        say("%s", refusal->message);
        dashboard_notify(&v->dashboard, false, refusal->message);
        *refusal->message = 0;
    }
    const bool has_news = steps > 0 || v->controls.paused || state->rebuilds != v->studio.rebuilds;
    return has_news ? take_state(v, sim, error) : SHOAL_OK;
}

// A run that is meant to end by itself has nobody to restart it.
static bool is_unattended(const options *opts) {
    return opts->quit_after_frames > 0 || opts->steps != NO_STEP_LIMIT || isfinite(opts->time);
}

static shoal_status take_failure(viewer *v, shoal_error *error) {
    const worker *w = &v->worker;
    const bool advancing = w->task.kind == JOB_ADVANCE;
    if (w->task.kind == JOB_START ||
        (advancing && (w->status == SHOAL_FAILED || is_unattended(v->opts)))) {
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
