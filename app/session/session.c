#include "session/session.h"

#include "compute/compute.h"
#include "platform/clock.h"
#include "platform/job.h"
#include "platform/signals.h"
#include "report/progress.h"
#include "report/prose.h"
#include "session/load_scene.h"
#include "session/output_paths.h"
#include "session/pictures.h"
#include "session/recording.h"
#include "session/resume.h"
#include "simulation/action.h"
#include "status.h"

#include <math.h>
#include <stdlib.h>

// How often a long run looks for signals and shows its progress.
static const double slice_seconds = 0.1;

struct session {
    const options *opts;
    cl_device_id device;
    shoal_scene *scene; // or else, until the start:
    resumption resumption;
    shoal_sim *sim;
    cl_command_queue queue; // the caller's, or NULL
    const photographer *pictures;
    session_listener listener;

    output_claims claims;
    recording *recording;
    video video;
    schedule checkpoints;
    double next_glance; // of the photographer
    progress progress;
    char last_warning[256];

    double started; // wall seconds
    uint64_t first_step;
};

shoal_status session_open(const options *opts, session **opened, shoal_error *error) {
    session *s = *opened = calloc(1, sizeof *s);
    if (!s) {
        return FAIL_NO_MEMORY(error);
    }
    s->opts = opts;
    const char *name = opts->operands.count ? opts->operands.items[0] : DEFAULT_SCENE;
    TRY(opts->resume ? resumption_open(opts, &s->resumption, error)
                     : load_scene(opts, name, &s->scene, error));
    TRY(job_find_device(opts->device, &s->device, error));
    signals_catch();
    const shoal_scene *scene =
        s->scene ? s->scene : shoal_checkpoint_scene(s->resumption.checkpoint);
    TRY(job_agree(job_leads() ? claim_outputs(opts, scene, &s->claims, error) : SHOAL_OK, error));
    const char *bookmark = opts->resume ? shoal_checkpoint_note(s->resumption.checkpoint) : "";
    return job_agree(
        opts->out ? recording_open(opts, scene, bookmark, &s->recording, error) : SHOAL_OK, error);
}

void session_close(session *s) {
    if (s) {
        progress_clear(&s->progress);
        video_finish(&s->video, NULL);
        recording_close(s->recording);
        release_outputs(&s->claims);
        shoal_destroy(s->sim);
        shoal_scene_destroy(s->scene);
        resumption_close(&s->resumption);
        free(s);
    }
}

cl_device_id session_device(const session *s) {
    return s->device;
}

shoal_scene *session_scene(session *s) {
    return s->scene;
}

shoal_sim *session_sim(const session *s) {
    return s->sim;
}

void session_listen(session *s, session_listener listener) {
    s->listener = listener;
}

// ---- The stop

static double stop_time(const session *s) {
    const options *opts = s->opts;
    if (opts->command != COMMAND_RUN || opts->steps != NO_STEP_LIMIT || isfinite(opts->time)) {
        return opts->time;
    }
    return actions_end_time(shoal_state_of(s->sim)->scene);
}

static double share_done(const session *s) {
    const shoal_state *state = shoal_state_of(s->sim);
    return fmax((double)state->step / (double)s->opts->steps, state->time / stop_time(s));
}

bool session_over(const session *s) {
    return signal_caught() || shoal_reached(s->sim, s->opts->steps, stop_time(s));
}

// ---- Starting

// A warning that every frame repeats is printed once.
static void on_warning(void *self, const char *message) {
    session *s = self;
    if (strncmp(message, s->last_warning, sizeof s->last_warning - 1) != 0) {
        snprintf(s->last_warning, sizeof s->last_warning, "%s", message);
        progress_clear(&s->progress);
        say("warning: %s", message);
    }
    if (s->listener.on_warning) {
        s->listener.on_warning(s->listener.user, message);
    }
}

static void on_probes(void *self, double time, const double *columns, size_t column_count) {
    session *s = self;
    recording_add_probes(s->recording, time, columns, column_count);
}

static shoal_sort chosen_sort(const session *s) {
    if (s->sim) {
        return shoal_state_of(s->sim)->sort;
    }
    if (s->opts->sort != SORT_NOT_GIVEN) {
        return (shoal_sort)s->opts->sort;
    }
    const bool window = s->opts->command == COMMAND_VIEW;
    return window && !compute_traits_of(s->device).is_cpu ? SHOAL_SORT_BITONIC : SHOAL_SORT_AUTO;
}

