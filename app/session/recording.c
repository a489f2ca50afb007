#include "session/recording.h"

#include "input/number.h"
#include "input/words.h"
#include "output/whole_file.h"
#include "platform/job.h"
#include "report/prose.h"
#include "session/continuation.h"
#include "session/pictures.h"
#include "session/results.h"
#include "status.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct recording {
    const options *opts;
    continuation past;
    text scene; // what scene.yaml held when the run began
    const photographer *pictures;
    probe_log probes;
    frames frames;
    schedule frame_times;
    size_t synced; // the frames before this one would survive a power cut
};

// ---- Starting

// The first rank keeps the folder. The others only number their frames as it does.
shoal_status recording_open(const options *opts, const shoal_scene *scene, const char *bookmark,
                            recording **opened, shoal_error *error) {
    recording *r = *opened = calloc(1, sizeof *r);
    if (!r) {
        return FAIL_NO_MEMORY(error);
    }
    r->opts = opts;
    r->past = (continuation){.opts = opts, .earlier = read_bookmark(bookmark)};
    r->frames.folder = opts->out;
    r->frames.formats = opts->formats;
    return job_leads() ? continuation_examine(&r->past, scene, error) : SHOAL_OK;
}

static shoal_status take_over_folder(recording *r, const char *yaml, shoal_error *error) {
    const word_list *named = &r->opts->operands;
    const path_text path = path_join(r->opts->out, SCENE_FILE);
    if (named->count && file_ids_match(file_id_of(named->items[0]), file_id_of(path.text)) &&
        (path_size(path.text) != strlen(yaml) || !file_agrees(path.text, yaml))) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "--out: the resolved " SCENE_FILE " would replace %s; name another folder",
                    named->items[0]);
    }
    remove_results(r->opts->out);
    return whole_file_write(path.text, yaml, strlen(yaml), error);
}

// Durably, since a checkpoint already counts on the file.
static shoal_status update_scene(recording *r, const char *yaml, shoal_error *error) {
    const bool changed = strcmp(yaml, r->past.earlier.scene) != 0;
    whole_file file;
    TRY(whole_file_open(&file, path_join(r->opts->out, SCENE_FILE).text, error));
    fprintf(file.stream, "%s%s", changed ? origin_comment(r->past.earlier.scene).text : "", yaml);
    return whole_file_commit_durably(&file, error);
}

static shoal_status write_scene(recording *r, const shoal_scene *scene, shoal_error *error) {
    char *yaml = NULL;
    TRY(shoal_scene_yaml(scene, &yaml, error));
    text_printf(&r->scene, "%s", r->past.continues ? r->past.earlier.scene : yaml);
    const shoal_status status = r->scene.failed     ? FAIL_NO_MEMORY(error)
                                : r->past.continues ? update_scene(r, yaml, error)
                                                    : take_over_folder(r, yaml, error);
    free(yaml);
    return status;
}

static shoal_status count_earlier_frames(recording *r, shoal_error *error) {
    span times = r->past.earlier.frame_times;
    double time = 0;
    for (span word = span_take_word(&times);
         number_read_marked(word.start, word.length, '.', &time); word = span_take_word(&times)) {
        TRY(frames_add_earlier(&r->frames, time, error));
    }
    return frames_flush(&r->frames, error);
}

static shoal_status write_frame(recording *r, shoal_sim *sim, shoal_error *error) {
    if (r->opts->formats & FORMAT_PNG) {
        const path_text path =
            numbered_file(r->opts->out, &particle_series, r->frames.count, ".png");
        TRY(write_picture(r->pictures, sim, path.text, error));
    }
    return frames_add(&r->frames, sim, error);
}

static shoal_status start_in_folder(recording *r, shoal_sim *sim, double stop_time,
                                    shoal_error *error) {
    const char *folder = r->opts->out;
    TRY(continuation_start(&r->past, sim, stop_time, &r->frame_times, error));
    TRY(write_scene(r, scene_to_record(sim), error));
    TRY(count_earlier_frames(r, error));
    TRY(probe_log_open(&r->probes, path_join(folder, PROBES_FILE).text, r->past.kept_probes, sim,
                       error));
    return r->opts->resume ? recording_note_checkpoint(r, sim, error) : SHOAL_OK;
}

shoal_status recording_start(recording *r, shoal_sim *sim, double stop_time,
                             const photographer *pictures, shoal_error *error) {
    if (!r) {
        return SHOAL_OK;
    }
    r->pictures = pictures;
    r->frame_times = schedule_after(sim, r->opts->every);
    TRY(job_agree(job_leads() ? start_in_folder(r, sim, stop_time, error)
                              : count_earlier_frames(r, error),
                  error));
    return r->opts->every > 0 && r->frames.count == 0 ? write_frame(r, sim, error) : SHOAL_OK;
}

// ---- Going on

void recording_add_probes(recording *r, double time, const double *columns, size_t column_count) {
    if (r && job_leads()) {
        probe_log_add(&r->probes, time, columns, column_count);
    }
}

double recording_next_time(const recording *r) {
    return r ? schedule_next(&r->frame_times) : INFINITY;
}

shoal_status recording_write_due(recording *r, shoal_sim *sim, shoal_error *error) {
    if (!r) {
        return SHOAL_OK;
    }
    const shoal_status flushed = probe_log_flush(&r->probes, error);
    TRY(job_agree(flushed == SHOAL_OK ? frames_poll(&r->frames, error) : flushed, error));
    return schedule_take_due(&r->frame_times, sim) ? write_frame(r, sim, error) : SHOAL_OK;
}

shoal_status recording_flush(recording *r, text *bookmark, shoal_error *error) {
    if (!r || !job_leads()) {
        return SHOAL_OK;
    }
    TRY(probe_log_flush(&r->probes, error));
    TRY(frames_flush(&r->frames, error));
    if (!bookmark) {
        return SHOAL_OK;
    }
    if (!sync_results(r->opts->out, r->synced)) {
        return fail_to_write(r->opts->out, error);
    }
    r->synced = r->frames.count;
    write_bookmark(&r->probes, &r->frames, r->scene.data, bookmark);
    return bookmark->failed ? FAIL_NO_MEMORY(error) : SHOAL_OK;
}

shoal_status recording_note_checkpoint(recording *r, const shoal_sim *sim, shoal_error *error) {
    const double time = shoal_state_of(sim)->time;
    if (!r || !job_leads() || r->frames.count < r->past.settled_frames ||
        time < r->past.settled_until) {
        return SHOAL_OK;
    }
    const number_text mark = number_exact(time);
    return whole_file_write(path_join(r->opts->out, UNFINISHED_FILE).text, mark.text,
                            strlen(mark.text), error);
}

void recording_note_end(recording *r) {
    if (r && job_leads()) {
        file_remove(path_join(r->opts->out, UNFINISHED_FILE).text);
    }
}

void recording_close(recording *r) {
    if (r) {
        if (r->frames.count < r->past.stale_end) {
            say("warning: frames %zu to %zu in %s were not written anew, and are left out of the index",
                r->frames.count, r->past.stale_end - 1, r->opts->out);
        }
        probe_log_flush(&r->probes, NULL);
        probe_log_close(&r->probes);
        frames_close(&r->frames);
        text_free(&r->scene);
        free(r);
    }
}
