// The `view` command: a turn of the simulation, then a frame, until it is time to stop.
#include "interop/native_context.h"
#include "platform/clock.h"
#include "platform/signals.h"
#include "report/prose.h"
#include "session/viewer.h"
#include "status.h"
#include "window/input.h"
#include "window/keepsakes.h"
#include "window/shortcuts.h"
#include "window/turns.h"

#include <stdlib.h>
#include <string.h>

static const double patience_seconds = 0.04; // with a turn, past its budget, before a frame is due
// Any event cuts these short.
static const double idle_frame_seconds = 0.1, hidden_frame_seconds = 0.02;
static const double long_turn_seconds = 0.5;

static shoal_status open_viewer(viewer *v, shoal_error *error) {
    const options *opts = v->opts;
    v->darkroom = (darkroom){.source = &v->studio, .size = chosen_size(opts)};
    v->picture = v->darkroom.size;
    v->pictures = darkroom_photographer(&v->darkroom);
    TRY(window_open(&v->window, v->darkroom.size, opts->size.width ? WINDOW_EXACT : WINDOW_SCALED,
                    error));
    TRY(check_size(v->darkroom.size, error));
    if (opts->fullscreen) {
        window_toggle_fullscreen(&v->window);
    }
    TRY(sharing_open(&v->sharing, session_device(v->session), (interop_choice)opts->interop,
                     native_context_properties, error));
    v->studio.shared = !v->sharing.obstacle;
    v->dashboard.copy_reason = v->sharing.obstacle;
    if (!opts->quiet) {
        say("drawing with %s; interop: %s%s", gl_renderer(),
            v->sharing.obstacle ? "copy, as " : "shared",
            v->sharing.obstacle ? v->sharing.obstacle : "");
    }
    input_attach(v);
    v->panel = panel_create(v->window.handle);
    v->controls.show_toolbar = true;
    v->controls.show_panel = panel_has_room(v->panel);
    for (int which = 0; which < TOOL_COUNT; which++) {
        v->controls.sizes[which] = toolbox[which].size;
    }
    v->hand = (hand){&v->controls, &v->dashboard, &v->studio, .aspect = DESIGNED_ASPECT};
    v->controls.level = quality_of_a_window();

    const shoal_scene *scene = session_scene(v->session);
    playlist_start(&v->scenes, opts, session_device(v->session), gl_is_software(),
                   scene ? shoal_scene_name(scene) : "");
    v->scene_file = watch_start(v->scenes.file);
    v->rule_file = watch_start(opts->rule);
    v->worker.run = v->session;
    v->worker.scenes = &v->scenes;
    v->worker.on_this_thread = opts->video || (opts->formats & FORMAT_PNG);
    v->overlaps = gl_is_software() && !v->worker.on_this_thread;
    return SHOAL_OK;
}

// The buffers go first, then the simulation, then the contexts that both were in.
static void close_viewer(viewer *v) {
    if (v->worker.busy) {
        worker_wait(&v->worker, INFINITY);
    }
    if (v->clip.is_on) {
        clip_finish(&v->clip, NULL);
    }
    if (v->sharing.queue) {
        studio_free(&v->studio);
        renderer_free(&v->renderer);
    }
    session_close(v->session);
    if (v->sharing.queue) {
        darkroom_free(&v->darkroom);
        panel_free(v->panel);
    }
    player_free(&v->worker.user);
    text_free(&v->hand.uses);
    dashboard_free(&v->dashboard);
    sharing_close(&v->sharing);
    window_close(&v->window);
}

// The title is all that a build without the panel has, and it shows in the task bar.
static void update_title(viewer *v) {
    const dashboard *board = &v->dashboard;
    char state[64] = "", speed[32] = "", title[sizeof v->title];
    if (board->busy_with) {
        snprintf(state, sizeof state, " - loading");
    } else if (v->controls.paused && !v->worker.busy) {
        snprintf(state, sizeof state, " - paused at step %llu", (unsigned long long)board->step);
    } else if (board->pace < 1) {
        snprintf(state, sizeof state, " - slow motion");
    }
    if (v->studio.dress.speed != v->studio.given.speed) {
        snprintf(speed, sizeof speed, " - speed %.3g",
                 v->studio.dress.speed / v->studio.given.speed);
    }
    const bool faulty = dashboard_notice(board) && board->notice_is_error;
    snprintf(title, sizeof title, "Shoal - %s - %s particles%s%s%s%s", v->studio.scene_name,
             count_figure(board->particles).text, speed, v->clip.is_on ? " - recording" : "", state,
             faulty ? " - error" : "");
    if (studio_has_scene(&v->studio) && strcmp(title, v->title) != 0) {
        memcpy(v->title, title, sizeof title);
        glfwSetWindowTitle(v->window.handle, title);
    }
}

static void update_dashboard(viewer *v) {
    const frame_times *lately = &v->frames.recent;
    v->dashboard.frames_per_second = lately->whole > 0 ? 1 / lately->whole : 0;
    v->dashboard.drawing_ms = 1e3 * (lately->drawing + lately->transfer);
    v->dashboard.stepping_ms = 1e3 * lately->stepping;
    v->dashboard.pace =
        pacing_is_slow(&v->pace) && !v->controls.paused ? pacing_share(&v->pace) : 1;
    v->dashboard.clip_seconds = v->clip.is_on ? v->clip.seconds : -1;
    if (v->worker.busy && !v->dashboard.busy_with && v->worker.had_errand &&
        clock_seconds() > v->worker.started + long_turn_seconds) {
        v->dashboard.busy_with = "Building the kernels for that";
    }
}