static shoal_desc describe(session *s, const shoal_scene *scene) {
    return (shoal_desc){.scene = scene,
                        .device = s->queue ? NULL : s->device,
                        .queue = s->queue,
                        .sort = chosen_sort(s),
                        .rule_file = s->opts->rule,
                        .on_warning = on_warning,
                        .on_probes = s->recording ? on_probes : NULL,
                        .user = s,
                        .ranks = this_job.ranks};
}

static void start_clocks(session *s) {
    s->checkpoints = schedule_after(s->sim, s->opts->checkpoint_every);
    const bool is_unseen = s->opts->command == COMMAND_RUN && options_want_pictures(s->opts);
    s->next_glance = is_unseen ? 0 : INFINITY;
    s->started = clock_seconds();
    s->first_step = shoal_state_of(s->sim)->step;
}

shoal_status session_start(session *s, cl_command_queue queue, const photographer *pictures,
                           shoal_error *error) {
    const options *opts = s->opts;
    s->queue = queue;
    s->pictures = pictures;
    const shoal_desc desc = describe(s, s->scene);
    TRY(opts->resume ? resumption_start(&s->resumption, &desc, &s->sim, error)
                     : shoal_create(&desc, &s->sim, error));
    signals_catch(); // again, since a driver's compiler may have put in handlers of its own
    start_clocks(s);
    TRY(recording_start(s->recording, s->sim, stop_time(s), pictures, error));
    TRY(shoal_step(s->sim, 0, error)); // for the actions at time 0
    if (opts->resume && !opts->quiet && session_over(s) && !signal_caught()) {
        say("%s has already reached the stop; a later --time or --steps goes on", opts->resume);
    }
    s->progress = progress_start(opts->command == COMMAND_RUN && !opts->quiet, share_done(s));
    resumption_close(&s->resumption);
    return opts->video ? video_start(&s->video, pictures, opts->video, opts->fps, s->sim, error)
                       : SHOAL_OK;
}

static shoal_status replace(session *s, const shoal_scene *scene, shoal_checkpoint *saved,
                            shoal_error *error) {
    recording *ended = s->recording;
    s->recording = NULL; // the new simulation's first row of probes is not for it
    const shoal_desc desc = describe(s, scene);
    shoal_sim *sim = NULL;
    const shoal_status status =
        saved ? shoal_resume(saved, &desc, &sim, error) : shoal_create(&desc, &sim, error);
    if (status != SHOAL_OK) {
        s->recording = ended;
        return status;
    }
    recording_note_end(ended);
    recording_close(ended);
    shoal_destroy(s->sim);
    s->sim = sim;
    s->video.frames = schedule_after(sim, s->video.frames.interval);
    start_clocks(s);
    return SHOAL_OK;
}

shoal_status session_replace(session *s, const shoal_scene *scene, shoal_error *error) {
    return replace(s, scene, NULL, error);
}

shoal_status session_replace_by_saved(session *s, const char *path, shoal_error *error) {
    shoal_checkpoint *saved = NULL;
    TRY(shoal_checkpoint_open(path, &saved, error));
    const shoal_status status = replace(s, NULL, saved, error);
    shoal_checkpoint_close(saved);
    return status;
}

// ---- Running

static shoal_status tell_of_checkpoint(const session *s, bool written, shoal_error *error) {
    const session_listener *to = &s->listener;
    return to->on_checkpoint ? to->on_checkpoint(to->user, written, error) : SHOAL_OK;
}

static shoal_status save_state(session *s, const char *bookmark, shoal_error *error) {
    TRY(tell_of_checkpoint(s, false, error));
    TRY(shoal_checkpoint_write(s->sim, s->opts->checkpoint, bookmark, error));
    TRY(tell_of_checkpoint(s, true, error));
    return job_agree(recording_note_checkpoint(s->recording, s->sim, error), error);
}

// The frames and probes up to its moment reach the disk first, so that it leaves no gap.
static shoal_status write_checkpoint(session *s, shoal_error *error) {
    const char *path = s->opts->checkpoint;
    text bookmark = {0};
    shoal_status status =
        job_agree(recording_flush(s->recording, path ? &bookmark : NULL, error), error);
    if (status == SHOAL_OK && path) {
        status = save_state(s, bookmark.data, error);
    }
    text_free(&bookmark);
    return status;
}

static double next_output_time(const session *s) {
    const double next_frame =
        fmin(recording_next_time(s->recording), schedule_next(&s->video.frames));
    return fmin(fmin(next_frame, s->next_glance), schedule_next(&s->checkpoints));
}

// Where that is not known, it may be at once.
static double next_picture_time(const session *s) {
    const options *opts = s->opts;
    const double frame = opts->formats & FORMAT_PNG ? recording_next_time(s->recording) : INFINITY;
    const double next = fmin(frame, stop_time(s));
    return isfinite(next) && !opts->video && opts->steps == NO_STEP_LIMIT ? next : 0;
}

static shoal_status glance_if_due(session *s, shoal_error *error) {
    const bool is_due =
        isfinite(s->next_glance) && shoal_reached(s->sim, NO_STEP_LIMIT, s->next_glance);
    return is_due ? give_glance(s->pictures, s->sim, next_picture_time(s), &s->next_glance, error)
                  : SHOAL_OK;
}

static shoal_status write_due_outputs(session *s, shoal_error *error) {
    TRY(glance_if_due(s, error));
    TRY(recording_write_due(s->recording, s->sim, error));
    TRY(video_record_due(&s->video, s->sim, error));
    return schedule_take_due(&s->checkpoints, s->sim) ? write_checkpoint(s, error) : SHOAL_OK;
}

static shoal_status write_last_outputs(session *s, shoal_error *error);

// A run that has filled the device is sound, and can go on elsewhere.
static shoal_status advance_or_salvage(session *s, uint64_t step, double time, double wall_seconds,
                                       shoal_error *error) {
    shoal_error cause, unsaved;
    const shoal_status status = shoal_advance(s->sim, step, time, wall_seconds, &cause);
    if (status == SHOAL_OK || !shoal_state_of(s->sim)->full) {
        return status == SHOAL_OK ? SHOAL_OK : FAIL(error, status, "%s", cause.message);
    }
    if (write_last_outputs(s, &unsaved) != SHOAL_OK) {
        return FAIL(error, status, "%s. Also, %s", cause.message, unsaved.message);
    }
    const char *path = s->opts->checkpoint;
    return FAIL(
        error, status, "%s. %s%s goes on from there, on a larger device or with fewer births",
        cause.message, path ? "--resume " : "--checkpoint FILE saves a run that", path ? path : "");
}

shoal_status session_advance(session *s, uint64_t step, double time, double wall_seconds,
                             shoal_error *error) {
    const uint64_t last_step = step < s->opts->steps ? step : s->opts->steps;
    const double last_time = fmin(time, stop_time(s));
    const double deadline = clock_seconds() + wall_seconds;
    while (!job_interrupted() && !shoal_reached(s->sim, last_step, last_time)) {
        TRY(advance_or_salvage(s, last_step, fmin(last_time, next_output_time(s)),
                               fmin(wall_seconds, slice_seconds), error));
        TRY(write_due_outputs(s, error));
        progress_update(&s->progress, shoal_state_of(s->sim), share_done(s));
        wall_seconds = deadline - clock_seconds();
        if (wall_seconds <= 0) {
            break;
        }
    }
    return SHOAL_OK;
}

// ---- Finishing

static shoal_status write_export(session *s, shoal_error *error) {
    return s->opts->export_file ? shoal_export(s->sim, s->opts->export_file, error) : SHOAL_OK;
}

static shoal_status write_screenshot(session *s, shoal_error *error) {
    const char *path = s->opts->screenshot;
    return path ? write_picture(s->pictures, s->sim, path, error) : SHOAL_OK;
}

static shoal_status close_video(session *s, shoal_error *error) {
    return job_agree(video_finish(&s->video, error), error);
}

// One that fails does not cost the run its other results. The first failure is reported.
static shoal_status write_last_outputs(session *s, shoal_error *error) {
    shoal_status (*const outputs[])(session *, shoal_error *) = {write_checkpoint, write_export,
                                                                 write_screenshot, close_video};
    shoal_status first = SHOAL_OK;
    for (size_t i = 0; i < LENGTH_OF(outputs); i++) {
        const shoal_status status = outputs[i](s, first == SHOAL_OK ? error : NULL);
        first = first == SHOAL_OK ? status : first;
    }
    return first;
}

shoal_status session_finish(session *s, const summary_entry *extras, size_t extra_count,
                            shoal_error *error) {
    progress_clear(&s->progress);
    const shoal_status written = write_last_outputs(s, error);
    recording_note_end(s->recording);
    TRY(written);
    const shoal_state *state = shoal_state_of(s->sim);
    const double steps_taken = (double)(state->step - s->first_step);
    summary result = {.sim = s->sim,
                      .steps = state->step,
                      .wall_seconds = clock_seconds() - s->started,
                      .ms_per_step = steps_taken ? 1e3 * state->stepping_seconds / steps_taken : 0,
                      .extras = extras,
                      .extra_count = extra_count};
    TRY(shoal_hash(s->sim, &result.state_hash, error));
    if (!s->opts->json) {
        summary_print(&result);
        return SHOAL_OK;
    }
    return json_print(summary_json(&result), error);
}