static shoal_status draw_picture(viewer *v, picture_size size, shoal_error *error) {
    const target picture = {.width = size.width, .height = size.height};
    v->is_behind |= pacing_is_slow(&v->pace) && frame_clock_blames_drawing(&v->frames);
    v->studio.is_hurried = v->is_behind && !v->controls.paused;
    v->frames.hurried += v->studio.is_hurried;
    TRY(studio_draw(&v->studio, &v->renderer, &picture, v->controls.level, v->pace.shown, error));
    // A clip that cannot go on is ended, which reports why.
    if (v->clip.is_on &&
        clip_add(&v->clip, &picture, v->pace.shown / v->studio.given.speed, NULL)) {
        v->controls.asked.toggle_clip = true;
    }
    return SHOAL_OK;
}

static shoal_status draw_frame(viewer *v, picture_size size, shoal_error *error) {
    const double started = clock_seconds();
    v->darkroom.size = size;
    v->picture = panel_leaves(v->panel, size);
    v->hand.aspect = (float)v->picture.width / (float)v->picture.height;
    if (studio_has_scene(&v->studio)) {
        TRY(draw_picture(v, v->picture, error));
    } else {
        target_clear(&(target){.width = size.width, .height = size.height}, PANEL_GREY);
    }
    panel_draw(v->panel, &(panel_subject){&v->studio, &v->controls, &v->dashboard, &v->scenes,
                                          shortcuts, shortcut_count, v->hand.aspect, size});
    glFinish();
    v->frames.current.drawing = clock_seconds() - started;
    if (v->is_new_scene) { // its first frame compiles shaders, and its clock starts after that
        v->pace.wall = clock_seconds();
        v->is_new_scene = false;
    }
    if (steps_during_swap(v) && !v->worker.busy && !session_over(v->session)) {
        turn_begin(v);
    }
    glfwSwapBuffers(v->window.handle);
    return gl_check("drawing the panel", error);
}

// Says whether the simulation had, or has, anything to do.
static shoal_status take_turn(viewer *v, bool *idle, shoal_error *error) {
    worker *simulator = &v->worker;
    if (!simulator->busy && !v->overlaps) {
        turn_begin(v);
    }
    *idle = !simulator->busy;
    const double budget = isfinite(simulator->task.wall_seconds) ? simulator->task.wall_seconds : 0;
    if (!*idle && worker_wait(simulator, (v->overlaps ? 0 : budget) + patience_seconds)) {
        TRY(turn_end(v, error));
    }
    if (!simulator->busy && v->overlaps && !v->is_new_scene && !session_over(v->session)) {
        turn_begin(v);
        *idle = *idle && !simulator->busy;
    }
    return SHOAL_OK;
}

static shoal_status run_frame(viewer *v, shoal_error *error) {
    const double started = clock_seconds();
    glfwPollEvents();
    if (studio_has_scene(&v->studio)) {
        hand_update(&v->hand);
    }
    bool idle = false;
    TRY(take_turn(v, &idle, error));
    update_dashboard(v);

    const picture_size size = window_pixels(&v->window);
    if (size.width > 0) {
        TRY(draw_frame(v, size, error));
    }
    update_title(v);
    const double least = idle              ? idle_frame_seconds
                         : size.width == 0 ? hidden_frame_seconds
                                           : window_shortest_frame();
    const double spare = started + least - clock_seconds();
    if (spare > 0) {
        glfwWaitEventsTimeout(spare);
    }
    if (studio_has_scene(&v->studio)) {
        frame_clock_tick(&v->frames, clock_seconds() - started);
    }
    return SHOAL_OK;
}

static bool should_stop(const viewer *v) {
    const uint64_t most = v->opts->quit_after_frames;
    return glfwWindowShouldClose(v->window.handle) || signal_caught() ||
           (most > 0 && v->frames.count >= most) || (!v->worker.busy && session_over(v->session));
}

static shoal_status report(viewer *v, shoal_error *error) {
    summary_entry entries[FRAME_ENTRIES];
    frame_clock_sum_up(&v->frames, v->studio.shared, entries);
    return session_finish(v->session, entries, LENGTH_OF(entries), error);
}

static shoal_status run_viewer(viewer *v, shoal_error *error) {
    TRY(open_viewer(v, error));
    v->dashboard.busy_with = "Building the kernels";
    worker_start(&v->worker,
                 (job){.kind = JOB_START, .queue = v->sharing.queue, .pictures = &v->pictures});
    while (!should_stop(v)) {
        TRY(run_frame(v, error));
    }
    if (v->worker.busy) {
        glfwHideWindow(v->window.handle);
        worker_wait(&v->worker, INFINITY);
        TRY(turn_end(v, error));
    }
    v->controls.asked = (requests){.save = v->controls.asked.save, .toggle_clip = v->clip.is_on};
    keepsakes_save(v, session_sim(v->session));
    if (v->halt != SHOAL_OK) {
        return FAIL(error, v->halt, "%s", v->halt_reason.message);
    }
    return report(v, error);
}

shoal_status viewer_run(const options *opts, session *s, shoal_error *error) {
    viewer *v = calloc(1, sizeof *v);
    if (!v) {
        session_close(s);
        return FAIL_NO_MEMORY(error);
    }
    v->opts = opts;
    v->session = s;
    const shoal_status status = run_viewer(v, error);
    close_viewer(v);
    free(v);
    return status;
}
